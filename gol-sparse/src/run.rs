//! A run: dense stints while the board is busy, tiles while it is quiet, and a jump once it
//! repeats.

use gol_core::kernel::TileStep;
use gol_core::timeline::Activity::{self, Compute, Load, Store};
use gol_core::{Board, Control, Error, Outcome, Plan, Settings};

use crate::activity::share_changing;
use crate::counts::StepCounts;
use crate::cycle::{BoardMark, TileMark};
use crate::grid::{STEP, TileGrid};
use crate::paused::Paused;
use crate::primes::prime_factors;
use crate::search::{Search, TileSearch};
use crate::tiles::Tiles;

/// Tiles take over when no more than this share of them changes. It is low, because a tile costs
/// several times as much as the same cells do densely.
const QUIET: f64 = 0.18;
/// Tiles give up when more than this share is awake. The gap keeps the two ways from alternating.
const BUSY: f64 = 0.5;

/// Advances `board`, and skips all that it can.
pub(crate) fn advance(
    board: &mut Board,
    generations: u64,
    settings: &Settings,
    control: &Control,
    paused: &Paused,
) -> Result<Outcome, Error> {
    // Planning comes first, so that bad settings are refused even if no stint is needed.
    let mut outcome = Plan::with_workers(board, 1, generations, settings)?.outcome(0);
    let tiling = Tiling::of(board, settings);
    // A jump repeats the counts of a whole cycle, so a run that counts must see one for itself.
    let keeps_its_search = settings.tally().is_none();
    let kept = if keeps_its_search { paused.take(board) } else { None };
    let search = kept.unwrap_or_else(|| Search::new(board));
    let mut run = SparseRun { board, settings, control, tiling: tiling.as_ref(), search, done: 0 };

    let mut repeat = run.advance(generations, Watch::ForRepeats)?;
    if repeat.is_some_and(|repeat| repeat > generations) {
        // A kept search found it, but too late: a stop in the jump could land before this run.
        run.search = Search::new(run.board);
        repeat = run.advance(generations, Watch::ForRepeats)?;
    }
    if let Some(repeat) = repeat {
        outcome.period = run.jump(generations, repeat)?;
    } else if keeps_its_search && run.done < generations {
        paused.keep(run.board, run.search);
    }
    outcome.generations = run.done;
    Ok(outcome)
}

/// Runs `work`, and records it if a timeline is wanted. The bands of a dense stint record
/// themselves.
fn timed<T>(settings: &Settings, activity: Activity, work: impl FnOnce() -> T) -> T {
    match settings.recorder() {
        Some(recorder) => recorder.time(activity, work),
        None => work(),
    }
}

/// What it takes to advance a board as tiles.
struct Tiling {
    grid: TileGrid,
    step: TileStep,
}

impl Tiling {
    /// `None` if the board is too thin for tiles, or the kernel cannot step them.
    fn of(board: &Board, settings: &Settings) -> Option<Self> {
        let grid = TileGrid::of(board)?;
        let step = settings.kernel().tile_step(board.rule())?;
        Some(Self { grid, step })
    }
}

/// What a run looks out for as it advances.
#[derive(Clone, Copy, PartialEq)]
enum Watch {
    ForRepeats,
    /// The board is known to be in a cycle, and the run is only moving round it. That is not
    /// counted as progress, nor in a tally.
    Nothing,
}

struct SparseRun<'a> {
    board: &'a mut Board,
    settings: &'a Settings,
    control: &'a Control,
    tiling: Option<&'a Tiling>,
    search: Search,
    /// The generation that the board shows.
    done: u64,
}

impl<'a> SparseRun<'a> {
    /// Advances to generation `end`, a stop or a repeat. At a repeat it gives the generations since
    /// the board was last seen so, which are a multiple of the period.
    fn advance(&mut self, end: u64, watch: Watch) -> Result<Option<u64>, Error> {
        while self.goes_on(end) {
            if let Some(tiles) = self.tiles_if_quiet()?
                && let Some(repeat) = self.advance_tiles(tiles, end, watch)?
            {
                return Ok(Some(repeat));
            }
            if self.goes_on(end) {
                self.advance_densely(self.search.stint().min(end - self.done), watch)?;
            }
            if watch == Watch::ForRepeats && self.goes_on(end) {
                let look = || self.search.look(self.board, self.settings.kernel());
                if let Some(repeat) = timed(self.settings, Compute, look)? {
                    return Ok(Some(repeat));
                }
            }
        }
        Ok(None)
    }

    /// The board as tiles, if it can have them and is quiet enough for them to pay.
    fn tiles_if_quiet(&self) -> Result<Option<Tiles<'a>>, Error> {
        let Some(Tiling { grid, step }) = self.tiling else {
            return Ok(None);
        };
        let was_stopped_in_tiles = self.search.in_tiles.is_some();
        let changing = || share_changing(self.board, grid, step);
        if !was_stopped_in_tiles && timed(self.settings, Compute, changing) > QUIET {
            return Ok(None);
        }
        let tiles = timed(self.settings, Load, || Tiles::load(self.board, grid, step))?;
        Ok(Some(tiles))
    }

    /// One stint of the dense kernel.
    fn advance_densely(&mut self, generations: u64, watch: Watch) -> Result<(), Error> {
        let mut run_with = |settings: &Settings, control: &Control| {
            Plan::with_workers(self.board, 1, generations, settings)?
                .run_in_turn(self.board, control)
        };
        let outcome = match watch {
            Watch::ForRepeats => run_with(self.settings, self.control)?,
            Watch::Nothing => run_with(&self.settings.clone().without_tally(), &Control::new())?,
        };
        self.count_as_done(outcome.generations);
        Ok(())
    }

    /// As [`Self::advance`], but it also ends when the board gets busy.
    fn advance_tiles(
        &mut self,
        mut tiles: Tiles<'_>,
        end: u64,
        watch: Watch,
    ) -> Result<Option<u64>, Error> {
        let repeat = timed(self.settings, Compute, || self.step_tiles(&mut tiles, end, watch))?;
        timed(self.settings, Store, || tiles.store(self.board))?;
        Ok(repeat)
    }

    /// The steps of [`Self::advance_tiles`], which leave the board itself as it was.
    fn step_tiles(
        &mut self,
        tiles: &mut Tiles<'_>,
        end: u64,
        watch: Watch,
    ) -> Result<Option<u64>, Error> {
        let mut search = match self.search.in_tiles.take() {
            Some(search) => search,
            None => TileSearch::new(TileMark::new(tiles.grid)?, self.search.age),
        };
        let tally = self.settings.tally().filter(|_| watch == Watch::ForRepeats);
        if tally.is_some() {
            tiles.counts = Some(StepCounts::new(tiles.grid)?);
        }

        while self.goes_on(end) {
            let generations = (end - self.done).min(STEP as u64);
            if generations < STEP as u64 {
                tiles.wake_used();
            }
            tiles.advance(generations as usize, &mut search.mark)?;
            self.count_as_done(generations);
            if let (Some(tally), Some(counts)) = (tally, &tiles.counts) {
                tally.extend(&counts.populations[..generations as usize]);
            }

            if watch == Watch::ForRepeats {
                self.control.add_progress(generations);
                if let Some(repeat) = search.look(self.search.age) {
                    return Ok(Some(repeat));
                }
            }
            if tiles.share_awake() > BUSY {
                return Ok(None);
            }
        }
        if self.done < end {
            self.search.in_tiles = Some(search);
        }
        Ok(None)
    }

    /// Goes to generation `end` on a board that comes back after `repeat` generations. Gives the
    /// least period, unless the run is stopped first.
    fn jump(&mut self, end: u64, repeat: u64) -> Result<Option<u64>, Error> {
        // Places on the cycle are counted from here, and `done` only counts the moves round it.
        let found_at = self.done;
        self.done = 0;
        self.search.end();
        let period = self.least_period(repeat)?;

        // The search has moved the board, so the place where it must end may lie a lap ahead.
        self.done %= period;
        let last_place = (end - found_at) % period;
        let target = if last_place < self.done { last_place + period } else { last_place };
        self.advance(target, Watch::Nothing)?;

        // Stopped short of the target, the board shows the generation that far before the end.
        let shortfall = target - self.done;
        self.done = end - shortfall;
        self.control.add_progress(self.done.saturating_sub(found_at));
        if let Some(tally) = self.settings.tally() {
            tally.jump(found_at, self.done, repeat)?;
        }
        if self.control.is_stopped() {
            return Ok(None);
        }
        Ok(Some(period))
    }

    /// The least period divides every other, so this divides `period` by each of its primes for as
    /// long as the board still comes back. After a stop, the result is a period but may not be the
    /// least.
    fn least_period(&mut self, mut period: u64) -> Result<u64, Error> {
        for prime in prime_factors(period) {
            while period.is_multiple_of(prime) && self.comes_back_after(period / prime)? {
                period /= prime;
            }
        }
        Ok(period)
    }

    /// Advances `generations`, and says whether the board is then as it was. A stop means no.
    fn comes_back_after(&mut self, generations: u64) -> Result<bool, Error> {
        if self.control.is_stopped() {
            return Ok(false);
        }
        let kernel = self.settings.kernel();
        let mark = timed(self.settings, Compute, || BoardMark::on(self.board, kernel))?;
        let target = self.done + generations;
        self.advance(target, Watch::Nothing)?;
        Ok(self.done == target && timed(self.settings, Compute, || mark.matches(self.board)))
    }

    fn count_as_done(&mut self, generations: u64) {
        self.done += generations;
        self.search.age += generations;
    }

    fn goes_on(&self, end: u64) -> bool {
        self.done < end && !self.control.is_stopped()
    }
}

//! A run: dense stints while the board is busy, tiles while it is quiet, and a jump once it repeats.

use gol_core::kernel::TileStep;
use gol_core::{Board, Control, Error, Outcome, Plan, Settings};

use crate::cycle::{BoardMark, Patience};
use crate::grid::{Grid, STEP};
use crate::tiles::{Tiles, activity};

/// A tile costs several times as much as the same cells do densely. Tiles take over when this share
/// of them changes, and give up when the second is awake. The gap keeps the two from alternating.
const QUIET: f64 = 0.18;
const BUSY: f64 = 0.5;
/// The generations of a dense stint: enough to pay for converting the board there and back.
const STINT: u64 = 512;

pub(crate) fn advance(
    board: &mut Board,
    generations: u64,
    settings: &Settings,
    control: &Control,
) -> Result<Outcome, Error> {
    let mut outcome = Plan::with_workers(board, 1, generations, settings)?.outcome(0);
    let tiling = Grid::of(board).zip(settings.kernel().tile_step(board.rule()));
    let mut run = Run {
        board,
        settings,
        control,
        tiling: tiling.as_ref(),
        mark: BoardMark::default(),
        done: 0,
    };

    if let Some(repeat) = run.advance(generations, Watch::ForRepeats)? {
        outcome.period = run.jump(generations, repeat)?;
    }
    outcome.generations = run.done;
    Ok(outcome)
}

#[derive(Clone, Copy, PartialEq)]
enum Watch {
    ForRepeats,
    /// The board is known to be in a cycle, and the run is only moving round it.
    Nothing,
}

struct Run<'a> {
    board: &'a mut Board,
    settings: &'a Settings,
    control: &'a Control,
    tiling: Option<&'a (Grid, TileStep)>,
    mark: BoardMark,
    /// The generation that the board shows.
    done: u64,
}

impl Run<'_> {
    /// Advances to generation `end`, or to a repeat. That gives a multiple of the period.
    fn advance(&mut self, end: u64, watch: Watch) -> Result<Option<u64>, Error> {
        // A small board converts in no time, so short stints can find a short run's period.
        let mut stint = if self.board.size().cells() <= 1 << 14 { 1 } else { STINT };
        let (mut patience, mut marked_at) = (Patience::new(), None);
        while self.goes_on(end) {
            if let Some((grid, step)) = self.tiling
                && activity(self.board, grid, step) <= QUIET
                && let Some(repeat) =
                    self.advance_tiles(Tiles::load(self.board, grid, step)?, end, watch)?
            {
                return Ok(Some(repeat));
            }
            if self.goes_on(end) {
                self.advance_densely(stint.min(end - self.done), watch)?;
            }
            if watch == Watch::ForRepeats && self.goes_on(end) {
                if let Some(then) = marked_at.filter(|_| self.mark.matches(self.board)) {
                    return Ok(Some(self.done - then));
                } else if patience.runs_out() {
                    self.set_mark()?;
                    (marked_at, stint) = (Some(self.done), STINT.min(2 * stint));
                }
            }
        }
        Ok(None)
    }

    fn advance_densely(&mut self, generations: u64, watch: Watch) -> Result<(), Error> {
        let plan = Plan::with_workers(self.board, 1, generations, self.settings)?;
        // Steps round a cycle are not progress, so they get a control of their own.
        let uncounted = Control::new();
        let control = if watch == Watch::ForRepeats { self.control } else { &uncounted };
        self.done += plan.run_in_turn(self.board, control)?.generations;
        Ok(())
    }

    /// As [`Self::advance`], but it also ends when the board gets busy.
    fn advance_tiles(
        &mut self,
        mut tiles: Tiles<'_>,
        end: u64,
        watch: Watch,
    ) -> Result<Option<u64>, Error> {
        let (mut patience, mut marked_at, mut repeat) = (Patience::new(), self.done, None);
        while self.goes_on(end) {
            let generations = (end - self.done).min(STEP as u64);
            if generations < STEP as u64 {
                tiles.wake_used();
            }
            tiles.advance(generations as usize)?;
            self.done += generations;
            if watch == Watch::ForRepeats {
                self.control.add_progress(generations);
                if tiles.mark.matches() {
                    repeat = Some(self.done - marked_at);
                    break;
                } else if patience.runs_out() {
                    tiles.mark.set();
                    marked_at = self.done;
                }
            }
            if tiles.share_awake() > BUSY {
                break;
            }
        }
        tiles.store(self.board)?;
        Ok(repeat)
    }

    /// Goes to generation `end` on a board that repeats after `period`. Gives the least period,
    /// unless the run is stopped first.
    fn jump(&mut self, end: u64, mut period: u64) -> Result<Option<u64>, Error> {
        // Places on the cycle are counted from here, and `done` only counts the moves round it.
        let found_at = std::mem::take(&mut self.done);
        for prime in prime_factors(period) {
            while period.is_multiple_of(prime) && !self.control.is_stopped() {
                self.set_mark()?;
                let target = self.done + period / prime;
                self.advance(target, Watch::Nothing)?;
                if self.done < target || !self.mark.matches(self.board) {
                    break;
                }
                period /= prime;
            }
        }
        self.done %= period;
        let place = (end - found_at) % period;
        let target = if place < self.done { place + period } else { place };
        self.advance(target, Watch::Nothing)?;

        // Stopped short of the target, the board shows the generation that far before the end.
        self.done = end - (target - self.done);
        self.control.add_progress(self.done.saturating_sub(found_at));
        Ok((!self.control.is_stopped()).then_some(period))
    }

    fn set_mark(&mut self) -> Result<(), Error> {
        self.mark.set(self.board, self.settings.kernel().variant().is_some())
    }

    fn goes_on(&self, end: u64) -> bool {
        self.done < end && !self.control.is_stopped()
    }
}

fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut primes, mut candidate) = (Vec::new(), 2);
    while number > 1 {
        let prime = if candidate > number / candidate { number } else { candidate };
        if number.is_multiple_of(prime) {
            primes.push(prime);
            while number.is_multiple_of(prime) {
                number /= prime;
            }
        }
        candidate += 1;
    }
    primes
}

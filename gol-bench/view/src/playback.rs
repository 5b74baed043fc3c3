//! Which generation to show next: playing, stepping, jumping and searching.
//!
//! The player has at most one request at a time. What keys ask for meanwhile is remembered, and a
//! request that is no longer wanted is stopped. Generations here count from the first board.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gol_core::{Board, Control};

use crate::options::ViewOptions;
use crate::player::{Generation, Request, Stepping};

/// Generations a second. The last is as fast as the engine goes.
const SPEEDS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 300.0, 1e3, 1e4, f64::INFINITY];
/// Playing starts at ten a second, which the eye can follow.
const FIRST_SPEED: usize = 3;
/// The longest that one request should take, so that the picture keeps moving.
const REQUEST_SECONDS: f64 = 0.04;
/// An engine that skips repeats can have almost any rate, so a request also has a limit.
const REQUEST_GENERATIONS: f64 = 1e9;
/// A program is far slower than the engine, and so has a limit of its own.
const PROGRAM_REQUEST_GENERATIONS: f64 = 400.0;
/// A wait is shown once it is this long. A shorter one would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    Paused,
    Playing,
    /// Trying each generation in turn, up to `last`, for one that the program gets wrong. None is
    /// skipped, since a wrong cell may die and leave no trace.
    Searching {
        last: Option<u64>,
    },
}

/// A request that the player is working on. Dropping it stops the work.
struct Pending {
    target: u64,
    control: Arc<Control>,
    since: Instant,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// A request that is taking long enough to notice.
pub(crate) struct Wait {
    pub target: u64,
    pub time: Duration,
}

pub(crate) struct Playback {
    /// What is on the screen.
    pub shown: Generation,
    pub motion: Motion,
    /// The program has been right in every generation before this one that it can be asked for.
    pub right_before: u64,
    /// The first generation that a program is asked for. None, if there is no program.
    least_generations: Option<u64>,
    pause_at: Option<u64>,
    /// An index into [`SPEEDS`].
    speed_index: usize,
    /// What keys have asked for, and the player has not yet been told.
    wanted: Option<u64>,
    pending: Option<Pending>,
    /// Generations fall due from this time: when the last one did, or the end of a pause.
    due_since: Instant,
}

impl Playback {
    pub(crate) fn new(first: &Arc<Board>, options: &ViewOptions) -> Self {
        let mut playback = Self {
            shown: Generation::of(Arc::clone(first), 0),
            motion: if options.pause_at == Some(0) { Motion::Paused } else { Motion::Playing },
            right_before: 0,
            least_generations: options.subject.as_ref().map(|subject| subject.least_generations),
            pause_at: options.pause_at,
            speed_index: FIRST_SPEED,
            wanted: None,
            pending: None,
            due_since: Instant::now(),
        };
        playback.restart();
        playback
    }

    /// Generations a second, while playing.
    pub(crate) fn speed(&self) -> f64 {
        SPEEDS[self.speed_index]
    }

    pub(crate) fn speed_up(&mut self) {
        self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1);
    }

    pub(crate) fn slow_down(&mut self) {
        self.speed_index = self.speed_index.saturating_sub(1);
    }

    /// The generations from the one on the screen to the pause, if that lies ahead.
    pub(crate) fn until_pause(&self) -> Option<u64> {
        let pause = self.pause_at?;
        (pause > self.shown.done).then(|| pause - self.shown.done)
    }

    /// Stays on the generation that is on the screen, and stops whatever is under way.
    pub(crate) fn pause(&mut self) {
        self.motion = Motion::Paused;
        self.wanted = None;
        if let Some(pending) = &self.pending {
            pending.control.stop();
        }
    }

    pub(crate) fn play_or_pause(&mut self, now: Instant) {
        if self.motion == Motion::Paused && self.wait(now).is_none() {
            self.motion = Motion::Playing;
        } else {
            self.pause();
        }
    }

    pub(crate) fn go_to(&mut self, target: u64) {
        self.pause();
        self.wanted = Some(target);
    }

    /// Goes on or back from the last generation that was asked for, so that no key is lost.
    pub(crate) fn step(&mut self, generations: i64) {
        if self.motion != Motion::Paused {
            self.pause();
        }
        let under_way = self.wanted_request().map(|pending| pending.target);
        let from = self.wanted.or(under_way).unwrap_or(self.shown.done);
        let target = from.saturating_add_signed(generations);
        if generations < 0 {
            self.go_to(target);
        } else {
            // The work under way leads there too, and a held key should show what it passes.
            self.wanted = Some(target);
        }
    }

    /// Goes to the first board, and forgets what the program did: it may have been rebuilt.
    pub(crate) fn restart(&mut self) {
        let was_playing = self.motion == Motion::Playing;
        self.go_to(0);
        self.right_before = self.least_generations.unwrap_or(0);
        if was_playing {
            self.motion = Motion::Playing;
        }
    }

    /// Starts to look for the first generation that the program gets wrong. It looks as far as the
    /// pause or the screen's generation. If all those are known to be right, it has no end.
    pub(crate) fn search(&mut self) {
        self.go_to(self.right_before);
        let last = self.pause_at.map(|pause| pause.max(self.shown.done));
        self.motion = Motion::Searching { last: last.filter(|&last| last >= self.right_before) };
    }

    /// The request under way, unless it has been stopped.
    fn wanted_request(&self) -> Option<&Pending> {
        self.pending.as_ref().filter(|pending| !pending.control.is_stopped())
    }

    pub(crate) fn wait(&self, now: Instant) -> Option<Wait> {
        let pending = self.wanted_request()?;
        let time = now.duration_since(pending.since);
        (time >= NOTICEABLE).then_some(Wait { target: pending.target, time })
    }

    /// Takes the player's answer to the last request. An error pauses, and is passed on.
    pub(crate) fn receive(&mut self, answer: anyhow::Result<Generation>) -> anyhow::Result<()> {
        let is_wanted = self.wanted_request().is_some();
        self.pending = None;
        if !is_wanted {
            return Ok(());
        }
        let shown = answer.inspect_err(|_| self.pause())?;

        if shown.is_wrong() {
            self.right_before = self.right_before.min(shown.done);
        } else if shown.done == self.right_before {
            self.right_before = shown.done.saturating_add(1);
        }
        if self.stops_at(&shown) {
            self.motion = Motion::Paused;
        }
        self.shown = shown;
        Ok(())
    }

    fn stops_at(&self, next: &Generation) -> bool {
        match self.motion {
            Motion::Paused => true,
            Motion::Playing => {
                let goes_wrong = next.is_wrong() && !self.shown.is_wrong();
                goes_wrong || self.pause_at == Some(next.done)
            }
            Motion::Searching { last } => next.is_wrong() || last == Some(next.done),
        }
    }

    /// What to ask of the player now, if anything.
    pub(crate) fn next_request(&mut self, now: Instant) -> Option<Request> {
        if self.pending.is_some() {
            return None;
        }
        if let Some(target) = self.wanted.take() {
            return Some(self.request(target, Stepping::ByHalves, now));
        }
        match self.motion {
            Motion::Playing => self.request_what_is_due(now),
            Motion::Searching { .. } => Some(self.request_next(1, now)),
            Motion::Paused => {
                self.due_since = now;
                None
            }
        }
    }

    /// Asks for the board that lies `generations` after the one on the screen.
    fn request_next(&mut self, generations: u64, now: Instant) -> Request {
        self.request(self.shown.done.saturating_add(generations), Stepping::AtOnce, now)
    }

    fn request(&mut self, target: u64, stepping: Stepping, now: Instant) -> Request {
        let control = Arc::new(Control::new());
        self.pending = Some(Pending { target, control: Arc::clone(&control), since: now });
        self.due_since = now;
        Request { target, stepping, control }
    }

    /// Asks for as much as keeps up the speed, if a whole generation is due.
    fn request_what_is_due(&mut self, now: Instant) -> Option<Request> {
        let due = self.speed() * now.duration_since(self.due_since).as_secs_f64();
        // At full speed, with no time passed, `due` is not a number.
        if due.is_nan() || due < 1.0 {
            return None;
        }
        let stride = due.min(self.longest_stride()) as u64;
        let request = self.request_next(stride.min(self.until_pause().unwrap_or(u64::MAX)), now);
        if due.is_finite() {
            // The part of a generation that is left over stays due, or playing would be too slow.
            self.due_since -= Duration::from_secs_f64(due.fract() / self.speed());
        }
        Some(request)
    }

    /// The most generations that one request may pass.
    fn longest_stride(&self) -> f64 {
        if self.least_generations.is_some() {
            // A slow program falls behind the speed, so that no generation goes by unseen.
            return (self.speed() * REQUEST_SECONDS).clamp(1.0, PROGRAM_REQUEST_GENERATIONS);
        }
        match self.shown.rate {
            Some(rate) => (rate * REQUEST_SECONDS).clamp(1.0, REQUEST_GENERATIONS),
            None => 1.0,
        }
    }
}

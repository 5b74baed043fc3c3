//! What the viewer is doing, and what each key does to that.
//!
//! The player has at most one request at a time. Keys that come meanwhile are remembered.

use std::time::Instant;

use gol_core::Board;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::camera::{Camera, Pan};
use super::player::{Request, Still};
use super::{ViewEnd, ViewOptions};

/// Generations a second. The last is as fast as the engine goes.
const SPEEDS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 300.0, 1e3, 1e4, f64::INFINITY];
/// Playing starts at ten a second, which the eye can follow.
const FIRST_GEAR: usize = 3;
/// The longest that one request should take, so that the picture keeps moving.
const REQUEST_SECONDS: f64 = 0.04;
/// An engine that skips repeats can have almost any pace, so a request also has a limit.
const REQUEST_GENERATIONS: f64 = 1e9;

/// The help: some keys, and what they do.
pub(super) const KEYS: [(&str, &str); 9] = [
    ("space", "play or pause"),
    ("n  .", "step one generation"),
    ("+  -", "faster, slower"),
    ("r", "restart"),
    ("arrows  h j k l", "pan, across the wrap"),
    ("i  o", "zoom in, out"),
    ("f", "fit the whole board"),
    ("?", "show or hide this help"),
    ("q  Esc", "leave"),
];

pub(super) struct Viewer {
    /// What is on the screen.
    pub still: Still,
    pub camera: Camera,
    pub caption: String,
    pub playing: bool,
    pub shows_help: bool,
    first_generation: u64,
    pause_at: Option<u64>,
    /// An index into [`SPEEDS`].
    gear: usize,
    // What keys have asked for, and the player has not yet been told.
    wants_restart: bool,
    wanted_steps: u64,
    player_is_busy: bool,
    /// Generations fall due from this time: that of the last request, or the end of a pause.
    due_since: Instant,
}

impl Viewer {
    pub(super) fn new(first: &Board, options: &ViewOptions) -> anyhow::Result<Self> {
        Ok(Self {
            still: Still::of(first, 0, None)?,
            camera: Camera::new(first)?,
            caption: options.caption.clone(),
            playing: options.pause_at != Some(0),
            shows_help: false,
            first_generation: options.first_generation,
            pause_at: options.pause_at,
            gear: FIRST_GEAR,
            wants_restart: false,
            wanted_steps: 0,
            player_is_busy: false,
            due_since: Instant::now(),
        })
    }

    /// The generation on the screen.
    pub(super) fn generation(&self) -> u64 {
        self.first_generation.saturating_add(self.still.done)
    }

    /// Generations a second, while playing.
    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.gear]
    }

    /// Takes the player's answer to the last request.
    pub(super) fn receive(&mut self, still: Still) {
        if self.pause_at == Some(still.done) {
            self.playing = false;
        }
        self.still = still;
        self.player_is_busy = false;
    }

    /// What to ask of the player now, if anything.
    pub(super) fn next_request(&mut self, now: Instant) -> Option<Request> {
        if self.player_is_busy {
            return None;
        }
        let request = if self.wants_restart {
            self.wants_restart = false;
            Request::Restart
        } else if self.wanted_steps > 0 {
            Request::Advance(std::mem::take(&mut self.wanted_steps))
        } else if self.playing {
            Request::Advance(self.generations_due(now)?)
        } else {
            self.due_since = now;
            return None;
        };
        self.player_is_busy = true;
        self.due_since = now;
        Some(request)
    }

    /// How far to advance to keep up the speed, if a whole generation is due.
    fn generations_due(&self, now: Instant) -> Option<u64> {
        let due = self.speed() * now.duration_since(self.due_since).as_secs_f64();
        // At full speed, with no time passed, `due` is not a number. That fails this test too.
        if due >= 1.0 {
            let generations = due.min(self.affordable()) as u64;
            return Some(generations.min(self.until_pause()));
        }
        None
    }

    /// The generations that the engine can do in the time of one request.
    fn affordable(&self) -> f64 {
        match self.still.pace {
            Some(pace) => (pace * REQUEST_SECONDS).clamp(1.0, REQUEST_GENERATIONS),
            None => 1.0,
        }
    }

    fn until_pause(&self) -> u64 {
        match self.pause_at {
            Some(pause) if pause > self.still.done => pause - self.still.done,
            _ => u64::MAX,
        }
    }

    /// Acts on a key, and says if that ends the viewer.
    pub(super) fn press(&mut self, key: KeyEvent) -> Option<ViewEnd> {
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(ViewEnd::Interrupted);
            }
            KeyCode::Esc if self.shows_help => self.shows_help = false,
            KeyCode::Char('q') | KeyCode::Esc => return Some(ViewEnd::Left),
            KeyCode::Char('?') | KeyCode::F(1) => self.shows_help = !self.shows_help,

            KeyCode::Char(' ' | 'p') => self.playing = !self.playing,
            KeyCode::Char('n' | '.') => {
                self.playing = false;
                self.wanted_steps += 1;
            }
            KeyCode::Char('+' | '=') => self.gear = (self.gear + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.gear = self.gear.saturating_sub(1),
            KeyCode::Char('r') => {
                self.wants_restart = true;
                self.wanted_steps = 0;
            }

            KeyCode::Char('h') | KeyCode::Left => self.camera.pan(Pan::Left),
            KeyCode::Char('l') | KeyCode::Right => self.camera.pan(Pan::Right),
            KeyCode::Char('k') | KeyCode::Up => self.camera.pan(Pan::Up),
            KeyCode::Char('j') | KeyCode::Down => self.camera.pan(Pan::Down),
            KeyCode::Char('i') => self.camera.zoom_in(),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') => self.camera.fit(),
            _ => {}
        }
        None
    }
}

//! What the viewer is doing, and what each key does to that.

use std::time::Instant;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::camera::Camera;
use super::player::{Frame, Request};
use crate::cli::console::Exit;

/// Generations a second. The last is as fast as the engine goes.
const SPEEDS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 300.0, 1e3, 1e4, f64::INFINITY];
/// The longest that one request should take, so that the picture keeps moving.
const REQUEST_SECONDS: f64 = 0.04;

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

pub(super) struct State {
    pub frame: Frame,
    pub camera: Camera,
    pub engine: String,
    /// The generation that the first board shows.
    pub first_generation: u64,
    pub playing: bool,
    pub help: bool,
    speed: usize,
    pause_at: Option<u64>,
    /// What keys have asked for, beside playing.
    restart: bool,
    steps: u64,
    /// Whether the player is at work, and when it was last asked.
    waiting: bool,
    asked_at: Instant,
}

impl State {
    pub(super) fn new(
        frame: Frame,
        engine: String,
        first_generation: u64,
        pause_at: Option<u64>,
    ) -> Self {
        Self {
            frame,
            camera: Camera::default(),
            engine,
            first_generation,
            playing: pause_at != Some(0),
            help: false,
            speed: 3,
            pause_at,
            restart: false,
            steps: 0,
            waiting: false,
            asked_at: Instant::now(),
        }
    }

    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub(super) fn receive(&mut self, frame: Frame) {
        self.playing &= self.pause_at != Some(frame.done);
        (self.frame, self.waiting) = (frame, false);
    }

    /// What to ask of the player now, if anything.
    pub(super) fn next_request(&mut self, now: Instant) -> Option<Request> {
        if self.waiting {
            return None;
        }
        let due = if self.playing {
            self.speed() * now.duration_since(self.asked_at).as_secs_f64()
        } else {
            0.0
        };
        let request = if std::mem::take(&mut self.restart) {
            Request::Restart
        } else if self.steps > 0 {
            Request::Advance(std::mem::take(&mut self.steps))
        } else if due >= 1.0 {
            let affordable =
                self.frame.pace.map_or(1.0, |pace| (pace * REQUEST_SECONDS).clamp(1.0, 1e9));
            let until_pause = self
                .pause_at
                .filter(|&at| at > self.frame.done)
                .map_or(u64::MAX, |at| at - self.frame.done);
            Request::Advance((due.min(affordable) as u64).min(until_pause))
        } else {
            if !self.playing {
                self.asked_at = now;
            }
            return None;
        };
        (self.waiting, self.asked_at) = (true, now);
        Some(request)
    }

    /// Acts on a key, and says if that ends the viewer.
    pub(super) fn press(&mut self, key: KeyEvent) -> Option<Exit> {
        let board = &self.frame.board;
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Exit::Interrupted);
            }
            KeyCode::Esc if self.help => self.help = false,
            KeyCode::Char('q') | KeyCode::Esc => return Some(Exit::Done),
            KeyCode::Char('?') | KeyCode::F(1) => self.help ^= true,
            KeyCode::Char(' ' | 'p') => self.playing ^= true,
            KeyCode::Char('n' | '.') => (self.playing, self.steps) = (false, self.steps + 1),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('r') => (self.restart, self.steps) = (true, 0),
            KeyCode::Char('h') | KeyCode::Left => self.camera.pan(0, -1, board),
            KeyCode::Char('l') | KeyCode::Right => self.camera.pan(0, 1, board),
            KeyCode::Char('k') | KeyCode::Up => self.camera.pan(1, -1, board),
            KeyCode::Char('j') | KeyCode::Down => self.camera.pan(1, 1, board),
            KeyCode::Char('i') => self.camera.zoom_in(),
            KeyCode::Char('o') => self.camera.zoom_out(board),
            KeyCode::Char('f') => self.camera.fit(board),
            _ => {}
        }
        None
    }
}

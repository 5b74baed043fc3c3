//! The viewer on a made-up screen, with made-up keys, and with its player on the same thread.

mod looking;
mod playing;
#[cfg(unix)]
mod programs;

use std::sync::Arc;
use std::time::Instant;

use gol_core::{Board, Settings, Size, Soup, reference};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::player::Player;
use super::viewer::{Effect, Viewer};
use super::{ViewOptions, screen};

/// For a board that shows generation 40, and pauses at 43.
fn options() -> ViewOptions {
    ViewOptions {
        engine: "seq".parse().unwrap(),
        settings: Settings::new(),
        caption: "seq / bits".into(),
        first_generation: 40,
        pause_at: Some(3),
        subject: None,
        notice: None,
    }
}

fn soup(width: usize, height: usize) -> Board {
    Soup::new(1).board(Size::new(width, height).unwrap()).unwrap()
}

fn after(board: &Board, generations: u64) -> Board {
    let mut board = board.clone();
    reference::advance(&mut board, generations).unwrap();
    board
}

struct Desk<'a> {
    viewer: Viewer<'a>,
    player: Player<'a>,
    /// It stands still, so that playing moves only when a test moves it.
    now: Instant,
    terminal: Terminal<TestBackend>,
}

impl<'a> Desk<'a> {
    /// With a screen of 80 x 24.
    fn new(board: &Board, options: &'a ViewOptions) -> Self {
        let board = Arc::new(board.clone());
        let mut desk = Self {
            viewer: Viewer::new(&board, options).unwrap(),
            player: Player::new(&board, options),
            now: Instant::now(),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
        };
        desk.draw().press("");
        desk
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.press("")
    }

    /// Presses `keys`, lets the player do all that they ask for, and draws.
    fn press(&mut self, keys: &str) -> &mut Self {
        self.press_only(keys);
        while let Some(request) = self.viewer.playback.next_request(self.now) {
            self.viewer.receive(self.player.answer(&request));
        }
        self.draw()
    }

    fn press_only(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\x1B' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            };
            if let Some(Effect::End(_)) = self.viewer.press(code.into()) {
                panic!("{key:?} left the viewer");
            }
        }
    }

    fn draw(&mut self) -> &mut Self {
        self.terminal.draw(|frame| screen::draw(frame, &mut self.viewer, self.now)).unwrap();
        self
    }

    /// The characters on the screen, without their colours.
    fn text(&self) -> String {
        self.terminal.backend().to_string()
    }

    #[track_caller]
    fn shows(&mut self, part: &str) -> &mut Self {
        assert!(self.text().contains(part), "{part:?} in\n{}", self.text());
        self
    }
}

//! What the viewer is doing, and what each key does to that.

use std::sync::Arc;
use std::time::Instant;

use gol_core::Board;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::camera::{Camera, Pan};
use crate::comparison::Comparison;
use crate::playback::{Motion, Playback};
use crate::player::Still;
use crate::saving::Save;
use crate::{ViewEnd, ViewOptions};

/// The help: some keys, and what they do.
pub(crate) const KEYS: [(&str, &str); 11] = [
    ("space", "play, pause, or stop waiting"),
    ("n  b", "step one generation on, back"),
    ("g", "go to a generation"),
    ("+  -", "faster, slower"),
    ("r", "restart"),
    ("arrows  h j k l", "pan"),
    ("i  o", "zoom in, out"),
    ("f  z", "fit the board, the pattern"),
    ("s", "save this generation"),
    ("?", "show or hide this help"),
    ("q  Esc", "leave"),
];

/// The help that is added while a program is played.
pub(crate) const PROGRAM_KEYS: [(&str, &str); 3] = [
    ("d", "go to the first wrong generation"),
    ("x", "close in on a wrong cell; the next"),
    ("v", "its board, unmarked, the right one"),
];

/// Which board is drawn, where a program's differs from the right one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    /// The program's, with its wrong cells marked.
    Marked,
    /// The program's alone, since a mark hides the cells that share its character.
    Unmarked,
    Right,
}

/// A question on the status line, and what has been typed in answer.
pub(crate) struct Prompt {
    pub question: Question,
    pub typed: String,
}

pub(crate) enum Question {
    Generation,
    /// With no name typed, this is saved as it is.
    FileName(Save),
}

/// What a key asks of the loop around the viewer.
pub(crate) enum Effect {
    End(ViewEnd),
    Save(Save),
    /// Something else has written on the terminal.
    Repaint,
}

pub(crate) struct Viewer<'a> {
    pub options: &'a ViewOptions,
    pub playback: Playback,
    pub camera: Camera,
    pub layer: Layer,
    pub shows_help: bool,
    pub prompt: Option<Prompt>,
    /// A message that stays until the next key.
    pub notice: Option<String>,
    /// Whether the camera has closed in on a wrong cell of this generation.
    pub has_closed_in: bool,
}

impl<'a> Viewer<'a> {
    pub(crate) fn new(first: &Arc<Board>, options: &'a ViewOptions) -> anyhow::Result<Self> {
        Ok(Self {
            options,
            playback: Playback::new(first, options),
            camera: Camera::new(first)?,
            layer: Layer::Marked,
            shows_help: false,
            prompt: None,
            notice: None,
            has_closed_in: false,
        })
    }

    /// What users call the generation that lies `done` after the first board.
    pub(crate) fn generation(&self, done: u64) -> u64 {
        self.options.first_generation.saturating_add(done)
    }

    /// The board on the screen.
    pub(crate) fn board(&self) -> &Arc<Board> {
        match self.playback.still.wrong_cells() {
            Some(wrong) if self.layer != Layer::Right => &wrong.board,
            _ => &self.playback.still.right,
        }
    }

    /// Takes the player's answer to the last request.
    pub(crate) fn receive(&mut self, answer: anyhow::Result<Still>) {
        let was_moving = self.playback.motion != Motion::Paused;
        if let Err(error) = self.playback.receive(answer) {
            self.notice = Some(format!("{error:#}"));
        }
        self.has_closed_in = false;

        let has_stopped = was_moving && self.playback.motion == Motion::Paused;
        if has_stopped && let Some(wrong) = self.playback.still.wrong_cells() {
            self.camera.reveal(wrong.chosen.x, wrong.chosen.y);
        }
    }

    /// Takes the saver's word on a file.
    pub(crate) fn receive_saved(&mut self, result: anyhow::Result<String>) {
        self.notice = Some(result.unwrap_or_else(|error| format!("not saved: {error:#}")));
    }

    /// Acts on a key.
    pub(crate) fn press(&mut self, key: KeyEvent) -> Option<Effect> {
        self.notice = None;
        if key.modifiers == KeyModifiers::CONTROL {
            return match key.code {
                KeyCode::Char('c') => Some(Effect::End(ViewEnd::Interrupted)),
                KeyCode::Char('l') => Some(Effect::Repaint),
                _ => None,
            };
        }
        if let Some(prompt) = self.prompt.take() {
            return self.type_into(prompt, key.code);
        }
        match key.code {
            KeyCode::Esc if self.shows_help => self.shows_help = false,
            KeyCode::Char('q') | KeyCode::Esc => return Some(Effect::End(ViewEnd::Left)),
            KeyCode::Char('?') | KeyCode::F(1) => self.shows_help = !self.shows_help,

            KeyCode::Char(' ' | 'p') => self.playback.play_or_pause(Instant::now()),
            KeyCode::Char('n' | '.') => self.playback.step(1),
            KeyCode::Char('b' | ',') => self.playback.step(-1),
            KeyCode::Char('+' | '=') => self.playback.speed_up(),
            KeyCode::Char('-') => self.playback.slow_down(),
            KeyCode::Char('r') => self.playback.restart(),
            KeyCode::Char('g') => self.ask(Question::Generation),
            KeyCode::Char('s') => self.ask(Question::FileName(self.save())),

            KeyCode::Char('h') | KeyCode::Left => self.camera.pan(Pan::Left),
            KeyCode::Char('l') | KeyCode::Right => self.camera.pan(Pan::Right),
            KeyCode::Char('k') | KeyCode::Up => self.camera.pan(Pan::Up),
            KeyCode::Char('j') | KeyCode::Down => self.camera.pan(Pan::Down),
            KeyCode::Char('i') => self.camera.zoom_in(),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') => self.camera.fit_board(&self.playback.still.right),
            KeyCode::Char('z') => self.camera.fit_pattern(&Arc::clone(self.board())),

            KeyCode::Char('d' | 'x' | 'v') if self.options.subject.is_none() => {
                self.notice = Some("no program is being played, so nothing can differ".into());
            }
            KeyCode::Char('d') => self.playback.search(),
            KeyCode::Char('x') => self.close_in_on_wrong_cell(),
            KeyCode::Char('v') => self.change_layer(),
            _ => {}
        }
        None
    }

    fn change_layer(&mut self) {
        self.layer = match self.layer {
            Layer::Marked => Layer::Unmarked,
            Layer::Unmarked => Layer::Right,
            Layer::Right => Layer::Marked,
        };
    }

    /// The first time, on the cell that the status line describes. After that, on the next.
    fn close_in_on_wrong_cell(&mut self) {
        self.playback.pause();
        let Some(Comparison::WrongCells(wrong)) = &mut self.playback.still.comparison else {
            self.notice = Some("no cell is marked in this generation".into());
            return;
        };
        if self.has_closed_in {
            wrong.choose_next();
        }
        self.has_closed_in = true;
        self.camera.close_in_on(wrong.chosen.x, wrong.chosen.y);
    }

    /// The board on the screen. As a course file, it runs up to the pause, or else one generation.
    fn save(&self) -> Save {
        let generation = self.generation(self.playback.still.done);
        Save::new(Arc::clone(self.board()), generation, self.playback.until_pause().unwrap_or(1))
    }

    fn ask(&mut self, question: Question) {
        self.playback.pause();
        self.prompt = Some(Prompt { question, typed: String::new() });
    }

    fn type_into(&mut self, mut prompt: Prompt, key: KeyCode) -> Option<Effect> {
        match key {
            KeyCode::Esc => return None,
            KeyCode::Enter => return self.accept(prompt),
            KeyCode::Char(letter) => prompt.typed.push(letter),
            KeyCode::Backspace => {
                prompt.typed.pop();
            }
            _ => {}
        }
        self.prompt = Some(prompt);
        None
    }

    fn accept(&mut self, prompt: Prompt) -> Option<Effect> {
        let typed = prompt.typed.trim();
        match prompt.question {
            Question::Generation if typed.is_empty() => None,
            Question::Generation => {
                self.go_to(typed);
                None
            }
            Question::FileName(mut save) => {
                if !typed.is_empty() {
                    save.path = typed.into();
                }
                self.notice = Some(format!("saving {}", save.path.display()));
                Some(Effect::Save(save))
            }
        }
    }

    fn go_to(&mut self, typed: &str) {
        let first = self.options.first_generation;
        match typed.parse::<u64>() {
            Ok(generation) if generation >= first => self.playback.go_to(generation - first),
            _ => {
                let advice = format!("write a whole number from {first} to {}", u64::MAX);
                self.notice = Some(format!("there is no generation {typed}; {advice}"));
            }
        }
    }
}

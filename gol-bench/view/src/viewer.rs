//! What the viewer is doing, and what each key does to that.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use gol_core::Board;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::camera::Camera;
use crate::comparison::Comparison;
use crate::options::ViewOptions;
use crate::playback::{Motion, Playback};
use crate::player::Generation;
use crate::saving;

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
    /// With the name that Enter alone gives.
    FileName(String),
}

/// Why the viewer closed.
pub enum ViewEnd {
    /// The user pressed a key to leave.
    Left,
    /// Ctrl-C, or a signal.
    Interrupted,
}

/// What a key asks of the loop around the viewer.
pub(crate) enum Effect {
    End(ViewEnd),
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
    /// A message that stays until the next key, or as long as the question that it goes with.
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
            notice: options.notice.clone(),
            has_closed_in: false,
        })
    }

    /// What users call the generation that lies `done` after the first board.
    pub(crate) fn generation(&self, done: u64) -> u64 {
        self.options.first_generation.saturating_add(done)
    }

    /// The board on the screen.
    pub(crate) fn board(&self) -> &Arc<Board> {
        match self.playback.shown.wrong_cells() {
            Some(wrong) if self.layer != Layer::Right => &wrong.board,
            _ => &self.playback.shown.right,
        }
    }

    /// Takes the player's answer to the last request.
    pub(crate) fn receive(&mut self, answer: anyhow::Result<Generation>) {
        let was_moving = self.playback.motion != Motion::Paused;
        if let Err(error) = self.playback.receive(answer) {
            self.notice = Some(format!("{error:#}"));
        }
        self.has_closed_in = false;

        let has_stopped = was_moving && self.playback.motion == Motion::Paused;
        if has_stopped && let Some(wrong) = self.playback.shown.wrong_cells() {
            self.camera.reveal(wrong.chosen.x, wrong.chosen.y);
        }
    }

    /// Acts on a key.
    pub(crate) fn press(&mut self, key: KeyEvent) -> Option<Effect> {
        if self.prompt.is_none() || key.code == KeyCode::Esc {
            self.notice = None;
        }
        if key.modifiers == KeyModifiers::CONTROL {
            return match key.code {
                KeyCode::Char('c') => Some(Effect::End(ViewEnd::Interrupted)),
                KeyCode::Char('l') => Some(Effect::Repaint),
                _ => None,
            };
        }
        if let Some(prompt) = self.prompt.take() {
            self.type_into(prompt, key.code);
            return None;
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
            KeyCode::Char('s') => self.ask(Question::FileName(self.file_name())),

            KeyCode::Char('h') | KeyCode::Left => self.camera.pan_across(-1),
            KeyCode::Char('l') | KeyCode::Right => self.camera.pan_across(1),
            KeyCode::Char('k') | KeyCode::Up => self.camera.pan_down(-1),
            KeyCode::Char('j') | KeyCode::Down => self.camera.pan_down(1),
            KeyCode::Char('i') => self.camera.zoom_in(),
            KeyCode::Char('o') => self.camera.zoom_out(),
            KeyCode::Char('f') => self.camera.fit_board(&self.playback.shown.right),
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
        let Some(Comparison::WrongCells(wrong)) = &mut self.playback.shown.comparison else {
            self.notice = Some("no cell is marked in this generation".into());
            return;
        };
        if self.has_closed_in {
            wrong.choose_next();
        }
        self.has_closed_in = true;
        self.camera.close_in_on(wrong.chosen.x, wrong.chosen.y);
    }

    /// A name for the board on the screen. A program's wrong board must not pass for the right one.
    fn file_name(&self) -> String {
        let is_right = Arc::ptr_eq(self.board(), &self.playback.shown.right);
        let generation = self.generation(self.playback.shown.done);
        let extension = saving::extension_for(self.board());
        format!("generation-{generation}{}.{extension}", if is_right { "" } else { "-wrong" })
    }

    /// Saves the board on the screen. If that fails, the question is asked again, so that no key
    /// that was typed meanwhile can leave the viewer with the failure unseen.
    fn save(&mut self, name: &str) {
        let generation = self.generation(self.playback.shown.done);
        let life_cycles = self.playback.until_pause().unwrap_or(1);
        let result = saving::save(Path::new(name), self.board(), generation, life_cycles);
        self.notice = Some(match result {
            Ok(()) => format!("saved generation {generation} as {name}"),
            Err(error) => {
                self.ask(Question::FileName(self.file_name()));
                format!("not saved: {error:#}")
            }
        });
    }

    fn ask(&mut self, question: Question) {
        self.playback.pause();
        self.prompt = Some(Prompt { question, typed: String::new() });
    }

    fn type_into(&mut self, mut prompt: Prompt, key: KeyCode) {
        match key {
            KeyCode::Esc => return,
            KeyCode::Enter => return self.accept(&prompt),
            KeyCode::Char(letter) => prompt.typed.push(letter),
            KeyCode::Backspace => {
                prompt.typed.pop();
            }
            _ => {}
        }
        self.prompt = Some(prompt);
    }

    fn accept(&mut self, prompt: &Prompt) {
        match (&prompt.question, prompt.typed.trim()) {
            (Question::Generation, "") => {}
            (Question::Generation, typed) => self.go_to(typed),
            (Question::FileName(offered), "") => self.save(offered),
            (Question::FileName(_), typed) => self.save(typed),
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

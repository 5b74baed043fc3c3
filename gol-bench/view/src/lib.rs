//! A board, animated in the terminal, and perhaps a program's answers beside the right ones.
//!
//! A player thread runs the engine and the program, and a saver thread writes files. This thread
//! only draws the latest still and acts on keys, so it stays quick whatever those two are doing.
//!
//! ```text
//! Viewer --- Request --> player --> engine, program
//!   |    --- Save -----> saver
//!   |    <-- Report ---- player, saver, keyboard
//!   v
//! screen
//! ```

mod camera;
mod comparison;
mod glyph;
mod history;
mod playback;
mod player;
mod rail;
mod region;
mod saving;
mod screen;
mod status;
#[cfg(test)]
mod tests;
mod viewer;

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Context;
use crossbeam::channel;
use crossbeam::channel::{Receiver, Sender};
use gol_core::{Board, Settings};
use gol_exec::{Error, NamedEngine, Program};
use ratatui::DefaultTerminal;
use ratatui::backend::Backend;
use ratatui::crossterm::event;
use ratatui::crossterm::event::{Event, KeyEventKind};

use self::player::{Player, Request, Still};
use self::saving::Save;
use self::viewer::{Effect, Viewer};

/// The longest wait for a report, and so the most that a generation is asked for late.
const TICK: Duration = Duration::from_millis(8);

/// How to play a board.
pub struct ViewOptions {
    /// What computes the right boards.
    pub engine: NamedEngine,
    /// The engine's settings.
    pub settings: Settings,
    /// What the status line calls the engine.
    pub caption: String,
    /// The generation that the first board shows.
    pub first_generation: u64,
    /// Playing pauses this many generations after the first.
    pub pause_at: Option<u64>,
    /// The program to play, if any.
    pub subject: Option<Subject>,
}

impl ViewOptions {
    /// The boards in memory, beside the history: the first, the player's, the one on the screen,
    /// and the next.
    pub const BOARDS_KEPT: usize = 4;
    /// A program adds its answer and the map of its wrong cells, on the screen and for the next.
    pub const BOARDS_KEPT_WITH_PROGRAM: usize = Self::BOARDS_KEPT + 4;
}

/// A program whose answers are shown, and held against the right ones.
pub struct Subject {
    /// The program itself.
    pub program: Program,
    /// The threads that it is asked for.
    pub threads: usize,
    /// The source of right answers, in place of the engine. It must give boards.
    pub reference: Option<Program>,
    /// Neither program is asked for fewer generations than this.
    pub least_generations: u64,
}

impl Subject {
    /// Checks that the formats of both programs can hold `board`.
    pub fn check_accepts(&self, board: &Board) -> Result<(), Error> {
        self.program.check_accepts(board)?;
        match &self.reference {
            Some(reference) => reference.check_accepts(board),
            None => Ok(()),
        }
    }
}

/// Why the viewer closed.
pub enum ViewEnd {
    /// The user pressed a key to leave.
    Left,
    /// Ctrl-C, or a signal.
    Interrupted,
}

/// What another thread has to tell.
enum Report {
    /// A key, or a new size of the screen.
    Heard(io::Result<Event>),
    Played(anyhow::Result<Still>),
    Saved(anyhow::Result<String>),
}

/// The channels to and from the other threads. The player and the saver end when these are dropped.
struct Channels {
    requests: Sender<Request>,
    saves: Sender<Save>,
    reports: Receiver<Report>,
}

/// Takes over the terminal and plays `first`, until the user leaves or `interrupted` says so.
pub fn view(
    first: Board,
    options: &ViewOptions,
    interrupted: fn() -> bool,
) -> anyhow::Result<ViewEnd> {
    let first = &Arc::new(first);
    let viewer = Viewer::new(first, options)?;
    let (requests, player_inbox) = channel::unbounded::<Request>();
    let (saves, saver_inbox) = channel::unbounded::<Save>();
    let (outbox, reports) = channel::unbounded();
    let outbox = &outbox;

    // A report that comes after the viewer has gone is of no use, so sending one may fail.
    thread::scope(|scope| {
        let channels = Channels { requests, saves, reports };
        thread::Builder::new().spawn_scoped(scope, move || {
            let mut player = Player::new(first, options);
            for request in player_inbox {
                let _ = outbox.send(Report::Played(player.answer(&request)));
            }
        })?;
        thread::Builder::new().spawn_scoped(scope, move || {
            for save in saver_inbox {
                let _ = outbox.send(Report::Saved(save.write()));
            }
        })?;

        // This also arranges to put the terminal back on a panic.
        let mut terminal = ratatui::try_init().context("cannot use the terminal")?;
        // The viewer is dropped in there, which stops the player's work and ends any program.
        let end = listen(outbox.clone())
            .and_then(|()| interact(viewer, &mut terminal, &channels, interrupted));
        put_back(terminal);
        end
    })
}

/// Starts a thread that reports keys. Nothing waits for it, since a read cannot be broken off,
/// and never returns once the terminal's window has been closed.
fn listen(outbox: Sender<Report>) -> anyhow::Result<()> {
    let report_keys = move || while outbox.send(Report::Heard(event::read())).is_ok() {};
    thread::Builder::new().spawn(report_keys)?;
    Ok(())
}

/// Leaves the terminal as it was found, if it is still there.
fn put_back(mut terminal: DefaultTerminal) {
    let _ = ratatui::try_restore();
    if terminal.show_cursor().is_err() {
        // Its `drop` would complain to the terminal that has gone, and so panic.
        std::mem::forget(terminal);
    }
}

/// Draws and acts on reports, until the user leaves.
fn interact(
    mut viewer: Viewer<'_>,
    terminal: &mut DefaultTerminal,
    channels: &Channels,
    interrupted: fn() -> bool,
) -> anyhow::Result<ViewEnd> {
    let mut needs_drawing = true;
    let mut seconds_shown = None;
    while !interrupted() {
        let now = Instant::now();
        if let Some(request) = viewer.playback.next_request(now) {
            channels.requests.send(request).context("the engine has stopped")?;
        }
        let seconds_waited = viewer.playback.wait(now).map(|wait| wait.time.as_secs());
        if needs_drawing || seconds_waited != seconds_shown {
            terminal.draw(|frame| screen::draw(frame, &mut viewer, now))?;
            needs_drawing = false;
            seconds_shown = seconds_waited;
        }

        // Wait a moment for one report, and then take all that have piled up behind it.
        let first = channels.reports.recv_timeout(TICK);
        for report in first.into_iter().chain(channels.reports.try_iter()) {
            needs_drawing = true;
            match deliver(report, &mut viewer)? {
                Some(Effect::End(end)) => return Ok(end),
                Some(Effect::Save(save)) => {
                    channels.saves.send(save).context("the saver has stopped")?;
                }
                Some(Effect::Repaint) => repaint(terminal)?,
                None => {}
            }
        }
    }
    Ok(ViewEnd::Interrupted)
}

fn deliver(report: Report, viewer: &mut Viewer<'_>) -> anyhow::Result<Option<Effect>> {
    match report {
        Report::Played(answer) => viewer.receive(answer),
        Report::Saved(result) => viewer.receive_saved(result),
        Report::Heard(event) => {
            if let Event::Key(key) = event.context("cannot read the keyboard")?
                && key.kind != KeyEventKind::Release
            {
                return Ok(viewer.press(key));
            }
        }
    }
    Ok(None)
}

/// Blanks the screen and forgets what was on it, so that the next drawing is a whole one.
fn repaint(terminal: &mut DefaultTerminal) -> io::Result<()> {
    terminal.backend_mut().clear()?;
    terminal.swap_buffers();
    Ok(())
}

//! A board, animated in the terminal.
//!
//! A player thread owns the board and the engine. This thread only draws the latest still and hears
//! keys, so it stays quick however slow a generation is.
//!
//! ```text
//! keys --> Viewer --- Request ---> player
//!            |   <---- Still -----
//!            v
//!          screen
//! ```

mod camera;
mod glyph;
mod player;
mod screen;
#[cfg(test)]
mod tests;
mod viewer;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam::channel::{self, Receiver, Sender};
use gol_core::{Board, Control, Settings};
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use self::player::{Player, Request, Still};
use self::viewer::Viewer;
use crate::NamedEngine;
use crate::terminal::{Patient, interrupted};

/// The longest wait for a key, and so the longest that a new still waits to be drawn.
const KEY_WAIT: Duration = Duration::from_millis(8);

/// How to play a board.
pub(crate) struct ViewOptions {
    pub engine: NamedEngine,
    pub settings: Settings,
    /// What the status line calls the engine.
    pub caption: String,
    /// The generation that the first board shows.
    pub first_generation: u64,
    /// Playing pauses this many generations after the first.
    pub pause_at: Option<u64>,
}

impl ViewOptions {
    /// The boards in memory: the first, the player's, the one on the screen, and the next.
    pub(crate) const BOARDS_KEPT: usize = 4;
}

/// Why the viewer closed.
pub(crate) enum ViewEnd {
    /// The user pressed a key to leave.
    Left,
    /// Ctrl-C, or a signal.
    Interrupted,
}

/// Takes over the terminal and plays `first`, until the user leaves.
pub(crate) fn view(first: &Board, options: &ViewOptions) -> anyhow::Result<ViewEnd> {
    let mut viewer = Viewer::new(first, options)?;
    let _patient = Patient::new(); // The terminal must be put back before the program ends.
    let control = &Control::new();
    let (requests, inbox) = channel::unbounded();
    let (outbox, stills) = channel::unbounded();

    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            let engine = options.engine.build(options.settings.clone());
            Player::new(&*engine, first, control).play(&inbox, &outbox);
        })?;
        let end = interact(&mut viewer, &requests, &stills);
        let _ = ratatui::try_restore();

        // The scope waits for the player, whether it is at work or waiting for a request.
        control.stop();
        drop(requests);
        end
    })
}

/// Draws and hears keys until the user leaves. The caller puts the terminal back.
fn interact(
    viewer: &mut Viewer,
    requests: &Sender<Request>,
    stills: &Receiver<Result<Still, gol_core::Error>>,
) -> anyhow::Result<ViewEnd> {
    // This also arranges to put the terminal back on a panic.
    let mut terminal = ratatui::try_init().context("cannot use the terminal")?;
    let mut needs_drawing = true;
    while !interrupted() {
        if let Ok(still) = stills.try_recv() {
            viewer.receive(still?);
            needs_drawing = true;
        }
        if let Some(request) = viewer.next_request(Instant::now()) {
            requests.send(request).context("the engine has stopped")?;
        }
        if needs_drawing {
            terminal.draw(|frame| screen::draw(frame, viewer))?;
            needs_drawing = false;
        }

        // Wait a moment for one event, and then take all that have piled up behind it.
        let mut wait = KEY_WAIT;
        while event::poll(wait)? {
            wait = Duration::ZERO;
            needs_drawing = true;
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
                && let Some(end) = viewer.press(key)
            {
                return Ok(end);
            }
        }
    }
    Ok(ViewEnd::Interrupted)
}

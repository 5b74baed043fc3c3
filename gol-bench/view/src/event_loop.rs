//! Taking over the terminal, and passing messages between the viewer and the other threads.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Context;
use crossbeam::channel::{self, Receiver, Sender};
use gol_core::Board;
use ratatui::DefaultTerminal;
use ratatui::backend::Backend;
use ratatui::crossterm::event::{self, Event};

use crate::options::ViewOptions;
use crate::player::{Generation, Player, Request};
use crate::screen;
use crate::viewer::{Effect, ViewEnd, Viewer};

/// The longest wait for a message, and so the most that a generation is asked for late.
const TICK: Duration = Duration::from_millis(8);

/// What another thread has to tell.
enum Message {
    /// A key, or a new size of the screen.
    Input(io::Result<Event>),
    Played(anyhow::Result<Generation>),
}

/// Takes over the terminal and plays `first`, until the user leaves or `interrupted` says so.
pub fn view(
    first: Board,
    options: &ViewOptions,
    interrupted: fn() -> bool,
) -> anyhow::Result<ViewEnd> {
    let first = &Arc::new(first);
    let viewer = Viewer::new(first, options)?;
    let (requests, player_inbox) = channel::unbounded();
    let (outbox, inbox) = channel::unbounded();
    let outbox = &outbox;

    thread::scope(|scope| {
        let requests = requests; // The player ends when this is dropped.
        thread::Builder::new().spawn_scoped(scope, move || {
            let mut player = Player::new(first, options);
            for request in player_inbox {
                let _ = outbox.send(Message::Played(player.answer(&request)));
            }
        })?;

        // This also arranges to put the terminal back on a panic.
        let mut terminal = ratatui::try_init().context("cannot use the terminal")?;
        // The viewer is dropped in there, which stops the player's work and ends any program.
        let end = listen(outbox.clone())
            .and_then(|()| interact(viewer, &mut terminal, &requests, &inbox, interrupted));
        put_back(terminal);
        end
    })
}

/// Starts a thread that reports keys. Nothing waits for it, since a read cannot be broken off,
/// and never returns once the terminal's window has been closed.
fn listen(outbox: Sender<Message>) -> anyhow::Result<()> {
    let report_keys = move || while outbox.send(Message::Input(event::read())).is_ok() {};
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

/// Draws and acts on messages, until the user leaves.
fn interact(
    mut viewer: Viewer<'_>,
    terminal: &mut DefaultTerminal,
    requests: &Sender<Request>,
    inbox: &Receiver<Message>,
    interrupted: fn() -> bool,
) -> anyhow::Result<ViewEnd> {
    let mut needs_drawing = true;
    let mut seconds_shown = None;
    while !interrupted() {
        let now = Instant::now();
        if let Some(request) = viewer.playback.next_request(now) {
            requests.send(request).context("the engine has stopped")?;
        }
        let seconds_waited = viewer.playback.wait(now).map(|wait| wait.time.as_secs());
        if needs_drawing || seconds_waited != seconds_shown {
            terminal.draw(|frame| screen::draw(frame, &mut viewer, now))?;
            needs_drawing = false;
            seconds_shown = seconds_waited;
        }

        // Wait a moment for one message, and then take all that have piled up behind it.
        for message in inbox.recv_timeout(TICK).into_iter().chain(inbox.try_iter()) {
            needs_drawing = true;
            match deliver(message, &mut viewer)? {
                Some(Effect::End(end)) => return Ok(end),
                Some(Effect::Repaint) => {
                    // With both the screen and its copy blank, the next drawing is a whole one.
                    terminal.backend_mut().clear()?;
                    terminal.swap_buffers();
                }
                None => {}
            }
        }
    }
    Ok(ViewEnd::Interrupted)
}

fn deliver(message: Message, viewer: &mut Viewer<'_>) -> anyhow::Result<Option<Effect>> {
    match message {
        Message::Played(answer) => viewer.receive(answer),
        Message::Input(event) => {
            if let Some(key) = event.context("cannot read the keyboard")?.as_key_press_event() {
                return Ok(viewer.press(key));
            }
        }
    }
    Ok(None)
}

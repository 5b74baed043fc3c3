//! `gol-bench view`: a board, animated in the terminal.
//!
//! A player thread owns the board and the engine. This thread only draws the latest frame and hears
//! keys, so it stays quick however slow a generation is.

mod camera;
mod player;
mod screen;
mod state;

use std::io::IsTerminal;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::Args;
use crossbeam::channel::{self, Receiver, Sender};
use gol_core::{Control, Kernel};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use self::player::{Frame, Request};
use self::state::State;
use super::console::Exit;
use super::input::BoardArgs;
use super::tuning::TuningArgs;
use super::values;
use super::watch::{self, Patient};
use crate::NamedEngine;

/// Watch a board in the terminal
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench view data/gosper_gun.dat
  gol-bench view --size 4096 --immortal 0.1%
  gol-bench view < data/original.dat

Press ? for the keys, and q to leave.")]
pub(super) struct ViewArgs {
    /// Pause after this many [default: the count that ends a course file, else never]
    #[arg(short, long, value_name = "N", value_parser = values::generations, allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// Who does the work
    #[arg(short, long, default_value = "threads", value_parser = values::engine(), help_heading = "Engine")]
    engine: NamedEngine,
    #[command(flatten)]
    tuning: TuningArgs,
}

pub(super) fn view(args: &ViewArgs) -> anyhow::Result<Exit> {
    ensure!(
        std::io::stdout().is_terminal(),
        "view needs a terminal; to save pictures, use `run -o FILE.gif`"
    );
    // The first board, the player's, the one on the screen, and the next.
    let start = args.board.load(args.tuning.footprint(args.engine.kind, 4))?;
    let settings = args.tuning.settings(&args.engine);
    let name = format!("{} / {}", args.engine.name, args.tuning.kernel.name());
    let mut state = State::new(
        Frame::of(&start.board, 0, None)?,
        name,
        start.generation,
        args.generations.or(start.life_cycles),
    );

    let (_patient, control) = (Patient::new(), &Control::new());
    let ((requests, inbox), (outbox, frames)) = (channel::unbounded(), channel::unbounded());
    thread::scope(|scope| {
        let (engine, first) = (&args.engine, &start.board);
        thread::Builder::new().spawn_scoped(scope, move || {
            player::play(&*engine.build(settings), first, control, &inbox, &outbox)
        })?;
        // This also restores the terminal on a panic.
        let shown = ratatui::try_init()
            .context("cannot use the terminal")
            .and_then(|mut terminal| interact(&mut terminal, &mut state, &requests, &frames));
        let _ = ratatui::try_restore();
        control.stop();
        drop(requests);
        shown
    })
}

fn interact(
    terminal: &mut DefaultTerminal,
    state: &mut State,
    requests: &Sender<Request>,
    frames: &Receiver<Result<Frame, gol_core::Error>>,
) -> anyhow::Result<Exit> {
    let mut stale = true;
    while !watch::interrupted() {
        if let Ok(frame) = frames.try_recv() {
            state.receive(frame?);
            stale = true;
        }
        if let Some(request) = state.next_request(Instant::now()) {
            requests.send(request).context("the engine has stopped")?;
        }
        if std::mem::take(&mut stale) {
            terminal.draw(|frame| screen::draw(frame, state))?;
        }
        let mut wait = Duration::from_millis(8);
        while event::poll(std::mem::take(&mut wait))? {
            stale = true;
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
                && let Some(exit) = state.press(key)
            {
                return Ok(exit);
            }
        }
    }
    Ok(Exit::Interrupted)
}

//! The words under the board. In each line, what matters most comes first, for a narrow screen.

use std::ops::Range;
use std::time::Instant;

use gol_core::{Board, Cell};
use gol_sheet::numbers::counted;
use gol_sheet::{digits, shortened};

use crate::comparison::{Comparison, Place};
use crate::playback::Motion;
use crate::viewer::{Layer, Prompt, Question, Viewer};

/// A longer name of a program would push its verdict off the screen.
const NAME_COLUMNS: usize = 16;

/// Where the board has got to.
pub(crate) fn progress_line(viewer: &Viewer<'_>, now: Instant) -> String {
    let playback = &viewer.playback;
    let generation = viewer.generation(playback.shown.done);
    if let Some(wait) = playback.wait(now) {
        let target = viewer.generation(wait.target);
        let seconds = wait.time.as_secs();
        return format!(
            "generation {generation}   waiting {seconds} s for generation {target}   \
             space stops  q quit"
        );
    }
    let population = match playback.shown.wrong_cells() {
        Some(wrong) if viewer.layer != Layer::Right => wrong.population,
        _ => playback.shown.population,
    };
    let speed = match playback.speed() {
        f64::INFINITY => "full speed".into(),
        speed => format!("{speed} gen/s"),
    };
    let motion = match playback.motion {
        Motion::Paused => format!("paused ({speed})"),
        Motion::Playing => speed,
        Motion::Searching { .. } => "searching; space stops".into(),
    };
    format!("generation {generation}   population {population}   {motion}   ? help  q quit")
}

/// The board, the camera, and what computes the cells.
pub(crate) fn settings_line(viewer: &Viewer<'_>) -> String {
    let board = viewer.board();
    let shown = viewer.camera.shown();
    let block = viewer.camera.block();
    let mut parts = vec![format!("{} {}", board.size(), board.rule())];
    parts.extend(part_shown("rows", &shown.rows, board.height()));
    parts.extend(part_shown("columns", &shown.columns, board.width()));
    parts.push(format!("zoom {}x{}", block.across, block.down));

    if let Some(subject) = &viewer.options.subject {
        parts.push(counted(subject.threads as u64, "thread"));
    } else {
        parts.push(viewer.options.caption.clone());
        if let Some(rate) = viewer.playback.shown.rate {
            parts.push(format!("{} G updates/s", digits(rate * board.size().cells() as f64 / 1e9)));
        }
    }
    parts.join("  ")
}

/// Such as `rows 6-93`. Nothing, if the whole `side` is shown as it lies.
fn part_shown(name: &str, cells: &Range<usize>, side: usize) -> Option<String> {
    if *cells == (0..side) {
        return None;
    }
    Some(format!("{name} {}-{}", cells.start, (cells.end - 1) % side))
}

/// How the program did in this generation. None, if there is no program.
pub(crate) fn verdict_line(viewer: &Viewer<'_>) -> Option<String> {
    let name = shortened(&viewer.options.subject.as_ref()?.program.name, NAME_COLUMNS);
    let playback = &viewer.playback;
    let shown = &playback.shown;
    let Some(comparison) = &shown.comparison else {
        return Some(format!("{name}: not run; this is the right board"));
    };

    let right_so_far = if playback.right_before > shown.done { "right so far" } else { "right" };
    let wrong = if playback.right_before == shown.done { "FIRST WRONG" } else { "WRONG" };
    let verdict = match comparison {
        Comparison::Same => format!("{right_so_far}   d finds the first wrong generation"),
        Comparison::SameCount => format!("its count is {right_so_far}; this is the right board"),
        Comparison::WrongCount(count) => {
            format!("{wrong}: it counts {count} live cells; this is the right board")
        }
        Comparison::NoAnswer(fault) => format!("{}; this is the right board", fault.status),
        Comparison::WrongCells(cells) => {
            let Place { x, y } = cells.chosen;
            let given = cell_name(&cells.board, x, y);
            let expected = cell_name(&shown.right, x, y);
            let count = counted(cells.count, "cell");
            match viewer.layer {
                Layer::Marked => {
                    format!("{wrong} in {count}; row {y}, column {x} is {given}, not {expected}")
                }
                Layer::Unmarked => format!("{wrong} in {count}; its board, unmarked"),
                Layer::Right => format!("{wrong} in {count}; this is the right board"),
            }
        }
    };
    Some(format!("{name}: {verdict}"))
}

fn cell_name(board: &Board, x: usize, y: usize) -> String {
    if !board.rule().is_life_like() {
        return board.state(x, y).to_string();
    }
    let name = match board.get(x, y) {
        Cell::Dead => "dead",
        Cell::Alive => "alive",
        Cell::Immortal => "immortal",
    };
    name.into()
}

/// What is laid over the foot of the board, since it may take several lines.
pub(crate) fn messages(viewer: &Viewer<'_>) -> Vec<String> {
    let mut messages = Vec::from_iter(viewer.notice.clone());
    if let Some(Prompt { question, typed }) = &viewer.prompt {
        messages.push(match question {
            Question::Generation => format!("go to generation (Esc cancels): {typed}_"),
            Question::FileName(name) => {
                format!("save as (Enter for {name}; Esc cancels): {typed}_")
            }
        });
    }
    if messages.is_empty()
        && let Some(Comparison::NoAnswer(fault)) = &viewer.playback.shown.comparison
    {
        messages.push(fault.detail.clone());
    }
    messages
}

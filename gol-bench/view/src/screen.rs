//! Drawing the board, its status and the help.
//!
//! Words may come from a program or a file, so all of them are made printable here.

use std::ops::Range;
use std::time::Instant;

use gol_core::Rule;
use gol_sheet::{printable, wrapped};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Clear, Paragraph};

use crate::camera::Dimensions;
use crate::comparison::{EXTRA, MISSING, OTHERWISE_WRONG, Place};
use crate::glyph::{IMMORTAL, coloured_glyph, glyph, look_of_state};
use crate::status;
use crate::viewer::{KEYS, Layer, PROGRAM_KEYS, Viewer};

/// What a border adds to a width or a height.
const BORDER: u16 = 2;
/// Enough for the longest line of the help.
const HELP_WIDTH: u16 = 56;

/// Stands before the mark of the cell that the camera has closed in on.
const POINTER: char = '>';

const IMMORTAL_STYLE: Style = Style::new().red();
const MARK_STYLE: Style = Style::new().yellow().bold().reversed();

/// Draws everything, after telling the camera how large the screen now is.
pub(crate) fn draw(frame: &mut Frame<'_>, viewer: &mut Viewer<'_>, now: Instant) {
    let verdict = status::verdict_line(viewer);
    let status_height = if verdict.is_some() { 3 } else { 2 };
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(status_height)]);
    let [top, bottom] = layout.areas(frame.area());
    viewer.camera.resize(Dimensions { across: top.width.into(), down: top.height.into() });
    draw_board(frame, viewer, top);

    let mut lines = vec![text_line(&status::progress_line(viewer, now))];
    lines.extend(verdict.map(|verdict| text_line(&verdict).bold()));
    lines.push(text_line(&status::settings_line(viewer)));
    frame.render_widget(Paragraph::new(lines).reversed(), bottom);

    if viewer.shows_help {
        draw_help(frame, viewer, top);
    }
    draw_messages(frame, &status::messages(viewer), top);
}

fn text_line(text: &str) -> Line<'static> {
    Line::from(format!(" {}", printable(text)))
}

/// Draws the cells that the camera sees, in the middle of `area`.
fn draw_board(frame: &mut Frame<'_>, viewer: &Viewer<'_>, area: Rect) {
    let camera = &viewer.camera;
    let block_columns = camera.columns();
    let block_rows = camera.rows();
    let block_width = camera.block_width();

    // Cells come first: a border is drawn only where the board ends with room to spare.
    let mut width = block_columns.len() as u16 * block_width;
    let mut height = block_rows.len() as u16;
    let mut borders = Borders::NONE;
    if area.width.saturating_sub(width) >= BORDER {
        borders |= Borders::LEFT | Borders::RIGHT;
        width += BORDER;
    }
    if area.height.saturating_sub(height) >= BORDER {
        borders |= Borders::TOP | Borders::BOTTOM;
        height += BORDER;
    }
    let outline = area.centered(Constraint::Length(width), Constraint::Length(height));
    let border = Block::new().borders(borders);
    let inside = border.inner(outline);
    frame.render_widget(border, outline);

    // A tiny screen may have less room than one block, so the loops end with the room too.
    for (rows, y) in block_rows.iter().zip(inside.top()..inside.bottom()) {
        let lefts = (inside.left()..inside.right()).step_by(block_width.into());
        for (columns, left) in block_columns.iter().zip(lefts) {
            let (character, style) = block(viewer, columns, rows);
            let right = inside.right().min(left + block_width);
            for x in left..right {
                frame.buffer_mut()[(x, y)].set_char(character).set_style(style);
            }
            if is_pointed_at(viewer, columns, rows) {
                frame.buffer_mut()[(left, y)].set_char(POINTER);
            }
        }
    }
}

/// How `columns` of `rows` look. One wrong cell marks the whole block, at any zoom.
fn block(viewer: &Viewer<'_>, columns: &Range<usize>, rows: &Range<usize>) -> (char, Style) {
    let shown = &viewer.playback.shown;
    if viewer.layer == Layer::Marked
        && let Some(wrong) = shown.wrong_cells()
        && let Some(mark) = wrong.mark(&shown.right, columns, rows)
    {
        return (mark, MARK_STYLE);
    }
    if !viewer.board().rule().is_life_like() {
        return coloured_glyph(viewer.board(), columns, rows, viewer.camera.zoom());
    }
    match glyph(viewer.board(), columns, rows, viewer.camera.zoom()) {
        IMMORTAL => (IMMORTAL, IMMORTAL_STYLE),
        glyph => (glyph, Style::new()),
    }
}

/// Whether a block is the one cell that the camera has closed in on.
fn is_pointed_at(viewer: &Viewer<'_>, columns: &Range<usize>, rows: &Range<usize>) -> bool {
    let Some(wrong) = viewer.playback.shown.wrong_cells() else { return false };
    let has_room = viewer.camera.block_width() > 1;
    let place = Place { x: columns.start, y: rows.start };
    viewer.has_closed_in && has_room && place == wrong.chosen
}

/// Lays `messages` over the last lines of `over`.
fn draw_messages(frame: &mut Frame<'_>, messages: &[String], over: Rect) {
    let columns = over.width.saturating_sub(BORDER).max(1);
    let lines = messages.iter().flat_map(|message| wrapped(&printable(message), columns.into()));
    let lines: Vec<Line<'_>> = lines.map(|line| text_line(&line)).collect();
    let height = lines.len().min(over.height.into()) as u16;
    let area = Rect { y: over.bottom() - height, height, ..over };
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).bold(), area);
}

/// Of many states, the line has room for the first few.
fn legend_of_cells(rule: Rule) -> Line<'static> {
    if rule.is_life_like() {
        return text_line(&format!("█ alive   {IMMORTAL} immortal   ·░▒▓ many cells"));
    }
    let entry = |state| {
        let (glyph, colour) = look_of_state(state);
        format!(" {glyph} {state} ").fg(colour)
    };
    (1..=9).take(rule.states() - 1).map(entry).collect()
}

fn draw_help(frame: &mut Frame<'_>, viewer: &Viewer<'_>, over: Rect) {
    let mut keys = KEYS.to_vec();
    let mut legend = vec![legend_of_cells(viewer.board().rule())];
    if viewer.options.subject.is_some() {
        keys.extend(PROGRAM_KEYS);
        legend.push(text_line(&format!(
            "{EXTRA} should be dead   {MISSING} should live   {OTHERWISE_WRONG} other faults"
        )));
    }

    let mut lines = Vec::new();
    for (keys, action) in keys {
        lines.push(text_line(&format!("{keys:17}{action}")));
    }
    lines.push(Line::default());
    lines.extend(legend);

    let height = lines.len() as u16 + BORDER;
    let area = over.centered(Constraint::Length(HELP_WIDTH), Constraint::Length(height));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(Block::bordered().title(" Keys ")), area);
}

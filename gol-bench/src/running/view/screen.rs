//! Drawing the board, its status and the help.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph};

use super::camera::Dimensions;
use super::glyph::{IMMORTAL, glyph};
use super::viewer::{KEYS, Viewer};
use crate::text::digits;

/// What a border adds to a width or a height.
const BORDER: u16 = 2;
const STATUS_LINES: u16 = 2;
/// Enough for the longest line of the help.
const HELP_WIDTH: u16 = 44;

/// Draws everything, after telling the camera how large the screen now is.
pub(super) fn draw(frame: &mut Frame<'_>, viewer: &mut Viewer) {
    let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(STATUS_LINES)]);
    let [top, bottom] = layout.areas(frame.area());
    let room = Block::bordered().inner(top);
    viewer.camera.resize(Dimensions { across: room.width.into(), down: room.height.into() });

    draw_board(frame, viewer, top);
    let status = vec![Line::from(progress_line(viewer)), Line::from(settings_line(viewer))];
    frame.render_widget(Paragraph::new(status).reversed(), bottom);
    if viewer.shows_help {
        draw_help(frame, top);
    }
}

/// Draws the cells that the camera sees, with a border, in the middle of `area`.
fn draw_board(frame: &mut Frame<'_>, viewer: &Viewer, area: Rect) {
    let camera = &viewer.camera;
    let spot_columns = camera.columns();
    let spot_rows = camera.rows();
    let spot_width = camera.spot_width();

    let outline = area.centered(
        Constraint::Length(spot_columns.len() as u16 * spot_width + BORDER),
        Constraint::Length(spot_rows.len() as u16 + BORDER),
    );
    frame.render_widget(Block::bordered(), outline);

    // A tiny screen may have less room than one spot, so the loops end at the border too.
    let inside = Block::bordered().inner(outline);
    for (rows, y) in spot_rows.iter().zip(inside.top()..inside.bottom()) {
        let lefts = (inside.left()..inside.right()).step_by(spot_width.into());
        for (columns, left) in spot_columns.iter().zip(lefts) {
            let glyph = glyph(&viewer.still.board, columns, rows, camera.zoom());
            let colour = if glyph == IMMORTAL { Color::Red } else { Color::Reset };
            let right = inside.right().min(left + spot_width);
            for x in left..right {
                frame.buffer_mut()[(x, y)].set_char(glyph).set_fg(colour);
            }
        }
    }
}

/// The first line of the status: where the board has got to.
fn progress_line(viewer: &Viewer) -> String {
    let generation = viewer.generation();
    let population = viewer.still.population;
    let motion = if !viewer.playing {
        "paused".into()
    } else if viewer.speed().is_infinite() {
        "full speed".into()
    } else {
        format!("{} gen/s", viewer.speed())
    };
    format!(" generation {generation}   population {population}   {motion}   ? help  q quit")
}

/// The second line of the status: the engine, the camera and the board.
fn settings_line(viewer: &Viewer) -> String {
    let engine = &viewer.caption;
    let size = viewer.still.board.size();
    let rule = viewer.still.board.rule();
    let rate = match viewer.still.pace {
        Some(pace) => digits(pace * size.cells() as f64 / 1e9),
        None => "-".into(),
    };
    let Dimensions { across, down } = viewer.camera.spot();
    let left = viewer.camera.columns()[0].start;
    let top = viewer.camera.rows()[0].start;
    format!(" {engine}  {rate} G updates/s  zoom {across}x{down} at {left},{top}  {size} {rule}")
}

fn draw_help(frame: &mut Frame<'_>, over: Rect) {
    let mut lines = Vec::new();
    for (keys, action) in KEYS {
        lines.push(Line::from(format!(" {keys:17}{action}")));
    }
    lines.push(Line::default());
    lines.push(Line::from(" █ alive   # immortal   ·░▒▓ many cells"));

    let height = lines.len() as u16 + BORDER;
    let area = over.centered(Constraint::Length(HELP_WIDTH), Constraint::Length(height));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(Block::bordered().title(" Keys ")), area);
}

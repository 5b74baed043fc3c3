//! Drawing the board, its status and the help.

use std::ops::Range;

use gol_core::Board;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph};

use super::state::{KEYS, State};
use crate::cli::census::Census;

const SHADES: [&str; 6] = [" ", "·", "░", "▒", "▓", "█"];

pub(super) fn draw(screen: &mut ratatui::Frame<'_>, state: &mut State) {
    let [top, status] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(screen.area());
    let board = &state.frame.board;
    let room = Block::bordered().inner(top);
    state.camera.resize([room.width.into(), room.height.into()], board);

    let (columns, rows, zoom) =
        (state.camera.spots(0, board), state.camera.spots(1, board), state.camera.zoom);
    let spot_width = if zoom == 0 { 2 } else { 1 };
    let frame = top.centered(
        Constraint::Length(columns.len() as u16 * spot_width + 2),
        Constraint::Length(rows.len() as u16 + 2),
    );
    let inside = Block::bordered().inner(frame);
    screen.render_widget(Block::bordered(), frame);
    for (rows, y) in rows.iter().zip(inside.top()..inside.bottom()) {
        for (columns, x) in
            columns.iter().zip((inside.left()..inside.right()).step_by(spot_width.into()))
        {
            let (glyph, immortal) = glyph(board, columns, rows, zoom);
            let style = if immortal { Style::new().fg(Color::Red) } else { Style::new() };
            screen.buffer_mut().set_stringn(x, y, glyph, usize::from(inside.right() - x), style);
        }
    }

    screen.render_widget(
        Paragraph::new(status_lines(state, [columns[0].start, rows[0].start])).reversed(),
        status,
    );
    if state.help {
        draw_help(screen, top);
    }
}

/// Immortals have a glyph of their own, so they show without colour too.
fn glyph(
    board: &Board,
    columns: &Range<usize>,
    rows: &Range<usize>,
    zoom: u32,
) -> (&'static str, bool) {
    let census = Census::of(board, columns.clone(), rows.clone());
    let glyph = match zoom {
        0 if census.is_mostly_immortal() => "##",
        _ if census.is_mostly_immortal() => "#",
        0 => ["  ", "██"][census.shade(1)],
        1 if census.live == 1 => {
            if board.get(columns.start, rows.start).is_live() {
                "▀"
            } else {
                "▄"
            }
        }
        _ => SHADES[census.shade(SHADES.len() - 1)],
    };
    (glyph, census.is_mostly_immortal())
}

fn status_lines(state: &State, [left, top]: [usize; 2]) -> Vec<Line<'static>> {
    let (frame, board, [across, down]) = (&state.frame, &state.frame.board, state.camera.spot());
    let motion = match state.speed() {
        _ if !state.playing => "paused".into(),
        f64::INFINITY => "full speed".into(),
        speed => format!("{speed} gen/s"),
    };
    let rate = frame
        .pace
        .map_or("-".into(), |pace| crate::export::digits(pace * board.size().cells() as f64 / 1e9));
    let generation = state.first_generation.saturating_add(frame.done);
    vec![
        format!(
            " generation {generation}   population {}   {motion}   ? help  q quit",
            frame.population
        )
        .into(),
        format!(
            " {}  {rate} G updates/s   {} {} {}  at {left},{top}  zoom {across}x{down}",
            state.engine,
            board.size(),
            board.rule(),
            board.edges()
        )
        .into(),
    ]
}

fn draw_help(screen: &mut ratatui::Frame<'_>, over: Rect) {
    let keys = KEYS.iter().map(|(keys, action)| format!(" {keys:17}{action}"));
    let lines: Vec<Line<'_>> = keys
        .chain([String::new(), " █ alive   # immortal   ·░▒▓ many cells".into()])
        .map(Line::from)
        .collect();
    let area = over.centered(Constraint::Length(44), Constraint::Length(lines.len() as u16 + 2));
    screen.render_widget(Clear, area);
    screen.render_widget(Paragraph::new(lines).block(Block::bordered().title(" Keys ")), area);
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use gol_core::{Size, Soup};
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::crossterm::event::KeyCode;

    use super::super::player::{Frame, Request};
    use super::*;

    fn viewing(board: &Board) -> State {
        State::new(Frame::of(board, 0, None).unwrap(), "seq / bits".into(), 40, Some(3))
    }

    fn shown(state: &mut State, keys: &str, width: u16, height: u16) -> String {
        keys.chars().for_each(|key| _ = state.press(KeyCode::Char(key).into()));
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|screen| draw(screen, state)).unwrap();
        terminal.backend().to_string()
    }

    #[test]
    fn cells_status_and_help() {
        let mut state = viewing(&"1002 0000 0100".parse().unwrap());
        let screen = shown(&mut state, " ", 80, 20);
        for part in
            ["│██    ##│", "│  ██    │", "generation 40", "population 3", "paused", "seq / bits"]
        {
            assert!(screen.contains(part), "{part} in\n{screen}");
        }
        assert!(shown(&mut state, "h", 80, 20).contains("│##██    │"));
        assert!(shown(&mut state, "?", 80, 20).contains("step one generation"));
    }

    #[test]
    fn zooms_from_the_whole_board_to_single_cells_at_any_screen_size() {
        let mut state = viewing(&Soup::new(1).board(Size::new(1000, 777).unwrap()).unwrap());
        assert!(shown(&mut state, "o", 100, 30).contains("zoom 16x32"));
        assert!(shown(&mut state, "iiiiiii", 100, 30).contains("zoom 1x1"));
        for (width, height) in [(1, 1), (2, 2), (3, 5), (200, 3), (7, 90)] {
            shown(&mut state, "?olkfi", width, height);
        }
        assert!(shown(&mut state, "", 100, 30).contains("generation 40"));
    }

    #[test]
    fn plays_up_to_the_count_then_steps_and_restarts() {
        let board = "010".parse().unwrap();
        let (mut state, later) = (viewing(&board), Instant::now() + Duration::from_secs(9));
        state.receive(Frame::of(&board, 1, Some(1e6)).unwrap());
        assert_eq!(state.next_request(later), Some(Request::Advance(2)));
        state.receive(Frame::of(&board, 3, None).unwrap());
        assert_eq!(state.next_request(later + Duration::from_secs(9)), None);
        for (key, request) in [('n', Request::Advance(1)), ('r', Request::Restart)] {
            state.press(KeyCode::Char(key).into());
            assert_eq!(state.next_request(later), Some(request));
            state.receive(Frame::of(&board, 4, None).unwrap());
        }
    }
}

//! Drawing the board, its status and the help.

use std::ops::Range;

use gol_core::Board;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph};

use super::state::{KEYS, State};
use crate::cli::census::Census;

const SHADES: [char; 6] = [' ', '·', '░', '▒', '▓', '█'];
const IMMORTAL: char = '#';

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
            let glyph = glyph(board, columns, rows, zoom);
            for x in x..inside.right().min(x + spot_width) {
                screen.buffer_mut()[(x, y)].set_char(glyph).set_fg(if glyph == IMMORTAL {
                    Color::Red
                } else {
                    Color::Reset
                });
            }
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

/// Immortals have a glyph of their own, so they show without colour too. Up to zoom 2 every cell is
/// drawn. Past that a character shows what most of its cells are.
fn glyph(board: &Board, columns: &Range<usize>, rows: &Range<usize>, zoom: u32) -> char {
    /// The bit of each braille dot, by row and column.
    const DOTS: [[u32; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];
    let census = Census::of(board, columns.clone(), rows.clone());
    let is_live = |x: usize, y: usize| board.get(x % board.width(), y % board.height()).is_live();
    match zoom {
        _ if census.is_mostly_immortal() || (zoom <= 2 && census.immortal > 0) => IMMORTAL,
        1 if census.live == 1 => {
            if is_live(columns.start, rows.start) {
                '▀'
            } else {
                '▄'
            }
        }
        2 if census.live > 0 => {
            let dots = rows
                .clone()
                .zip(DOTS)
                .flat_map(|(y, bits)| columns.clone().zip(bits).map(move |(x, bit)| (x, y, bit)));
            let pattern: u32 = dots.map(|(x, y, bit)| u32::from(is_live(x, y)) << bit).sum();
            char::from_u32(0x2800 + pattern).unwrap_or(' ')
        }
        _ => SHADES[census.shade(SHADES.len() - 1)],
    }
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
        .map_or("-".into(), |pace| crate::text::digits(pace * board.size().cells() as f64 / 1e9));
    let generation = state.first_generation.saturating_add(frame.done);
    vec![
        format!(
            " generation {generation}   population {}   {motion}   ? help  q quit",
            frame.population
        )
        .into(),
        format!(
            " {}  {rate} G updates/s  zoom {across}x{down} at {left},{top}  {} {}",
            state.engine,
            board.size(),
            board.rule()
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
    fn a_small_screen_still_shows_single_cells() {
        let board = "1000 0100 0000 0000 1020 0000 0000 0000".parse().unwrap();
        let screen = shown(&mut viewing(&board), "", 4, 6);
        assert!(screen.contains("│⠑ │") && screen.contains("│⠁#│"), "{screen}");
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

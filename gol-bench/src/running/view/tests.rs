//! The viewer on a made-up screen, with made-up keys.

use std::time::{Duration, Instant};

use gol_core::{Board, Edges, Settings, Size, Soup};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::player::{Request, Still};
use super::viewer::Viewer;
use super::{ViewOptions, screen};

fn viewing(board: &Board) -> Viewer {
    let options = ViewOptions {
        engine: "seq".parse().unwrap(),
        settings: Settings::new(),
        caption: "seq / bits".into(),
        first_generation: 40,
        pause_at: Some(3),
    };
    Viewer::new(board, &options).unwrap()
}

/// The text on a screen of this size, after `keys`.
fn shown(viewer: &mut Viewer, keys: &str, width: u16, height: u16) -> String {
    for key in keys.chars() {
        viewer.press(KeyCode::Char(key).into());
    }
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(frame, viewer)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn cells_status_and_help() {
    let mut viewer = viewing(&"1002 0000 0100".parse().unwrap());
    let screen = shown(&mut viewer, " ", 80, 20);
    let parts =
        ["│██    ##│", "│  ██    │", "generation 40", "population 3", "paused", "seq / bits"];
    for part in parts {
        assert!(screen.contains(part), "{part} in\n{screen}");
    }
    assert!(shown(&mut viewer, "h", 80, 20).contains("│##██    │"));
    assert!(shown(&mut viewer, "?", 80, 20).contains("step one generation"));
}

#[test]
fn a_small_screen_still_shows_single_cells() {
    let board = "1000 0100 0000 0000 1020 0000 0000 0000".parse().unwrap();
    let screen = shown(&mut viewing(&board), "", 4, 6);
    assert!(screen.contains("│⠑ │"), "{screen}");
    assert!(screen.contains("│⠁#│"), "{screen}");
}

#[test]
fn zooms_from_the_whole_board_to_single_cells_at_any_screen_size() {
    let mut viewer = viewing(&Soup::new(1).board(Size::new(1000, 777).unwrap()).unwrap());
    assert!(shown(&mut viewer, "o", 100, 30).contains("zoom 16x32"));
    assert!(shown(&mut viewer, "iiiiiii", 100, 30).contains("zoom 1x1"));
    for (width, height) in [(1, 1), (2, 2), (3, 5), (200, 3), (7, 90)] {
        shown(&mut viewer, "?olkfi", width, height);
    }
    assert!(shown(&mut viewer, "", 100, 30).contains("generation 40"));
}

#[test]
fn panning_goes_round_a_torus_and_stops_at_a_dead_edge() {
    // The screen shows 40 x 16 cells, from 30,42. A step is 5 across, or 2 down.
    let soup = Soup::new(1).board(Size::new(100, 100).unwrap()).unwrap();
    for (edges, corner) in [(Edges::Torus, "at 90,44 "), (Edges::Dead, "at 0,44 ")] {
        let mut viewer = viewing(&soup.clone().with_edges(edges));
        shown(&mut viewer, "", 82, 20);
        let screen = shown(&mut viewer, "iiiihhhhhhhhj", 82, 20);
        assert!(screen.contains(corner), "{corner} in\n{screen}");
    }
}

#[test]
fn plays_up_to_the_count_then_steps_and_restarts() {
    let board = "010".parse().unwrap();
    let mut viewer = viewing(&board);
    let later = Instant::now() + Duration::from_secs(9);

    viewer.receive(Still::of(&board, 1, Some(1e6)).unwrap());
    assert_eq!(viewer.next_request(later), Some(Request::Advance(2)));
    viewer.receive(Still::of(&board, 3, None).unwrap());
    assert_eq!(viewer.next_request(later + Duration::from_secs(9)), None);

    for (key, request) in [('n', Request::Advance(1)), ('r', Request::Restart)] {
        viewer.press(KeyCode::Char(key).into());
        assert_eq!(viewer.next_request(later), Some(request));
        viewer.receive(Still::of(&board, 4, None).unwrap());
    }
}

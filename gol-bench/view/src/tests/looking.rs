//! What the camera shows.

use gol_core::{Board, Cell, Edges, Size};

use super::{Desk, options, soup};

#[test]
fn cells_status_and_help() {
    let options = options();
    let mut desk = Desk::new(&"1002 0000 0100".parse().unwrap(), &options);
    desk.press(" ").shows("│██    ##│").shows("│  ██    │");
    desk.shows("generation 40").shows("population 3").shows("paused").shows("seq / bits");
    desk.press("h").shows("│##██    │");
    desk.press("?").shows("step one generation");
}

#[test]
fn a_small_screen_still_shows_single_cells() {
    let board = "1000 0100 0000 0000 1020 0000 0000 0000".parse().unwrap();
    Desk::new(&board, &options()).resize(4, 4).shows("│⠑ │").shows("│⠁#│");
}

#[test]
fn the_assignments_board_opens_on_single_cells_and_follows_the_screen() {
    let options = options();
    let mut desk = Desk::new(&soup(100, 100), &options);
    desk.shows("B3/S23  rows 6-93  zoom 2x4");
    desk.resize(80, 27).shows("B3/S23  zoom 2x4");
    desk.resize(100, 52).shows("B3/S23  zoom 1x2");
    desk.resize(200, 102).shows("B3/S23  zoom 1x1");
    desk.resize(80, 24).press("f").shows("B3/S23  zoom 4x8");
    desk.resize(80, 27).shows("B3/S23  zoom 2x4");
    // A zoom that the user chose is kept.
    desk.press("ii").resize(80, 24).shows("zoom 1x1");
}

#[test]
fn zooms_from_the_whole_board_to_single_cells_at_any_screen_size() {
    let options = options();
    let mut desk = Desk::new(&soup(1000, 777), &options);
    desk.resize(100, 30).press("o").shows("zoom 16x32");
    desk.press("iiiiiii").shows("zoom 1x1");
    for (width, height) in [(0, 0), (1, 1), (2, 2), (3, 5), (200, 3), (7, 90)] {
        desk.resize(width, height).press("?olkfzi").press("g1").press("\n");
    }
    desk.resize(100, 30).shows("generation 40");
}

#[test]
fn panning_goes_around_a_torus_and_stops_at_a_dead_edge() {
    // The screen shows 40 x 22 cells, from 30,39. A step is 5 across, or 2 down.
    for (edges, columns) in [(Edges::Torus, "columns 90-29"), (Edges::Dead, "columns 0-39")] {
        let board = soup(100, 100).with_edges(edges);
        Desk::new(&board, &options()).press("iihhhhhhhhj").shows("rows 41-62").shows(columns);
    }
}

#[test]
fn a_small_pattern_is_found_on_a_large_board_even_across_its_wrap() {
    let mut board = Board::new(Size::new(1000, 1000).unwrap()).unwrap();
    for x in [999, 0, 1] {
        board.set(x, 700, Cell::Alive).unwrap();
    }
    let options = options();
    let mut desk = Desk::new(&board, &options);
    desk.shows("rows 656-743  columns 920-79  zoom 2x4");
    desk.press("fz").shows("zoom 1x1").shows(" ██████ ");

    // Between dead edges, the same cells lie far apart.
    Desk::new(&board.with_edges(Edges::Dead), &options).press("z").shows("zoom 16x32");
}

#[test]
fn each_of_many_states_has_a_look_of_its_own() {
    let (rule, size) = ("WireWorld".parse().unwrap(), "5x3".parse().unwrap());
    let wire = |x: usize, y| if y == 1 { [2, 1, 3, 3, 0][x] } else { 0 };
    let board = gol_core::Board::from_states(rule, size, wire).unwrap();
    let options = options();
    let mut desk = Desk::new(&board, &options);
    desk.shows("│▓▓██░░░░  │").shows("5x3 WireWorld").press("?").shows("█ 1  ▓ 2  ░ 3");
    let colours = desk.terminal.backend().buffer().content.iter().map(|cell| cell.fg);
    assert_eq!(gol_sheet::distinct(colours).len(), 4);
}

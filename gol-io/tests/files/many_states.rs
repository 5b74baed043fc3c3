//! Boards of many states, in every format that holds them.

use gol_core::{Board, Edges, Rule, Size, Soup};
use gol_io::painting::{PNG_SIDE, Scale, save_board_png};
use gol_io::{Error, Format, ReadOptions, WriteOptions};

fn under(rule: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rule = rule.parse().ok();
    options
}

fn rows(text: &str, rule: &str) -> Vec<Vec<u8>> {
    gol_io::read(text.as_bytes(), &under(rule)).unwrap().board.to_rows()
}

fn refusal(text: &str, rule: &str) -> String {
    gol_io::read(text.as_bytes(), &under(rule)).unwrap_err().to_string()
}

fn soup(rule: &str, width: usize, height: usize) -> Board {
    let soup = Soup::new(3).with_rule(rule.parse().unwrap());
    soup.board(Size::new(width, height).unwrap()).unwrap()
}

fn written(board: &Board, format: Format) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    gol_io::write(&mut bytes, board, format, &WriteOptions::default()).map(|()| bytes)
}

#[test]
fn each_format_gives_the_board_back_or_refuses_it() {
    for rule in ["WireWorld", "/2/3", "345/2/10", "11-states", "1/2/26", "/2/256"] {
        // The largest is streamed.
        for side in [3, 4, 10, 65, 200] {
            let board = soup(rule, side, side);
            for format in [Format::Course, Format::Grid, Format::Rle, Format::Snapshot] {
                let options = under(if format.keeps_rule() { "" } else { rule });
                let loaded = gol_io::read(&written(&board, format).unwrap()[..], &options).unwrap();
                assert_eq!((loaded.format, &loaded.board), (format, &board));
                assert_eq!(loaded.notes, [""; 0]);
            }
            for format in [Format::Pbm, Format::Plaintext, Format::RowColumn] {
                assert!(written(&board, format).is_err());
            }
        }
    }
}

#[test]
fn a_picture_has_a_colour_of_its_own_for_each_state() {
    let size = Size::new(16, 16).unwrap();
    let board = Board::from_states(Rule::unknown(256).unwrap(), size, |x, y| (16 * y + x) as u8);
    let board = board.unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    save_board_png(file.path(), &board, Scale::choose(None, size, PNG_SIDE).unwrap()).unwrap();
    assert_eq!(gol_io::open(file.path(), &ReadOptions::default()).unwrap().board, board);
}

#[test]
fn rle_names_the_states_as_golly_does() {
    let text = "x = 9, y = 1, rule = /2/256:T9,1\n.AX2pApXqAyAyO!";
    assert_eq!(rows(text, ""), [[0, 1, 24, 25, 25, 48, 49, 241, 255]]);
    assert_eq!(rows("x = 70, y = 1, rule = WireWorld:T70,1\n70C!", ""), [[3; 70]]);
}

#[test]
fn any_number_may_be_a_cell() {
    assert_eq!(rows("3 0\n0 3\n3 3\n", "WireWorld"), [[3, 0], [0, 3], [3, 3]]);
    assert_eq!(rows("033\n123\n", "WireWorld"), [[0, 3, 3], [1, 2, 3]]);
    assert_eq!(rows("12,0\r\n7.0,200\r\n", "256-states"), [[12, 0], [7, 200]]);
    assert_eq!(rows("2 3 3 0 1 40", "WireWorld"), [[3, 3], [0, 1]]);
    assert_eq!(rows(".X.\nXX.\n", "/2/3"), rows(".X.\nXX.\n", "Life"));
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_with_its_line() {
    for (text, rule) in [
        ("2\n0 1\n3 4\n5\n", "WireWorld"),
        ("0 1 0\n1 1 1\n0 3 0\n", "/2/3"),
        ("# WireWorld\n\nNaN,3,3,0\n0,1,2,3\n3,0,0,3\n", ""),
        ("0 1 0\n1 1 1\n0 256 0\n", "/2/256"),
        ("0 1 0\n1 2 1\n0 3 0\n", ""),
        ("x = 2, y = 2, rule = WireWorld\nAB$\nCD!", ""),
        ("x = 2, y = 2, rule = WireWorld\nAB$\nCC!", "/2/3"),
        ("x = 2, y = 2, rule = /2/256\nAB$\nyP!", ""),
    ] {
        let refusal = refusal(text, rule);
        assert!(refusal.contains("line 3"), "{text:?}: {refusal}");
    }
    let snapshot = written(&soup("WireWorld", 8, 8), Format::Snapshot).unwrap();
    let refusal = gol_io::read(&snapshot[..], &under("Life")).unwrap_err().to_string();
    assert!(refusal.contains("a cell is in state 3"), "{refusal}");
}

#[test]
fn a_snapshot_of_version_2_opens_and_is_written_the_same() {
    let sample = include_bytes!("../samples/version-2.gol");
    let board = soup("345/2/20", 70, 5).with_edges(Edges::Dead);
    assert_eq!(gol_io::read(&sample[..], &ReadOptions::default()).unwrap().board, board);
    assert_eq!(written(&board, Format::Snapshot).unwrap(), sample);

    // It is known by its first four bytes.
    for end in 4..sample.len() {
        assert!(gol_io::read(&sample[..end], &ReadOptions::default()).is_err(), "{end} bytes");
        let mut altered = *sample;
        altered[end] ^= 1;
        assert!(gol_io::read(&altered[..], &ReadOptions::default()).is_err(), "byte {end}");
    }
}

#[test]
fn a_heading_names_the_rule_before_the_cells_are_read() {
    for (heading, rule) in [
        ("# WireWorld", "WireWorld"),
        ("# rule: /2/3", "/2/3"),
        ("# rule = 345/2/4", "345/2/4"),
        ("# Life, with B2/S345/C4", "345/2/4"),
        ("# B36/S23", "B36/S23"),
        ("# Life, 12/3/24", "B3/S23"),
    ] {
        // The larger is streamed.
        for side in [5, 200] {
            let board = soup(rule, side, side);
            for format in [Format::Course, Format::Grid] {
                let text = [heading.as_bytes(), b"\n", &written(&board, format).unwrap()].concat();
                let loaded = gol_io::read(&text[..], &ReadOptions::default()).unwrap();
                assert_eq!(loaded.board, board, "{heading} above {format} of {side}");
            }
        }
    }
}

#[test]
fn a_size_may_stand_above_many_states() {
    let cells = "3 3 3 3\n0 1 2 3\n";
    for size in ["2 4", "4x2", "2\n4", "2 4 100", "rows: 2"] {
        assert_eq!(rows(&format!("{size}\n{cells}"), "WireWorld"), [[3, 3, 3, 3], [0, 1, 2, 3]]);
    }
    assert_eq!(rows("2\n31\n00\n", "WireWorld"), [[3, 1], [0, 0]]);
    assert_eq!(rows("2\n2\n3 1\n0 0\n", "WireWorld"), [[3, 1], [0, 0]]);
    assert_eq!(rows("3 1\n16\n22\n36\n", "40-states"), [[16], [22], [36]]);
    let doubtful = gol_io::read(&b"3 3 1\n0 0 0\n2 1 3\n0 0 0\n"[..], &under("WireWorld")).unwrap();
    assert!(doubtful.notes[0].contains("if it is the size"), "{:?}", doubtful.notes);
}

#[test]
fn a_pattern_takes_the_rule_that_is_asked_for() {
    assert_eq!(rows("x = 3, y = 1, rule = Wildfire:T3,1\nABC!", "4-states"), [[1, 2, 3]]);
    assert!(refusal("x = 1, y = 1, rule = Wildfire\nA!", "Life").contains("cannot be run"));

    let dying = gol_io::read(&b"x = 2, y = 1, rule = /2/3:T2,1\nAB!"[..], &under("Life")).unwrap();
    assert_eq!(dying.notes, ["state 2 of /2/3 is immortal under B3/S23"]);
}

#[test]
fn the_states_of_life_history_draw_a_note_under_a_rule_of_many() {
    let text = &b"x = 3, y = 1, rule = LifeHistory:T3,1\nABC!"[..];
    let loaded = gol_io::read(text, &under("WireWorld")).unwrap();
    assert_eq!(loaded.board.to_rows(), [[1, 0, 1]]);
    assert!(loaded.notes[0].contains("read as those of LifeHistory"), "{:?}", loaded.notes);
    assert_eq!(gol_io::read(text, &under("B36/S23")).unwrap().notes, [""; 0]);
}

#[test]
fn a_grid_of_many_states_may_have_a_title_brackets_or_one_line() {
    for text in ["A wire\n3 3 3\n0 1 2\n", "[[3, 3, 3], [0, 1, 2]]", "2 3\n3 3 3 0 1 2\n"] {
        assert_eq!(rows(text, "WireWorld"), [[3, 3, 3], [0, 1, 2]], "{text:?}");
    }
    assert_eq!(rows("WireWorld\n2 3\n333012\n", ""), [[3, 3, 3], [0, 1, 2]]);
}

#[test]
fn inverting_keeps_every_state_above_1() {
    let mut options = under("8-states");
    options.invert = true;
    let loaded = gol_io::read(&b"0 1 2 3 4 5 6 7\n"[..], &options).unwrap();
    assert_eq!(loaded.board.to_rows(), [[1, 0, 2, 3, 4, 5, 6, 7]]);
}

#[test]
fn a_rule_counts_only_above_the_cells_and_gives_way_to_the_callers() {
    let read = |text: &str, rule| gol_io::read(text.as_bytes(), &under(rule)).unwrap();
    for text in [".X.\nXX.\nIt dies under B36/S23\n", "#C B36/S23\nx = 1, y = 1\no!"] {
        assert_eq!(read(text, "").board.rule(), Rule::CONWAY, "{text:?}");
    }
    assert_eq!(read("\n\n# B36/S23\n0 1 0\n1 1 0\n", "").board.rule().to_string(), "B36/S23");
    assert_eq!(read("# B36/S23\n0 1 0\n1 1 0\n", "Life").notes, [""; 0]);
}

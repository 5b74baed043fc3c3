//! Moving between generations, and saving one.

use std::fs;
use std::time::Duration;

use gol_io::ReadOptions;

use super::{Desk, after, options, soup};
use crate::ViewOptions;

#[test]
fn plays_up_to_the_count_then_steps_and_restarts() {
    let options = options();
    let mut desk = Desk::new(&soup(9, 9), &options);
    for _ in 0..5 {
        desk.now += Duration::from_secs(9);
        desk.press("");
    }
    desk.shows("generation 43 ").shows("paused");
    desk.press("n").shows("generation 44 ");
    desk.press("r").shows("generation 40 ");
}

#[test]
fn playing_keeps_the_speed_that_it_shows() {
    let options = ViewOptions { pause_at: None, ..options() };
    let mut desk = Desk::new(&soup(9, 9), &options);
    desk.press("++").shows("100 gen/s");
    // A little over a second of the made-up clock.
    for _ in 0..126 {
        desk.now += Duration::from_millis(8);
        desk.press("");
    }
    desk.shows("generation 140 ");
}

#[test]
fn every_way_to_a_generation_gives_its_board() {
    let board = soup(20, 20);
    let options = options();
    let mut desk = Desk::new(&board, &options);
    let walk = [("nnn", 3), ("b", 2), ("g140\n", 100), ("bb", 98), ("g45\nn", 6), ("rb", 0)];
    for (keys, done) in walk {
        desk.press(keys).shows(&format!("generation {} ", 40 + done));
        assert_eq!(**desk.viewer.board(), after(&board, done), "after {keys:?}");
    }
}

#[test]
fn a_generation_that_is_none_is_refused() {
    let options = options();
    let mut desk = Desk::new(&soup(9, 9), &options);
    for typed in ["39", "-1", "soon", "99999999999999999999"] {
        desk.press(&format!("g{typed}\n")).shows(&format!("there is no generation {typed};"));
        desk.shows("generation 40 ");
    }
}

#[test]
fn speed_keys_show_while_paused() {
    let options = options();
    let mut desk = Desk::new(&soup(9, 9), &options);
    desk.press(" +").shows("paused (30 gen/s)");
    desk.press("+++++++++").shows("paused (full speed)");
}

#[test]
fn a_long_jump_is_shown_and_can_be_stopped() {
    let options = options();
    let mut desk = Desk::new(&soup(9, 9), &options);
    desk.press_only("g1000000000000000\n");
    let request = desk.viewer.playback.next_request(desk.now - Duration::from_secs(2)).unwrap();
    desk.draw().shows("waiting 2 s for generation 1000000000000000");

    desk.press_only(" ");
    desk.viewer.receive(desk.player.answer(&request));
    desk.draw().shows("generation 40 ").shows("paused");
    desk.press("n").shows("generation 41 ");
}

#[test]
fn saves_the_generation_on_the_screen_and_never_over_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("here.dat");
    let save = format!("s{}\n", path.display());
    let board = soup(9, 9);
    let options = options();
    let mut desk = Desk::new(&board, &options);

    desk.press("n").press(&save).shows("saved generation 41");
    let saved = gol_io::open(&path, &ReadOptions::default()).unwrap();
    assert_eq!(saved.board, after(&board, 1));
    assert_eq!(saved.life_cycles, Some(2));

    let before = fs::read(&path).unwrap();
    desk.resize(400, 24).press("n").press(&save).shows("not saved").shows("is there already");
    assert_eq!(fs::read(&path).unwrap(), before);
    // A `q` that was typed during the save does not leave with the failure unseen.
    desk.press("q").shows("not saved").shows("Enter for generation-42.rle; Esc cancels): q_");
    assert!(!desk.press("\x1B").text().contains("save"));
}

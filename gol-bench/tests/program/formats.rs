//! The flags that choose a format, and the notes that name them.

use gol_io::Format;

use crate::{Desk, Ran};

const GLIDER: &str = "0 1 0 0 \n0 0 1 0 \n1 1 1 0 \n";

#[test]
fn a_note_names_the_flag_that_settles_its_doubt() {
    let desk = Desk::new();
    let list = "0,3\n1,0\n";
    desk.feed("run -g 0 --print count", list).exits(0).says("--from x,y");
    let swapped = desk.feed("run - -g 0 --size 2x4 --from x,y", list).exits(0);
    assert_eq!((swapped.out.as_str(), swapped.err.as_str()), ("0 1 \n0 0 \n0 0 \n1 0 \n", ""));

    let rings = "2 3\nOOO\nO**\n";
    desk.feed("run -g 0", rings).exits(0).says("--invert").says("0 0 0 \n0 1 1 \n");
    assert_eq!(desk.feed("run -g 0 --invert", rings).out, "1 1 1 \n1 0 0 \n");

    desk.feed("run -g 0", "a letter to you").exits(2).says("--from FORMAT");
    desk.run("run -g 0 --from ?").exits(2).says("swarthmore");
    desk.run("run -g 0 --size 4 --invert").exits(0).says("--invert has no effect");
}

#[test]
fn what_is_saved_loads_as_the_note_says() {
    let desk = Desk::new();
    let job = "--size 7 --rule B36/S23 --edges dead -g 0 --print json";
    let facts = |ran: Ran| ["digest", "rule", "edges"].map(|key| ran.json()[key].clone());
    let written = Format::all().filter(|&format| format.is_written() || format == Format::Png);
    for format in written.map(|format| format.name()).chain(["picture: #"]) {
        let saved = desk.run(&format!("run {job} -o saved --to '{format}'")).exits(0);
        let flags = saved.err.split_once("load saved with ").map_or("", |(_, flags)| flags);
        let loaded = desk.run(&format!("run saved -g 0 --print json {flags}")).exits(0);
        assert_eq!(facts(loaded), facts(saved), "{format}");
    }
    desk.feed("run -g 0 -o a.txt --to swarthmore", "1\n1\n30\n").exits(0);
    assert_eq!(desk.read("a.txt"), "1\n1\n30\n1\n0 0\n");
    desk.feed("run -g 0 -o a.txt --to swarthmore --life-cycles 8", GLIDER).exits(0);
    assert!(desk.read("a.txt").starts_with("3\n4\n8\n5\n0 1\n"));
    desk.feed("run -g 0 -o a.txt --to x,y", "0 1 2\n").exits(2).says("cannot hold immortals");
    desk.feed("run -g 0 --to p1", GLIDER).exits(2).says("--output");
}

#[test]
fn a_png_is_read_back_unless_it_was_reduced() {
    let desk = Desk::new();
    let blocks = "1 1 2 2 \n1 1 2 2 \n0 0 0 0 \n0 0 0 0 \n";
    desk.feed("run -g 0 -o a.png", blocks).exits(0);
    assert_eq!(desk.run("run a.png -g 0").exits(0).out, blocks);
    desk.feed("run -g 0 -o a.png --scale 1/2", blocks).exits(0).says("cannot be loaded");
    desk.run("run a.png -g 0").exits(2).says("cannot be told");
}

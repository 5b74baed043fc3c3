//! What must hold for any bytes: no reader panics, and whatever is read survives a snapshot.
//!
//! The seeded test and the fuzzer in `gol-io/fuzz` both call it.

use gol_core::Size;
use gol_io::{Format, ReadOptions, WriteOptions};

/// Small boards keep each try quick.
const MEMORY: u64 = 16 << 10;

/// A name for each way of reading.
const FORMATS: [&str; 17] = [
    "course",
    "grid",
    "picture",
    "picture:.X",
    "picture: #",
    "row,col",
    "x-y",
    "swarthmore",
    "swarthmore-uncounted",
    "rle",
    "cells",
    "life105",
    "life106",
    "macrocell",
    "pgm1",
    "png",
    "snapshot",
];

/// Reads `file` with the options that the bits of `choices` give, and says whether it is a board.
pub(crate) fn check(file: &[u8], choices: u8) -> bool {
    let mut options = ReadOptions::default();
    options.memory = Some(MEMORY);
    options.invert = choices & 1 != 0;
    if choices & 2 != 0 {
        options.size = Some(Size::new(12, 9).unwrap());
    }
    // Most choices lie past the names, and leave the format to the guess.
    options.from = FORMATS.get(usize::from(choices >> 2)).map(|name| name.parse().unwrap());
    let Ok(loaded) = gol_io::read(file, &options) else {
        return false;
    };

    let mut saved = Vec::new();
    gol_io::write(&mut saved, &loaded.board, Format::Snapshot, &WriteOptions::default()).unwrap();
    let reloaded = gol_io::read(saved.as_slice(), &ReadOptions::default()).unwrap();
    assert_eq!(reloaded.board, loaded.board);
    true
}

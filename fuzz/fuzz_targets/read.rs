//! No bytes may make a reader panic, and whatever is read must survive a snapshot.
#![no_main]

use gol_io::{Format, ReadOptions, WriteOptions};

const SNAPSHOT: &[u8] = include_bytes!("../../gol-io/tests/samples/version-1.gol");
/// The fuzzer could not find a header's checksum by itself, so it is given a whole one.
const SNAPSHOT_HEADER_BYTES: usize = 62;

/// Small boards keep each try quick.
const MEMORY: u64 = 16 << 10;

/// The first byte chooses one of these to go before the rest, and so chooses the reader.
const OPENINGS: [&[u8]; 14] = [
    b"",
    b"3\n",
    b"0 1",
    b"x = 3, y = 3",
    b"#CXRLE Pos=",
    b"!\n",
    b"#Life 1.05\n",
    b"#Life 1.06\n",
    b"[M2]\n",
    b"P1 ",
    b"P2 ",
    b"P4 ",
    b"P5 ",
    SNAPSHOT.split_at(SNAPSHOT_HEADER_BYTES).0,
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| try_one(data));

fn try_one(data: &[u8]) {
    let Some((&choice, rest)) = data.split_first() else {
        return;
    };
    let opening = OPENINGS[usize::from(choice) % OPENINGS.len()];
    let file = [opening, rest].concat();

    let mut options = ReadOptions::default();
    options.memory = Some(MEMORY);
    let Ok(loaded) = gol_io::read(file.as_slice(), &options) else {
        return;
    };

    let mut saved = Vec::new();
    gol_io::write(&mut saved, &loaded.board, Format::Snapshot, &WriteOptions::default()).unwrap();
    let reloaded = gol_io::read(saved.as_slice(), &options).unwrap();
    assert_eq!(reloaded.board, loaded.board);
}

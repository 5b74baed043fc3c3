//! No bytes may make a reader panic, and whatever is read must survive a snapshot.
#![no_main]

use gol_io::{Format, ReadOptions, WriteOptions};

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
    include_bytes!("../../gol-io/tests/samples/version-1.gol").split_at(62).0,
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let bytes = [OPENINGS[usize::from(choice) % OPENINGS.len()], rest].concat();
    let mut options = ReadOptions::default();
    options.memory = Some(1 << 14);
    if let Ok(loaded) = gol_io::read(&bytes[..], &options) {
        let mut saved = Vec::new();
        gol_io::write(&mut saved, &loaded.board, Format::Snapshot, &WriteOptions::default())
            .unwrap();
        assert_eq!(gol_io::read(&saved[..], &options).unwrap().board, loaded.board);
    }
});

//! Feeds the readers. The first byte chooses an opening, and the second the options for reading.
#![no_main]

#[path = "../../tests/files/fuzzing.rs"]
mod fuzzing;

const SNAPSHOT: &[u8] = include_bytes!("../../tests/samples/version-1.gol");
/// The fuzzer could not find a header's checksum by itself, so it is given a whole one.
const SNAPSHOT_HEADER_BYTES: usize = 62;

/// The first byte chooses one of these to go before the rest, and so chooses the reader.
const OPENINGS: [&[u8]; 21] = [
    b"",
    b"3\n",
    b"0 1",
    b"x = 3, y = 3",
    b"#CXRLE Pos=",
    b"!\n",
    b"#Life 1.05\n",
    b"#Life 1.06\n",
    b"[M2]\n",
    b"Title\n",
    b"3 4\n.X",
    b"rows: 2\ncols: ",
    b" #\n",
    b"9\n9\n5\n2\n1 ",
    b"(3, 4)",
    b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR",
    b"P1 ",
    b"P2 ",
    b"P4 ",
    b"P5 ",
    SNAPSHOT.split_at(SNAPSHOT_HEADER_BYTES).0,
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| try_one(data));

fn try_one(data: &[u8]) {
    let [opening, choices, rest @ ..] = data else {
        return;
    };
    let opening = OPENINGS[usize::from(*opening) % OPENINGS.len()];
    fuzzing::check(&[opening, rest].concat(), *choices);
}

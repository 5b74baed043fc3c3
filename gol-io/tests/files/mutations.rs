//! The fuzzer's check, on seeded damage to a sample of each kind of file.
//!
//! `GOL_MUTATIONS=1000000` asks for a longer run than the default.

use gol_core::Board;
use gol_io::{Format, WriteOptions};

use crate::fuzzing;

const DEFAULT_TRIES: u64 = 3000;

const SAMPLES: [&str; 16] = [
    "3\n0 1 0\n0 0 2\n1 1 1\n7\n",
    "Title\n0,1,0\n0,0,1\n",
    "3 4 20\n0100\n0010\n1110\n",
    "rows: 2\ncols: 3\n. X .\nX . .\nThe end\n",
    "4\n  #\n# #\n\n ##\n",
    " ,X, \nX, ,X\n",
    "|□|■|\n|■|■|\n12\n",
    "[[0.0, 1.0, 0.0],\n [1.0, 1.0, 0.0]]\n",
    "9\n8\n30\n3\n1 2\n3 4\n5 6\n",
    "x,y\n(1, -2), (3, 4)\n(5, 6) # B36/S23\n",
    "10 10\n1 2\n3 4\n5 6\n-1 -1\n",
    "Title\n#CXRLE Pos=-1,0\nx = 0, y = 3, rule = B3/S23:T9,9, gen = 4\nbo$2bx$3B!\n",
    "!Name\n.O\n\nO.O\n",
    "#Life 1.05\n#P -1 2\n.*\n**\n",
    "[M2]\n.*$**$\n4 1 0 0 1\n",
    "P2 2 2 255\n0 1 200 3\n",
];

/// What damage is made of, beside any one byte.
const PIECES: [&str; 22] = [
    "",
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    "|",
    "0",
    "1",
    "2",
    "7",
    "-",
    "x",
    "#",
    "!",
    ".",
    "(",
    "é",
    "16777216",
    "1152921504606846976",
    "18446744073709551615",
    "\n0 0\n",
];

fn samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::from(SAMPLES.map(Vec::from));
    let board: Board = "010 001".parse().unwrap();
    for format in [Format::Pbm, Format::UnitPgm, Format::Snapshot] {
        let mut bytes = Vec::new();
        gol_io::write(&mut bytes, &board, format, &WriteOptions::default()).unwrap();
        samples.push(bytes);
    }
    let mut bytes = Vec::new();
    let encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.write_header().unwrap().write_image_data(&[0, 255, 255, 0]).unwrap();
    samples.push(bytes);
    samples
}

fn damage(file: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let start = random.usize(..=file.len());
    let end = file.len().min(start + random.usize(..4));
    let piece = match random.u8(..8) {
        0 => vec![random.u8(..)],
        1 => file[random.usize(..=start)..end].to_vec(),
        _ => PIECES[random.usize(..PIECES.len())].into(),
    };
    file.splice(start..end, piece);
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let tries = std::env::var("GOL_MUTATIONS").map_or(DEFAULT_TRIES, |text| text.parse().unwrap());
    let samples = samples();
    let mut random = fastrand::Rng::with_seed(tries);
    let mut boards = 0;
    for _ in 0..tries {
        let mut file = samples[random.usize(..samples.len())].clone();
        for _ in 0..random.u8(1..5) {
            damage(&mut file, &mut random);
        }
        let choices = random.u8(..);
        let Ok(was_read) = std::panic::catch_unwind(|| fuzzing::check(&file, choices)) else {
            panic!("with the choices {choices}: \"{}\"", file.escape_ascii());
        };
        boards += u64::from(was_read);
    }
    assert!(boards > tries / 20, "only {boards} files were read, so little was tried");
}

//! Saving and loading gives back the board, and no bytes make a reader panic.

use gol_core::conformance::soup_with_seams;
use gol_core::{Board, Edges, Rule, Size, Soup};
use gol_io::snapshot::Header;
use gol_io::{Format, ReadOptions, WholeFile, WriteOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WRITTEN: [Format; 7] = [
    Format::Course,
    Format::Grid,
    Format::Rle,
    Format::Plaintext,
    Format::Pbm,
    Format::Pgm,
    Format::Snapshot,
];

fn written(board: &Board, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    gol_io::write(&mut bytes, board, format, &WriteOptions::default()).unwrap();
    bytes
}

fn samples() -> Vec<Vec<u8>> {
    let board = Soup::new(1).board(Size::new(9, 9).unwrap()).unwrap();
    let read_only = [
        "[M2]\n#G 4\n*$.*\n4 1 0 0 1\n5 2 2 0 2",
        "#Life 1.05\n#R 23/3\n#P 1 -1\n.*",
        "#Life 1.06\n1 -2\n3 4",
        "P2 2 1 9 3 8",
    ];
    WRITTEN.iter().map(|&format| written(&board, format)).chain(read_only.map(Vec::from)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_format_gives_back_the_board(
        width in 1..140usize, height in 1..6usize, square: bool, immortals: bool, density in 0..=4u8,
        masks: Option<(u16, u16)>, dead: bool, seed: u64,
    ) {
        let size = Size::new(if square { height } else { width }, height).unwrap();
        let soup = Soup::new(seed).with_density(f64::from(density) / 4.0).unwrap();
        let plain = if immortals { soup_with_seams(size, seed) } else { soup.board(size).unwrap() };
        let rule = masks.map_or(Rule::CONWAY, |(birth, survival)| Rule::from_masks(birth, survival));
        let board = plain.clone().with_rule(rule).with_edges(if dead { Edges::Dead } else { Edges::Torus });
        for format in WRITTEN.into_iter().filter(|format| format.check_holds(&board).is_ok()) {
            let mut options = ReadOptions::default();
            options.size = (format == Format::Plaintext).then_some(size);
            let loaded = gol_io::read(&written(&board, format)[..], &options).unwrap();
            prop_assert_eq!(loaded.format, format);
            prop_assert_eq!(&loaded.board, if format.keeps_rule() { &board } else { &plain });
        }
    }

    #[test]
    fn edited_files_give_a_board_or_a_printable_error(
        edits in prop::collection::vec((any::<usize>(), any::<u8>(), 0..4u8), 1..5),
    ) {
        for mut bytes in samples() {
            for &(at, byte, how) in &edits {
                let at = at % (bytes.len() + 1);
                match how {
                    0 => bytes.insert(at, byte),
                    1 => bytes.insert(at, b"0129$!-,\n #.*\""[usize::from(byte) % 14]),
                    2 => drop(bytes.splice(at..at, *b"999999999999999999")),
                    _ => bytes.truncate(at),
                }
            }
            let mut options = ReadOptions::default();
            options.memory = Some(1 << 20);
            match gol_io::read(&bytes[..], &options) {
                Ok(loaded) => prop_assert!(loaded.board.size().cells() <= 8 << 20),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}

const VERSION_1: &[u8] = include_bytes!("samples/version-1.gol");

#[test]
fn a_version_1_snapshot_opens() {
    let loaded = gol_io::read(VERSION_1, &ReadOptions::default()).unwrap();
    let board: Board = "0100000002 0010000000 1110000000".parse().unwrap();
    assert_eq!(loaded.board, board.with_rule("B36/S23".parse().unwrap()).with_edges(Edges::Dead));
    assert_eq!(loaded.generation, 0);
    assert_eq!(Header::read(VERSION_1).unwrap().origin.digest, loaded.board.digest());
}

#[test]
fn every_truncation_and_every_flipped_bit_of_a_snapshot_is_caught() {
    let message =
        |bytes: &[u8]| gol_io::read(bytes, &ReadOptions::default()).unwrap_err().to_string();
    for len in 4..VERSION_1.len() {
        assert!(message(&VERSION_1[..len]).contains("truncated"), "{len}");
    }
    for bit in 32..8 * VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(message(&bytes).contains("damaged"), "{bit}");
    }
    assert!(message(&[VERSION_1, b"\n"].concat()).contains("more data"));
    assert!(message(&[&VERSION_1[..8], &[2, 0, 0, 0]].concat()).contains("newer"));
    assert!(
        message(
            &[&VERSION_1[..62], &VERSION_1[70..78], &VERSION_1[62..70], &VERSION_1[78..]].concat()
        )
        .contains("row 0")
    );
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.pbm");
    WholeFile::write_with(&path, |file| Ok(std::io::Write::write_all(file, b"old")?)).unwrap();
    let error = gol_io::save(&path, &"12".parse().unwrap(), &WriteOptions::default()).unwrap_err();
    assert!(error.to_string().contains("cannot hold immortals; use .gol"));
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

//! Saving and loading gives back the board, a save is whole or nothing, and no bytes make a reader
//! panic.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use gol_core::conformance::soup_with_seams;
use gol_core::{Board, Edges, Rule, Size, Soup};
use gol_io::painting::{PNG_SIDE, Scale, save_board_png};
use gol_io::snapshot::Header;
use gol_io::{Error, Format, FormatChoice, ReadOptions, WholeFile, WriteOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

const WRITTEN: [Format; 7] = [
    Format::Course,
    Format::Grid,
    Format::Rle,
    Format::Plaintext,
    Format::Pbm,
    Format::Pgm,
    Format::Snapshot,
];

const LIFE_CYCLES: u64 = 2;
const GENERATION: u64 = 7;

pub(crate) fn written(board: &Board, choice: impl Into<FormatChoice>) -> Vec<u8> {
    let FormatChoice { format, marks, .. } = choice.into();
    if format == Format::Png {
        let file = tempfile::NamedTempFile::new().unwrap();
        let scale = Scale::choose(Scale::parse("1").ok(), board.size(), PNG_SIDE).unwrap();
        save_board_png(file.path(), board, scale).unwrap();
        return fs::read(file.path()).unwrap();
    }
    let mut options = WriteOptions::default();
    options.life_cycles = Some(LIFE_CYCLES);
    options.generation = GENERATION;
    options.marks = marks;
    let mut bytes = Vec::new();
    gol_io::write(&mut bytes, board, format, &options).unwrap();
    bytes
}

/// A small file in every format.
fn samples() -> Vec<Vec<u8>> {
    let board = Soup::new(1).board(Size::new(9, 9).unwrap()).unwrap();
    let read_only = [
        "[M2]\n#G 4\n*$.*\n4 1 0 0 1\n5 2 2 0 2",
        "#Life 1.05\n#R 23/3\n#P 1 -1\n.*",
        "#Life 1.06\n1 -2\n3 4",
        "P2 2 1 9 3 8",
    ];
    let mut samples = Vec::from(WRITTEN.map(|format| written(&board, format)));
    samples.extend(read_only.map(Vec::from));
    samples
}

/// One change to a file.
#[derive(Clone, Debug)]
enum Edit {
    Insert(u8),
    InsertHugeNumber,
    Truncate,
}

fn any_edit() -> impl Strategy<Value = Edit> {
    /// Bytes that mean something to a reader, and so take it further than most.
    const MEANINGFUL: &[u8] = b"0129$!-,\n #.*\"";

    prop_oneof![
        any::<u8>().prop_map(Edit::Insert),
        prop::sample::select(MEANINGFUL).prop_map(Edit::Insert),
        Just(Edit::InsertHugeNumber),
        Just(Edit::Truncate),
    ]
}

fn apply(edit: &Edit, at: usize, bytes: &mut Vec<u8>) {
    match *edit {
        Edit::Insert(byte) => bytes.insert(at, byte),
        Edit::InsertHugeNumber => drop(bytes.splice(at..at, *b"999999999999999999")),
        Edit::Truncate => bytes.truncate(at),
    }
}

/// The same cases on every run, and no files left behind.
fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_format_gives_back_the_board_or_says_what_it_cannot_keep(
        width in prop_oneof![1..6usize, 1..140usize],
        height in 1..6usize,
        square: bool,
        immortals: bool,
        quarters_alive in 0..=4u8,
        masks: Option<(u16, u16)>,
        dead_edges: bool,
        seed: u64,
    ) {
        let size = Size::new(if square { height } else { width }, height).unwrap();
        let soup = Soup::new(seed).with_density(f64::from(quarters_alive) / 4.0).unwrap();
        let plain = if immortals { soup_with_seams(size, seed) } else { soup.board(size).unwrap() };
        let rule = match masks {
            Some((birth, survival)) => Rule::from_masks(birth, survival),
            None => Rule::CONWAY,
        };
        let edges = if dead_edges { Edges::Dead } else { Edges::Torus };
        let board = plain.clone().with_rule(rule).with_edges(edges);

        for format in Format::all() {
            if format != Format::Png && format.check_holds(&board).is_err() {
                continue;
            }
            // The reader is told only what the format says that it does not keep.
            let mut options = ReadOptions::default();
            options.from = (!format.is_recognised()).then_some(format.into());
            options.size = (!format.keeps_size()).then_some(size);
            let loaded = gol_io::read(&written(&board, format)[..], &options).unwrap();

            let expected = if format.keeps_rule() { &board } else { &plain };
            prop_assert_eq!(&loaded.board, expected, "{:?}", format);
            prop_assert_eq!(loaded.life_cycles, format.keeps_life_cycles().then_some(LIFE_CYCLES));
            let generation = if format.keeps_generation() { GENERATION } else { 0 };
            prop_assert_eq!(loaded.generation, generation);
        }
    }

    #[test]
    fn edited_files_give_a_board_or_a_printable_error(
        edits in prop::collection::vec((any::<usize>(), any_edit()), 1..5),
    ) {
        const MEMORY: u64 = 1 << 20;

        for mut bytes in samples() {
            for (place, edit) in &edits {
                apply(edit, place % (bytes.len() + 1), &mut bytes);
            }
            let mut options = ReadOptions::default();
            options.memory = Some(MEMORY);
            match gol_io::read(&bytes[..], &options) {
                Ok(loaded) => prop_assert!(loaded.board.size().cells() <= 8 * MEMORY),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}

const VERSION_1: &[u8] = include_bytes!("../samples/version-1.gol");

#[test]
fn each_format_is_written_as_its_course_has_it() {
    for (name, text) in [
        ("row,col", "0,2\n1,0\n"),
        ("row-col", "0 2\n1 0\n"),
        ("x,y", "2,0\n0,1\n"),
        ("x-y", "2 0\n0 1\n"),
        ("swarthmore", "2\n3\n2\n2\n0 2\n1 0\n"),
        ("swarthmore-uncounted", "2\n3\n2\n0 2\n1 0\n"),
        ("picture", "--@\n@--\n"),
        ("picture: #", "  #\n#  \n"),
        ("p1", "P1\n3 2\n0 0 1 \n1 0 0 \n"),
        ("pgm1", "P5\n3 2\n1\n\0\0\x01\x01\0\0"),
    ] {
        let choice: FormatChoice = name.parse().unwrap();
        assert_eq!(choice.to_string(), name);
        assert_eq!(written(&"001 100".parse().unwrap(), choice), text.as_bytes(), "{name}");
        assert!(choice.format.check_holds(&"2".parse().unwrap()).is_err(), "{name}");
    }
}

#[test]
fn comments_outlast_a_save() {
    let soup = written(&Soup::new(2).board(Size::new(300, 250).unwrap()).unwrap(), Format::Grid);
    for (text, comments) in [
        ("#N Dot\n#O Ann\nTitle\nx = 1, y = 1\no! The end\nReally\n", 5),
        ("!Name: dot\n.O\n", 1),
        ("P1\n# a dot\n1 1\n1\n", 1),
        ("P4\n8 1\n#", 0),
        ("My board\n2\n0 1\n1 0\n5\n", 1),
        ("% by Ann\n3 3\n010\n001\n111\nThe end\n", 2),
        ("9\n9\n5\n1\n4 4 # the dot\n", 1),
        (&format!("# a soup\n{}", String::from_utf8(soup).unwrap()), 1),
    ] {
        let loaded = gol_io::read(text.as_bytes(), &ReadOptions::default()).unwrap();
        let mut options = WriteOptions::default();
        options.comments = loaded.comments.clone();
        let mut saved = Vec::new();
        gol_io::write(&mut saved, &loaded.board, loaded.format, &options).unwrap();

        let again = gol_io::read(&saved[..], &ReadOptions::default()).unwrap();
        assert_eq!(
            (loaded.comments.len(), again.comments.len()),
            (comments, comments),
            "{text:.40}"
        );
        for (before, after) in loaded.comments.iter().zip(&again.comments) {
            assert!(after.ends_with(before), "{text:.40}");
        }
    }
}

#[test]
fn a_version_1_snapshot_opens() {
    let loaded = gol_io::read(VERSION_1, &ReadOptions::default()).unwrap();
    let board: Board = "0100000002 0010000000 1110000000".parse().unwrap();
    assert_eq!(loaded.board, board.with_rule("B36/S23".parse().unwrap()).with_edges(Edges::Dead));
    assert_eq!(loaded.generation, 0);
    assert_eq!(Header::read(VERSION_1).unwrap().origin.digest, loaded.board.digest());
}

/// Why `bytes` are refused.
fn refusal(bytes: &[u8]) -> String {
    gol_io::read(bytes, &ReadOptions::default()).unwrap_err().to_string()
}

#[test]
fn every_truncation_and_every_flipped_bit_of_a_snapshot_is_caught() {
    /// Without these first bytes, a file is not taken for a snapshot at all.
    const SIGNATURE_BYTES: usize = 4;

    for len in SIGNATURE_BYTES..VERSION_1.len() {
        assert!(refusal(&VERSION_1[..len]).contains("truncated"), "{len}");
    }
    for bit in 8 * SIGNATURE_BYTES..8 * VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(refusal(&bytes).contains("damaged"), "{bit}");
    }
}

#[test]
fn a_snapshot_that_is_too_long_too_new_or_out_of_order_is_refused() {
    let too_long = [VERSION_1, b"\n"].concat();
    assert!(refusal(&too_long).contains("more data"));

    let magic = &VERSION_1[..8];
    let version_3 = [magic, &3u32.to_le_bytes()].concat();
    assert!(refusal(&version_3).contains("newer"));

    let header = Header::read(VERSION_1).unwrap();
    let [row_0, row_1, row_2] = [0, 1, 2].map(|row| header.offset(row) as usize);
    let mut swapped = VERSION_1.to_vec();
    swapped[row_0..row_2].rotate_left(row_1 - row_0);
    assert!(refusal(&swapped).contains("row 0"));
}

/// A folder that holds one old file.
struct OldFile {
    folder: TempDir,
    path: PathBuf,
}

impl OldFile {
    const CONTENT: &[u8] = b"old";

    fn named(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, Self::CONTENT).unwrap();
        Self { folder, path }
    }

    fn is_intact(&self) -> bool {
        fs::read(&self.path).unwrap() == Self::CONTENT
    }

    /// The length of each other file in the folder.
    fn lengths_of_others(&self) -> Vec<u64> {
        let mut lengths = Vec::new();
        for entry in self.folder.path().read_dir().unwrap() {
            let entry = entry.unwrap();
            if entry.path() != self.path {
                lengths.push(entry.metadata().unwrap().len());
            }
        }
        lengths
    }
}

/// Passes bytes on until its room is used up, and then fails as a full disk does.
struct FillingDisk<'a> {
    file: &'a mut WholeFile,
    room: usize,
}

impl Write for FillingDisk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room == 0 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let written = self.file.write(&bytes[..bytes.len().min(self.room)])?;
        self.room -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_other() {
    /// Several buffers' worth, and half of the board's text.
    const ROOM: usize = 250_000;

    let old = OldFile::named("board.txt");
    let board = Soup::new(1).board(Size::new(500, 500).unwrap()).unwrap();

    let saved = WholeFile::write_with(&old.path, |file| {
        let disk = FillingDisk { file, room: ROOM };
        let written = gol_io::write(disk, &board, Format::Grid, &WriteOptions::default());

        assert!(old.is_intact(), "the old file changed while the new one was written");
        let others = old.lengths_of_others();
        assert_eq!(others.len(), 1);
        assert!(others[0] > 0, "the failure came before anything reached the disk");
        written
    });

    let Err(Error::InFile { path, error }) = saved else {
        panic!("expected an error that names the file, not {saved:?}");
    };
    assert_eq!(path, old.path);
    assert!(matches!(*error, Error::Io(error) if error.kind() == io::ErrorKind::StorageFull));
    assert!(old.is_intact());
    assert_eq!(old.lengths_of_others(), []);
}

#[test]
fn a_save_replaces_the_old_file_without_writing_to_it() {
    let old = OldFile::named("board.txt");
    let mut opened_before = File::open(&old.path).unwrap();

    gol_io::save(&old.path, &"01 10".parse().unwrap(), &WriteOptions::default()).unwrap();

    assert_eq!(fs::read(&old.path).unwrap(), b"0 1 \n1 0 \n");
    assert_eq!(old.lengths_of_others(), []);
    let mut content = Vec::new();
    opened_before.read_to_end(&mut content).unwrap();
    assert_eq!(content, OldFile::CONTENT);
}

#[test]
fn a_format_that_cannot_hold_the_board_is_refused_and_the_old_file_kept() {
    let old = OldFile::named("board.pbm");
    let with_an_immortal = "12".parse().unwrap();

    let error = gol_io::save(&old.path, &with_an_immortal, &WriteOptions::default()).unwrap_err();

    assert!(error.to_string().contains("cannot hold immortals; use .gol"));
    assert!(old.is_intact());
    assert_eq!(old.lengths_of_others(), []);
}

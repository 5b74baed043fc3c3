//! gol-io.

use std::fmt::{Debug, Display};
use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use gol_core::{Board, Digest, Edges, Rule, Size};
use gol_io::snapshot::{Header, Origin};
use gol_io::{Error, Format, Loaded, ReadOptions, WholeFile, WriteOptions};

use super::{PlainData, Shareable, board, size, soup};

const _: fn(&Path, &ReadOptions) -> Result<Loaded, Error> = gol_io::open;
const _: fn(File, &ReadOptions) -> Result<Loaded, Error> = gol_io::read;
const _: fn(&Path, &Board, &WriteOptions) -> Result<(), Error> = gol_io::save;
const _: fn(File, &Board, Format, &WriteOptions) -> Result<(), Error> = gol_io::write;

implements!(Loaded: PlainData + Clone + Debug);
implements!(ReadOptions: PlainData + Clone + Debug + Default);
implements!(WriteOptions: PlainData + Clone + Debug + Default);

implements!(Format: PlainData + Copy + Debug + Display + Eq);
const _: fn(&Path) -> Result<Format, Error> = Format::for_path;
const _: fn(Format) -> bool = Format::keeps_rule;
const _: fn(Format, &Board) -> Result<(), Error> = Format::check_holds;

fn read(text: &str) -> Loaded {
    gol_io::read(text.as_bytes(), &ReadOptions::default()).unwrap()
}

#[test]
fn each_extension_saves_a_format_that_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = ReadOptions::default();
    options.size = Some(size(16, 16));
    for (name, format) in [
        ("a.dat", Format::Course),
        ("a.txt", Format::Grid),
        ("a.out", Format::Grid),
        ("a.rle", Format::Rle),
        ("a.cells", Format::Plaintext),
        ("a.pbm", Format::Pbm),
        ("a.pgm", Format::Pgm),
        ("a.gol", Format::Snapshot),
    ] {
        let path = folder.path().join(name);
        assert_eq!(Format::for_path(&path).unwrap(), format);
        gol_io::save(&path, &soup(), &WriteOptions::default()).unwrap();
        let loaded = gol_io::open(&path, &options).unwrap();
        assert_eq!(loaded.format, format);
        assert_eq!(loaded.board, soup());
    }
}

#[test]
fn the_formats_that_are_only_read_are_told_apart() {
    for (text, format) in [
        ("#Life 1.05\n#P 0 0\n***\n", Format::Life105),
        ("#Life 1.06\n0 0\n1 0\n2 0\n", Format::Life106),
        ("[M2] (golly 4.0)\n#R B3/S23\n***$\n4 1 0 0 0\n", Format::Macrocell),
    ] {
        let loaded = read(text);
        assert_eq!(loaded.format, format);
        assert_eq!(loaded.board.population(), 3);
        let notes: Vec<String> = loaded.notes;
        assert!(!notes.is_empty(), "a board was chosen for the pattern");
    }
}

#[test]
fn a_format_says_what_it_holds() {
    assert!(Format::Rle.keeps_rule());
    assert!(!Format::Course.keeps_rule());
    assert!(Format::Course.check_holds(&board("12 00")).is_ok());
    assert!(matches!(Format::Pbm.check_holds(&board("12 00")), Err(Error::Refused(_))));
}

#[test]
fn a_course_board_ends_with_its_count() {
    let mut options = WriteOptions::default();
    options.life_cycles = Some(7_u64);
    let mut bytes = Vec::new();
    gol_io::write(&mut bytes, &board("010 002 000"), Format::Course, &options).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert_eq!(text, "3\n0 1 0 \n0 0 2 \n0 0 0 \n7\n");
    assert_eq!(read(&text).life_cycles, Some(7_u64));
    assert_eq!(read(&text).generation, 0_u64);
}

#[test]
fn options_steer_the_reader() {
    let mut as_grid = ReadOptions::default();
    as_grid.bare_grid = true;
    assert_eq!(gol_io::read(&b"1\n0\n"[..], &as_grid).unwrap().board, board("1 0"));

    let mut cramped = ReadOptions::default();
    cramped.memory = Some(1_u64);
    assert!(gol_io::read(&b"0 1 0\n0 1 0\n0 1 0\n"[..], &cramped).is_err());
}

implements!(Error: Shareable + std::error::Error + From<io::Error> + From<gol_core::Error>);
const _: fn(u64, String) -> Error = |line, cause| Error::AtLine { line, cause };
const _: fn(String) -> Error = Error::Refused;
const _: fn(gol_core::Error) -> Error = Error::Board;
const _: fn(io::Error) -> Error = Error::Io;
const _: fn(PathBuf, Box<Error>) -> Error = |path, error| Error::InFile { path, error };
const _: fn(Error, &Path) -> Error = Error::in_file;

#[test]
fn errors_name_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let absent = folder.path().join("absent.dat");
    let Err(Error::InFile { path, error }) = gol_io::open(&absent, &ReadOptions::default()) else {
        panic!("the error names no file");
    };
    assert_eq!(path, absent);
    assert!(matches!(*error, Error::Io(_)));

    let ragged = gol_io::read(&b"3\n0 1 0\n0 1\n0 1 0\n5\n"[..], &ReadOptions::default());
    assert!(matches!(ragged, Err(Error::AtLine { line: 3, cause: _ })), "{ragged:?}");
}

implements!(WholeFile: PlainData + Debug + Write);
const _: fn(&Path) -> Result<WholeFile, Error> = WholeFile::create;
const _: fn(&Path) -> Result<(), Error> = WholeFile::check;
const _: fn(&Path, fn(&mut WholeFile) -> Result<(), Error>) -> Result<(), Error> =
    WholeFile::write_with;
const _: fn(WholeFile) -> Result<(), Error> = WholeFile::commit;

#[test]
fn a_whole_file_appears_only_when_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    WholeFile::check(&path).unwrap();
    assert!(!path.exists());
    let old = String::from("old");
    WholeFile::write_with(&path, |file| Ok(file.write_all(&old.into_bytes())?)).unwrap();

    let mut file = WholeFile::create(&path).unwrap();
    file.write_all(b"new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    file.commit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

implements!(Origin: PlainData + Copy + Debug + Eq);
const _: fn(Digest, u64) -> Origin = |digest, generation| Origin { digest, generation };
const _: fn(&Board, u64) -> Origin = Origin::of;

implements!(Header: PlainData + Copy + Debug + Eq);
const _: fn(&Board, u64, Origin) -> Header = Header::new;
const _: fn(File) -> Result<Header, Error> = Header::read;
const _: fn(&Header, File) -> Result<(), Error> = Header::write;
const _: fn(&Header, usize) -> u64 = Header::offset;
const _: fn(&Header, File, Range<usize>) -> Result<Board, Error> = Header::read_rows;
const _: fn(&Header, File, &Board, usize) -> Result<(), Error> = Header::write_rows;

#[test]
fn a_snapshot_is_written_and_read_in_parts() {
    let whole = board("010 002 100");
    let origin = Origin { digest: Digest(5), generation: 2 };
    let header = Header::new(&whole, 9, origin);
    let mut bytes = Vec::new();
    header.write(&mut bytes).unwrap();
    header.write_rows(&mut bytes, &board("010"), 0).unwrap();
    header.write_rows(&mut bytes, &board("002 100"), 1).unwrap();
    assert_eq!(header.offset(3), bytes.len() as u64);

    assert_eq!(Header::read(&bytes[..]).unwrap(), header);
    let last_rows = &bytes[header.offset(1) as usize..];
    assert_eq!(header.read_rows(last_rows, 1..3).unwrap(), board("002 100"));
    assert_eq!(gol_io::read(&bytes[..], &ReadOptions::default()).unwrap().board, whole);
}

#[test]
fn a_header_holds_what_was_saved() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let saved = board("010 002").with_rule(seeds).with_edges(Edges::Dead);
    let mut options = WriteOptions::default();
    options.generation = 9_u64;
    options.origin = Some(Origin::of(&soup(), 2));
    let mut bytes = Vec::new();
    gol_io::write(&mut bytes, &saved, Format::Snapshot, &options).unwrap();

    let header = Header::read(&bytes[..]).unwrap();
    assert_eq!(header.size, Size::new(3, 2).unwrap());
    assert_eq!(header.rule, seeds);
    assert_eq!(header.edges, Edges::Dead);
    assert!(header.immortals);
    assert_eq!(header.generation, 9_u64);
    assert_eq!(header.origin, Origin { digest: soup().digest(), generation: 2 });
}

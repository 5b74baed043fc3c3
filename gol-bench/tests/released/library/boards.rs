//! gol-core's cells, sizes, rules, boards, soups and digests.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::str::FromStr;

use gol_core::{Board, Cell, Digest, Edges, Error, Row, Rule, Size, Soup, catch_panic, reference};

use super::{PlainData, board, size, soup};
use crate::{LATER_DIGEST, SOUP_DIGEST};

implements!(Cell: PlainData + Copy + Debug + Default + Eq + Hash + From<bool>);
const _: fn(u8) -> Option<Cell> = Cell::from_number;
const _: fn(Cell) -> bool = Cell::is_live;

#[test]
fn a_cell_has_three_states() {
    for number in 0..3 {
        let cell = Cell::from_number(number).unwrap();
        let matched = match cell {
            Cell::Dead => 0,
            Cell::Alive => 1,
            Cell::Immortal => 2,
        };
        assert_eq!(matched, number);
        assert_eq!(cell as u8, number);
        assert_eq!(cell.is_live(), number > 0);
    }
    assert_eq!(Cell::from_number(3), None);
    assert_eq!(Cell::default(), Cell::Dead);
    assert_eq!(Cell::from(true), Cell::Alive);
    assert_eq!(size_of::<Cell>(), 1);
}

implements!(Size: PlainData + Copy + Debug + Display + Eq + Hash + FromStr<Err = Error>);
const _: usize = Size::MAX_SIDE;
const _: fn(usize, usize) -> Result<Size, Error> = Size::new;
const _: fn(Size) -> usize = Size::width;
const _: fn(Size) -> usize = Size::height;
const _: fn(Size) -> u64 = Size::cells;
const _: fn(Size) -> usize = Size::words_per_row;

#[test]
fn sizes_are_parsed_and_bounded() {
    let wide: Size = "65x3".parse().unwrap();
    assert_eq!((wide.width(), wide.height()), (65, 3));
    assert_eq!(wide.cells(), 195);
    assert_eq!(wide.words_per_row(), 2);
    assert_eq!(wide.to_string(), "65x3");
    assert_eq!("7".parse(), Ok(size(7, 7)));
    assert!(Size::MAX_SIDE >= 1 << 24);
    assert!(matches!(Size::new(0, 1), Err(Error::Invalid(_))));
    assert!(matches!(Size::new(1, Size::MAX_SIDE + 1), Err(Error::Invalid(_))));
}

implements!(Edges: PlainData + Copy + Debug + Display + Default + Eq + Hash + FromStr<Err = Error>);
const _: fn(Edges, isize, usize) -> Option<usize> = Edges::index;

#[test]
fn edges_wrap_or_end() {
    assert_eq!(Edges::default(), Edges::Torus);
    assert_eq!(Edges::Torus.index(-1, 10), Some(9));
    assert_eq!(Edges::Dead.index(-1, 10), None);
    for (edges, name) in [(Edges::Torus, "torus"), (Edges::Dead, "dead")] {
        assert_eq!(name.parse(), Ok(edges));
        assert_eq!(edges.to_string(), name);
    }
}

implements!(Rule: PlainData + Copy + Debug + Display + Default + Eq + Hash + FromStr<Err = Error>);
const _: fn(u16, u16) -> Rule = Rule::from_masks;
const _: fn(Rule) -> (u16, u16) = Rule::masks;
const _: fn(Rule, Cell, usize) -> Cell = Rule::next;

#[test]
fn rules_are_constants_or_parsed() {
    const HIGH_LIFE: Rule = Rule::from_masks(0b100_1000, 0b1100);
    const MASKS: (u16, u16) = Rule::CONWAY.masks();
    assert_eq!(MASKS, (0b1000, 0b1100));
    assert_eq!(HIGH_LIFE.to_string(), "B36/S23");
    assert_eq!(HIGH_LIFE.next(Cell::Dead, 6), Cell::Alive);
    assert_eq!(HIGH_LIFE.next(Cell::Immortal, 0), Cell::Immortal);
    assert!(matches!(Rule::default(), Rule::CONWAY));
    for spelling in ["B3/S23", "b3s23", "S23/B3", "23/3", "Life"] {
        assert_eq!(spelling.parse(), Ok(Rule::CONWAY));
    }
}

implements!(Board: PlainData + Clone + Debug + Display + Eq + FromStr<Err = Error>);
const _: fn(Size) -> Result<Board, Error> = Board::new;
const _: fn(Size, fn(usize, usize) -> Cell) -> Result<Board, Error> = Board::from_fn;
const _: fn(&[Vec<u8>]) -> Result<Board, Error> = Board::from_rows;
const _: fn(&Board) -> Vec<Vec<u8>> = Board::to_rows;
const _: fn(&Board) -> Result<Board, Error> = Board::try_clone;
const _: fn(Board, Rule) -> Board = Board::with_rule;
const _: fn(Board, Edges) -> Board = Board::with_edges;
const _: fn(&Board) -> Size = Board::size;
const _: fn(&Board) -> usize = Board::width;
const _: fn(&Board) -> usize = Board::height;
const _: fn(&Board) -> Rule = Board::rule;
const _: fn(&Board) -> Edges = Board::edges;
const _: fn(&Board, usize, usize) -> Cell = Board::get;
const _: fn(&Board, isize, isize) -> Cell = Board::at;
const _: fn(&Board, usize, usize) -> [Cell; 8] = Board::neighbours;
const _: fn(&mut Board, usize, usize, Cell) -> Result<(), Error> = Board::set;
const _: fn(&Board, usize) -> Row<'_> = Board::row;
const _: fn(&mut Board, usize, Row<'_>) -> Result<(), Error> = Board::set_row;
const _: fn(&Board) -> u64 = Board::population;
const _: fn(&Board) -> bool = Board::has_immortals;
const _: fn(&mut Board) -> Result<(), Error> = Board::allow_immortals;

#[test]
fn every_way_to_make_a_board_agrees() {
    let parsed = board("010 002");
    let mut numbers = [0, 1, 0, 0, 0, 2].into_iter();
    let next_cell = |_, _| Cell::from_number(numbers.next().unwrap()).unwrap();
    assert_eq!(Board::from_fn(size(3, 2), next_cell).unwrap(), parsed);
    assert_eq!(Board::from_rows(&[[0, 1, 0], [0, 0, 2]]).unwrap(), parsed);
    assert_eq!(parsed.try_clone().unwrap(), parsed);

    let mut built = Board::new(size(3, 2)).unwrap();
    built.set(1, 0, Cell::Alive).unwrap();
    built.set(2, 1, Cell::Immortal).unwrap();
    assert_eq!(built, parsed);
    assert_eq!(built.to_rows(), [[0, 1, 0], [0, 0, 2]]);
    assert_eq!(built.to_string(), "010\n002\n");
}

#[test]
fn a_board_tells_its_shape_and_cells() {
    let torus = board("010 002 000 000");
    assert_eq!(torus.size(), size(3, 4));
    assert_eq!((torus.width(), torus.height()), (3, 4));
    assert_eq!(torus.rule(), Rule::CONWAY);
    assert_eq!(torus.edges(), Edges::Torus);
    assert_eq!(torus.population(), 2);
    assert!(torus.has_immortals());
    assert_eq!(torus.get(1, 0), Cell::Alive);
    assert_eq!(torus.at(-1, 1), Cell::Immortal);
    assert_eq!(torus.neighbours(1, 1).map(|cell| cell as u8), [0, 1, 0, 0, 2, 0, 0, 0]);
    assert_eq!(torus.with_edges(Edges::Dead).at(-1, 1), Cell::Dead);
}

implements!(Row<'static>: PlainData + Copy + Debug);
const _: fn(&Row<'static>, usize) -> Cell = Row::get;

#[test]
fn rows_are_packed_a_bit_to_a_cell() {
    let mut packed = board("000 000");
    packed.allow_immortals().unwrap();
    assert!(!packed.has_immortals());
    packed.set_row(1, Row { live: &[0b110], immortal: Some(&[0b100]) }).unwrap();
    assert_eq!(packed, board("000 012"));
    assert_eq!(packed.row(1).get(2), Cell::Immortal);

    let Row { live, immortal } = packed.row(1);
    assert_eq!(live, [0b110_u64]);
    assert_eq!(immortal, Some(&[0b100_u64][..]));
}

implements!(Digest: PlainData + Copy + Debug + Display + Eq + Hash);
const _: fn(u64) -> Digest = Digest;
const _: fn(Size, Vec<u64>) -> Digest = Digest::from_parts;
const _: fn(&Board) -> Digest = Board::digest;
const _: fn(&Board, usize) -> u64 = Board::digest_part;

#[test]
fn a_digest_is_the_same_from_the_whole_and_from_parts() {
    let Digest(number) = soup().digest();
    assert_eq!(format!("{number:016x}"), SOUP_DIGEST);

    let top = Soup::new(1).rows(16, 0..5).unwrap();
    let bottom = Soup::new(1).rows(16, 5..16).unwrap();
    let parts = [top.digest_part(0), bottom.digest_part(5)];
    assert_eq!(Digest::from_parts(size(16, 16), parts).to_string(), SOUP_DIGEST);
}

implements!(Soup: PlainData + Copy + Debug + Display + PartialEq);
const _: fn(u64) -> Soup = Soup::new;
const _: fn(u32) -> Soup = Soup::glibc;
const _: fn(u32) -> Soup = Soup::glibc_parity;
const _: fn(Soup, f64) -> Result<Soup, Error> = Soup::with_density;
const _: fn(Soup, f64) -> Result<Soup, Error> = Soup::with_immortals;
const _: fn(&Soup, Size) -> Result<Board, Error> = Soup::board;
const _: fn(&Soup, usize, Range<usize>) -> Result<Board, Error> = Soup::rows;

#[test]
fn a_seed_gives_the_same_soup() {
    let recipe = Soup::new(7).with_density(0.3).unwrap().with_immortals(0.02).unwrap();
    assert_eq!(recipe.board(size(40, 20)).unwrap().digest(), Digest(0x3bf2_4641_7dc0_b3c7));
    assert_eq!(Soup::glibc(1).board(size(8, 1)).unwrap(), board("10111001"));
    assert_eq!(Soup::glibc_parity(1).board(size(8, 1)).unwrap(), board("10111100"));
    assert!(matches!(recipe.with_density(1.5), Err(Error::Invalid(_))));
}

const _: fn(&mut Board, u64) -> Result<(), Error> = reference::advance;
const _: fn(&mut Board, u64, &dyn Fn(Cell, [Cell; 8]) -> Cell) -> Result<(), Error> =
    reference::advance_with;

#[test]
fn the_reference_runs_a_rule_or_a_function() {
    let mut later = soup();
    reference::advance(&mut later, 4).unwrap();
    assert_eq!(later.digest().to_string(), LATER_DIGEST);

    let mut shifted = board("1200");
    reference::advance_with(&mut shifted, 2, &|_, [_, _, _, west, ..]| west).unwrap();
    assert_eq!(shifted, board("0012"));
}

implements!(Error: PlainData + Clone + PartialEq + std::error::Error);
const _: fn(String) -> Error = Error::Invalid;
const _: fn(String) -> Error = Error::ThreadStart;
const _: fn(String) -> Error = Error::Panicked;
const _: fn(u64) -> Error = |bytes| Error::OutOfMemory { bytes };
const _: fn(fn() -> Result<u8, Error>) -> Result<u8, Error> = catch_panic;

#[test]
fn a_panic_becomes_an_error() {
    let mut calls = 0;
    let counted = catch_panic(|| {
        calls += 1;
        Ok(calls)
    });
    assert_eq!(counted, Ok(1));
    let caught: Result<(), Error> = catch_panic(|| panic!("on purpose"));
    assert_eq!(caught, Err(Error::Panicked("on purpose".into())));
}

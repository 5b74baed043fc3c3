//! Boards written as the digits 0, 1 and 2: course boards and bare grids.

mod course;
mod grid;
mod lexer;

use std::io::{BufRead, Write};

use gol_core::Board;

use self::lexer::{Lexer, Token};
use crate::row_buffer::unpack;
use crate::{Error, Loaded, ReadOptions};

/// Whether `head` starts like rows of numbers. RLE without a header may start with a count too.
pub(crate) fn looks_like(head: &[u8]) -> bool {
    let after_count =
        head.iter().find(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace());
    match head.first() {
        Some(b'0'..=b'9') => {
            let is_rle_tag = after_count.is_some_and(|byte| b"bo$.AB".contains(byte));
            !(is_rle_tag && head.iter().any(|byte| b"bo$AB!".contains(byte)))
        }
        Some(b'-' | b'+' | b'"' | b',' | b';') => true,
        _ => head.starts_with(b"sep="),
    }
}

/// Reads a course board or a bare grid. `head` is the start of `input`, and decides which.
pub(crate) fn read(
    head: &[u8],
    input: &mut dyn BufRead,
    line: u64,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    if is_course(head) {
        course::read(Lexer::new(input, line), options)
    } else {
        read_grid(input, line, options)
    }
}

pub(crate) fn read_grid(
    input: &mut dyn BufRead,
    line: u64,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    grid::read(Lexer::new(input, line), options)
}

/// A course board starts with its size, and a grid with a cell or a whole row of them. The first
/// eight words tell which, since only the sizes 1 and 2 look like cells.
fn is_course(mut head: &[u8]) -> bool {
    let mut lexer = Lexer::new(&mut head, 1);
    let mut lines: Vec<Vec<Vec<u8>>> = vec![Vec::new()];
    while lines.iter().map(Vec::len).sum::<usize>() < 8 {
        let line = lines.last_mut().expect("starts with one");
        match lexer.next() {
            Ok(Token::Word) => line.push(lexer.word().to_vec()),
            Ok(Token::EndOfLine) if !line.is_empty() => lines.push(Vec::new()),
            Ok(Token::EndOfLine) => {}
            Err(_) if lines.len() == 1 => return false,
            Ok(Token::End) | Err(_) => break,
        }
    }
    lines.retain(|line| !line.is_empty());
    let words = lines.concat();
    let Some(first) = words.first() else { return false };

    let is_row = |word: &[u8]| word.iter().all(|digit| (b'0'..=b'2').contains(digit));
    let all_cells = words.iter().all(|word| lexer::cell(word).is_some());
    let alone_above_several = lines[0].len() == 1 && lines.iter().any(|line| line.len() > 1);
    let rectangular =
        lines.len() > 1 && lines.iter().all(|line| line.len() == lines[0].len() && line.len() > 1);
    match lexer::cell(first) {
        Some(0) => lines[0].len() == 1 && (alone_above_several || !all_cells || words.len() <= 2),
        Some(n) => {
            let cells = usize::from(n * n);
            alone_above_several
                || ((cells + 1..=cells + 3).contains(&words.len()) && !(rectangular && all_cells))
        }
        // Either a size such as 100, or a row without separators.
        None if is_row(first) => {
            first[0] != b'0' && words.get(1).is_some_and(|second| lexer::cell(second).is_some())
        }
        None => {
            lexer::integer(first).is_some()
                && (first.len() < 9 || words.get(1).is_some_and(|w| w.len() == 1))
        }
    }
}

/// Writes each cell and a space, as the course's harness does.
pub(crate) fn write_grid(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    let (mut cells, mut line) = (Vec::new(), vec![b'\n'; 2 * board.width() + 1]);
    for y in 0..board.height() {
        unpack(board.row(y), board.width(), &mut cells);
        for (pair, &cell) in line.as_chunks_mut().0.iter_mut().zip(&cells) {
            *pair = (u16::from_le_bytes(*b"0 ") + u16::from(cell)).to_le_bytes();
        }
        out.write_all(&line)?;
    }
    Ok(())
}

pub(crate) fn write_course(
    out: &mut dyn Write,
    board: &Board,
    life_cycles: Option<u64>,
) -> Result<(), Error> {
    writeln!(out, "{}", board.width())?;
    write_grid(out, board)?;
    Ok(life_cycles.map_or(Ok(()), |count| writeln!(out, "{count}"))?)
}

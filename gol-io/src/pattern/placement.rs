//! Placing a pattern on a board, as Golly does on its bounded grids: the point (0, 0) is column
//! ⌊W/2⌋ of row ⌊H/2⌋. Golly clips what does not fit; here that is an error.
//!
//! The board's size is the caller's, or else the file's, or else one chosen here.

use gol_core::{Board, Edges, Size};

use super::geometry::{Bounds, BoxSize, Position};
use super::paint::paint;
use super::runs::{Pattern, Preamble};
use crate::invert::invert;
use crate::{Error, Format, Loaded, ReadOptions, Suggestion};

/// The most cells that a pattern file may ask for by itself: 65536 x 65536.
const MAX_CELLS_UNASKED: u64 = 1 << 32;

/// The least margin on a chosen board, so that a small pattern has room to grow.
const MIN_MARGIN: i64 = 64;
/// The most margin on a chosen board, so that a large pattern does not pay much for empty space.
const MAX_MARGIN: i64 = 1024;
/// A board of 4096 x 4096 costs so little that a pattern is never moved to make it smaller.
const CELLS_OF_CHEAP_BOARD: f64 = 4096.0 * 4096.0;

/// What a pattern with no live cells takes up.
const CELL_AT_ORIGIN: Bounds = Bounds { left: 0, right: 1, top: 0, bottom: 1 };

/// Inverts a board that came with its own size, and moves it to another, as `options` ask.
pub(crate) fn as_asked(mut loaded: Loaded, options: &ReadOptions) -> Result<Loaded, Error> {
    if matches!(loaded.format, Format::Grid | Format::Picture) {
        match options.size {
            Some(asked) => fold(&mut loaded, asked)?,
            None => loaded.notes.extend(note_on_one_line(&loaded.board, options)),
        }
    }
    let size = loaded.board.size();
    if options.invert {
        invert(&mut loaded.board, 0..size.width(), 0..size.height())?;
    }
    if options.size.is_none_or(|asked| asked == size) {
        return Ok(loaded);
    }
    let old = &loaded.board;
    let as_it_is = ReadOptions { invert: false, ..options.or_rule(Some(old.rule())) };
    let moved = place(old, Preamble::centred(size), loaded.format, &as_it_is)?.board;
    let board = moved.with_rule(old.rule()).with_edges(old.edges());
    Ok(Loaded { board, ..loaded })
}

/// Cuts a board that is one row or one column into the rows of `size`, if it has just their cells.
pub(crate) fn fold(loaded: &mut Loaded, size: Size) -> Result<(), Error> {
    let line = &loaded.board;
    let is_line = line.width().min(line.height()) == 1;
    if !is_line || line.size() == size || line.size().cells() != size.cells() {
        return Ok(());
    }
    let folded = Board::from_states(line.rule(), size, |x, y| {
        let index = y * size.width() + x;
        line.state(index % line.width(), index / line.width())
    })?;
    loaded.notes.push(format!(
        "the {} cells in a line are read as a {size} board, row by row",
        size.cells()
    ));
    loaded.board = folded.with_edges(line.edges());
    Ok(())
}

/// A note, if `board` is one row or one column that could be folded into a square.
fn note_on_one_line(board: &Board, options: &ReadOptions) -> Option<String> {
    let cells = board.size().cells();
    let side = cells.isqrt();
    (board.width().min(board.height()) == 1 && side > 1 && side * side == cells).then(|| {
        let square = options.spell(Suggestion::Size { width: side, height: side });
        format!(
            "the {cells} cells are read as a {} board; for a square, use {square}",
            board.size()
        )
    })
}

/// Makes a board with `pattern` on it. Nothing is allocated until the pattern is known to fit.
pub(crate) fn place(
    pattern: &dyn Pattern,
    preamble: Preamble,
    format: Format,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    let own_bounds = pattern.bounds()?;
    // Where the pattern's own (0, 0) lies on the plane, and where its cells then lie.
    let mut shift = shift_for(preamble, own_bounds);
    let inverted = if options.invert { frame_of(preamble, own_bounds) } else { None };
    let bounds = inverted.or(own_bounds).map_or(CELL_AT_ORIGIN, |bounds| bounds.moved(shift));

    let grid = preamble.rule_line.grid;
    let named_size = options.size.or(grid.map(|grid| grid.size));
    let mut notes = Vec::new();
    let size = if let Some(size) = named_size {
        check_fits_on(size, bounds, options)?;
        size
    } else {
        let chosen = choose_board(bounds, options)?;
        shift = shift + chosen.step;
        notes.push(chosen.note);
        chosen.size
    };
    if options.size.is_none() {
        check_file_may_ask_for(size, options)?;
    }

    let edges = grid.map_or(Edges::Torus, |grid| grid.edges);
    let rule = preamble.rule_line.rule;
    let mut board = options.or_rule(Some(rule)).new_board(size)?.with_rule(rule).with_edges(edges);
    let centre = Position { x: size.width() as i64 / 2, y: size.height() as i64 / 2 };
    paint(pattern, &mut board, centre + shift)?;
    if let Some(frame) = inverted {
        let Bounds { left, right, top, bottom } = frame.moved(centre + shift);
        invert(&mut board, left as usize..right as usize, top as usize..bottom as usize)?;
    }
    notes.extend(preamble.rule_line.note_on_states(&board, options.rule));
    Ok(Loaded { generation: preamble.generation, notes, ..Loaded::new(board, format) })
}

/// The box that a pattern draws, with its dead cells, in its own coordinates.
fn frame_of(preamble: Preamble, own_bounds: Option<Bounds>) -> Option<Bounds> {
    let BoxSize { width, height } = preamble.frame;
    if width <= 0 || height <= 0 {
        return own_bounds;
    }
    Some(Bounds { left: 0, right: width, top: 0, bottom: height }.joined_to(own_bounds))
}

/// Where on the plane `preamble` puts the (0, 0) of a pattern with these bounds.
fn shift_for(preamble: Preamble, own_bounds: Option<Bounds>) -> Position {
    let width = preamble.frame.width.max(own_bounds.map_or(0, |bounds| bounds.right));
    let height = preamble.frame.height.max(own_bounds.map_or(0, |bounds| bounds.bottom));
    preamble.position.unwrap_or(BoxSize { width, height }.centred_corner())
}

/// The smallest board that holds `bounds` where they lie.
fn smallest_board_for(bounds: Bounds) -> BoxSize {
    BoxSize {
        width: smallest_side_for(bounds.left, bounds.right),
        height: smallest_side_for(bounds.top, bounds.bottom),
    }
}

/// The shortest side that covers `start..end`. A side of `n` covers `-⌊n/2⌋..⌈n/2⌉`.
fn smallest_side_for(start: i64, end: i64) -> i64 {
    (-2 * start).max(2 * end - 1)
}

fn check_fits_on(size: Size, bounds: Bounds, options: &ReadOptions) -> Result<(), Error> {
    let available = BoxSize::from(size);
    let needed = smallest_board_for(bounds);
    if needed.width <= available.width && needed.height <= available.height {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "the pattern does not fit on a {size} board: where it lies, it needs at least {}",
        suggest_size(needed, options)
    )))
}

/// Fails if a board is too large to be made on a file's word alone.
pub(crate) fn check_file_may_ask_for(size: Size, options: &ReadOptions) -> Result<(), Error> {
    if size.cells() <= MAX_CELLS_UNASKED {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "the pattern is too large: its {size} board passes the limit of 2^32 cells that a file \
         may ask for; if memory allows, ask for it with {}",
        suggest_size(size.into(), options)
    )))
}

fn suggest_size(size: BoxSize, options: &ReadOptions) -> String {
    let (width, height) = (size.width as u64, size.height as u64);
    options.spell(Suggestion::Size { width, height })
}

/// A board for a pattern that names none.
struct ChosenBoard {
    size: Size,
    /// How the pattern must be moved to lie on it.
    step: Position,
    /// What to tell the user.
    note: String,
}

/// Chooses a board with a margin on every side, of about a quarter of the pattern's longer side.
///
/// The pattern stays where it lies, unless that is so far from the origin that the board would be
/// costly, and over twice as large as it need be.
fn choose_board(bounds: Bounds, options: &ReadOptions) -> Result<ChosenBoard, Error> {
    let extent = bounds.extent();
    let margin = (extent.width.max(extent.height) / 4).clamp(MIN_MARGIN, MAX_MARGIN);
    let if_left = with_margin(smallest_board_for(bounds), margin);
    let if_centred = with_margin(extent, margin);
    let is_far = area(if_left) > CELLS_OF_CHEAP_BOARD && area(if_left) > 2.0 * area(if_centred);

    let Some(size) = board_size(if is_far { if_centred } else { if_left }) else {
        return Err(Error::Refused(format!(
            "the pattern is too large: it spans {}x{} cells, and the limit is {} a side",
            extent.width,
            extent.height,
            Size::MAX_SIDE
        )));
    };
    let step = if is_far {
        Position { x: -bounds.left - extent.width / 2, y: -bounds.top - extent.height / 2 }
    } else {
        Position::ZERO
    };
    let put = if is_far { "moved from its far position to the centre of" } else { "placed on" };
    let note = format!(
        "the pattern names no board, so it is {put} one of {size}; choose another with {}",
        options.spell(Suggestion::AnySize)
    );
    Ok(ChosenBoard { size, step, note })
}

fn with_margin(extent: BoxSize, margin: i64) -> BoxSize {
    BoxSize { width: extent.width + 2 * margin, height: extent.height + 2 * margin }
}

/// The number of cells, which may be too large for an `i64`.
fn area(extent: BoxSize) -> f64 {
    extent.width as f64 * extent.height as f64
}

/// `None` if no board is that large.
fn board_size(extent: BoxSize) -> Option<Size> {
    let width = usize::try_from(extent.width).ok()?;
    let height = usize::try_from(extent.height).ok()?;
    Size::new(width, height).ok()
}

//! Placing a pattern on a board, as Golly does on its bounded grids: the point (0, 0) is column
//! ⌊W/2⌋ of row ⌊H/2⌋. Golly clips what does not fit; here that is an error.

use gol_core::{Board, Cell, Edges, Row, Size};

use super::runs::{Anchor, Bounds, Pattern, Run};
use crate::{Error, Format, Loaded, ReadOptions, Suggestion};

/// The most cells that a pattern file may ask for by itself: 65536 x 65536.
const MAX_CELLS_UNASKED: u64 = 1 << 32;

/// Moves a board that came with its own size to the size in `options`, if that is another.
pub(crate) fn move_to(loaded: Loaded, options: &ReadOptions) -> Result<Loaded, Error> {
    if options.size.is_none_or(|size| size == loaded.board.size()) {
        return Ok(loaded);
    }
    let board = place(&loaded.board, loaded.format, options)?.board;
    Ok(Loaded {
        board: board.with_rule(loaded.board.rule()).with_edges(loaded.board.edges()),
        ..loaded
    })
}

pub(super) fn place(
    pattern: &dyn Pattern,
    format: Format,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    let (header, bounds) = (pattern.header(), pattern.bounds()?);
    let ends = bounds.map_or([0, 0], |bounds| bounds.0.map(|[_, end]| end));
    let mut shift = match header.anchor {
        Anchor::At(position) => position,
        Anchor::Centred(size) => [0, 1].map(|axis| -(size[axis].max(ends[axis]) / 2)),
    };
    let placed = bounds.map_or(Bounds([[0, 1]; 2]), |bounds| bounds.moved(shift));
    let needed = placed.0.map(|[start, end]| (-2 * start).max(2 * end - 1));

    let mut notes = Vec::new();
    let size = match options.size.or(header.rule.grid.map(|(size, _)| size)) {
        Some(size) if needed[0] > size.width() as i64 || needed[1] > size.height() as i64 => {
            let [width, height] = needed.map(|side| side as u64);
            let enough = (options.spell_suggestion)(Suggestion::Size { width, height });
            return Err(Error::Refused(format!(
                "the pattern does not fit on a {size} board: where it lies, it needs at least {enough}"
            )));
        }
        Some(size) => size,
        None => choose_size(placed, needed, &mut shift, &mut notes, options)?,
    };
    if options.size.is_none() && size.cells() > MAX_CELLS_UNASKED {
        let (width, height) = (size.width() as u64, size.height() as u64);
        let this_size = (options.spell_suggestion)(Suggestion::Size { width, height });
        return Err(Error::Refused(format!(
            "the pattern is too large: its {size} board passes the limit of 2^32 cells that a file may ask for; \
             if memory allows, ask for it with {this_size}"
        )));
    }

    let edges = header.rule.grid.map_or(Edges::Torus, |(_, edges)| edges);
    let board = options.new_board(size)?.with_rule(header.rule.rule).with_edges(edges);
    let corner = [shift[0] + size.width() as i64 / 2, shift[1] + size.height() as i64 / 2];
    Ok(Loaded {
        generation: header.generation,
        notes,
        ..Loaded::new(paint(pattern, board, corner)?, format)
    })
}

/// A board with a margin all round. A pattern far from the origin is moved to the centre.
fn choose_size(
    placed: Bounds,
    needed: [i64; 2],
    shift: &mut [i64; 2],
    notes: &mut Vec<String>,
    options: &ReadOptions,
) -> Result<Size, Error> {
    let extent = placed.0.map(|[start, end]| end - start);
    let margin = (extent[0].max(extent[1]) / 4).clamp(64, 1024);
    let cells = |sides: [i64; 2]| (sides[0] + 2 * margin) as f64 * (sides[1] + 2 * margin) as f64;
    let far = cells(needed) > (2.0 * cells(extent)).max(f64::from(1 << 24));
    if far {
        *shift = [0, 1].map(|axis| shift[axis] - placed.0[axis][0] - extent[axis] / 2);
    }
    let sides = if far { extent } else { needed }
        .map(|side| usize::try_from(side + 2 * margin).unwrap_or(usize::MAX));
    let size = Size::new(sides[0], sides[1]).map_err(|_| {
        let ([width, height], most) = (extent, Size::MAX_SIDE);
        Error::Refused(format!("the pattern is too large: it spans {width}x{height} cells, and the limit is {most} a side"))
    })?;
    let place = if far { "moved from its far position to the centre of" } else { "placed on" };
    let any_size = (options.spell_suggestion)(Suggestion::AnySize);
    notes.push(format!(
        "the pattern names no board, so it is {place} one of {size}; choose another with {any_size}"
    ));
    Ok(size)
}

/// Paints the pattern with its own (0, 0) at `corner`. Every run is known to fit.
fn paint(pattern: &dyn Pattern, mut board: Board, corner: [i64; 2]) -> Result<Board, Error> {
    let (mut live, mut immortal) = (Vec::new(), Vec::new());
    pattern.runs(&mut |Run { x, y, len, cell }| {
        let (columns, y) =
            ((corner[0] + x) as usize..(corner[0] + x + len) as usize, (corner[1] + y) as usize);
        // A long run goes in by words, so that a short file cannot take long.
        if columns.len() <= board.size().words_per_row() {
            return Ok(columns.into_iter().try_for_each(|x| board.set(x, y, cell))?);
        }
        let row = board.row(y);
        row.live.clone_into(&mut live);
        row.immortal.unwrap_or_default().clone_into(&mut immortal);
        immortal.resize(live.len(), 0);
        for word in columns.start / 64..columns.end.div_ceil(64) {
            let (start, end) =
                (columns.start.max(64 * word) % 64, columns.end.min(64 * word + 64) - 64 * word);
            let bits = u64::MAX >> (64 - (end - start)) << start;
            live[word] |= bits;
            immortal[word] |= if cell == Cell::Immortal { bits } else { 0 };
        }
        Ok(board.set_row(y, Row { live: &live, immortal: Some(&immortal) })?)
    })?;
    Ok(board)
}

//! Kernels made from one function, on the ready byte band.

use std::sync::Arc;

use super::Kernel;
use super::byte_band::{ByteBand, RowStep};
use crate::{Band, BandSpec, Cell, Error, Rows, Rule, Variant};

/// A kernel made by [`from_fn`] or [`from_rows`].
#[derive(Clone)]
pub struct ByteKernel {
    name: String,
    step: Arc<RowStep>,
    variant: Option<Arc<Variant>>,
}

/// A kernel that runs `next` in place of the board's rule.
///
/// `next` gets a cell and its neighbours in reading order (NW, N, NE, W, E, SW, S, SE). It has the
/// whole say, so it is asked about immortals too, and may make new ones.
///
/// ```
/// use gol_core::{Cell, Rule, conformance, kernel};
///
/// // Conway's Life, but a cell that is surrounded turns immortal.
/// let amber = kernel::from_fn("amber", |cell, neighbours| {
///     match neighbours.iter().filter(|n| n.is_live()).count() {
///         8 => Cell::Immortal,
///         live => Rule::CONWAY.next(cell, live),
///     }
/// });
/// conformance::check_kernel(amber)?;
/// # Ok::<(), conformance::Failure>(())
/// ```
pub fn from_fn(
    name: &str,
    next: impl Fn(Cell, [Cell; 8]) -> Cell + Send + Sync + 'static,
) -> ByteKernel {
    let variant = Arc::new(next);
    let next = Arc::clone(&variant);
    let kernel = from_rows(name, move |_, [above, row, below], out| {
        let columns = above.windows(3).zip(row.windows(3)).zip(below.windows(3));
        for (cell, ((a, r), b)) in out.iter_mut().zip(columns) {
            *cell = next(r[1], [a[0], a[1], a[2], r[0], r[2], b[0], b[1], b[2]]);
        }
    });
    ByteKernel { variant: Some(variant), ..kernel }
}

/// A kernel that computes a row at a time, under the board's rule.
///
/// `step` gets the rule, the rows `[above, row, below]`, and the row to fill. The three have a
/// ghost cell at each end, so `next[x]` is the future of `row[x + 1]`. Edges, ghosts and depth are
/// taken care of.
pub fn from_rows(
    name: &str,
    step: impl Fn(Rule, [&[Cell]; 3], &mut [Cell]) + Send + Sync + 'static,
) -> ByteKernel {
    let step: Arc<RowStep> = Arc::new(move |spec, rows, next| step(spec.rule, rows, next));
    ByteKernel { name: name.to_owned(), step, variant: None }
}

impl Kernel for ByteKernel {
    fn name(&self) -> &str {
        &self.name
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        Ok(Box::new(ByteBand::load(rows, spec, Arc::clone(&self.step))?))
    }

    fn variant(&self) -> Option<&Variant> {
        self.variant.as_deref()
    }
}

//! What our kernels do under a rule of many states: they run its [`GridRule`](crate::GridRule) on a
//! byte band.

use std::sync::Arc;

use fearless_simd::Level;

use super::byte_band::{ByteBand, RowStep};
use super::{BARRIER_SECONDS, Kernel};
use crate::grid::stencil::{best_level, step_all};
use crate::{Band, BandSpec, Error, Rows, Size};

/// A round figure for a table's cell updates a second: twice that of `ghost`.
const TABLE_RATE: f64 = 1.2e10;

/// A band that runs the rule on the vectors of `level`, or with none asks it about each cell.
pub(super) fn load(
    level: Option<Level>,
    rows: &Rows<'_>,
    spec: &BandSpec,
) -> Result<Box<dyn Band>, Error> {
    let rule = spec.rule.for_grids()?;
    let step: Arc<RowStep<u8>> = Arc::new(move |_, rows, next| match level {
        Some(level) => rule.step_row(level, rows, next),
        None => step_all(rows, next, &|cell, neighbours| rule.next(cell, neighbours)),
    });
    Ok(Box::new(ByteBand::load(rows, spec, step)?))
}

/// A rule that is looked up in a table, in vectors. Plans go by its rate and depth.
pub(crate) struct TableKernel;

impl Kernel for TableKernel {
    fn name(&self) -> &str {
        "table"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        load(Some(best_level()), rows, spec)
    }

    fn rate(&self) -> f64 {
        TABLE_RATE
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        self.depth_if_exchanges_cost(BARRIER_SECONDS, size, bands)
    }

    /// At depth d, a generation pays for about d ghost rows and for 1/d of an exchange. The sum is
    /// least where the two cost the same.
    fn depth_if_exchanges_cost(&self, seconds: f64, size: Size, bands: usize) -> usize {
        let rows_in_an_exchange = seconds * TABLE_RATE / size.width() as f64;
        if bands == 1 { 1 } else { (rows_in_an_exchange.sqrt() as usize).max(1) }
    }
}

//! Kernels made from one function, on the ready byte band.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::Kernel;
use super::byte_band::{ByteBand, RowStep};
use crate::grid::stencil::{best_level, step_each_cell};
use crate::{Band, BandSpec, Cell, Error, Rows, Rule, Variant, reference};

/// A kernel made by [`from_fn`] or [`from_rows`]. It keeps a byte for each cell, as `ghost` does.
#[derive(Clone)]
pub struct ByteKernel {
    name: String,
    step: Arc<RowStep>,
    /// What checks give to the reference, in place of the board's rule.
    variant: Option<Arc<Variant>>,
    fixed_rule: Option<Rule>,
}

impl ByteKernel {
    /// Says that this kernel computes `rule`, whatever the board's is. Checks and tables then hold
    /// it to the reference's own code for that rule.
    ///
    /// ```
    /// use gol_core::{Cell, Rule, conformance, kernel};
    ///
    /// let careless = kernel::from_fn("careless", |_, _| Cell::Dead);
    /// assert!(conformance::check_kernel(careless.clone()).is_ok()); // It agrees with itself.
    /// assert!(conformance::check_kernel(careless.held_to(Rule::CONWAY)).is_err());
    /// ```
    #[must_use]
    pub fn held_to(self, rule: Rule) -> Self {
        let variant: Arc<Variant> = Arc::new(reference::function_of(rule));
        Self { variant: Some(variant), fixed_rule: Some(rule), ..self }
    }
}

/// A kernel that runs `next` in place of the board's rule.
///
/// `next` gets a cell and its neighbours in reading order (NW, N, NE, W, E, SW, S, SE). It has the
/// whole say, so it is asked about immortals too, and may make new ones. The kernel runs on any
/// dense engine: give it to [`Settings::with_kernel`](crate::Settings::with_kernel).
///
/// Checks take `next` as the definition of what is right, so they test only the ghosts and threads
/// around it. If it is meant to be Conway's rule, say so with [`ByteKernel::held_to`].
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
    let next = Arc::new(next);
    let variant: Arc<Variant> = next.clone();
    let level = best_level();
    let step: Arc<RowStep> = Arc::new(move |_, rows, row| step_each_cell(level, rows, row, &*next));
    ByteKernel { name: name.to_owned(), step, variant: Some(variant), fixed_rule: None }
}

/// A kernel that computes a row at a time, under the board's rule.
///
/// `step` gets the rule, the rows `[above, row, below]`, and the row to fill. The three have a
/// ghost cell at each end, so `next[x]` is the future of `row[x + 1]`. It must write every cell of
/// `next`, which holds stale ones. Edges, ghosts and depth are taken care of.
///
/// ```
/// use gol_core::{Cell, Rule, conformance, kernel};
///
/// fn step(rule: Rule, [above, row, below]: [&[Cell]; 3], next: &mut [Cell]) {
///     let live = |cell: Cell| usize::from(cell.is_live());
///     for x in 0..next.len() {
///         let mut count = live(row[x]) + live(row[x + 2]);
///         for column in x..x + 3 {
///             count += live(above[column]) + live(below[column]);
///         }
///         next[x] = rule.next(row[x + 1], count);
///     }
/// }
///
/// conformance::check_kernel(kernel::from_rows("mine", step))?;
/// # Ok::<(), conformance::Failure>(())
/// ```
pub fn from_rows(
    name: &str,
    step: impl Fn(Rule, [&[Cell]; 3], &mut [Cell]) + Send + Sync + 'static,
) -> ByteKernel {
    let level = best_level();
    let step: Arc<RowStep> = Arc::new(move |spec, rows, next| {
        // Where the compiler inlines `step`, that gets the vectors of this processor.
        dispatch!(level, _ => step(spec.rule, rows, next));
    });
    ByteKernel { name: name.to_owned(), step, variant: None, fixed_rule: None }
}

impl Kernel for ByteKernel {
    fn name(&self) -> &str {
        &self.name
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        if !spec.rule.is_life_like() {
            let (name, rule) = (&self.name, spec.rule);
            let cause = format!("the kernel {name:?} can run only Life-like rules, and not {rule}");
            return Err(Error::Invalid(cause));
        }
        Ok(Box::new(ByteBand::load(rows, spec, Arc::clone(&self.step))?))
    }

    fn variant(&self) -> Option<&Variant> {
        self.variant.as_deref()
    }

    fn fixed_rule(&self) -> Option<Rule> {
        self.fixed_rule
    }
}

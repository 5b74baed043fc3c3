//! The ways of cutting a board into parts.

use crate::kernel::Builtin;
use crate::plan::layout::Layout;
use crate::{Kernel, Settings};

/// What a [`Strategy`](super::Strategy) has the board cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// A band for each thread.
    Bands,
    /// More bands than threads, so that a quick thread can take over from a slow one.
    /// [`Settings::with_bands_per_thread`] overrules both numbers.
    ManyBands {
        /// The bands for each thread.
        each: usize,
        /// If that would leave a band fewer rows than this, a thread has only one.
        thinnest: usize,
    },
    /// A block for each thread, of the shape in [`Settings::with_block_shape`]. Blocks exchange
    /// columns as well as rows: see [`Part::post_columns`](super::Part::post_columns).
    Blocks,
}

impl Split {
    /// The kernel that runs in place of `kernel`, if that cannot. Our bit kernels have no ghost
    /// columns, so blocks use `ghost`, on any number of threads.
    pub fn substitute_for(self, kernel: &dyn Kernel) -> Option<Builtin> {
        // By name, since a kernel that only watches one of ours is no different.
        let keeps_bits = kernel.variant().is_none()
            && Builtin::available()
                .iter()
                .any(|it| it.name() == kernel.name() && !it.keeps_bytes());
        (self == Self::Blocks && keeps_bits).then_some(Builtin::GHOST)
    }

    /// Cuts anew a `layout` that has a band for each thread.
    pub(super) fn cut(self, layout: Layout, kernel: &dyn Kernel, settings: &Settings) -> Layout {
        let cut = match (self, settings.bands_per_thread()) {
            (Self::Bands, _) => return layout,
            (Self::ManyBands { each, thinnest }, None) => {
                // The depth stays: a shallower exchange would take every row to memory more often.
                let is_tall = layout.thinnest() / each.max(1) >= thinnest.max(layout.depth);
                return if is_tall { layout.with_bands_per_thread(each) } else { layout };
            }
            (Self::ManyBands { .. }, Some(each)) => layout.with_bands_per_thread(each),
            (Self::Blocks, _) => layout.in_blocks(settings.block_shape().unwrap_or_default()),
        };
        cut.with_depth(settings.depth().unwrap_or_else(|| kernel.depth(cut.size, cut.bands)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn a_thread_has_one_band_or_enough_to_steal_from_at_the_same_depth() {
        let bands_and_depth = |rows_per_thread: usize, depth| {
            let size = Size::new(9, 2 * rows_per_thread).unwrap();
            let layout = Layout::new(size, 1 << 20, 2, &Builtin::GHOST, Some(depth));
            let split = Split::ManyBands { each: 3, thinnest: 1280 };
            let layout = split.cut(layout, &Builtin::GHOST, &Settings::new());
            (layout.bands, layout.depth)
        };
        assert_eq!(bands_and_depth(3839, 32), (2, 32));
        assert_eq!(bands_and_depth(3840, 32), (6, 32));
        assert_eq!(bands_and_depth(4096, 2048), (2, 2048));
    }
}

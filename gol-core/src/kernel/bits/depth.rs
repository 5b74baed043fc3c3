//! How many generations a bit band should advance between ghost exchanges.

use super::fold::MAX_PASS_DEPTH;
use crate::Size;

/// The depth of a band that is the whole board. It has no ghosts, so this only sets how often
/// progress is reported. It is two of the deepest passes.
const WHOLE_BOARD_DEPTH: usize = 64;

/// A band can afford a ghost row on each side for this many rows of its own, which adds 1/64 to its
/// work. Fitted by trial on an AMD Zen 5.
const ROWS_PER_GHOST_ROW: usize = 128;

/// The depth for a board of `size` in `bands`, each of which updates `rate` cells a second.
///
/// An exchange of depth `d` waits once, and takes `2d` ghost rows through `d` generations.
/// A deeper exchange thus waits less often but repeats more work. The loss is least where the two
/// take equally long:
///
/// ```text
///   wait_seconds = 2d × d × width / rate
/// ```
pub(crate) fn depth(size: Size, bands: usize, rate: f64, wait_seconds: f64) -> usize {
    if bands == 1 {
        return WHOLE_BOARD_DEPTH;
    }
    let balanced = (wait_seconds * rate / (2.0 * size.width() as f64)).sqrt() as usize;
    // A pass cannot be deeper than an exchange. Tall bands can afford deep ones, which save trips
    // to memory.
    let affordable = (size.height() / bands / ROWS_PER_GHOST_ROW).clamp(1, MAX_PASS_DEPTH);
    balanced.max(affordable)
}

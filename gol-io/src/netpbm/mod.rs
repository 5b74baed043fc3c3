//! PBM and PGM images, in which the image is the board.
//!
//! A header of text gives the kind, the width, the height and, for PGM, the largest grey value. A
//! sample for each pixel follows, row by row. A sample above half of the largest value is alive.
//!
//! | | Samples as text | Samples as binary |
//! |---|---|---|
//! | PBM, where 1 is black | `P1` | `P4` |
//! | PGM, where 0 is black | `P2` | `P5` |

mod read;
mod scanner;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;

//! The bit kernels: one algorithm, written once over any [`vector::Vector`].
//!
//! Each bit of a vector belongs to a different small piece of the board, and all the pieces have
//! the same shape. So the neighbours of a vector's cells are whole vectors, with no shifting, and a
//! generation is the plain ghost-cell loop with a logic circuit for its arithmetic.
//!
//! From the bottom up:
//!
//! | File | Job |
//! |---|---|
//! | `vector` | The few operations that an instruction set must supply |
//! | `portable`, `x86`, `neon` | Those operations, for each instruction set |
//! | `circuit`, `any_rule`, `truth_tables` | Conway's rule, and any other, as logic gates |
//! | `fold`, `ring` | Where each cell of a band lies |
//! | `stripes`, `plane` | Converting packed rows to that layout, and back |
//! | `seams`, `halos` | Filling the ghost cells beside each piece, and above and below it |
//! | `pass` | The hot loop: several generations in one trip over memory |
//! | `band` | All that as a [`Band`](crate::Band) |
//! | `compact/` | Another band, for small boards, whose hot loop runs down the columns |
//! | `rims`, `depth` | The ghost rows of either band, and how many suit it |
//! | `census` | Counting the live cells of either band |
//! | `tile` | The same circuits on one 64 x 64 tile |
//! | `isa` | Choosing an instruction set at run time |

mod any_rule;
mod band;
mod census;
mod circuit;
mod compact;
mod depth;
mod fold;
mod halos;
mod isa;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pass;
mod plane;
mod portable;
mod rims;
mod ring;
mod seams;
mod stripes;
#[cfg(test)]
mod tests;
pub(super) mod tile;
mod truth_tables;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use depth::depth;
pub(super) use isa::Isa;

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
//! | `vector`, `x86`, `neon` | The few operations that an instruction set must supply |
//! | `circuit`, `any_rule` | Conway's rule, and any other, as logic gates |
//! | `fold`, `ring` | Where each cell of a band lies |
//! | `stripes` | Converting packed rows to that layout, and back |
//! | `seams` | Filling the ghost cells around each piece |
//! | `sweep` | The hot loop: several generations in one pass over memory |
//! | `band` | All that, as a [`Band`](crate::Band) |
//! | `tile` | The same circuits on one 64 x 64 tile |
//! | `isa` | Choosing an instruction set at run time |

mod any_rule;
mod band;
mod circuit;
mod fold;
mod isa;
#[cfg(target_arch = "aarch64")]
mod neon;
mod ring;
mod seams;
mod stripes;
mod sweep;
#[cfg(test)]
mod tests;
pub(super) mod tile;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use band::depth;
pub(super) use isa::Isa;

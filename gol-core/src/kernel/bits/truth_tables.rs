//! The three-input gates that the circuits use, as tables for [`ternary`].
//!
//! Bit `4a + 2b + c` of a table is the gate's output for those inputs. So a gate's table is its
//! formula, applied to the tables of the three inputs themselves:
//!
//! ```text
//!   bit          7 6 5 4 3 2 1 0
//!   A            1 1 1 1 0 0 0 0
//!   B            1 1 0 0 1 1 0 0
//!   C            1 0 1 0 1 0 1 0
//!   A ^ B ^ C    1 0 0 1 0 1 1 0
//! ```
//!
//! [`ternary`]: super::vector::Vector::ternary

const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

pub(super) const ODD: i32 = A ^ B ^ C;
pub(super) const ALL: i32 = A & B & C;
pub(super) const A_XOR_B_AND_C: i32 = A ^ (B & C);
pub(super) const B_OR_C_UNLESS_A: i32 = (B | C) & not(A);

// The majority of the three, after the inputs named have been negated.
pub(super) const MAJORITY_NOT_A: i32 = majority(not(A), B, C);
pub(super) const MAJORITY_NOT_C: i32 = majority(A, B, not(C));
pub(super) const MAJORITY_NOT_AB: i32 = majority(not(A), not(B), C);
pub(super) const MAJORITY_NOT_AC: i32 = majority(not(A), B, not(C));
pub(super) const MAJORITY_NOT_ABC: i32 = majority(not(A), not(B), not(C));

/// Set unless exactly two of `a`, `b` and `!c` are.
pub(super) const UNLESS_TWO_NOT_C: i32 = not(MAJORITY_NOT_C) | (A & B & not(C));

/// The opposite of each of a table's eight bits.
const fn not(table: i32) -> i32 {
    table ^ 0b1111_1111
}

const fn majority(a: i32, b: i32, c: i32) -> i32 {
    (a & b) | (b & c) | (c & a)
}

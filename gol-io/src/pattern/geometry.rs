//! Points and boxes on the plane where patterns lie. `x` grows to the right, and `y` downwards.

use std::ops::Add;

/// The largest coordinate or count in a pattern: 2⁶⁰. Sums of a few cannot overflow.
pub(crate) const MAX_COORDINATE: i64 = 1 << 60;

/// A point on the plane, or a step from one to another.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub x: i64,
    pub y: i64,
}

impl Position {
    pub(super) const ZERO: Self = Self { x: 0, y: 0 };
}

impl Add for Position {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self { x: self.x + step.x, y: self.y + step.y }
    }
}

/// The size of a box. Unlike a board's size, it may be empty or vast.
#[derive(Clone, Copy, Default)]
pub(crate) struct BoxSize {
    pub width: i64,
    pub height: i64,
}

impl BoxSize {
    /// Where its top left corner lies, if its centre is the origin.
    pub(super) fn centred_corner(self) -> Position {
        Position { x: -(self.width / 2), y: -(self.height / 2) }
    }
}

impl From<gol_core::Size> for BoxSize {
    fn from(size: gol_core::Size) -> Self {
        Self { width: size.width() as i64, height: size.height() as i64 }
    }
}

/// A box of at least one cell: the columns `left..right` of the rows `top..bottom`.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub left: i64,
    pub right: i64,
    pub top: i64,
    pub bottom: i64,
}

impl Bounds {
    pub(super) fn extent(self) -> BoxSize {
        BoxSize { width: self.right - self.left, height: self.bottom - self.top }
    }

    pub(super) fn moved(self, step: Position) -> Self {
        Self {
            left: self.left + step.x,
            right: self.right + step.x,
            top: self.top + step.y,
            bottom: self.bottom + step.y,
        }
    }

    /// The smallest box around this one and the `other`, if there is another.
    pub(super) fn joined_to(self, other: Option<Self>) -> Self {
        let Some(other) = other else {
            return self;
        };
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

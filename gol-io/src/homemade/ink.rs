//! Which of a picture's marks is alive. The one that looks emptier is dead.

use crate::Marks;

/// Marks that nobody draws live cells with beside a heavier one, from the emptiest.
const FAINT: &str = ".·_-~░0";
/// Marks that are dead in some files and alive in others, from the likeliest to be dead.
const HOLLOW: &str = "□☐◻⬜○◯⚪bdDfFoO";

/// A mark, and how often it is drawn.
#[derive(Clone, Copy)]
pub(super) struct MarkCount {
    pub mark: char,
    pub count: u64,
}

/// What the marks of a picture stand for.
pub(super) struct Ink {
    /// `None` if every cell is dead.
    pub alive: Option<char>,
    /// The dead mark, if it might as well be the live one.
    pub doubted: Option<char>,
}

impl Ink {
    pub(super) fn of(counts: &[MarkCount], has_blanks: bool, named: Option<Marks>) -> Self {
        if let Some(marks) = named {
            return Self::surely(Some(marks.alive()));
        }
        match *counts {
            [only] if is_faint(only.mark) && !has_blanks => Self::surely(None),
            [only] => Self::surely(Some(only.mark)),
            [first, second] => Self::of_two(first, second),
            _ => Self::surely(None),
        }
    }

    fn surely(alive: Option<char>) -> Self {
        Self { alive, doubted: None }
    }

    /// Of two marks that look equally full, the commoner is dead.
    fn of_two(first: MarkCount, second: MarkCount) -> Self {
        let first_is_dead = match weight(first.mark).cmp(&weight(second.mark)) {
            std::cmp::Ordering::Equal => first.count >= second.count,
            order => order.is_lt(),
        };
        let (dead, alive) =
            if first_is_dead { (first.mark, second.mark) } else { (second.mark, first.mark) };
        let is_sure = is_faint(dead) && (!is_faint(alive) || alive == '0');
        Self { alive: Some(alive), doubted: if is_sure { None } else { Some(dead) } }
    }
}

pub(super) fn is_faint(mark: char) -> bool {
    FAINT.contains(mark)
}

/// How full a mark looks. Those in neither list are the fullest.
fn weight(mark: char) -> usize {
    FAINT.chars().chain(HOLLOW.chars()).position(|known| known == mark).unwrap_or(usize::MAX)
}

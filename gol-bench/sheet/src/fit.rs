//! Making columns fit a width.
//!
//! What is least needed gives way first, and only until the rest fits. If what must stay is still
//! too wide, the table is split into parts, one under another. A number is never cut or wrapped,
//! and two names never become one.

use std::collections::HashMap;

use super::column::Content;
use super::numbers::without_interval;
use super::ruler::Ruler;
use super::table::FilledColumn;
use super::{Priority, distinct};

#[derive(Clone, Copy)]
enum Cut {
    /// Those of the columns of this priority or less, all at once.
    Intervals(Priority),
    /// Those of this priority, one at a time from the right.
    Columns(Priority),
    /// As much of the names as is needed, but none gets narrower than so many digits.
    Names(usize),
}

/// In the order in which they are tried.
const CUTS: [Cut; 6] = [
    Cut::Intervals(Priority::Medium),
    Cut::Columns(Priority::Low),
    Cut::Names(24),
    Cut::Intervals(Priority::High),
    Cut::Names(16),
    Cut::Columns(Priority::Medium),
];
/// In a split table, names shrink to this many digits if the keys would take over half the room.
const SHORTEST_NAME: usize = 10;

/// Text that was shortened.
pub(super) struct Abbreviation {
    pub short: String,
    pub full: String,
    /// Whether it needed a number to tell it from another, and so says little by itself.
    pub is_numbered: bool,
}

impl Abbreviation {
    pub(super) fn explanation(&self) -> String {
        format!("{} is {}", self.short, self.full)
    }
}

/// Columns that fit.
pub(super) struct Fitted {
    /// Each has all the rows. There is only one, unless the table was split.
    pub parts: Vec<Vec<FilledColumn>>,
    pub abbreviations: Vec<Abbreviation>,
}

pub(super) fn fit(columns: &[FilledColumn], ruler: Ruler) -> Fitted {
    let mut drafts: Vec<Draft<'_>> = columns.iter().map(|it| Draft::new(it, ruler)).collect();
    for cut in CUTS {
        if width(&drafts, ruler) > ruler.room {
            make(cut, &mut drafts, ruler);
        }
    }
    let parts = if width(&drafts, ruler) > ruler.room {
        split(&mut drafts, ruler)
    } else {
        vec![drafts.iter().map(|draft| draft.shown.clone()).collect()]
    };
    let abbreviations = drafts.into_iter().flat_map(|draft| draft.abbreviations).collect();
    Fitted { parts, abbreviations }
}

fn make(cut: Cut, drafts: &mut Vec<Draft<'_>>, ruler: Ruler) {
    match cut {
        Cut::Intervals(priority) => {
            for draft in drafts.iter_mut().filter(|draft| draft.shown.priority <= priority) {
                draft.drop_intervals();
            }
        }
        Cut::Columns(priority) => {
            while width(drafts.iter(), ruler) > ruler.room
                && let Some(last) = drafts.iter().rposition(|it| it.shown.priority == priority)
            {
                drafts.remove(last);
            }
        }
        Cut::Names(digits) => {
            let mut excess = width(drafts.iter(), ruler).saturating_sub(ruler.room);
            for draft in drafts.iter_mut().filter(|draft| draft.is_key()) {
                let before = draft.width;
                draft.shorten(before.saturating_sub(excess).max(ruler.digits(digits)));
                excess = excess.saturating_sub(before.saturating_sub(draft.width));
            }
        }
    }
}

/// Parts that each start with the keys, and go on with as many other columns as fit.
fn split(drafts: &mut Vec<Draft<'_>>, ruler: Ruler) -> Vec<Vec<FilledColumn>> {
    let keys_width = |drafts: &[Draft<'_>]| width(drafts.iter().filter(|it| it.is_key()), ruler);
    if keys_width(drafts) > ruler.room / 2 {
        make(Cut::Names(SHORTEST_NAME), drafts, ruler);
    }
    let room = ruler.room.saturating_sub(keys_width(drafts));
    let keys: Vec<FilledColumn> =
        drafts.iter().filter(|draft| draft.is_key()).map(|draft| draft.shown.clone()).collect();

    let mut parts = Vec::new();
    let mut part = keys.clone();
    let mut used = 0;
    for draft in drafts.iter_mut().filter(|draft| !draft.is_key()) {
        draft.shorten(room.saturating_sub(ruler.gap).max(ruler.digits(SHORTEST_NAME)));
        if ruler.gap + draft.width > room {
            draft.drop_intervals();
        }
        if used > 0 && used + ruler.gap + draft.width > room {
            parts.push(part);
            part = keys.clone();
            used = 0;
        }
        used += ruler.gap + draft.width;
        part.push(draft.shown.clone());
    }
    parts.push(part);
    parts
}

fn width<'a>(drafts: impl IntoIterator<Item = &'a Draft<'a>>, ruler: Ruler) -> usize {
    let with_gaps: usize = drafts.into_iter().map(|draft| draft.width + ruler.gap).sum();
    with_gaps.saturating_sub(ruler.gap)
}

/// The width of the title or the widest cell.
pub(super) fn column_width(column: &FilledColumn, width_of: fn(&str) -> usize) -> usize {
    let widest_cell = column.cells.iter().map(|cell| width_of(cell)).max();
    widest_cell.unwrap_or(0).max(width_of(&column.title))
}

/// A column while it is being fitted.
struct Draft<'a> {
    original: &'a FilledColumn,
    shown: FilledColumn,
    width: usize,
    abbreviations: Vec<Abbreviation>,
    ruler: Ruler,
}

impl<'a> Draft<'a> {
    fn new(original: &'a FilledColumn, ruler: Ruler) -> Self {
        let width = column_width(original, ruler.width_of);
        Self { original, shown: original.clone(), width, abbreviations: Vec::new(), ruler }
    }

    fn is_key(&self) -> bool {
        self.shown.priority == Priority::Key
    }

    fn show(&mut self, cells: Vec<String>) {
        self.shown.cells = cells;
        self.width = column_width(&self.shown, self.ruler.width_of);
    }

    fn drop_intervals(&mut self) {
        if self.shown.has_intervals() {
            self.show(self.shown.cells.iter().map(|cell| without_interval(cell)).collect());
        }
    }

    fn shorten(&mut self, limit: usize) {
        if self.shown.content != Content::Text || self.width <= limit {
            return;
        }
        self.abbreviations = abbreviate(&self.original.cells, limit, self.ruler);
        let short: HashMap<&String, &String> =
            self.abbreviations.iter().map(|it| (&it.full, &it.short)).collect();
        let mut cells = Vec::new();
        for cell in &self.original.cells {
            cells.push(short.get(cell).copied().unwrap_or(cell).clone());
        }
        self.show(cells);
    }
}

/// A short form for each of `names` that passes `limit`. Those that would look alike get numbers.
fn abbreviate(names: &[String], limit: usize, ruler: Ruler) -> Vec<Abbreviation> {
    let mut abbreviations = Vec::new();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for full in distinct(names) {
        let short = ruler.shorten(full, limit);
        *uses.entry(short.clone()).or_default() += 1;
        if short != *full {
            abbreviations.push(Abbreviation { short, full: full.clone(), is_numbered: false });
        }
    }
    let alike = abbreviations.iter_mut().filter(|it| uses[&it.short] > 1);
    for (index, abbreviation) in alike.enumerate() {
        let number = format!(" ({})", index + 1);
        let room = limit.saturating_sub((ruler.width_of)(&number));
        abbreviation.short = ruler.shorten(&abbreviation.full, room) + &number;
        abbreviation.is_numbered = true;
    }
    abbreviations
}

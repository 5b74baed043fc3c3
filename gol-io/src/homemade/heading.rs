//! The lines above a board: comments, titles, and numbers with or without labels.

use gol_core::{Rule, Size};

use super::pairs::Order;
use crate::marks::is_mark;
use crate::pattern::check_file_may_ask_for;
use crate::text::{MAX_HEADING_LINES, MAX_TITLES, Text, TextLine, is_comment};
use crate::{Error, Loaded, ReadOptions};

/// More numbers than any known header has, so that one with a few too many is named as such.
const MAX_NUMBERS: usize = 8;

#[derive(Clone, Copy)]
enum Label {
    Width,
    Height,
    Size,
    Generations,
    Count,
}

/// The words that say what a number is.
const LABELS: [(Label, &[&str]); 5] = [
    (Label::Width, &["width", "columns", "cols", "col", "ncols", "w", "x"]),
    (Label::Height, &["height", "rows", "row", "nrows", "h", "y"]),
    (Label::Size, &["size", "dimensions", "dimension", "dim", "n"]),
    (Label::Generations, &["generations", "gens", "iterations", "steps", "turns", "rounds"]),
    (Label::Count, &["count", "cells", "alive"]),
];

/// What the lines above a board say.
#[derive(Clone, Default)]
pub(super) struct Heading<'a> {
    /// The numbers that no label explains, in order.
    pub(super) numbers: Vec<u64>,
    pub(super) width: Option<u64>,
    pub(super) height: Option<u64>,
    pub(super) generations: Option<u64>,
    /// The number of live cells.
    pub(super) count: Option<u64>,
    pub(super) has_labels: bool,
    /// The lines with numbers that count.
    pub(super) lines: Vec<TextLine<'a>>,
    /// The order of coordinates, if some line names both.
    pub(super) order: Option<Order>,
    /// The number of its last line that is more than numbers.
    end: u64,
    /// The lines that are skipped, though nothing marks them as comments.
    pub(super) titles: Vec<TextLine<'a>>,
    /// Those, and the comments.
    pub(super) prose: Vec<TextLine<'a>>,
}

impl<'a> Heading<'a> {
    /// Each way to part `text` into a heading and a body, from the shortest heading on. A line such
    /// as `10` may belong to either, and only a reader can tell.
    pub(super) fn splits(text: Text<'a>) -> impl Iterator<Item = (Self, Text<'a>)> {
        let longer = |(heading, body): &(Self, Text<'a>)| {
            let mut heading = heading.clone();
            let mut lines = body.lines();
            let line = lines.find(|line| !is_empty(line.bytes))?;
            heading.add(line).then(|| (heading, lines.rest()))
        };
        std::iter::successors(Some((Self::default(), text)), longer).take(MAX_HEADING_LINES)
    }

    /// Takes in the next line, unless it can be no part of a heading.
    pub(super) fn add(&mut self, line: TextLine<'a>) -> bool {
        if is_empty(line.bytes) || line.bytes.starts_with(b"sep=") {
            return true;
        }
        let text = String::from_utf8_lossy(line.bytes).to_lowercase();
        let words = words_of(&text);
        if let Some(numbers) = bare_numbers(&text, &words) {
            if self.numbers.len() + numbers.len() > MAX_NUMBERS {
                return false;
            }
            self.numbers.extend(numbers);
            self.lines.push(line);
            return true;
        }
        let has_letters = text.chars().any(char::is_alphabetic);
        if !is_comment(line.bytes) && !has_letters && !words.is_empty() {
            return false; // Numbers that are negative, or not whole.
        }

        self.order = self.order.or(Order::named_in(&words));
        self.end = line.number;
        if is_comment(line.bytes) {
            self.prose.push(line);
            return true;
        }
        if let Some(labelled) = self.with_labelled_numbers(line, &words) {
            *self = labelled;
            return true;
        }
        if self.titles.len() == MAX_TITLES {
            return false;
        }
        self.titles.push(line);
        self.prose.push(line);
        true
    }

    /// The first line with a number that counts, for a message.
    pub(super) fn line(&self) -> u64 {
        self.lines.first().map_or(1, |line| line.number)
    }

    /// The prose that may be a row with a fault: all but comments with a blank after their mark. A
    /// spreadsheet's `#REF!` has none.
    pub(super) fn unmarked_prose(&self) -> impl Iterator<Item = TextLine<'a>> {
        let is_marked =
            |line: &[u8]| is_comment(line) && line[1..].iter().take(2).any(|&b| b == b' ');
        self.prose.iter().copied().filter(move |line| !is_marked(line.bytes))
    }

    /// The heading with a line such as `rows: 5, cols: 7` or `5 rows`, if each number has a label.
    fn with_labelled_numbers(&self, line: TextLine<'a>, words: &[&str]) -> Option<Self> {
        let mut words: Vec<&str> =
            words.iter().copied().take_while(|&word| word != "rule").collect();
        if number_of(words.first()?).is_some() {
            // A letter after a number is a typing error, or the `x` between two sides.
            words.retain(|word| word.len() > 1 || number_of(word).is_some());
            words.reverse();
        }
        let mut heading = self.clone();
        let mut label = None;
        let mut has_number = false;
        for word in words {
            let Some(number) = number_of(word) else {
                let joins_sides = matches!(label, Some(Label::Size)) && is_times(word);
                if !joins_sides {
                    label = label_of(word);
                }
                continue;
            };
            match label? {
                Label::Width => heading.width = Some(number),
                Label::Height => heading.height = Some(number),
                Label::Size => heading.numbers.push(number),
                Label::Generations => heading.generations = Some(number),
                Label::Count => heading.count = Some(number),
            }
            has_number = true;
            label = label.filter(|label| matches!(label, Label::Size));
        }
        heading.has_labels = true;
        heading.lines.push(line);
        (has_number && heading.numbers.len() <= MAX_NUMBERS).then_some(heading)
    }

    /// Whether it has anything that may be a size.
    pub(super) fn has_size(&self) -> bool {
        !self.numbers.is_empty() || self.width.is_some() || self.height.is_some()
    }

    /// The size of a board that the heading asks for.
    pub(super) fn size(&self, sides: Sides, options: &ReadOptions) -> Result<Size, Error> {
        let Sides { width, height } = sides;
        let side = |length| usize::try_from(length).unwrap_or(usize::MAX);
        let size = Size::new(side(width), side(height))
            .map_err(|error| Error::at(self.line(), error.to_string()))?;
        if options.size != Some(size) {
            check_file_may_ask_for(size, options)?;
        }
        Ok(size)
    }

    /// Gives `loaded` the generations that were named, the comments, and a note on the titles.
    pub(super) fn apply_to(&self, mut loaded: Loaded) -> Loaded {
        loaded.life_cycles = loaded.life_cycles.or(self.generations);
        loaded.end_of_heading = self.end;
        loaded.note_titles(&self.titles);
        loaded.comments.splice(0..0, self.prose.iter().map(|line| line.bytes.to_vec()));
        loaded
    }
}

/// A width and a height as a file gives them, which may be past the limits of a [`Size`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sides {
    pub width: u64,
    pub height: u64,
}

impl Sides {
    pub(super) fn swapped(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(super) fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        Self { width: size.width() as u64, height: size.height() as u64 }
    }
}

/// Whether `line` is numbers with their labels.
pub(crate) fn is_labelled(line: TextLine<'_>) -> bool {
    let mut alone = Heading::default();
    alone.add(line) && alone.has_labels
}

/// `numbers` as a message shows them.
pub(super) fn spell_numbers(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

/// Whether `line` has nothing but separators and brackets, as a spreadsheet's empty row.
fn is_empty(line: &[u8]) -> bool {
    !line.iter().any(|&byte| is_mark(byte.into()))
}

/// The runs of letters and the runs of digits in `text`.
fn words_of(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in text.split(|character: char| !character.is_alphanumeric()) {
        while let Some(first) = rest.chars().next() {
            let len = rest.find(|next: char| next.is_ascii_digit() != first.is_ascii_digit());
            let (word, after) = rest.split_at(len.unwrap_or(rest.len()));
            words.push(word);
            rest = after;
        }
    }
    words
}

/// The numbers on a line that has nothing else, such as `7 10` or `50x50`.
fn bare_numbers(text: &str, words: &[&str]) -> Option<Vec<u64>> {
    let may_part = |other: char| other.is_whitespace() || ",;:()[]\"×*".contains(other);
    if !text.chars().all(|character| character.is_alphanumeric() || may_part(character)) {
        return None;
    }
    if let [first, times, second] = words
        && is_times(times)
    {
        return Some(vec![number_of(first)?, number_of(second)?]);
    }
    let mut numbers = Vec::new();
    for word in words {
        numbers.push(number_of(word)?);
    }
    if numbers.is_empty() { None } else { Some(numbers) }
}

/// Digits after a leading zero are a row of cells, and no number.
fn number_of(word: &str) -> Option<u64> {
    if word.len() > 1 && word.starts_with('0') { None } else { word.parse().ok() }
}

fn is_times(word: &str) -> bool {
    word == "x" || word == "by"
}

fn label_of(word: &str) -> Option<Label> {
    LABELS.iter().find(|(_, words)| words.contains(&word)).map(|&(label, _)| label)
}

/// A rule, and the line that names it.
#[derive(Clone, Copy)]
pub(crate) struct NamedRule {
    pub rule: Rule,
    pub line: u64,
}

/// The first rule that is named in the longest heading that `text` can have.
pub(crate) fn rule_above(text: Text<'_>) -> Option<NamedRule> {
    let (longest, _) = Heading::splits(text).last()?;
    let mut lines = text.lines().take_while(|line| line.number <= longest.end);
    lines.find_map(|line| Some(NamedRule { rule: rule_in(line.bytes)?, line: line.number }))
}

/// The rule in `line`. A date looks like `345/2/4`, so that must follow `rule`.
fn rule_in(line: &[u8]) -> Option<Rule> {
    let text = String::from_utf8_lossy(line).to_lowercase();
    let parts_words = |character: char| !character.is_alphanumeric() && character != '/';
    let words = || text.split(parts_words).filter(|word| !word.is_empty());
    let by_counts = words().find(|word| word.starts_with('b') && word.contains("/s"));
    let labelled = words().skip_while(|&word| word != "rule").nth(1);
    let by_name = words().filter(|word| word.starts_with(char::is_alphabetic) && *word != "life");
    by_counts.into_iter().chain(labelled).chain(by_name).find_map(|word| word.parse().ok())
}

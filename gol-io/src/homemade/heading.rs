//! The lines above a board: comments, titles, and numbers with or without labels.

use gol_core::{Rule, Size};

use super::pairs::Order;
use crate::digits::word;
use crate::error::quoted;
use crate::pattern::{Text, TextLine, check_file_may_ask_for};
use crate::{Error, Loaded, ReadOptions};

/// The most lines in a heading, with its comments.
pub(super) const MAX_LINES: usize = 200;
/// More lines of prose than this are a document, and no title.
const MAX_TITLES: usize = 8;
/// Two sides, the generations, a count of cells, and one to spare.
const MAX_NUMBERS: usize = 5;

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
pub(crate) struct Heading<'a> {
    /// The numbers that no label explains, in order.
    pub(super) numbers: Vec<u64>,
    pub(super) width: Option<u64>,
    pub(super) height: Option<u64>,
    pub(super) generations: Option<u64>,
    /// The number of live cells.
    pub(super) count: Option<u64>,
    pub(super) has_labels: bool,
    /// The first line with a number that counts, or 0.
    pub(super) line: u64,
    /// The order of coordinates, if some line names both.
    pub(super) order: Option<Order>,
    rule: Option<Rule>,
    /// The lines that are skipped, though nothing marks them as comments.
    pub(super) titles: Vec<TextLine<'a>>,
    /// Those, and the comments.
    pub(super) prose: Vec<TextLine<'a>>,
}

impl<'a> Heading<'a> {
    /// Parts `text` after the prose that it starts with, at the first line that `starts_body`.
    /// `None` if there is no prose, or if its last line looks like a row with a bad cell.
    pub(crate) fn split_titles(
        text: Text<'a>,
        starts_body: fn(&[u8]) -> bool,
    ) -> Option<(Self, Text<'a>)> {
        let mut heading = Self::default();
        for line in text.lines().take(MAX_LINES) {
            if starts_body(line.bytes) {
                let last = heading.prose.last()?;
                let is_title = !is_damaged_row(last.bytes, line.bytes) && !heading.has_size();
                return is_title.then(|| (heading, text.starting_at(line.number)));
            }
            if !heading.add(line) {
                return None;
            }
        }
        None
    }

    /// Takes in the next line, unless it can be no part of a heading.
    pub(super) fn add(&mut self, line: TextLine<'a>) -> bool {
        if line.bytes.is_empty() {
            return true;
        }
        let text = String::from_utf8_lossy(line.bytes).to_lowercase();
        let words = words_of(&text);
        if let Some(numbers) = bare_numbers(&text, &words) {
            return self.add_numbers(line.number, &numbers);
        }
        let has_letters = text.chars().any(char::is_alphabetic);
        if !is_comment(line.bytes) && !has_letters && !words.is_empty() {
            return false; // Numbers that are negative, or not whole.
        }

        self.order = self.order.or(Order::named_in(&words));
        let rule = rule_in(&text);
        self.rule = self.rule.or(rule);
        if is_comment(line.bytes) {
            self.prose.push(line);
            return true;
        }
        if let Some(labelled) = self.with_labelled_numbers(line.number, &words) {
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

    /// Whether `line` is numbers with their labels.
    pub(super) fn is_labelled(line: TextLine<'a>) -> bool {
        let mut alone = Self::default();
        alone.add(line) && alone.has_labels
    }

    fn add_numbers(&mut self, line: u64, numbers: &[u64]) -> bool {
        let cells = numbers.iter().filter(|&&number| number <= 2).count();
        let is_course_row = self.numbers == [numbers.len() as u64] && cells > 0;
        let is_grid_row = !self.numbers.is_empty() && cells == numbers.len();
        let is_row = numbers.len() > 1 && (is_course_row || is_grid_row);
        if is_row || self.numbers.len() + numbers.len() > MAX_NUMBERS {
            return false;
        }
        self.numbers.extend(numbers);
        self.mark_line(line);
        true
    }

    fn mark_line(&mut self, line: u64) {
        if self.line == 0 {
            self.line = line;
        }
    }

    /// The heading with a line such as `rows: 5, cols: 7` or `5 rows`, if each number has a label.
    fn with_labelled_numbers(&self, line: u64, words: &[&str]) -> Option<Self> {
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
        }
        heading.has_labels = true;
        heading.mark_line(line);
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
            .map_err(|error| Error::at(self.line.max(1), error.to_string()))?;
        if options.size != Some(size) {
            check_file_may_ask_for(size, options)?;
        }
        Ok(size)
    }

    /// Gives `loaded` the rule and the generations that were named, and a note on the titles.
    pub(crate) fn apply_to(&self, mut loaded: Loaded) -> Loaded {
        loaded.life_cycles = loaded.life_cycles.or(self.generations);
        if let Some(rule) = self.rule
            && loaded.board.rule() == Rule::CONWAY
            && rule != Rule::CONWAY
        {
            loaded.board = loaded.board.with_rule(rule);
            loaded.notes.push(format!("the rule is {rule}, as the heading says"));
        }
        loaded.notes.splice(0..0, self.note_on_titles());
        loaded
    }

    /// The number of the last line that is a title.
    pub(crate) fn last_title(&self) -> Option<u64> {
        self.titles.last().map(|line| line.number)
    }

    pub(crate) fn note_on_titles(&self) -> Option<String> {
        let (first, others) = self.titles.split_first()?;
        let more = match others.len() {
            0 => String::new(),
            count => format!(", with {count} more"),
        };
        Some(format!("line {}, {}, is skipped as a title{more}", first.number, quoted(first.bytes)))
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

/// `numbers` as a message shows them.
pub(super) fn spell_numbers(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'!' | b'%', ..] | [b'/', b'/', ..])
}

/// Whether `line` is so like the `row` of digits below it that it is one too, with a bad cell.
fn is_damaged_row(line: &[u8], row: &[u8]) -> bool {
    let fields = word::fields(line).count();
    if fields != word::fields(row).count() {
        return false;
    }
    if fields == 1 {
        let cells = line.iter().filter(|byte| b"012".contains(byte)).count();
        return 2 * cells > line.len();
    }
    2 * word::fields(line).filter(|field| word::cell(field).is_some()).count() >= fields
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

/// A rule such as `b36/s23` in a line of small letters.
fn rule_in(text: &str) -> Option<Rule> {
    let mut words = text.split(|character: char| !character.is_alphanumeric() && character != '/');
    words.find(|word| word.starts_with('b') && word.contains("/s"))?.parse().ok()
}

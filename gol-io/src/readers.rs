//! Choosing among the readers of a text that is held in memory.
//!
//! Each reader gives its own [`Answer`]. One that fits is taken. Of several that give different
//! boards the first is taken, and a note names the others. If none fits, the error is the fault
//! that got furthest. To add a format, write its `answer` and list it here.

use crate::answer::Answer;
use crate::digits::word;
use crate::error::quoted;
use crate::homemade::{course, grid, is_labelled, list, picture};
use crate::pattern::{life, macrocell, plaintext, rle};
use crate::text::Text;
use crate::{Error, Format, FormatChoice, Loaded, ReadOptions, Suggestion, foreign};

type Reader = fn(Text<'_>, &ReadOptions) -> Answer;

/// Formats that a text shows by marks of their own, such as a header. Such a text is never read as
/// homemade, even if it has a fault.
const STANDARD: [Reader; 4] = [rle::answer, life::answer, macrocell::answer, plaintext::answer];

/// Formats that only the shape of a text shows.
const HOMEMADE: [Reader; 5] =
    [rle::answer_without_header, picture::answer, course::answer, grid::answer, list::answer];

/// Under a rule of many states any number may be a cell, so none is taken for a coordinate or a mark.
const IN_NUMBERS: [Reader; 2] = [course::answer, grid::answer];

fn is_all_numbers(text: Text<'_>) -> bool {
    let lines = text.lines_without_hash().filter(|&line| !is_labelled(line));
    let mut words = lines.flat_map(|line| word::fields(line.bytes)).peekable();
    words.peek().is_some() && words.all(|word| word[0].is_ascii_digit())
}

/// Reads `text` as whichever format it keeps to. A homemade one is read with the options
/// `under_rule`, which have the rule of its heading.
pub(crate) fn read_any(
    text: Text<'_>,
    options: &ReadOptions,
    under_rule: &ReadOptions,
) -> Result<Loaded, Error> {
    let answer = match ask_all(&STANDARD, text, options) {
        Answer::NotThisKind => {
            let is_in_numbers = under_rule.rule_of_many_states().is_some() && is_all_numbers(text);
            ask_all(if is_in_numbers { &IN_NUMBERS } else { &HOMEMADE }, text, under_rule)
        }
        standard => standard,
    };
    let error = match answer {
        Answer::Fits(result) => return result,
        Answer::Faulty { error, .. } => error,
        Answer::NotThisKind if text.lines_without_hash().next().is_none() => {
            Error::refused("the input holds only comments, and no board")
        }
        Answer::NotThisKind => {
            let any_format = options.spell(Suggestion::AnyFormat);
            unknown(text, &format!("{OF_NO_KIND}, use {any_format}"))
        }
    };
    foreign::check_text(text)?;
    Err(error)
}

const OF_NO_KIND: &str = "is no board of a known kind: a grid of 0, 1 and 2, a picture in two \
                          marks, a coordinate list, or a pattern such as RLE; to learn what is \
                          wrong with it as one of those";

/// Reads `text` as the format that the caller named: a pattern, a picture or a list.
pub(crate) fn read_as(
    choice: FormatChoice,
    text: Text<'_>,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    let answer = match choice.format {
        Format::Rle => return rle::read(text, options),
        Format::Plaintext => return plaintext::read(text, options),
        Format::Life105 | Format::Life106 => return life::read(text, choice.format, options),
        Format::Macrocell => macrocell::answer(text, options),
        Format::Picture => picture::answer(text, options),
        _ => list::answer(text, options),
    };
    match answer {
        Answer::Fits(result) => result,
        Answer::Faulty { error, .. } => Err(error),
        Answer::NotThisKind => Err(unknown(text, &format!("holds no {choice}"))),
    }
}

/// The best answer of `readers`, with a note for each other reading that differs from it.
fn ask_all(readers: &[Reader], text: Text<'_>, options: &ReadOptions) -> Answer {
    let mut answers = readers.iter().map(|reader| reader(text, options));
    let mut best = Answer::best(&mut answers);
    if let Answer::Fits(Ok(taken)) = &mut best {
        for answer in answers {
            if let Answer::Fits(Ok(other)) = answer
                && other.board != taken.board
            {
                taken.notes.push(format!(
                    "this is read as {}; if it is {}, use {}",
                    taken.format,
                    other.format,
                    options.spell(Suggestion::From(other.format.into()))
                ));
            }
        }
    }
    best
}

fn unknown(text: Text<'_>, verdict: &str) -> Error {
    let (line, start) = text.filled_lines().next().map_or((1, &[][..]), |l| (l.number, l.bytes));
    Error::at(line, format!("the text that starts with {} {verdict}", quoted(start)))
}

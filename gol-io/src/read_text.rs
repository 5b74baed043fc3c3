//! Reading a text that is held whole in memory, as all are but course boards and bare grids.

use crate::error::quoted;
use crate::guess::{self, Clues, TextKind};
use crate::pattern::{Life, Macrocell, Plaintext, Rle, Text, as_asked, place};
use crate::{Error, Format, Loaded, ReadOptions, Suggestion};

/// Hands a text to its reader.
pub(crate) fn read(clues: &Clues<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    let text = clues.text;
    let unknown = || unknown_text(text, options);
    match guess::from_whole_text(clues, options).ok_or_else(unknown)? {
        TextKind::Digits => read_digits(text, clues, options),
        TextKind::TitledDigits => {
            let (heading, rows) = clues.titled_digits().ok_or_else(unknown)?;
            Ok(heading.apply_to(read_digits(rows, clues, options)?))
        }
        TextKind::Grid => {
            let loaded = crate::digits::read_grid(&mut { text.bytes }, text.first_line, options)?;
            as_asked(loaded, options)
        }
        TextKind::Rle => place(&Rle::parse(text)?, Format::Rle, options),
        TextKind::TitledRle => {
            let (heading, rest) = clues.titled_rle().ok_or_else(unknown)?;
            let mut loaded = place(&Rle::parse(rest)?, Format::Rle, options)?;
            loaded.notes.extend(heading.note_on_titles());
            Ok(loaded)
        }
        TextKind::Plaintext => place(&Plaintext::parse(text), Format::Plaintext, options),
        TextKind::Life(version) => place(&Life::parse(text, version)?, version.format(), options),
        TextKind::Macrocell => place(&Macrocell::parse(text)?, Format::Macrocell, options),
        TextKind::Picture => clues.picture().ok_or_else(unknown)?.read(options),
        TextKind::List => clues.list().read(options),
        TextKind::Foreign(kind) => Err(guess::foreign(kind)),
    }
}

/// Reads a course board or a bare grid, at its own size.
pub(crate) fn digits(text: Text<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut input = text.bytes;
    if guess::is_course(text.bytes) {
        crate::digits::read_course(&mut input, text.first_line, options)
    } else {
        crate::digits::read_grid(&mut input, text.first_line, options)
    }
}

/// Reads the `rows` of a text as digits, with a note if they may be a coordinate list.
fn read_digits(rows: Text<'_>, clues: &Clues<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut loaded = digits(rows, options)?;
    if loaded.format == Format::Grid && loaded.board.width() == 2 && clues.list().is_sound() {
        loaded.notes.push(format!(
            "this is read as a grid of two columns; if it is a coordinate list, use {}",
            options.spell(Suggestion::From(clues.list().bare_format().into()))
        ));
    }
    as_asked(loaded, options)
}

fn unknown_text(text: Text<'_>, options: &ReadOptions) -> Error {
    let start = quoted(text.lines().next().map_or(&[], |line| line.bytes));
    let cause = match options.from {
        Some(choice) => format!("the text that starts with {start} holds no {choice}"),
        None => format!(
            "the text that starts with {start} is no board of a known kind: a grid of 0, 1 and 2, \
             a picture in two marks, a coordinate list, or a pattern such as RLE; \
             to learn what is wrong with it as one of those, use {}",
            options.spell(Suggestion::AnyFormat)
        ),
    };
    Error::at(text.first_line, cause)
}

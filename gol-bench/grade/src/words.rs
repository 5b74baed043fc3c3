//! The words of a name, however its writer chose to join them.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Those of the Latin, Greek and Cyrillic alphabets.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36F}';

/// The words of `name` in lower case: `GameOfLife_v2.h` has `game`, `of`, `life`, `v`, `2` and `h`.
///
/// Accents are dropped, since systems spell them in different ways, and some leave them out.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let letters: Vec<char> = name.nfd().filter(|letter| !ACCENTS.contains(letter)).collect();
    for (place, letter) in letters.iter().enumerate() {
        if !is_in_a_word(*letter) {
            continue;
        }
        match words.last_mut() {
            Some(word) if !starts_a_word(&letters, place) => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// Many scripts write their vowels as marks.
fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || is_combining_mark(letter)
}

fn starts_a_word(letters: &[char], place: usize) -> bool {
    let letter = letters[place];
    let Some(&before) = letters[..place].last() else { return true };
    if !is_in_a_word(before) || before.is_numeric() != letter.is_numeric() {
        return true;
    }
    // In `GOLSeq`, the last capital belongs to the second word.
    let small_one_follows = letters.get(place + 1).is_some_and(|after| after.is_lowercase());
    letter.is_uppercase() && (before.is_lowercase() || small_one_follows)
}

/// Whether `name` has any of `phrases` in it as whole words: `Part 1` and `part_1` have `part1`.
pub(crate) fn mentions(name: &str, phrases: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    let name = words(name);
    phrases.into_iter().any(|phrase| has_phrase(&name, &words(phrase.as_ref()).concat()))
}

fn has_phrase(words: &[String], phrase: &str) -> bool {
    /// A word of this many letters is no accident, even in the middle of another.
    const UNMISTAKABLE: usize = 8;

    if phrase.len() >= UNMISTAKABLE && phrase.chars().all(char::is_alphabetic) {
        return words.concat().contains(phrase);
    }
    for first in 0..words.len() {
        let mut rest = phrase;
        for word in &words[first..] {
            match rest.strip_prefix(word.as_str()) {
                Some("") => return true,
                Some(shorter) => rest = shorter,
                None => break,
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_capitals_digits_and_signs() {
        assert_eq!(words("GameOfLife_v2.h"), ["game", "of", "life", "v", "2", "h"]);
        assert_eq!(words("GOLSeq (Éva)"), ["gol", "seq", "eva"]);
        assert_eq!(words("E\u{301}va"), ["eva"]);
    }

    #[test]
    fn a_short_phrase_must_be_whole_words() {
        assert!(mentions("HW3 Part 1", ["part1"]) && mentions("lifePar.h", ["par"]));
        assert!(!mentions("Part1", ["par"]) && !mentions("part12", ["part1"]));
        assert!(mentions("workingparallel.h", ["parallel"]));
    }
}

//! Finding one number among all that a program prints.

use std::str::FromStr;

use regex_lite::Regex;

use crate::Error;

/// A longer line is a row of a board, which would only be slow to search.
const LONGEST_LINE: usize = 1000;

/// A regular expression for one line, with parentheses around the number.
#[derive(Clone, Debug)]
pub struct Pattern(Regex);

impl Pattern {
    /// The number of the last match in `text`, as it was printed.
    pub(super) fn last_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        for line in text.lines().rev() {
            if line.len() > LONGEST_LINE || !line.bytes().any(|byte| byte.is_ascii_digit()) {
                continue;
            }
            if let Some(found) = self.0.captures_iter(line).last() {
                // Each alternative has a group of its own, and only one took part.
                return found.iter().skip(1).flatten().next().map(|group| group.as_str().trim());
            }
        }
        None
    }

    pub(super) fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cause = match Regex::new(text) {
            // The whole match counts as a group too.
            Ok(regex) if regex.captures_len() > 1 => return Ok(Self(regex)),
            Ok(_) => r"put parentheses around the number, as in 'live: (\d+)'".into(),
            Err(error) => error.to_string(),
        };
        Err(Error::Invalid(format!("'{text}' is no pattern: {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_match_of_any_alternative_counts() {
        let pattern: Pattern = r"are (\d+) live|after \d+: (\d+)".parse().unwrap();
        assert_eq!(pattern.last_in("are 3 live\nare 4 live, of 90\ntotal 17\n"), Some("4"));
        assert_eq!(pattern.last_in("are 3 live\nafter 10: 5\r\n"), Some("5"));
        assert_eq!(pattern.last_in("total 17"), None);
    }
}

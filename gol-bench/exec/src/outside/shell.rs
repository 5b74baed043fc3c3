//! Words as the user's shell has them.

/// A way of writing commands.
#[derive(Clone, Copy, PartialEq)]
pub enum Shell {
    /// That of Linux and macOS.
    Posix,
    /// The Command Prompt, where a backslash and an apostrophe are letters like any other.
    Windows,
}

impl Shell {
    /// That of this system.
    pub const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The words of `text`, unless it has an unclosed quote.
    pub fn split(self, text: &str) -> Option<Vec<String>> {
        match self {
            Self::Posix => shlex::split(text),
            Self::Windows => split_for_windows(text),
        }
    }

    /// `word`, as this shell must be given it.
    pub fn quote(self, word: &str) -> String {
        match self {
            // A zero byte is all that no shell can pass on. This at least shows it.
            Self::Posix => shlex::try_quote(word).map_or(format!("{word:?}"), String::from),
            Self::Windows => quote_for_windows(word),
        }
    }
}

fn split_for_windows(text: &str) -> Option<Vec<String>> {
    let mut is_in_quotes = false;
    let pieces = text.split(|letter: char| {
        is_in_quotes ^= letter == '"';
        letter.is_ascii_whitespace() && !is_in_quotes
    });
    let words = pieces.filter(|it| !it.is_empty()).map(|it| it.replace('"', "")).collect();
    (!is_in_quotes).then_some(words)
}

fn quote_for_windows(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"-_.:/\".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // Backslashes just before a quote must be doubled, and so must a quote within the word.
    let in_quotes = |part: &str| {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{backslashes}\"")
    };
    // A `%` would start a variable even in quotes, so it is escaped outside them.
    let parts = word.split('%').map(|part| part.split('"').map(in_quotes).collect::<String>());
    parts.collect::<Vec<_>>().join("^%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_path_keeps_its_backslashes() {
        let words = Shell::Windows.split(r#".\life.exe "C:\My Lab\" "\\host\a b" {threads}"#);
        assert_eq!(words.unwrap(), [r".\life.exe", r"C:\My Lab\", r"\\host\a b", "{threads}"]);
        assert_eq!(Shell::Posix.split(r"my\ life").unwrap(), ["my life"]);
    }

    #[test]
    fn on_windows_only_double_quotes_are_special() {
        let words = Shell::Windows.split(r#" C:\O'Brien\life.exe  #1 "" --in="O'Brien 2".dat"#);
        assert_eq!(words.unwrap(), [r"C:\O'Brien\life.exe", "#1", "", "--in=O'Brien 2.dat"]);
        assert_eq!(Shell::Windows.split(r#"life "a b"#), None);
    }

    #[test]
    fn a_word_for_windows_stays_one_word_and_stays_text() {
        for (word, quoted) in [
            (r"failures\1.dat", r"failures\1.dat"),
            (r"mine=.\life.exe {threads}", r#""mine=.\life.exe {threads}""#),
            (r#"a="b & c\" d\"#, r#""a=""b & c\\"" d\\""#),
            ("2%PATH%", r#""2"^%"PATH"^%"""#),
            ("", r#""""#),
        ] {
            assert_eq!(Shell::Windows.quote(word), quoted);
        }
    }
}

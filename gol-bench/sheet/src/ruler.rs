//! Measuring text, and shortening or wrapping it to a width.

use unicode_width::UnicodeWidthStr;

/// Stands for the middle of a name that is too long.
pub(super) const ELLIPSIS: &str = "…";

/// The room in a line, and how text fills it: on a terminal, a page of LaTeX or a chart. All lengths
/// are in one unit, of any size.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub room: usize,
    /// The space between two columns.
    pub gap: usize,
    /// What the later lines of a wrapped text start with.
    pub indent: &'static str,
    pub width_of: fn(&str) -> usize,
}

impl Ruler {
    /// For a terminal of `room` columns.
    pub(super) fn terminal(room: usize) -> Self {
        Self { room, gap: 2, indent: "  ", width_of: terminal_width }
    }

    /// The width of so many digits.
    pub(super) fn digits(self, count: usize) -> usize {
        count * (self.width_of)("0")
    }

    /// `text` within `limit`. Names most often differ at their ends, so it is the middle that goes.
    pub(super) fn shorten(self, text: &str, limit: usize) -> String {
        if (self.width_of)(text) <= limit {
            return text.to_owned();
        }
        let room = limit.saturating_sub((self.width_of)(ELLIPSIS));
        let start = self.start_within(text, room.div_ceil(2));
        let end = self.end_within(text, room - (self.width_of)(start));
        format!("{start}{ELLIPSIS}{end}")
    }

    fn start_within(self, text: &str, limit: usize) -> &str {
        for (at, letter) in text.char_indices() {
            if (self.width_of)(&text[..at + letter.len_utf8()]) > limit {
                return &text[..at];
            }
        }
        text
    }

    fn end_within(self, text: &str, limit: usize) -> &str {
        for (at, letter) in text.char_indices().rev() {
            if (self.width_of)(&text[at..]) > limit {
                return &text[at + letter.len_utf8()..];
            }
        }
        text
    }

    /// `text` in lines that fit the room. Only a word that is longer than a line is broken.
    pub(super) fn wrap(self, text: &str) -> Vec<String> {
        if (self.width_of)(text) <= self.room {
            return vec![text.to_owned()];
        }
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in words(text) {
            for piece in self.pieces(word) {
                let is_full =
                    (self.width_of)(&line) + (self.width_of)(piece.trim_end()) > self.room;
                if is_full && !line.is_empty() {
                    lines.push(line.trim_end().to_owned());
                    line = self.indent.to_owned();
                }
                line += piece;
            }
        }
        lines.push(line.trim_end().to_owned());
        lines
    }

    /// `word`, in as many pieces as it needs indented lines.
    fn pieces(self, mut word: &str) -> Vec<&str> {
        let limit = self.room.saturating_sub((self.width_of)(self.indent));
        let mut pieces = Vec::new();
        loop {
            let piece = self.start_within(word, limit);
            if piece.is_empty() || piece.len() >= word.trim_end().len() {
                pieces.push(word);
                return pieces;
            }
            pieces.push(piece);
            word = &word[piece.len()..];
        }
    }
}

/// The words of `text`, each with the space after it. `80.0% [75.1, 82.3]` is one word, and so is
/// `2 threads`.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(' ') {
        let word = &text[start..at];
        let opens_interval = text[at + 1..].starts_with('[');
        let is_inside_interval = word.ends_with(',') && word.rfind('[') > word.rfind(']');
        let is_count = word.parse::<u64>().is_ok();
        if !opens_interval && !is_inside_interval && !is_count {
            words.push(&text[start..=at]);
            start = at + 1;
        }
    }
    words.push(&text[start..]);
    words
}

/// The columns that printable `text` takes on a terminal.
pub(super) fn terminal_width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// `text` in at most so many columns of a terminal.
pub fn shortened(text: &str, columns: usize) -> String {
    Ruler::terminal(columns).shorten(text, columns)
}

/// `text` in lines of at most so many columns of a terminal.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    Ruler::terminal(columns).wrap(text)
}

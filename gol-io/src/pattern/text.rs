//! A pattern file's text, as numbered lines.

use crate::Error;
use crate::error::quoted;

/// Some text. It stays bytes, because comments come in any encoding.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    pub first_line: u64,
}

impl<'a> Text<'a> {
    /// Each line's number, and its text without the blanks around it. LF, CRLF or CR ends a line.
    pub(super) fn lines(self) -> impl Iterator<Item = (u64, &'a [u8])> {
        let mut rest = self.bytes.trim_ascii_end();
        (self.first_line..).map_while(move |number| {
            let whole = Some(rest).filter(|rest| !rest.is_empty())?;
            let (line, end) =
                whole.split_at(memchr::memchr2(b'\r', b'\n', whole).unwrap_or(whole.len()));
            rest = end.strip_prefix(b"\r\n").or(end.get(1..)).unwrap_or_default();
            Some((number, line.trim_ascii()))
        })
    }
}

/// The largest coordinate or count in a pattern: 2⁶⁰. Sums of a few cannot overflow.
pub(super) const MAX_COORDINATE: i64 = 1 << 60;

/// Reads `N` whole numbers, parted by blanks or commas. `form` shows the user what is expected.
pub(super) fn numbers<const N: usize>(
    line: u64,
    text: &[u8],
    form: &str,
) -> Result<[i64; N], Error> {
    let words = text
        .split(|byte| byte.is_ascii_whitespace() || *byte == b',')
        .filter(|word| !word.is_empty());
    let in_range = |number: &i64| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number);
    let parsed =
        words.take(N + 1).map(|word| str::from_utf8(word).ok()?.parse().ok().filter(in_range));
    parsed.collect::<Option<Vec<i64>>>().and_then(|numbers| numbers.try_into().ok()).ok_or_else(
        || {
            Error::at(
                line,
                format!(
                    "expected `{form}`, in whole numbers up to the limit of 2^60, but found {}",
                    quoted(text)
                ),
            )
        },
    )
}

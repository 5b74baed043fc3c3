//! Files that people mistake for boards, and what to do with each.

use crate::Error;
use crate::text::Text;

/// First bytes that no board has.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xFD7zXZ", "packed with xz; unpack it"),
    (b"GIF8", "a GIF picture; convert it to PNG, PBM or PGM"),
    (b"\xFF\xD8\xFF", "a JPEG picture; convert it to PBM or PGM"),
    (b"%PDF", "a PDF document; copy the board into a text file"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"#MCell", "an MCell pattern; open it in Golly, and save it as RLE"),
    (b"@RULE", "one of Golly's rule tables; name a pattern"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the file with `git lfs pull`"),
];

/// Refuses by its first bytes a file that is no image and no snapshot.
pub(crate) fn check_head(head: &[u8]) -> Result<(), Error> {
    match SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some((_, kind)) => Err(refusal(kind)),
        // Text has no zero bytes, though a pattern's comments may hold anything.
        None if head.contains(&0) && !head.starts_with(b"#") => {
            Err(refusal("neither text, PBM, PGM, PNG nor a snapshot"))
        }
        None => Ok(()),
    }
}

/// Refuses by name a text that no reader could read, if it is of a kind that has one.
pub(crate) fn check_text(text: Text<'_>) -> Result<(), Error> {
    let first = text.lines_without_hash().next().map_or(&[][..], |line| line.bytes);
    let kind = if is_apgcode(first) {
        "an apgcode, the name of a pattern in Catagolue's census; get its RLE there"
    } else if numbers_columns(first) {
        "a table under numbered columns; from pandas, save it with header=False and index=False"
    } else if has_several_generations(text) {
        "several generations; keep one"
    } else if first == b"{" || first.starts_with(b"{\"") {
        "JSON; save its rows or pairs as text"
    } else if first.starts_with(b"<") {
        "a web page or XML; save the raw file"
    } else {
        return Ok(());
    };
    Err(refusal(kind))
}

fn refusal(kind: &str) -> Error {
    Error::Refused(format!("this cannot be read: it is {kind}"))
}

/// Such as `xs6_696`: a still life, an oscillator or a spaceship, a number, and a code.
fn is_apgcode(line: &[u8]) -> bool {
    let [b'x', b's' | b'p' | b'q', rest @ ..] = line else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && rest[digits..].starts_with(b"_")
}

/// Whether `line` counts 0, 1, 2 and on, so far that it is no row of cells.
fn numbers_columns(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let titles: Vec<&str> = line.strip_prefix(',').unwrap_or(&line).split(',').collect();
    let counts = titles.iter().enumerate().all(|(index, title)| title.parse() == Ok(index));
    counts && (titles.len() > 3 || line.starts_with(','))
}

fn has_several_generations(text: Text<'_>) -> bool {
    let lines = text.filled_lines().map(|line| line.bytes.to_ascii_lowercase());
    lines.filter(|line| line.starts_with(b"generation")).count() > 1
}

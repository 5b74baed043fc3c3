//! Keeping users' text harmless wherever it is shown.

/// `text` with line ends, terminal escapes and changes of direction spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        let moves_text = matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let breaks_xml = matches!(letter, '\u{FFFE}' | '\u{FFFF}');
        if letter.is_control() || moves_text || breaks_xml {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

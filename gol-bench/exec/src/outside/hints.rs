//! Why a program did not start. The system says "no such file" for several different mistakes.

use std::path::Path;

use super::command_line::is_name;
use super::scratch::start_of;

/// Linux reads no more of a script's first line than this.
const FIRST_LINE_BYTES: u64 = 256;

/// What keeps the file at `path` from being run, if that can be seen in it.
pub(super) fn flaw_in_file(path: &Path) -> Option<String> {
    let start = start_of(path, FIRST_LINE_BYTES).ok()?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?) & 0o111 == 0 {
        return Some(
            "it is not marked as a program; compile it, or for a script use chmod +x".into(),
        );
    }

    let first_line = start.strip_prefix("#!")?.split('\n').next()?;
    if cfg!(windows) {
        return Some("it is a script; put the name of its interpreter before it".into());
    }
    if first_line.ends_with('\r') {
        let cause = "its lines end in CRLF, as on Windows, which spoils its #! line; \
                     convert it with dos2unix";
        return Some(cause.into());
    }
    let interpreter = first_line.split_whitespace().next()?;
    let is_missing = !Path::new(interpreter).exists();
    is_missing.then(|| format!("its #! line names {interpreter:?}, which does not exist"))
}

/// A word on the first of `words` that was written for a shell to expand.
pub(super) fn needs_a_shell(words: &[String]) -> Option<String> {
    // What follows `-c` is for a shell that the command starts itself.
    for word in words.iter().take_while(|word| *word != "-c") {
        let first_part = word.split('/').next().unwrap_or_default();
        let variable = first_part.strip_prefix('$').unwrap_or_default().trim_matches(['{', '}']);
        if first_part.starts_with('~') || is_name(variable) {
            return Some(format!(
                "no shell runs the command, so {first_part} is not expanded; write the path out"
            ));
        }
    }
    None
}

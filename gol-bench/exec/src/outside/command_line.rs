//! A program's command line: its words, and the placeholders in them.

use std::path::Path;

use gol_io::{Format, FormatChoice};

use super::placeholders::{FOLDER, HEIGHT, INPUT, NUMBERS, OUTPUT, SCRATCH, THREADS, WIDTH};
use super::protocol::{Input, Protocol, WILDCARD};
use super::shell::Shell;
use crate::Error;

/// Words that only a shell understands.
const SHELL_OPERATORS: [&str; 7] = ["<", ">", "|", "&&", "||", ";", "2>&1"];

/// The user's command, with what the protocol puts around it.
#[derive(Clone, Debug)]
pub struct CommandLine {
    /// As the user wrote it.
    pub given: String,
    /// The whole, as a shell would be given it.
    pub text: String,
    /// Each `NAME=value` for the environment. A later one outranks an earlier.
    pub variables: Vec<String>,
    pub(super) launcher: Vec<String>,
    /// The user's own words. There is at least one.
    pub(super) words: Vec<String>,
    pub(super) arguments: Vec<String>,
}

impl CommandLine {
    /// Splits `text` into words as a shell would. No shell runs it.
    ///
    /// An `{input.EXT}` or `{output.EXT}` in it takes the place of that file in `protocol`.
    pub(super) fn parse(text: &str, protocol: &mut Protocol) -> Result<Self, Error> {
        let mut words = split(text)?;
        let own_variables = take_variables(&mut words);
        if words.is_empty() {
            return Err(Error::Invalid("no command was given".into()));
        }
        if let Some((name, format)) = named_file(text, INPUT, protocol.input.file())? {
            protocol.input = Input::File(name, format);
        }
        if let Some((name, format)) = named_file(text, OUTPUT, protocol.output.file.as_deref())? {
            protocol.output.file = Some(name);
            protocol.output.format = Some(format);
        }

        let launcher_text = unless_given(&protocol.launcher, text);
        let arguments_text = unless_given(&protocol.arguments, text);
        let mut launcher = split(launcher_text)?;
        let mut variables = protocol.environment.clone();
        variables.extend(take_variables(&mut launcher));
        variables.extend(own_variables.iter().cloned());

        let mut whole = text.to_owned();
        if !launcher_text.is_empty() {
            // Variables go first, or the launcher would take them for the program.
            let mut parts: Vec<String> =
                own_variables.iter().map(|it| quote_variable(it)).collect();
            parts.push(launcher_text.into());
            parts.extend(words.iter().map(|word| quote(word)));
            whole = parts.join(" ");
        }
        if !arguments_text.is_empty() {
            whole = format!("{whole} {arguments_text}");
        }
        let arguments = split(arguments_text)?;
        Ok(Self { given: text.into(), text: whole, variables, launcher, words, arguments })
    }

    /// Whether it is told how many threads to use.
    pub fn takes_threads(&self) -> bool {
        self.text.contains(THREADS) || self.variables.iter().any(|it| it.contains(THREADS))
    }

    /// Whether it is told both sides, and so can be expected to handle boards that are not square.
    pub fn takes_any_shape(&self) -> bool {
        self.text.contains(WIDTH) && self.text.contains(HEIGHT)
    }

    /// The words in braces that look like misspelt placeholders, such as `{thread}`.
    pub fn near_placeholders(&self) -> Vec<&str> {
        let mut near = Vec::new();
        for braced in in_braces(&self.text) {
            let starts_alike = |known: &&str| braced.to_lowercase().starts_with(&known[..4]);
            if !NUMBERS.contains(&braced) && NUMBERS.iter().any(starts_alike) {
                near.push(braced);
            }
        }
        near
    }
}

/// The words of `text`, as a shell would split them.
pub fn split(text: &str) -> Result<Vec<String>, Error> {
    let Some(words) = Shell::HERE.split(text) else {
        return Err(invalid(text, "has an unclosed quote"));
    };
    for word in text.split_whitespace() {
        if SHELL_OPERATORS.contains(&word) && words.iter().any(|own| own == word) {
            let cause =
                format!("uses `{word}`, but no shell runs it; write sh -c '...' if you need one");
            return Err(invalid(text, &cause));
        }
    }
    Ok(words)
}

/// Removes the `NAME=value` words from the front of `words`, and gives them.
pub fn take_variables(words: &mut Vec<String>) -> Vec<String> {
    let is_variable = |word: &&String| word.split_once('=').is_some_and(|(name, _)| is_name(name));
    let count = words.iter().take_while(is_variable).count();
    words.drain(..count).collect()
}

/// Whether a shell would take `name` for that of a variable.
pub fn is_name(name: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphabetic() || letter == '_';
    name.starts_with(is_letter) && name.chars().all(|it| is_letter(it) || it.is_ascii_digit())
}

/// `word`, as a shell must be given it.
pub fn quote(word: &str) -> String {
    Shell::HERE.quote(word)
}

/// `NAME=value`, as a shell must be given it. With its name in quotes it would be a command.
pub fn quote_variable(variable: &str) -> String {
    let (name, value) = variable.split_once('=').unwrap_or((variable, ""));
    format!("{name}={}", quote(value))
}

/// The protocol's `part` of a command line, or nothing if the user's `command` gives its own.
///
/// It does if it has one of the part's placeholders. `{threads}` may belong to a launcher as well
/// as to the arguments, so it counts only where the part has no other.
fn unless_given<'a>(part: &'a str, command: &str) -> &'a str {
    let mut signs: Vec<&str> = in_braces(part).collect();
    signs.retain(|&sign| sign != FOLDER && sign != SCRATCH);
    if signs.iter().any(|&sign| sign != THREADS) {
        signs.retain(|&sign| sign != THREADS);
    }
    // Without its last brace, `{input}` also finds `{input.pgm}`.
    let is_given = signs.iter().any(|sign| command.contains(sign.trim_end_matches('}')));
    if is_given { "" } else { part.trim() }
}

fn invalid(text: &str, cause: &str) -> Error {
    Error::Invalid(format!("the command {text:?} {cause}"))
}

/// Each `{` with what follows it, up to and with the next `}`, if no other `{` comes first.
pub fn in_braces(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('{').filter_map(|(start, _)| {
        let end = start + 1 + text[start + 1..].find(['{', '}'])?;
        text[end..].starts_with('}').then(|| &text[start..=end])
    })
}

/// The one file that `text` names for `role`, as in `{input.pgm}`, with its format.
///
/// The bare `role` stands for `usual`, the protocol's file.
fn named_file(
    text: &str,
    role: &str,
    usual: Option<&str>,
) -> Result<Option<(String, FormatChoice)>, Error> {
    let stem = role.trim_matches(['{', '}']);
    let mut found: Option<&str> = None;
    for braced in in_braces(text) {
        if braced == role && usual.is_none_or(|name| name.contains(WILDCARD)) {
            let cause =
                format!("needs an extension in {role} to give the format, as in {{{stem}.dat}}");
            return Err(invalid(text, &cause));
        }
        let name = braced.trim_matches(['{', '}']);
        let Some((own_stem, extension)) = name.split_once('.') else { continue };
        if own_stem != stem || !extension.chars().all(char::is_alphanumeric) {
            continue;
        }
        if found.is_some_and(|earlier| earlier != name) {
            return Err(invalid(text, &format!("names more than one {stem} file")));
        }
        found = Some(name);
    }
    let Some(name) = found else { return Ok(None) };
    Ok(Some((name.into(), Format::for_path(Path::new(name))?.into())))
}

#[cfg(test)]
mod tests {
    use gol_core::Size;

    use super::super::placeholders::Values;
    use super::*;

    fn completed(command: &str) -> CommandLine {
        let mut protocol = Protocol {
            launcher: "mpirun -n {threads}".into(),
            arguments: "{input} {threads} row".into(),
            input: Input::File("board.dat".into(), Format::Course.into()),
            ..Protocol::default()
        };
        CommandLine::parse(command, &mut protocol).unwrap()
    }

    #[test]
    fn the_protocol_adds_only_what_the_command_does_not_give() {
        let whole = "mpirun -n {threads} ./life {input} {threads} row";
        assert_eq!(completed("./life").text, whole);
        assert_eq!(completed(whole).text, whole);
        assert_eq!(completed("A=1 ./life").text, format!("A=1 {whole}"));
        assert_eq!(
            completed("srun -n {threads} x").text,
            "srun -n {threads} x {input} {threads} row"
        );
        assert!(completed("./life {input.pgm}").arguments.is_empty());
    }

    #[test]
    fn only_leading_words_are_variables() {
        let command = completed("A=1 B_2='x y' ./a=b C=3");
        assert_eq!(command.variables, ["A=1", "B_2=x y"]);
        assert_eq!(command.words, ["./a=b", "C=3"]);
        assert!(CommandLine::parse("A=1", &mut Protocol::default()).is_err());
    }

    #[test]
    fn a_value_is_never_filled_in_again() {
        let mut values = Values::of_numbers(2, Size::new(3, 4).unwrap(), 5);
        values.set(FOLDER, "/{width}");
        assert_eq!(values.fill("{folder}/{{width}x{height}} {other"), "/{width}/{3x4} {other");
    }
}

//! A program's command line: its words, and the placeholders in them.

use std::path::Path;

use gol_core::Size;
use gol_io::Format;

use crate::Error;

/// The placeholders that stand for a number.
pub(crate) const NUMBERS: [&str; 4] = [THREADS, WIDTH, HEIGHT, GENERATIONS];
const THREADS: &str = "{threads}";
const WIDTH: &str = "{width}";
const HEIGHT: &str = "{height}";
const GENERATIONS: &str = "{generations}";

/// Words that only a shell understands.
const SHELL_OPERATORS: [&str; 5] = ["<", ">", "|", "&&", ";"];

#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    /// As the user wrote it.
    pub text: String,
    /// There is at least one.
    pub words: Vec<String>,
    pub input: Option<NamedFile>,
    pub output: Option<NamedFile>,
}

/// The file of an `{input.EXT}` or `{output.EXT}` placeholder.
#[derive(Clone, Debug)]
pub(crate) struct NamedFile {
    /// What stands between the braces.
    pub name: String,
    pub format: Format,
}

/// The values of the placeholders in [`NUMBERS`].
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    pub threads: usize,
    pub size: Size,
    pub generations: u64,
}

impl CommandLine {
    /// Splits `text` into words as a shell would. No shell runs it.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let Some(words) = shlex::split(text) else {
            return Err(invalid(text, "has an unclosed quote"));
        };
        if words.is_empty() {
            return Err(Error::Invalid("no command was given".into()));
        }
        for word in text.split_whitespace() {
            if SHELL_OPERATORS.contains(&word) && words.iter().any(|own| own == word) {
                let cause = format!(
                    "uses `{word}`, but no shell runs it; write sh -c '...' if you need one"
                );
                return Err(invalid(text, &cause));
            }
        }
        let input = named_file(text, "input")?;
        let output = named_file(text, "output")?;
        Ok(Self { text: text.into(), words, input, output })
    }

    pub(crate) fn takes_threads(&self) -> bool {
        self.text.contains(THREADS)
    }

    /// Whether it is told both sides, and so can be expected to handle boards that are not square.
    #[cfg(feature = "cli")]
    pub(crate) fn takes_any_shape(&self) -> bool {
        self.text.contains(WIDTH) && self.text.contains(HEIGHT)
    }

    /// The words in braces that look like misspelt placeholders, such as `thread`.
    #[cfg(feature = "cli")]
    pub(crate) fn near_placeholders(&self) -> Vec<&str> {
        let mut near = Vec::new();
        for word in in_braces(&self.text) {
            let braced = format!("{{{word}}}");
            let starts_alike = |known: &&str| braced.to_lowercase().starts_with(&known[..4]);
            if !NUMBERS.contains(&braced.as_str()) && NUMBERS.iter().any(starts_alike) {
                near.push(word);
            }
        }
        near
    }

    /// `text` with its placeholders filled in. The files lie in `folder`.
    pub(crate) fn fill(&self, text: &str, numbers: Numbers, folder: &Path) -> String {
        let Numbers { threads, size, generations } = numbers;
        let values = [threads as u64, size.width() as u64, size.height() as u64, generations];
        let mut text = text.to_owned();
        for (placeholder, value) in NUMBERS.into_iter().zip(values) {
            text = text.replace(placeholder, &value.to_string());
        }
        for NamedFile { name, .. } in self.input.iter().chain(&self.output) {
            text = text.replace(&format!("{{{name}}}"), &folder.join(name).to_string_lossy());
        }
        text
    }
}

fn invalid(text: &str, cause: &str) -> Error {
    Error::Invalid(format!("the command {text:?} {cause}"))
}

/// Whatever stands between a `{` and the next `}`.
fn in_braces(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// The one file that `text` names for `role`, which is `input` or `output`.
fn named_file(text: &str, role: &str) -> Result<Option<NamedFile>, Error> {
    let mut found: Option<&str> = None;
    for name in in_braces(text) {
        if name == role {
            let cause = format!(
                "needs an extension in {{{role}}} to give the format, as in {{{role}.dat}}"
            );
            return Err(invalid(text, &cause));
        }
        let Some((stem, extension)) = name.split_once('.') else { continue };
        if stem != role || !extension.chars().all(char::is_alphanumeric) {
            continue;
        }
        if found.is_some_and(|earlier| earlier != name) {
            return Err(invalid(text, &format!("names more than one {role} file")));
        }
        found = Some(name);
    }
    let Some(name) = found else { return Ok(None) };
    Ok(Some(NamedFile { name: name.into(), format: Format::for_path(Path::new(name))? }))
}

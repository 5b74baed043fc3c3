//! Advice, as the user's own command with one change.
//!
//! A change that the command has no flag for is said in words.

use std::path::Path;
use std::sync::LazyLock;

use clap::{Arg, Command, CommandFactory};
use gol_exec::NamedEngine;
use gol_exec::machine::identity;
use gol_exec::machine::identity::Identity;
use gol_measure::record::{Remedy, Sweep};
use gol_measure::{Record, Row};

use super::Cli;

/// The arguments of this process, without the user's or the host's name.
pub(super) fn own_command() -> Vec<String> {
    let identity = Identity::of_this_process();
    std::env::args_os().skip(1).map(|word| identity.hide(&word.to_string_lossy())).collect()
}

/// Rewrites the advice in `record` as changes to the command that made it.
pub(super) fn put_as_commands(record: &mut Record) {
    let command = record.command.clone();
    record.put_into_words(&|remedy| spell(command.as_deref(), remedy));
}

/// The same for a run that was saved at `path`. If it does not record its command, the advice is to
/// repeat it with `--like`.
pub(super) fn put_as_commands_for(record: &mut Record, path: &Path) {
    if record.command.is_some() {
        return put_as_commands(record);
    }
    if !is_within_reach_of_flags(record) {
        return; // The library's own words stand.
    }
    let is_a_comparison = record.sweep == Sweep::Compare && record.requirement.is_none();
    let name = if is_a_comparison { "compare" } else { "scale" };
    let path = Identity::of_this_process().hide(&path.to_string_lossy());
    let mut command = vec![name.to_owned(), "--like".into(), path];
    for row in record.program_rows() {
        // A command from a file is not for pasting unread, so the user fills it in.
        command.extend(["--exec".into(), format!("{}=COMMAND", row.engine)]);
    }
    record.put_into_words(&|remedy| spell(Some(&command), remedy));
}

/// Whether `--like` could repeat `record`: it has no engine, kernel or rule of a user's own.
fn is_within_reach_of_flags(record: &Record) -> bool {
    let is_ours = |row: &Row| match &row.kernel {
        Some(kernel) => row.engine.parse::<NamedEngine>().is_ok() && kernel != Row::OWN_KERNEL,
        None => true,
    };
    record.workloads.iter().all(|workload| workload.variant.is_none())
        && record.rows.iter().all(is_ours)
}

/// `command` with the change that `remedy` makes, as a phrase that can follow "try".
pub(super) fn spell(command: Option<&[String]>, remedy: Remedy) -> String {
    // It is slow to build, and a saved run may need advice for thousands of rows.
    static PROGRAM: LazyLock<Command> = LazyLock::new(Cli::command);
    let Some(mut invocation) = command.and_then(|words| Invocation::parse(&PROGRAM, words)) else {
        return remedy.in_words();
    };
    let (flag, value) = match remedy {
        Remedy::Repeats(count) => ("rounds", Some(count.to_string())),
        Remedy::Generations(count) => ("generations", Some(count.to_string())),
        Remedy::Side(side) => ("size", Some(side.to_string())),
        Remedy::Depth(depth) => ("depth", Some(depth.to_string())),
        Remedy::Pin => ("pin", None),
        Remedy::Adjust => ("adjust", None),
        Remedy::NameBaseline => ("baseline", Some(invocation.sequential_program())),
    };
    if !invocation.offers(flag) {
        return remedy.in_words();
    }
    invocation.set(flag, value);

    // With a file, a size would only put empty space around the same cells.
    if flag == "size" && invocation.board_file().is_some() {
        invocation.operands.clear();
        return format!("a larger board, such as the soup of `{}`", invocation.for_a_shell());
    }
    let is_piped = invocation.board_file() == Some("-");
    format!("`{}`{}", invocation.for_a_shell(), if is_piped { " on the same input" } else { "" })
}

/// A command line, taken apart.
struct Invocation<'a> {
    command: &'a Command,
    /// The words that belong to no flag.
    operands: Vec<String>,
    flags: Vec<GivenFlag>,
}

/// One use of a flag.
struct GivenFlag {
    /// Its long name, however it was spelt.
    long: String,
    value: Option<String>,
    words: Vec<String>,
}

impl<'a> Invocation<'a> {
    /// `None` if `words` are no command of `program`, as those in a saved run may not be.
    fn parse(program: &'a Command, words: &[String]) -> Option<Self> {
        let (name, words) = words.split_first()?;
        let command = program.find_subcommand(name)?;
        let mut invocation = Self { command, operands: Vec::new(), flags: Vec::new() };

        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            if word == "--" {
                invocation.operands.extend(words.by_ref());
            } else if word == "-" || !word.starts_with('-') {
                invocation.operands.push(word);
            } else {
                let (flag, mut value) = find_flag(command, &word)?;
                let mut own_words = vec![word];
                if value.is_none() && flag.get_action().takes_values() {
                    value = words.next();
                    own_words.extend(value.clone());
                }
                let long = flag.get_long()?.to_owned();
                invocation.flags.push(GivenFlag { long, value, words: own_words });
            }
        }
        Some(invocation)
    }

    /// Whether the command's help shows the flag `--long`.
    fn offers(&self, long: &str) -> bool {
        self.command.get_arguments().any(|arg| arg.get_long() == Some(long) && !arg.is_hide_set())
    }

    fn board_file(&self) -> Option<&str> {
        let takes_a_board = self.command.get_positionals().any(|arg| arg.get_id() == "file");
        if takes_a_board { self.operands.first().map(String::as_str) } else { None }
    }

    /// Gives the flag `--long` at the end, in place of any earlier use.
    fn set(&mut self, long: &str, value: Option<String>) {
        self.flags.retain(|flag| flag.long != long);
        self.add(long, value);
    }

    fn add(&mut self, long: &str, value: Option<String>) {
        let mut words = vec![format!("--{long}")];
        words.extend(value.clone());
        self.flags.push(GivenFlag { long: long.into(), value, words });
    }

    /// The name of a program to take as the baseline: the first of several that is not told its
    /// threads. Failing that, one is added for the user to fill in.
    fn sequential_program(&mut self) -> String {
        let mut programs = Vec::new();
        for flag in &self.flags {
            if flag.long == "exec"
                && let Some(named_command) = &flag.value
            {
                programs.extend(named_command.split_once('='));
            }
        }
        if programs.len() > 1
            && let Some((name, _)) = programs.iter().find(|(_, run)| !run.contains("{threads}"))
        {
            return name.trim().into();
        }
        self.add("exec", Some("one-thread=COMMAND".into()));
        "one-thread".into()
    }

    fn for_a_shell(&self) -> String {
        let mut words = vec!["gol-bench".to_owned(), self.command.get_name().into()];
        for operand in &self.operands {
            let looks_like_a_flag = operand.starts_with('-') && operand != "-";
            let folder = if looks_like_a_flag { "./" } else { "" };
            words.push(format!("{folder}{}", for_a_shell(operand)));
        }
        words.extend(self.flags.iter().flat_map(|flag| &flag.words).map(|word| for_a_shell(word)));
        words.join(" ")
    }
}

/// The flag of `command` that `word` spells, and its value if that is in the same word.
fn find_flag<'a>(command: &'a Command, word: &str) -> Option<(&'a Arg, Option<String>)> {
    if let Some(long) = word.strip_prefix("--") {
        let (name, value) = match long.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (long, None),
        };
        let is_named = |arg: &&Arg| {
            arg.get_long() == Some(name)
                || arg.get_all_aliases().unwrap_or_default().contains(&name)
        };
        return Some((command.get_arguments().find(is_named)?, value));
    }

    let mut letters = word.strip_prefix('-')?.chars();
    let short = letters.next()?;
    let flag = command.get_arguments().find(|arg| arg.get_short() == Some(short))?;
    let value = letters.as_str().trim_start_matches('=');
    if value.is_empty() {
        return Some((flag, None));
    }
    // Several switches in one word are not taken apart.
    if !flag.get_action().takes_values() {
        return None;
    }
    Some((flag, Some(value.to_owned())))
}

/// `word`, quoted so that a shell gives it back, with the names that were hidden in it.
pub(super) fn for_a_shell(word: &str) -> String {
    let in_home = format!("{}/", identity::HOME);
    if let Some(path) = word.strip_prefix(&in_home) {
        return in_home + &quoted_around_variables(path);
    }
    if word.is_empty() {
        return "''".into();
    }
    // A shell expands a tilde only at the start of a word.
    quoted_around_variables(&word.replace(&in_home, "$HOME/"))
}

/// `text` in quotes, but for the variables of hidden names, which a shell is to expand.
fn quoted_around_variables(text: &str) -> String {
    let mut result = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices('$') {
        if let Some(variable) = stand_in_at_start(&text[start..]) {
            result += &format!("{}\"{variable}\"", quoted(&text[copied..start]));
            copied = start + variable.len();
        }
    }
    result + &quoted(&text[copied..])
}

/// The variable for a hidden name that `text` starts with. `$USERNAME` is not `$USER`.
fn stand_in_at_start(text: &str) -> Option<&'static str> {
    for variable in ["$HOME", identity::USER, identity::HOST] {
        if let Some(rest) = text.strip_prefix(variable)
            && !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_')
        {
            return Some(variable);
        }
    }
    None
}

/// `text`, in quotes unless every shell would leave it alone.
fn quoted(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,=%@:+".contains(letter);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn changed(command: &str, remedy: Remedy) -> String {
        spell(Some(&shlex::split(command).unwrap()), remedy)
    }

    #[test]
    fn everything_else_is_kept() {
        assert_eq!(
            changed("scale --weak --size 99 --require 75%@4 --exec 'a=./a {threads}'", Remedy::Pin),
            "`gol-bench scale --weak --size 99 --require 75%@4 --exec 'a=./a {threads}' --pin`"
        );
        assert_eq!(spell(None, Remedy::Repeats(31)), "31 repeats");
    }

    #[test]
    fn a_flag_is_replaced_however_it_was_spelt() {
        for flag in ["-g 5", "-g5", "-g=5", "--generations 5", "--generations=5"] {
            let advice = changed(&format!("compare {flag} -t 2"), Remedy::Generations(500));
            assert_eq!(advice, "`gol-bench compare -t 2 --generations 500`");
        }
        let advice = changed("scale --sizes 9,10 --size 11", Remedy::Side(4096));
        assert_eq!(advice, "`gol-bench scale --size 4096`");
    }

    #[test]
    fn every_suggested_command_parses() {
        let remedies = [
            Remedy::Repeats(31),
            Remedy::Generations(9),
            Remedy::Side(99),
            Remedy::Depth(2),
            Remedy::Pin,
            Remedy::Adjust,
            Remedy::NameBaseline,
        ];
        for command in ["compare -g5 -- -a.rle", "scale - --adjust --pin", "grade a.csv --size 9"] {
            for remedy in remedies {
                let advice = changed(command, remedy);
                match advice.split('`').nth(1) {
                    Some(line) => {
                        assert!(Cli::try_parse_from(shlex::split(line).unwrap()).is_ok(), "{line}");
                    }
                    None => assert_eq!(advice, remedy.in_words()),
                }
            }
        }
    }

    #[test]
    fn a_change_suits_the_command_and_its_board() {
        assert_eq!(changed("grade a.csv", Remedy::Depth(8)), "a depth of 8");
        assert_eq!(changed("grade a.csv", Remedy::Side(9)), "`gol-bench grade a.csv --size 9`");
        assert_eq!(
            changed("scale -t 2 a.rle", Remedy::Side(9)),
            "a larger board, such as the soup of `gol-bench scale -t 2 --size 9`"
        );
        assert_eq!(changed("scale -", Remedy::Pin), "`gol-bench scale - --pin` on the same input");
        assert_eq!(
            changed("scale --exec 'a=./a {threads}' --exec b=./b", Remedy::NameBaseline),
            "`gol-bench scale --exec 'a=./a {threads}' --exec b=./b --baseline b`"
        );
    }

    #[test]
    fn a_shell_puts_hidden_names_back() {
        assert_eq!(for_a_shell("~/my board.rle"), "~/'my board.rle'");
        assert_eq!(for_a_shell("a=~/life {threads}"), r#"a="$HOME"'/life {threads}'"#);
        assert_eq!(for_a_shell("/scratch/$USER/$x"), r#"/scratch/"$USER"'/$x'"#);
        assert_eq!(for_a_shell("$USERNAME/$HOME_DIR"), "'$USERNAME/$HOME_DIR'");
    }
}

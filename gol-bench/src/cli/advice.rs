//! Advice, as the user's own command with one change.

use clap::CommandFactory;

use super::Cli;
use crate::Record;
use crate::measuring::record::Remedy;

/// The arguments of this process. A path in the user's home starts with `~`, so that a saved run
/// does not hold their name.
pub(super) fn own_command() -> Vec<String> {
    let home = std::env::home_dir().unwrap_or_default();
    let home = format!("{}/", home.to_string_lossy().trim_end_matches('/'));
    let mut words = Vec::new();
    for word in std::env::args_os().skip(1) {
        let word = word.to_string_lossy();
        words.push(if home == "/" { word.into_owned() } else { word.replace(&home, "~/") });
    }
    words
}

/// Rewrites the advice in `record` as changes to the command that made it.
pub(super) fn put_as_commands(record: &mut Record) {
    let command = record.command.clone();
    record.put_into_words(&|remedy| spell(command.as_deref(), remedy));
}

/// `command` with the change that `remedy` makes, or only that change if the command is not known.
pub(super) fn spell(command: Option<&[String]>, remedy: Remedy) -> String {
    let (flag, value) = match remedy {
        Remedy::Repeats(count) => ("rounds", Some(count.to_string())),
        Remedy::Generations(count) => ("generations", Some(count.to_string())),
        Remedy::Side(side) => ("size", Some(side.to_string())),
        Remedy::Depth(depth) => ("depth", Some(depth.to_string())),
        Remedy::Pin => ("pin", None),
        Remedy::Adjust => ("adjust", None),
        Remedy::NameBaseline => ("baseline", Some("NAME".into())),
    };
    let mut words = Vec::new();
    if let Some(command) = command {
        words.push("gol-bench".to_owned());
        words.extend(without_flag(command, flag).into_iter().map(for_a_shell));
    }
    words.push(format!("--{flag}"));
    words.extend(value);
    format!("`{}`", words.join(" "))
}

/// The words of `command`, but for every use of the flag `--long`, however it is spelt.
fn without_flag<'a>(command: &'a [String], long: &str) -> Vec<&'a str> {
    let program = Cli::command();
    let subcommand = command.first().and_then(|name| program.find_subcommand(name));
    let flag =
        subcommand.and_then(|it| it.get_arguments().find(|arg| arg.get_long() == Some(long)));
    let Some(flag) = flag else { return command.iter().map(String::as_str).collect() };

    let short = flag.get_short().map(|letter| format!("-{letter}"));
    let mut spellings = vec![format!("--{long}")];
    spellings.extend(flag.get_all_aliases().unwrap_or_default().iter().map(|it| format!("--{it}")));
    spellings.extend(short.clone());

    let mut kept = Vec::new();
    let mut words = command.iter();
    while let Some(word) = words.next() {
        let before_equals = word.split('=').next().unwrap_or_default().to_owned();
        let has_its_value = spellings.contains(&before_equals)
            || short.as_ref().is_some_and(|short| word.starts_with(short));
        if spellings.contains(word) {
            if flag.get_action().takes_values() {
                words.next();
            }
        } else if !has_its_value {
            kept.push(word.as_str());
        }
    }
    kept
}

/// `word`, in quotes unless every shell would leave it alone.
fn for_a_shell(word: &str) -> String {
    if let Some(in_home) = word.strip_prefix("~/") {
        return format!("~/{}", for_a_shell(in_home));
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,=%@:+".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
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
        assert_eq!(spell(None, Remedy::Repeats(31)), "`--rounds 31`");
    }

    #[test]
    fn a_flag_is_replaced_however_it_was_spelt() {
        for flag in ["-g 5", "-g5", "-g=5", "--generations 5", "--generations=5"] {
            let advice = changed(&format!("compare {flag} -t 2"), Remedy::Generations(500));
            assert_eq!(advice, "`gol-bench compare -t 2 --generations 500`");
        }
        let advice = changed("scale --sizes 9,10 ~/a.rle --size 11", Remedy::Side(4096));
        assert_eq!(advice, "`gol-bench scale ~/a.rle --size 4096`");
    }
}

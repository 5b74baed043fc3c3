//! Help in two layers: `-h` has the flags that most people need, and `--help` has them all.

use clap::Command;

/// For each command, the flags of its `-h`.
const USUAL_FLAGS: [(&str, &[&str]); 7] = [
    ("run", &["generations", "size", "engine", "threads", "print", "output"]),
    ("compare", &["break-even", "engines", "kernels", "size", "exec", "format", "plot"]),
    ("scale", &["require", "engines", "size", "threads", "exec", "baseline", "save", "plot"]),
    ("report", &["fail-if-slower", "format", "verbose", "plot"]),
    ("check", &["exec", "assignment", "save-failures", "keep-going"]),
    ("grade", &["assignment", "out", "require", "review", "only"]),
    ("view", &["generations", "size", "rule", "exec"]),
];
/// How many of a command's examples its `-h` has.
const USUAL_EXAMPLES: usize = 2;

pub(super) fn in_layers(program: Command) -> Command {
    program.mut_subcommands(|command| {
        match USUAL_FLAGS.iter().find(|(name, _)| *name == command.get_name()) {
            Some((_, usual)) => with_a_short_layer(command, usual),
            None => command,
        }
    })
}

fn with_a_short_layer(command: Command, usual: &[&str]) -> Command {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let first: Vec<&str> = examples.lines().take(1 + USUAL_EXAMPLES).collect();
    command
        .after_help(format!("{}\n\n--help has every flag, and more examples.", first.join("\n")))
        .after_long_help(examples)
        .mut_args(|arg| {
            let is_rare = arg.get_long().is_some_and(|flag| !usual.contains(&flag));
            arg.hide_short_help(is_rare)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_help_has_just_the_usual_flags_and_long_help_has_all() {
        let mut program = crate::cli::command();
        for (name, usual) in USUAL_FLAGS {
            let command = program.find_subcommand_mut(name).unwrap();
            let flags_in = |help: String| {
                let starts = ["      --", "  -"];
                help.lines().filter(|it| starts.iter().any(|start| it.starts_with(start))).count()
            };
            // Each also has `--help` itself.
            assert_eq!(flags_in(command.render_help().to_string()), usual.len() + 1, "{name}");
            let all = command.get_arguments().filter(|it| !it.is_positional() && !it.is_hide_set());
            assert_eq!(all.count(), flags_in(command.render_long_help().to_string()), "{name}");
        }
    }
}

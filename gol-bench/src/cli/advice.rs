//! Advice as flags.

use gol_measure::Advice;

/// The flag that follows `advice`, as a phrase that can follow "try".
pub(super) fn as_flag(advice: Advice) -> String {
    match advice {
        Advice::Rounds(count) => format!("--rounds {count}"),
        Advice::Generations(count) => format!("-g {count}"),
        Advice::Depth(depth) => format!("--depth {depth}"),
        Advice::Adjust => "--adjust".into(),
        Advice::NameBaseline => {
            "{threads} in its command, or --baseline with its sequential version".into()
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_flag_that_is_advised_exists() {
        for advice in [Advice::Rounds(31), Advice::Generations(9), Advice::Depth(2), Advice::Adjust]
        {
            let command = format!("gol-bench scale {}", as_flag(advice));
            assert!(Cli::try_parse_from(command.split(' ')).is_ok(), "{command}");
        }
    }
}

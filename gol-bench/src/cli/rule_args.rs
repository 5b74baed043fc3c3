//! The flags that name a rule and its edges.

use anyhow::Context;
use clap::Args;
use gol_core::{Board, Edges, Rule};

#[derive(Args, Clone)]
#[command(next_help_heading = "Rule")]
pub(super) struct RuleArgs {
    /// B36/S23, WireWorld, or a Generations rule such as 345/2/4 [default: that of the board's file
    /// or the assignment, else B3/S23]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// For a rule that only programs know, as with --reference: cells are from 0 to N - 1
    #[arg(long, value_name = "N", value_parser = parse_states, conflicts_with = "rule")]
    states: Option<Rule>,
    /// `torus`, or `dead` for a board that does not wrap [default: that of the board's file or the
    /// assignment, else torus]
    #[arg(long)]
    pub edges: Option<Edges>,
}

fn parse_states(text: &str) -> anyhow::Result<Rule> {
    Ok(Rule::unknown(text.parse().context("write a number from 2 to 256")?)?)
}

impl RuleArgs {
    /// The rule that either flag names.
    pub(super) fn named(&self) -> Option<Rule> {
        self.states.or(self.rule)
    }

    /// The rule and edges that the flags name, or else a board's own.
    pub(super) fn or(&self, rule: Rule, edges: Edges) -> (Rule, Edges) {
        (self.named().unwrap_or(rule), self.edges.unwrap_or(edges))
    }

    /// `board`, with the rule and edges that the flags name.
    pub(super) fn apply(&self, board: Board) -> Board {
        let (rule, edges) = self.or(board.rule(), board.edges());
        board.with_rule(rule).with_edges(edges)
    }
}

/// The flag that names `rule`, and its value.
pub(super) fn rule_as_words(rule: Rule) -> [String; 2] {
    if rule.is_known() {
        ["--rule".into(), rule.to_string()]
    } else {
        ["--states".into(), rule.states().to_string()]
    }
}

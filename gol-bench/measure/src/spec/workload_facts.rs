//! What a spec says of a workload.

use gol_core::Rule;
use gol_exec::input::Input;
use gol_sheet::distinct;
use serde::{Deserialize, Serialize};

/// A workload, in words and numbers that can be saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkloadFacts {
    /// A file's name, or a soup's recipe.
    pub source: String,
    /// In a weak sweep, that for one thread.
    pub width: usize,
    /// Likewise.
    pub height: usize,
    /// This and the edges are empty for a state that is neither a board nor a grid.
    pub rule: String,
    /// What lies past the board.
    pub edges: String,
    /// Of the board before it is advanced. Empty for anything but a board.
    pub digest: String,
    /// Whether a trial chose the generations.
    pub generations_chosen: bool,
    /// What was run, in words, unless that was just the B/S rule of a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
}

impl WorkloadFacts {
    pub(crate) fn of(source: &str, input: &Input) -> Self {
        let size = input.size();
        let mut facts = Self {
            source: source.into(),
            width: size.width(),
            height: size.height(),
            ..Self::default()
        };
        match input {
            Input::Board(board) => {
                facts.rule = board.rule().to_string();
                facts.edges = board.edges().to_string();
                facts.digest = board.digest().to_string();
            }
            Input::Own(state) => match &state.grid {
                Some(grid) => {
                    facts.rule = grid.rule.clone();
                    facts.edges = grid.edges.clone();
                }
                None => facts.variant = Some("a rule of its own".into()),
            },
        }
        facts
    }

    /// Takes note of the `variants` that its rows run, if any do.
    pub(crate) fn name_variants<'a>(&mut self, variants: impl Iterator<Item = Option<&'a str>>) {
        let variants = distinct(variants);
        if self.variant.is_some() || variants.iter().all(Option::is_none) {
            return;
        }
        let mut names = Vec::new();
        for variant in variants {
            names.push(variant.map_or(self.rule.clone(), |name| format!("variant {name}")));
        }
        self.variant = Some(names.join(" or "));
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Whether it is a board, which the command line could make too, and no state of a user's own.
    pub fn is_a_board(&self) -> bool {
        !self.digest.is_empty()
    }

    /// The rule that was run, and the edges: `B3/S23, torus`.
    pub(crate) fn rule_and_edges(&self) -> String {
        self.with_edges(self.variant.as_ref().unwrap_or(&self.rule))
    }

    /// The same, but Conway's rule goes without saying.
    pub(crate) fn rule_and_edges_in_brief(&self) -> String {
        if self.variant.is_none() && self.rule == Rule::CONWAY.to_string() {
            return self.edges_in_words();
        }
        self.rule_and_edges()
    }

    fn with_edges(&self, rule: &str) -> String {
        if self.edges.is_empty() {
            return rule.into();
        }
        format!("{rule}, {}", self.edges_in_words())
    }

    /// `torus`, `dead edges`, or `edges fixed at 0`.
    fn edges_in_words(&self) -> String {
        match self.edges.as_str() {
            "torus" => self.edges.clone(),
            fixed if fixed.contains(' ') => format!("edges {fixed}"),
            kind => format!("{kind} edges"),
        }
    }
}

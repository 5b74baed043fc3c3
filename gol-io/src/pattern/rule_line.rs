//! Rules as Golly writes them: a name or a B/S rule, then perhaps a bounded grid, as in
//! `B3/S23:T30,20`.

use gol_core::{Board, Edges, Rule, Size};

use crate::error::quoted;
use crate::{Error, Format};

/// The name of Conway's rule with immortals. `data/LifeImmortal.rule` teaches it to Golly.
const IMMORTAL_RULE: &str = "LifeImmortal";
/// The name of Conway's rule with more states, which mark cells and record where life has been.
const HISTORY_RULE: &str = "LifeHistory";

/// What a file's rule says. By default, it is Conway's and names no board.
#[derive(Clone, Copy, Default)]
pub(crate) struct RuleLine {
    pub rule: Rule,
    pub grid: Option<BoundedGrid>,
    /// Whether the states are those of [`HISTORY_RULE`].
    is_history: bool,
    /// Whether it is [`IMMORTAL_RULE`].
    names_immortals: bool,
}

/// The board that a rule names after its `:`.
#[derive(Clone, Copy)]
pub(crate) struct BoundedGrid {
    pub size: Size,
    pub edges: Edges,
}

impl RuleLine {
    /// A name that is not known here stands for the rule that is `asked`, if that has many states.
    pub(super) fn parse(line: u64, text: &[u8], asked: Option<Rule>) -> Result<Self, Error> {
        Self::parse_or_explain(&String::from_utf8_lossy(text), asked).map_err(|cause| {
            let rule = quoted(text.trim_ascii());
            Error::at(line, format!("the rule {rule} cannot be run: {cause}"))
        })
    }

    fn parse_or_explain(text: &str, asked: Option<Rule>) -> Result<Self, String> {
        let Some((name, grid)) = text.split_once(':') else {
            return Self::from_name(text, asked);
        };
        let named = Self::from_name(name, asked)?;
        Ok(Self { grid: Some(parse_grid(grid)?), ..named })
    }

    fn from_name(name: &str, asked: Option<Rule>) -> Result<Self, String> {
        let trimmed = name.trim();
        let is_history = trimmed.eq_ignore_ascii_case(HISTORY_RULE);
        let names_immortals = trimmed.eq_ignore_ascii_case(IMMORTAL_RULE);
        if is_history || names_immortals || trimmed.is_empty() {
            return Ok(Self { rule: Rule::CONWAY, grid: None, is_history, names_immortals });
        }
        match name.parse().ok().or(asked.filter(|rule| !rule.is_life_like())) {
            Some(rule) => Ok(Self { rule, ..Self::default() }),
            None => Err(format!(
                "only Life-like rules such as B3/S23, Generations rules such as 345/2/4, \
                 WireWorld, {IMMORTAL_RULE}, {HISTORY_RULE} and those that the program has \
                 registered can; for a program to run it, give its number of states"
            )),
        }
    }

    /// What to say if the file's states mean something else on `board`, which will run under the
    /// rule that is `asked`.
    pub(super) fn note_on_states(&self, board: &Board, asked: Option<Rule>) -> Option<String> {
        let rule = asked.unwrap_or(self.rule);
        if self.is_history && !rule.is_life_like() {
            return Some(format!(
                "the states are read as those of {HISTORY_RULE}, so 1, 3 and 5 become state 1 of \
                 {rule}, and the rest 0; to keep their numbers, name that rule in the file"
            ));
        }
        (rule.is_life_like() && !self.names_immortals && board.has_immortals()).then(|| {
            format!(
                "{} has no state B, so those cells are read as immortal; name the rule \
                 {IMMORTAL_RULE} if they are, or {HISTORY_RULE} if they are dead",
                self.rule
            )
        })
    }

    /// The states that the file's cells may have, if they will run under the rule that is `asked`.
    pub(super) fn states(&self, asked: Option<Rule>) -> States {
        let rule = asked.unwrap_or(self.rule);
        States { rule, count: rule.states() as i64, is_history: self.is_history }
    }
}

/// What Golly's states stand for in one file.
#[derive(Clone, Copy)]
pub(super) struct States {
    rule: Rule,
    count: i64,
    is_history: bool,
}

impl States {
    /// Our number for one of them.
    #[inline]
    pub(super) fn ours(self, line: u64, state: i64) -> Result<u8, Error> {
        match state {
            6 if self.is_history => Err(Error::at(line, BOUNDARY_CELLS)),
            0..6 if self.is_history => Ok(state as u8 % 2),
            _ if (0..self.count).contains(&state) => Ok(state as u8),
            _ => Err(self.unknown(line, state)),
        }
    }

    fn unknown(self, line: u64, state: i64) -> Error {
        let cells = if self.rule.is_life_like() {
            "dead, alive or immortal".into()
        } else {
            format!("from 0 to {}", self.count - 1)
        };
        let rule = self.rule;
        Error::at(line, format!("state {state} has no equal here: under {rule}, a cell is {cells}"))
    }
}

const BOUNDARY_CELLS: &str = "state 6 (F) of LifeHistory kills its neighbours, as no cell here \
                              does; remove those cells in Golly";

/// The rule of `board` with its bounded grid, as RLE has it.
pub(super) fn spell(board: &Board) -> Result<String, Error> {
    let name = if board.has_immortals() { IMMORTAL_RULE.into() } else { board.rule().to_string() };
    let kind = match board.edges() {
        Edges::Torus => 'T',
        Edges::Dead => 'P',
        other => return Err(Format::Rle.unknown_edges(other)),
    };
    Ok(format!("{name}:{kind}{},{}", board.width(), board.height()))
}

/// Reads a grid such as `T30,20`, or `P30` for a square. An error says why it cannot be run.
fn parse_grid(text: &str) -> Result<BoundedGrid, String> {
    let mut letters = text.trim().chars();
    let edges = match letters.next().map(|kind| kind.to_ascii_uppercase()) {
        Some('T') => Edges::Torus,
        Some('P') => Edges::Dead,
        Some('K') => return Err(unsupported("a Klein bottle")),
        Some('C') => return Err(unsupported("a cross-surface")),
        Some('S') => return Err(unsupported("a sphere")),
        _ => return Err(unsupported("this grid")),
    };
    let sides = letters.as_str();
    if sides.contains(['+', '-']) {
        return Err(unsupported("a shifted torus"));
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(0), _) | (_, Ok(0)) => Err(unsupported("an infinite side (0)")),
        (Ok(width), Ok(height)) => {
            let size = Size::new(width, height).map_err(|error| error.to_string())?;
            Ok(BoundedGrid { size, edges })
        }
        _ => Err(format!("its sides must be whole numbers up to the limit of {}", Size::MAX_SIDE)),
    }
}

fn unsupported(shape: &str) -> String {
    format!("{shape} is not supported; use a torus (:T30,20) or dead edges (:P30,20)")
}

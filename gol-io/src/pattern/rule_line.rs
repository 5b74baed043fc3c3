//! Rules as Golly writes them: a name or a B/S rule, then perhaps a bounded grid, as in `B3/S23:T30,20`.

use gol_core::{Board, Cell, Edges, Rule, Size};

use crate::Error;
use crate::error::quoted;

/// The name of Conway's rule with immortals. `data/LifeImmortal.rule` teaches it to Golly.
const IMMORTAL_RULE: &str = "LifeImmortal";

#[derive(Clone, Copy, Default)]
pub(super) struct RuleLine {
    pub rule: Rule,
    pub grid: Option<(Size, Edges)>,
    /// `LifeHistory`, whose odd states are alive and whose even ones are dead.
    history: bool,
}

impl RuleLine {
    pub(super) fn parse(line: u64, text: &[u8]) -> Result<Self, Error> {
        let unsupported = |cause: &str| {
            Error::at(
                line,
                format!("the rule {} cannot be run: {cause}", quoted(text.trim_ascii())),
            )
        };
        let text = String::from_utf8_lossy(text);
        let (name, grid) =
            text.split_once(':').map_or((&*text, None), |(name, grid)| (name, Some(grid)));
        let is = |known: &str| name.trim().eq_ignore_ascii_case(known);
        let history = is("LifeHistory");
        let rule =
            if history || is(IMMORTAL_RULE) || is("") { Ok(Rule::CONWAY) } else { name.parse() };
        Ok(Self {
            rule: rule.map_err(|_| {
                unsupported("only Life-like rules such as B3/S23, LifeImmortal and LifeHistory can")
            })?,
            grid: grid.map(parse_grid).transpose().map_err(|cause| unsupported(&cause))?,
            history,
        })
    }

    pub(super) fn of(board: &Board) -> String {
        let name =
            if board.has_immortals() { IMMORTAL_RULE.into() } else { board.rule().to_string() };
        let kind = if board.edges() == Edges::Torus { 'T' } else { 'P' };
        format!("{name}:{kind}{},{}", board.width(), board.height())
    }

    /// The cell that one of Golly's states stands for.
    pub(super) fn cell(&self, line: u64, state: i64) -> Result<Cell, Error> {
        let cell = match (self.history, u8::try_from(state)) {
            (true, Ok(state @ 0..=5)) => Some(Cell::from(state % 2 == 1)),
            (false, Ok(state)) => Cell::from_number(state),
            _ => None,
        };
        cell.ok_or_else(|| {
            Error::at(
                line,
                format!("state {state} has no equal here: a cell is dead, alive or immortal"),
            )
        })
    }
}

fn parse_grid(text: &str) -> Result<(Size, Edges), String> {
    let other = |shape: &str| {
        format!("{shape} is not supported; use a torus (:T30,20) or dead edges (:P30,20)")
    };
    let mut letters = text.trim().chars();
    let edges = match letters.next().map(|kind| kind.to_ascii_uppercase()) {
        Some('T') => Edges::Torus,
        Some('P') => Edges::Dead,
        Some('K') => return Err(other("a Klein bottle")),
        Some('C') => return Err(other("a cross-surface")),
        Some('S') => return Err(other("a sphere")),
        _ => return Err(other("this grid")),
    };
    let sides = letters.as_str();
    if sides.contains(['+', '-']) {
        return Err(other("a shifted torus"));
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(0), _) | (_, Ok(0)) => Err(other("an infinite side (0)")),
        (Ok(width), Ok(height)) => {
            Ok((Size::new(width, height).map_err(|error| error.to_string())?, edges))
        }
        _ => Err(format!("its sides must be whole numbers up to the limit of {}", Size::MAX_SIDE)),
    }
}

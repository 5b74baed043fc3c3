//! The table `[scope]`.

use gol_core::{Board, Edges, Rule};
use gol_exec::outside::protocol::Protocol;
use serde::Deserialize;
use toml::Spanned;

use crate::assignment::mistake::Mistake;
use crate::assignment::values::{Count, Counts, Parsed, ThreadCounts};
use crate::check::{MinSide, Scope, Shapes, Sides};

/// Every case is run on at least the shortest side, for at least the fewest generations. These
/// bounds keep a check to minutes.
const LONGEST_SHORTEST_SIDE: usize = 1024;
const MOST_MIN_GENERATIONS: u64 = 100;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScopeTable {
    rule: Option<Spanned<Parsed<Rule>>>,
    states: Option<Spanned<usize>>,
    edges: Option<Parsed<Edges>>,
    immortals: Option<Spanned<bool>>,
    min_size: Option<Parsed<MinSide>>,
    max_size: Option<Spanned<Count>>,
    sizes: Option<Spanned<Counts>>,
    rectangles: Option<Spanned<bool>>,
    min_generations: Option<Spanned<u64>>,
    threads: Option<ThreadCounts>,
}

impl ScopeTable {
    /// The scope, if `protocol` can carry all that it admits.
    pub(super) fn read(&self, protocol: &Protocol) -> Result<Scope, Mistake> {
        let with_an_immortal = "000 020 000";
        let rectangle = "0000 0100 0000";
        let has_rectangles = is_asked(&self.rectangles, rectangle, protocol)?;
        Ok(Scope {
            rule: self.rule(protocol)?,
            edges: self.edges.map(|Parsed(edges)| edges).unwrap_or_default(),
            immortals: is_asked(&self.immortals, with_an_immortal, protocol)?,
            sides: self.sides()?,
            shapes: if has_rectangles { Shapes::Rectangles } else { Shapes::Squares },
            min_generations: self.min_generations()?,
            threads: self.threads.clone().map(|ThreadCounts(counts)| counts).unwrap_or_default(),
            only_case: None,
        })
    }

    fn rule(&self, protocol: &Protocol) -> Result<Rule, Mistake> {
        let (rule, key) = match (&self.rule, &self.states) {
            (None, None) => return Ok(Rule::default()),
            (Some(_), Some(key)) => {
                return Err(Mistake::at(key, "a `rule` has its own states; give one of the two"));
            }
            (Some(key), None) => (Ok(key.get_ref().0), Spanned::new(key.span(), ())),
            (None, Some(key)) => (Rule::unknown(*key.get_ref()), Spanned::new(key.span(), ())),
        };
        let rule = rule.map_err(|error| Mistake::at(&key, error))?;
        check_carried(&key, "000 010 000", rule, protocol)?;
        match &self.immortals {
            Some(key) if *key.get_ref() && !rule.is_life_like() => {
                Err(Mistake::at(key, "only a Life-like rule has immortal cells"))
            }
            _ => Ok(rule),
        }
    }

    fn sides(&self) -> Result<Sides, Mistake> {
        if let Some(key) = &self.sizes {
            let Counts(sides) = key.get_ref();
            if self.min_size.is_some() || self.max_size.is_some() {
                return Err(Mistake::at(
                    key,
                    "give `sizes`, or `min_size` and `max_size`, not both",
                ));
            }
            if sides[0] > LONGEST_SHORTEST_SIDE {
                let cause = format!("checks need a size of at most {LONGEST_SHORTEST_SIDE}");
                return Err(Mistake::at(key, cause));
            }
            return Ok(Sides::Only(sides.clone()));
        }

        let least = self.min_size.map_or(1, |Parsed(MinSide(side))| side);
        let Some(key) = &self.max_size else {
            return Ok(Sides::Between { least, most: usize::MAX });
        };
        let Count(most) = *key.get_ref();
        if most < least {
            return Err(Mistake::at(key, format!("it is below `min_size`, which is {least}")));
        }
        Ok(Sides::Between { least, most })
    }

    fn min_generations(&self) -> Result<u64, Mistake> {
        let Some(key) = &self.min_generations else { return Ok(0) };
        if *key.get_ref() > MOST_MIN_GENERATIONS {
            return Err(Mistake::at(
                key,
                format!("write a number from 0 to {MOST_MIN_GENERATIONS}"),
            ));
        }
        Ok(*key.get_ref())
    }
}

/// Whether `key` asks for boards like `example`. It is a mistake if `protocol` cannot carry those.
fn is_asked(
    key: &Option<Spanned<bool>>,
    example: &str,
    protocol: &Protocol,
) -> Result<bool, Mistake> {
    let Some(key) = key.as_ref().filter(|key| *key.get_ref()) else { return Ok(false) };
    check_carried(key, example, Rule::default(), protocol).map(|()| true)
}

/// It is a mistake at `key` if `protocol` cannot carry the board `example` under `rule`.
fn check_carried<T>(
    key: &Spanned<T>,
    example: &str,
    rule: Rule,
    protocol: &Protocol,
) -> Result<(), Mistake> {
    let board: Board = example.parse().map_err(|error| Mistake::at(key, error))?;
    protocol
        .check_holds(&board.with_rule(rule))
        .map_err(|error| Mistake::at(key, format!("the protocol's formats rule this out: {error}")))
}

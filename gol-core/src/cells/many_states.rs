//! Rules of many states. Each runs as a [`GridRule`] on the numbers of its states.

use std::sync::RwLock;

use crate::{Cell, Error, GridRule, Rule};

pub(super) const WIREWORLD: &str = "WireWorld";

/// The rules that a user's program has given names, each with its number of states.
static REGISTERED: RwLock<Vec<(GridRule<u8>, u16)>> = RwLock::new(Vec::new());

/// What kind of rule a [`Rule`] is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    LifeLike,
    WireWorld,
    /// With so many states.
    Generations(u16),
    /// Likewise.
    Unknown(u16),
    /// At this place in [`REGISTERED`].
    Registered(u16),
}

impl Rule {
    /// The most states that a rule may have, so that a cell fits in a byte.
    pub const MAX_STATES: usize = 256;
    /// The longest name of a registered rule, in bytes.
    pub const MAX_NAME_LEN: usize = 64;

    /// A rule of which only the number of `states` is known. Its boards can be read, drawn and
    /// given to an outside program, but no engine can advance them.
    ///
    /// # Errors
    /// [`Error::Invalid`], unless there are from 2 to 256 states.
    pub fn unknown(states: usize) -> Result<Self, Error> {
        Ok(Self::of(Family::Unknown(checked(states)?)))
    }

    /// Makes `rule`, whose cells are the numbers below `states`, a rule for boards. For as long as
    /// this process lasts, its name parses, and so files that name it can be read.
    ///
    /// ```
    /// use gol_core::{Board, GridRule, Rule, Size, reference};
    ///
    /// let clock = Rule::register(GridRule::new("Clock", |hour, _| (hour + 1) % 12), 12)?;
    /// assert_eq!("Clock".parse(), Ok(clock));
    ///
    /// let mut board = Board::new(Size::new(1, 1)?)?.with_rule(clock);
    /// reference::advance(&mut board, 19)?;
    /// assert_eq!(board.state(0, 0), 7);
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] as for [`Self::unknown`], or if the name is taken or could not stand in a
    /// file's header.
    pub fn register(rule: GridRule<u8>, states: usize) -> Result<Self, Error> {
        let states = checked(states)?;
        let name = rule.name();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if name.is_empty() || name.len() > Self::MAX_NAME_LEN || !name.chars().all(is_plain) {
            return Err(Error::Invalid(format!(
                "a rule cannot be called {name:?}; use up to {} letters, digits, `-` and `_`",
                Self::MAX_NAME_LEN
            )));
        }
        // gol-io knows these two, which are Conway's rule with more marks.
        let is_reserved = ["lifehistory", "lifeimmortal"].contains(&&*name.to_ascii_lowercase());
        if is_reserved || name.parse::<Self>().is_ok() {
            let cause = format!("there is already a rule {name:?}; give yours another name");
            return Err(Error::Invalid(cause));
        }
        let mut all = REGISTERED.write().expect("no panic");
        let index = u16::try_from(all.len())
            .map_err(|_| Error::Invalid("too many rules are registered".into()))?;
        all.push((rule, states));
        Ok(Self::of(Family::Registered(index)))
    }

    /// A cell is a number below this. A Life-like rule has 3, with that of the immortals.
    pub fn states(self) -> usize {
        match self.family {
            Family::LifeLike => 3,
            Family::WireWorld => 4,
            Family::Generations(states) | Family::Unknown(states) => states.into(),
            Family::Registered(index) => registered(index).1.into(),
        }
    }

    /// Whether an engine can run it: it is not [unknown](Self::unknown).
    pub fn is_known(self) -> bool {
        !matches!(self.family, Family::Unknown(_))
    }

    /// The same rule, for a grid of the numbers of its states.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the rule is [unknown](Self::unknown).
    pub fn for_grids(self) -> Result<GridRule<u8>, Error> {
        let (name, states) = (&self.to_string(), self.states());
        match self.family {
            Family::LifeLike => Ok(GridRule::new(name, move |cell, neighbours: [u8; 8]| {
                let live = neighbours.iter().filter(|&&neighbour| neighbour > 0).count();
                Cell::from_number(cell).map_or(cell, |cell| self.next(cell, live) as u8)
            })),
            Family::WireWorld => Ok(GridRule::counting(name, states, 1, wireworld)),
            Family::Generations(_) => Ok(GridRule::counting(name, states, 1, move |cell, ones| {
                if cell < 2 && self.of_state_one().next(Cell::from(cell == 1), ones).is_live() {
                    1
                } else if cell == 0 {
                    0
                } else {
                    ((usize::from(cell) + 1) % states) as u8
                }
            })),
            Family::Registered(index) => Ok(registered(index).0),
            Family::Unknown(_) => Err(Error::Invalid(format!(
                "all that is known of the rule is that it has {states} states, so only a program \
                 can run it; name a rule, or a reference program"
            ))),
        }
    }
}

fn wireworld(cell: u8, heads: usize) -> u8 {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;

    match (cell, heads) {
        (HEAD, _) => TAIL,
        (TAIL, _) => WIRE,
        (WIRE, 1 | 2) => HEAD,
        _ => cell,
    }
}

/// `states`, if a rule may have so many.
pub(super) fn checked(states: usize) -> Result<u16, Error> {
    match states {
        2..=Rule::MAX_STATES => Ok(states as u16),
        _ => Err(Error::Invalid(format!("a rule has from 2 to 256 states, not {states}"))),
    }
}

pub(super) fn registered(index: u16) -> (GridRule<u8>, u16) {
    REGISTERED.read().expect("no panic")[usize::from(index)].clone()
}

/// The rules that go by a name of their own.
pub(super) fn named() -> impl Iterator<Item = Rule> {
    let count = REGISTERED.read().expect("no panic").len();
    let registered = (0..count).map(|index| Family::Registered(index as u16));
    [Family::WireWorld].into_iter().chain(registered).map(Rule::of)
}

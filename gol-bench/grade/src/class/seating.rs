//! Which students of the roster each submission is from, once the teacher has had a say.

use std::collections::HashMap;

use super::matching::Matcher;
use super::submission::Class;

/// Whose one submission is.
#[derive(Clone)]
pub(crate) enum Seat {
    /// These students', by their places in the roster. There are none if there is no roster.
    Of(Vec<usize>),
    /// Nobody's, for this reason, until the teacher says otherwise.
    Doubtful(String),
    /// The teacher says that it does not count.
    Ignored,
}

/// The seats of a whole class.
#[derive(Default)]
pub(crate) struct Seating {
    /// For each submission.
    pub seats: Vec<Seat>,
    /// The students of the roster who have none, with their names.
    pub absent: Vec<(usize, String)>,
}

impl Seating {
    /// `decided` has the seats that the teacher gave, by the names of the submissions.
    pub(crate) fn of(class: &Class, decided: &HashMap<String, Seat>) -> Self {
        let matched = match &class.roster {
            Some(roster) => Matcher::new(roster).owners(&class.submissions),
            None => vec![Vec::new(); class.submissions.len()],
        };
        let mut seats = Vec::new();
        let mut claims: HashMap<usize, Vec<&str>> = HashMap::new();
        for (name, owners) in class.names().zip(matched) {
            let seat = decided.get(name).cloned().unwrap_or(Seat::Of(owners));
            if let Seat::Of(owners) = &seat {
                owners.iter().for_each(|&student| claims.entry(student).or_default().push(name));
            }
            seats.push(seat);
        }

        let Some(roster) = &class.roster else { return Self { seats, absent: Vec::new() } };
        let mut absent: Vec<Option<String>> = roster.names().into_iter().map(Some).collect();
        for seat in &mut seats {
            let Seat::Of(owners) = seat else { continue };
            if let Some([one, other, ..]) =
                owners.iter().map(|it| &claims[it][..]).find(|it| it.len() > 1)
            {
                *seat = Seat::Doubtful(format!("{one} and {other} match the same student"));
            } else if owners.is_empty() {
                *seat = Seat::Doubtful("it matches no one student of the roster".into());
            } else {
                owners.iter().for_each(|&student| absent[student] = None);
            }
        }
        let absent =
            absent.into_iter().enumerate().filter_map(|(index, name)| Some((index, name?)));
        Self { seats, absent: absent.collect() }
    }
}

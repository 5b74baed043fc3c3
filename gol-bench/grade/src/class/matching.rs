//! Which students of a roster a submission is from.
//!
//! A submission matches only by a whole identifier or a whole name, and only if that fits one
//! student. Where a download numbers its students and the roster has those numbers, they alone
//! decide.

use std::collections::HashMap;

use super::roster::{NAME_TITLES, Roster};
use super::submission::{Author, Submission, Submitter};
use crate::words::words;

/// A longer text is no name, and is only matched as it stands.
const MOST_WORDS_IN_A_NAME: usize = 8;
/// The title of a column of identifiers ends in one of these.
const IDENTIFIERS: [&str; 10] = [
    "id",
    "identifier",
    "login",
    "username",
    "user",
    "account",
    "email",
    "emailaddress",
    "number",
    "folder",
];

/// The students who have each text.
#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, text: String, student: usize) {
        let students = self.0.entry(text).or_default();
        if students.last() != Some(&student) {
            students.push(student);
        }
    }

    fn get(&self, text: &str) -> &[usize] {
        self.0.get(text).filter(|_| !text.is_empty()).map_or(&[], Vec::as_slice)
    }
}

/// Finds students in a roster.
pub(crate) struct Matcher<'a> {
    roster: &'a Roster,
    /// The cells that tell students apart, in lower case.
    identifiers: Index,
    /// The words of each name, starting from each of them, and also run together: `Lovelace, Ada`
    /// is `Ada_Lovelace` and `lovelaceada`.
    names: Index,
}

impl<'a> Matcher<'a> {
    pub(crate) fn new(roster: &'a Roster) -> Self {
        let mut matcher = Self { roster, identifiers: Index::default(), names: Index::default() };
        let identifying = identifying_columns(roster);
        let mut name_columns: Vec<usize> =
            NAME_TITLES.iter().filter_map(|title| roster.column(&[title])).collect();
        // GitHub Classroom's is whatever the teacher knows a student by.
        name_columns.extend(roster.column(&["githubusername"]).and(roster.column(&["identifier"])));

        for (student, (cells, name)) in roster.students.iter().zip(roster.names()).enumerate() {
            for &column in &identifying {
                matcher.identifiers.add(cells[column].to_lowercase(), student);
            }
            for name in name_columns.iter().map(|&column| &cells[column]).chain([&name]) {
                matcher.identifiers.add(name.to_lowercase(), student);
                let mut words = words(name);
                for _ in (0..words.len()).take(MOST_WORDS_IN_A_NAME) {
                    matcher.names.add(words.concat(), student);
                    matcher.names.add(words.join(" "), student);
                    words.rotate_left(1);
                }
            }
        }
        matcher
    }

    /// The one student who has `text` for an identifier, or else for a name.
    pub(crate) fn student(&self, text: &str) -> Option<usize> {
        match self.identifiers.get(&text.to_lowercase()) {
            [] => self.named(text),
            students => only(students),
        }
    }

    fn named(&self, name: &str) -> Option<usize> {
        only(self.names.get(&words(name).join(" ")))
    }

    /// The students of each submission: one, a team, or none if that is in doubt.
    pub(crate) fn owners(&self, submissions: &[Submission]) -> Vec<Vec<usize>> {
        let canvas = self.roster.canvas_columns().and(self.index_of("id", whole));
        let moodle = self.index_of("identifier", participant_number);
        let gradescope = self.index_of("submissionid", whole);
        let github = self.index_of("githubusername", whole).unwrap_or_default();
        let prefix = repository_prefix(submissions, &github);

        let by_number = |numbers: &Option<Index>, number: &str, name: &str| match numbers {
            Some(numbers) => only(numbers.get(number)),
            None => self.named(name),
        };
        let by_repository =
            |name: &str| only(github.get(name.to_lowercase().strip_prefix(prefix.as_ref()?)?));
        let owners = |Submission { name, author, .. }: &Submission| match author {
            Author::Canvas { name, user } => Vec::from_iter(by_number(&canvas, user, name)),
            Author::Moodle { name, participant } => {
                Vec::from_iter(by_number(&moodle, participant, name))
            }
            Author::Gradescope { submission, submitters } => match &gradescope {
                Some(numbers) => numbers.get(submission).into(),
                None => self.team(submitters).unwrap_or_default(),
            },
            Author::Unstated => Vec::from_iter(
                self.student(name).or_else(|| by_repository(name)).or_else(|| self.numbered(name)),
            ),
        };
        submissions.iter().map(owners).collect()
    }

    /// The student of a folder like `lovelaceada_1815`: a whole name, and then a number.
    fn numbered(&self, folder: &str) -> Option<usize> {
        let (name, rest) = folder.split_once('_')?;
        rest.split('_').next()?.parse::<u64>().ok()?;
        self.named(name)
    }

    /// All the `submitters`, unless one of them is not found.
    fn team(&self, submitters: &[Submitter]) -> Option<Vec<usize>> {
        let student = |Submitter { name, email, .. }: &Submitter| {
            only(self.identifiers.get(&email.to_lowercase())).or_else(|| self.named(name))
        };
        submitters.iter().map(student).collect()
    }

    /// The students by what `key` makes of their cells under `title`, if it makes anything.
    fn index_of(&self, title: &str, key: fn(&str) -> Option<&str>) -> Option<Index> {
        let column = self.roster.column(&[title])?;
        let mut index = Index::default();
        for (student, cells) in self.roster.students.iter().enumerate() {
            if let Some(key) = key(&cells[column]) {
                index.add(key.to_lowercase(), student);
            }
        }
        (!index.0.is_empty()).then_some(index)
    }
}

fn only(students: &[usize]) -> Option<usize> {
    if let [student] = students { Some(*student) } else { None }
}

fn whole(cell: &str) -> Option<&str> {
    (!cell.is_empty()).then_some(cell)
}

/// The number in Moodle's `Participant 41`, in any language.
fn participant_number(cell: &str) -> Option<&str> {
    let label = cell.trim_end_matches(|letter: char| letter.is_ascii_digit());
    whole(&cell[label.len()..]).filter(|_| !label.is_empty())
}

fn identifying_columns(roster: &Roster) -> Vec<usize> {
    let is_identifying = |&column: &usize| {
        let title = words(&roster.titles[column]).concat();
        IDENTIFIERS.iter().any(|ending| title.ends_with(ending))
    };
    (0..roster.titles.len()).filter(is_identifying).collect()
}

/// GitHub Classroom calls a repository `ASSIGNMENT-USERNAME`, and both may have hyphens. This is
/// the `ASSIGNMENT-` that leaves the most submissions with one of the `usernames`.
fn repository_prefix(submissions: &[Submission], usernames: &Index) -> Option<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for submission in submissions {
        let name = submission.name.to_lowercase();
        for (hyphen, _) in name.match_indices('-') {
            let (prefix, username) = name.split_at(hyphen + 1);
            if !usernames.get(username).is_empty() {
                *counts.entry(prefix.into()).or_default() += 1;
            }
        }
    }
    // It must start most names, or it may end in a part of some stranger's username.
    let (prefix, _) = counts
        .into_iter()
        .max_by_key(|(prefix, count)| (*count, std::cmp::Reverse(prefix.clone())))?;
    let starting = submissions.iter().filter(|it| it.name.to_lowercase().starts_with(&prefix));
    (2 * starting.count() > submissions.len()).then_some(prefix)
}

#[cfg(test)]
mod tests {
    use gol_core::Control;

    use super::*;
    use crate::class::Class;

    /// The students of each of these `entries`, in the order of their names. `NAME=TEXT` is a
    /// file, and any other a folder.
    fn owners(roster: &str, entries: &[&str]) -> Vec<Vec<usize>> {
        let folder = tempfile::tempdir().unwrap();
        for entry in entries {
            match entry.split_once('=') {
                Some((name, text)) => std::fs::write(folder.path().join(name), text),
                None => std::fs::create_dir(folder.path().join(entry)),
            }
            .unwrap();
        }
        let class = Class::downloaded(folder.path(), &Control::default()).unwrap();
        Matcher::new(&Roster::parse(roster).unwrap().0).owners(&class.submissions)
    }

    fn owner(roster: &str, entry: &str) -> Option<usize> {
        only(&owners(roster, &[entry])[0])
    }

    const CANVAS: &str = "Student,ID,SIS Login ID,Section,Quiz (1)\n\"Lovelace, Ada\",7,al1,A,41\n\
        \"Lee, Sam\",8,sl1,B,42\n\"Lee, Sam\",9,sl2,C,43\n";

    #[test]
    fn a_whole_name_or_identifier_matches() {
        for entry in ["Ada Lovelace", "lovelace_ada", "lovelaceada_1815", "AL1", "7"] {
            assert_eq!(owner(CANVAS, entry), Some(0), "{entry}");
        }
        let accents = "name\nZoé Brûlé\n李 雷\nकिम\n🙂\n";
        for (student, entry) in ["Brule, Zoe\u{301}", "李雷", "किम", "🙂"].into_iter().enumerate()
        {
            assert_eq!(owner(accents, entry), Some(student), "{entry}");
        }
        assert_eq!(owner(accents, "कम"), None);
    }

    #[test]
    fn a_part_of_one_never_does() {
        for entry in ["Sam Lee", "Ada", "Ada_Stone", "al1_late", "al1_2", "A", "A_Stone", "41"] {
            assert_eq!(owner(CANVAS, entry), None, "{entry}");
        }
        let split = "First name,Last name,ID\nTessa,Quill,1\nVida,Wren,3\n";
        for entry in ["Vida", "Wren", "Vida_Stone", "Vida_3"] {
            assert_eq!(owner(split, entry), None, "{entry}");
        }
        assert_eq!(owner(split, "Vida_Wren"), Some(1));
        let other_columns = "First,Last,Nickname,Quiz 1\nAnna,Lee,Annie,9\n";
        for entry in ["Anna", "Annie", "9", "Ann A Lee"] {
            assert_eq!(owner(other_columns, entry), None, "{entry}");
        }
    }

    #[test]
    fn a_sites_own_numbers_decide_where_the_roster_has_them() {
        assert_eq!(owner(CANVAS, "leesam_9_55_life.h="), Some(2));
        assert_eq!(owner(CANVAS, "lovelaceada_1815_55_life.h="), None);
        assert_eq!(
            owner("name,ID\nAda Lovelace,1\nBo,1815", "lovelaceada_1815_55_life.h="),
            Some(0)
        );

        let moodle = "Identifier,Full name\nParticipant 41,Kim Lee\nParticipant 4,Kim Lee\n";
        assert_eq!(owner(moodle, "Kim Lee_4_assignsubmission_file"), Some(1));
        assert_eq!(owner(moodle, "Kim Lee_5_assignsubmission_file"), None);
        assert_eq!(owner(CANVAS, "Ada Lovelace_8_assignsubmission_file"), Some(0));
    }

    #[test]
    fn a_repository_ends_in_a_whole_username() {
        let roster = "identifier,github_username,name\nA,ann-b,\nB,Lee,\nC,cy,\n";
        let entries = ["hw-3-ann-b", "hw-3-cy", "hw-3-kim-lee"];
        assert_eq!(owners(roster, &entries), [vec![0], vec![2], vec![]]);
    }

    #[test]
    fn a_team_on_gradescope_shares_its_submission() {
        let metadata = "submission_metadata.yml=---\nsubmission_5:\n  :submitters:\n  \
            - :name: Ada Lovelace\n    :sid: '1'\n    :email: a@example.edu\n  \
            - :name: S. Lee\n    :sid:\n    :email: s@example.edu\n";
        let by_email = "name,email\nSam Lee,s@example.edu\nAda Lovelace,\n";
        assert_eq!(owners(by_email, &["submission_5", metadata]), [[1, 0]]);
        let by_number = "First Name,Last Name,Submission ID\nA,B,5\nC,D,6\nE,F,5\n";
        assert_eq!(owners(by_number, &["submission_5", metadata]), [[0, 2]]);
    }
}

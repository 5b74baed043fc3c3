//! How one student did.

use gol_exec::machine::identity::Identity;
use gol_measure::{Grade, Record, Row};

/// A student's name, and how far the two programs got.
pub(crate) struct Mark {
    pub name: String,
    pub standing: Standing,
}

/// How far a student's programs got. Checking leads to one of the first three, and timing leads
/// from `Right` to one of the rest.
pub(crate) enum Standing {
    /// A stop was requested before both programs had been checked.
    Unchecked,
    /// The first failure, in either program.
    Wrong { failure: String },
    /// Both are right, and wait to be timed.
    Right,
    /// Both are right, but cannot be given the board that the class is timed on.
    Untimeable { obstacle: String },
    /// Both passed the checks, but one failed on the board that it was timed on.
    WrongWhenTimed { failure: String, record: Box<Record> },
    /// Both were right throughout. The record's first row is the sequential program.
    Timed { record: Box<Record> },
    /// One is wrong, and the other was timed against itself. Only parts are graded so.
    TimedAlone { failure: String, record: Box<Record> },
}

impl Standing {
    /// A failure in the checks. A gradebook is passed on, so it names no user and no host.
    pub(super) fn wrong(failure: &str) -> Self {
        Self::Wrong { failure: Identity::of_this_process().hide(failure) }
    }

    /// Where a finished timing leaves a student.
    pub(super) fn after_timing(record: Record) -> Self {
        let record = Box::new(record);
        for row in record.rows() {
            if let Some(detail) = &row.failure {
                let failure = format!("{}: {} while being timed: {detail}", row.engine, row.status);
                return Self::WrongWhenTimed { failure, record };
            }
        }
        Self::Timed { record }
    }
}

impl Mark {
    /// None, while nothing is known against the programs and they have not been timed.
    pub(super) fn grade(&self) -> Option<Grade> {
        match &self.standing {
            Standing::Unchecked | Standing::Right | Standing::Untimeable { .. } => None,
            Standing::Wrong { .. } | Standing::WrongWhenTimed { .. } => Some(Grade::Fail),
            Standing::Timed { record } | Standing::TimedAlone { record, .. } => {
                Some(record.verdicts().first()?.grade)
            }
        }
    }

    /// Why the grade is what it is, or why there is none.
    pub(super) fn reason(&self) -> String {
        match &self.standing {
            Standing::Unchecked => "not checked".into(),
            Standing::Wrong { .. } | Standing::WrongWhenTimed { .. } => "not correct".into(),
            Standing::Right => "not timed".into(),
            Standing::Untimeable { obstacle } => format!("not timed: {obstacle}"),
            Standing::Timed { record } | Standing::TimedAlone { record, .. } => {
                match record.verdicts().first() {
                    Some(verdict) => verdict.reason.clone(),
                    None => "not timed".into(),
                }
            }
        }
    }

    /// What the parallel program lost most to, and what to try.
    pub(super) fn advice(&self) -> Option<&str> {
        self.sound_record()?.reasons().first().map(|reason| reason.text.as_str())
    }

    /// Whether both programs are right, if that is known.
    pub(super) fn is_correct(&self) -> Option<bool> {
        match self.standing {
            Standing::Unchecked => None,
            Standing::Wrong { .. }
            | Standing::WrongWhenTimed { .. }
            | Standing::TimedAlone { .. } => Some(false),
            Standing::Right | Standing::Untimeable { .. } | Standing::Timed { .. } => Some(true),
        }
    }

    pub(super) fn failure(&self) -> Option<&str> {
        match &self.standing {
            Standing::Wrong { failure }
            | Standing::WrongWhenTimed { failure, .. }
            | Standing::TimedAlone { failure, .. } => Some(failure),
            _ => None,
        }
    }

    /// The timing, even if a program failed during it.
    pub(super) fn record(&self) -> Option<&Record> {
        match &self.standing {
            Standing::WrongWhenTimed { record, .. } => Some(record),
            _ => self.sound_record(),
        }
    }

    /// The timing, if no program failed during it.
    fn sound_record(&self) -> Option<&Record> {
        match &self.standing {
            Standing::Timed { record } | Standing::TimedAlone { record, .. } => Some(record),
            _ => None,
        }
    }

    /// The sequential program's figures. There are none unless both programs were right.
    pub(super) fn sequential(&self) -> Option<&Row> {
        let Standing::Timed { record } = &self.standing else { return None };
        record.rows().first()
    }

    /// The parallel program's figures on the required threads.
    pub(super) fn parallel(&self) -> Option<&Row> {
        let record = self.sound_record()?;
        let required = record.spec().requirement?;
        record.rows().iter().skip(1).find(|row| row.threads == required.threads)
    }
}

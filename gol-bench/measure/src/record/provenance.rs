//! When and how a run was measured, and nothing of by whom or where.

use std::time::SystemTime;

use gol_exec::machine::identity::Identity;
use serde::{Deserialize, Serialize};

use super::Record;

/// The circumstances of a run. One of the first release has none of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// When it started, in UTC: `2026-03-01T09:30:00Z`.
    pub date: Option<String>,
    /// What built this crate and its engines, as `rustc --version` says it.
    pub compiler: Option<String>,
    /// The threads that ran or waited for a CPU, on average, in the minute before it started.
    pub load_average: Option<f64>,
}

impl Provenance {
    /// Of a run that starts at `start`.
    pub(crate) fn new(start: SystemTime, load_average: Option<f64>) -> Self {
        let is_a_date = start >= SystemTime::UNIX_EPOCH;
        Self {
            date: is_a_date.then(|| humantime::format_rfc3339_seconds(start).to_string()),
            compiler: option_env!("GOL_BENCH_COMPILER").map(String::from),
            load_average,
        }
    }

    /// `2026-03-01T09:30:00Z, load 0.4`, as far as that is known.
    pub(crate) fn start_in_words(&self) -> Option<String> {
        let date = self.date.as_ref()?;
        match self.load_average {
            Some(load) => Some(format!("{date}, load {load:.1}")),
            None => Some(date.clone()),
        }
    }
}

impl Record {
    /// Takes the user's and the host's names out of all the text that came from outside. Call it
    /// before that text is put into advice.
    ///
    /// The names of contenders stay: they were chosen to be shown, and scripts look rows up by
    /// them.
    pub fn hide(&mut self, identity: &Identity) {
        let mut texts: Vec<&mut String> = Vec::new();
        texts.extend(self.command.iter_mut().flatten());
        texts.extend(self.workloads.iter_mut().map(|workload| &mut workload.source));
        for row in self.rows.iter_mut().chain(&mut self.one_cpu_rows) {
            texts.extend(&mut row.command);
            texts.extend(&mut row.failure);
        }
        for text in texts {
            *text = identity.hide(text);
        }
    }
}

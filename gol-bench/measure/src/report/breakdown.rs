//! The table of what each parallel row lost, and to what.

use gol_sheet::{Column, Priority, Table};

use super::heading;
use super::survey::needs_kernels;
use crate::analysis::{Cause, Losses, Row};
use crate::record::Record;
use crate::samples::Tuning;

const TITLE: &str = "Where the CPUs' time went, in %";
/// A share below this would be shown as 0.0.
const LEAST_SHOWN: f64 = 0.0005;

impl Record {
    /// What each row of several threads lost to each cause, to stand under another table.
    pub fn losses_table(&self) -> Table {
        let rows: Vec<&Row> =
            self.rows().iter().filter(|row| row.threads > 1 && row.losses.is_some()).collect();
        let needs_labels = needs_kernels(&rows) || self.spec.workloads.len() > 1;
        let name = |row: &Row| {
            if needs_labels || row.tuning != Tuning::default() {
                row.label.clone()
            } else {
                row.engine.clone()
            }
        };
        let mut columns = vec![
            Column::text("contender", name),
            Column::exact("threads", |row: &Row| Some(row.threads)).with_priority(Priority::Key),
            Column::numbers("useful", |row: &Row| percent(row.efficiency)),
        ];
        for (cause, _) in Losses::default().by_cause() {
            let share = move |row: &Row| percent(row.losses.map(|losses| losses.to(cause)));
            let title = title(cause);
            columns.push(
                Column::numbers(&title, share).with_legend(format!("{title}: {}", cause.meaning())),
            );
        }
        let gain = |row: &Row| percent(row.losses.map(|losses| losses.baseline));
        let legend = "baseline: gained because the baseline was slow, in its code or by chance";
        columns.push(Column::numbers("baseline", gain).with_legend(legend));

        let table = Table::new(rows.iter().copied(), columns).without_blank_columns();
        let table = table.with_caption("losses", heading::caption(self, TITLE));
        if rows.is_empty() {
            return table.with_notes(vec!["No row of several threads has a breakdown.".into()]);
        }
        table.with_heading(vec![format!("{TITLE}. Each row adds up to 100.")])
    }
}

/// A share that rounds to nothing is left blank, so that the others stand out.
fn percent(share: Option<f64>) -> String {
    let shown = share.filter(|share| share.abs() >= LEAST_SHOWN);
    shown.map_or(String::new(), |share| format!("{:.1}", 100.0 * share))
}

/// The longest words are cut, so that the usual causes fit 80 columns side by side.
fn title(cause: Cause) -> String {
    match cause {
        Cause::SharedCores => "SMT".into(),
        Cause::OneThread => "1-thread".into(),
        Cause::ThreadStart => "start".into(),
        Cause::ExtraWork => "extra".into(),
        _ => cause.to_string(),
    }
}

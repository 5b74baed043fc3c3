//! The table of what each parallel row lost, and to what.

use crate::measuring::record::{Losses, Record, Row, Sight};
use crate::text::{Column, Format, Table};

impl Record {
    /// A table of what each row of several threads lost to each cause, in percent of its CPUs' time.
    pub fn render_losses(&self, format: Format) -> String {
        let rows: Vec<&Row> =
            self.rows.iter().filter(|row| row.threads > 1 && row.losses.is_some()).collect();
        let mut columns = vec![
            Column::text("contender", |row: &Row| self.label(row)),
            Column::exact("threads", |row: &Row| Some(row.threads)),
            Column::numbers("useful", |row: &Row| percent(row.efficiency)),
        ];
        for (cause, _) in Losses::default().by_cause() {
            let share = move |row: &Row| Some(row.losses?.to(cause));
            columns.push(Column::numbers(&cause.to_string(), move |row| percent(share(row))));
        }
        columns.push(Column::numbers("baseline", |row: &Row| {
            percent(row.losses.map(|it| it.baseline))
        }));

        let heading = vec!["Where the CPUs' time went, in %. Each row adds up to 100.".into()];
        let table = Table::new(rows.iter().copied(), columns).without_blank_columns();
        table.with_heading(heading).with_notes(caveats(&rows)).render(format)
    }
}

/// A share that rounds to nothing is left blank, so that the others stand out.
fn percent(share: Option<f64>) -> String {
    match share {
        Some(share) if share.abs() >= 0.0005 => format!("{:.1}", 100.0 * share),
        _ => String::new(),
    }
}

fn caveats(rows: &[&Row]) -> Vec<String> {
    if rows.is_empty() {
        return vec!["No row of several threads has a breakdown.".into()];
    }
    let mut notes = vec![
        "machine: slower, unequal, busy or too few cores. The probes share the memory's bandwidth \
         too, so code that is bound by memory shows here."
            .to_owned(),
    ];
    if rows.iter().any(|row| row.losses.is_some_and(|losses| losses.baseline < 0.0)) {
        notes.push(
            "baseline: gained because the baseline was slow, in its code or by chance.".into(),
        );
    }
    if rows.iter().any(|row| row.profile.is_some_and(|profile| profile.sight != Sight::Bands)) {
        notes.push(
            "extra-work: seen from outside, a thread that spins while it waits is at work.".into(),
        );
    }
    notes
}

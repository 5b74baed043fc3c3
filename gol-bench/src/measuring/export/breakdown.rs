//! The table of what each parallel row lost, and to what.

use crate::measuring::record::{Cause, Losses, Record, Row, Sight};
use crate::text::{Column, Format, Priority, Table};

/// A share below this would be shown as 0.0.
const LEAST_SHOWN: f64 = 0.0005;

impl Record {
    /// A table of what each row of several threads lost to each cause, in percent of its CPUs' time.
    pub fn render_losses(&self, format: Format) -> String {
        self.losses_table().render(format)
    }

    pub(crate) fn losses_table(&self) -> Table {
        let rows: Vec<&Row> =
            self.rows.iter().filter(|row| row.threads > 1 && row.losses.is_some()).collect();
        let mut columns = vec![
            Column::text("contender", |row: &Row| self.label(row)),
            Column::exact("threads", |row: &Row| Some(row.threads)).with_priority(Priority::Key),
            Column::numbers("useful", |row: &Row| percent(row.efficiency)),
        ];
        for (cause, _) in Losses::default().by_cause() {
            let share = move |row: &Row| percent(row.losses.map(|losses| losses.to(cause)));
            let column = Column::numbers(&cause.to_string(), share);
            columns.push(column.with_legend(format!("{cause}: {}", meaning(cause, &rows))));
        }
        let gain = |row: &Row| percent(row.losses.map(|losses| losses.baseline));
        columns.push(Column::numbers("baseline", gain).with_legend(
            "baseline: gained because the baseline was slow, in its code or by chance",
        ));

        let title = "Where the CPUs' time went, in %";
        let table = Table::new(rows.iter().copied(), columns)
            .without_blank_columns()
            .with_caption("losses", self.caption(title));
        if rows.is_empty() {
            return table.with_notes(vec!["No row of several threads has a breakdown.".into()]);
        }
        table.with_heading(vec![format!("{title}. Each row adds up to 100.")])
    }
}

/// A share that rounds to nothing is left blank, so that the others stand out.
fn percent(share: Option<f64>) -> String {
    match share {
        Some(share) if share.abs() >= LEAST_SHOWN => format!("{:.1}", 100.0 * share),
        _ => String::new(),
    }
}

fn meaning(cause: Cause, rows: &[&Row]) -> &'static str {
    let is_seen_from_outside = |row: &&Row| row.profile.is_some_and(|it| it.sight != Sight::Bands);
    match cause {
        Cause::None => "nothing worth naming",
        Cause::Machine => "slower, unequal, busy or too few cores, or a lack of memory bandwidth",
        Cause::OneThread => "nothing ran in parallel",
        Cause::Serial => "a long stretch on one thread",
        Cause::Imbalance => "unequal shares of the work",
        Cause::Waiting => "at barriers, locks or messages",
        Cause::ThreadStart => "starting and joining threads",
        Cause::ExtraWork if rows.iter().any(is_seen_from_outside) => {
            "repeated work, contention, or a thread that spins while it waits"
        }
        Cause::ExtraWork => "ghost rows, their exchange, or contention for caches",
    }
}

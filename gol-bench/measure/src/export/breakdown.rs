//! The table of what each parallel row lost, and to what.

use gol_sheet::{Column, Format, Priority, Table, distinct};

use crate::record::{Cause, Losses, Record, Row, Sight};

const TITLE: &str = "Where the CPUs' time went, in %";
/// A share below this would be shown as 0.0.
const LEAST_SHOWN: f64 = 0.0005;

impl Record {
    /// A table of what each row of several threads lost to each cause, in % of its CPUs' time.
    pub fn render_losses(&self, format: Format) -> String {
        let mut heading = self.summary();
        heading.push(losses_heading());
        let table = self.losses_in_every_column().with_heading(heading);
        if format.is_for_programs() {
            return table.render(format);
        }
        table.without_blank_columns().render(format)
    }

    /// For people, to stand under another table of this record.
    pub fn losses_table(&self) -> Table {
        self.losses_in_every_column().without_blank_columns()
    }

    fn losses_in_every_column(&self) -> Table {
        let rows: Vec<&Row> =
            self.rows.iter().filter(|row| row.threads > 1 && row.losses.is_some()).collect();
        let kernels_differ = distinct(rows.iter().map(|row| &row.kernel)).len() > 1;
        let name = |row: &Row| {
            let kernel = if kernels_differ { row.kernel.clone() } else { None };
            self.label_by_size(&Row { kernel, ..row.clone() })
        };
        let workload_names = self.workload_names();
        let workload = |row: &Row| workload_names[row.workload].clone();
        let mut columns = vec![
            Column::text("contender", name),
            Column::text("workload", workload).with_priority(Priority::Key),
            Column::exact("threads", |row: &Row| Some(row.threads)).with_priority(Priority::Key),
            Column::numbers("useful", |row: &Row| percent(row.efficiency)),
        ];
        for (cause, _) in Losses::default().by_cause() {
            let share = move |row: &Row| percent(row.losses.map(|losses| losses.to(cause)));
            let title = title(cause);
            let legend = format!("{title}: {}", meaning(cause, &rows));
            columns.push(Column::numbers(&title, share).with_legend(legend));
        }
        let gain = |row: &Row| percent(row.losses.map(|losses| losses.baseline));
        columns.push(Column::numbers("baseline", gain).with_legend(
            "baseline: gained because the baseline was slow, in its code or by chance",
        ));

        let table =
            Table::new(rows.iter().copied(), columns).with_caption("losses", self.caption(TITLE));
        if rows.is_empty() {
            return table.with_notes(vec!["No row of several threads has a breakdown.".into()]);
        }
        table.with_heading(vec![losses_heading()])
    }
}

fn losses_heading() -> String {
    format!("{TITLE}. Each row adds up to 100.")
}

/// A share that rounds to nothing is left blank, so that the others stand out.
fn percent(share: Option<f64>) -> String {
    match share {
        Some(share) if share.abs() >= LEAST_SHOWN => format!("{:.1}", 100.0 * share),
        _ => String::new(),
    }
}

/// The longest words are cut, so that the usual causes fit 80 columns side by side.
fn title(cause: Cause) -> String {
    match cause {
        Cause::OneThread => "1-thread".into(),
        Cause::ThreadStart => "start".into(),
        Cause::ExtraWork => "extra".into(),
        _ => cause.to_string(),
    }
}

fn meaning(cause: Cause, rows: &[&Row]) -> &'static str {
    let is_seen_from_outside = |row: &&Row| row.profile.is_some_and(|it| it.sight != Sight::Bands);
    match cause {
        Cause::None => "nothing worth naming",
        Cause::Machine => "slower, unequal, busy or too few cores, or a lack of memory bandwidth",
        Cause::OneThread => "one-thread running, with nothing in parallel",
        Cause::Serial => "a long stretch on one thread",
        Cause::Imbalance => "unequal shares of the work",
        Cause::Waiting => "at barriers, locks or messages",
        Cause::ThreadStart => "thread-start, and joining the threads again",
        Cause::ExtraWork if rows.iter().any(is_seen_from_outside) => {
            "extra-work in repeats, contention, or a thread that spins while it waits"
        }
        Cause::ExtraWork => "extra-work on ghost rows and their exchange, or contention for caches",
    }
}

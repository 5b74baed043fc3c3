//! Two saved runs, before and after.

use crate::measuring::record::{Record, Row};
use crate::text::distinct;
use crate::text::with_interval;
use crate::text::{Column, Format, Table};

/// A contender's row in each run. It may be missing from one.
#[derive(Clone, Copy)]
struct Pair<'a> {
    named: &'a Row,
    old: Option<&'a Row>,
    new: Option<&'a Row>,
}

impl Pair<'_> {
    fn sizes(&self) -> String {
        let size = |row: &Row| format!("{}x{}", row.width, row.height);
        distinct(self.old.into_iter().chain(self.new).map(size)).join(", then ")
    }

    fn ratio(&self) -> Option<f64> {
        Some(self.new?.rate? / self.old?.rate?).filter(|ratio| ratio.is_finite())
    }

    /// A difference is beyond noise when the two 95% intervals do not overlap.
    fn finding(&self) -> String {
        match (self.old, self.new) {
            (None, _) => format!("{}, only in the new run", self.named.status),
            (_, None) => format!("{}, only in the old run", self.named.status),
            (Some(old), Some(new)) => match (old.rate_interval(), new.rate_interval()) {
                _ if old.rate.is_none() || new.rate.is_none() => {
                    format!("{}, then {}", old.status, new.status)
                }
                (Some([_, old_high]), Some([new_low, _])) if new_low > old_high => {
                    "faster, beyond noise".into()
                }
                (Some([old_low, _]), Some([_, new_high])) if new_high < old_low => {
                    "slower, beyond noise".into()
                }
                (Some(_), Some(_)) => "within noise".into(),
                _ => "too few rounds to tell".into(),
            },
        }
    }
}

impl Record {
    /// A table of what changed from `old` to this run.
    pub fn render_changes(&self, old: &Self, format: Format) -> String {
        let pairs = pairs(old, self);
        let mut columns = vec![
            Column::text("engine", move |pair: &Pair<'_>| pair.named.engine.clone()),
            Column::text("kernel", move |pair: &Pair<'_>| {
                pair.named.kernel.clone().unwrap_or_default()
            }),
            Column::exact("threads", move |pair: &Pair<'_>| Some(pair.named.threads)),
            Column::exact("depth", move |pair: &Pair<'_>| pair.named.depth),
            Column::text("size", Pair::sizes),
        ];
        let rate =
            |row: Option<&Row>| (row.and_then(|row| row.rate), row.and_then(Row::rate_interval));
        if format.is_for_programs() {
            columns.extend(Column::with_ends("rate_before", move |pair: &Pair<'_>| rate(pair.old)));
            columns.extend(Column::with_ends("rate_after", move |pair: &Pair<'_>| rate(pair.new)));
            columns.push(Column::exact("ratio", Pair::ratio));
        } else {
            let shown = move |row: Option<&Row>| with_interval(rate(row).0, rate(row).1, 1e-9);
            columns.extend([
                Column::numbers("before, G updates/s", move |pair: &Pair<'_>| shown(pair.old)),
                Column::numbers("after, G updates/s", move |pair: &Pair<'_>| shown(pair.new)),
                Column::numbers("change", move |pair: &Pair<'_>| {
                    pair.ratio().map(|r| format!("{:+.1}%", 100.0 * (r - 1.0))).unwrap_or_default()
                }),
            ]);
        }
        columns.push(Column::text("finding", Pair::finding));

        let describe = |when: &str, record: &Self| {
            let workloads: Vec<_> =
                (0..record.workloads.len()).map(|index| record.describe_workload(index)).collect();
            [
                format!("{when} {}", record.machine.describe()),
                format!("        {}", workloads.join("; ")),
            ]
        };
        let heading = [describe("Before:", old), describe("After: ", self)].concat();
        Table::new(&pairs, columns)
            .with_heading(heading)
            .with_notes(self.differences_from(old))
            .render(format)
    }

    /// Warnings that the two runs may differ for other reasons than their code.
    pub(crate) fn differences_from(&self, old: &Self) -> Vec<String> {
        let boards = |record: &Self| -> Vec<_> {
            record
                .workloads
                .iter()
                .map(|work| (work.digest.clone(), work.rule.clone(), work.edges.clone()))
                .collect()
        };
        let counts_differ = pairs(old, self).iter().any(|pair| {
            pair.old.zip(pair.new).is_some_and(|(a, b)| a.generations != b.generations)
        });
        let machine =
            |record: &Self| (record.machine.describe(), record.machine.build, record.pinned);
        [
            (machine(old) != machine(self), "Warning: the machines, builds or pinning differ, which may explain any change"),
            (boards(old) != boards(self) || counts_differ, "Warning: the workloads differ, which may explain any change; fix them with --size and -g"),
        ]
        .into_iter()
        .filter(|(differs, _)| *differs)
        .map(|(_, warning)| warning.into())
        .collect()
    }
}

fn pairs<'a>(old: &'a Record, new: &'a Record) -> Vec<Pair<'a>> {
    // With one workload each, rows pair up even if the sizes differ.
    let by_size = old.workloads.len() > 1 || new.workloads.len() > 1;
    let key = |row: &'a Row| {
        (
            &row.engine,
            &row.kernel,
            row.threads,
            row.depth_asked,
            by_size.then_some((row.width, row.height)),
        )
    };
    let find =
        |record: &'a Record, row: &'a Row| record.rows.iter().find(|other| key(other) == key(row));
    let kept = new.rows.iter().map(|row| Pair { named: row, old: find(old, row), new: Some(row) });
    let gone = old.rows.iter().filter(|row| find(new, row).is_none()).map(|row| Pair {
        named: row,
        old: Some(row),
        new: None,
    });
    kept.chain(gone).collect()
}

//! Working out every figure from the raw samples.

use std::collections::HashMap;

use super::amdahl::{self, Speedup};
use super::stats::{self, Figure};
use super::{Kind, Record, Remedy, Row, Spelling, Status, Sweep};
use super::{adjusted, judge, losses, reasons, warnings};

impl Record {
    /// Fills in everything that follows from the samples. Each step uses those before it.
    pub fn analyse(&mut self) {
        self.update_rows(find_medians);
        self.update_rows(compare_with_baseline);
        self.update_rows(adjusted::compare_with_probes);
        self.compare_with_fastest();
        self.compare_with_itself();
        self.fit_serial_fractions();
        self.update_rows(losses::explain);
        adjusted::find_allowance(self);
        self.put_into_words(&Remedy::in_words);
    }

    /// Writes the verdicts, reasons and warnings, with their advice as `spell` puts it.
    pub fn put_into_words(&mut self, spell: Spelling<'_>) {
        self.verdicts = judge::all(self, spell);
        self.reasons = reasons::all(self, spell);
        warnings::attach(self, spell);
    }

    /// Lets `update` change every row, while it sees the record as it was before.
    fn update_rows(&mut self, update: fn(&mut Row, &Self)) {
        let timelines = std::mem::take(&mut self.timelines);
        let before = self.clone();
        self.timelines = timelines;
        for row in self.rows.iter_mut().chain(&mut self.one_cpu_rows).chain(&mut self.estimates) {
            update(row, &before);
        }
    }

    /// Where kernels differ, an efficient row can still be a slow one.
    fn compare_with_fastest(&mut self) {
        let mut fastest = vec![0.0; self.workloads.len()];
        let mut first_kernel = HashMap::new();
        let mut kernels_differ = vec![false; self.workloads.len()];
        for row in &self.rows {
            if let (Kind::Sequential, Some(rate)) = (row.kind, row.rate) {
                fastest[row.workload] = rate.max(fastest[row.workload]);
            }
            if *first_kernel.entry(row.workload).or_insert(&row.kernel) != &row.kernel {
                kernels_differ[row.workload] = true;
            }
        }
        for row in self.rows.iter_mut().chain(&mut self.estimates) {
            let fastest = fastest[row.workload];
            row.versus_fastest = match row.rate {
                Some(rate) if kernels_differ[row.workload] && fastest > 0.0 => Some(rate / fastest),
                _ => None,
            };
        }
    }

    /// A contender that beats its baseline on one CPU has that head start at every thread count.
    fn compare_with_itself(&mut self) {
        let mut on_one_cpu = HashMap::new();
        for row in self.rows.iter().chain(&self.one_cpu_rows) {
            if row.kind == Kind::Parallel && row.threads == 1 {
                on_one_cpu.insert(row.series(), row.adjusted().or(row.raw()));
            }
        }
        let head_start = |row: &Row| on_one_cpu.get(&row.series()).copied().flatten();
        let head_starts: Vec<Option<Figure>> = self.rows.iter().map(head_start).collect();

        for (row, head_start) in self.rows.iter_mut().zip(head_starts) {
            let head_start = head_start.filter(|_| row.threads > 1);
            (row.head_start, row.head_start_interval) = Figure::split(head_start);
            row.self_efficiency = match (row.efficiency, row.head_start) {
                (Some(efficiency), Some(head_start)) => Some(efficiency / head_start),
                _ => None,
            };
        }
    }

    fn fit_serial_fractions(&mut self) {
        let mut points: HashMap<_, Vec<Speedup>> = HashMap::new();
        for row in &self.rows {
            points.entry(row.series()).or_default().extend(scaling_point(row, self.sweep));
        }
        let fits: HashMap<_, _> = points.iter().map(|(key, all)| (key, amdahl::fit(all))).collect();
        let fits: Vec<Option<f64>> = self.rows.iter().map(|row| fits[&row.series()]).collect();
        for (row, fit) in self.rows.iter_mut().zip(fits) {
            row.amdahl = fit;
        }
        for row in self.rows.iter_mut().chain(&mut self.estimates) {
            row.karp_flatt = scaling_point(row, self.sweep).and_then(amdahl::karp_flatt);
        }
    }

    /// How many times the work of its baseline a row does. Only in a weak sweep is that not 1.
    pub(super) fn relative_work(&self, row: &Row) -> f64 {
        match self.baseline_of(row) {
            Some(baseline) if self.sweep == Sweep::Weak && baseline.generations > 0 => {
                row.updates() / baseline.updates()
            }
            _ => 1.0,
        }
    }
}

fn find_medians(row: &mut Row, record: &Record) {
    // No speed is shown for an answer that is not right.
    if !matches!(row.status, Status::Ok | Status::Estimate) {
        row.samples.clear();
        row.later_samples.clear();
        row.probes.clear();
        row.wait_share = None;
        row.process_seconds = None;
        row.cpu_over_wall = None;
        row.busy_cpus = None;
        row.profile = None;
    }
    row.oversubscribed = row.status != Status::Estimate && row.threads > record.machine.usable_cpus;
    (row.median, row.median_interval) = Figure::split(Figure::median(&row.samples));
    row.rate = row.median.map(|median| row.updates() / median);
}

fn compare_with_baseline(row: &mut Row, record: &Record) {
    let speedup = record.baseline_of(row).and_then(|baseline| {
        let ratio = stats::ratio(&baseline.samples, &row.samples)?;
        if is_itself(baseline, row) {
            return Some(Figure { value: 1.0, interval: ratio.interval.and(Some([1.0, 1.0])) });
        }
        Some(ratio.times(record.relative_work(row)))
    });
    set_speedup(row, speedup);
}

/// Whether `row` is its own `baseline`.
pub(super) fn is_itself(baseline: &Row, row: &Row) -> bool {
    baseline.series() == row.series() && baseline.threads == row.threads
}

/// Sets the speedup, and the efficiency that follows from it.
pub(super) fn set_speedup(row: &mut Row, speedup: Option<Figure>) {
    (row.speedup, row.speedup_interval) = Figure::split(speedup);
    let threads = row.threads as f64;
    let efficiency = match speedup {
        Some(Figure { value, interval }) if row.kind != Kind::Skipping => Some(Figure {
            value: value / threads,
            interval: interval.map(|ends| ends.map(|end| end / threads)),
        }),
        _ => None,
    };
    (row.efficiency, row.efficiency_interval) = Figure::split(efficiency);
}

/// The row's threads and speedup, if Amdahl's law has anything to say about them.
fn scaling_point(row: &Row, sweep: Sweep) -> Option<Speedup> {
    if sweep != Sweep::Scale || row.threads == 1 || row.oversubscribed {
        return None;
    }
    Some(Speedup { threads: row.threads, speedup: row.speedup? })
}

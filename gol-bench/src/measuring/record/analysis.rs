//! Working out every figure from the raw samples.

use super::{Record, Row, Status, Sweep, judge, stats, warnings};
use crate::measuring::record::Kind;

impl Record {
    /// Fills in everything that follows from the samples.
    pub(crate) fn analyse(&mut self) {
        for row in self.rows.iter_mut().chain(&mut self.estimates) {
            if !matches!(row.status, Status::Ok | Status::Estimate) {
                (row.samples, row.wait_share, row.process_seconds, row.cpu_over_wall) =
                    Default::default();
            }
            row.oversubscribed =
                row.status != Status::Estimate && row.threads > self.machine.usable_cpus;
            (row.median, row.median_interval) =
                (stats::median(&row.samples), stats::median_interval(&row.samples));
            row.rate = row.median.map(|median| row.updates() / median);
        }

        let measured = self.rows.clone();
        for row in self.rows.iter_mut().chain(&mut self.estimates) {
            compare_with_baseline(row, &measured, self.sweep);
        }
        let measured = self.rows.clone();
        for row in &mut self.rows {
            let series = measured.iter().filter(|other| other.series() == row.series());
            let points: Vec<_> =
                series.filter_map(|other| scaling_point(other, self.sweep)).collect();
            row.amdahl = stats::serial_fraction(&points).filter(|_| points.len() > 1);
        }

        if let Some(allowance) = &mut self.allowance {
            let ratio = stats::ratio(&allowance.alone, &allowance.together);
            (allowance.efficiency, allowance.efficiency_interval) =
                (ratio.map(|r| r.0), ratio.and_then(|r| r.1));
        }
        self.verdicts = judge::all(self);
        self.warnings = warnings::all(self);
    }
}

fn compare_with_baseline(row: &mut Row, rows: &[Row], sweep: Sweep) {
    let speedup = row.baseline.and_then(|index| {
        let baseline = &rows[index];
        let (ratio, interval) = stats::ratio(&baseline.samples, &row.samples)?;
        // A weak sweep's boards differ, so compare rates. Elsewhere this is 1.
        let work = if sweep == Sweep::Weak && baseline.updates() > 0.0 {
            row.updates() / baseline.updates()
        } else {
            1.0
        };
        Some((ratio * work, interval.map(|ends| ends.map(|end| end * work))))
    });
    (row.speedup, row.speedup_interval) = (speedup.map(|s| s.0), speedup.and_then(|s| s.1));

    let threads = Some(row.threads as f64).filter(|_| row.kind != Kind::Skipping);
    row.efficiency = row.speedup.zip(threads).map(|(speedup, threads)| speedup / threads);
    row.efficiency_interval =
        row.speedup_interval.zip(threads).map(|(ends, threads)| ends.map(|end| end / threads));
    row.karp_flatt = scaling_point(row, sweep).and_then(|point| stats::serial_fraction(&[point]));

    let rivals = || rows.iter().filter(|other| other.workload == row.workload);
    let kernels_differ = rivals().any(|other| other.kernel != row.kernel);
    let fastest = rivals()
        .filter(|other| other.kind == Kind::Sequential)
        .filter_map(|other| other.rate)
        .reduce(f64::max);
    row.versus_fastest = row
        .rate
        .zip(fastest)
        .filter(|&(_, fastest)| kernels_differ && fastest > 0.0)
        .map(|(a, b)| a / b);
}

/// The row's threads and speedup, if Amdahl's law has anything to say about them.
fn scaling_point(row: &Row, sweep: Sweep) -> Option<(usize, f64)> {
    let applies = sweep == Sweep::Scale && row.threads > 1 && !row.oversubscribed;
    row.speedup.filter(|_| applies).map(|speedup| (row.threads, speedup))
}

//! Whether the intervals settle a requirement.

use super::stats::FEWEST_FOR_INTERVAL;
use super::{Grade, Kind, Record, Requirement, Row, Verdict};

pub(super) fn all(record: &Record) -> Vec<Verdict> {
    let Some(requirement) = record.requirement else { return Vec::new() };
    let mut verdicts = Vec::new();
    for (index, row) in record.rows.iter().enumerate().filter(|(_, row)| row.kind == Kind::Parallel)
    {
        if !record.rows[..index].iter().any(|earlier| earlier.series() == row.series()) {
            let series: Vec<&Row> =
                record.rows.iter().filter(|other| other.series() == row.series()).collect();
            let (grade, reason) = judge(record, requirement, &series);
            verdicts.push(Verdict {
                engine: row.engine.clone(),
                contender: record.label(row),
                grade,
                reason,
            });
        }
    }
    verdicts
}

fn judge(
    record: &Record,
    Requirement { efficiency: needed, threads }: Requirement,
    series: &[&Row],
) -> (Grade, String) {
    let (cpus, cores) = (record.machine.usable_cpus, record.machine.physical_cores);
    let unsettled = |reason: String| (Grade::Inconclusive, reason);
    if let Some(row) = series.iter().find(|row| row.status.is_failure()) {
        return (Grade::Fail, format!("{} at {} thread(s)", row.status, row.threads));
    } else if cpus < threads {
        return unsettled(format!(
            "{threads} threads need {threads} CPUs, and only {cpus} are usable here"
        ));
    }
    let Some(row) = series.iter().find(|row| row.threads == threads) else {
        return unsettled(format!(
            "it did not run on {threads} threads; the board may have too few rows"
        ));
    };
    let baseline = row.baseline.map(|index| &record.rows[index]);
    if let Some(baseline) = baseline.filter(|baseline| baseline.status.is_failure()) {
        return unsettled(format!("its baseline {} failed: {}", baseline.engine, baseline.status));
    } else if row.generations == 0 {
        return unsettled("0 generations are no work to share; raise -g".into());
    }
    let Some((efficiency, [low, high])) = row.efficiency.zip(row.efficiency_interval) else {
        return unsettled(match row.baseline {
            None => "it has no baseline; add --baseline NAME, or {threads} to its command".into(),
            Some(_) if row.efficiency.is_none() => "it or its baseline has no time".into(),
            Some(_) => format!(
                "an interval needs {FEWEST_FOR_INTERVAL} rounds, and there were {}",
                record.rounds
            ),
        });
    };
    let found =
        format!("{:.1}% efficient [{:.1}, {:.1}]", 100.0 * efficiency, 100.0 * low, 100.0 * high);
    if low >= needed {
        (Grade::Pass, found)
    } else if high >= needed {
        unsettled(format!(
            "{found}; the interval holds the requirement, so try more --rounds on a quiet machine"
        ))
    } else if cores < threads {
        unsettled(format!("{found}, but {threads} threads had to share {cores} physical core(s)"))
    } else {
        (Grade::Fail, found)
    }
}

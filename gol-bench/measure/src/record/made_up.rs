//! Records of made-up timings, whose figures are known, for tests.

use gol_exec::machine::Machine;

use super::{
    Kind, Probes, Profile, Record, Requirement, Row, Sight, Sweep, VERSION, WorkloadFacts,
};

/// The baseline's time.
const SECONDS: f64 = 8.0;

/// A baseline of 8 s, and an engine with these seconds at each thread count, over six repeats. The
/// machine has four steady cores, and the engine keeps them as busy as its efficiency needs.
pub fn made_up(timings: &[(usize, [f64; 6])]) -> Record {
    let mut rows = vec![row("seq", Kind::Sequential, 1, [SECONDS; 6])];
    for &(threads, samples) in timings {
        let mut row = row("threads", Kind::Parallel, threads, samples);
        if threads <= 4 {
            row.probes = vec![Probes::steady(&vec![SECONDS; threads]); 6];
        }
        let busy_cpus = (SECONDS / samples[0]).min(threads as f64);
        row.busy_cpus = Some(busy_cpus);
        row.profile = (threads > 1).then_some(Profile {
            sight: Sight::Bands,
            busy: busy_cpus / threads as f64,
            threads_started: threads,
            threads_working: threads,
            ..Profile::default()
        });
        rows.push(row);
    }
    let mut record = Record {
        version: VERSION,
        sweep: Sweep::Scale,
        machine: Machine { usable_cpus: 4, physical_cores: 4, ..Machine::default() },
        workloads: vec![WorkloadFacts { width: 1000, height: 1000, ..WorkloadFacts::default() }],
        rounds: 6,
        requirement: Some(Requirement::ASSIGNMENT),
        probed: true,
        rows,
        ..Record::default()
    };
    record.analyse();
    record
}

/// The record after `change`, worked out again.
pub fn changed(mut record: Record, change: impl FnOnce(&mut Record)) -> Record {
    change(&mut record);
    record.analyse();
    record
}

fn row(engine: &str, kind: Kind, threads: usize, samples: [f64; 6]) -> Row {
    Row {
        engine: engine.into(),
        kernel: Some("bits".into()),
        threads,
        width: 1000,
        height: 1000,
        generations: 8000,
        samples: samples.into(),
        kind,
        baseline: Some(0),
        ..Row::default()
    }
}

//! Records of made-up timings, whose figures are known.

use gol_exec::Kind;
use gol_exec::machine::Machine;

use crate::record::Record;
use crate::samples::{Detail, Probes, Profile, RowSamples, Samples};
use crate::spec::{Requirement, Spec, Sweep, WorkloadFacts};

/// The baseline's time.
const SECONDS: f64 = 8.0;

/// A baseline of 8 s, and an engine with these seconds at each thread count, over six rounds. The
/// machine has four steady cores. The engine keeps them as busy as its efficiency needs, and waits
/// for the rest of the time. Unless its `timings` say otherwise, it takes 8 s on one CPU.
pub(crate) fn made_up(timings: &[(usize, [f64; 6])]) -> Record {
    let mut rows = vec![row("seq", Kind::Sequential, 1, [SECONDS; 6])];
    rows.extend(timings.iter().map(|&(threads, samples)| parallel_row(threads, samples)));
    let mut one_cpu_rows = Vec::new();
    if !timings.is_empty() && timings.iter().all(|&(threads, _)| threads > 1) {
        one_cpu_rows.push(parallel_row(1, [SECONDS; 6]));
    }
    let spec = Spec {
        sweep: Sweep::Scale,
        workloads: vec![WorkloadFacts { width: 1000, height: 1000, ..WorkloadFacts::default() }],
        requirement: Some(Requirement::ASSIGNMENT),
        ..Spec::default()
    };
    let affinity = Some(vec![0, 1, 2, 3]);
    let machine = Machine { usable_cpus: 4, physical_cores: 4, affinity, ..Machine::default() };
    Record::new(spec, Samples { machine, rounds: 6, rows, one_cpu_rows, ..Samples::default() })
}

/// The record after a `change` to its samples.
pub(crate) fn changed(record: Record, change: impl FnOnce(&mut Samples)) -> Record {
    redone(record, |_, samples| change(samples))
}

/// The record after a `change` to its spec, or to both.
pub(crate) fn redone(mut record: Record, change: impl FnOnce(&mut Spec, &mut Samples)) -> Record {
    change(&mut record.spec, &mut record.samples);
    Record::new(record.spec, record.samples)
}

/// Probes that show no change during the run.
pub(crate) fn steady(seconds: &[f64]) -> Probes {
    Probes { before: seconds.to_vec(), after: seconds.to_vec() }
}

fn parallel_row(threads: usize, samples: [f64; 6]) -> RowSamples {
    let busy_cpus = (SECONDS / samples[0]).min(threads as f64);
    let busy = busy_cpus / threads as f64;
    let profile = Profile {
        detail: Detail::Bands,
        busy,
        waiting: 1.0 - busy,
        threads_started: threads,
        threads_working: threads,
        ..Profile::default()
    };
    RowSamples {
        probes: if threads <= 4 { vec![steady(&vec![SECONDS; threads]); 6] } else { Vec::new() },
        busy_cpus: Some(busy_cpus),
        profile: (threads > 1).then_some(profile),
        ..row("threads", Kind::Parallel, threads, samples)
    }
}

fn row(engine: &str, kind: Kind, threads: usize, samples: [f64; 6]) -> RowSamples {
    RowSamples {
        engine: engine.into(),
        kernel: Some("bits".into()),
        threads,
        width: 1000,
        height: 1000,
        generations: 8000,
        samples: samples.into(),
        kind,
        baseline: Some(0),
        ..RowSamples::default()
    }
}

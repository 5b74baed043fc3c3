//! What a parallel row lost, and to what, as plain accounting.
//!
//! A run on p CPUs has p times its length to spend. The useful share is its efficiency. Each thing
//! that was measured takes its own share of the rest, and what is left over is *unexplained*.
//!
//! ```text
//!   0              efficiency   adjusted          busy                             1
//!   ├────────────────────┼─────────┼────────────────┼────────────────┼─────────────┤
//!        useful work       machine     extra work     idle, as the     unexplained
//!                                                     profile shows
//! ```

use gol_exec::{Kind, Status};

use super::cause::Losses;
use super::row::Row;
use crate::samples::{Detail, Samples};

/// `None` for a row that is not parallel, or of which nothing but its times was measured.
pub(super) fn account(row: &Row, samples: &Samples) -> Option<Losses> {
    let is_measured = row.profile.is_some() || row.adjusted_efficiency.is_some();
    let raw = row
        .efficiency
        .filter(|_| row.kind == Kind::Parallel && row.status == Status::Ok && is_measured)?;
    // Without the gain from a slow baseline, these are the contender's own figures.
    let gain = row.gain_from_a_slow_baseline().map_or(1.0, |gain| gain.value);
    let profile = row.profile.unwrap_or_default();
    let threads = row.threads as f64;
    // While other programs keep a thread off its CPU, its idleness says nothing of the contender.
    let had_its_cpus = samples.busy_cpu(row.threads).is_none();
    let is_alone = profile.one_thread && (had_its_cpus || profile.threads_started == 1);
    // One thread makes use of one CPU at most, however slow the probes happened to be.
    let most_useful = if is_alone { 1.0 / threads } else { f64::INFINITY };
    let useful = (row.adjusted_efficiency.unwrap_or(raw) / gain).min(most_useful);

    let mut losses = Losses::default();
    let mut rest = (1.0 - useful).max(0.0);
    if is_alone {
        // Threads that are too brief to overlap lose more to their starting than to that.
        losses.thread_start = take(&mut rest, profile.thread_start);
        losses.one_thread = take(&mut rest, 1.0 - 1.0 / threads);
        losses.extra_work = take(&mut rest, busy_share(row) - useful);
    } else if row.oversubscribed {
        losses.machine = take(&mut rest, 1.0 - samples.machine.usable_cpus as f64 / threads);
    } else if had_its_cpus {
        losses.thread_start = take(&mut rest, profile.thread_start);
        losses.extra_work = take(&mut rest, busy_share(row) - useful);
        losses.serial = take(&mut rest, profile.serial);
        losses.imbalance = take(&mut rest, profile.imbalance);
        losses.waiting = take(&mut rest, profile.waiting);

        // Equal shares on unequal cores look like unequal shares, like waiting, or like work if the
        // thread that waits spins. The probes and the host's count say how much of that there was.
        let slowest = row.slowest_core_efficiency.map_or(useful, |figure| figure.value / gain);
        let mut of_the_cores = slowest - useful + row.stolen_cpus / threads;
        for share in [&mut losses.imbalance, &mut losses.waiting, &mut rest, &mut losses.extra_work]
        {
            let taken = take(share, of_the_cores);
            of_the_cores -= taken;
            losses.machine += taken;
        }
    }
    losses.unexplained = rest;

    // The probes account for what lies between that and the raw figure, unless it is a gain.
    losses.machine += (1.0 - raw / gain - losses.total()).max(0.0);
    losses.baseline = (1.0 - raw - losses.total()).min(0.0);

    if row.shares_cores {
        // At worst, the threads of a core take turns, and all the others wait for them.
        let most = 1.0 - 1.0 / row.threads.div_ceil(samples.machine.physical_cores.max(1)) as f64;
        // Where there are no probes to show it, it is among what nothing else explains.
        let is_probed = row.adjusted_efficiency.is_some();
        let pool = if is_probed { &mut losses.machine } else { &mut losses.unexplained };
        losses.shared_cores = take(pool, most);
    }
    Some(losses)
}

/// The share of its CPUs' time that a row was at work. Without probes it is taken as none, since
/// slower cores could not be told from more work.
fn busy_share(row: &Row) -> f64 {
    match (row.adjusted_efficiency, row.profile) {
        (None, _) => 0.0,
        // Unlike the system, bands do not count the time that a worker spins.
        (_, Some(profile)) if profile.detail == Detail::Bands => profile.busy,
        _ => row.busy_cpus.unwrap_or(0.0) / row.threads as f64,
    }
}

/// Takes as much of `wanted` as there is out of `pool`.
fn take(pool: &mut f64, wanted: f64) -> f64 {
    let taken = wanted.min(*pool).max(0.0);
    *pool -= taken;
    taken
}

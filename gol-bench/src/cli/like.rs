//! `--like`: finding the boards of a saved run again.
//!
//! [`Experiment::like`](crate::Experiment::like) takes over the rest, and checks these boards by
//! their digests.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use gol_core::Size;
use gol_exec::machine::identity::Identity;
use gol_exec::outside::command_line::quote;
use gol_measure::{Record, WorkloadFacts};
use gol_sheet::{grouped, printable};

use super::input::SoupArgs;
use super::timing::{STANDARD_INPUT, TimingArgs, Work};

/// The boards of `saved`, but for what `file` and the flags in `timing` change.
pub(super) fn work(
    saved: &Record,
    file: Option<&Path>,
    timing: &TimingArgs,
) -> anyhow::Result<Work> {
    let first = &saved.spec().workloads[0];
    ensure!(first.is_a_board(), "the saved run timed cells of its own; repeat it from the library");
    let is_alike = |other: &WorkloadFacts| {
        other.source == first.source && other.rule == first.rule && other.edges == first.edges
    };
    ensure!(
        saved.spec().workloads.iter().all(is_alike),
        "the saved run's boards differ in more than their size, which flags cannot ask for; \
         repeat it from the library"
    );

    let mut timing = timing.clone();
    if timing.sizes.is_empty() {
        for workload in &saved.spec().workloads {
            timing.sizes.push(Size::new(workload.width, workload.height)?);
        }
    }
    if timing.rule.rule.is_none() {
        timing.rule.rule = Some(first.rule.parse()?);
    }
    if timing.rule.edges.is_none() {
        timing.rule.edges = Some(first.edges.parse()?);
    }

    let mut file = file.map(Path::to_owned);
    if file.is_none() {
        match SoupArgs::from_recipe(&first.source) {
            Some(recipe) => timing.soup = timing.soup.or(&recipe),
            None => file = Some(saved_file(&first.source)?),
        }
    }
    let mut work = timing.work(file.as_deref(), first.width)?;
    // The saved counts outrank that of a course file.
    work.generations = timing.generations;
    Ok(work)
}

/// The file that a saved run calls `source`.
pub(super) fn saved_file(source: &str) -> anyhow::Result<PathBuf> {
    ensure!(
        source != STANDARD_INPUT,
        "the saved run's board came from standard input; name its FILE, or pipe it in and name -"
    );
    let path = PathBuf::from(Identity::of_this_process().restore(source));
    // Reading a pipe or a device could wait for ever.
    ensure!(
        path.is_file() && path != Path::new("-"),
        "the saved run's board was {source:?}, and there is no such file here; name it as FILE"
    );
    Ok(path)
}

/// If `saved` timed programs, refuses with the flags that would time them again.
pub(super) fn refuse_programs(saved: &Record) -> anyhow::Result<()> {
    let identity = Identity::of_this_process();
    let programs = || saved.rows().iter().filter_map(|row| Some((row, row.command.as_ref()?)));
    let mut flags = Vec::new();
    for rows in grouped(programs(), |(row, _)| &row.engine) {
        let (row, command) = rows[0];
        let exec = format!("{}={}", row.engine, identity.restore(command));
        flags.push(format!("--exec {}", quote(&exec)));
    }
    if flags.is_empty() {
        return Ok(());
    }
    if programs().any(|(row, _)| row.median.is_some() && row.digest.is_none()) {
        flags.push("--answer count".into());
    }
    bail!(
        "the saved run timed outside programs, and none is started unless you name it; \
         if you trust them, add {}",
        printable(&flags.join(" "))
    )
}

//! Seeing from outside whether a process keeps to the CPUs that it was started on.
//!
//! It only inherits them, and may choose others. Programs that pin their own threads do, and so
//! does `mpirun` unless it is told not to.

use super::{cpus, tasks};

/// Counts the looks at which some thread of a process could run on other CPUs than its own.
pub(crate) struct StrayWatch<'a> {
    process: u32,
    /// Empty for any.
    own_cpus: &'a [usize],
    looks: usize,
    looks_astray: usize,
}

impl<'a> StrayWatch<'a> {
    pub(crate) fn of_child(process: u32, own_cpus: &'a [usize]) -> Self {
        Self { process, own_cpus, looks: 0, looks_astray: 0 }
    }

    pub(crate) fn look(&mut self) {
        let mut allowed = Vec::new();
        for task in tasks::of_family(self.process) {
            allowed.extend(cpus::allowed_to(task.number).unwrap_or_default());
        }
        self.looks += 1;
        if !self.own_cpus.is_empty() && allowed.iter().any(|cpu| !self.own_cpus.contains(cpu)) {
            self.looks_astray += 1;
        }
    }

    pub(crate) fn share_astray(&self) -> f64 {
        self.looks_astray as f64 / self.looks.max(1) as f64
    }
}

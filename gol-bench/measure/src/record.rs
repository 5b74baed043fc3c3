//! A spec, its samples, and what follows from them.

use gol_core::timeline::Timeline;
use gol_exec::Status;
use gol_exec::machine::identity::Identity;
use gol_sheet::grouped;
use serde::Serialize;

use crate::analysis::{Analysis, Note, Row, Verdict, analyse};
use crate::samples::Samples;
use crate::spec::{Spec, Sweep};

/// The version of the JSON. Keys may be added within a version, but never changed or removed.
pub(crate) const VERSION: u32 = 2;

/// Everything that an [`Experiment`](crate::Experiment) measured.
///
/// It holds the raw samples, and the figures, verdicts and reasons that follow from them. It can be
/// [rendered](Self::render) as a table, [plotted](Self::plot), saved as JSON and
/// [opened](Self::open) again.
///
/// ```no_run
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Workload};
/// use gol_core::{Size, Soup};
///
/// let record = Experiment::scale(Workload::soup(Soup::new(1), Size::new(1024, 1024)?)).run()?;
/// for row in record.rows() {
///     println!("{}: {:?}, most of the rest lost to {:?}", row.engine, row.efficiency, row.cause);
/// }
/// assert!(record.all_right());
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Record {
    version: u32,
    #[serde(flatten)]
    pub(crate) spec: Spec,
    #[serde(flatten)]
    pub(crate) samples: Samples,
    #[serde(flatten)]
    pub(crate) analysis: Analysis,
}

impl Record {
    /// Works out all that follows from `samples`.
    ///
    /// # Panics
    /// If a row's index of its workload or its baseline is out of range.
    pub fn new(spec: Spec, samples: Samples) -> Self {
        Self { version: VERSION, analysis: analyse(&spec, &samples), spec, samples }
    }

    /// The same, with the user's and the host's names taken out of all text that came from outside.
    /// The names of contenders stay, since scripts look rows up by them.
    pub(crate) fn without_names(mut spec: Spec, mut samples: Samples) -> Self {
        let identity = Identity::of_this_process();
        let rows = samples.rows.iter_mut().chain(&mut samples.one_cpu_rows);
        let of_rows = rows.flat_map(|row| row.command.iter_mut().chain(&mut row.failure));
        let sources = spec.workloads.iter_mut().map(|workload| &mut workload.source);
        for text in samples.command.iter_mut().flatten().chain(of_rows).chain(sources) {
            *text = identity.hide(text);
        }
        Self::new(spec, samples)
    }

    /// Several runs of one job, each under a name, to be plotted or explained together. Each keeps
    /// its own figures and verdicts.
    pub fn side_by_side<'a>(runs: impl IntoIterator<Item = (&'a str, &'a Self)>) -> Self {
        let mut all = Self::default();
        for (name, run) in runs {
            let named = |text: &str| format!("{name}: {text}");
            let Analysis { rows, verdicts, warnings, .. } = &mut all.analysis;
            let first = rows.len();
            for mut row in run.rows().iter().cloned() {
                row.label = named(&row.label);
                row.measured.engine = named(&row.engine);
                row.measured.baseline = row.baseline.map(|index| first + index);
                rows.push(row);
            }
            for it in run.verdicts() {
                verdicts.push(Verdict { contender: named(&it.contender), ..it.clone() });
            }
            warnings.extend(
                run.warnings().iter().map(|it| Note { text: named(&it.text), ..it.clone() }),
            );
            all.spec = Spec { sweep: Sweep::Compare, ..run.spec.clone() };
            all.samples = run.samples.clone();
        }
        all
    }

    /// What was asked for.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// What was measured, and on which machine.
    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// The same record, which now tells the arguments of the command that measured it.
    #[must_use]
    pub fn with_command(mut self, arguments: impl IntoIterator<Item = String>) -> Self {
        let identity = Identity::of_this_process();
        self.samples.command = Some(arguments.into_iter().map(|it| identity.hide(&it)).collect());
        self
    }

    /// A row for each contender at each thread count, baselines included.
    pub fn rows(&self) -> &[Row] {
        &self.analysis.rows
    }

    /// A verdict for each parallel contender, if there was a requirement.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.analysis.verdicts
    }

    /// For each parallel contender, a sentence on what it lost most to.
    pub fn reasons(&self) -> &[Note] {
        &self.analysis.reasons
    }

    /// Reasons to doubt the figures.
    pub fn warnings(&self) -> &[Note] {
        &self.analysis.warnings
    }

    /// The timeline of each row of several threads, if the experiment was run
    /// [`with_timelines`](crate::Experiment::with_timelines). A saved run has none.
    pub fn timelines(&self) -> impl Iterator<Item = (&Row, &Timeline)> {
        self.rows().iter().filter_map(|row| Some((row, row.timeline.as_ref()?)))
    }

    /// Whether every contender gave the right answer every time.
    pub fn all_right(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The rows that failed. A contender may refuse a run on one CPU that nobody asked for, but not
    /// answer it wrongly.
    pub fn failures(&self) -> impl Iterator<Item = &Row> {
        let unasked = self.analysis.one_cpu_rows.iter().filter(|row| row.status == Status::Wrong);
        self.rows().iter().filter(|row| row.status.is_failure()).chain(unasked)
    }

    /// The baselines of the first workload that ran a kernel: one for each.
    pub(crate) fn kernels_alone(&self) -> impl Iterator<Item = &Row> {
        let baselines =
            self.rows().iter().enumerate().filter(|(index, it)| it.baseline == Some(*index));
        baselines
            .map(|(_, row)| row)
            .filter(|row| row.workload == 0 && row.chosen_kernel().is_some())
    }

    pub(crate) fn baseline_of(&self, row: &Row) -> Option<&Row> {
        Some(&self.rows()[row.baseline?])
    }

    /// The rows with those of each contender together, from the fewest threads, and then the
    /// estimates.
    pub(crate) fn rows_in_reading_order(&self) -> Vec<&Row> {
        let mut contenders = grouped(self.rows(), |&row| row.contender());
        for rows in &mut contenders {
            rows.sort_by_key(|row| row.threads);
        }
        contenders.into_iter().flatten().chain(&self.analysis.estimates).collect()
    }
}

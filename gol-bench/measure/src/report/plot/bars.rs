//! From rows to a chart with a bar for each.

use gol_exec::{Kind, Status};
use gol_sheet::chart::{Bar, BarChart, Body, Colour, Legend, Reading, Segment, Style, Swatch};
use gol_sheet::{digits, grouped};

use super::gauge::Gauge;
use super::runs::{Plotted, Runs};
use super::{Panel, runs};
use crate::report::overview::{kernel, strategy};
use crate::spec::Across;
use crate::{Cause, Losses};

const USEFUL: Colour = Colour([205, 225, 240]);
/// A share of less than this, in percent, could not be seen.
const SMALLEST_SHARE: f64 = 0.05;

/// A chart of bars, and what explains it.
pub(super) struct Bars {
    pub chart: BarChart,
    pub legend: Legend,
}

impl Bars {
    pub(super) fn new(runs: Runs<'_>, panel: Panel) -> Self {
        let gauge = Gauge::new(panel, runs);
        let guides = gauge.efficiency_guides();
        let mut values: Vec<f64> = guides.iter().map(|guide| guide.first).collect();
        let mut legend = Legend::default();
        for guide in &guides {
            legend.add(Swatch::Line(guide.pen), &guide.name);
        }

        let mut rows = runs.rows();
        rows.retain(|it| panel.concerns(it.row));
        rows.retain(|it| it.row.status != Status::Estimate || gauge.reading(it).is_some());
        let is_overview = runs.new.spec.overview && runs.old.is_none();
        let groups = if is_overview { by_job(&rows) } else { by_contender(&rows) };
        let has_headings = groups.len() < rows.len();

        let mut bars = Vec::new();
        for group in &groups {
            for (index, plotted) in group.iter().enumerate() {
                let mut bar = if is_overview {
                    bar_of_a_job(plotted)
                } else {
                    named_bar(plotted, has_headings)
                };
                if index > 0 {
                    bar.heading = None;
                }
                if let (Panel::Losses, Some(losses)) = (panel, plotted.row.losses) {
                    bar.body = Body::Stack(segments(&losses));
                    bar.note = gain(&losses);
                } else if let Some(reading) = gauge.reading(plotted) {
                    values.extend(reading.values());
                    bar.body = Body::Single(reading, plotted.when.tint(Style::number(1)));
                    bar.note = note(plotted, &reading, panel);
                    if reading.beside.is_some() {
                        legend.add(Swatch::Cross, "adjusted efficiency, also in brackets");
                    }
                }
                bars.push(bar);
            }
        }
        if panel == Panel::Losses {
            values.push(100.0);
            explain_losses(&mut legend, &rows);
        }
        Self { chart: BarChart { axis: gauge.axis(values), bars, guides }, legend }
    }
}

/// Each contender's rows, from the fewest threads to the most, and the old before the new.
fn by_contender<'a>(rows: &[Plotted<'a>]) -> Vec<Vec<Plotted<'a>>> {
    let mut groups = grouped(rows.iter().copied(), |it| it.contender(Across::Threads));
    for group in &mut groups {
        group.sort_by_key(|it| it.row.threads);
    }
    groups
}

/// The rows that differ only in their engine.
fn by_job<'a>(rows: &[Plotted<'a>]) -> Vec<Vec<Plotted<'a>>> {
    grouped(rows.iter().copied(), |it| (it.row.workload, it.row.kernel.clone(), it.row.threads))
}

/// An empty bar that is named for its strategy, under the board, the kernel and the threads.
fn bar_of_a_job(plotted: &Plotted<'_>) -> Bar {
    let (row, bar) = (plotted.row, named_bar(plotted, true));
    let heading = format!("{}x{}, {} kernel, {}", row.width, row.height, kernel(row), bar.name);
    let name = match strategy(&row.engine) {
        "" => row.engine.clone(),
        words => format!("{}: {words}", row.engine),
    };
    Bar { heading: Some(heading), name: name + &row.tuning.suffix(), ..bar }
}

/// A bar with nothing in it yet. Under a heading, its name leaves out the contender's.
fn named_bar(plotted: &Plotted<'_>, has_headings: bool) -> Bar {
    let row = plotted.row;
    let mut parts = vec![runs::shortened(&plotted.contender(Across::Threads))];
    let heading = if has_headings { parts.pop() } else { None };
    if has_headings || row.kind == Kind::Parallel {
        parts.push(row.threads_in_words());
    }
    if row.oversubscribed {
        parts.push("oversubscribed".into());
    } else if row.shares_cores {
        parts.push("shared cores".into());
    }
    parts.extend(plotted.when.word().map(String::from));

    let note = if row.status == Status::Ok { "not known".into() } else { row.status.to_string() };
    Bar { heading, name: parts.join(", "), body: Body::Nothing, note }
}

/// A bar's figures, and beside an efficiency its grade.
fn note(plotted: &Plotted<'_>, reading: &Reading, panel: Panel) -> String {
    let mut note = digits(reading.figure.value);
    if let Some(beside) = reading.beside {
        note += &format!(" ({})", digits(beside.value));
    }
    if panel == Panel::Efficiency
        && let Some(grade) = plotted.grade
    {
        note += &format!(" {grade}");
    }
    note
}

/// The useful share and then each loss, which together fill the bar.
fn segments(losses: &Losses) -> Vec<Segment> {
    let mut segments = vec![segment("useful", 1.0 - losses.total(), USEFUL)];
    for (cause, share) in losses.by_cause() {
        segments.push(segment(&cause.to_string(), share, colour(cause)));
    }
    segments.retain(|segment| segment.length >= SMALLEST_SHARE);
    segments
}

fn segment(name: &str, share: f64, colour: Colour) -> Segment {
    let length = 100.0 * share;
    // Green makes up most of how bright a colour looks.
    let Colour([_, green, _]) = colour;
    let text_colour = if green < 128 { Colour::WHITE } else { Colour::BLACK };
    let labels = vec![format!("{name} {length:.0}"), format!("{length:.0}")];
    Segment { length, colour, text_colour, labels }
}

/// A gain from a slow baseline is no share of the CPUs' time, so it is written beside the bar.
fn gain(losses: &Losses) -> String {
    let gain = (-100.0 * losses.baseline).round();
    if gain >= 1.0 { format!("+{gain} from the baseline") } else { String::new() }
}

/// Neighbours in a bar differ in brightness too, so that they stay apart in grey.
fn colour(cause: Cause) -> Colour {
    Colour(match cause {
        Cause::None => USEFUL.0,
        Cause::Machine => [150, 150, 150],
        Cause::SharedCores => [110, 80, 150],
        Cause::OneThread => [50, 50, 50],
        Cause::Serial => [0, 94, 170],
        Cause::Imbalance => [240, 175, 30],
        Cause::Waiting => [190, 75, 0],
        Cause::ThreadStart => [90, 200, 160],
        Cause::ExtraWork => [130, 55, 125],
        Cause::Unexplained => [215, 205, 190],
    })
}

/// Names the causes that can be seen in some bar.
fn explain_losses(legend: &mut Legend, rows: &[Plotted<'_>]) {
    legend.add(Swatch::Patch(USEFUL), "useful");
    for (cause, _) in Losses::default().by_cause() {
        let mut all = rows.iter().filter_map(|it| it.row.losses);
        if all.any(|losses| 100.0 * losses.to(cause) >= SMALLEST_SHARE) {
            legend.add(Swatch::Patch(colour(cause)), &cause.to_string());
        }
    }
}

//! Plots of made-up timings.

use gol_exec::{Kind, Status};
use gol_sheet::chart::{Body, Label, Rect, Scene, Shape, Spacing, font};

use super::bars::Bars;
use super::curves::Curves;
use super::{Panel, Plot};
use crate::made_up::{changed, made_up, redone, steady};
use crate::spec::Across;
use crate::{Record, RowSamples, Sweep, WorkloadFacts};

const PANELS: [Panel; 5] =
    [Panel::Time, Panel::Speedup, Panel::Efficiency, Panel::Losses, Panel::Rate];

/// A sweep on 64 CPUs, of an engine with this `serial` fraction.
fn sweep(threads: impl IntoIterator<Item = usize>, serial: f64) -> Record {
    let mut timings = Vec::new();
    for threads in threads {
        let seconds = 8.0 * (serial + (1.0 - serial) / threads as f64);
        timings.push((threads, [1.0, 1.02, 1.05, 0.99, 1.01, 1.08].map(|noise| noise * seconds)));
    }
    changed(made_up(&timings), |record| {
        record.machine.usable_cpus = 64;
        record.machine.physical_cores = 64;
        for row in &mut record.rows[1..] {
            let seconds = vec![8.0 + 0.03 * row.threads as f64; row.threads];
            row.probes = vec![steady(&seconds); 6];
        }
    })
}

fn doublings() -> Record {
    sweep([1, 2, 4, 8, 16, 32, 64], 0.01)
}

/// Copies of the rows, for boards of four sizes.
fn sizes() -> Record {
    redone(sweep([4], 0.1), |spec, record| {
        spec.sweep = Sweep::Compare;
        spec.workloads.clear();
        let rows = std::mem::take(&mut record.rows);
        for (workload, side) in [100, 500, 1024, 4096].into_iter().enumerate() {
            spec.workloads.push(WorkloadFacts { width: side, height: side, ..Default::default() });
            let baseline = Some(record.rows.len());
            for row in rows.clone() {
                record.rows.push(RowSamples {
                    width: side,
                    height: side,
                    workload,
                    baseline,
                    ..row
                });
            }
        }
    })
}

fn depths() -> Record {
    redone(made_up(&[(4, [3.0; 6]), (4, [2.2; 6]), (4, [5.0; 6])]), |spec, record| {
        spec.sweep = Sweep::Compare;
        for (row, depth) in record.rows[1..].iter_mut().zip([1, 8, 512]) {
            row.tuning.depth = Some(depth);
        }
    })
}

/// A comparison with awkward names, a failed row, and rates that lie far apart.
fn awkward() -> Record {
    let timings = [(4, [2.5; 6]), (4, [900.0; 6]), (4, [1.0; 6]), (4, [3.0; 6])];
    redone(made_up(&timings), |spec, record| {
        spec.sweep = Sweep::Compare;
        record.rows[1].engine = "a-very-long-name-".repeat(12);
        record.rows[2].engine = "=<b>\u{1B}[2J (Zoë) \\ Ж".into();
        record.rows[3].engine = "生命".into();
        record.rows[4].status = Status::Crashed;
    })
}

fn all_failed(sweep: Sweep) -> Record {
    redone(doublings(), |spec, record| {
        spec.sweep = sweep;
        for row in &mut record.rows {
            row.status = Status::Crashed;
        }
    })
}

fn every_kind() -> Vec<Record> {
    let awkward_sweep = redone(awkward(), |spec, _| spec.sweep = Sweep::Scale);
    let failed = [Sweep::Scale, Sweep::Compare].map(all_failed);
    let mut records = vec![doublings(), sweep(1..=64, 0.01), sizes(), depths(), awkward()];
    records.extend([awkward_sweep, Record::default()]);
    records.extend(failed);
    records
}

fn labels(scene: &Scene) -> Vec<&Label> {
    let mut labels = Vec::new();
    for shape in &scene.shapes {
        if let Shape::Text(label) = shape {
            labels.push(label);
        }
    }
    labels
}

/// All the text of a plot, with wrapped lines joined again.
fn words(plot: Plot<'_>) -> String {
    let scene = plot.scene();
    labels(&scene).iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn assert_says(plot: Plot<'_>, parts: &[&str]) {
    let words = words(plot);
    for part in parts {
        assert!(words.contains(part), "{part} in {words}");
    }
}

fn bounds(label: &Label) -> Rect {
    let start = label.start();
    let right = start.x + font::width(&label.text, label.size);
    Rect { left: start.x, top: start.y - 0.8 * label.size, right, bottom: start.y }
}

fn assert_text_is_clear(scene: &Scene) {
    let texts = labels(scene);
    let all: Vec<Rect> = texts.iter().map(|it| bounds(it)).collect();
    for (index, a) in all.iter().enumerate() {
        let text = &texts[index].text;
        assert!(a.left >= 0.0 && a.right <= scene.width, "{text} is too wide");
        assert!(a.top >= 0.0 && a.bottom <= scene.height, "{text} is off the page");
        for (b, other) in all[..index].iter().zip(&texts) {
            let apart = a.right <= b.left || b.right <= a.left;
            assert!(apart || a.bottom <= b.top || b.bottom <= a.top, "{text} on {}", other.text);
        }
    }
}

#[test]
fn no_text_leaves_the_page_or_lies_on_other_text() {
    for record in every_kind() {
        assert_text_is_clear(&Plot::of(&record).scene());
        assert_text_is_clear(&Plot::before_and_after(&depths(), &record).scene());
        for panel in PANELS {
            assert_text_is_clear(&Plot::of(&record).only(panel).unwrap().scene());
        }
    }
}

#[test]
fn a_sweep_has_its_panels_and_one_panel_has_no_other() {
    let record = doublings();
    let titles = ["time, s", "speedup", "efficiency, %", "where the CPUs' time went"];
    assert_says(Plot::of(&record), &titles);
    assert_says(Plot::of(&record), &["ideal", "required: 75%@4", "adjusted", "threads / bits"]);

    let alone = words(Plot::of(&record).only(Panel::Speedup).unwrap());
    assert_eq!(titles.map(|title| alone.contains(title)), [false, true, false, false]);
}

#[test]
fn threads_lie_on_a_log_axis_with_a_tick_for_each() {
    let record = sweep(1..=64, 0.01);
    let axis = Curves::new(Plot::of(&record).runs, Across::Threads).chart(Panel::Time).across;
    assert_eq!(axis.ticks.len(), 64);
    assert!((axis.place(8.0, 0.0, 200.0) - 100.0).abs() < 0.01);
    let labels: Vec<&str> = axis.labelled_ticks(200.0).iter().map(|it| &*it.label).collect();
    for label in ["1", "2", "4", "8", "16", "32", "64"] {
        assert!(labels.contains(&label), "{label} in {labels:?}");
    }
}

#[test]
fn sizes_and_depths_are_curves_of_efficiency() {
    let record = depths();
    let chart = Curves::new(Plot::of(&record).runs, Across::Depth).chart(Panel::Efficiency);
    let data = chart.curves[0].data.iter();
    let drawn: Vec<_> = data.map(|it| (it.across, it.reading.figure.value.round())).collect();
    assert_eq!(drawn, [(1.0, 67.0), (8.0, 91.0), (512.0, 40.0)]);

    assert_says(Plot::of(&record), &["ghost depth", "efficiency, %", "seq / bits"]);
    assert_says(Plot::of(&sizes()), &["board size", "efficiency, %", "4096²"]);
}

#[test]
fn a_log_scale_has_dots_for_bars() {
    let record = awkward();
    let plot = Plot::of(&record).only(Panel::Rate).unwrap();
    assert_eq!(Bars::new(plot.runs, Panel::Rate).chart.axis.spacing, Spacing::Logarithmic);
    for shape in plot.scene().shapes {
        if let Shape::Area { corners, .. } = shape {
            assert!(corners.iter().all(|corner| (corner.x - corners[0].x).abs() < 10.0));
        }
    }
}

#[test]
fn losses_fill_their_bar_even_beside_a_gain() {
    let record = made_up(&[(2, [5.0; 6]), (4, [1.0; 6])]);
    let bars = Bars::new(Plot::of(&record).runs, Panel::Losses).chart.bars;
    assert_eq!(bars.len(), 2);
    for bar in &bars {
        let Body::Stack(segments) = &bar.body else { panic!("{} has no stack", bar.name) };
        assert!((segments.iter().map(|it| it.length).sum::<f64>() - 100.0).abs() < 0.5);
    }
    assert_eq!(bars[1].note, "+100 from the baseline");
}

#[test]
fn the_caption_has_every_workload_verdict_warning_and_failure() {
    let record = changed(sizes(), |it| it.interrupted = true);
    let plot = Plot::of(&record).only(Panel::Rate).unwrap();
    assert_says(
        plot,
        &["100x100, ", "500x500, ", "1024x1024, ", "4096x4096, ", "8000 generations"],
    );
    assert_says(plot, &["Warning: the run was interrupted", &record.verdicts()[3].reason]);
    assert_says(Plot::of(&awkward()), &["Not drawn: threads / bits on 4 threads: CRASHED"]);
}

#[test]
fn the_caption_has_no_advice() {
    let record = made_up(&[(4, [2.5, 2.5, 2.0, 2.5, 2.5, 4.0])]);
    assert!(record.warnings()[0].advice.is_some() && record.verdicts()[0].advice.is_some());
    assert_says(Plot::of(&record), &["Warning: the times vary", "INCONCLUSIVE"]);
    assert!(!words(Plot::of(&record)).contains("try "));
}

#[test]
fn no_curve_runs_from_one_rule_to_another() {
    let record = redone(sizes(), |spec, _| spec.workloads[1].variant = Some("heat".into()));
    assert!(Plot::of(&record).runs.sweeps().is_empty());
}

#[test]
fn times_for_different_generations_are_drawn_for_one() {
    let record = changed(doublings(), |record| record.rows[0].generations = 80);
    assert_says(Plot::of(&record), &["time for a generation, ms"]);
}

#[test]
fn an_estimate_is_drawn_unless_it_was_refused() {
    let estimating = |samples: [f64; 6]| {
        let estimate = |it: &RowSamples| RowSamples {
            status: Status::Estimate,
            samples: samples.into(),
            ..it.clone()
        };
        changed(doublings(), |it| it.estimates.push(estimate(&it.rows[3])))
    };
    assert_says(Plot::of(&estimating([2.5; 6])), &["threads / bits (estimate)"]);
    let refused = estimating([2.0, 2.0, 2.0, 9.0, 9.0, 9.0]);
    assert!(!words(Plot::of(&refused)).contains("(estimate)"));
}

#[test]
fn both_runs_are_drawn() {
    let (old, new) = (sweep([1, 2, 4], 0.3), doublings());
    let plot = Plot::before_and_after(&old, &new);
    assert_says(plot, &["threads / bits, before", "threads / bits, after", "4 threads, before"]);
    assert_says(plot, &["Before: 75%@4 FAIL", "After: 75%@4 PASS"]);
}

#[test]
fn a_panel_that_a_run_cannot_have_is_refused() {
    let refusal = |record: Record, panel| Plot::of(&record).only(panel).unwrap_err().to_string();
    assert!(refusal(sweep([1], 0.0), Panel::Losses).contains("two threads or more"));
    let unprobed = changed(awkward(), |it| {
        for row in &mut it.rows {
            (row.probes, row.profile) = (Vec::new(), None);
        }
    });
    assert!(refusal(unprobed, Panel::Losses).contains("measure it again"));
    let sequential = changed(doublings(), |it| it.rows.retain(|row| row.kind != Kind::Parallel));
    assert!(refusal(sequential, Panel::Efficiency).contains("parallel contender"));
}

#[test]
fn a_name_stays_text() {
    let svg = awkward().plot();
    assert!(svg.contains("=&lt;b&gt;") && svg.contains("生命") && !svg.contains('\u{1B}'));
    assert_eq!(font::width("生", 8.0), font::width(r"\u{751f}", 8.0));
}

#[cfg(feature = "pdf-png")]
#[test]
fn a_file_is_of_the_kind_that_its_name_ends_in() {
    let record = awkward();
    let plot = Plot::of(&record).only(Panel::Losses).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str| {
        plot.save(folder.path().join(name)).unwrap();
        std::fs::read(folder.path().join(name)).unwrap()
    };
    assert!(saved("a.svg").starts_with(b"<svg"));

    let pdf = String::from_utf8_lossy(&saved("a.PDF")).into_owned();
    assert!(pdf.starts_with("%PDF-1.5") && pdf.contains("/FontFile2"));
    assert!(pdf.contains("<0416>"), "Ж can be searched for");

    let mut png = png::Decoder::new(std::io::Cursor::new(saved("a.png"))).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    assert_eq!(png.next_frame(&mut pixels).unwrap().width, 1050);
    assert!(pixels.chunks(3).any(|pixel| pixel == [205, 225, 240]), "the useful share is there");

    assert!(plot.save(folder.path().join("a.jpg")).is_err());
    assert!(!folder.path().join("a.jpg").exists());
}

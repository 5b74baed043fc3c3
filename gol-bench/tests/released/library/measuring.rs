//! gol-bench as a library. No test asserts how long anything took.

use std::fmt::{Debug, Display};
use std::path::Path;
use std::str::FromStr;

use gol_bench::{
    Error, Experiment, Format, Grade, NamedEngine, Record, Requirement, Row, Status, Verdict,
    Workload,
};
use gol_core::kernel::Builtin;
use gol_core::{Board, Control, Edges, Engine, Outcome, Rule, Settings, Size, Soup, reference};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::engines::Mine;
use super::{PlainData, Shareable, size, soup};
use crate::{LATER_DIGEST, saved_run};

implements!(Workload: PlainData + Clone + Debug);
const _: fn(Soup, Size) -> Workload = Workload::soup;
const _: fn(&str, Board) -> Workload = Workload::board;
const _: fn(Workload, Rule) -> Workload = Workload::with_rule;
const _: fn(Workload, Edges) -> Workload = Workload::with_edges;

implements!(NamedEngine: Shareable + Clone + FromStr<Err = Error>);
const _: fn(&str, fn(Settings) -> Mine) -> NamedEngine = NamedEngine::parallel;
const _: fn(&str, fn(Settings) -> Mine) -> NamedEngine = NamedEngine::sequential;

implements!(Experiment: Shareable);
const _: fn(Workload) -> Experiment = Experiment::compare;
const _: fn(Workload) -> Experiment = Experiment::scale;
const _: fn(Workload) -> Experiment = Experiment::weak;
const _: fn(Experiment, Workload) -> Experiment = Experiment::workload;
const _: fn(Experiment, NamedEngine) -> Experiment = Experiment::engine;
const _: fn(Experiment, Builtin) -> Experiment = Experiment::kernel;
const _: fn(Experiment, Vec<usize>) -> Experiment = Experiment::depths;
const _: fn(Experiment, Vec<usize>) -> Experiment = Experiment::threads;
const _: fn(Experiment, u64) -> Experiment = Experiment::generations;
const _: fn(Experiment, usize) -> Experiment = Experiment::rounds;
const _: fn(Experiment) -> Experiment = Experiment::pinned;
const _: fn(Experiment, Requirement) -> Experiment = Experiment::require;
const _: fn(Experiment) -> Experiment = Experiment::with_estimate;
const _: fn(&Experiment) -> Result<Record, Error> = Experiment::run;
const _: fn(&Experiment, &Control, &dyn Fn(&str, f64)) -> Result<Record, Error> =
    Experiment::run_watched;

implements!(Record: PlainData + Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned);
const _: fn(&Path) -> Result<Record, Error> = Record::open;
const _: fn(&Record) -> &[Row] = Record::rows;
const _: fn(&Record) -> &[Verdict] = Record::verdicts;
const _: fn(&Record) -> bool = Record::all_right;
const _: fn(&Record, Format) -> String = Record::render;
const _: fn(&Record, &Record, Format) -> String = Record::render_changes;
const _: fn(&Record) -> String = Record::plot;

implements!(Row: PlainData + Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned);
implements!(Verdict: PlainData + Clone + Debug + PartialEq + Serialize + DeserializeOwned);
implements!(Status: PlainData + Copy + Debug + Display + Default + Eq);
implements!(Status: Serialize + DeserializeOwned);
implements!(Grade: PlainData + Copy + Debug + Display + Ord + Serialize + DeserializeOwned);
implements!(Requirement: PlainData + Copy + Debug + Display + PartialEq + FromStr<Err = Error>);
implements!(Requirement: Serialize + DeserializeOwned);
implements!(Format: PlainData + Copy + Debug + Default + Eq);
#[cfg(feature = "cli")]
implements!(Format: clap::ValueEnum);

implements!(Error: Shareable + std::error::Error);
implements!(Error: From<gol_core::Error> + From<gol_io::Error> + From<std::io::Error>);
const _: fn(String) -> Error = Error::Invalid;
const _: fn(gol_core::Error) -> Error = Error::Core;
const _: fn(gol_io::Error) -> Error = Error::File;
const _: fn() -> Error = || Error::Interrupted;

fn small_soup() -> Workload {
    Workload::soup(Soup::new(1), size(16, 16))
}

/// The experiment, made short.
fn brief(experiment: Experiment) -> Experiment {
    experiment.kernel(Builtin::BITS).threads([2]).generations(4).rounds(1)
}

#[track_caller]
fn row_of<'a>(record: &'a Record, engine: &str) -> &'a Row {
    record.rows().iter().find(|row| row.engine == engine).unwrap()
}

#[test]
fn a_users_engine_gets_a_row() {
    let experiment = brief(Experiment::scale(small_soup()));
    let experiment = experiment.engine(NamedEngine::parallel("mine", Mine::new));
    let record = experiment.depths([2]).rounds(2).run().unwrap();
    assert!(record.all_right());
    assert_eq!(row_of(&record, "seq").threads, 1);

    let row = row_of(&record, "mine").clone();
    assert_eq!(row.engine, String::from("mine"));
    assert_eq!(row.kernel, Some(String::from("bits")));
    assert_eq!(row.threads, 2_usize);
    assert_eq!(row.depth, Some(2_usize));
    assert_eq!((row.width, row.height), (16_usize, 16_usize));
    assert_eq!(row.generations, 4_u64);
    assert_eq!(row.status, Status::Ok);
    assert_eq!(row.digest, Some(String::from(LATER_DIGEST)));
    assert_eq!(row.failure, None::<String>);
    let samples: Vec<f64> = row.samples;
    assert_eq!(samples.len(), 2);
}

#[test]
fn a_saved_run_opens_with_its_figures() {
    let record = Record::open(&saved_run()).unwrap();
    let row = row_of(&record, "threads");
    assert_eq!(row.samples[0], 0.000085549);
    assert!(!row.oversubscribed);
    let figures: [Option<f64>; 4] = [row.median, row.rate, row.speedup, row.efficiency];
    for figure in figures {
        assert!(figure.unwrap() > 0.0);
    }
    let intervals: [Option<[f64; 2]>; 3] =
        [row.median_interval, row.speedup_interval, row.efficiency_interval];
    for interval in intervals {
        let [low, high] = interval.unwrap();
        assert!(0.0 < low && low < high);
    }
}

#[test]
fn a_record_is_rendered_and_drawn() {
    let record = Record::open(&saved_run()).unwrap();
    assert_eq!(Format::default(), Format::Table);
    for format in [Format::Table, Format::Markdown, Format::Csv, Format::Latex, Format::Json] {
        assert!(record.render(format).contains("threads"));
        assert!(record.render_changes(&record, format).contains("threads"));
    }
    assert!(record.plot().contains("<svg"));

    let read_back: Record = serde_json::from_str(&record.render(Format::Json)).unwrap();
    assert_eq!(row_of(&read_back, "seq").samples, row_of(&record, "seq").samples);
}

#[test]
fn each_workload_is_run_under_its_own_rule_and_edges() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let other = Workload::board("other", soup()).with_rule(seeds).with_edges(Edges::Dead);
    let mut expected = soup().with_rule(seeds).with_edges(Edges::Dead);
    reference::advance(&mut expected, 4).unwrap();

    let experiment = brief(Experiment::compare(small_soup()).workload(other));
    let record = experiment.engine(NamedEngine::sequential("mine", Mine::new)).run().unwrap();
    let rows = record.rows().iter().filter(|row| row.engine == "mine");
    let digests: Vec<String> = rows.map(|row| row.digest.clone().unwrap()).collect();
    assert_eq!(digests, [LATER_DIGEST.to_owned(), expected.digest().to_string()]);
}

#[test]
fn a_weak_sweep_grows_the_board_and_can_be_watched() {
    let calls = std::cell::Cell::new(0);
    let experiment = brief(Experiment::weak(small_soup())).engine("rayon".parse().unwrap());
    let record = experiment.run_watched(&Control::new(), &|_, _| calls.set(calls.get() + 1));
    assert_eq!(row_of(&record.unwrap(), "rayon").width, 23);
    assert!(calls.get() > 0);
}

/// An engine that leaves the board as it is.
struct Idle;

impl Engine for Idle {
    fn advance(
        &self,
        _: &mut Board,
        generations: u64,
        _: &Control,
    ) -> Result<Outcome, gol_core::Error> {
        Ok(Outcome::new(generations, 2))
    }
}

#[test]
fn a_wrong_engine_is_a_row_that_fails() {
    let experiment = brief(Experiment::scale(small_soup())).require("75%@2".parse().unwrap());
    let record = experiment.engine(NamedEngine::parallel("idle", |_| Idle)).run().unwrap();
    assert!(!record.all_right());
    assert_eq!(row_of(&record, "idle").status, Status::Wrong);
    assert!(row_of(&record, "idle").failure.is_some());

    let Verdict { engine, contender, grade, reason, .. } = record.verdicts()[0].clone();
    let texts: [String; 3] = [engine, contender, reason];
    assert_eq!(texts[0], "idle");
    assert!(texts.iter().all(|text| !text.is_empty()));
    assert_eq!(grade, Grade::Fail);
}

#[test]
fn a_stopped_experiment_is_interrupted() {
    let control = Control::new();
    control.stop();
    let result = brief(Experiment::compare(small_soup())).run_watched(&control, &|_, _| ());
    assert!(matches!(result, Err(Error::Interrupted)));
}

#[test]
fn engines_and_requirements_are_parsed() {
    for name in ["seq", "threads", "rayon", "sparse"] {
        assert!(name.parse::<NamedEngine>().is_ok());
    }
    assert!(matches!("no such engine".parse::<NamedEngine>(), Err(Error::Invalid(_))));

    let requirement: Requirement = "0.75@4".parse().unwrap();
    assert_eq!(requirement.to_string(), "75%@4");
    assert_eq!(requirement, "75%@4".parse().unwrap());
}

#[test]
fn there_are_three_grades() {
    let grades = [Grade::Pass, Grade::Inconclusive, Grade::Fail];
    assert!(grades.is_sorted());
    for grade in grades {
        let name = match grade {
            Grade::Pass => "PASS",
            Grade::Inconclusive => "INCONCLUSIVE",
            Grade::Fail => "FAIL",
        };
        assert_eq!(serde_json::to_value(grade).unwrap(), name);
    }
}

#[test]
fn statuses_keep_their_names() {
    assert_eq!(Status::default(), Status::Ok);
    for (status, name) in [
        (Status::Ok, "ok"),
        (Status::Estimate, "estimate"),
        (Status::Unmeasurable, "unmeasurable"),
        (Status::Wrong, "wrong"),
        (Status::Crashed, "crashed"),
        (Status::Timeout, "timeout"),
        (Status::Unreadable, "unreadable"),
        (Status::Endless, "endless"),
        (Status::Missing, "missing"),
    ] {
        assert_eq!(serde_json::to_value(status).unwrap(), name);
    }
}

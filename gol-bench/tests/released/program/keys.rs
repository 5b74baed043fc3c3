//! Every JSON key and CSV column. More keys may be added anywhere, and more columns at the end.

use serde_json::{Map, Value, json};

use self::Holds::{Count, Flag, Interval, List, Number, Object, Text};

/// What a key holds, unless it is null.
#[derive(Clone, Copy, Debug)]
pub(super) enum Holds {
    Text,
    Count,
    Number,
    Flag,
    /// Its low end and its high end.
    Interval,
    Object(Keys),
    List(&'static Holds),
}

/// The keys of an object. Where it is also a row of CSV, they are in the order of the columns.
pub(super) type Keys = &'static [(&'static str, Holds)];

/// `run --print json`.
pub(super) const RUN: Keys = &[
    ("width", Count),
    ("height", Count),
    ("generations", Count),
    ("engine", Text),
    ("kernel", Text),
    ("threads", Count),
    ("depth", Count),
    ("population", Count),
    ("digest", Text),
    ("seconds", Number),
    ("rule", Text),
    ("edges", Text),
    ("period", Count),
    ("resumed_after", Count),
];

/// `run --trace`.
pub(super) const TRACE_COLUMNS: &str = "generation,population";

/// `compare`, `scale` and `report`, as JSON.
pub(super) const SAVED_RUN: Keys = &[
    ("version", Count),
    ("sweep", Text),
    ("machine", Object(MACHINE)),
    ("workloads", List(&Object(WORKLOAD))),
    ("rounds", Count),
    ("interrupted", Flag),
    ("pinned", Flag),
    ("allowance", Object(ALLOWANCE)),
    ("requirement", Object(&[("efficiency", Number), ("threads", Count)])),
    ("rows", List(&Object(TIMED_ROW))),
    ("estimates", List(&Object(TIMED_ROW))),
    ("verdicts", List(&Object(VERDICT))),
    ("warnings", List(&Text)),
];

const MACHINE: Keys = &[
    ("processor", Text),
    ("system", Text),
    ("usable_cpus", Count),
    ("physical_cores", Count),
    ("smt", Flag),
    ("affinity", List(&Count)),
    ("quota", Number),
    ("build", Text),
    ("program_version", Text),
];

const WORKLOAD: Keys = &[
    ("source", Text),
    ("width", Count),
    ("height", Count),
    ("rule", Text),
    ("edges", Text),
    ("digest", Text),
    ("generations_chosen", Flag),
];

const ALLOWANCE: Keys = &[
    ("runs", Count),
    ("alone", List(&Number)),
    ("together", List(&Number)),
    ("efficiency", Number),
    ("efficiency_interval", Interval),
];

const TIMED_ROW: Keys = &[
    ("engine", Text),
    ("kernel", Text),
    ("threads", Count),
    ("depth", Count),
    ("width", Count),
    ("height", Count),
    ("generations", Count),
    ("status", Text),
    ("samples", List(&Number)),
    ("median", Number),
    ("median_interval", Interval),
    ("rate", Number),
    ("speedup", Number),
    ("speedup_interval", Interval),
    ("efficiency", Number),
    ("efficiency_interval", Interval),
    ("oversubscribed", Flag),
    ("digest", Text),
    ("failure", Text),
    ("kind", Text),
    ("workload", Count),
    ("baseline", Count),
    ("depth_asked", Count),
    ("checked_against", Text),
    ("versus_fastest", Number),
    ("karp_flatt", Number),
    ("amdahl", Number),
    ("wait_share", Number),
    ("timing", Text),
    ("command", Text),
    ("process_seconds", Number),
    ("cpu_over_wall", Number),
];

const VERDICT: Keys = &[("engine", Text), ("contender", Text), ("verdict", Text), ("reason", Text)];

/// `compare`, `scale` and `report`, as CSV.
pub(super) const TIMED_COLUMNS: &str = "\
    engine,kernel,threads,depth,width,height,generations,status,median,median_low,median_high,\
    speedup,speedup_low,speedup_high,efficiency,efficiency_low,efficiency_high,rate,rate_is,\
    versus_fastest,karp_flatt,amdahl,wait_share,timing,process_seconds,cpu_over_wall,\
    oversubscribed,digest";

/// A row of `report OLD NEW`.
pub(super) const CHANGE: Keys = &[
    ("engine", Text),
    ("kernel", Text),
    ("threads", Count),
    ("depth", Count),
    ("size", Text),
    ("rate_before", Number),
    ("rate_before_low", Number),
    ("rate_before_high", Number),
    ("rate_after", Number),
    ("rate_after_low", Number),
    ("rate_after_high", Number),
    ("ratio", Number),
    ("finding", Text),
];

/// A row of `check`.
pub(super) const FINDING: Keys = &[
    ("name", Text),
    ("status", Text),
    ("runs", Count),
    ("failure", Text),
    ("repeat", Text),
    ("note", Text),
];

/// A row of `grade`.
pub(super) const MARK: Keys = &[
    ("name", Text),
    ("correct", Text),
    ("size", Text),
    ("generations", Count),
    ("cpus", Count),
    ("sequential_seconds", Number),
    ("parallel_seconds", Number),
    ("efficiency", Number),
    ("efficiency_low", Number),
    ("efficiency_high", Number),
    ("cpu_over_wall", Number),
    ("timing", Text),
    ("verdict", Text),
    ("reason", Text),
    ("first_failure", Text),
];

/// Checks that `object` has each of `keys`, at every level.
#[track_caller]
pub(super) fn assert_keys(object: &Value, keys: Keys) {
    for &(key, holds) in keys {
        let Some(value) = object.get(key) else { panic!("no key {key} in {object:#}") };
        if !value.is_null() {
            assert_holds(key, value, holds);
        }
    }
}

#[track_caller]
fn assert_holds(key: &str, value: &Value, holds: Holds) {
    match holds {
        Text => assert!(value.is_string(), "{key} is no text: {value}"),
        Count => assert!(value.is_u64(), "{key} is no count: {value}"),
        Number => assert!(value.is_number(), "{key} is no number: {value}"),
        Flag => assert!(value.is_boolean(), "{key} is no flag: {value}"),
        Interval => {
            assert_holds(key, value, List(&Number));
            assert_eq!(value.as_array().unwrap().len(), 2, "{key} is no interval: {value}");
        }
        Object(keys) => assert_keys(value, keys),
        List(&each) => {
            let Some(items) = value.as_array() else { panic!("{key} is no list: {value}") };
            for item in items {
                assert_holds(key, item, each);
            }
        }
    }
}

/// Checks the JSON of `report OLD NEW`, `check` or `grade`.
#[track_caller]
pub(super) fn assert_table(table: &Value, row: Keys) {
    assert_keys(table, &[("version", Count), ("heading", List(&Text)), ("notes", List(&Text))]);
    for each in table["rows"].as_array().unwrap() {
        assert_keys(each, row);
    }
}

/// The header of the CSV whose rows have `keys`.
pub(super) fn columns_of(keys: Keys) -> String {
    let names: Vec<&str> = keys.iter().map(|&(name, _)| name).collect();
    names.join(",")
}

/// Checks that `text` is CSV that starts with `columns`. Gives it as an object of `rows`, in which
/// every cell is text.
#[track_caller]
pub(super) fn read_csv(text: &str, columns: &str) -> Value {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header: Vec<String> = reader.headers().unwrap().iter().map(String::from).collect();
    let promised: Vec<String> = columns.split(',').map(String::from).collect();
    assert!(header.starts_with(&promised), "{header:?} does not start with {columns}");

    let mut rows = Vec::new();
    for record in reader.records() {
        let mut row = Map::new();
        for (column, cell) in header.iter().zip(&record.unwrap()) {
            row.insert(column.clone(), cell.into());
        }
        rows.push(row);
    }
    json!({ "rows": rows })
}

//! Running gol-bench as a user does, and reading what it prints.

use std::process::Command;

use serde_json::Value;

/// Where gol-bench runs, and keeps any files.
pub(crate) const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

pub(crate) const THIS_BUILD: &str = env!("CARGO_BIN_EXE_gol-bench");

/// The JSON that gol-bench prints when it is given `args`.
pub(crate) fn gol_bench(args: &str) -> Value {
    json_of(THIS_BUILD, args)
}

/// The JSON that some build of gol-bench prints.
pub(crate) fn json_of(program: &str, args: &str) -> Value {
    let mut command = Command::new(program);
    let output = command.args(args.split(' ')).current_dir(FOLDER).output().expect("the program");
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("JSON")
}

/// The result of `gol-bench run` with `args`.
pub(crate) fn run(args: &str) -> Value {
    gol_bench(&format!("run {args} --print json"))
}

/// The cell updates a second of `gol-bench run` with `args`.
pub(crate) fn rate(args: &str) -> f64 {
    let run = run(args);
    let updates = number(&run["width"]) * number(&run["height"]) * number(&run["generations"]);
    updates / number(&run["seconds"])
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

pub(crate) fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median of so many `repeats` of `measure`.
pub(crate) fn median_of(repeats: usize, measure: impl Fn() -> f64) -> f64 {
    median((0..repeats).map(|_| measure()).collect())
}

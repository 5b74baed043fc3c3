//! How outside programs are timed, and what is believed of them. Nothing here needs a fast machine.

use serde_json::Value;

use crate::{Desk, PROGRAM};

/// `--exec` for a right program without threads, which runs the shell's `commands` first.
fn exec(name: &str, commands: &str) -> String {
    let script = format!("{commands}; exec {PROGRAM} run -e seq");
    let command = format!("{name}=sh -c {}", shlex::try_quote(&script).unwrap());
    format!("--exec {}", shlex::try_quote(&command).unwrap())
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_wall_time_leaves_out_the_start_up() {
    // It sleeps for 0.1 s to start, and 0.1 s more for each generation.
    let sleeper = exec("sleeper", "sleep 0.1; sleep 0.{generations}");
    let json = Desk::new()
        .run(&format!("compare {sleeper} --size 9 -g 7 -t 1 --rounds 1 --format json"))
        .json();
    let row = &json["rows"][0];
    assert_eq!(row["timing"], "wall");
    assert!(number(&row["start_up_seconds"]) >= 0.1 && number(&row["process_seconds"]) >= 0.8);
    let working = number(&row["process_seconds"]) - number(&row["start_up_seconds"]);
    assert!((number(&row["median"]) - working).abs() < 1e-9, "{row}");
}

#[test]
fn a_made_up_time_gets_no_pass_and_a_warning_in_every_format() {
    let desk = Desk::new();
    let programs = format!(
        "{} {}",
        exec("seq", "echo seconds: 900 >&2"),
        exec("par", "echo seconds: 1e-6 >&2")
    );
    let job = "--baseline seq --size 9 -g 1 -t 1 --rounds 6 --require 75%@1";
    desk.run(&format!("scale {programs} {job} --save run.json")).exits(3).says("cannot be trusted");
    for format in ["table", "markdown", "csv", "latex", "json"] {
        let ran = desk.run(&format!("report run.json --format {format}")).exits(3);
        assert!(ran.out.contains("clock()"), "{format}: {}", ran.out);
    }
}

#[test]
fn a_program_is_also_timed_against_itself_and_its_cpus_are_probed() {
    let programs = format!(
        "{} {}",
        exec("seq", "echo seconds: 0.003 >&2"),
        exec("par", "echo seconds: 0.001 >&2")
    );
    let job = "--baseline seq --size 9 -g 1 -t 2 --rounds 6 --format json";
    let json = Desk::new().run(&format!("scale {programs} {job}")).exits(0).json();

    let row = &json["rows"][1];
    assert!((number(&row["efficiency"]) - 1.5).abs() < 1e-9, "{row}");
    assert!((number(&row["self_efficiency"]) - 0.5).abs() < 1e-9, "{row}");
    assert!(json["warnings"].to_string().contains("50% against itself"));
    if row["oversubscribed"] == false {
        assert!((number(&row["adjusted_efficiency"]) - 1.5).abs() < 1e-9, "{row}");
        assert!((number(&json["allowance"]["efficiency"]) - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_program_that_needs_a_generation_is_told_why_it_was_given_none() {
    let picky = exec("picky", "test {generations} -gt 0 || exit 1");
    for generations in ["", "-g 5"] {
        let ran = Desk::new().run(&format!("compare {picky} --size 9 -t 1 {generations}"));
        ran.exits(1).says("min_generations");
    }
}

#[test]
fn a_program_that_always_fails_is_not_told_to_ask_for_more_generations() {
    let broken = exec("broken", "exit 1");
    let json = Desk::new().run(&format!("compare {broken} --size 9 -t 1 --format json")).json();
    let rows = json["rows"].as_array().unwrap();
    let failure = rows.iter().find(|row| row["engine"] == "broken").unwrap()["failure"].as_str();
    assert!(!failure.unwrap().contains("min_generations"), "{failure:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_chooses_its_own_cpu_is_no_probe() {
    let desk = Desk::new();
    let scale = |commands: &str| {
        let job = "--size 9 -g 1 -t 2 --rounds 1 --format json";
        let commands = format!("{commands} sleep 0.2 {{threads}}e-9; echo seconds: 0.2 >&2");
        desk.run(&format!("scale {} {job}", exec("mine", &commands))).json()
    };
    let adjusted = |json: &Value| {
        let rows = json["rows"].as_array().unwrap();
        rows.iter().find(|row| row["threads"] == 2).unwrap()["adjusted_efficiency"].as_f64()
    };
    let staying = scale("");
    if staying["machine"]["usable_cpus"] == 1 {
        return;
    }
    assert_eq!(adjusted(&staying), Some(0.5));

    let straying = scale(&format!("taskset -c {}", staying["machine"]["affinity"][0]));
    assert_eq!(adjusted(&straying), None);
    assert!(straying["warnings"].to_string().contains("choose its own CPUs"));

    let late = scale(&format!("sleep 0.8; taskset -c {}", staying["machine"]["affinity"][0]));
    assert_eq!(adjusted(&late), None);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_is_not_confined_gets_no_fail_and_is_told_why() {
    let desk = Desk::new();
    let programs = format!(
        "{} {}",
        exec("seq", "echo seconds: 0.001 >&2"),
        exec("par", "echo seconds: 0.001 >&2")
    );
    let job = "--baseline seq --size 9 -g 1 -t 2 --rounds 6 --require 75%@2 --format json";
    let scale = format!("GOL_BENCH_UNCONFINED=1 {PROGRAM} scale {programs} {job}");
    let json = desk.start("env", &scale, "").exits(3).says("cannot keep a program").json();
    assert!(json["machine"]["affinity"].is_null() && json["cpus"] == serde_json::json!([]));
}

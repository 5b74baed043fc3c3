use std::sync::LazyLock;

use crate::{Desk, PROGRAM};

/// The student's program of `tests/programs`, built once.
static LIFE: LazyLock<String> = LazyLock::new(|| {
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/life");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/life.rs");
    Desk::new()
        .start("rustc", &format!("-O --edition 2024 '{source}' -o '{program}'"), "")
        .exits(0);
    format!("\"{program}\"")
});

fn exec(fault: &str) -> String {
    format!("--exec '{fault}={} {fault}'", *LIFE)
}

#[test]
fn right_programs_pass() {
    let desk = Desk::new();
    let files =
        format!("--exec 'files={PROGRAM} run {{input.pgm}} -g {{generations}} -o {{output.pbm}}'");
    let ran = desk
        .run(&format!("check {} {} {files}", exec("right"), exec("no-trailing-space")))
        .exits(0);
    assert_eq!(ran.says("note: no-trailing-space").out.matches("note:").count(), 1);
    desk.run(&format!("check {} --answer count", exec("count"))).exits(0);
    desk.run(&format!("check {} --min-size 3", exec("neighbours-once"))).exits(0);
    desk.run(&format!("check {} --rule B36/S23 -e rayon -k bits", exec("high-life"))).exits(0);
    desk.run(&format!("check {} --reference '{} no-wrap'", exec("no-wrap"), *LIFE)).exits(0);
}

#[test]
fn every_kind_of_fault_is_caught_and_named() {
    let wrong = [
        "sums-immortals",
        "crowded-immortal",
        "corner-immortal",
        "no-wrap",
        "in-place",
        "remainder-rows",
        "word-boundary",
        "neighbours-once",
        "always-steps",
        "byte-counter",
        "high-life",
        "race",
        "stops-early",
    ];
    let others = [("crashes", "crashed"), ("chatty", "unreadable"), ("endless", "endless")];
    let expected: Vec<_> = wrong.map(|fault| (fault, "wrong")).into_iter().chain(others).collect();
    let execs: Vec<String> = expected.iter().map(|(fault, _)| exec(fault)).collect();
    let json = Desk::new()
        .run(&format!("check {} --exec gone=./gone --format json", execs.join(" ")))
        .exits(1)
        .json();
    let found = json["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| (row["name"].as_str().unwrap(), row["status"].as_str().unwrap()));
    assert_eq!(found.collect::<Vec<_>>(), [expected, vec![("gone", "missing")]].concat());
}

#[test]
fn a_failure_is_shrunk_drawn_saved_and_repeatable() {
    let desk = Desk::new();
    let ran = desk.run(&format!(
        "check --exec '../x={} sums-immortals' --min-size 3 --save-failures failed",
        *LIFE
    ));
    let ran = ran.exits(1).says("a 3x3 board, 1 generation(s)").says("expected").says("[");
    let repeat = ran.out.lines().find_map(|line| line.trim().strip_prefix("repeat: ")).unwrap();
    let repeated =
        desk.start("sh", &format!("-c {}", shlex::try_quote(repeat).unwrap()), "").exits(0).out;
    let right = desk.read("failed/1-___x.dat.out");
    assert!(repeated != right && repeated.len() == right.len());
    assert_eq!(desk.run("run failed/1-___x.dat").out, right);

    std::fs::write(desk.path("failed/1-___x.dat.out"), repeated).unwrap();
    desk.run("check -e seq -k bits --cases failed").exits(1).says("1-___x.dat");
}

#[cfg(target_os = "linux")]
#[test]
fn a_timeout_ends_the_programs_children() {
    let desk = Desk::new();
    desk.run(&format!("compare {} --size 9 -g 1 --timeout 2", exec("hangs")))
        .exits(1)
        .says("TIMEOUT");
    let state =
        std::fs::read_to_string(format!("/proc/{}/stat", desk.read("child"))).unwrap_or_default();
    assert!(state.is_empty() || state.contains(") Z "), "{state}");
}

#[test]
fn programs_are_timed_against_a_baseline_or_themselves_or_not_at_all() {
    let (desk, job) = (Desk::new(), "scale --size 16 -g 3 -t 1,2 --rounds 6 --format json");
    let efficiencies = |programs: &str| -> Vec<Option<f64>> {
        let json = desk.run(&format!("{job} {programs}")).exits(0).json();
        json["rows"].as_array().unwrap().iter().map(|row| row["efficiency"].as_f64()).collect()
    };
    let command = format!("{} reports", *LIFE);
    assert_eq!(efficiencies(&format!("--exec 'a={command}'")), [None, None]);
    assert_eq!(efficiencies(&format!("--exec 'a={command} {{threads}}'")), [Some(1.0); 2]);
    assert_eq!(
        efficiencies(&format!("--exec 'a={command}' --exec 'b={command}' --baseline b")),
        [Some(1.0); 3]
    );
}

#[test]
fn a_class_is_graded_past_its_broken_members() {
    let (desk, life) = (Desk::new(), LIFE.replace('"', "'"));
    let class = format!(
        "\u{FEFF}Name;Sequential;Parallel\r\n=A1;{life} reports;./gone\r\nb;{life} reports;{life} reports\r\n\
         c;{life} no-wrap;{life} reports\r\nd;'unclosed;\r\n"
    );
    std::fs::write(desk.path("class.csv"), class).unwrap();
    let ran = desk.run("grade class.csv --require 75%@1 --size 16 -g 3 --rounds 6 --format csv --save book.csv").exits(1);
    assert_eq!(desk.read("book.csv"), ran.out);
    let rows: Vec<&str> = ran.out.lines().skip(1).collect();
    assert!(
        rows[0].starts_with("'=A1,no,,,,,,,,,,,FAIL,") && rows[0].contains("parallel: MISSING"),
        "{}",
        rows[0]
    );
    assert!(
        rows[1].starts_with("b,yes,16x16,3,1,0.008,0.008,1,1,1,")
            && rows[1].contains(",reported,PASS,"),
        "{}",
        rows[1]
    );
    assert!(rows[2].contains("sequential: WRONG") && rows[3].contains("unclosed quote"));
}

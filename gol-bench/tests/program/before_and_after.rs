//! Baselines, repeating a saved run, and what a saved run records. Nothing asserts a time.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, PROGRAM};

const BRIEF: &str = "--size 24 -g 3 --rounds 1 --format json";

fn rows(record: &Value) -> &[Value] {
    record["rows"].as_array().unwrap()
}

/// A row as `threads/bits@2`, or `mine@1` for a program.
fn label(row: &Value) -> String {
    let kernel = row["kernel"].as_str().map(|name| format!("/{name}")).unwrap_or_default();
    format!("{}{kernel}@{}", row["engine"].as_str().unwrap(), row["threads"])
}

/// The label of the baseline of the row called `name`.
fn baseline_of(record: &Value, name: &str) -> String {
    let row = rows(record).iter().find(|row| label(row) == name).expect(name);
    label(&record["rows"][row["baseline"].as_u64().unwrap() as usize])
}

/// What each row did, in any order.
fn work_of(record: &Value) -> Vec<String> {
    let describe = |row: &Value| {
        let job = [&row["depth_asked"], &row["width"], &row["generations"], &row["digest"]];
        format!("{} {job:?} against {}", label(row), baseline_of(record, &label(row)))
    };
    let mut work: Vec<String> = rows(record).iter().map(describe).collect();
    work.sort();
    work
}

fn program(name: &str) -> String {
    format!("--exec '{name}=\"{PROGRAM}\" run'")
}

#[test]
fn an_engine_or_a_row_is_everyone_s_baseline() {
    let measure = |flags: &str| {
        Desk::new().run(&format!("compare {BRIEF} -t 2 {} {flags}", program("p"))).exits(0).json()
    };
    let record = measure("-e threads -k ghost,bits --baseline rayon");
    assert_eq!(baseline_of(&record, "threads/bits@2"), "rayon/bits@1");
    assert_eq!(baseline_of(&record, "seq/ghost@1"), "rayon/ghost@1");
    assert_eq!(baseline_of(&record, "p@2"), "rayon/ghost@1");

    let record = measure("-e threads -k bits --baseline seq/naive");
    assert_eq!(baseline_of(&record, "threads/bits@2"), "seq/naive@1");
    assert_eq!(rows(&record).len(), 4);
    assert_eq!(record["one_cpu_rows"].as_array().unwrap().len(), 2);

    let record = measure("--baseline seq/ghost");
    assert_eq!(baseline_of(&record, "p@2"), "seq/ghost@1");
    assert_eq!(rows(&record).len(), 2);
}

#[test]
fn a_program_is_the_baseline_of_engines_only_when_asked() {
    let compare =
        format!("compare {BRIEF} -t 2 -e threads -k bits {} --baseline seq", program("seq"));
    let ran = Desk::new().run(&compare).exits(0).says("--baseline-for-all");
    assert_eq!(baseline_of(&ran.json(), "threads/bits@2"), "seq/bits@1");
    let record = Desk::new().run(&format!("{compare} --baseline-for-all")).exits(0).json();
    assert_eq!(baseline_of(&record, "threads/bits@2"), "seq@1");
}

#[test]
fn like_repeats_the_work_of_every_row() {
    for command in [
        "compare --size 400,300x90 -k naive,bits -e threads -t 2",
        "compare --size 20 -g 7 --seed 9 --density 7% --immortal 2% --rule B36/S23 --edges dead \
         -e seq,rayon --depth 1,2 -t 3",
        "scale --size 20 -g 7 --weak --rng glibc-parity -e rayon -t 4 --baseline threads/naive",
    ] {
        let desk = Desk::new();
        let old = desk.run(&format!("{command} --rounds 1 --format json --save old.json")).json();
        let name = command.split(' ').next().unwrap();
        let new = desk.run(&format!("{name} --like old.json --format json")).exits(0).json();
        assert_eq!(work_of(&new), work_of(&old), "{command}");
        assert_eq!(new["rounds"], 1);
    }
}

#[test]
fn like_runs_the_same_spec_and_leaves_open_what_that_left_open() {
    let desk = Desk::new();
    let old = desk.run("compare --size 16 -e seq -g 3 --format json --save old.json").json();
    let new = desk.run("compare --like old.json --format json").exits(0).json();
    assert!(new["rounds_asked"].is_null());
    for key in
        ["workloads", "engines", "kernels", "threads", "generations", "generations_by_kernel"]
    {
        assert_eq!(new[key], old[key], "{key}");
    }
    let larger = desk.run("compare --like old.json --size 20 --rounds 1 --format json").json();
    assert_eq!(larger["workloads"][0]["generations_chosen"], true);
}

#[test]
fn like_takes_a_run_of_the_first_release_and_flags_override_it() {
    let desk = Desk::new();
    fs::write(desk.path("old.json"), include_str!("../samples/version-1.json")).unwrap();
    let new = desk.run("scale --like old.json -e threads --rounds 1 -k bits --format json").json();
    assert_eq!(new["rows"][0]["digest"], "1eb05e447f452338");
    assert_eq!(new["requirement"], json!({"efficiency": 0.75, "threads": 2}));

    let other = desk
        .run("scale --like old.json -e threads --rounds 1 -k bits --seed 2 --format json")
        .json();
    assert_eq!(other["workloads"][0]["source"], "50% soup, seed 2");
    assert_eq!(other["rows"][0]["generations"], 10);

    let reopened = desk.run("report old.json --format json").json();
    for key in ["date", "command", "compiler", "load_average"] {
        assert_eq!(reopened.get(key), Some(&Value::Null));
        assert!(!new[key].is_null() || cfg!(not(unix)), "{key}");
    }
}

#[test]
fn like_refuses_a_file_that_has_changed_or_gone() {
    let desk = Desk::new();
    for file in ["a.dat", "a.rle"] {
        desk.run(&format!("run --size 16 -g 0 --life-cycles 9 -o {file}")).exits(0);
        desk.run(&format!("compare {file} -e seq -g 2 --rounds 1 --save old.json")).exits(0);
        let new = desk.run("compare --like old.json --format json").exits(0).json();
        assert_eq!(new["rows"][0]["generations"], 2);

        desk.run(&format!("run --size 16 -g 1 -o {file}")).exits(0);
        desk.run("compare --like old.json").exits(2).says("not the board of the saved run");
        fs::remove_file(desk.path(file)).unwrap();
        desk.run("compare --like old.json").exits(2).says("no such file");
    }
}

#[test]
#[cfg(unix)]
fn like_starts_no_program_of_its_own_accord() {
    let desk = Desk::new();
    desk.run(&format!("compare {BRIEF} -t 1 --exec 'p=touch started' --save old.json")).exits(1);
    fs::remove_file(desk.path("started")).unwrap();
    desk.run("compare --like old.json").exits(2).says("--exec 'p=touch started'");
    desk.run("compare --like old.json -e seq").exits(0).says("left out");
    desk.run(&format!("compare --like old.json {}", program("p"))).exits(0);
    assert!(!desk.path("started").exists());
}

#[test]
fn a_slowdown_fails_only_when_asked() {
    let desk = Desk::new();
    let mut record = desk.run("compare --size 24 -g 3 --rounds 6 -e seq --format json").json();
    for (file, seconds) in [("fast.json", 1.0), ("slow.json", 2.0)] {
        record["rows"][0]["samples"] = json!(vec![seconds; 6]);
        fs::write(desk.path(file), record.to_string()).unwrap();
    }
    desk.run("report fast.json slow.json").exits(0).says("slower");
    desk.run("report --fail-if-slower fast.json slow.json").exits(1);
    desk.run("report fast.json slow.json --fail-if-slower=60%").exits(0);
    desk.run("report slow.json fast.json --fail-if-slower").exits(0);

    for (key, other) in [("/machine/processor", "another"), ("/workloads/0/digest", "0")] {
        let mut elsewhere = record.clone();
        *elsewhere.pointer_mut(key).unwrap() = json!(other);
        fs::write(desk.path("other.json"), elsewhere.to_string()).unwrap();
        for pair in ["fast.json other.json", "other.json fast.json"] {
            desk.run(&format!("report {pair} --fail-if-slower")).exits(3).says("no verdict");
        }
    }

    desk.run("compare --like fast.json --rounds 1 --save brief.json").exits(0);
    desk.run("report fast.json brief.json --fail-if-slower").exits(3);
    desk.run("report fast.json --fail-if-slower").exits(2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_saved_run_has_a_program_s_memory_and_no_names() {
    let desk = Desk::new();
    let home = desk.path("lovelace");
    fs::create_dir(&home).unwrap();
    desk.run("run --size 16 -g 0 --life-cycles 2 -o lovelace/a.dat").exits(0);
    let script = format!("'{PROGRAM}' run && sleep 0.3");
    fs::write(home.join("life.sh"), script).unwrap();

    let home = home.display();
    let command = format!(
        "HOME={home} USER=lovelace '{PROGRAM}' compare {home}/a.dat -t 1 --rounds 1 -e seq \
         --exec 'slow=sh {home}/life.sh' --exec gone=/absent/lovelace/life --format json"
    );
    let ran = desk.start("env", &command, "").exits(1);
    assert!(!ran.out.contains("lovelace"), "{}", ran.out);

    let record = ran.json();
    assert_eq!(record["workloads"][0]["source"], "~/a.dat");
    assert!(record["rows"][0]["peak_memory_bytes"].is_null());
    assert!(record["rows"][1]["peak_memory_bytes"].as_u64() > Some(100_000));
}

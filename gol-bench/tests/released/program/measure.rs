//! `compare`, `scale` and `report`. No test asserts how long anything took.

use std::fs;

use serde_json::{Value, json};

use super::keys::{
    CHANGE, SAVED_RUN, TIMED_COLUMNS, assert_keys, assert_table, columns_of, read_csv,
};
use super::{Folder, more_threads_than_cpus, row_where};
use crate::{LATER_DIGEST, SOUP_DIGEST, saved_run};

/// A job that ends with [`LATER_DIGEST`].
const BRIEF: &str = "--size 16 -g 4 --rounds 1";

#[test]
fn a_comparison_is_printed_saved_and_drawn() {
    let folder = Folder::new();
    let compare = "compare --size 16 -g 4 --rounds 2 -e threads,sparse -k bits -t 2 --depth 2 \
                   --format json --save run.json --plot run.svg";
    let printed = folder.json(compare, 0);
    assert_keys(&printed, SAVED_RUN);
    assert!(folder.read("run.svg").contains("<svg"));

    let saved: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    assert_keys(&saved, SAVED_RUN);
    assert_eq!(saved["sweep"], "compare");
    assert_eq!(saved["rounds"], 2);
    assert_eq!(saved["interrupted"], false);
    assert_eq!(saved["pinned"], false);
    assert_eq!(saved["workloads"][0]["digest"], SOUP_DIGEST);
    assert_eq!(saved["workloads"][0]["generations_chosen"], false);
    assert_eq!(row_where(&saved, "engine", "seq")["kind"], "sequential");
    assert_eq!(row_where(&saved, "engine", "sparse")["kind"], "skipping");

    let row = row_where(&saved, "engine", "threads");
    assert_eq!(row["kind"], "parallel");
    assert_eq!(row["kernel"], "bits");
    assert_eq!(row["threads"], 2);
    assert_eq!(row["depth"], 2);
    assert_eq!(row["depth_asked"], 2);
    assert_eq!(row["status"], "ok");
    assert_eq!(row["timing"], "engine");
    assert_eq!(row["digest"], LATER_DIGEST);
    assert_eq!(row["samples"].as_array().unwrap().len(), 2);
    assert_eq!(saved["rows"][row["baseline"].as_u64().unwrap() as usize]["engine"], "seq");

    let table = read_csv(&folder.run("report run.json --format csv", 0), TIMED_COLUMNS);
    assert_eq!(row_where(&table, "engine", "seq")["rate_is"], "computed");
    assert_eq!(row_where(&table, "engine", "sparse")["rate_is"], "effective");
    for format in ["table", "markdown", "latex"] {
        assert!(folder.run(&format!("report run.json --format {format}"), 0).contains("sparse"));
    }
}

#[test]
fn a_file_is_timed_for_its_own_count() {
    let folder = Folder::new();
    folder.run("run --size 16 -g 0 --life-cycles 4 -o start.dat", 0);
    for command in ["compare", "scale"] {
        let flags = "start.dat -e rayon -k bits -t 2 --rounds 1 --format csv";
        let table = read_csv(&folder.run(&format!("{command} {flags}"), 0), TIMED_COLUMNS);
        let row = row_where(&table, "engine", "rayon");
        assert_eq!(row["generations"], "4");
        assert_eq!(row["status"], "ok");
        assert_eq!(row["digest"], LATER_DIGEST);
    }
}

#[test]
fn the_flags_of_a_soup_and_a_rule_make_the_workload() {
    let scale = "scale --size 40x20 --seed 7 --density 30% --immortal 2% --rule B36/S23 \
                 --edges dead -g 9 -e threads -t 1..2 --rounds 1 --format json";
    let record = Folder::new().json(scale, 0);
    assert_keys(&record, SAVED_RUN);
    assert_eq!(record["sweep"], "scale");
    assert_eq!(record["workloads"][0]["rule"], "B36/S23");
    assert_eq!(record["workloads"][0]["edges"], "dead");
    assert_eq!(row_where(&record, "engine", "threads")["digest"], "37ea63c2e2b0708c");
}

#[test]
fn a_weak_sweep_grows_the_board() {
    let scale = format!("scale {BRIEF} --weak -e threads -t 4 --format json");
    let record = Folder::new().json(&scale, 0);
    assert_eq!(record["sweep"], "weak");
    assert_eq!(row_where(&record, "engine", "threads")["width"], 32);
}

#[test]
#[cfg(target_os = "linux")]
fn a_pinned_run_says_so() {
    let compare = format!("compare {BRIEF} --pin -e threads -k bits -t 1 --format json");
    assert_eq!(Folder::new().json(&compare, 0)["pinned"], true);
}

#[test]
fn too_few_cpus_for_a_verdict_exit_with_3() {
    let folder = Folder::new();
    let threads = more_threads_than_cpus();
    let scale = format!("scale {BRIEF} -e threads -t 1 --require 75%@{threads} --save run.json");
    folder.run(&scale, 3);
    let record = folder.json("report run.json --format json", 3);
    assert_keys(&record, SAVED_RUN);
    assert_eq!(record["requirement"]["efficiency"], 0.75);
    assert_eq!(record["requirement"]["threads"], threads);
    assert_eq!(record["verdicts"][0]["engine"], "threads");
    assert_eq!(record["verdicts"][0]["verdict"], "INCONCLUSIVE");

    // A wrong answer outranks that.
    folder.run(&format!("{scale} --exec 'wrong=gol-bench run --rule B2/S -t {{threads}}'"), 1);
    folder.run("report run.json", 1);
}

#[test]
fn outside_programs_are_told_the_job_in_every_way() {
    let folder = Folder::new();
    folder.write(
        "told.sh",
        r#"test "$1 $2" = "16 16" && test "$GOL_THREADS $OMP_NUM_THREADS" = "$3 $3" || exit 1
           gol-bench run && sleep 0.01 && echo "seconds: 0.01" >&2"#,
    );
    let script = folder.path("told.sh").display().to_string();
    let compare = format!(
        "compare {BRIEF} -t 1 --format json --baseline plain \
         --exec 'plain=gol-bench run' \
         --exec 'files=gol-bench run {{input.pgm}} -g {{generations}} -o {{output.rle}}' \
         --exec 'told=sh \"{script}\" {{width}} {{height}} {{threads}}'"
    );
    let record = folder.json(&compare, 0);
    assert_keys(&record, SAVED_RUN);
    for name in ["plain", "files", "told"] {
        assert_eq!(row_where(&record, "engine", name)["digest"], LATER_DIGEST);
    }
    assert_eq!(row_where(&record, "engine", "plain")["command"], "gol-bench run");
    assert_eq!(row_where(&record, "engine", "plain")["timing"], "wall");

    let told = row_where(&record, "engine", "told");
    assert_eq!(told["timing"], "reported");
    assert_eq!(record["rows"][told["baseline"].as_u64().unwrap() as usize]["engine"], "plain");
}

#[test]
fn a_program_may_answer_with_a_count() {
    let compare = format!("compare {BRIEF} -t 1 --answer count");
    Folder::new().run(&format!("{compare} --exec 'right=gol-bench run --print count'"), 0);
    Folder::new().run(&format!("{compare} --exec 'wrong=echo 7'"), 1);
}

#[test]
fn each_failure_of_a_program_has_its_status_and_exits_with_1() {
    for (status, flags) in [
        ("wrong", "--exec 'it=gol-bench run --rule B2/S'"),
        ("crashed", "--exec it=false"),
        ("unreadable", "--exec it=true"),
        ("missing", "--exec it=./absent"),
        ("timeout", "--exec 'it=sleep 500' --timeout 0.05"),
    ] {
        let record = Folder::new().json(&format!("compare {BRIEF} -t 1 --format json {flags}"), 1);
        let row = row_where(&record, "engine", "it");
        assert_eq!(row["status"], status);
        assert!(row["failure"].is_string());
    }
}

#[test]
fn a_run_that_the_release_saved_is_compared_and_saved_again() {
    let folder = Folder::new();
    fs::copy(saved_run(), folder.path("old.json")).unwrap();
    fs::copy(saved_run(), folder.path("new.json")).unwrap();
    let report = "report old.json new.json --save again.json --plot new.svg";
    let changes = folder.json(&format!("{report} --format json"), 0);
    assert_table(&changes, CHANGE);
    assert_eq!(row_where(&changes, "engine", "seq")["ratio"].as_f64(), Some(1.0));
    assert!(folder.read("new.svg").contains("<svg"));

    let table = read_csv(&folder.run(&format!("{report} --format csv"), 0), &columns_of(CHANGE));
    assert_eq!(row_where(&table, "engine", "seq")["size"], "64x64");

    // This run has the parts that a fresh one has only on some machines.
    let again: Value = serde_json::from_str(&folder.read("again.json")).unwrap();
    assert_keys(&again, SAVED_RUN);
    assert_eq!(again["allowance"]["runs"], 2);
    assert_eq!(again["machine"]["affinity"], json!([0, 1]));
    assert_eq!(again["machine"]["build"], "release");
    assert_eq!(again["estimates"][0]["status"], "estimate");
}

//! `check` and `grade`.

use std::fs;

use super::keys::{FINDING, MARK, assert_table, columns_of, read_csv};
use super::{Folder, more_threads_than_cpus, row_where};

/// A program for the variant in which nothing ever changes. As a `--reference`, it is far quicker
/// than Life.
const STILL: &str = "cp {input.pbm} {output.pbm}";
/// A program that plays Life, and so is wrong for that variant.
const LIFE: &str = "gol-bench run {input.pbm} -g {generations} -o {output.pbm}";

#[test]
fn our_engines_and_outside_programs_are_held_to_life() {
    let check = "check -e seq -k bits --exec 'idle=gol-bench run -g 0' --exec absent=./absent \
                 -j 1 --format json";
    let findings = Folder::new().json(check, 1);
    assert_table(&findings, FINDING);
    assert_eq!(row_where(&findings, "name", "seq / bits")["status"], "ok");
    assert_eq!(row_where(&findings, "name", "absent")["status"], "missing");

    let idle = row_where(&findings, "name", "idle");
    assert_eq!(idle["status"], "wrong");
    assert!(idle["failure"].is_string());
    assert!(idle["repeat"].is_string());
}

#[test]
fn a_program_that_agrees_with_the_reference_exits_with_0() {
    let check = format!("check --reference '{STILL}' --exec 'still={STILL}' --format csv");
    let findings = read_csv(&Folder::new().run(&check, 0), &columns_of(FINDING));
    let still = row_where(&findings, "name", "still");
    assert_eq!(still["status"], "ok");
    assert_eq!(still["failure"], "");
}

#[test]
fn a_users_own_case_is_tried_and_its_failure_saved() {
    let folder = Folder::new();
    folder.write("cases/dies.dat", "3\n0 0 0 \n0 1 0 \n0 0 0 \n1\n");
    folder.write("cases/dies.dat.out", "0 0 0 \n0 0 0 \n0 0 0 \n");
    let check = format!("check --reference '{STILL}' --exec 'still={STILL}' --min-size 3");
    folder.run(&format!("{check} --cases cases --save-failures failures"), 1);

    let mut saved = Vec::new();
    for entry in fs::read_dir(folder.path("failures")).unwrap() {
        saved.push(entry.unwrap().file_name().into_string().unwrap());
    }
    let input = saved.iter().find(|name| name.ends_with(".dat")).unwrap();
    assert_eq!(folder.read(&format!("failures/{input}")), folder.read("cases/dies.dat"));
    assert_eq!(folder.read(&format!("failures/{input}.out")), folder.read("cases/dies.dat.out"));
}

/// Grades `class.csv` on the still variant.
fn grade_command() -> String {
    let threads = more_threads_than_cpus();
    format!(
        "grade class.csv --reference '{STILL}' --require 75%@{threads} --size 16 -g 4 --rounds 1"
    )
}

#[test]
fn a_right_submission_on_too_few_cpus_exits_with_3() {
    let folder = Folder::new();
    folder.write("class.csv", &format!("name,sequential,parallel\nada,{STILL},{STILL}\n"));
    let flags = "--format json --save grades.csv --plot grades.svg";
    let marks = folder.json(&format!("{} {flags}", grade_command()), 3);
    assert_table(&marks, MARK);
    let ada = row_where(&marks, "name", "ada");
    assert_eq!(ada["correct"], "yes");
    assert_eq!(ada["verdict"], "INCONCLUSIVE");
    assert!(ada["first_failure"].is_null());

    let saved = read_csv(&folder.read("grades.csv"), &columns_of(MARK));
    assert_eq!(row_where(&saved, "name", "ada")["correct"], "yes");
    assert!(folder.read("grades.svg").contains("<svg"));
}

#[test]
fn a_wrong_submission_fails_and_exits_with_1() {
    let folder = Folder::new();
    folder.write("class.csv", &format!("name;sequential;parallel\nbob;./absent;{LIFE}\n"));
    let printed = folder.run(&format!("{} --format csv --save grades.json", grade_command()), 1);
    let marks = read_csv(&printed, &columns_of(MARK));
    let bob = row_where(&marks, "name", "bob");
    assert_eq!(bob["correct"], "no");
    assert_eq!(bob["verdict"], "FAIL");
    assert_ne!(bob["first_failure"], "");

    let saved = serde_json::from_str(&folder.read("grades.json")).unwrap();
    assert_table(&saved, MARK);
    assert_eq!(row_where(&saved, "name", "bob")["verdict"], "FAIL");
}

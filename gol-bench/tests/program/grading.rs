//! From a folder of submissions to marks.
//!
//! A submission here is a word: the quirk of the program in `tests/programs`. Its build makes a
//! script of that, so these tests need no C++ compiler.

use std::collections::HashMap;
use std::fs;

use crate::checking::LIFE;
use crate::{Desk, Ran};

pub(super) const ASSIGNMENT: &str = r#"
[scope]
sizes = [6]

[timing]
size = 6
generations = 3
rounds = 6
require = "75%@1"

[[part]]
name = "sequential"
also_called = ["part 1"]
files = ["*.life"]
with = ["build.sh"]
build = "sh build.sh {file}"
run = "sh life"
points = 20

[[part]]
name = "parallel"
also_called = ["part 2"]
files = ["*.life"]
with = ["build.sh"]
build = "sh build.sh {file}"
run = "sh life"
points = 10
efficiency_points = 20
baseline = "sequential"
"#;

/// A desk with the assignment, and with these files and quirks under `class`.
pub(super) fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    let here = desk.path("").display().to_string();
    let build = format!(
        r#"quirk=$(cat "$1")
        echo "$quirk" >>'{here}/built'
        case $quirk in
            typo) echo "$PWD/$1:1: <b>expected</b> ;" && exit 1 ;;
            toolless) no-such-compiler; exit ;;
            random) echo "exec {program} run -g 0 --seed \\$\\$ --size 6 --print board" >life ;;
            killed) mkdir '{here}/killed' && kill -KILL $$ ;;
            nosy) echo "error: [$LMS_TOKEN] [$MODULE]" && exit 1 ;;
            compiled) echo 'int main() {{ return MENDED; }}' >a.c && cc a.c || exit 1 ;;
            slow) touch '{here}/building'; until [ -e '{here}/go' ]; do sleep 0.05; done ;;
            ctrl-c) mkdir '{here}/pressed' && kill -INT $PPID && sleep 60 ;;
            fails-once) echo "mkdir '{here}/failed' && exit 1" >life ;;
        esac
        echo 'exec {}' $quirk >>life"#,
        *LIFE,
        program = crate::PROGRAM
    );
    hand_in(&desk, "lab/build.sh", &build);
    hand_in(&desk, "lab/assignment.toml", ASSIGNMENT);
    for (path, quirk) in files {
        hand_in(&desk, &format!("class/{path}"), quirk);
    }
    desk
}

pub(super) fn hand_in(desk: &Desk, path: &str, text: &str) {
    let path = desk.path(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

pub(super) fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.run(&format!(
        "grade class --assignment lab/assignment.toml --out marks --no-sandbox {flags}"
    ))
}

/// The cells of `grades.csv` under these titles, joined by commas, in the row of `name`.
#[track_caller]
pub(super) fn cells(desk: &Desk, name: &str, titles: &str) -> String {
    let mut reader = csv::Reader::from_path(desk.path("marks/grades.csv")).unwrap();
    let mut rows = reader.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    let row = rows.find(|row| row["name"] == name).unwrap();
    titles.split(',').map(|title| row[title].as_str()).collect::<Vec<_>>().join(",")
}

/// The quirks that have been built since this was last asked, in order of the alphabet.
pub(super) fn built(desk: &Desk) -> String {
    let log = fs::read_to_string(desk.path("built")).unwrap_or_default();
    fs::write(desk.path("built"), "").unwrap();
    let mut quirks: Vec<&str> = log.lines().collect();
    quirks.sort();
    quirks.join(" ")
}

#[test]
fn parts_are_judged_apart() {
    let desk = class(&[
        ("=1+1/Part 1/a.life", "always-steps"),
        ("=1+1/Part 2/a.life", "reports"),
        ("ben/sequential.life", "right"),
        ("ben/parallel.life", "typo"),
        ("cyd/parallel/a.life", "right"),
        ("cyd/parallel/b.life", "no-wrap"),
        ("cyd/sequential.life", "toolless"),
        ("dev/notes.txt", ""),
        ("stray.pdf", ""),
    ]);
    hand_in(&desk, "roster.csv", "Student,ID\nPoints Possible,\nBen,007\nEve,8\n");
    grade(&desk, "--roster roster.csv")
        .exits(1)
        .says("no sandbox")
        .says("Points Possible")
        .says("stray.pdf")
        .says("checked 4/4");

    assert_eq!(cells(&desk, "'=1+1", "parallel_points,correct,efficiency"), "30,no,1");
    let partial: f64 = cells(&desk, "'=1+1", "sequential_points").parse().unwrap();
    assert!(0.0 < partial && partial < 20.0, "{partial}");
    assert_eq!(cells(&desk, "ben", "ID,score,parallel_points,undecided"), "007,20,0,30");
    assert!(cells(&desk, "ben", "review").ends_with("life:1: <b>expected</b> ;"));
    assert_eq!(cells(&desk, "cyd", "score,undecided"), "0,50");
    let review = cells(&desk, "cyd", "review");
    assert!(
        review.contains("no-such-compiler") && review.contains("parallel/a.life or parallel/b")
    );
    assert_eq!(cells(&desk, "dev", "score,undecided,correct"), "0,0,no");
    assert_eq!(cells(&desk, "Eve", "ID,score,review"), "8,,no submission was found");

    let feedback = desk.read("marks/=1+1/feedback.md");
    for words in ["no generations: FAILED", "input", "printf '6", "against itself on one CPU"] {
        assert!(feedback.contains(words), "{words} in {feedback}");
    }
    assert!(!feedback.contains("gol-bench-"), "{feedback}");

    let results: serde_json::Value =
        serde_json::from_str(&desk.read("marks/ben/results.json")).unwrap();
    assert_eq!(results["score"], 20.0);
    let unbuilt = &results["tests"][1];
    assert_eq!([&unbuilt["score"], &unbuilt["max_score"]], [0.0, 10.0]);
    let output = unbuilt["output"].as_str().unwrap();
    assert!(output.contains(" ./submission/parallel.life:1: <b>expected</b> ;"), "{output}");
}

#[test]
fn one_submission_is_graded_alone() {
    let desk = class(&[("sequential/a.life", "right"), ("parallel/a.life", "typo")]);
    grade(&desk, "").exits(2).says("--single");
    grade(&desk, "--single").exits(3);
    let feedback = desk.read("marks/class/feedback.md");
    assert!(feedback.starts_with("# class: 20 of 50, with 30 undecided\n"), "{feedback}");
}

#[test]
fn mistakes_are_refused_before_anyone_is_marked() {
    let desk = class(&[("ada/sequential.life", "right")]);
    desk.run("grade class").exits(2).says("--assignment");
    desk.run("grade class --assignment lab/assignment.toml").exits(2).says("--out");
    let inside = "grade class --assignment lab/assignment.toml --out class/../class/marks";
    desk.run(inside).exits(2).says("among the submissions");
    grade(&desk, "--only eve").exits(2).says("eve");
    grade(&desk, "--weak").exits(2).says("sizes that the assignment does not allow");

    hand_in(&desk, "marks/grades.csv", "name\nada\n");
    grade(&desk, "--roster marks/grades.csv").exits(2).says("roster");
    // Neither a wrapper that cannot run nor one that hides nothing is a sandbox.
    for wrapper in ["false", "env"] {
        let top = format!("wrapper = '{wrapper}'");
        hand_in(&desk, "lab/assignment.toml", &format!("{top}\n{ASSIGNMENT}"));
        let command = "grade class --assignment lab/assignment.toml --out marks";
        desk.run(command).exits(2).says("--no-sandbox");
    }
    hand_in(&desk, "class.csv", "name,sequential,parallel\nada,touch built,touch built\n");
    desk.run("grade class.csv --wrapper env").exits(2).says("--no-sandbox");
    assert_eq!(desk.read("marks/grades.csv"), "name\nada\n");
    assert_eq!(built(&desk), "");
}

#[test]
fn a_starter_is_written_once() {
    let desk = Desk::new();
    desk.run("assignment new lab").exits(0).says("--assignment lab/assignment.toml");
    assert!(desk.read("lab/harness.cpp").contains("#include SOLUTION"));
    hand_in(&desk, "lab/assignment.toml", "mine");
    desk.run("assignment new lab").exits(2).says("there already");
    assert_eq!(desk.read("lab/assignment.toml"), "mine");
}

#[test]
fn a_gradebook_does_not_name_its_user() {
    let desk = Desk::new();
    let home = std::env::home_dir().unwrap().display().to_string();
    hand_in(&desk, "class.csv", &format!("name,sequential,parallel\nada,'{home}/gone',false\n"));
    let ran = desk.run("grade class.csv --no-sandbox --format csv").exits(1);
    assert!(ran.out.contains("~/gone"), "{}", ran.out);
}

#[test]
fn what_the_grader_lacks_or_cannot_open_costs_no_points() {
    let desk = class(&[
        ("ann/sequential.life", "right"),
        ("ben/old/sequential.life", "right"),
        ("ben/final.tar.gz", ""),
    ]);
    hand_in(&desk, "lab/assignment.toml", &ASSIGNMENT.replace("sh life", "no-such-shell life"));
    grade(&desk, "");
    assert_eq!(cells(&desk, "ann", "score,undecided"), "0,20");
    assert!(cells(&desk, "ben", "review").contains("final.tar.gz"));
    assert_eq!(built(&desk), "right");
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_that_would_outgrow_the_memory_is_refused_before_any_build() {
    let desk = class(&[("ada/sequential.life", "right")]);
    hand_in(&desk, "lab/assignment.toml", &ASSIGNMENT.replace("sizes = [6]", ""));
    grade(&desk, "--weak --size 100000 --require 75%@1000")
        .exits(2)
        .says("the measurement is too large for memory: it needs")
        .says("a weak sweep keeps one for each thread count, so use smaller or fewer ones");
    assert_eq!(built(&desk), "");
}

#[test]
fn a_course_without_immortals_takes_no_points_for_them() {
    let desk = class(&[("ann/sequential.life", "sums-immortals")]);
    let with_immortals = ASSIGNMENT.replace("[scope]", "[scope]\nimmortals = true");
    hand_in(&desk, "lab/assignment.toml", &with_immortals);
    grade(&desk, "");
    assert!(desk.read("marks/ann/feedback.md").contains("immortals: FAILED"));
    grade(&desk, "--immortal 0");
    assert_eq!(cells(&desk, "ann", "score"), "20");
    assert!(!desk.read("marks/ann/feedback.md").contains("immortals"));
}

#[test]
fn a_file_that_lacks_the_code_is_named() {
    let desk = class(&[("ann/given.life", "to do")]);
    let by_text = ASSIGNMENT.replace("files = ", "containing = 'right'\nfiles = ");
    hand_in(&desk, "lab/assignment.toml", &by_text);
    grade(&desk, "").exits(3);
    assert!(cells(&desk, "ann", "review").ends_with("there is also given.life"));
}

#[test]
fn no_one_is_marked_unless_the_solution_passes() {
    let desk = class(&[("ann/sequential.life", "right")]);
    let with_a_solution = ASSIGNMENT.replace("run = ", "solution = 'ours.life'\nrun = ");
    hand_in(&desk, "lab/assignment.toml", &with_a_solution);
    for (quirk, cause) in [("typo", "<b>expected</b>"), ("no-wrap", "WRONG")] {
        hand_in(&desk, "lab/ours.life", quirk);
        grade(&desk, "").exits(2).says("own solution").says(cause);
        assert_eq!(built(&desk), quirk);
        assert!(!desk.path("marks/grades.csv").exists());
    }
    hand_in(&desk, "lab/ours.life", "right");
    grade(&desk, "").exits(1);
}

#[test]
fn each_part_of_a_solution_in_a_folder_is_tried() {
    let desk = class(&[("ann/sequential.life", "right")]);
    hand_in(
        &desk,
        "lab/assignment.toml",
        &ASSIGNMENT.replace("run = ", "solution = 'ours'\nrun = "),
    );
    hand_in(&desk, "lab/ours/sequential.life", "right");
    hand_in(&desk, "lab/ours/parallel.life", "typo");
    grade(&desk, "").exits(2).says("own solution for parallel");
}

#[test]
fn without_a_solution_the_compiler_is_tried() {
    let desk = class(&[("ann/sequential.life", "right")]);
    hand_in(&desk, "lab/assignment.toml", &ASSIGNMENT.replace("sh build.sh", "gcc"));
    hand_in(&desk, "marks/decisions.toml", "flags = '-fno-such-flag'");
    grade(&desk, "").exits(2).says("gcc cannot build an empty program").says("-fno-such-flag");
}

#[test]
fn students_get_only_the_variables_that_are_named() {
    let desk = class(&[("ann/sequential.life", "nosy")]);
    hand_in(&desk, "lab/assignment.toml", &format!("pass_environment = ['MODULE']\n{ASSIGNMENT}"));
    let command = "grade class --assignment lab/assignment.toml --out marks --no-sandbox";
    desk.start("env", &format!("LMS_TOKEN=secret MODULE=gcc {} {command}", crate::PROGRAM), "");
    assert!(cells(&desk, "ann", "review").ends_with("[] [gcc]"));
}

#[test]
fn a_group_in_which_a_test_was_never_right_earns_nothing() {
    let desk = class(&[("ann/sequential.life", "random")]);
    grade(&desk, "");
    assert_eq!(cells(&desk, "ann", "score,undecided,correct"), "0,20,no");
}

#[test]
fn students_whose_long_names_start_alike_each_keep_their_failure() {
    let repository = "parallel-computing-autumn-game-of-life-lab";
    let paths = ["ann", "ben", "cy"].map(|name| format!("{repository}-{name}/sequential.life"));
    let desk = class(&paths.each_ref().map(|path| (path.as_str(), "always-steps")));
    // They are then checked in two batches, and each numbers its files from 1.
    grade(&desk, "-j 1 --save-failures failed").exits(1);
    let files = desk.path("failed").read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(files.filter(|path| path.extension().unwrap() == "dat").count(), 3);
}

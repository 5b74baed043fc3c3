//! From a folder of submissions to marks.
//!
//! A submission here is a word: the quirk of the program in `tests/programs`. Its build makes a
//! script of that, so these tests need no C++ compiler.

use std::collections::HashMap;
use std::fs;

use crate::checking::LIFE;
use crate::{Desk, Ran};

const ASSIGNMENT: &str = r#"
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
fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    let here = desk.path("").display().to_string();
    let build = format!(
        r#"quirk=$(cat "$1")
        echo "$quirk" >>'{here}/built'
        case $quirk in
            typo) echo "$PWD/$1:1: <b>expected</b> ;" && exit 1 ;;
            toolless) no-such-compiler; exit ;;
            ctrl-c) mkdir '{here}/pressed' && kill -INT $PPID && sleep 60; quirk=typo ;;
            fails-once) echo "mkdir '{here}/failed' && exit 1" >life ;;
        esac
        echo 'exec {}' $quirk >>life"#,
        *LIFE
    );
    hand_in(&desk, "lab/build.sh", &build);
    hand_in(&desk, "lab/assignment.toml", ASSIGNMENT);
    for (path, quirk) in files {
        hand_in(&desk, &format!("class/{path}"), quirk);
    }
    desk
}

fn hand_in(desk: &Desk, path: &str, text: &str) {
    let path = desk.path(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.run(&format!("grade class --assignment lab/assignment.toml --out marks {flags}"))
}

/// The cells of `grades.csv` under these titles, joined by commas, in the row of `name`.
#[track_caller]
fn cells(desk: &Desk, name: &str, titles: &str) -> String {
    let mut reader = csv::Reader::from_path(desk.path("marks/grades.csv")).unwrap();
    let mut rows = reader.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    let row = rows.find(|row| row["name"] == name).unwrap();
    titles.split(',').map(|title| row[title].as_str()).collect::<Vec<_>>().join(",")
}

/// The quirks that have been built since this was last asked, in order of the alphabet.
fn built(desk: &Desk) -> String {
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
        ("stray.life", "right"),
    ]);
    hand_in(&desk, "roster.csv", "Student,ID\nPoints Possible,\nBen,007\nEve,8\n");
    grade(&desk, "--roster roster.csv")
        .exits(1)
        .says("no sandbox")
        .says("Points Possible")
        .says("stray.life")
        .says("checked 4/4");

    assert_eq!(cells(&desk, "'=1+1", "parallel_points,correct,efficiency"), "30,no,1");
    let partial: f64 = cells(&desk, "'=1+1", "sequential_points").parse().unwrap();
    assert!(0.0 < partial && partial < 20.0, "{partial}");
    assert_eq!(cells(&desk, "ben", "ID,score,parallel_points,review"), "007,20,0,");
    assert_eq!(cells(&desk, "cyd", "score,undecided"), "0,50");
    let review = cells(&desk, "cyd", "review");
    assert!(
        review.contains("the build needs your help")
            && review.contains("parallel/a.life or parallel/b")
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
fn only_what_is_undecided_or_changed_is_done_again() {
    let desk = class(&[("ada/parallel.life", "boasts"), ("ben/sequential.life", "typo")]);
    hand_in(&desk, "class/ada/sequential.life", "right");
    grade(&desk, "").exits(1).says("--review");
    assert_eq!(cells(&desk, "ada", "score,undecided,verdict"), "30,20,INCONCLUSIVE");
    assert!(desk.read("marks/ada/results.json").contains("(held for review)"));
    assert_eq!(built(&desk), "boasts right typo");

    let before = desk.read("marks/grades.csv");
    grade(&desk, "").exits(1);
    assert_eq!(built(&desk), "");
    assert_eq!(desk.read("marks/grades.csv"), before);

    hand_in(&desk, "class/ben/sequential.life", "no-wrap");
    grade(&desk, "--review").exits(1).says("timed 1/1");
    assert_eq!(built(&desk), "boasts no-wrap right");
    grade(&desk, "").exits(1);
    assert_eq!(built(&desk), "");
    grade(&desk, "--only ben").exits(1);
    assert_eq!(built(&desk), "no-wrap");

    grade(&desk, "--require 75%@1000").exits(1);
    assert_eq!(built(&desk), "");
    assert!(cells(&desk, "ada", "review").contains("1000 CPUs are needed"));
}

#[test]
fn a_stopped_run_goes_on() {
    let desk = class(&[
        ("a/sequential.life", "right"),
        ("b/sequential.life", "typo"),
        ("c/sequential.life", "ctrl-c"),
    ]);
    grade(&desk, "-j 1").exits(130);
    assert_eq!(cells(&desk, "a", "score,review"), "20,");
    assert_eq!(cells(&desk, "c", "score,review"), ",not graded yet");
    built(&desk);

    grade(&desk, "-j 1").exits(1);
    assert_eq!(built(&desk), "ctrl-c");
    assert_eq!(cells(&desk, "c", "review"), "");
}

#[test]
fn one_submission_is_graded_alone() {
    let desk = class(&[("sequential/a.life", "right"), ("parallel/a.life", "typo")]);
    grade(&desk, "").exits(2).says("--single");
    grade(&desk, "--single").exits(1);
    assert!(desk.read("marks/class/feedback.md").starts_with("# class: 20 of 50\n"));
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
    hand_in(&desk, "lab/assignment.toml", &format!("wrapper = 'false'\n{ASSIGNMENT}"));
    grade(&desk, "").exits(2).says("--no-sandbox");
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
    hand_in(&desk, "class.csv", &format!("name,sequential,parallel\nada,'{home}/gone',./gone\n"));
    let ran = desk.run("grade class.csv --format csv").exits(1);
    assert!(ran.out.contains("~/gone"), "{}", ran.out);
}

#[test]
fn marks_on_other_terms_are_not_kept_in_silence() {
    let desk = class(&[("ann/sequential.life", "right"), ("ben/sequential.life", "right")]);
    grade(&desk, "").exits(1);
    hand_in(&desk, "lab/assignment.toml", &ASSIGNMENT.replacen("points = 20", "points = 40", 1));
    grade(&desk, "--only ann").says("ben keeps marks");
    grade(&desk, "--review").exits(1);
    assert_eq!(cells(&desk, "ben", "score"), "40");

    desk.run("grade class/ann --single --assignment lab/assignment.toml --out marks")
        .exits(2)
        .says("--only");
    assert_eq!(cells(&desk, "ben", "score"), "40");
}

#[test]
fn what_the_grader_lacks_or_cannot_open_costs_no_points() {
    let desk = class(&[
        ("ann/sequential.life", "right"),
        ("ben/old/sequential.life", "right"),
        ("ben/final.tar.gz", ""),
    ]);
    let wrapped =
        format!("wrapper = 'env'\n{}", ASSIGNMENT.replace("sh life", "no-such-shell life"));
    hand_in(&desk, "lab/assignment.toml", &wrapped);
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
        .says("for each of 1000 threads are too large for memory");
    assert_eq!(built(&desk), "");
}

#[test]
fn a_failure_that_never_recurs_is_held_for_review_and_not_forgotten() {
    let desk = class(&[("ann/sequential.life", "fails-once"), ("ben/sequential.life", "right")]);
    for flags in ["-j 2", "-j 2 --review"] {
        grade(&desk, flags);
        assert_eq!(cells(&desk, "ann", "score,undecided"), "0,20");
        assert!(cells(&desk, "ann", "review").contains("failed once, and never again"));
        assert_eq!(cells(&desk, "ben", "score,review"), "20,");
    }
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
fn a_changed_wrapper_or_reference_starts_everyone_afresh() {
    let desk = class(&[("ann/sequential.life", "typo"), ("ben/sequential.life", "typo")]);
    let tools = "wrapper = 'sh {assignment}/wrapper.sh'\nreference = 'sh reference.sh'";
    hand_in(&desk, "lab/assignment.toml", &format!("{tools}\n{ASSIGNMENT}"));
    hand_in(&desk, "lab/wrapper.sh", r#"exec "$@""#);
    hand_in(&desk, "lab/reference.sh", &format!("exec {} right", *LIFE));
    grade(&desk, "").exits(1);
    assert_eq!(built(&desk), "typo typo");

    for tool in ["lab/wrapper.sh", "lab/reference.sh"] {
        grade(&desk, "").exits(1);
        assert_eq!(built(&desk), "");
        hand_in(&desk, tool, &format!("{} # Edited.", desk.read(tool)));
        grade(&desk, "").exits(1);
        assert_eq!(built(&desk), "typo typo", "{tool}");
    }
}

#[test]
fn a_file_that_lacks_the_code_is_named() {
    let desk = class(&[("ann/given.life", "to do")]);
    let by_text = ASSIGNMENT.replace("files = ", "containing = 'right'\nfiles = ");
    hand_in(&desk, "lab/assignment.toml", &by_text);
    grade(&desk, "").exits(1);
    assert!(cells(&desk, "ann", "first_failure").ends_with("asked for is not in given.life"));
}

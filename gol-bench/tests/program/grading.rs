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

fn grade(desk: &Desk, flags: &str) -> Ran {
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
fn only_what_is_undecided_or_changed_is_done_again() {
    let desk = class(&[("ada/parallel.life", "boasts"), ("ben/sequential.life", "in-place")]);
    hand_in(&desk, "class/ada/sequential.life", "right");
    grade(&desk, "").exits(1).says("--review");
    assert_eq!(cells(&desk, "ada", "score,undecided,verdict"), "30,20,INCONCLUSIVE");
    assert!(desk.read("marks/ada/results.json").contains("(held for review)"));
    assert_eq!(built(&desk), "boasts boasts in-place right right");

    let before = desk.read("marks/grades.csv");
    let feedback = desk.read("marks/ben/feedback.md");
    fs::remove_file(desk.path("marks/ben/feedback.md")).unwrap();
    grade(&desk, "").exits(1);
    assert_eq!(desk.read("marks/ben/feedback.md"), feedback);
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
        ("b/sequential.life", "right"),
        ("c/sequential.life", "ctrl-c"),
    ]);
    grade(&desk, "-j 1").exits(130);
    assert_eq!(cells(&desk, "a", "score,review"), "20,");
    assert_eq!(cells(&desk, "c", "score,undecided"), "0,50");
    built(&desk);

    grade(&desk, "-j 1").exits(1);
    assert_eq!(built(&desk), "ctrl-c");
    assert_eq!(cells(&desk, "c", "score,review"), "20,");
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
fn marks_on_other_terms_are_not_kept_in_silence() {
    let desk = class(&[("ann/sequential.life", "right"), ("ben/sequential.life", "right")]);
    grade(&desk, "").exits(1);
    hand_in(&desk, "lab/assignment.toml", &ASSIGNMENT.replacen("points = 20", "points = 40", 1));
    grade(&desk, "--only ann");
    assert_eq!(cells(&desk, "ben", "score,undecided"), "0,70");
    assert!(desk.read("marks/ben/feedback.md").contains("not final"));
    grade(&desk, "--review").exits(1);
    assert_eq!(cells(&desk, "ben", "score"), "40");

    desk.run("grade class/ann --single --assignment lab/assignment.toml --out marks --no-sandbox")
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
        .says("for each of 1000 threads are too large for memory");
    assert_eq!(built(&desk), "");
}

#[test]
fn a_failure_that_never_recurs_is_held_for_review_and_not_forgotten() {
    let desk = class(&[("ann/sequential.life", "fails-once"), ("ben/sequential.life", "right")]);
    for flags in ["-j 2", "-j 2 --review", "--min-size 2"] {
        grade(&desk, flags);
        assert_ne!(cells(&desk, "ann", "undecided"), "0");
        assert!(cells(&desk, "ann", "review").contains("it failed only once"));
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
    let desk = class(&[("ann/sequential.life", "right")]);
    let tools = "wrapper = 'sh {assignment}/wrapper.sh'\nreference = 'sh reference.sh'";
    hand_in(&desk, "lab/assignment.toml", &format!("{tools}\n{ASSIGNMENT}"));
    hand_in(&desk, "lab/wrapper.sh", r#"exec "$@""#);
    hand_in(&desk, "lab/reference.sh", &format!("exec {} right", *LIFE));
    grade(&desk, "").exits(1);
    assert_eq!(built(&desk), "right");

    for tool in ["lab/wrapper.sh", "lab/reference.sh"] {
        grade(&desk, "").exits(1);
        assert_eq!(built(&desk), "");
        hand_in(&desk, tool, &format!("{} # Edited.", desk.read(tool)));
        grade(&desk, "").exits(1);
        assert_eq!(built(&desk), "right", "{tool}");
    }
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
fn without_a_solution_the_compiler_is_tried() {
    let desk = class(&[("ann/sequential.life", "right")]);
    hand_in(&desk, "lab/assignment.toml", &ASSIGNMENT.replace("sh build.sh", "gcc"));
    hand_in(&desk, "marks/decisions.toml", "flags = '-fno-such-flag'");
    grade(&desk, "").exits(2).says("gcc cannot build an empty program").says("-fno-such-flag");
}

#[test]
fn a_build_that_was_killed_is_done_again_and_never_accepted() {
    let desk = class(&[("ann/sequential.life", "killed")]);
    hand_in(&desk, "marks/decisions.toml", "accept = ['unbuilt']");
    grade(&desk, "");
    assert!(cells(&desk, "ann", "review").ends_with("it was killed"));
    grade(&desk, "");
    assert_eq!(cells(&desk, "ann", "score,review"), "20,");
}

#[test]
fn the_teachers_decisions_last() {
    let desk = class(&[
        ("ann/sequential.life", "compiled"),
        ("ben/sequential/a.life", "no-wrap"),
        ("ben/sequential/b.life", "right"),
        ("cy/sequential.life", "typo"),
    ]);
    grade(&desk, "").says("decisions.toml").says("0 final");
    let decisions = "flags = '-DMENDED=0'
        [[decision]]\nname = 'ben'\npart = 'sequential'\nfile = 'sequential/b.life'
        [[decision]]\nname = 'ben'\npart = 'parallel'\npoints = 0
        [[decision]]\nname = 'cy'\npoints = 7.25\ncomment = 'One semicolon.'";
    hand_in(&desk, "marks/decisions.toml", decisions);
    for flags in ["", "--only cy", "--review"] {
        grade(&desk, flags).says("3 final");
        let scores = ["ann", "ben", "cy"].map(|name| cells(&desk, name, "score"));
        assert_eq!(scores, ["20", "20", "7.25"]);
        assert!(desk.read("marks/cy/feedback.md").contains("One semicolon."));
    }
}

#[test]
fn an_edit_is_kept_aside() {
    let desk = class(&[("ann/sequential.life", "right")]);
    grade(&desk, "");
    let grades = desk.read("marks/grades.csv");
    hand_in(&desk, "marks/grades.csv", "mine");
    hand_in(&desk, "marks/ann/feedback.md", "well done");
    grade(&desk, "").says("2 file(s)");
    assert_eq!(desk.read("marks/grades.csv"), grades);
    assert_eq!(desk.read("marks/grades.earlier-1.csv"), "mine");
    assert_eq!(desk.read("marks/ann/feedback.earlier-1.md"), "well done");
    grade(&desk, "--only ann --min-size 2");
    assert!(!desk.path("marks/grades.earlier-2.csv").exists());
}

#[test]
fn a_forgotten_flag_changes_nothing() {
    let desk = class(&[("ann/parallel.life", "reports")]);
    hand_in(&desk, "roster.csv", "name,ID\nann,7");
    grade(&desk, "--require 50%@1 -g 2 --max-size 9 --roster roster.csv");
    let grades = desk.read("marks/grades.csv");
    assert_eq!(cells(&desk, "ann", "ID,generations,verdict"), "7,2,PASS");
    built(&desk);
    grade(&desk, "").says("--require=50%@1");
    assert_eq!((built(&desk), desk.read("marks/grades.csv")), (String::new(), grades));

    grade(&desk, "-g 4");
    assert_eq!(cells(&desk, "ann", "ID,generations,verdict"), "7,4,PASS");
    assert!(desk.path("marks/ann/parallel-timing.earlier-1.json").exists());
}

#[test]
fn a_second_grader_is_refused() {
    let desk = class(&[("ann/sequential.life", "slow")]);
    std::thread::scope(|scope| {
        let first = scope.spawn(|| grade(&desk, ""));
        while !desk.path("building").exists() && !first.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let second = grade(&desk, "");
        hand_in(&desk, "go", "");
        second.exits(2).says("another grader");
    });
    assert_eq!(cells(&desk, "ann", "score"), "20");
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
fn marks_from_a_folder_that_has_no_version_are_taken_over() {
    let desk = Desk::new();
    let sample = format!("{}/tests/samples/marks-unnumbered/.", env!("CARGO_MANIFEST_DIR"));
    desk.start("cp", &format!("-r '{sample}' ."), "").exits(0);
    let grades = desk.read("marks/grades.csv");
    let command = "grade class --assignment assignment.toml --out marks --no-sandbox";
    for forgetful in ["", "--require 1%@1 --min-size 3"] {
        desk.run(&format!("{command} {forgetful}")).exits(2).says("the same flags");
    }
    // The programs call a gol-bench that is not on the PATH, so none could pass if it were run.
    for flags in ["--require 1%@1", ""] {
        desk.run(&format!("{command} {flags}")).exits(1).says("3 submission(s) are not checked");
        assert_eq!(cells(&desk, "ada", "score,efficiency,verdict,review"), "20,1,PASS,");
        assert_eq!(cells(&desk, "ben", "score,review"), "0,");
        assert!(desk.read("marks/ben/feedback.md").contains("Failed: small boards"));
        assert!(cells(&desk, "cy", "review").contains("does not build"));
        assert!(cells(&desk, "di", "review").contains("failed once, and never again"));
    }
    assert_eq!(desk.read("marks/grades.earlier-1.csv"), grades);

    hand_in(&desk, "marks/ada/scorecard.json", r#"{"version": 2}"#);
    desk.run("grade class --assignment assignment.toml --out marks --no-sandbox")
        .exits(2)
        .says("upgrade");
}

#[test]
fn a_group_in_which_a_test_was_never_right_earns_nothing() {
    let desk = class(&[("ann/sequential.life", "random")]);
    grade(&desk, "");
    assert_eq!(cells(&desk, "ann", "score,undecided,correct"), "0,20,no");
}

#[test]
fn marks_whose_submission_is_gone_become_no_zero() {
    let desk = class(&[("ann/sequential.life", "right")]);
    hand_in(&desk, "roster.csv", "name,ID\nann,1\nben,2");
    hand_in(&desk, "marks/decisions.toml", "accept = ['no-submission']");
    grade(&desk, "--roster roster.csv").says("2 final");
    fs::rename(desk.path("class/ann"), desk.path("class/ben")).unwrap();
    grade(&desk, "").says("its submission is gone").says("1 final");
}

//! What a marks folder keeps from one run of `grade` to the next, and what is done again.

use std::fs;

use crate::Desk;
use crate::checking::LIFE;
use crate::grading::{ASSIGNMENT, built, cells, class, grade, hand_in};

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
fn marks_whose_submission_is_gone_become_no_zero() {
    let desk = class(&[("ann/sequential.life", "right")]);
    hand_in(&desk, "roster.csv", "name,ID\nann,1\nben,2");
    hand_in(&desk, "marks/decisions.toml", "accept = ['no-submission']");
    grade(&desk, "--roster roster.csv").says("2 final");
    fs::rename(desk.path("class/ann"), desk.path("class/ben")).unwrap();
    grade(&desk, "").says("its submission is gone").says("1 final");
}

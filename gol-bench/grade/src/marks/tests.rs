use std::path::Path;

use gol_core::Control;
use gol_exec::Status;
use gol_exec::machine::Machine;
use gol_measure::{
    Grade, Kind, Probes, Profile, Record, Requirement, RowSamples, Samples, Spec, WorkloadFacts,
};

use super::*;
use crate::assignment::{Assignment, starter};
use crate::class::Class;

/// The starter's assignment, and a class of empty folders.
struct Lab {
    assignment: Assignment,
    class: Class,
}

impl Lab {
    fn new(names: &[&str], roster: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for name in names {
            std::fs::create_dir(folder.path().join(name)).unwrap();
        }
        let mut class = Class::downloaded(folder.path(), &Control::default()).unwrap();
        if let Some(text) = roster {
            std::fs::write(folder.path().join("roster.csv"), text).unwrap();
            class = class.with_roster(&folder.path().join("roster.csv")).unwrap();
        }
        Self { assignment: Assignment::parse(starter::ASSIGNMENT, Path::new("a")).unwrap(), class }
    }

    fn decisions(&self, text: &str) -> Result<Decisions, String> {
        Decisions::parse(text, &self.class, &self.assignment)
            .map_err(|mistake| mistake.in_file(text, Path::new("d.toml")).to_string())
    }

    /// The card of `name`, whose parallel part has this `outcome`, and who has no other.
    fn card(&self, name: &str, outcome: PartOutcome) -> Scorecard {
        let mut card = Scorecard::blank(name, String::new(), String::new(), &self.assignment.parts);
        card.parts[0].outcome = missing(&[]);
        card.parts[1].outcome = outcome;
        card
    }

    /// What `show` makes of the grades, if the first student has no parts and the rest are unbuilt.
    fn grades<T>(&self, decisions: &str, show: impl Fn(&Grades<'_>) -> T) -> T {
        let decisions = self.decisions(decisions).unwrap();
        let mut cards: Vec<_> = self.class.names().map(|name| self.card(name, unbuilt())).collect();
        cards[0].parts[1].outcome = missing(&[]);
        let required = Requirement::ASSIGNMENT;
        show(&Grades::new(&self.assignment, &self.class, &decisions, required, &cards, &[]))
    }
}

fn missing(unused: &[&str]) -> PartOutcome {
    PartOutcome::Missing {
        why: "no file".into(),
        unused: unused.iter().map(|&it| it.into()).collect(),
    }
}

fn unbuilt() -> PartOutcome {
    PartOutcome::Unbuilt { why: "it does not build".into(), output: "```\n# <b>\u{1b}[31m".into() }
}

/// A group for each letter: passed, wrong, varying, crashed, once, or untried.
fn checked(letters: &str) -> PartOutcome {
    let failed = |status| GroupVerdict::Failed {
        status,
        varies: letters.contains('v'),
        summary: "no".into(),
        drawing: String::new(),
        replay: String::new(),
    };
    let group = |letter| {
        let result = match letter {
            'p' => GroupVerdict::Passed,
            'w' | 'v' => failed(Status::Wrong),
            'c' => failed(Status::Crashed),
            'o' => GroupVerdict::Unconfirmed { summary: "no".into() },
            _ => GroupVerdict::Untried,
        };
        GroupCard { name: "a group".into(), result }
    };
    PartOutcome::Checked { groups: letters.chars().map(group).collect(), notes: Vec::new() }
}

/// The earned and the undecided points of ada's parallel part, which is out of 15 and 15.
fn points(card: &Scorecard, decisions: &str) -> [f64; 2] {
    let decisions = Lab::new(&["ada"], None).decisions(decisions).unwrap();
    let marks = Marks::of(card, &decisions);
    let score = marks.score();
    assert_eq!(marks.reviews().is_empty(), score.undecided == 0.0, "{:?}", marks.reviews());
    [score.earned, score.undecided]
}

#[test]
fn points_are_lost_only_on_evidence_or_once_that_is_accepted() {
    let lab = Lab::new(&["ada"], None);
    for (outcome, unaccepted, loss, accepted) in [
        (missing(&[]), [0, 0], "", [0, 0]),
        (checked("www"), [0, 0], "", [0, 0]),
        (checked("ppc"), [10, 0], "", [10, 0]),
        (checked("ppp"), [15, 15], "", [15, 15]),
        (checked("ppo"), [10, 20], "'no-answer', 'untried'", [10, 20]),
        (checked("pwo"), [5, 5], "", [5, 5]),
        (checked("pwu"), [5, 5], "'untried'", [5, 0]),
        (checked("pvv"), [5, 10], "'varying'", [5, 0]),
        (checked("ccu"), [0, 30], "'no-answer'", [0, 0]),
        (missing(&["Life.java"]), [0, 30], "'no-file'", [0, 0]),
        (unbuilt(), [0, 30], "'unbuilt'", [0, 0]),
        (PartOutcome::undecided("the disk".into()), [0, 30], "'unbuilt', 'no-file'", [0, 30]),
    ] {
        let card = lab.card("ada", outcome);
        assert_eq!(points(&card, ""), unaccepted.map(f64::from));
        assert_eq!(points(&card, &format!("accept = [{loss}]")), accepted.map(f64::from));
    }
}

#[test]
fn what_a_chosen_file_loses_is_held_while_another_may_be_meant() {
    let mut card = Lab::new(&["ada"], None).card("ada", checked("ppw"));
    card.parts[1].passed_over = vec!["other.h".into()];
    assert_eq!(points(&card, ""), [10.0, 20.0]);
    assert_eq!(points(&card, "accept = ['chosen-file']"), [10.0, 0.0]);
}

#[test]
fn the_teachers_points_are_final() {
    let card = Lab::new(&["ada"], None).card("ada", checked("ppo"));
    let decide = |keys: &str| points(&card, &format!("[[decision]]\nname = 'ada'\n{keys}"));
    assert_eq!(decide("points = 41.5"), [41.5, 0.0]);
    assert_eq!(decide("part = 'parallel'\npoints = 12"), [12.0, 0.0]);
    // It is then right, and waits to be timed.
    assert_eq!(decide("part = 'parallel'\npoints = 15"), [15.0, 15.0]);
    assert_eq!(decide("part = 'parallel'\npoints = 12\nefficiency_points = 7"), [19.0, 0.0]);
}

#[test]
fn a_mistake_in_the_decisions_is_refused_by_its_line() {
    let lab = Lab::new(&["ada"], Some("name\nada"));
    assert!(lab.decisions(&decisions::TEMPLATE.replace("\n# accept", "\naccept")).is_ok());
    for (keys, cause) in [
        ("name = 'eve'", "is no submission"),
        ("name = 'ada'\npart = 'third'", "no part called"),
        ("name = 'ada'\npoints = 51", "over the most, 50"),
        ("name = 'ada'\npart = 'sequential'\nefficiency_points = 1", "over the most, 0"),
        ("name = 'ada'\nfile = 'a.h'", "need a `part`"),
        ("name = 'ada'\nroster = 'ad'", "whole identifier"),
    ] {
        let message = lab.decisions(&format!("\n[[decision]]\n{keys}")).err().unwrap();
        assert!(message.starts_with("d.toml:2: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_student_who_seems_absent_gets_no_zero_while_a_submission_is_nobodys() {
    let lab = Lab::new(&["ada", "bne"], Some("name\nada\nben\ncy"));
    let accept = "accept = ['no-submission', 'unbuilt']\n";
    let csv = lab.grades(accept, |grades| grades.for_a_spreadsheet());
    assert!(csv.contains("\nben,ben,,,,,,no submission was found"), "{csv}");

    let settled = format!("{accept}[[decision]]\nname = 'bne'\nroster = 'ben'");
    let csv = lab.grades(&settled, |grades| grades.for_a_spreadsheet());
    assert!(csv.contains("\nben,bne,0,0,0,50,0,,") && csv.contains("\ncy,cy,0,,,50,0,,"), "{csv}");
}

#[test]
fn a_decision_is_on_exactly_one_row() {
    let lab = Lab::new(&["7", "tester"], Some("name,ID\nAda,7\nSam,8\nSam,9"));
    for name in ["Ada", "Sam"] {
        assert!(lab.decisions(&format!("[[decision]]\nname = '{name}'\npoints = 1")).is_err());
    }
    let decisions =
        "[[decision]]\nname = '9'\npoints = 1\n[[decision]]\nname = 'tester'\nignore = true";
    let csv = lab.grades(decisions, |grades| grades.for_a_spreadsheet());
    assert!(csv.contains("\nSam,8,Sam,,") && csv.contains("\nSam,9,Sam,1,"), "{csv}");
    assert!(!csv.contains("tester"), "{csv}");
}

#[test]
fn full_marks_do_not_pass_while_anyone_awaits_review() {
    let full = "[[decision]]\nname = 'ada'\npoints = 50";
    let grade = |roster| Lab::new(&["ada"], Some(roster)).grades(full, |grades| grades.grade());
    assert_eq!(grade("name\nada"), Grade::Pass);
    assert_eq!(grade("name\nada\nben"), Grade::Inconclusive);
    assert_eq!(grade("name\nben"), Grade::Inconclusive);
}

#[test]
fn an_import_has_only_final_marks_on_the_sites_own_scale() {
    let decide = "[[decision]]\nname = 'a'\npoints = 40";
    let import = |roster: &str, decisions: &str| {
        Lab::new(&["a", "b"], Some(roster))
            .grades(decisions, |it| it.import().and_then(|it| it.text))
    };
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Parallel Life (502)\n\
                  Points Possible,,,,,5,10\n\"Brûlé, Zoé\",1,,a,X,5,\nB,2,,b,X,4,\nC,3,,c,X,3,";
    let expected = "\u{FEFF}Student,ID,SIS User ID,SIS Login ID,Section,Parallel Life (502)\n\
                    \"Brûlé, Zoé\",1,,a,X,8\n";
    assert_eq!(import(canvas, decide).unwrap(), expected);
    let other = import(canvas, &format!("column = 'Quiz (1)'\nout_of = 50\n{decide}")).unwrap();
    assert!(other.contains(",Quiz (1)\n") && other.ends_with(",40\n"), "{other}");

    let moodle = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
                  Participant 1,a,,\"100,00\",-,\nParticipant 2,b,,\"100,00\",-,";
    let expected = "Identifier,Full name,Last modified (grade),Grade\nParticipant 1,a,-,80\n";
    assert_eq!(import(moodle, decide).unwrap(), expected);
    assert_eq!(import(&moodle.replace("100,00", "1,000.00"), decide), None);
    assert_eq!(import("name\na\nb", decide), None);
}

#[test]
fn names_output_and_comments_stay_text() {
    let lab = Lab::new(&["<i>[a](b)\n# c"], None);
    let card = lab.card("<i>[a](b)\n# c", unbuilt());
    let decisions =
        lab.decisions("[[decision]]\nname = \"<i>[a](b)\\n# c\"\ncomment = '<b>'").unwrap();
    let text = feedback::markdown(&Marks::of(&card, &decisions));
    assert!(
        text.starts_with("# \\<i\\>[a\\](b)\\\\n\\# c: 0 of 50, with 30 undecided\n"),
        "{text}"
    );
    assert!(text.contains("From the teaching staff: \\<b\\>\n"), "{text}");
    assert!(text.contains("````text\n```\n# <b>\\u{1b}[31m\n````\n"), "{text}");
}

#[test]
fn a_part_without_points_for_efficiency_awaits_review_too() {
    let mut card = Lab::new(&["ada"], None).card("ada", missing(&[]));
    card.parts[0].outcome = unbuilt();
    assert_eq!(points(&card, ""), [0.0, 20.0]);
}

/// A program that takes `seconds` on four CPUs, and 8 s on one, as its baseline does.
fn made_up(threads_working: usize, seconds: [f64; 6]) -> Record {
    let row = |engine: &str, kind, threads, seconds: [f64; 6]| RowSamples {
        engine: engine.into(),
        command: Some(engine.into()),
        kind,
        threads,
        width: 1000,
        height: 1000,
        generations: 8000,
        baseline: Some(0),
        samples: seconds.into(),
        probes: vec![Probes { before: vec![8.0; threads], after: vec![8.0; threads] }; 6],
        busy_cpus: Some(8.0 / seconds[0]),
        profile: Some(Profile { waiting: 1.0, threads_working, ..Profile::default() }),
        ..RowSamples::default()
    };
    let machine = Machine {
        usable_cpus: 4,
        physical_cores: 4,
        affinity: Some(vec![0, 1, 2, 3]),
        ..Machine::default()
    };
    let samples = Samples {
        machine,
        rounds: 6,
        rows: vec![
            row("seq", Kind::Sequential, 1, [8.0; 6]),
            row("par", Kind::Parallel, 4, seconds),
        ],
        one_cpu_rows: vec![row("par", Kind::Parallel, 1, [8.0; 6])],
        ..Samples::default()
    };
    let (workloads, requirement) = (vec![WorkloadFacts::default()], Some(Requirement::ASSIGNMENT));
    Record::new(Spec { workloads, requirement, ..Spec::default() }, samples)
}

/// A right parallel part that has so many `threads` at work, and takes `seconds`.
fn timed(threads: usize, seconds: [f64; 6]) -> Scorecard {
    let mut card = Lab::new(&["ada"], None).card("ada", checked("ppp"));
    let record = Box::new(made_up(threads, seconds));
    card.parts[1].set_timing(TimingState::Timed { alone_because: None, record });
    card
}

const SLOW: [f64; 6] = [5.8, 5.9, 6.0, 6.0, 6.1, 6.2];
const UNSTEADY: [f64; 6] = [2.1, 2.2, 2.6, 2.7, 3.4, 3.5];

#[test]
fn efficiency_is_earned_lost_or_held_for_review() {
    assert_eq!(points(&timed(4, [2.1; 6]), ""), [30.0, 0.0]);
    assert_eq!(points(&timed(4, SLOW), ""), [15.0, 0.0]);
    assert_eq!(points(&timed(4, UNSTEADY), ""), [15.0, 15.0]);
}

#[test]
fn a_student_is_told_of_the_program_and_given_no_advice_for_staff() {
    let feedback = |card| feedback::markdown(&Marks::of(&card, &Decisions::default()));
    let text = feedback(timed(4, SLOW));
    assert!(text.contains("It falls short: 33.3% ["), "{text}");
    assert!(text.contains("to waiting (at barriers, locks or messages)"), "{text}");

    let text = feedback(timed(8, UNSTEADY));
    assert!(text.contains(": the noise spans the requirement.\n"), "{text}");
    assert!(text.contains("(8 on 4 CPUs)"), "{text}");
    assert!(!text.contains("try ") && !text.contains("vary"), "{text}");
}

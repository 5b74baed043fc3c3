//! Playing a program. Each is a line of shell, on a board that never changes.

use std::time::Duration;

use gol_core::{Board, Edges, Size};
use gol_exec::Program;

use super::{Desk, options};
use crate::{Subject, ViewOptions};

const BLOCK: &str = "1100 1100 0000 0000";
/// A cell too many, one too few, and one immortal.
const SPOILT: &str = "echo 2 1 0 0; echo 1 0 0 0; echo 0 0 0 1; echo 0 0 0 0";
/// The board as it came, which for a still life is right.
const UNCHANGED: &str = "sed -n 2,5p";

fn block() -> Board {
    BLOCK.parse().unwrap()
}

/// A program that runs `script`, in which `$0` is the number of generations.
fn shell(script: &str) -> Program {
    let command = format!("sh -c {} {{generations}}", shlex::try_quote(script).unwrap());
    Program::new("mine", &command).unwrap()
}

fn playing(program: Program) -> ViewOptions {
    let subject = Subject { program, threads: 1, reference: None, least_generations: 0 };
    ViewOptions { subject: Some(subject), first_generation: 0, pause_at: Some(9), ..options() }
}

fn wrong_only_in(generation: u64) -> ViewOptions {
    playing(shell(&format!("if [ $0 = {generation} ]; then {SPOILT}; else {UNCHANGED}; fi")))
}

#[test]
fn wrong_cells_are_marked_without_colour() {
    let options = playing(shell(SPOILT));
    let mut desk = Desk::new(&block(), &options);
    desk.shows("│XX██    │").shows("│██--    │").shows("│      ++│").shows("paused");
    desk.shows("mine: FIRST WRONG in 3 cells; row 0, column 0 is immortal, not alive");
    desk.press("xx").shows("row 1, column 1 is dead, not alive").shows("│██>-    │");
    desk.press("x").shows("row 2, column 3 is alive, not dead");
    desk.press("x").shows("row 0, column 0");

    desk.press("nv").shows("│##██    │").shows("│██      │");
    desk.press("v").shows("│████    │").shows("this is the right board");
    desk.press("vf").resize(4, 4).shows("│X+│");
}

#[test]
fn a_wrong_cell_off_the_screen_is_brought_onto_it() {
    let options = playing(shell("sed -n 2,101p | sed '1s/0/1/'"));
    let empty = Board::new(Size::new(100, 100).unwrap()).unwrap();
    Desk::new(&empty, &options).shows("rows 0-83").shows("│+ ");
}

#[test]
fn the_search_finds_a_fault_that_leaves_no_trace() {
    let options = wrong_only_in(5);
    let mut desk = Desk::new(&block(), &options);
    desk.press("g8\n").shows("mine: right   d finds");
    desk.press("d").shows("generation 5 ").shows("FIRST WRONG").shows("paused");
    desk.press("b").shows("mine: right so far");
}

#[test]
fn the_search_ends_at_the_count() {
    let options = wrong_only_in(10);
    let mut desk = Desk::new(&block(), &options);
    desk.press("d").shows("generation 9 ").shows("right so far").shows("paused");
    desk.press("d").shows("generation 10 ").shows("FIRST WRONG");
}

#[test]
fn playing_pauses_where_the_program_goes_wrong() {
    let options = wrong_only_in(2);
    let mut desk = Desk::new(&block(), &options);
    for _ in 0..4 {
        desk.now += Duration::from_secs(9);
        desk.press("");
    }
    desk.shows("generation 2 ").shows("paused");
}

#[test]
fn a_crash_is_shown_and_its_words_stay_text() {
    let options = playing(shell(r"printf '\033[2Jboom' >&2; exit 3"));
    let mut desk = Desk::new(&block(), &options);
    desk.shows("mine: CRASHED").shows(r"it said: \u{1b}[2Jboom").shows("│████    │");
}

#[test]
fn a_hang_is_shown() {
    let options = playing(shell("sleep 600").with_timeout(Duration::from_millis(50)));
    Desk::new(&block(), &options).shows("mine: TIMEOUT");
}

#[test]
fn a_count_is_compared_too() {
    let options = playing(shell("echo $((4 + $0))").with_answer(gol_exec::AnswerKind::Count));
    let mut desk = Desk::new(&block(), &options);
    desk.shows("its count is right").press("d").shows("FIRST WRONG: it counts 5 live cells");
}

#[test]
fn a_reference_program_gives_the_right_answers() {
    let mut options = playing(shell(SPOILT));
    let reference = shell(&format!("[ $0 = 0 ] || exit 1; {SPOILT}"));
    options.subject.as_mut().unwrap().reference = Some(reference);
    let mut desk = Desk::new(&block(), &options);
    desk.shows("mine: right so far");
    desk.press("n").shows("the reference program failed").shows("generation 0 ");
}

#[test]
fn a_program_is_not_asked_for_too_few_generations() {
    let mut options = wrong_only_in(0);
    options.subject.as_mut().unwrap().least_generations = 1;
    let mut desk = Desk::new(&block(), &options);
    desk.shows("mine: not run").press("d").shows("generation 9 ").shows("right so far");
}

#[test]
fn the_engine_never_stands_in_for_a_reference_program() {
    let mut options = playing(shell(SPOILT));
    let subject = options.subject.as_mut().unwrap();
    subject.reference = Some(shell(SPOILT));
    subject.least_generations = 5;
    let mut desk = Desk::new(&block(), &options);
    desk.press("n").shows("no board before 5 generations").shows("generation 0 ");
    desk.press("d").shows("generation 9 ").shows("right so far");
}

#[test]
fn a_wrong_board_is_saved_as_such_and_under_the_same_rule() {
    let options = playing(shell(SPOILT));
    let first = block().with_rule("B36/S23".parse().unwrap()).with_edges(Edges::Dead);
    let mut desk = Desk::new(&first, &options);
    desk.press("s").shows("Enter for generation-0-wrong.");
    assert_eq!(
        (desk.viewer.board().rule(), desk.viewer.board().edges()),
        (first.rule(), first.edges())
    );
    desk.press("\x1Bvvs").shows("Enter for generation-0.");
}

#[test]
fn a_warning_is_on_the_first_screen() {
    let options = ViewOptions { notice: Some("out of scope".into()), ..playing(shell(SPOILT)) };
    Desk::new(&block(), &options).shows("out of scope");
}

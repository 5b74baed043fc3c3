//! The viewer's command, as `check` prints it. The screen itself is tested beside its code.

use std::path::Path;

use crate::{Desk, PROGRAM, Ran};

/// A program that is right, but for taking every edge to be dead.
const NO_WRAP: &str = "--exec 'mine=gol-bench run --edges dead'";

/// Runs `line` as a user's shell would, with gol-bench on its path.
fn paste(desk: &Desk, line: &str) -> Ran {
    let folder = Path::new(PROGRAM).parent().unwrap().to_str().unwrap();
    let script = format!("PATH={}:$PATH; {line}", shlex::try_quote(folder).unwrap());
    desk.start("sh", &format!("-c {}", shlex::try_quote(&script).unwrap()), "")
}

fn view_command(desk: &Desk, flags: &str) -> String {
    let findings = paste(desk, &format!("gol-bench check {flags} --format json")).exits(1).json();
    findings["rows"][0]["view"].as_str().unwrap().into()
}

/// The grid that `command` gives to the viewer, which needs a terminal to show it.
fn board_given(desk: &Desk, command: &str) -> String {
    let in_place_of_view = "view() { gol-bench run -g 0; }";
    paste(desk, &format!("{in_place_of_view}; {}", command.replace("gol-bench view", "view"))).out
}

#[test]
fn the_command_gives_the_failing_board_to_the_viewer() {
    let desk = Desk::new();
    let flags = format!("{NO_WRAP} --min-size 3 --timeout 99");
    let inline = view_command(&desk, &flags);
    assert!(inline.starts_with("printf") && inline.ends_with(" --timeout 99"), "{inline}");
    // It takes all the flags, and stops only for want of a screen.
    paste(&desk, &inline).exits(2).says("view needs a terminal");

    let from_file = view_command(&desk, &format!("{flags} --save-failures 'my failures'"));
    let saved = desk.run("run 'my failures/1-mine.dat' -g 0").exits(0).out;
    assert_eq!(board_given(&desk, &inline), saved);
    assert_eq!(board_given(&desk, &from_file), saved);
}

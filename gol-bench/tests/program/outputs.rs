//! Outputs that must destroy nothing: not an input, not each other, and not a link or a stream.

use std::fs;

use crate::Desk;

const BLINKER: &str = "4\n0 0 0 0\n1 1 1 0\n0 0 0 0\n0 0 0 0\n1\n";
const SAVED_RUN: &str = include_str!("../samples/version-1.json");
const CLASS: &str = "name,sequential,parallel\nann,true,true\n";
/// A job whose counts all differ from those of its variants.
const JOB: &str = "$0 run --size 20 --print none";

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let files = [
        ("b.dat", BLINKER),
        ("cases/c.dat", BLINKER),
        ("a.json", SAVED_RUN),
        ("b.json", SAVED_RUN),
        ("class.csv", CLASS),
        ("life.py", "print()"),
    ];
    let desk = Desk::new();
    fs::create_dir(desk.path("cases")).unwrap();
    for (name, text) in files {
        fs::write(desk.path(name), text).unwrap();
    }
    desk.shell("ln b.dat hard; ln -s b.dat soft.svg; ln -s new.svg dangling; ln -s . here")
        .exits(0);

    for command in [
        "compare b.dat --save ./b.dat",
        "compare b.dat --save hard",
        "compare - --plot soft.svg < b.dat",
        "compare --save new.svg --plot here/new.svg",
        "compare --save dangling --plot new.svg",
        "compare --like a.json -e seq --save ./a.json",
        "compare --exec \"py=python3 life.py\" --save life.py",
        "scale b.dat --timeline soft.svg",
        "scale --save log > log",
        "run --trace b.dat < b.dat",
        "run --checkpoint hard < b.dat",
        "run b.dat --trace /dev/stdout >> b.dat",
        "run b.dat --trace log 2> log; code=$?; cat log; exit $code",
        "run b.dat --trace dangling --timeline new.svg",
        "run b.dat --checkpoint new.gif -o here/new.gif",
        "report a.json b.json --save a.json",
        "grade class.csv --save here/class.csv",
        "grade class.csv --cases cases --save cases/c.dat",
    ] {
        desk.shell(&format!("$0 {command}")).exits(2).says("needs a file of its own");
    }
    for (name, text) in files {
        assert_eq!(desk.read(name), text);
    }
    assert!(!desk.path("new.svg").exists());
}

#[test]
fn the_board_that_a_saved_run_names_is_an_input() {
    let desk = Desk::new();
    fs::write(desk.path("b.dat"), BLINKER).unwrap();
    desk.run("compare b.dat -e seq --rounds 1 --save a.json").exits(0);
    desk.run("compare --like a.json --save b.dat").exits(2).says("the saved run's board");
}

#[test]
fn a_failure_that_is_saved_among_the_cases_replaces_none() {
    let desk = Desk::new();
    fs::write(desk.path("1-idle.dat"), BLINKER).unwrap();
    fs::write(desk.path("1-idle.dat.out"), desk.run("run 1-idle.dat").out).unwrap();
    // It prints the board as it got it.
    let idle = "idle=sed -e 1d -e $d";
    desk.run(&format!("check --exec '{idle}' --cases . --save-failures ./")).exits(1);
    assert_eq!(desk.read("1-idle.dat"), BLINKER);
    assert!(desk.path("1-idle-2.dat").exists());
}

#[test]
fn a_file_may_be_replaced_by_its_own_next_version() {
    let desk = Desk::new();
    fs::write(desk.path("b.txt"), BLINKER).unwrap();
    let turned = desk.run("run b.txt").exits(0).out;
    desk.run("run b.txt -o ./b.txt").exits(0);
    assert_eq!(desk.read("b.txt"), format!("4\n{turned}1\n"));

    desk.run("run b.txt -g 1 --checkpoint c.gol -o c.gol").exits(0);
    desk.shell("$0 run b.txt -g 1 --checkpoint /dev/null --trace /dev/null > /dev/null").exits(0);
    fs::write(desk.path("a.json"), SAVED_RUN).unwrap();
    assert!(!desk.run("report a.json --save a.json").err.contains("error"));
}

#[test]
fn saving_over_the_input_drops_nothing_that_it_held() {
    let desk = Desk::new();
    for (name, text, flags, kept) in [
        ("a.dat", BLINKER, "", "0 \n1\n"),
        ("a.dat", BLINKER, "--life-cycles 7", "0 \n7\n"),
        ("a.dat", "Mine\n1\n1\n5\n", "", "# Mine\n1\n"),
        ("a.txt", "9\n9\n5\n1\n4 4\n", "", "9\n9\n5\n"),
        ("a.txt", "x = 1, y = 1, rule = B36/S23:P5,5\no!", "-g 1", "B36/S23:P5,5"),
        ("a.rle", "#N Dot\n#O Ann\nx = 1, y = 1\no! Fin", "-g 1", "#N Dot\n#O Ann\n#C Fin\n"),
        ("a.cells", "!Name: dot\n.O\n", "-g 1", "!Name: dot\n"),
    ] {
        fs::write(desk.path(name), text).unwrap();
        desk.run(&format!("run {name} -o ./{name} {flags}")).exits(0);
        desk.shell(&format!("$0 run -o {name} {flags} < {name}")).exits(0);
        assert!(desk.read(name).contains(kept), "{text:?} became {:?}", desk.read(name));
    }
    for (text, flags, dropped) in [
        (BLINKER, "--to rle", "number of generations"),
        ("2 3 50\n.X.\nX..\n", "", "number of generations"),
        ("B36/S23\n010\n001\n", "-g 1", "rule and edges"),
        ("010\n001\n", "-g 1 --to row,col", "size"),
        ("#CXRLE Gen=4\nx = 1, y = 1\no!", "-g 1 --to pbm", "generation"),
        ("# mine\n010\n001\n", "-g 1 --to snapshot", "comments"),
        ("0110\n0010\n", "-g 1 --to png --scale 1/2", "cells"),
    ] {
        fs::write(desk.path("a.txt"), text).unwrap();
        let ran = desk.run(&format!("run a.txt -o a.txt {flags}"));
        ran.exits(2).says(&format!("would drop its {dropped};"));
        assert_eq!(desk.read("a.txt"), text);
    }
}

#[test]
fn a_board_on_standard_input_is_not_passed_over_for_a_soup() {
    let desk = Desk::new();
    fs::write(desk.path("b.dat"), BLINKER).unwrap();
    desk.shell("$0 run --size 9 -g 1 < b.dat").exits(2).says("name - as FILE");
    desk.shell("$0 run - --size 9 -g 1 --print count < b.dat").exits(0).says("= 3");
    desk.shell("$0 run --size 9 -g 1 --seed 1 < b.dat").exits(0);
    desk.shell("{ read line; $0 run --size 9 -g 1; } < b.dat").exits(0);
}

#[test]
fn a_dangling_link_is_written_through() {
    let desk = Desk::new();
    desk.shell("mkdir in; ln -s ../second in/first.rle; ln -s real.rle second").exits(0);
    desk.run("run --size 9 -g 1 -o in/first.rle").exits(0);
    assert!(desk.path("in/first.rle").is_symlink() && desk.path("second").is_symlink());
    assert!(desk.read("real.rle").contains("x = 9"));
}

#[test]
fn a_name_that_no_file_can_have_is_refused_before_the_run() {
    let desk = Desk::new();
    desk.shell("ln -s loop.rle loop.rle; ln -s no/x.rle lost.rle; mkdir folder.rle").exits(0);
    let too_long = format!("{}.rle", "x".repeat(300));
    for name in ["a.rle/", "a.rle/.", "folder.rle", "loop.rle", "lost.rle", &too_long] {
        let endless = format!("run --size 99 -g 99999999999999 -o {name}");
        desk.run(&endless).exits(2).says("cannot be written");
    }
    desk.run("run --size 9 -g 1 --checkpoint /dev/stdout").exits(2).says("a pipe or a device");
}

#[test]
fn a_dash_is_not_taken_for_the_name_of_a_board_to_save() {
    let desk = Desk::new();
    desk.run("run --size 9 -g 1 -o - --to rle").exits(2).says("/dev/stdout and add --print none");
    assert!(!desk.path("-").exists());

    desk.run("run --size 9 -g 1 -o a.rle").exits(0);
    let piped = desk.run("run --size 9 -g 1 -o /dev/stdout --to rle --print none").exits(0);
    assert_eq!(piped.out, desk.read("a.rle"));
}

#[test]
fn a_stream_gets_each_row_of_a_trace_once() {
    let desk = Desk::new();
    let count = desk.run("run --size 20 -g 3 --trace whole.csv").exits(0).out;
    let whole = desk.read("whole.csv");

    desk.shell("ln -s /dev/stdout link").exits(0);
    for name in ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"] {
        desk.shell(&format!("$0 run --size 20 -g 3 --trace {name} --checkpoint c --restart > log"))
            .exits(0);
        assert_eq!(desk.read("log"), format!("{whole}{count}"));
    }
    let through_a_pipe =
        format!("mkfifo p; {JOB} -g 3 --trace p --checkpoint c --restart & cat p; wait");
    assert_eq!(desk.shell(&through_a_pipe).out, whole);

    let resumed = desk.shell(&format!("{JOB} -g 4 --trace /dev/stdout --checkpoint c --resume"));
    let rows: Vec<&str> = resumed.out.lines().collect();
    assert_eq!(rows[..2], ["generation,population", whole.lines().last().unwrap()]);
    assert_eq!(rows.len(), 3);
}

#[test]
fn a_trace_that_fails_loses_no_other_result() {
    let desk = Desk::new();
    let closed = desk.shell(&format!("{JOB} -g 50000 --trace /dev/stdout -o a.rle | head -c 1"));
    assert_eq!(closed.exits(0).err, "");
    assert!(desk.path("a.rle").exists());

    let full = desk.run("run --size 20 -g 3 --trace /dev/full -o b.rle");
    full.exits(2).says("/dev/full").says("Number of live cells");
    assert!(desk.path("b.rle").exists());
}

#[test]
fn every_output_that_fails_is_named() {
    let desk = Desk::new();
    fs::write(desk.path("a.json"), SAVED_RUN).unwrap();
    desk.shell("ln -s /dev/full full.csv; ln -s /dev/full full.rle; ln -s /dev/full full.svg")
        .exits(0);
    let run = desk.run("run --size 20 -g 3 --trace full.csv -o full.rle --timeline full.svg");
    run.exits(2).says("error: full.csv").says("error: full.rle").says("error: full.svg");
    let report = desk.run("report a.json --save /dev/full --plot full.svg");
    report.exits(2).says("error: /dev/full").says("error: full.svg");
}

#[test]
fn a_file_that_fails_does_not_lose_the_table_of_changes() {
    let desk = Desk::new();
    fs::write(desk.path("a.json"), SAVED_RUN).unwrap();
    let table = desk.run("report a.json a.json").out;
    assert!(!table.is_empty());
    assert_eq!(desk.run("report a.json a.json --save /dev/full").exits(2).out, table);
}

#[test]
fn the_trace_of_another_job_is_not_resumed() {
    let desk = Desk::new();
    desk.shell(&format!("{JOB} -g 3 --trace t.csv --checkpoint c")).exits(0);
    let own = desk.read("t.csv");
    let resume = format!("{JOB} -g 9 --trace t.csv --checkpoint c --resume");

    for other in ["--seed 2", "--edges dead", "--rule B36/S23"] {
        desk.shell(&format!("{JOB} -g 5 --trace t.csv {other}")).exits(0);
        let theirs = desk.read("t.csv");
        desk.shell(&resume).exits(2).says("trace of a different job");
        assert_eq!(desk.read("t.csv"), theirs);
    }
    fs::write(desk.path("t.csv"), own.replace("\n2,", "\n2,1")).unwrap();
    desk.shell(&resume).exits(2).says("trace of a different job");

    fs::write(desk.path("t.csv"), own).unwrap();
    desk.shell(&resume).exits(0);
}

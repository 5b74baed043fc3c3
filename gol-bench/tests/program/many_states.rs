//! Rules of many states, through every command.

use std::fs;
use std::sync::LazyLock;

use crate::Desk;
use crate::checking::build;

static SPECIES: LazyLock<String> = LazyLock::new(|| build("species"));

/// Each is the digest of what bgolly 3.3 made of this soup in 100 generations: it was saved as RLE,
/// run with `bgolly -a Generations` or `-a RuleLoader`, and read back as macrocell.
#[test]
fn soups_end_as_they_do_in_golly() {
    let engines = ["seq", "threads", "rayon", "futures", "channels", "tasks", "blocks"];
    let cases = [
        ("WireWorld", "torus", "26551b66cdf1b1a8"),
        ("WireWorld", "dead", "e57caa4321faff68"),
        ("/2/3", "torus", "79016e497218b501"),
        ("/2/3", "dead", "d6efac41a759220d"),
        ("345/2/4", "torus", "ec5a3ce35a3e96c9"),
        ("12345/45678/8", "dead", "20b9f6e4043f1433"),
        ("2/12/30", "torus", "c6d646d9c187bb10"),
        ("23/1/256", "dead", "6764ef0d2ba75ab9"),
    ];
    for ((rule, edges, digest), engine) in cases.into_iter().zip(engines.iter().cycle()) {
        let soup = format!("--size 150x67 --seed 1 --rule {rule} --edges {edges}");
        let ran = Desk::new().run(&format!("run {soup} -g 100 -e {engine} -t 4 --print json"));
        assert_eq!(ran.exits(0).json()["digest"], digest, "{rule} on {engine}");
    }
}

#[test]
fn a_run_goes_on_from_any_file_that_it_saved() {
    let desk = Desk::new();
    let digest = |args: &str| {
        desk.run(&format!("run {args} --print json")).exits(0).json()["digest"].clone()
    };
    let soup = "--size 40 --seed 2 --rule 2/12/30";
    let whole = digest(&format!("{soup} -g 30"));
    for (file, flags) in [("a.gol", ""), ("a.rle", ""), ("a.png", ""), ("a.dat", "--rule 2/12/30")]
    {
        desk.run(&format!("run {soup} -g 10 -o {file}")).exits(0).says(flags);
        assert_eq!(digest(&format!("{file} {flags} -g 20")), whole, "{file}");
    }
    desk.run(&format!("run {soup} -g 10 --checkpoint long.gol -o a.gif")).exits(0);
    assert_eq!(digest(&format!("{soup} -g 30 --checkpoint long.gol --resume")), whole);
    desk.run("run a.dat --states 30 -g 0 -o b.rle").exits(0);
}

#[test]
fn what_cannot_run_a_rule_says_so() {
    let desk = Desk::new();
    desk.feed("run", "2\n0 1\n3 0\n1\n").exits(2).says("line 3").says("--rule or --states");
    for command in ["run --size 8 -g 1", "compare --size 8", "check"] {
        let ran = desk.run(&format!("{command} -e sparse --rule WireWorld"));
        ran.exits(2).says("only Life-like rules");
        desk.run(&format!("{command} --states 4")).exits(2).says("only a program can run it");
    }
    desk.run("run --size 8 -g 1 --rule /2/3 -o a.pbm").exits(2).says("only two states");
    desk.run("run --size 8 -g 1 --rule /2/3 --immortal 1%").exits(2).says("immortal");
    // Two bytes and three bits for each cell.
    desk.run("run --size 1000000 -g 1 --rule WireWorld").exits(2).says("needs 2211.9 GiB");
}

#[test]
fn engines_are_checked_and_timed_under_it() {
    let desk = Desk::new();
    desk.run("check --rule 345/2/12 -e blocks -k ghost --max-size 33").exits(0);
    let scale = "scale --rule WireWorld --size 70 -g 5 -t 1,2 --rounds 1 --format json";
    let record = desk.run(&format!("{scale} --save run.json")).exits(0).json();
    assert!(record["rows"].as_array().unwrap().iter().all(|row| row["status"] == "ok"));
    desk.run("scale --like run.json").exits(0).says("WireWorld");
}

#[test]
fn a_check_of_every_state_catches_a_wrong_species() {
    let desk = Desk::new();
    let check = |fault: &str, flags: &str| {
        let programs = format!("--reference '{0}' --exec 'p={0} {fault}'", *SPECIES);
        desk.run(&format!("check {programs} --max-size 20 {flags}"))
    };
    check("", "--states 4").exits(0).says("tried on the states 0 to 3\n");
    check("tie", "").exits(0).says("tried on the states 0 to 2 only");
    check("rare", "--states 4").exits(1);
    check("tie", "--states 4 --save-failures failures").exits(1).says("--states 4 <");
    let shrunk = desk.read("failures/1-p.dat");
    assert!(shrunk.lines().count() <= 2 + 3, "{shrunk}");
}

#[test]
fn samples_hold_what_the_reference_gives() {
    let desk = Desk::new();
    let assignment = format!("reference = '{}'\n[scope]\nstates = 4\nmax_size = 9\n", *SPECIES);
    fs::write(desk.path("a.toml"), &assignment).unwrap();
    let samples = "assignment samples out --assignment a.toml";
    desk.run(samples).exits(0).says("out/sample-5.dat: 9x9, 100 generations");
    desk.run(samples).exits(2).says("has samples already");

    let board = desk.read("out/sample-2.dat");
    assert!(board.contains(" 3 "));
    let output = desk.start(SPECIES.trim_matches('"'), "", &board).out;
    assert_eq!(output, desk.read("out/sample-2.dat.out"));
    desk.run(&format!("check --assignment a.toml --cases out --exec 'p={}'", *SPECIES)).exits(0);

    for (more, cause) in [("immortals = true", "immortal"), ("rule = 'Life'", "one of the two")] {
        fs::write(desk.path("a.toml"), assignment.clone() + more).unwrap();
        desk.run(samples).exits(2).says("a.toml:").says(cause);
    }
}

#[test]
fn samples_are_also_in_the_formats_of_the_course() {
    let desk = Desk::new();
    desk.run("assignment samples out --assignment pgm-flags --rule Life").exits(0);
    let expected = desk.run("run out/sample-3.dat").exits(0).out;
    assert_eq!(desk.run("run out/sample-3.in.pgm -g 10").exits(0).out, expected);
    assert_eq!(desk.run("run out/sample-3.out.pgm -g 0").exits(0).out, expected);
}

//! Every spelling of every flag, on every command that has it. Other modules check what they do.
//!
//! A line that ends in `--help` is parsed up to there, and runs nothing.

use super::Folder;

const SOUP: &str = "--density 30% --immortal 0.01 --seed 7 --rng glibc";
const RULE: &str = "--rule B36/S23 --edges dead";
const ONE_BOARD: &str = "--generations 4 --size 9x8 --engine seq --kernel bits --threads 2 \
                         --depth 1";
const TIMING: &str = "--size 8,9x8 --generations 4 --threads 1,2..4,5..=6 --rounds 6 --pin";
const CONTENDERS: &str = "--engines seq,threads,rayon,sparse --kernels auto,naive,ghost,bits \
                          --exec a=./a --exec b=./b";
const PROGRAMS: &str = "--answer count --timeout 1.5";
const CHECKING: &str = "--min-size 3 --cases cases --reference ./a --save-failures out --jobs 2";
const OUTPUT: &str = "--format csv --save a.json --plot a.svg";

#[track_caller]
fn assert_takes(command: &str, flags: &[&str]) {
    let help = Folder::new().run(&format!("{command} {} --help", flags.join(" ")), 0);
    assert!(!help.is_empty());
}

#[test]
fn an_unknown_flag_or_a_bad_value_is_refused_even_before_help() {
    Folder::new().run("run --no-such-flag --help", 2);
    Folder::new().run("run --threads many --help", 2);
}

#[test]
fn run() {
    let output = "--print json --output a.gif --life-cycles 5 --scale 1/4 --frames 3 --trace a.csv";
    let long_runs = "--checkpoint a.gol --checkpoint-every 0.5 --resume";
    assert_takes("run a.dat", &[ONE_BOARD, SOUP, RULE, output, long_runs]);
    assert_takes("run -", &["-g 4 -e mpi -k auto -t 2 -o a.rle"]);
}

#[test]
fn view() {
    assert_takes("view a.dat", &[ONE_BOARD, SOUP, RULE]);
    assert_takes("view -", &["-g 4 -e sparse -k auto -t 2"]);
}

#[test]
fn compare_and_scale() {
    for command in ["compare a.dat", "scale a.dat"] {
        let own = "--depth 1,2..3 --baseline a";
        assert_takes(command, &[CONTENDERS, TIMING, SOUP, RULE, PROGRAMS, OUTPUT, own]);
        assert_takes(command, &["-e seq,rayon -k bits,ghost -g 4 -t 1,2"]);
        assert_takes(command, &["--engine seq --kernel bits --depths 1 --sizes 8 --thread 2"]);
    }
    assert_takes("scale", &["--require 75%@4 --weak --estimate"]);
}

#[test]
fn report() {
    assert_takes("report old.json new.json", &[OUTPUT]);
}

#[test]
fn check() {
    assert_takes("check", &[CONTENDERS, PROGRAMS, CHECKING, RULE, "--format csv"]);
    assert_takes("check", &["-e seq,rayon -k bits,ghost -j 2"]);
    assert_takes("check", &["--engine seq --kernel bits --answer board"]);
}

#[test]
fn grade() {
    let own = "--require 0.7@2 --weak";
    assert_takes("grade class.csv", &[TIMING, SOUP, RULE, PROGRAMS, CHECKING, OUTPUT, own]);
    assert_takes("grade class.csv", &["-g 4 -t 1,2 -j 2"]);
    assert_takes("grade class.csv", &["--sizes 8 --thread 2"]);
}

#[test]
fn every_table_has_every_format() {
    for command in ["compare", "scale", "report a.json", "check", "grade class.csv"] {
        for format in ["table", "markdown", "csv", "latex", "json"] {
            assert_takes(command, &["--format", format]);
        }
    }
}

#[test]
fn help_and_version() {
    let folder = Folder::new();
    for command in
        ["", "run", "compare", "scale", "report", "check", "grade", "view", "completions"]
    {
        assert!(!folder.run(&format!("{command} -h"), 0).is_empty());
        assert!(!folder.run(&format!("help {command}"), 0).is_empty());
    }
    assert_takes("", &[]);
    for flag in ["-V", "--version"] {
        assert!(folder.run(flag, 0).contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(Folder::new().run(&format!("completions {shell}"), 0).contains("checkpoint"));
    }
}

#[test]
fn bad_usage_or_input_exits_with_2() {
    let folder = Folder::new();
    for arguments in [
        "no-such-command",
        "run absent.dat",
        "run --size 0 -g 1",
        "compare absent.dat",
        "scale --require nonsense",
        "report absent.json",
        "check --exec nameless",
        "grade absent.csv",
        "view absent.dat",
        "completions no-such-shell",
    ] {
        folder.run(arguments, 2);
    }
}

//! How outside programs are started and ended, and who is blamed when that goes wrong.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::Desk;

/// A program for the variant in which nothing ever changes. As a reference it is quicker than Life.
pub(crate) const STILL: &str = "cp {input.pbm} {output.pbm}";

/// Writes a shell script that can be run.
pub(crate) fn script(desk: &Desk, name: &str, body: &str) {
    program(desk, name, &format!("#!/bin/sh\n{body}\n"));
}

fn program(desk: &Desk, name: &str, text: &str) {
    // Another test's child may inherit a file that we have open, and then it cannot be run.
    desk.start("tee", &format!("'{name}'"), text).exits(0);
    fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The first row of what `command` finds.
pub(crate) fn only_row(desk: &Desk, command: &str, code: i32) -> Value {
    desk.run(&format!("{command} --format json")).exits(code).json()["rows"][0].take()
}

/// The row of one timing of `command`, on the still variant.
fn timed(desk: &Desk, command: &str, flags: &str, code: i32) -> Value {
    let exec = shlex::try_quote(&format!("a={command} {{input.pbm}} {{output.pbm}}"))
        .unwrap()
        .into_owned();
    let job = "--size 8 -g 1 -t 1 --rounds 1";
    only_row(desk, &format!("compare --exec {exec} --reference '{STILL}' {job} {flags}"), code)
}

#[track_caller]
fn assert_fails(row: &Value, status: &str, cause: &str) {
    assert_eq!(row["status"], status, "{row}");
    assert!(row["failure"].as_str().unwrap().contains(cause), "{}", row["failure"]);
}

#[test]
fn variables_at_the_front_of_a_command_are_set() {
    let desk = Desk::new();
    script(&desk, "life", r#"[ "$OMP_NUM_THREADS $GOL_THREADS $W" = "7 1 8 x" ] && cp $1 $2"#);
    timed(&desk, "OMP_NUM_THREADS=7 W='{width} x' ./life", "", 0);
    assert_fails(&timed(&desk, "./life", "", 1), "crashed", "exit status: 1");
}

#[test]
fn the_reason_that_a_program_cannot_start_is_named() {
    let desk = Desk::new();
    script(&desk, "life", "cp $1 $2");
    program(&desk, "crlf", "#!/bin/sh\r\ncp $1 $2\r\n");
    program(&desk, "crlf-env", "#!/usr/bin/env sh\r\ncp $1 $2\r\n");
    program(&desk, "foreign", "#!/opt/none/python\n");
    fs::write(desk.path("plain"), "#!/bin/sh\n").unwrap();

    for (command, cause) in [
        ("$PWD/life", "no shell runs the command, so $PWD"),
        ("${PWD}/life", "no shell runs the command, so ${PWD}"),
        ("~/life", "no shell runs the command, so ~"),
        ("life", "write ./life"),
        ("./crlf", "CRLF"),
        ("./crlf-env", "CRLF"),
        ("./foreign", "/opt/none/python"),
        ("./plain", "chmod +x"),
    ] {
        assert_fails(&timed(&desk, command, "", 1), "missing", cause);
    }
    assert_fails(&timed(&desk, "sh ~/life", "", 1), "crashed", "no shell runs the command");
}

#[test]
fn a_pipe_or_a_device_in_place_of_an_output_is_never_opened() {
    let desk = Desk::new();
    for trick in ["mkfifo $2", "ln -s /dev/zero $2", "mkdir $2"] {
        script(&desk, "life", trick);
        assert_fails(&timed(&desk, "./life", "", 1), "unreadable", "no plain file");
    }
    script(&desk, "life", "said=$(dirname $2)/../stderr; rm $said && mkfifo $said && exit 3");
    assert_fails(&timed(&desk, "./life", "", 1), "crashed", "exit status: 3");
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_detach_are_ended() {
    // The first keeps only its environment, and the second only its outputs.
    let detach = "rm -f ready; mkfifo ready
        (setsid sh -c 'echo $$ > ready; exec sleep 100' > /dev/null 2>&1 &); cat ready >> children
        (setsid env -i sh -c 'echo $$ > ready; exec sleep 100' &); cat ready >> children";
    let desk = Desk::new();
    script(&desk, "life", &format!("{detach}\ncp $1 $2"));
    timed(&desk, "./life", "", 0);
    // Endless output stops a run as a timeout does, but only once the children are there.
    script(&desk, "life", &format!("{detach}\ntruncate -s 1G $2; sleep 100"));
    assert_fails(&timed(&desk, "./life", "", 1), "endless", "more than the limit");

    let children = desk.read("children");
    assert!(children.lines().count() >= 4, "{children}");
    for child in children.lines() {
        let command = fs::read(format!("/proc/{child}/cmdline")).unwrap_or_default();
        assert!(command.is_empty(), "process {child} outlived its run");
    }
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_our_error() {
    let check = format!("TMPDIR=none '{}' check --exec a=cat --max-size 1", crate::PROGRAM);
    Desk::new().start("env", &check, "").exits(2).says("set TMPDIR");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_finds_the_temporary_folder_full_is_not_blamed() {
    let desk = Desk::new();
    fs::create_dir(desk.path("small")).unwrap();
    // Only what this script starts sees its small file system.
    script(&desk, "cramped", "mount -t tmpfs -o size=256k none small && TMPDIR=small exec \"$@\"");
    if desk.start("sh", "-c 'unshare -rm ./cramped true'", "").code != Some(0) {
        return eprintln!("skipped: this system gives a user no file system of their own");
    }
    // There is room for the bitmap that it is given, and not for the grid that it gives back.
    let life = format!("{} run {{input.pbm}} -g {{generations}}", crate::PROGRAM);
    let compare = format!("compare --exec 'a={life}' --size 512 -g 1 -t 1 --rounds 1");
    let ran = desk.start("unshare", &format!("-rm ./cramped {} {compare}", crate::PROGRAM), "");
    ran.exits(2).says("No space left").says("set TMPDIR");
}

/// The findings of a check on the still variant.
fn still_check(desk: &Desk, flags: &str, code: i32) -> Value {
    let check = format!("check --reference '{STILL}' --max-size 9 --format json {flags}");
    desk.run(&check).exits(code).json()["rows"].take()
}

const FILES: &str = "{input.pbm} {output.pbm}";

#[test]
fn right_programs_that_share_a_file_are_not_blamed() {
    let desk = Desk::new();
    // On their first runs, one empties the file just as the other is about to read it.
    let body = "cp $2 scratch
        if [ ! -e wrote-$1 ]; then
            touch wrote-$1; until [ -e wrote-a -a -e wrote-b ]; do sleep 0.01; done
            : > scratch
        fi
        cp scratch $3";
    script(&desk, "life", body);
    let programs = format!("--exec 'a=./life a {FILES}' --exec 'b=./life b {FILES}' -j 2");
    let rows = still_check(&desk, &programs, 3);
    assert!(rows.to_string().contains("it never failed again"), "{rows}");
}

#[test]
fn a_failure_that_comes_only_now_and_then_is_still_reported() {
    let desk = Desk::new();
    // Every 17th run fails: too seldom for the first retries, and unlike any collision.
    script(&desk, "racy", "echo >> runs; [ $(($(wc -l < runs) % 17)) != 0 ] && cp $1 $2");
    let programs = format!("--exec 'racy=./racy {FILES}' --exec 'other=false' -j 2");
    assert_fails(&still_check(&desk, &programs, 1)[0], "crashed", "suspect a race");
}

#[test]
fn a_failure_that_does_not_repeat_every_time_is_charged_to_races_alone() {
    let desk = Desk::new();
    script(&desk, "racy", "echo >> runs; [ $(($(wc -l < runs) % 7)) != 0 ] && cp $1 $2");
    let rows = still_check(&desk, &format!("--exec 'racy=./racy {FILES}' --keep-going"), 1);
    assert_eq!(rows[0]["failed_groups"], "races");
}

#[test]
fn a_program_that_hangs_once_is_inconclusive_and_is_quoted() {
    let check = format!("check --reference '{STILL}' --max-size 9 --exec 'a=./life {FILES}'");
    let with_timeout = |seconds: f64| {
        let desk = Desk::new();
        script(&desk, "life", "mkdir hung && echo at the barrier >&2 && sleep 100; cp $1 $2");
        desk.run(&format!("{check} --timeout {seconds} --format json"))
    };
    // On a slow machine, half a second may be too little for the runs that do not hang.
    let mut ran = with_timeout(0.5);
    if ran.code != Some(3) || !ran.out.contains("at the barrier") {
        ran = with_timeout(10.0);
    }
    assert_fails(&ran.exits(3).json()["rows"][0], "inconclusive", "it said: at the barrier");
}

#[test]
fn a_run_that_is_killed_from_outside_is_not_held_against_the_program() {
    let desk = Desk::new();
    script(&desk, "once", "mkdir killed && kill -KILL $$; cp $1 $2");
    still_check(&desk, &format!("--exec 'a=./once {FILES}'"), 0);
    script(&desk, "always", "kill -KILL $$");
    assert_fails(&still_check(&desk, "--exec a=./always", 3)[0], "killed", "something else");
}

#[test]
fn a_sanitizers_report_is_shown_with_its_source_lines() {
    let desk = Desk::new();
    let report = "WARNING: ThreadSanitizer: data race\n  #0 step(int) life.h:21 (life+0x1)";
    script(&desk, "life", &format!("echo '{report}' >&2; exit 66"));
    desk.run("check --exec a=./life --keep-going").exits(1).says("[races]").says("#0 life.h:21");
}

#[test]
fn a_failure_on_a_rectangle_is_saved_and_replayed_with_its_threads() {
    let desk = Desk::new();
    script(&desk, "life", "[ $1 = $2 -o $GOL_THREADS != 3 ] && cp $3 $4");
    let exec = format!("--exec 'a=./life {{width}} {{height}} {FILES}'");
    script(&desk, "reference", "cp $3 $4");
    let reference = format!("--reference './reference {{width}} {{height}} {FILES}'");
    desk.run(&format!("check {exec} {reference} --max-size 9 --save-failures failed")).exits(1);

    // This reference cannot be told of rectangles, so only the saved one is tried.
    let rows = still_check(&desk, &format!("{exec} --cases failed"), 1);
    assert_fails(&rows[0], "crashed", "failed/1-a.gol");
}

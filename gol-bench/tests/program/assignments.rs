//! Assignment files: the shipped ones on programs of their form, and what each table changes.

use std::sync::LazyLock;

use crate::outside::{STILL, only_row, script};
use crate::{Desk, PROGRAM, Ran};

/// The path of `tests/programs/forms.rs`, in double quotes. It is built once.
static FORMS: LazyLock<String> = LazyLock::new(|| crate::checking::build("forms"));

/// The flags that enter the program of `form` under the shipped file of that name.
fn shipped(form: &str) -> String {
    format!("--assignment {form} --exec 'mine={} {form}'", *FORMS)
}

/// Checks the program of `form`, and that it fails when held to another rule.
fn passes_only_under_its_rule(form: &str) {
    let desk = Desk::new();
    desk.run(&format!("check {} --max-size 16", shipped(form))).exits(0);
    let timing = format!("compare {} --rule B36/S23 --size 32 -g 4 -t 1 --rounds 1", shipped(form));
    desk.run(&timing).exits(1).says("WRONG");
}

#[test]
fn course_boards_are_piped() {
    passes_only_under_its_rule("course-board");
}

#[test]
fn plain_bitmaps_are_named_in_the_arguments() {
    passes_only_under_its_rule("p1-arguments");
}

#[test]
fn configuration_files_are_answered_with_a_count_or_a_picture() {
    for form in ["config-count", "config-counted", "config-picture"] {
        passes_only_under_its_rule(form);
        let timing = format!("compare {} --size 16 -g 4 -t 1 --rounds 1", shipped(form));
        let row = only_row(&Desk::new(), &timing, 0);
        assert_eq!(row["samples"][0], 0.003, "{form}");
    }
}

#[test]
fn the_newest_snapshot_is_found_under_any_name() {
    passes_only_under_its_rule("pgm-flags");
    passes_only_under_its_rule("pgm1-flags");
}

#[test]
fn names_of_images_follow_the_job() {
    passes_only_under_its_rule("pgm-folders");
}

#[test]
fn coordinate_lists_go_through_the_launcher() {
    let desk = Desk::new();
    // This stands in for MPI, whose start takes longer than all the cases together.
    let mpirun = "export RANKS=$2; shift 2; exec \"$@\"";
    let run = |arguments: &str| -> Ran {
        let path = format!("{}:/usr/bin:/bin", desk.path("").display());
        let flags = shipped("coordinates-mpi");
        desk.start("env", &format!("'PATH={path}' '{PROGRAM}' {arguments} {flags}"), "")
    };
    // The course never runs on one rank, so no check does.
    script(&desk, "mpirun", &format!("[ $2 -gt 1 ] || exit 1; {mpirun}"));
    run("check --max-size 16").exits(0);

    script(&desk, "mpirun", mpirun);
    let timed = run("compare --size 16 -g 4 -t 1 --rounds 1 --format json").exits(0).json();
    assert_eq!(timed["rows"][0]["samples"][0], 0.003);
    run("compare --size 16 -g 4 --rounds 1 --edges torus").exits(1).says("WRONG");
}

#[test]
fn a_built_in_start_is_checked_and_timed_on_its_own_job() {
    let desk = Desk::new();
    // The exercise's own answer.
    script(&desk, "known", "echo Number of live cells = 1886");
    desk.run("check --assignment built-in-count --exec a=./known").exits(0);

    let small =
        format!("--assignment built-in-count --exec 'a=SIDE=30 STEPS=9 {} built-in-count'", *FORMS);
    desk.run(&format!("check {small} --size 30 -g 9")).exits(0);
    desk.run(&format!("check {small} --size 30 -g 8")).exits(1).says("WRONG on a 30x30 board");
    let timing = format!("compare {small} --size 30 -g 9 -t 1 --rounds 1");
    desk.run(&timing).exits(0).says("whole run, with its start-up");
    desk.run(&format!("scale {small} --weak")).exits(2).says("built-in start");
}

#[test]
fn the_sample_of_a_built_in_start_follows_the_flags() {
    let desk = Desk::new();
    let assignment = "input.built_in = true\ntiming = { size = 9, generations = 2 }";
    std::fs::write(desk.path("a.toml"), assignment).unwrap();
    let game = "--rule B36/S23 --edges dead";
    desk.run(&format!("assignment samples out --assignment a.toml {game}")).exits(0);
    let expected = desk.run(&format!("run out/sample-1.dat {game}")).exits(0).out;
    assert_eq!(desk.read("out/sample-1.dat.out"), expected);
}

/// A folder whose `a.toml` has small boards, on which nothing ever changes, and `more`.
fn still_assignment(top: &str, more: &str) -> Desk {
    let desk = Desk::new();
    let text = format!(
        "{top}\nreference = 'cp'\nprotocol.arguments = '{{input}} {{output}}'\n\
         input.file = 'in.pbm'\nanswer.file = 'out.pbm'\nscope.sizes = [8]\n{more}"
    );
    std::fs::write(desk.path("a.toml"), text).unwrap();
    desk
}

const ONE_TIMING: &str = "compare --assignment a.toml -g 2 -t 1 --rounds 1";

#[test]
fn each_run_has_an_empty_folder_and_relative_paths_still_work() {
    let desk = still_assignment("", "");
    std::fs::create_dir(desk.path("my work")).unwrap();
    script(&desk, "my work/life", "[ ! -e litter ] && touch litter && cp $1 $2");
    let programs = r#"--exec 'a="./my work/life"' --exec 'b=sh "my work/life"'"#;
    desk.run(&format!("check --assignment a.toml {programs}")).exits(0);
    assert!(!desk.path("litter").exists());
}

#[test]
fn the_file_gives_the_job_and_flags_override_it() {
    let job = "timing = { generations = 5, threads = [1], rounds = 2, seed = 9, require = '1%@1' }";
    let desk = still_assignment("", job);
    script(&desk, "life", "echo seconds: 0.001 >&2; cp $1 $2");
    let scale =
        "scale --assignment a.toml --exec a=./life --exec b=./life --baseline a --format json";

    let record = desk.run(scale).json();
    assert_eq!(record["rows"][1]["status"], "ok");
    assert_eq!(record["rows"][1]["width"], 8);
    assert_eq!(record["rows"][1]["generations"], 5);
    assert_eq!(record["rounds"], 2);
    assert_eq!(record["workloads"][0]["source"], "50% soup, seed 9");
    assert_eq!(record["requirement"]["threads"], 1);

    let record = desk.run(&format!("{scale} --size 12 -g 3 --seed 4 -t 2")).exits(3).json();
    assert_eq!(record["rows"][1]["width"], 12);
    assert_eq!(record["rows"][1]["generations"], 3);
    assert_eq!(record["workloads"][0]["source"], "50% soup, seed 4");
    assert_eq!(record["requirement"]["threads"], 1);

    desk.run(&format!("{scale} --save a.toml")).exits(2);
}

#[test]
fn a_reference_program_serves_for_timing_without_a_file() {
    let scale = format!("scale --exec 'a={STILL}' --size 16 -g 3 -t 1 --rounds 1");
    Desk::new().run(&scale).exits(1).says("WRONG");
    assert_ne!(
        only_row(&Desk::new(), &format!("{scale} --reference '{STILL}'"), 0)["status"],
        "wrong"
    );
}

#[test]
fn no_run_has_fewer_generations_than_the_scope_allows() {
    let desk = still_assignment("", "scope.min_generations = 2");
    script(&desk, "life", "[ $1 -ge 2 ] && cp in.pbm out.pbm");
    let exec = "--exec 'a=./life {generations} {input}'";
    desk.run(&format!("check --assignment a.toml {exec}")).exits(0);
    let row = only_row(&desk, &format!("compare --assignment a.toml {exec} -t 1 --rounds 1"), 0);
    assert!(row["failure"].is_null(), "{row}");
    assert!(row["start_up_seconds"].is_number(), "{row}");
}

#[test]
fn the_wrapper_gets_both_folders_and_is_blamed_for_its_own_faults() {
    let desk = still_assignment("wrapper = '{assignment}/box {scratch} {folder}'", "");
    script(
        &desk,
        "box",
        "[ \"$1\" = \"$(pwd -P)\" ] && [ -e \"$2/life\" ] && shift 2 && BOXED=1 exec \"$@\"",
    );
    script(&desk, "life", "[ $BOXED ] && cp $1 $2");
    desk.run(&format!("{ONE_TIMING} --exec a=./life")).exits(0);
    desk.run(&format!("{ONE_TIMING} --exec a=./gone")).exits(1).says("MISSING");

    script(&desk, "life", "ln -s \"$(dirname \"$0\")/a.toml\" $2");
    desk.run(&format!("{ONE_TIMING} --exec a=./life")).exits(1).says("leads out of its folder");

    script(&desk, "box", "echo no namespaces >&2; exit 1");
    desk.run(&format!("{ONE_TIMING} --exec a=./life"))
        .exits(2)
        .says("wrapper")
        .says("no namespaces");
}

#[test]
fn a_launcher_that_is_not_installed_is_no_fault_of_the_program() {
    let desk = still_assignment("", "protocol.launcher = 'no-such-launcher -n {threads}'");
    desk.run(&format!("{ONE_TIMING} --exec a=cp")).exits(2).says("is not installed");
}

#[test]
#[cfg(target_os = "linux")]
fn time_and_memory_are_limited() {
    let desk = still_assignment("", "limits = { timing_seconds = 0.1, memory_mib = 16 }");
    script(&desk, "sleeper", "sleep 100");
    desk.run(&format!("{ONE_TIMING} --exec a=./sleeper")).exits(1).says("timeout of 0.1 s");

    // `tail` keeps the last 64 MiB, and waits for more.
    script(&desk, "hog", "(head -c 64M /dev/zero; sleep 100) | tail -c 64M");
    desk.run(&format!("{ONE_TIMING} --exec a=./hog --timeout 100"))
        .exits(1)
        .says("limit of 16 MiB");
}

#[test]
fn a_failure_is_replayed_in_the_programs_own_form() {
    let desk = Desk::new();
    let check = format!(
        "check {} --rule B36/S23 --max-size 8 --save-failures failed",
        shipped("config-counted")
    );
    let row = only_row(&desk, &check, 1);
    let replay =
        row["repeat"].as_str().unwrap().replace("gol-bench run", &format!("'{PROGRAM}' run"));
    std::fs::write(desk.path("replay"), replay).unwrap();

    let said = desk.start("sh", "replay", "").exits(0).out;
    let count = said.split_whitespace().last().unwrap();
    assert!(row["failure"].as_str().unwrap().contains(&format!("it counts {count} live")), "{row}");
}

#[test]
fn a_mistake_in_the_file_stops_every_command() {
    let desk = still_assignment("# A comment.\nrefrence = 'x'", "");
    for command in ["check", "compare", "scale"] {
        let ran = desk.run(&format!("{command} --assignment a.toml --exec a=cp"));
        ran.exits(2).says("a.toml:2: unknown key `refrence`");
    }
    desk.run("check --assignment p2-arguments").exits(2).says("p1-arguments");
}

#[test]
fn a_count_is_found_in_each_usual_wording() {
    let desk = Desk::new();
    // A soup with no live cell stays so.
    let empty = "compare --assignment config-counted --exec a=./life \
                 --density 0 --size 8 -g 3 -t 1 --rounds 1";
    for line in [
        "Number of live cells after 3 rounds: COUNT",
        "Live cells after 3 steps on 8x8: COUNT",
        "After 3 steps on 8x8 the sum of live cells is COUNT",
    ] {
        script(&desk, "life", &format!("echo {}", line.replace("COUNT", "0")));
        desk.run(empty).exits(0);
        script(&desk, "life", &format!("echo {}", line.replace("COUNT", "5")));
        desk.run(empty).exits(1).says("WRONG");
    }
    script(&desk, "life", "echo Survivors: 0");
    desk.run(empty).exits(1).says("no count that fits").says("it said: Survivors: 0");
}

#[test]
fn a_complaint_on_standard_output_is_quoted() {
    let desk = still_assignment("", "");
    script(&desk, "life", "echo usage: life FILE; echo and nothing else; exit 1");
    desk.run(&format!("{ONE_TIMING} --exec a=./life")).exits(1).says("it said: usage: life FILE");
}

#[test]
fn a_snapshot_above_the_programs_folder_is_inside_the_scratch_folder() {
    let desk = Desk::new();
    script(&desk, "life", "cp in.pgm ../../images/snapshots/last.pgm");
    let check = "check --assignment pgm-flags --exec a=./life --max-size 8";
    desk.run(&format!("{check} --rule B/S012345678")).exits(0);

    let row = only_row(&desk, check, 1);
    assert_eq!(row["status"], "wrong");
    assert!(!row["repeat"].as_str().unwrap().contains("../"), "{row}");
}

/// Hands in a Makefile that "builds" each of `programs` from a script that runs `command`.
fn hand_in_makefile(desk: &Desk, student: &str, programs: &[&str], command: &str) {
    let folder = format!("class/{student}/lab 5");
    std::fs::create_dir_all(desk.path(&folder)).unwrap();
    script(desk, &format!("{folder}/source"), command);
    let mut makefile = String::from("all: source\n");
    for program in programs {
        makefile += &format!("\tcp source {program} && chmod +x {program}\n");
    }
    std::fs::write(desk.path(&format!("{folder}/Makefile")), makefile).unwrap();
}

#[test]
fn a_shipped_file_leads_to_marks() {
    let desk = Desk::new();
    let right = "echo Number of live cells = 1886";
    hand_in_makefile(&desk, "ada", &["generate", "gol"], right);
    hand_in_makefile(&desk, "ben", &["anything"], "echo Number of live cells = 7");
    hand_in_makefile(&desk, "cy", &["one", "two"], right);
    std::fs::create_dir(desk.path("class/di")).unwrap();
    for (name, text) in [
        ("a.c", "int count(void) { return 1886; }"),
        (
            "b.c",
            "#include <stdio.h>\nint count(void);\n\
             int main(void) { printf(\"Number of live cells = %d\", count()); }",
        ),
    ] {
        std::fs::write(desk.path(&format!("class/di/{name}")), text).unwrap();
    }

    desk.run("grade class --assignment built-in-count --out marks").exits(2).says("--like NAME");
    desk.run("assignment new lab --like nothing").exits(2).says("built-in-count");
    desk.run("assignment new lab --like built-in-count").exits(0);
    desk.run("grade class --assignment lab/assignment.toml --out marks --no-sandbox").exits(1);
    let grades = desk.read("marks/grades.csv");
    // The name, the score, the part's points, the most points, and those that are undecided.
    for start in ["ada,100,100,100,0,", "ben,0,0,100,0,", "cy,0,0,100,100,", "di,100,100,100,0,"] {
        assert!(grades.lines().any(|row| row.starts_with(start)), "{start} in {grades}");
    }
}

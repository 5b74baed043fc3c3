//! Outside programs: checking them, timing them, and grading a class of them.

use std::sync::LazyLock;

use crate::{Desk, PROGRAM};

/// The path of the student's program of `tests/programs`, in double quotes. It is built once.
pub(super) static LIFE: LazyLock<String> = LazyLock::new(|| build("life"));

/// Builds the program `name` of `tests/programs`, and gives its path in double quotes. Tests in
/// another process may be running it, so it is built aside and then moved there.
pub(super) fn build(name: &str) -> String {
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let source = format!("{}/tests/programs/{name}.rs", env!("CARGO_MANIFEST_DIR"));
    let aside = Desk(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    aside.start("rustc", &format!("-O --edition 2024 '{source}'"), "").exits(0);
    std::fs::rename(aside.path(name), &program).unwrap();
    format!("\"{program}\"")
}

/// The flag that enters the student's program with `quirk`, under that name.
fn exec(quirk: &str) -> String {
    format!("--exec '{quirk}={} {quirk}'", *LIFE)
}

#[test]
fn right_programs_pass() {
    let desk = Desk::new();
    let through_files =
        format!("--exec 'files={PROGRAM} run {{input.pgm}} -g {{generations}} -o {{output.pbm}}'");
    let check = |flags: &str| desk.run(&format!("check --max-size 9 {flags}")).exits(0);
    let programs = [exec("right"), exec("no-trailing-space"), through_files].join(" ");
    let ran = check(&programs).says("note: no-trailing-space");
    assert_eq!(ran.out.matches("note:").count(), 1);

    check(&format!("{} --answer count", exec("count")));
    check(&format!("{} --min-size 3", exec("neighbours-once")));
    check(&format!("{} --rule B36/S23 -e rayon -k bits", exec("high-life")));
    check(&format!("{} --reference '{} no-wrap'", exec("no-wrap"), *LIFE));
}

#[test]
fn a_pass_says_if_the_program_was_never_told_its_threads() {
    let desk = Desk::new();
    let check =
        |command: &str| desk.run(&format!("check --max-size 3 --exec 'a={command}'")).exits(0);
    check(&format!("{} right", *LIFE)).says("a command has no {threads}");
    assert_eq!(check(&format!("{} right {{threads}}", *LIFE)).err, "");
}

/// Large boards are slow to check, so only this test has them.
#[test]
fn every_kind_of_fault_is_caught_and_named() {
    let mut expected = vec![
        ("right", "ok"),
        ("sums-immortals", "wrong"),
        ("crowded-immortal", "wrong"),
        ("corner-immortal", "wrong"),
        ("no-wrap", "wrong"),
        ("in-place", "wrong"),
        ("remainder-rows", "wrong"),
        ("word-boundary", "wrong"),
        ("neighbours-once", "wrong"),
        ("always-steps", "wrong"),
        ("byte-counter", "wrong"),
        ("high-life", "wrong"),
        ("race", "wrong"),
        ("stops-early", "wrong"),
        ("crashes", "crashed"),
        ("chatty", "unreadable"),
        ("huge", "endless"),
    ];
    let mut programs: Vec<String> = expected.iter().map(|(quirk, _)| exec(quirk)).collect();
    programs.push("--exec gone=./gone".into());
    expected.push(("gone", "missing"));

    let command = format!("check {} --format json", programs.join(" "));
    let json = Desk::new().run(&command).exits(1).json();
    let mut found = Vec::new();
    for row in json["rows"].as_array().unwrap() {
        found.push((row["name"].as_str().unwrap(), row["status"].as_str().unwrap()));
    }
    assert_eq!(found, expected);
}

#[test]
fn a_program_that_prints_for_ever_is_stopped() {
    let command = format!("compare {} --size 9 -g 1 -t 1 --format json", exec("endless"));
    assert_eq!(Desk::new().run(&command).exits(1).json()["rows"][0]["status"], "endless");
}

#[test]
fn a_plain_conway_program_passes_without_immortals() {
    Desk::new()
        .run(&format!("check {} --immortal 0 --max-size 16", exec("sums-immortals")))
        .exits(0);
}

#[test]
fn a_check_that_keeps_going_lays_each_fault_on_its_own_group() {
    let desk = Desk::new();
    let quirks = ["always-steps", "sums-immortals", "neighbours-once"];
    let programs = quirks.map(exec).join(" ");
    let flags = "--max-size 16 --keep-going --save-failures failed --format json";
    let json = desk.run(&format!("check {programs} --exec gone=./gone {flags}")).exits(1).json();

    let rows = &json["rows"];
    assert_eq!(rows[0]["failed_groups"], "no generations");
    assert_eq!(rows[1]["failed_groups"], "immortals");
    assert_eq!(rows[2]["failed_groups"], "tiny boards");
    assert!(rows[2]["passed_groups"].as_str().unwrap().ends_with("races; immortals"));
    assert!(rows[3]["passed_groups"].is_null());
}

#[test]
fn a_failure_is_shrunk_only_within_its_group() {
    // It is wrong on tiny boards too, and without immortals.
    let command = format!("check {} --max-size 6 --keep-going", exec("no-wrap"));
    let out = Desk::new().run(&command).exits(1).out;
    assert!(out.contains("[small boards] no-wrap: WRONG on a 5x5 board"), "{out}");
    let (_, immortals) = out.split_once("[immortals] no-wrap: WRONG on a 5x5 board").unwrap();
    assert!(immortals.contains(" 2 "), "{out}");
}

#[test]
fn a_failure_is_shrunk_drawn_saved_and_can_be_replayed() {
    let desk = Desk::new();
    let program = format!("--exec '../x={} sums-immortals'", *LIFE);
    let ran = desk.run(&format!("check {program} --min-size 3 --save-failures failed"));
    let ran = ran.exits(1).says("a 3x3 board, 1 generation(s)").says("expected").says("[");

    // The command that it prints gives the wrong board again.
    let replay = ran.out.lines().find_map(|line| line.trim().strip_prefix("repeat: ")).unwrap();
    let arguments = format!("-c {}", shlex::try_quote(replay).unwrap());
    let wrong = desk.start("sh", &arguments, "").exits(0).out;
    let right = desk.read("failed/1-___x.dat.out");
    assert_ne!(wrong, right);
    assert_eq!(wrong.len(), right.len());
    assert_eq!(desk.run("run failed/1-___x.dat").out, right);

    // The saved pair is a case, whose answer is taken on trust.
    std::fs::write(desk.path("failed/1-___x.dat.out"), wrong).unwrap();
    desk.run("check -e seq -k bits --cases failed").exits(1).says("1-___x.dat");
}

#[cfg(target_os = "linux")]
mod timeouts {
    use std::time::{Duration, Instant};

    use super::{Desk, exec};

    /// Ample for a killed process to go, and far less than the child sleeps if it is left alone.
    const TIME_LIMIT: Duration = Duration::from_secs(60);

    #[test]
    fn a_timeout_ends_the_programs_children() {
        let child = child_of_a_program_that_timed_out();
        let start = Instant::now();
        while is_running(child) {
            assert!(start.elapsed() < TIME_LIMIT, "process {child} outlived the timeout");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// On a slow machine the time may run out before there is a child, so it is raised until then.
    fn child_of_a_program_that_timed_out() -> u32 {
        let desk = Desk::new();
        for seconds in [0.5, 2.0, 8.0, 32.0, 128.0] {
            let command = format!("compare {} --size 9 -g 1 --timeout {seconds}", exec("hangs"));
            desk.run(&command).exits(1).says("TIMEOUT");
            if desk.path("child").exists() {
                return desk.read("child").parse().unwrap();
            }
        }
        panic!("the program never started its child");
    }

    /// A zombie has ended, though nobody has collected its exit status yet.
    fn is_running(process: u32) -> bool {
        match std::fs::read_to_string(format!("/proc/{process}/stat")) {
            Ok(stat) => !stat.contains(") Z "),
            Err(_) => false,
        }
    }
}

/// The efficiency of each row, when `programs` are timed on one thread and on two.
fn efficiencies(programs: &str) -> Vec<Option<f64>> {
    let command = format!("scale --size 16 -g 3 -t 1,2 --rounds 6 --format json {programs}");
    let json = Desk::new().run(&command).exits(0).json();
    json["rows"].as_array().unwrap().iter().map(|row| row["efficiency"].as_f64()).collect()
}

#[test]
fn programs_are_timed_against_a_baseline_or_themselves_or_not_at_all() {
    let command = format!("{} reports", *LIFE);

    let alone = format!("--exec 'a={command}'");
    let told_its_threads = format!("--exec 'a={command} {{threads}}'");
    let with_a_baseline = format!("--exec 'a={command}' --exec 'b={command}' --baseline b");

    // The programs mostly sleep, and report their own times, so they can be timed at once.
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(efficiencies(&alone), [None, None]));
        scope.spawn(|| assert_eq!(efficiencies(&told_its_threads), [Some(1.0); 2]));
        assert_eq!(efficiencies(&with_a_baseline), [Some(1.0); 3]);
    });
}

#[test]
fn a_class_is_graded_past_its_broken_members() {
    let desk = Desk::new();
    // A cell that starts with a double quote would lose it.
    let life = LIFE.replace('"', "'");
    let class = format!(
        "\u{FEFF}Name;Sequential;Parallel\r\n\
         =A1;{life} right;./gone\r\n\
         b;{life} reports;{life} reports\r\n\
         c;{life} no-wrap;{life} right\r\n\
         d;'unclosed;{life} right\r\n\
         e;{life} reports;{life} boasts\r\n\
         f;{life} right;sh once.sh\r\n"
    );
    std::fs::write(desk.path("class.csv"), class).unwrap();
    let once = format!("mkdir '{}' && exit 1; exec {life} right", desk.path("failed").display());
    std::fs::write(desk.path("once.sh"), once).unwrap();

    let few_cases = "--max-size 6 --immortal 0";
    let timing = "--require 75%@1 --size 16 -g 3 --rounds 6";
    let ran = desk
        .run(&format!(
            "grade class.csv {timing} {few_cases} --no-sandbox --format csv --save book.csv"
        ))
        .exits(1);
    assert_eq!(desk.read("book.csv"), ran.out);

    let rows: Vec<&str> = ran.out.lines().skip(1).collect();
    let [missing, right, wrong, unclosed, boastful, once] = rows[..] else { panic!("{rows:?}") };
    assert!(missing.starts_with("'=A1,no,,,,,,,,,,,FAIL,"), "{missing}");
    assert!(missing.contains("parallel: MISSING"), "{missing}");
    assert!(right.starts_with("b,yes,16x16,3,1,0.008,0.008,1,1,1,"), "{right}");
    assert!(right.contains(",reported,PASS,"), "{right}");
    assert!(boastful.starts_with("e,yes,") && boastful.contains(",INCONCLUSIVE,"), "{boastful}");
    assert!(boastful.contains("parallel reports 900 s"), "{boastful}");
    assert!(wrong.contains("sequential: WRONG"), "{wrong}");
    assert!(
        once.starts_with("f,,") && once.contains("INCONCLUSIVE,\"parallel: it failed only once"),
        "{once}"
    );
    assert!(unclosed.contains("unclosed quote"), "{unclosed}");
}

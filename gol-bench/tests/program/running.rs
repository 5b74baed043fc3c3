//! `gol-bench run`: its answers, its files, and what it says when it cannot run.

use std::fs::File;
use std::io::BufReader;

use gol_io::{Loaded, ReadOptions};

use crate::{Desk, sample_boards};

fn read(text: &str) -> Loaded {
    gol_io::read(text.as_bytes(), &ReadOptions::default()).unwrap()
}

#[test]
fn the_sample_boards_match_the_reference_and_every_engine() {
    let desk = Desk::new();
    for (input, output) in sample_boards() {
        let mut loaded = read(&input);
        gol_core::reference::advance(&mut loaded.board, loaded.life_cycles.unwrap()).unwrap();
        assert_eq!(loaded.board, read(&output).board);
        for engine in [
            "seq",
            "threads -t 3",
            "rayon -t 3",
            "futures -t 3",
            "channels -t 3",
            "tasks -t 3",
            "blocks -t 4",
            "sparse",
        ] {
            assert_eq!(desk.feed(&format!("run -e {engine}"), &input).exits(0).out, output);
        }
    }
}

#[test]
fn the_courses_published_counts() {
    let desk = Desk::new();
    let ncsa = desk.run("run --size 200 --rng glibc -g 500").exits(0);
    assert_eq!(ncsa.out, "Number of live cells = 1886\n");

    let soup = "run --size 100 --rng glibc-parity --print json";
    let json = desk.run(&format!("{soup} -g 1000 -k ghost -t 2 --depth 3")).json();
    assert_eq!(json["width"], 100);
    assert_eq!(json["generations"], 1000);
    assert_eq!(json["population"], 644);
    assert_eq!(json["threads"], 2);
    assert_eq!(json["depth"], 3);

    let far = desk.run(&format!("{soup} -g 1000000000000 -e sparse")).json();
    let near = desk.run(&format!("{soup} -g 20000")).json();
    assert_eq!(far["digest"], near["digest"]);
    assert_eq!(far["period"], 2);
}

#[test]
fn bad_input_gets_its_cause_and_exit_code_2() {
    let desk = Desk::new();
    for (args, input, words) in [
        ("run", "3\n0 1 0\n0 1\n0 1 0\n5\n", "line 3: row 2 has too few cells"),
        ("run", "2\n0 3\n1 0\n4\n", "a cell is 0, 1 or 2"),
        ("run", "2\n0 1\n1 0\n", "-g"),
        ("run", "", "empty"),
        ("run", "9000000\n0 1 0 1\n", "memory"),
        ("run --size 9000000 -g 1", "", "memory"),
        ("scale --weak --size 16384 -t 1..2000", "", "weak sweep keeps"),
        ("run --size 0 -g 1", "", "no cells"),
        ("run --size 9 -g -1", "", "negative"),
        ("run --size 9 -g 1 --threads 0", "", "at least 1"),
        ("run --size 9 -g 1 --rule B9", "", "B3/S23"),
        ("run --size 9 -g 1 --density 50", "", "50%"),
        ("run --size 9 -g 1 -k fast", "", "choose from"),
        ("run nowhere.dat", "", "nowhere.dat"),
        ("view --size 9", "", "terminal"),
        // These would run for ever if they were not refused first.
        ("run --size 99 -g 99999999999999 --immortal 9% -o out.pbm", "", "use .gol"),
        ("run --size 99 -g 99999999999999 -o no/out.rle", "", "cannot be written"),
        ("run --size 99 -g 99999999999999 -o out.jpg", "", ".png"),
        ("run --size 99 -g 99999999999999 --trace t.csv", "", "lower -g"),
        ("run --size 99 -g 99999999999999 -o out.png --scale 999", "", "at this --scale"),
        ("run --size 99 -g 99999999999999 -o a.txt --trace ./a.txt", "", "a file of its own"),
    ] {
        assert_eq!(desk.feed(args, input).exits(2).says(words).out, "", "{args}");
    }
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn flags_without_effect_and_lossy_formats_draw_notes() {
    let desk = Desk::new();
    desk.run("run --size 9 -g 1 -e seq -t 4").exits(0).says("--threads has no effect");
    desk.run("run --size 9 -g 1 --rng glibc --density 1%").exits(0).says("--density has no effect");
    desk.run("run --size 9 -g 1 --edges dead -o a.cells").exits(0).says("--size 9x9 --edges dead");
}

#[test]
fn a_saved_run_goes_on_to_the_same_board() {
    let desk = Desk::new();
    let soup = "run --size 70x33 --rule B36/S23 --edges dead --print json";
    let whole = desk.run(&format!("{soup} -g 30")).json();
    for file in ["a.gol", "a.rle"] {
        desk.run(&format!("{soup} -g 11 -o {file}")).exits(0);
        let continued = desk.run(&format!("run {file} -g 19 --print json")).json();
        assert_eq!(continued["digest"], whole["digest"]);
    }
}

#[test]
fn a_trace_and_an_animation_follow_the_run() {
    let desk = Desk::new();
    let fading = "0000000\n0100000\n0010000\n0001000\n0000000\n0000002\n0000000\n";
    desk.feed("run -g 9 --trace t.csv -o a.gif --frames 4 --scale 3", fading).exits(0);

    let trace = desk.read("t.csv");
    assert!(trace.starts_with("generation,population\n0,4\n1,2\n2,1\n"), "{trace}");
    assert!(trace.ends_with("\n9,1\n"), "{trace}");

    let file = File::open(desk.path("a.gif")).unwrap();
    let mut populations = Vec::new();
    for frame in gif::DecodeOptions::new().read_info(file).unwrap() {
        let inked = frame.unwrap().buffer.iter().filter(|&&colour| colour != 0).count();
        populations.push(inked / (3 * 3));
    }
    assert_eq!(populations, [4, 1, 1, 1]);
}

#[test]
fn a_picture_has_a_colour_for_each_kind_of_cell() {
    let desk = Desk::new();
    desk.feed("run -g 0 -o a.png --scale 2", "012\n").exits(0);
    let file = BufReader::new(File::open(desk.path("a.png")).unwrap());
    let mut pixels = [0; 12];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [0, 0, 14, 14, 15, 15, 0, 0, 14, 14, 15, 15]);
}

/// Pipes, redirections and limits, which need a shell.
#[cfg(target_os = "linux")]
mod in_a_shell {
    use crate::Desk;

    #[test]
    fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
        let desk = Desk::new();
        let closed = desk.shell("$0 run --size 2000 -g 0 --print board | head -c 1").exits(0);
        assert_eq!(closed.err, "");
        desk.shell("$0 run --size 9 -g 0 > /dev/full").exits(2).says("standard output");
    }

    #[test]
    fn scarce_memory_and_threads_are_errors() {
        let desk = Desk::new();
        desk.shell("ulimit -v 400000; $0 run --size 50000 -g 1").exits(2).says("memory");
        let room_for_few_stacks = "export RUST_MIN_STACK=200000000; ulimit -v 1000000";
        for engine in ["threads", "rayon"] {
            let script = format!("{room_for_few_stacks}; $0 run --size 99 -g 1 -t 99 -e {engine}");
            desk.shell(&script).exits(2).says("thread");
        }
    }

    #[test]
    fn standard_output_and_named_pipes_are_written_in_place() {
        let desk = Desk::new();
        let append = "echo old > log; $0 run --size 1 --density 1 -g 0 --trace /dev/stdout >> log";
        desk.shell(append).exits(0);
        assert_eq!(desk.read("log"), "old\ngeneration,population\n0,1\nNumber of live cells = 1\n");

        let pipe = "mkfifo p.txt; $0 run --size 3 --density 1 -g 0 -o p.txt & cat p.txt; wait";
        desk.shell(pipe).says("1 1 1");
        assert_eq!(desk.0.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_save_that_fails_keeps_the_old_file_and_leaves_no_other() {
        let desk = Desk::new();
        desk.run("run --size 9 -g 0 -o kept.gol").exits(0);
        desk.shell("ulimit -f 8; $0 run --size 999 -g 0 -o kept.gol").exits(2).says("kept.gol");
        assert_eq!(desk.run("run kept.gol -g 0 --print json").json()["width"], 9);
        assert_eq!(desk.0.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn every_help_has_examples_and_completions_know_the_engines() {
    let desk = Desk::new();
    for command in
        ["", "run", "compare", "scale", "report", "check", "grade", "view", "completions"]
    {
        desk.run(&format!("{command} --help")).exits(0).says("Examples:");
    }
    desk.run("completions bash")
        .exits(0)
        .says("seq threads rayon futures channels tasks blocks sparse");
}

#[test]
fn blocks_say_which_kernel_they_run_and_only_they_have_a_shape() {
    let desk = Desk::new();
    let job = "run --size 200 --rng glibc -g 500 -t 3 --block-shape columns --print json";
    let in_blocks = desk.run(&format!("{job} -e blocks -k bits"));
    let in_blocks = in_blocks.exits(0).says("cannot run the bits kernel, so it runs ghost");
    assert_eq!(in_blocks.json()["kernel"], "ghost");
    assert_eq!(in_blocks.json()["population"], 1886);
    desk.run(&format!("{job} -e tasks")).exits(0).says("cuts no blocks");
    desk.run("run --size 9 -g 1 -e blocks --block-shape 0").exits(2).says("square, rows, columns");
}

//! `gol-bench run -e mpi`, under Open MPI's `mpirun`.

use gol_core::{Board, Edges, Size, conformance, reference};

use crate::timelines::lanes;
use crate::{Desk, PROGRAM, Ran};

/// Runs on `ranks` of this machine, over loopback and shared memory only.
fn mpi(desk: &Desk, ranks: usize, args: &str, input: &str) -> Ran {
    let is_root = desk.start("id", "-u", "").out.trim() == "0";
    let root = if is_root { "--allow-run-as-root" } else { "" };
    let local = "--oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo";
    desk.start("mpirun", &format!("{root} {local} -n {ranks} {PROGRAM} run -e mpi {args}"), input)
}

#[test]
fn one_to_five_ranks_match_the_reference() {
    let desk = Desk::new();
    // More ranks than rows, bands thinner than the depth, uneven splits, and messages too long to
    // be sent eagerly.
    let jobs = [
        (9, 2, "auto", "B3/S23", Edges::Torus),
        (65, 13, "ghost", "B0/S2", Edges::Dead),
        (70_001, 11, "auto", "B36/S23", Edges::Torus),
    ];
    for (width, height, kernel, rule, edges) in jobs {
        let board = conformance::soup_with_seams(Size::new(width, height).unwrap(), 3);
        std::fs::write(desk.path("in.txt"), board.to_string()).unwrap();
        let mut expected = board.with_rule(rule.parse().unwrap()).with_edges(edges);
        reference::advance(&mut expected, 7).unwrap();
        for ranks in 1..=5 {
            let args = format!("in.txt -g 7 -k {kernel} --depth 4 --rule {rule} --edges {edges}");
            let ran = mpi(&desk, ranks, &args, "").exits(0).says("seconds: ");
            let printed: Board = ran.out.replace(' ', "").parse().unwrap();
            assert_eq!(printed.digest(), expected.digest(), "{args} on {ranks}");
        }
    }
}

#[test]
fn a_snapshot_of_three_ranks_goes_on_with_two_or_with_threads() {
    let desk = Desk::new();
    // So few immortals that some ranks have none.
    let soup = "--size 131x50 --immortal 0.03% --print json";
    let whole = desk.run(&format!("run {soup} -g 30")).json();
    mpi(&desk, 3, &format!("{soup} -g 11 -o a.gol --checkpoint job.gol --trace a.csv"), "")
        .exits(0);
    for ran in [
        mpi(&desk, 2, "a.gol -g 19 --print json", ""),
        mpi(&desk, 4, &format!("{soup} -g 30 --checkpoint job.gol --resume --trace a.csv"), ""),
        desk.run("run a.gol -g 19 --print json"),
    ] {
        let json = ran.json();
        assert_eq!(json["digest"], whole["digest"]);
        assert_eq!(json["population"], whole["population"]);
    }
    assert!(desk.read("a.csv").ends_with(&format!("\n30,{}\n", whole["population"])));
}

#[test]
fn a_fault_on_any_rank_gives_one_message_and_ends_them_all() {
    let desk = Desk::new();
    desk.run("run --size 40 -g 0 -o cut.gol").exits(0);
    std::fs::File::options().write(true).open(desk.path("cut.gol")).unwrap().set_len(400).unwrap();
    desk.run("run --size 9 -g 20 --checkpoint job.gol").exits(0);
    for (args, input, words) in [
        ("cut.gol -g 1", "", "truncated"),
        ("", "2\n0 3\n1 0\n4\n", "line 2"),
        ("--size 9 -g 1 -t 2", "", "--threads"),
        ("--size 0 -g 1", "", "no cells"),
        ("--size 9 -g 1 -o no/a.gol", "", "cannot be written"),
        ("--size 9 -g 1 --timeline no/a.svg", "", "cannot be written"),
        // Found by rank 0 alone, and still given with its advice.
        ("--size 9 -g 5 --checkpoint job.gol --resume", "", "raise -g"),
    ] {
        let ran = mpi(&desk, 3, args, input).exits(2).says(words);
        assert_eq!(ran.err.matches("error:").count(), 1, "{args}");
    }
}

#[test]
fn a_timeline_has_a_lane_for_each_rank() {
    let desk = Desk::new();
    // Two rows leave the last rank without a band, and the frames make many calls.
    mpi(&desk, 3, "--size 64x2 -g 20 --trace a.csv -o a.gif --frames 5 --timeline a.json", "")
        .exits(0);
    let lanes = lanes(&desk.read("a.json"));
    assert_eq!(Vec::from_iter(lanes.keys()), ["1 rank 0", "1 rank 1", "1 rank 2"]);
    assert!(lanes["1 rank 1"].contains("compute") && lanes["1 rank 1"].contains("exchange"));
    assert_eq!(Vec::from_iter(&lanes["1 rank 2"]), ["wait"]);

    mpi(&desk, 2, "--size 64 -g 3000 --depth 1 --timeline a.svg", "").exits(0);
    assert!(desk.read("a.svg").contains("Spans were merged"));
}

#[test]
fn immortals_drawn_only_in_the_padding_are_no_immortals() {
    let desk = Desk::new();
    for seed in 1..=4 {
        let job = format!("--size 10 -g 5 --immortal 0.2% --seed {seed} --print board");
        assert_eq!(mpi(&desk, 2, &job, "").exits(0).out, desk.run(&format!("run {job}")).out);
    }
}

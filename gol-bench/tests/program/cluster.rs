//! `gol-bench run -e mpi`, under Open MPI or MPICH. `GOL_MPIRUN` names the launcher of the library
//! that the program was built with, if that is not `mpirun`.

#[cfg(target_os = "linux")]
mod checkpoints;

use gol_core::{Board, Edges, Size, conformance, reference};

use crate::timelines::lanes;
use crate::{Desk, PROGRAM, Ran};

fn launcher() -> String {
    std::env::var("GOL_MPIRUN").unwrap_or_else(|_| "mpirun".into())
}

fn is_open_mpi(desk: &Desk) -> bool {
    !desk.start(&launcher(), "--version", "").out.contains("HYDRA")
}

/// The launcher's flags that keep a job on this machine, over loopback and shared memory only.
fn local_flags(desk: &Desk) -> String {
    if !is_open_mpi(desk) {
        return "-launcher fork -hosts 127.0.0.1 -genv UCX_TLS self,sm".into();
    }
    let is_root = desk.start("id", "-u", "").out.trim() == "0";
    let root = if is_root { "--allow-run-as-root" } else { "" };
    format!("{root} --oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo")
}

/// Gives the launcher a `job`, which starts with the number of its ranks.
fn launch(desk: &Desk, job: &str, input: &str) -> Ran {
    desk.start(&launcher(), &format!("{} {job}", local_flags(desk)), input)
}

/// Runs the mpi engine on `ranks` of this machine.
fn mpi(desk: &Desk, ranks: usize, args: &str, input: &str) -> Ran {
    launch(desk, &format!("-n {ranks} {PROGRAM} run -e mpi {args}"), input)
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
fn many_states_go_from_a_soup_through_a_snapshot_and_a_pattern() {
    let desk = Desk::new();
    let soup = "--size 131x20 --rule 2/12/30";
    let whole = desk.run(&format!("run {soup} -g 30 --print json")).json();
    mpi(&desk, 3, &format!("{soup} -g 10 -o a.gol"), "").exits(0);
    mpi(&desk, 2, "a.gol -g 10 -o b.rle", "").exits(0);
    assert_eq!(mpi(&desk, 3, "b.rle -g 10 --print json", "").json()["digest"], whole["digest"]);
    mpi(&desk, 2, "a.gol -g 1 --rule WireWorld", "").exits(2).says("a cell is in state");
}

#[test]
fn a_file_that_is_saved_over_keeps_its_count() {
    let desk = Desk::new();
    // Only rank 0 sees that this is no snapshot, which all ranks would write together.
    std::fs::write(desk.path("a.gol"), "2\n1 1\n0 0\n4\n").unwrap();
    mpi(&desk, 2, "a.gol -g 0 -o a.gol", "").exits(0);
    assert_eq!(desk.read("a.gol"), "2\n1 1 \n0 0 \n4\n");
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
        // Found by rank 0 alone.
        ("--size 9 -g 5 --checkpoint job.gol", "", "--restart"),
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

#[test]
fn a_fault_on_the_last_ranks_alone_names_the_first_of_them() {
    let desk = Desk::new();
    desk.run("run --size 40 -g 0 -o cut.gol").exits(0);
    let file = std::fs::File::options().write(true).open(desk.path("cut.gol")).unwrap();
    // It ends among the rows of rank 1.
    file.set_len(file.metadata().unwrap().len() * 2 / 3).unwrap();
    let ran = mpi(&desk, 3, "cut.gol -g 1", "").exits(2).says("error: rank 1: cut.gol: ");
    assert!(ran.err.contains("truncated") && !ran.err.contains("panicked"), "{ran:?}");
}

#[test]
fn ranks_write_the_same_bytes_as_one_process() {
    let desk = Desk::new();
    // Ranks with many whole blocks, with rows longer than a block, with none, and with no rows.
    for (size, ranks) in [("3001x2999", 2), ("600001x4", 3), ("1000x700", 4), ("9x2", 5)] {
        let job = format!("--size {size} --immortal 1% -g 1");
        desk.run(&format!("run {job} -o one.gol")).exits(0);
        mpi(&desk, ranks, &format!("{job} -o many.gol"), "").exits(0);
        let bytes_of = |name| std::fs::read(desk.path(name)).unwrap();
        assert!(bytes_of("one.gol") == bytes_of("many.gol"), "{size} on {ranks}");
    }
}

#[test]
fn copies_that_mpi_does_not_join_are_refused() {
    let desk = Desk::new();
    let (rank, size) = if is_open_mpi(&desk) {
        ("PMI_RANK", "PMI_SIZE")
    } else {
        ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")
    };
    // MPI starts with no launcher of its own here, so its local settings come as variables.
    let local = "OMPI_MCA_btl=self OMPI_MCA_ess_singleton_isolated=1 UCX_TLS=self,sm";
    let job = format!("{local} {PROGRAM} run -e mpi --size 9 -g 1 -o a.gol");

    desk.start("env", &format!("{rank}=0 {size}=3 {job}"), "").exits(2).says("3 copies");
    assert_eq!(desk.start("env", &format!("{rank}=1 {size}=3 {job}"), "").exits(0).err, "");
    assert!(!desk.path("a.gol").exists());
    desk.start("env", &format!("{rank}=0 {size}=1 {job}"), "").exits(0).says("live cells");
}

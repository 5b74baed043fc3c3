//! What one exchange costs each engine, beside what a barrier costs OpenMP.
//!
//! The cost is the time of a generation on two threads, less half of that on one. The work is 100²,
//! with `ghost` at depth 1.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use gol_bench::NamedEngine;
use gol_core::kernel::Builtin;
use gol_core::{Board, Control, Engine, Settings, Size, Soup};

use crate::program::{FOLDER, median};
use crate::strategies::ENGINES;

const SIDE: usize = 100;
/// So many that starting the threads adds under 0.02 µs to each.
const GENERATIONS: u64 = 30_000;
/// For the engine that starts them every time anyway.
const GENERATIONS_OF_FUTURES: u64 = 1000;
const TURNS: usize = 31;

pub(crate) fn beside_openmp() {
    let soup = Soup::new(1).board(Size::new(SIDE, SIDE).expect("a size")).expect("a board");
    let peer = build_the_peer();
    let mut of_openmp = Vec::new();
    let mut of_engines = ENGINES.map(|_| Vec::new());
    for _ in 0..TURNS {
        of_openmp.push(cost(&soup, GENERATIONS, |board, threads| time_peer(&peer, board, threads)));
        for (name, costs) in ENGINES.iter().zip(&mut of_engines) {
            let count = if *name == "futures" { GENERATIONS_OF_FUTURES } else { GENERATIONS };
            costs.push(cost(&soup, count, |board, threads| {
                time_engine(name, board, count, threads)
            }));
        }
    }

    println!("OpenMP: {:.2} µs", median(of_openmp.clone()));
    for (name, costs) in ENGINES.iter().zip(of_engines) {
        let ratios = costs.iter().zip(&of_openmp).map(|(own, peers)| own / peers).collect();
        println!("{name}: {:.2} µs, {:.2} times OpenMP's", median(costs), median(ratios));
    }
}

/// The microseconds of one exchange. `time` advances a board on some threads, and gives its
/// seconds.
fn cost(soup: &Board, generations: u64, time: impl Fn(&mut Board, usize) -> f64) -> f64 {
    let mut expected = soup.clone();
    let engine = gol_seq::GameOfLife::default();
    engine.advance(&mut expected, generations, &Control::new()).expect("a run");
    let [on_one, on_two] = [1, 2].map(|threads| {
        let mut board = soup.clone();
        let seconds = time(&mut board, threads);
        assert_eq!(board, expected);
        seconds
    });
    1e6 * (on_two - on_one / 2.0) / generations as f64
}

fn time_engine(name: &str, board: &mut Board, generations: u64, threads: usize) -> f64 {
    let settings = Settings::new().with_kernel(Builtin::GHOST).with_depth(1).with_threads(threads);
    let engine = name.parse::<NamedEngine>().expect("an engine").build(settings);
    let start = Instant::now();
    engine.advance(board, generations, &Control::new()).expect("a run");
    start.elapsed().as_secs_f64()
}

fn build_the_peer() -> PathBuf {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/figures/openmp.c");
    let peer = Path::new(FOLDER).join("openmp");
    let status = Command::new("cc").args(["-O3", "-fopenmp", source, "-o"]).arg(&peer).status();
    assert!(status.is_ok_and(|it| it.success()), "this needs a C compiler that has OpenMP");
    peer
}

fn time_peer(peer: &Path, board: &mut Board, threads: usize) -> f64 {
    let mut command = Command::new(peer);
    command.args([SIDE.to_string(), GENERATIONS.to_string(), threads.to_string()]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the peer");
    child.stdin.take().expect("a pipe").write_all(board.to_string().as_bytes()).expect("a reader");
    let output =
        String::from_utf8(child.wait_with_output().expect("its end").stdout).expect("text");
    let (seconds, rows) = output.split_once('\n').expect("the seconds, and then a board");
    *board = rows.parse().expect("a board");
    seconds.parse().expect("a number")
}

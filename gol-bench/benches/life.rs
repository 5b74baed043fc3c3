//! Criterion benchmarks of the ceiling, the kernels and the engines. An element is a cell update.

mod ceiling;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, Throughput};
use gol_core::kernel::Builtin;
use gol_core::{Control, Engine, Kernel, Settings, Size, Soup};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    ceilings(&mut criterion);
    kernels(&mut criterion);
    engines(&mut criterion);
    criterion.final_summary();
}

fn ceilings(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("ceiling");
    for burst in ceiling::bursts() {
        group.throughput(Throughput::Elements(burst.updates as u64));
        group.bench_function(burst.kernel, |bencher| bencher.iter(&burst.run));
    }
    group.finish();
}

fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernels");
    for kernel in Builtin::available() {
        let is_slow = [Builtin::NAIVE, Builtin::GHOST].contains(&kernel);
        let generations = if is_slow { 10 } else { 1000 };
        let engine = gol_seq::GameOfLife::new(Settings::new().with_kernel(kernel));
        for side in [100, 1024] {
            bench(&mut group, kernel.name(), &engine, side, generations);
        }
    }
    group.finish();
}

fn engines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("engines");
    bench(&mut group, "seq", &gol_seq::GameOfLife::default(), 4096, 1000);
    bench(&mut group, "threads", &gol_threads::GameOfLife::default(), 4096, 1000);
    bench(&mut group, "rayon", &gol_rayon::GameOfLife::default(), 4096, 1000);
    bench(&mut group, "sparse", &gol_sparse::GameOfLife::default(), 4096, 1000);
    group.finish();
}

/// Times `engine` on a square soup. Copying the board for each run is not timed.
fn bench(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    engine: &dyn Engine,
    side: usize,
    generations: u64,
) {
    let size = Size::new(side, side).expect("a size");
    let board = Soup::new(1).board(size).expect("a small board");

    group.throughput(Throughput::Elements(size.cells() * generations));
    group.bench_function(format!("{name}/{side}x{generations}"), |bencher| {
        let advance =
            |board: &mut _| engine.advance(board, generations, &Control::new()).expect("a run");
        bencher.iter_batched_ref(|| board.clone(), advance, BatchSize::LargeInput);
    });
}

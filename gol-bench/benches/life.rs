//! Criterion benchmarks of the ceiling, the kernels and the engines. An element is a cell update.

mod ceiling;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, Throughput};
use gol_core::kernel::Builtin;
use gol_core::{Control, Engine, Kernel, Settings, Size, Soup};

fn bench(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    engine: &dyn Engine,
    side: usize,
    generations: u64,
) {
    let board =
        Size::new(side, side).and_then(|size| Soup::new(1).board(size)).expect("a small board");
    group.throughput(Throughput::Elements(board.size().cells() * generations));
    group.bench_function(format!("{name}/{side}x{generations}"), |bencher| {
        let advance =
            |board: &mut _| engine.advance(board, generations, &Control::new()).expect("a run");
        bencher.iter_batched_ref(|| board.clone(), advance, BatchSize::LargeInput);
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();

    let mut group = criterion.benchmark_group("ceiling");
    for burst in ceiling::bursts() {
        group.throughput(Throughput::Elements(burst.updates as u64));
        group.bench_function(burst.kernel, |bencher| bencher.iter(&burst.run));
    }
    group.finish();

    let mut group = criterion.benchmark_group("kernels");
    for kernel in Builtin::available() {
        let generations =
            if [Builtin::NAIVE, Builtin::GHOST].contains(&kernel) { 10 } else { 1000 };
        for side in [100, 1024] {
            let engine = gol_seq::GameOfLife::new(Settings::new().with_kernel(kernel));
            bench(&mut group, kernel.name(), &engine, side, generations);
        }
    }
    group.finish();

    let mut group = criterion.benchmark_group("engines");
    bench(&mut group, "seq", &gol_seq::GameOfLife::default(), 4096, 1000);
    bench(&mut group, "threads", &gol_threads::GameOfLife::default(), 4096, 1000);
    bench(&mut group, "rayon", &gol_rayon::GameOfLife::default(), 4096, 1000);
    bench(&mut group, "sparse", &gol_sparse::GameOfLife::default(), 4096, 1000);
    group.finish();
    criterion.final_summary();
}

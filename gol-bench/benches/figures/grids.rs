//! A grid of bytes, against the `ghost` kernel and on two threads.

use std::time::Instant;

use gol_bench::{Experiment, Workload};
use gol_core::kernel::Builtin;
use gol_core::{Control, Engine, Grid, GridEngine, GridRule, Settings, Size, Soup};

use crate::program::median_of;

const PAIRS: usize = 31;
const GENERATIONS: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Neuron {
    Ready,
    Firing,
    Resting,
}

fn life(cell: u8, neighbours: [u8; 8]) -> u8 {
    let live: u8 = neighbours.iter().sum();
    u8::from(live == 3 || (live == 2 && cell == 1))
}

fn brians_brain(cell: Neuron, neighbours: [Neuron; 8]) -> Neuron {
    let firing: u8 = neighbours.iter().map(|&it| u8::from(it == Neuron::Firing)).sum();
    if cell == Neuron::Firing {
        Neuron::Resting
    } else if cell == Neuron::Ready && firing == 2 {
        Neuron::Firing
    } else {
        Neuron::Ready
    }
}

/// The same, as most people would first write it.
fn matching_brain(cell: Neuron, neighbours: [Neuron; 8]) -> Neuron {
    let firing = neighbours.iter().filter(|&&it| it == Neuron::Firing).count();
    match cell {
        Neuron::Firing => Neuron::Resting,
        Neuron::Ready if firing == 2 => Neuron::Firing,
        Neuron::Ready | Neuron::Resting => Neuron::Ready,
    }
}

pub(crate) fn speed_and_efficiency() {
    let size = Size::new(1024, 1024).expect("a size");
    let neurons = [Neuron::Ready, Neuron::Firing, Neuron::Resting];
    let brain = |rule| Grid::random(rule, size, 1, &neurons).expect("a grid");
    measure(Grid::random(GridRule::new("Life in a u8", life), size, 1, &[0, 1]).expect("a grid"));
    measure(brain(GridRule::new("Brian's Brain, with if", brians_brain)));
    measure(brain(GridRule::new("Brian's Brain, with count and match", matching_brain)));
}

fn measure<S: gol_core::State>(grid: Grid<S>) {
    let engine = gol_seq::GameOfLife::new(Settings::new().with_kernel(Builtin::GHOST));
    let soup = Soup::new(1).board(grid.size()).expect("a board");
    let control = Control::new();
    let ratio = median_of(PAIRS, || {
        let mut board = soup.clone();
        let mut grid = grid.clone();
        let start = Instant::now();
        engine.advance(&mut board, GENERATIONS, &control).expect("a run");
        let middle = Instant::now();
        engine.advance_grid(&mut grid, GENERATIONS, &control).expect("a run");
        (middle - start).as_secs_f64() / middle.elapsed().as_secs_f64()
    });
    println!("{}: {ratio:.2} of the rate of ghost", grid.rule().name());

    let experiment = Experiment::scale(Workload::grid("a soup", grid)).threads([2]);
    // About a tenth of a second on one thread.
    let generations = (200.0 * ratio) as u64;
    for row in &experiment.generations(generations).run().expect("a record").rows()[1..] {
        let percent = |figure: Option<f64>| 100.0 * figure.expect("an efficiency");
        let raw = percent(row.efficiency);
        let adjusted = percent(row.adjusted_efficiency);
        println!("  {}: raw {raw:.1}, adjusted {adjusted:.1}", row.engine);
    }
}

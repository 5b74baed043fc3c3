//! The assignment as set: a sequential and a threaded version, validated by the live count.

use std::time::Instant;

use gol_core::kernel::Builtin;
use gol_core::{Error, Settings, Size, Soup};

fn live_cells(board: &[Vec<u8>]) -> usize {
    board.iter().flatten().filter(|&&cell| cell != 0).count()
}

fn main() -> Result<(), Error> {
    // The board of `original.dat`, as rows of 0, 1 and 2.
    let board: Vec<Vec<u8>> = Soup::glibc_parity(1).board(Size::new(100, 100)?)?.to_rows();
    let settings = Settings::new().with_kernel(Builtin::NAIVE);

    let engine = gol_seq::GameOfLife::new(settings.clone());
    let start = Instant::now();
    let sequential = engine.simulate_life(&board, 1000)?;
    println!("sequential: {} live cells, {:.1?}", live_cells(&sequential), start.elapsed());

    let engine = gol_threads::GameOfLife::new(settings.with_threads(4));
    let start = Instant::now();
    let threaded = engine.simulate_life(&board, 1000)?;
    println!("4 threads:  {} live cells, {:.1?}", live_cells(&threaded), start.elapsed());

    assert_eq!(live_cells(&sequential), 644);
    assert_eq!(threaded, sequential);
    Ok(())
}

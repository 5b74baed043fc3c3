//! Fixed bands against work stealing, when one of two cores is half as fast as the other.
//!
//! gol-threads gives each thread half of the rows, so the fast one waits for half of every
//! exchange. gol-rayon and gol-tasks cut more bands than they have threads, and the fast one takes
//! over what the slow one has not begun. Open `unequal_cores.svg` to see it. An argument sets the
//! board's width.

mod slow_core;

use gol_bench::timeline::{self, Chart};
use gol_core::Size;

use crate::slow_core::{CORES, percent_of_the_cores};

const SIDE: usize = 8192;
const GENERATIONS: u64 = 400;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let width = std::env::args().nth(1).map_or(Ok(SIDE), |width| width.parse())?;
    let experiment = slow_core::experiment(Size::new(width, SIDE)?);
    let record = experiment.generations(GENERATIONS).with_timelines().run()?;
    assert!(record.all_right());

    let mut charts = Vec::new();
    for (row, timeline) in record.timelines() {
        charts.push(Chart::new(&row.engine, timeline.clone()));
        match row.adjusted_efficiency.map(percent_of_the_cores) {
            Some(percent) => println!("{:12} gets {percent:.0}% of the {CORES} cores", row.engine),
            None => println!("{:12} needs 2 CPUs to be measured", row.engine),
        }
    }
    std::fs::write("unequal_cores.svg", timeline::svg(&charts))?;
    Ok(())
}

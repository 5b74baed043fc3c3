//! The efficiency table and plot for an engine of your own, beside gol-threads.

#[path = "own_engine/columns.rs"]
mod columns;

use gol_bench::{Experiment, Format, NamedEngine, Workload};
use gol_core::kernel::Builtin;
use gol_core::{Size, Soup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let record = Experiment::scale(Workload::soup(Soup::new(1), Size::new(512, 512)?))
        .engine(NamedEngine::parallel("columns", columns::Columns::new))
        .engine("threads".parse()?)
        .kernel(Builtin::NAIVE) // For gol-threads. `columns` has arithmetic of its own.
        .require("75%@4".parse()?)
        .run()?;
    print!("{}", record.render(Format::Table));
    std::fs::write("efficiency.svg", record.plot())?;
    Ok(())
}

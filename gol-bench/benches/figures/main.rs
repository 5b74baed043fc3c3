//! The figures of docs/performance.md. `cargo bench --bench figures -- NAME...` measures only
//! those sections.
//!
//! Each time of a board comes from a new process of gol-bench. What is compared takes turns, and
//! every figure is a median.

#[path = "../ceiling/mod.rs"]
mod ceiling;
mod exchange;
mod grids;
mod many_states;
mod memory;
mod method;
mod program;
#[path = "../../examples/unequal_cores/slow_core.rs"]
mod slow_core;
mod speed;
mod strategies;

use std::process::ExitCode;

/// Each section's name, and the function that prints its figures.
const SECTIONS: [(&str, fn()); 13] = [
    ("ceiling", speed::shares_of_the_ceiling),
    ("threads", method::two_threads),
    ("exchange", exchange::beside_openmp),
    ("strategies", strategies::efficiencies),
    ("choice", speed::chosen_workers),
    ("rules", speed::rules),
    ("grids", grids::speed_and_efficiency),
    ("states", many_states::beside_ghost),
    ("sparse", speed::sparse),
    ("counts", speed::traces_and_periods),
    ("around", speed::around_the_kernel),
    ("memory", memory::peaks),
    ("method", method::trustworthiness),
];

fn main() -> ExitCode {
    // The section `states` starts this program again, as a gol-bench with a rule of its own.
    if std::env::args().any(|arg| arg == "--rule") {
        return many_states::command_line();
    }
    // Cargo adds `--bench` to the arguments.
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, measure) in SECTIONS {
        if asked.is_empty() || asked.iter().any(|arg| arg == name) {
            println!("\n{name}");
            measure();
        }
    }
    ExitCode::SUCCESS
}

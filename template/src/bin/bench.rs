//! The whole `gol-bench` program, with your rule as `--rule Wildfire` and your engine as `-e mine`.

use std::process::ExitCode;

use gol_bench::{CommandLine, NamedEngine};
use my_variant::engine::Mine;
use my_variant::{STATES, rule};

fn main() -> ExitCode {
    CommandLine::new().rule(rule(), STATES).engine(NamedEngine::strategy("mine", Mine)).main()
}

//! The whole `gol-bench` program, with your engine as `-e mine`.

use std::process::ExitCode;

use gol_bench::{CommandLine, NamedEngine};
use my_variant::engine::Mine;

fn main() -> ExitCode {
    CommandLine::new().engine(NamedEngine::strategy("mine", Mine)).main()
}

//! The `gol-bench` program.

fn main() -> std::process::ExitCode {
    gol_bench::CommandLine::new().main()
}

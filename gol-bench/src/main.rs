//! The `gol-bench` program.

fn main() -> std::process::ExitCode {
    gol_bench::run_command_line()
}

//! Tells the crate which compiler builds it, so that a saved run can record that.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Some(compiler) = env::var_os("RUSTC")
        && let Ok(output) = Command::new(compiler).arg("--version").output()
        && output.status.success()
    {
        let version = String::from_utf8_lossy(&output.stdout);
        println!("cargo::rustc-env=GOL_BENCH_COMPILER={}", version.trim());
    }
}

//! The compilers that a build finds.
//!
//! A build's `PATH` starts with a folder that has a small script for each compiler of the teacher's.
//! It adds the class's flags, even under a Makefile that has no place for them. It also starts that
//! very compiler, so that one which the sandbox hides is an error, and no other takes its place.

use std::collections::HashSet;
use std::path::Path;

use gol_exec::Error;
use gol_exec::files::{make_folder, write_text};
use gol_exec::outside::command_line::quote;
use gol_exec::outside::launch::{COMMAND_NOT_FOUND, find_on_path};

/// The folder of the scripts, within that of a build.
const SCRIPTS: &str = ".compilers";
/// These can build a program of C on their own.
pub(super) const OF_C: [&str; 4] = ["g++", "gcc", "clang++", "clang"];
/// Other names for those, and what MPI puts around them.
const IN_FRONT_OF_THOSE: [&str; 6] = ["cc", "c++", "mpicc", "mpicxx", "mpic++", "mpiCC"];
/// These do not take the class's flags.
const OF_OTHER_LANGUAGES: [&str; 5] = ["gfortran", "go", "javac", "rustc", "nvcc"];

/// Writes the scripts into the build's `folder`, and gives the variable that finds them.
pub(super) fn install(folder: &Path, flags: &[String]) -> Result<String, Error> {
    let scripts = folder.join(SCRIPTS);
    make_folder(&scripts)?;
    let path = std::env::var("PATH").unwrap_or_default();
    for name in names_in(&path) {
        let Some(compiler) = find_on_path(&name) else { continue };
        let compiler = quote(&std::path::absolute(compiler)?.to_string_lossy());
        let flags = if OF_OTHER_LANGUAGES.contains(&without_version(&name)) { &[] } else { flags };
        let flags: Vec<String> = flags.iter().map(|flag| quote(flag)).collect();
        let script = format!(
            "#!/bin/sh\n\
             [ -x {compiler} ] && PATH={} exec {compiler} \"$@\" {}\n\
             echo error: the sandbox hides your {name}, {compiler}. \
             Add a --ro-bind line for it to sandbox.sh, or take it off your PATH. >&2\n\
             exit {COMMAND_NOT_FOUND}\n",
            quote(&path),
            flags.join(" "),
        );
        write_text(&scripts.join(&name), &script)?;
    }
    Ok(format!("PATH={}:{path}", scripts.display()))
}

/// The names of the compilers in the folders of `path`.
fn names_in(path: &str) -> HashSet<String> {
    let entries = std::env::split_paths(path).flat_map(std::fs::read_dir).flatten().flatten();
    let known = [&OF_C[..], &IN_FRONT_OF_THOSE, &OF_OTHER_LANGUAGES].concat();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| known.contains(&without_version(name))).collect()
}

/// `g++`, for `g++-12`.
fn without_version(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-' || letter == '.')
}

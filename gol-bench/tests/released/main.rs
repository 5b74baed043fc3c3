//! The users of release 0.1.0: a Rust program that uses every public item, and scripts that use
//! every command, flag, JSON key, CSV column and exit code.
//!
//! **Never edit these files.** A change that fails here breaks a user, so mend the change. They
//! assert only what `docs/compatibility.md` promises, and share no code with other tests.
#![allow(deprecated, clippy::all, reason = "a later lint must not force an edit")]

mod library;
#[cfg(all(feature = "cli", unix))]
mod program;

use std::path::{Path, PathBuf};

/// The digest of the soup of seed 1 on 16 x 16 cells.
const SOUP_DIGEST: &str = "b112a52f590474c8";
/// Its digest after 4 generations.
const LATER_DIGEST: &str = "77189fd55d0a7ca6";

/// A run that the release saved.
fn saved_run() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version-1.json")
}

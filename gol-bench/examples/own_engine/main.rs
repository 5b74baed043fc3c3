//! An engine of your own, held to the conformance suite. It needs only gol-core.

mod columns;

use gol_core::conformance::{Failure, Suite};
use gol_core::kernel::Builtin;

fn main() -> Result<(), Failure> {
    // This engine uses no kernel, so one is enough. `conformance::check_engine` tries them all.
    Suite::new().with_kernel(Builtin::NAIVE).check(columns::Columns::new)?;
    println!("the engine conforms");
    Ok(())
}

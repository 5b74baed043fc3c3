//! The one record of a measurement: raw samples, and everything that follows from them.
//!
//! Nothing here looks at the machine. So a saved run is judged just as a fresh one is, and every
//! rule can be tested on made-up samples.
//!
//! | File | Job |
//! |---|---|
//! | `data`, `row`, `status`, `probes`, `profile`, `verdict` | What a record holds. These names are its JSON. |
//! | `provenance` | When and how it was measured |
//! | `saved` | Reading that JSON back |
//! | `analysis` | The order in which the rest is worked out. Start here. |
//! | `stats`, `amdahl` | Medians, intervals and serial fractions |
//! | `adjusted` | Efficiency against what the cores could do |
//! | `losses`, `reasons` | What was lost to what, in shares and in words |
//! | `doubts`, `judge` | Whether a gain is real, and the verdict |
//! | `warnings`, `remedy` | Reasons to doubt a table, and what to try |
//! | `change` | What differs between two records |

mod adjusted;
mod amdahl;
mod analysis;
mod change;
mod data;
mod doubts;
mod judge;
mod losses;
pub mod made_up;
mod probes;
mod profile;
mod provenance;
mod reasons;
mod remedy;
mod row;
mod saved;
pub mod stats;
#[cfg(test)]
mod tests;
mod verdict;
mod warnings;
mod workload_facts;

pub use change::{Change, Trend};
pub(crate) use data::Allowance;
pub use data::Record;
pub use data::Sweep;
pub(crate) use doubts::contradiction;
pub use gol_exec::{Kind, Status};
pub use losses::{Cause, Losses};
pub(crate) use probes::{Probes, RESOLUTION};
pub(crate) use profile::Profile;
pub use profile::Sight;
pub(crate) use provenance::Provenance;
pub use remedy::{Remedy, Spelling};
pub use row::Row;
pub use row::Timing;
pub use saved::VERSION;
pub use verdict::JudgedOn;
pub use verdict::parse_share;
pub use verdict::{Grade, Requirement, Verdict};
pub use workload_facts::WorkloadFacts;

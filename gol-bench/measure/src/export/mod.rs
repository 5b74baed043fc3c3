//! From a record to text and pictures.
//!
//! | File | Job |
//! |---|---|
//! | `tables`, `options` | Which table a record makes. Start here. |
//! | `columns`, `csv_columns` | Each column, for people and for programs |
//! | `survey`, `selection` | Which rows and columns people see |
//! | `heading`, `finding` | The lines above and below them |
//! | `classic`, `breakdown`, `changes` | The efficiency table, the losses, and before and after |
//! | `plot` | Pictures |

mod breakdown;
mod changes;
mod classic;
pub mod columns;
mod csv_columns;
mod finding;
mod heading;
mod options;
pub mod plot;
mod selection;
mod survey;
#[cfg(test)]
mod table_tests;
mod tables;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;

pub use options::{TableLayout, TableOptions};
pub use selection::ColumnName;

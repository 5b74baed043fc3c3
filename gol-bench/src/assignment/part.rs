//! The `[[part]]` tables: the programs that a submission is to hold.

use serde::Deserialize;
use toml::Spanned;

use super::reader::Mistake;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub name: String,
}

/// Checks what no one table shows.
pub(super) fn check_all(parts: &[Spanned<Part>]) -> Result<(), Mistake> {
    for (index, part) in parts.iter().enumerate() {
        let name = &part.get_ref().name;
        if parts[..index].iter().any(|earlier| earlier.get_ref().name == *name) {
            return Err(Mistake::at(part, format!("there is already a part called {name:?}")));
        }
    }
    Ok(())
}

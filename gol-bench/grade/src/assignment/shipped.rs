//! The assignment files in `assignments/`, built in so that an installed program has them too.

/// A file for one way of calling a program.
pub struct Shipped {
    /// What `--assignment` calls it.
    pub name: &'static str,
    pub(super) text: &'static str,
}

macro_rules! shipped {
    ($name:literal) => {
        Shipped { name: $name, text: include_str!(concat!("../../assignments/", $name, ".toml")) }
    };
}

/// All of them, in the order of their names.
pub const SHIPPED: [Shipped; 10] = [
    shipped!("built-in-count"),
    shipped!("config-count"),
    shipped!("config-counted"),
    shipped!("config-picture"),
    shipped!("coordinates-mpi"),
    shipped!("course-board"),
    shipped!("p1-arguments"),
    shipped!("pgm-flags"),
    shipped!("pgm-folders"),
    shipped!("pgm1-flags"),
];

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn every_file_in_the_folder_is_built_in() {
        let mut names = Vec::new();
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("assignments").read_dir().unwrap() {
            names.push(entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
        }
        names.sort();
        assert_eq!(names, SHIPPED.map(|shipped| shipped.name));
    }
}

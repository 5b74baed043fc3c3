//! The words in braces that a command may have, and what they stand for in one run.

use gol_core::Size;

/// Those that stand for a number.
pub const NUMBERS: [&str; 4] = [THREADS, WIDTH, HEIGHT, GENERATIONS];
pub(super) const THREADS: &str = "{threads}";
pub(super) const WIDTH: &str = "{width}";
pub(super) const HEIGHT: &str = "{height}";
const GENERATIONS: &str = "{generations}";
/// The file of the board.
pub const INPUT: &str = "{input}";
/// The file of the answer.
pub const OUTPUT: &str = "{output}";
/// The program's own folder.
pub const FOLDER: &str = "{folder}";
/// The folder that it runs in.
pub const SCRATCH: &str = "{scratch}";

/// What each placeholder stands for in one run.
#[derive(Clone, Default)]
pub struct Values(Vec<(String, String)>);

impl Values {
    /// The values of [`NUMBERS`].
    pub fn of_numbers(threads: usize, size: Size, generations: u64) -> Self {
        let mut values = Self::default();
        values.set(THREADS, threads);
        values.set(WIDTH, size.width());
        values.set(HEIGHT, size.height());
        values.set(GENERATIONS, generations);
        values
    }

    /// Adds the value of a `placeholder` that has none yet.
    pub fn set(&mut self, placeholder: &str, value: impl ToString) {
        self.0.push((placeholder.into(), value.to_string()));
    }

    /// `text` with its placeholders filled in. Braces within a value are left alone.
    pub fn fill(&self, text: &str) -> String {
        let mut filled = String::new();
        for piece in text.split_inclusive('}') {
            match self.0.iter().find(|(placeholder, _)| piece.ends_with(placeholder)) {
                Some((placeholder, value)) => filled += &piece.replace(placeholder, value),
                None => filled += piece,
            }
        }
        filled
    }
}

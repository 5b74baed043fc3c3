//! Boards with their right answers, to hand to students. None is a board that a check makes.

use std::path::{Path, PathBuf};

use gol_core::conformance::Case;
use gol_core::{Board, Control, Size, Soup};
use gol_exec::Error;
use gol_exec::files::invalid;
use gol_exec::job::Answer;
use gol_exec::outside::protocol::Protocol;
use gol_io::{Format, FormatChoice, WholeFile, WriteOptions};

use super::case_files::{THREADS, prepare_folder, save, unused_stem};
use super::group::Group;
use super::run::Check;
use super::test::Test;
use super::tester::Tester;

/// Sides and generations, from a board that can be worked by hand to one that takes a moment.
const SAMPLES: [(usize, u64); 5] = [(6, 1), (8, 2), (16, 10), (33, 25), (100, 100)];
/// Far above the seeds of a check's own soups.
const FIRST_SEED: u64 = 1_000_000;
/// The share of immortals in every second sample, where the scope has them.
const IMMORTALS: f64 = 0.05;

impl Check {
    /// Writes samples within the scope into `folder`, as [`Self::cases`] reads them, and gives each
    /// board's file. Where `protocol` has other formats, `NAME.in.EXT` and `NAME.out.EXT` are in those.
    ///
    /// # Errors
    /// If the folder has samples already or cannot be written, or no right answer can be had.
    pub fn write_samples(
        &self,
        protocol: &Protocol,
        folder: &Path,
        control: &Control,
    ) -> Result<Vec<(PathBuf, Case)>, Error> {
        let tester = Tester::new(self.reference.as_ref(), control);
        let mut tests = Vec::new();
        for (index, case) in self.sample_cases()?.iter().enumerate() {
            let stem = format!("sample-{}", index + 1);
            if unused_stem(folder, &stem) != stem {
                return Err(invalid(
                    folder,
                    "it has samples already; remove them, or name another",
                ));
            }
            tests.push((stem, Test::new(case, tester.right_answer(case)?, Group::Files)));
        }

        prepare_folder(folder)?;
        let mut written = Vec::new();
        for (stem, test) in tests {
            let path = save(&test, folder, &stem)?;
            let Case { board, generations, .. } = &test.case;
            if let Some(choice) = protocol.input.format().filter(|it| it.format != Format::Course) {
                save_in(choice, board, Some(*generations), &path.with_extension("in"))?;
            }
            if let Answer::Board(expected) = &*test.expected
                && let Some(choice) = protocol.output.format.filter(|it| it.format.is_written())
            {
                save_in(choice, expected, None, &path.with_extension("out"))?;
            }
            written.push((path, test.case));
        }
        Ok(written)
    }

    fn sample_cases(&self) -> Result<Vec<Case>, Error> {
        let scope = &self.scope;
        if let Some(case) = &scope.only_case {
            return Ok(vec![Case::clone(case)]);
        }
        let mut cases = Vec::new();
        for (seed, (side, generations)) in (FIRST_SEED..).zip(SAMPLES) {
            let side = scope.sides.nearest(side);
            let mut soup = Soup::new(seed).with_rule(scope.rule);
            if scope.immortals && scope.rule.is_life_like() && seed % 2 == 1 {
                soup = soup.with_immortals(IMMORTALS)?;
            }
            cases.push(Case {
                board: scope.apply(soup.board(Size::new(side, side)?)?),
                generations: generations.max(scope.min_generations),
                threads: scope.nearest_threads(THREADS),
            });
        }
        Ok(cases)
    }
}

/// Saves `board` at `stem`, with the extension of its format added.
fn save_in(
    choice: FormatChoice,
    board: &Board,
    life_cycles: Option<u64>,
    stem: &Path,
) -> Result<(), Error> {
    let mut options = WriteOptions::default();
    options.life_cycles = life_cycles;
    options.marks = choice.marks;
    let path = stem.with_added_extension(choice.format.extension());
    Ok(WholeFile::write_with(&path, |file| gol_io::write(file, board, choice.format, &options))?)
}

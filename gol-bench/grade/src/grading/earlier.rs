//! Whether the marks of an earlier run still hold good.

use std::path::Path;

use gol_core::Control;
use gol_exec::Error;
use gol_exec::files::fingerprint;
use gol_exec::outside::launch::ASSIGNMENT;

use crate::assignment::Assignment;
use crate::building::FileTree;
use crate::class::{Source, Submission, Work};
use crate::marks::Scorecard;

/// The release since which marks hold good. A change starts every class afresh.
const MARKS_SINCE: &str = "0.1.0";

/// Stands for all that decides a check, but for the student's files and the teacher's decisions.
///
/// The second is without the wrapper, as a folder that has no version has it after `--no-sandbox`.
pub(super) struct Conditions([String; 2]);

impl Conditions {
    /// `given` has the course's files for each part, and `flags` the words of the command line
    /// that shape the checks.
    pub(super) fn of(
        assignment: &Assignment,
        given: &[FileTree],
        flags: &[String],
        control: &Control,
    ) -> Result<Self, Error> {
        let text = assignment.path.as_ref().and_then(|path| std::fs::read(path).ok());
        let cases: Vec<Source> = assignment.cases.iter().cloned().map(Source::from).collect();
        let cases = FileTree::read(&cases, control)?;
        let wrapper =
            assignment.wrapper.as_ref().map(|it| contents_of(&it.words, &assignment.folder));
        let reference = assignment.reference.as_ref();
        let reference =
            reference.and_then(|it| Some(contents_of(&shlex::split(&it.command)?, &it.folder)));
        Ok(Self([wrapper, None].map(|wrapper| {
            fingerprint((MARKS_SINCE, &text, given, &cases, (wrapper, &reference), flags))
        })))
    }

    /// The card of `submission` before anything is done, and the other fingerprint that will do.
    pub(super) fn blank_card(
        &self,
        submission: &Submission,
        assignment: &Assignment,
        control: &Control,
    ) -> Result<(Scorecard, String), Error> {
        let files = match &submission.work {
            Work::Files(sources) => FileTree::read(sources, control)?,
            Work::Commands(_) => FileTree::default(),
        };
        let [own, other] = self.0.each_ref().map(|conditions| fingerprint((conditions, &files)));
        Ok((Scorecard::blank(&submission.name, own, fingerprint(&files), &assignment.parts), other))
    }
}

/// The contents of those `words` that name plain files, from `folder`.
fn contents_of(words: &[String], folder: &Path) -> Vec<Vec<u8>> {
    let paths = words.iter().map(|word| folder.join(word.replace(ASSIGNMENT, ".")));
    paths.filter(|path| path.is_file()).filter_map(|path| std::fs::read(path).ok()).collect()
}

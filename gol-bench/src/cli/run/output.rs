//! `-o`: checking before the run that the result can be saved, and saving it after.

use std::path::Path;

use anyhow::anyhow;
use gol_core::{Edges, Rule};
use gol_io::snapshot::Origin;
use gol_io::{Format, WholeFile, WriteOptions};

use super::site::Site;
use crate::cli::console::note;
use crate::cli::picture::{Animation, Scale, save_png};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Board(Format),
    Png,
    Gif,
}

impl Output {
    pub(super) fn for_path(path: &Path) -> anyhow::Result<Self> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(Self::Png),
            Some(extension) if extension == "gif" => Ok(Self::Gif),
            _ => Format::for_path(path)
                .map(Self::Board)
                .map_err(|error| anyhow!("{error}, .png, .gif")),
        }
    }
}

/// A result that is going to be saved.
pub(super) struct Saver<'a> {
    path: &'a Path,
    pub output: Output,
    scale: Scale,
    animation: Option<Animation>,
    /// The run's generations, and the gaps between an animation's frames.
    total: u64,
    gaps: u64,
}

impl<'a> Saver<'a> {
    /// Refuses now what would fail after the run.
    pub(super) fn prepare(
        site: &dyn Site,
        path: &'a Path,
        scale: Option<Scale>,
        frames: Option<u64>,
        total: u64,
    ) -> anyhow::Result<Self> {
        let (output, size) = (Output::for_path(path)?, site.shape().0);
        let asked = scale.filter(|_| !matches!(output, Output::Board(_)));
        let scale = Scale::choose(asked, size, if output == Output::Gif { 600 } else { 4096 })?;
        let mut animation = None;
        site.once(&mut || Ok(WholeFile::check(path)?))?;
        if output != Output::Board(Format::Snapshot) {
            site.with_board(&mut |board| {
                match output {
                    Output::Board(format) => {
                        format.check_holds(board).map_err(|error| error.in_file(path))?
                    }
                    Output::Gif => animation = Some(Animation::create(path, size, scale)?),
                    Output::Png => {}
                }
                Ok(())
            })?;
        }
        Ok(Self {
            path,
            output,
            scale,
            animation,
            total,
            gaps: total.min(frames.unwrap_or(100) - 1),
        })
    }

    /// The first generation from `done` on that an animation shows. The last is always one.
    pub(super) fn next_frame(&self, done: u64) -> u64 {
        if self.output != Output::Gif || self.gaps == 0 {
            return self.total;
        }
        let (total, gaps) = (u128::from(self.total), u128::from(self.gaps));
        ((u128::from(done) * gaps).div_ceil(total) * total / gaps) as u64
    }

    /// Shows the saver the board after `done` generations.
    pub(super) fn observe(&mut self, site: &dyn Site, done: u64) -> anyhow::Result<()> {
        if self.output == Output::Gif && self.next_frame(done) == done {
            site.with_board(&mut |board| {
                self.animation.as_mut().map_or(Ok(()), |animation| animation.add(board))
            })?;
        }
        Ok(())
    }

    pub(super) fn save(
        mut self,
        site: &dyn Site,
        options: &WriteOptions,
        origin: Origin,
    ) -> anyhow::Result<()> {
        match self.output {
            Output::Gif => {
                site.once(&mut || self.animation.take().map_or(Ok(()), Animation::finish))
            }
            Output::Png => site.with_board(&mut |board| save_png(self.path, board, self.scale)),
            Output::Board(Format::Snapshot) => {
                site.save_snapshot(self.path, options.generation, origin)
            }
            Output::Board(format) => {
                site.with_board(&mut |board| Ok(gol_io::save(self.path, board, options)?))?;
                let (size, rule, edges) = site.shape();
                let lost = [
                    (format == Format::Plaintext, format!(" --size {size}")),
                    (!format.keeps_rule() && rule != Rule::CONWAY, format!(" --rule {rule}")),
                    (!format.keeps_rule() && edges != Edges::Torus, format!(" --edges {edges}")),
                ];
                let flags: String =
                    lost.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
                if !flags.is_empty() {
                    note(format_args!(
                        "{format} does not record everything; load {} with{flags}",
                        self.path.display()
                    ));
                }
                Ok(())
            }
        }
    }
}

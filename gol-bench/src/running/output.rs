//! The result as a file: checking before the run that it can be saved, and saving it after.

use gol_io::painting::{GIF_SIDE, OutputKind, PNG_SIDE, Scale, save_board_png};
use gol_io::snapshot::Origin;
use gol_io::{Format, WriteOptions};

use super::animation::{Film, FrameSchedule};
use super::{OutputOptions, RunError, Site};

/// A result that is going to be saved.
pub(super) struct Saver<'a> {
    options: &'a OutputOptions,
    saving: Saving,
}

/// What each way of saving keeps until the end of the run.
enum Saving {
    /// The one kind of file that never needs the whole board in one place.
    Snapshot,
    Board(Format),
    Png(Scale),
    /// Under MPI, only the rank that writes the file has the animation.
    Gif {
        frames: FrameSchedule,
        animation: Option<Box<Film>>,
    },
}

impl<'a> Saver<'a> {
    /// Refuses now what would fail after a run of `total` generations.
    pub(super) fn prepare(
        site: &dyn Site,
        options: &'a OutputOptions,
        total: u64,
    ) -> anyhow::Result<Self> {
        let path = options.path.as_path();
        let size = site.facts().size;
        let kind = OutputKind::choose(path, options.format)?;
        site.check_writable(path)?;
        let saving = match kind {
            OutputKind::Board(Format::Snapshot) => Saving::Snapshot,
            OutputKind::Board(format) => {
                site.with_board(&mut |board| {
                    format.check_holds(board).map_err(|error| error.in_file(path))?;
                    Ok(())
                })?;
                Saving::Board(format)
            }
            OutputKind::Png => {
                let scale = Scale::choose(options.scale, size, PNG_SIDE)
                    .map_err(RunError::PictureTooLarge)?;
                site.check_whole_board()?;
                Saving::Png(scale)
            }
            OutputKind::Gif => {
                let scale = Scale::choose(options.scale, size, GIF_SIDE)
                    .map_err(RunError::PictureTooLarge)?;
                let mut animation = None;
                site.with_board(&mut |board| {
                    animation = Some(Box::new(Film::create(path, board.size(), scale)?));
                    Ok(())
                })?;
                Saving::Gif { frames: FrameSchedule::new(total, options.frames), animation }
            }
        };
        Ok(Self { options, saving })
    }

    pub(super) fn saves_a_snapshot(&self) -> bool {
        matches!(self.saving, Saving::Snapshot)
    }

    /// The first generation from `done` on that is a frame, if this is an animation.
    pub(super) fn next_frame(&self, done: u64) -> Option<u64> {
        match &self.saving {
            Saving::Gif { frames, .. } => Some(frames.next_from(done)),
            Saving::Snapshot | Saving::Board(_) | Saving::Png(_) => None,
        }
    }

    /// Shows the saver the board after `done` generations.
    pub(super) fn observe(&mut self, site: &dyn Site, done: u64) -> anyhow::Result<()> {
        let Saving::Gif { frames, animation } = &mut self.saving else { return Ok(()) };
        if frames.next_from(done) != done {
            return Ok(());
        }
        site.with_board(&mut |board| match animation {
            Some(animation) => animation.add(board),
            None => Ok(()),
        })
    }

    /// Saves the board, which shows `generation` of the job that began with `origin`.
    pub(super) fn save(
        self,
        site: &dyn Site,
        generation: u64,
        origin: Origin,
    ) -> anyhow::Result<()> {
        let path = self.options.path.as_path();
        match self.saving {
            Saving::Snapshot => site.save_snapshot(path, generation, origin),
            Saving::Board(format) => {
                let mut options = WriteOptions::default();
                options.life_cycles = self.options.life_cycles;
                options.generation = generation;
                options.marks = self.options.format.and_then(|choice| choice.marks);
                site.with_board(&mut |board| Ok(gol_io::save_as(path, board, format, &options)?))
            }
            Saving::Png(scale) => {
                site.with_board(&mut |board| Ok(save_board_png(path, board, scale)?))
            }
            Saving::Gif { mut animation, .. } => site.once(&mut || match animation.take() {
                Some(animation) => animation.finish(),
                None => Ok(()),
            }),
        }
    }
}

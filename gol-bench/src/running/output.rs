//! The result as a file: checking before the run that it can be saved, and saving it after.

use anyhow::anyhow;
use gol_io::painting::{self, GIF_SIDE, GifFile, OutputKind, PNG_SIDE, Pixels, Scale};
use gol_io::snapshot::Origin;
use gol_io::{Error, Format};

use super::backend::Backend;
use super::frames::FrameSchedule;
use super::options::OutputOptions;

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
    /// Under MPI, only the rank that writes the file has it.
    Gif {
        frames: FrameSchedule,
        scale: Scale,
        file: Option<Box<GifFile>>,
    },
}

impl<'a> Saver<'a> {
    /// Refuses now what would fail after a run of `total` generations.
    pub(super) fn prepare(
        backend: &dyn Backend,
        options: &'a OutputOptions,
        total: u64,
    ) -> anyhow::Result<Self> {
        let path = options.path.as_path();
        let size = backend.facts().size;
        let scale = |most_pixels| {
            Scale::choose(options.scale, size, most_pixels).map_err(|error| {
                let cells = error.cells_to_a_pixel;
                anyhow!("at this --scale {error}; use a smaller one, such as 1/{cells}")
            })
        };
        backend.check_writable(path)?;
        let saving = match options.kind {
            OutputKind::Board(Format::Snapshot) => Saving::Snapshot,
            OutputKind::Board(format) => {
                backend.with_board(&mut |board| {
                    Ok(format.check_holds(board).map_err(|error| error.in_file(path))?)
                })?;
                Saving::Board(format)
            }
            OutputKind::Png => {
                backend.check_whole_board()?;
                Saving::Png(scale(PNG_SIDE)?)
            }
            OutputKind::Gif => {
                let scale = scale(GIF_SIDE)?;
                let pixels = Pixels::Indexed(&painting::board_palette(backend.facts().rule));
                let mut file = None;
                backend.with_board(&mut |_| {
                    file = Some(Box::new(GifFile::create(path, scale.dimensions(size), pixels)?));
                    Ok(())
                })?;
                Saving::Gif { frames: FrameSchedule::new(total, options.frames), scale, file }
            }
        };
        Ok(Self { options, saving })
    }

    pub(super) fn saves_a_snapshot(&self) -> bool {
        matches!(self.saving, Saving::Snapshot)
    }

    /// The first generation from `done` on that is a frame, if this is an animation.
    pub(super) fn next_frame(&self, done: u64) -> Option<u64> {
        let Saving::Gif { frames, .. } = &self.saving else { return None };
        Some(frames.next_from(done))
    }

    /// Shows the saver the board after `done` generations.
    pub(super) fn observe(&mut self, backend: &dyn Backend, done: u64) -> anyhow::Result<()> {
        let Saving::Gif { frames, scale, file } = &mut self.saving else { return Ok(()) };
        if frames.next_from(done) != done {
            return Ok(());
        }
        backend.with_board(&mut |board| {
            let Some(file) = file else { return Ok(()) };
            file.add(painting::board_rows(board, *scale)).map_err(|error| match error {
                Error::Board(_) => anyhow!("not enough memory for a frame; use a smaller --scale"),
                other => other.into(),
            })
        })
    }

    /// Saves the board, which shows `generation` of the job that began with `origin`.
    pub(super) fn save(
        self,
        backend: &dyn Backend,
        generation: u64,
        origin: Origin,
    ) -> anyhow::Result<()> {
        let path = self.options.path.as_path();
        match self.saving {
            Saving::Snapshot => backend.save_snapshot(path, generation, origin),
            Saving::Board(format) => {
                let mut options = self.options.write.clone();
                options.generation = generation;
                backend.with_board(&mut |board| Ok(gol_io::save_as(path, board, format, &options)?))
            }
            Saving::Png(scale) => {
                backend.with_board(&mut |board| Ok(painting::save_board_png(path, board, scale)?))
            }
            Saving::Gif { mut file, .. } => {
                backend.once(&mut || Ok(file.take().map_or(Ok(()), |file| file.finish())?))
            }
        }
    }
}

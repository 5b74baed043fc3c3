//! Writing a snapshot on a shared file system, all ranks at once.
//!
//! 1. Rank 0 makes a temporary file.
//! 2. Each rank writes the [whole blocks](crate::blocks) of its own rows.
//! 3. Rank 0 writes the blocks that ranks share.
//! 4. Each rank reads back the rows of another, and checks their checksums.
//! 5. Rank 0 gives the file its name.
//!
//! No step starts until the last has succeeded on every rank. Each opens the file afresh and closes
//! it, which is when NFS promises that one machine sees what another wrote.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use gol_io::snapshot::{Header, Origin};

use crate::blocks::{BlockCutter, PartialBlocks, whole_blocks};
use crate::draft::Draft;
use crate::opening::read_header;
use crate::{Error, Slab, World};

/// Rows are read back about this many cells at a time, so that checking needs little memory.
const CELLS_CHECKED_AT_ONCE: usize = 8 << 20;

/// Fails now if some rank could not open a snapshot for `path`, and leaves `path` as it is.
pub fn check_shared(world: &World, path: &Path) -> Result<(), Error> {
    let draft = world.on_rank_zero(|| Draft::create(path))?;
    let temporary = world.path_from(0, draft.as_ref().map_or(path, Draft::path));
    let opened = open_shared(&temporary).map(drop);
    world.agree(opened.map_err(|error| gol_io::Error::Io(error).in_file(path)))
}

impl Slab<'_> {
    /// Writes a snapshot. It takes its name only after every row is on the disk, and has been read
    /// back. If an earlier job was killed while it saved `path`, its temporary file is removed.
    ///
    /// # Errors
    /// If `path` is a pipe or a device, if any rank cannot write its rows, or if they come back
    /// damaged. An earlier file of that name is then left as it was.
    pub fn save(&self, path: &Path, generation: u64, origin: Origin) -> Result<(), Error> {
        let world = self.world;
        let mut header = Header::new(&self.board, generation, origin);
        // These two describe the whole board, and not this rank's part.
        header.size = self.size;
        header.immortals = self.has_immortals();

        let draft = world.on_rank_zero(|| Draft::create(path))?;
        let temporary = &world.path_from(0, draft.as_ref().map_or(path, Draft::path));

        let in_file = |error: gol_io::Error| error.in_file(path);
        let partial = world.agree(self.write_own_blocks(temporary, &header).map_err(in_file))?;
        world.agree(self.write_partial_blocks(temporary, &header, &partial).map_err(in_file))?;
        world.agree(self.read_back(temporary, &header).map_err(not_kept).map_err(in_file))?;

        world.agree(draft.map_or(Ok(()), Draft::commit))
    }

    /// The bytes of the file that `rank` makes. Rank 0's begin with the header.
    fn part_of(&self, rank: usize, header: &Header) -> Range<u64> {
        let rows = self.rows_of(rank);
        let start = if rank == 0 { 0 } else { header.offset(rows.start) };
        start..header.offset(rows.end)
    }

    /// Writes the whole blocks of this rank's part, and gives the rest.
    fn write_own_blocks(
        &self,
        path: &Path,
        header: &Header,
    ) -> Result<PartialBlocks, gol_io::Error> {
        if self.rows.is_empty() {
            return Ok(PartialBlocks::default());
        }
        let part = self.part_of(self.world.rank(), header);
        let mut file = open_shared(path)?;
        file.seek(SeekFrom::Start(whole_blocks(&part).start))?;

        let mut out = BlockCutter::new(BufWriter::new(&file), &part);
        if self.world.rank() == 0 {
            header.write(&mut out)?;
        }
        header.write_rows(&mut out, &self.board, self.rows.start)?;
        out.flush()?;
        file.sync_all()?;
        Ok(out.into_partial_blocks())
    }

    /// Has rank 0 write every rank's partial blocks.
    fn write_partial_blocks(
        &self,
        path: &Path,
        header: &Header,
        own: &PartialBlocks,
    ) -> Result<(), gol_io::Error> {
        let heads = self.world.gather(&own.head);
        let tails = self.world.gather(&own.tail);
        if self.world.rank() > 0 {
            return Ok(());
        }
        let mut file = open_shared(path)?;
        for (rank, (head, tail)) in heads.iter().zip(&tails).enumerate() {
            let part = self.part_of(rank, header);
            file.seek(SeekFrom::Start(part.start))?;
            file.write_all(head)?;
            file.seek(SeekFrom::Start(whole_blocks(&part).end))?;
            file.write_all(tail)?;
        }
        Ok(file.sync_all()?)
    }

    /// Checks the rows of the rank that is opposite on the ring. That one is the likeliest to be
    /// on another machine, so that its rows come from the file system and not from our own cache.
    fn read_back(&self, path: &Path, header: &Header) -> Result<(), gol_io::Error> {
        let ranks = self.world.size();
        let rows = self.rows_of((self.world.rank() + ranks / 2) % ranks);
        // The header has a checksum of its own, and that of every row depends on it.
        let (stored_header, mut file) = read_header(path)?;
        file.seek(SeekFrom::Start(header.offset(rows.start)))?;
        let rows_at_once = CELLS_CHECKED_AT_ONCE.div_ceil(self.size.width());
        for first in rows.clone().step_by(rows_at_once) {
            stored_header.read_rows(&mut file, first..rows.end.min(first + rows_at_once))?;
        }
        Ok(())
    }
}

/// Opens the file that rank 0 has made.
fn open_shared(path: &Path) -> io::Result<File> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(io::Error::other(
            "this rank cannot see the file that rank 0 made; \
             choose a folder that all the machines share",
        )),
        opened => opened,
    }
}

/// Rewords a failure to read back. The reader's advice is for a file that is already in use.
fn not_kept(error: gol_io::Error) -> gol_io::Error {
    let cause = match error {
        gol_io::Error::Refused(_) => "it came back damaged; try another file system".into(),
        other => other.to_string(),
    };
    gol_io::Error::Refused(format!(
        "the new snapshot could not be read back, so any earlier one is kept: {cause}"
    ))
}

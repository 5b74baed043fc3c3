//! Snapshots on a shared file system: each rank reads and writes its own rows.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use gol_core::Board;
use gol_io::WholeFile;
use gol_io::snapshot::{Header, Origin};

use crate::{Error, Slab, World};

impl<'w> Slab<'w> {
    /// Reads a snapshot, however many ranks wrote it. Gives its header too.
    ///
    /// # Errors
    /// If any rank cannot read the file, or finds its own rows damaged.
    pub fn open(world: &'w World, path: &Path) -> Result<(Self, Header), Error> {
        let in_file = |error: gol_io::Error| error.in_file(path);
        let (header, file) = world.agree(read_header(path).map_err(in_file))?;
        let slab = Self::from_rows(world, header.size, |rows| {
            read_own_rows(file, &header, rows).map_err(in_file)
        })?;
        Ok((slab.with_rule(header.rule).with_edges(header.edges), header))
    }

    /// Writes a snapshot. It takes its name only after every rank has put its rows on the disk.
    ///
    /// # Errors
    /// If any rank cannot write its rows. An earlier file of that name is then left as it was.
    pub fn save(&self, path: &Path, generation: u64, origin: Origin) -> Result<(), Error> {
        let world = self.world;
        let mut header = Header::new(&self.board, generation, origin);
        // These two describe the whole board, and not this rank's part.
        header.size = self.size;
        header.immortals = self.has_immortals();

        // Rank 0 makes a temporary file, and tells the others where it is.
        let file = world.on_rank_zero(|| WholeFile::create(path))?;
        let temporary = match &file {
            Some(file) => file.temporary_path().to_string_lossy().into_owned(),
            None => String::new(),
        };
        let temporary = world.text_from(0, &temporary);

        let written = self.write_own_rows(Path::new(&temporary), &header);
        world.agree(written.map_err(|error| error.in_file(path)))?;

        let committed = match file {
            Some(file) => file.commit(),
            None => Ok(()),
        };
        world.agree(committed)
    }

    /// Writes this rank's rows at their place in the file. The first rows bring the header.
    fn write_own_rows(&self, path: &Path, header: &Header) -> Result<(), gol_io::Error> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let mut out = BufWriter::new(File::options().write(true).open(path)?);
        if self.rows.start == 0 {
            header.write(&mut out)?;
        }
        out.seek(SeekFrom::Start(header.offset(self.rows.start)))?;
        header.write_rows(&mut out, &self.board, self.rows.start)?;
        let file = out.into_inner().map_err(|error| error.into_error())?;
        file.sync_all()?;
        Ok(())
    }
}

/// A snapshot's header, and the file still open.
fn read_header(path: &Path) -> Result<(Header, BufReader<File>), gol_io::Error> {
    let mut file = BufReader::new(File::open(path)?);
    let header = Header::read(&mut file)?;
    Ok((header, file))
}

/// Reads `rows` alone, from their place in the file.
fn read_own_rows(
    mut file: BufReader<File>,
    header: &Header,
    rows: Range<usize>,
) -> Result<Board, gol_io::Error> {
    file.seek(SeekFrom::Start(header.offset(rows.start)))?;
    header.read_rows(file, rows)
}

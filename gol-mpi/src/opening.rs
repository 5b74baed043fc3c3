//! Reading a snapshot on a shared file system: each rank reads its own rows.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use gol_core::Board;
use gol_io::snapshot::Header;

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
}

/// A snapshot's header, and the file still open.
pub(crate) fn read_header(path: &Path) -> Result<(Header, BufReader<File>), gol_io::Error> {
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

//! Snapshots on a shared file system: each rank reads and writes its own rows.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, SeekFrom};
use std::path::Path;

use gol_io::WholeFile;
use gol_io::snapshot::{Header, Origin};

use crate::{Error, Slab, World};

impl<'w> Slab<'w> {
    /// Reads a snapshot, however many ranks wrote it. Gives its header too.
    pub fn open(world: &'w World, path: &Path) -> Result<(Self, Header), Error> {
        let start = || -> Result<_, gol_io::Error> {
            let mut file = BufReader::new(File::open(path)?);
            Ok((Header::read(&mut file)?, file))
        };
        let (header, mut file) = world.agree(start().map_err(|error| error.in_file(path)))?;
        let slab = Self::from_rows(world, header.size, |rows| {
            let found =
                file.seek(SeekFrom::Start(header.offset(rows.start))).map_err(gol_io::Error::from);
            found.and_then(|_| header.read_rows(file, rows)).map_err(|error| error.in_file(path))
        })?;
        Ok((slab.with_rule(header.rule).with_edges(header.edges), header))
    }

    /// Writes a snapshot. It takes its name only after every rank has put its rows on the disk.
    pub fn save(&self, path: &Path, generation: u64, origin: Origin) -> Result<(), Error> {
        let world = self.world;
        let mut header = Header::new(&self.board, generation, origin);
        (header.size, header.immortals) = (self.size, self.has_immortals());

        let file = world.agree((world.rank() == 0).then(|| WholeFile::create(path)).transpose())?;
        let temporary = file.as_ref().map(|file| file.temporary_path().to_string_lossy());
        let temporary = world.text_from(0, &temporary.unwrap_or_default());
        world.agree(
            self.write_own_rows(Path::new(&temporary), &header)
                .map_err(|error| error.in_file(path)),
        )?;
        world.agree(file.map_or(Ok(()), WholeFile::commit))
    }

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
        Ok(out.into_inner().map_err(|error| error.into_error())?.sync_all()?)
    }
}

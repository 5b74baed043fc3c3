//! Snapshots (`.gol`): a board in about a bit a cell, with checksums.
//!
//! A header is followed by one record for each row. Records have a fixed size, so any range of rows
//! can be read or written alone, at [`Header::offset`]. `docs/formats.md` gives the bytes.
//!
//! ```
//! use gol_core::Board;
//! use gol_io::snapshot::{Header, Origin};
//!
//! let board: Board = "010 002 111".parse()?;
//! let header = Header::new(&board, 40, Origin::of(&board, 40));
//! let mut file = Vec::new();
//! header.write(&mut file)?;
//! header.write_rows(&mut file, &board, 0)?;
//!
//! let from_row_1 = &file[header.offset(1) as usize..];
//! assert_eq!(Header::read(&file[..])?.read_rows(from_row_1, 1..3)?, "002 111".parse()?);
//! # Ok::<(), gol_io::Error>(())
//! ```

use std::io::{self, Read, Write};
use std::ops::Range;

use bincode::config::{Config, standard};
use gol_core::{Board, Digest, Edges, Row, Rule, Size};
use serde::{Deserialize, Serialize};

use crate::{Error, Format, Loaded, ReadOptions};

/// The line ends and the high bit show a transfer that treated the file as text.
pub(crate) const MAGIC: [u8; 8] = *b"\x89GOL\r\n\x1A\n";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 62;
const CHECKSUM_BYTES: usize = 4;

/// The header as stored, before its checksum. Fields never change within a version.
#[derive(Serialize, Deserialize)]
struct Stored {
    magic: [u8; 8],
    version: u32,
    width: u64,
    height: u64,
    birth: u16,
    survival: u16,
    dead_edges: bool,
    immortals: bool,
    generation: u64,
    origin_digest: u64,
    origin_generation: u64,
}

fn encoding() -> impl Config {
    standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_BYTES>()
}

/// The first board of the job that a snapshot belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// That board's digest.
    pub digest: Digest,
    /// Its generation.
    pub generation: u64,
}

impl Origin {
    /// A job that starts from `board` at `generation`.
    pub fn of(board: &Board, generation: u64) -> Self {
        Self { digest: board.digest(), generation }
    }
}

/// Everything in a snapshot but the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The size of the whole board.
    pub size: Size,
    /// The board's rule.
    pub rule: Rule,
    /// The board's edges.
    pub edges: Edges,
    /// Whether each record has a second plane, for immortals.
    pub immortals: bool,
    /// The generation shown.
    pub generation: u64,
    /// The job's first board.
    pub origin: Origin,
}

impl Header {
    /// The header for `board` at `generation`.
    pub fn new(board: &Board, generation: u64, origin: Origin) -> Self {
        let (size, rule, edges) = (board.size(), board.rule(), board.edges());
        Self { size, rule, edges, immortals: board.has_immortals(), generation, origin }
    }

    /// Reads and checks the header at the start of `input`.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        input.take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        if !bytes.starts_with(&MAGIC[..bytes.len().clamp(4, 8)]) {
            return Err(Error::Refused(
                "this is not a snapshot, or its first bytes are damaged".into(),
            ));
        }
        let version = bytes
            .get(8..)
            .and_then(|rest| rest.first_chunk())
            .map(|&bytes| u32::from_le_bytes(bytes));
        if let Some(version) = version.filter(|&version| version > VERSION) {
            return Err(Error::Refused(format!(
                "the snapshot has format version {version}, newer than version {VERSION}, which this program reads; \
                 upgrade the program, unless the file is damaged"
            )));
        } else if bytes.len() < HEADER_BYTES {
            return Err(truncated("its header"));
        }

        let (fields, checksum) = bytes.split_at(HEADER_BYTES - CHECKSUM_BYTES);
        let decoded = bincode::serde::decode_from_slice::<Stored, _>(fields, encoding()).ok();
        let intact = decoded.filter(|_| checksum == crc32fast::hash(fields).to_le_bytes());
        let (stored, _) = intact.ok_or_else(|| altered("its header"))?;
        let side = |side: u64| usize::try_from(side).unwrap_or(usize::MAX);
        Ok(Self {
            size: Size::new(side(stored.width), side(stored.height))?,
            rule: Rule::from_masks(stored.birth, stored.survival),
            edges: if stored.dead_edges { Edges::Dead } else { Edges::Torus },
            immortals: stored.immortals,
            generation: stored.generation,
            origin: Origin {
                digest: Digest(stored.origin_digest),
                generation: stored.origin_generation,
            },
        })
    }

    /// Writes the header.
    pub fn write(&self, mut out: impl Write) -> Result<(), Error> {
        let fields = self.fields();
        out.write_all(&fields)?;
        Ok(out.write_all(&crc32fast::hash(&fields).to_le_bytes())?)
    }

    /// Where the record of `row` starts. For the height, that is the length of the file.
    pub fn offset(&self, row: usize) -> u64 {
        HEADER_BYTES as u64 + row as u64 * self.record_bytes() as u64
    }

    /// Reads `rows` as a board of their own. `input` is at the [offset](Self::offset) of the first.
    /// If they include the last row, the file must end there.
    pub fn read_rows(&self, mut input: impl Read, rows: Range<usize>) -> Result<Board, Error> {
        let size = Size::new(self.size.width(), rows.len())?;
        let mut board = Board::new(size)?.with_rule(self.rule).with_edges(self.edges);
        let (mut record, seed) = (vec![0; self.record_bytes()], crc32fast::hash(&self.fields()));
        let mut words = vec![0; 2 * size.words_per_row()];
        for y in rows.clone() {
            input.read_exact(&mut record).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => {
                    truncated(&format!("row {y} of {}", self.size.height()))
                }
                _ => error.into(),
            })?;
            let (planes, stored) = record.split_at(record.len() - CHECKSUM_BYTES);
            if stored != checksum(seed, y, planes) {
                return Err(altered(&format!("row {y}")));
            }
            for (bytes, words) in
                planes.chunks(self.plane_bytes()).zip(words.chunks_mut(size.words_per_row()))
            {
                let (whole, rest) = bytes.as_chunks();
                words
                    .iter_mut()
                    .zip(whole)
                    .for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
                words[whole.len()..]
                    .fill(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
            }
            let (live, immortal) = words.split_at(size.words_per_row());
            board.set_row(
                y - rows.start,
                Row { live, immortal: self.immortals.then_some(immortal) },
            )?;
        }
        if rows.end == self.size.height() && input.read(&mut [0])? > 0 {
            return Err(Error::Refused(
                "the snapshot is damaged or altered: more data follows its last row".into(),
            ));
        }
        Ok(board)
    }

    /// Writes the rows of `part` as those from `first_row` on. `out` is at that row's [offset](Self::offset).
    pub fn write_rows(
        &self,
        mut out: impl Write,
        part: &Board,
        first_row: usize,
    ) -> Result<(), Error> {
        let fits =
            part.width() == self.size.width() && first_row + part.height() <= self.size.height();
        if !fits || (!self.immortals && part.has_immortals()) {
            return Err(Error::Refused("these rows do not match the snapshot's header".into()));
        }
        let (mut record, seed) = (Vec::new(), crc32fast::hash(&self.fields()));
        for y in 0..part.height() {
            let row = part.row(y);
            record.clear();
            for plane in
                [Some(row.live), self.immortals.then_some(row.immortal.unwrap_or_default())]
                    .into_iter()
                    .flatten()
            {
                let end = record.len() + self.plane_bytes();
                plane.iter().for_each(|word| record.extend_from_slice(&word.to_le_bytes()));
                record.resize(end, 0);
            }
            record.extend(checksum(seed, first_row + y, &record));
            out.write_all(&record)?;
        }
        Ok(())
    }

    fn fields(&self) -> Vec<u8> {
        let (birth, survival) = self.rule.masks();
        let stored = Stored {
            magic: MAGIC,
            version: VERSION,
            width: self.size.width() as u64,
            height: self.size.height() as u64,
            birth,
            survival,
            dead_edges: self.edges == Edges::Dead,
            immortals: self.immortals,
            generation: self.generation,
            origin_digest: self.origin.digest.0,
            origin_generation: self.origin.generation,
        };
        bincode::serde::encode_to_vec(stored, encoding()).expect("plain numbers always encode")
    }

    fn plane_bytes(&self) -> usize {
        self.size.width().div_ceil(8)
    }

    fn record_bytes(&self) -> usize {
        self.plane_bytes() * (1 + usize::from(self.immortals)) + CHECKSUM_BYTES
    }
}

/// It goes on from the header's checksum and covers the row's number, so that a record from
/// another place or another snapshot is caught too.
fn checksum(header: u32, y: usize, planes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = crc32fast::Hasher::new_with_initial(header);
    crc.update(&(y as u64).to_le_bytes());
    crc.update(planes);
    crc.finalize().to_le_bytes()
}

fn truncated(place: &str) -> Error {
    Error::Refused(format!("the snapshot is truncated: it ends in {place}; use another copy"))
}

fn altered(place: &str) -> Error {
    Error::Refused(format!(
        "the snapshot is damaged or altered: the checksum of {place} is wrong; use another copy"
    ))
}

pub(crate) fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let header = Header::read(&mut input)?;
    options.check_fits(header.size)?;
    let board = header.read_rows(input, 0..header.size.height())?;
    Ok(Loaded { generation: header.generation, ..Loaded::new(board, Format::Snapshot) })
}

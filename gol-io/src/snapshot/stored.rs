//! The bytes of a snapshot's header. This is the one place that uses bincode.

use bincode::config::{Config, standard};
use gol_core::{Digest, Edges, Rule, Size};
use serde::{Deserialize, Serialize};

use super::header::{Header, Origin};
use crate::{Error, Format};

/// The line ends and the high bit show a transfer that treated the file as text.
const MAGIC: [u8; 8] = *b"\x89GOL\r\n\x1A\n";
/// The part of [`MAGIC`] before its line ends. It is enough to know a snapshot by, so one that was
/// cut short or whose line ends were changed is called damaged.
pub(crate) const SIGNATURE: &[u8] = MAGIC.split_at(4).0;
/// The header and each record end with a CRC-32.
pub(super) const CHECKSUM_BYTES: usize = 4;
const VERSION: u32 = 1;
/// The length of [`Stored`] and its checksum.
pub(super) const HEADER_BYTES: usize = 62;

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

/// The bytes of `header`, without its checksum.
pub(super) fn encode_fields(header: &Header) -> Result<Vec<u8>, Error> {
    let (birth, survival) = header.rule.masks();
    let dead_edges = match header.edges {
        Edges::Torus => false,
        Edges::Dead => true,
        other => return Err(Format::Snapshot.unknown_edges(other)),
    };
    let stored = Stored {
        magic: MAGIC,
        version: VERSION,
        width: header.size.width() as u64,
        height: header.size.height() as u64,
        birth,
        survival,
        dead_edges,
        immortals: header.immortals,
        generation: header.generation,
        origin_digest: header.origin.digest.0,
        origin_generation: header.origin.generation,
    };
    Ok(bincode::serde::encode_to_vec(stored, encoding()).expect("plain numbers always encode"))
}

/// Reads a header from the first [`HEADER_BYTES`] of a file, or from all of a shorter one.
pub(super) fn decode(bytes: &[u8]) -> Result<Header, Error> {
    check_magic(bytes)?;
    // Before the length and the checksum, since a newer version may have others.
    check_version(bytes)?;
    if bytes.len() < HEADER_BYTES {
        return Err(truncated("its header"));
    }
    let (fields, checksum) = bytes.split_at(HEADER_BYTES - CHECKSUM_BYTES);
    if checksum != crc32fast::hash(fields).to_le_bytes() {
        return Err(altered("its header"));
    }
    let Ok((stored, _)) = bincode::serde::decode_from_slice::<Stored, _>(fields, encoding()) else {
        return Err(altered("its header"));
    };

    // A side that is too long for a `usize` is too long for a `Size` too, which says so.
    let width = usize::try_from(stored.width).unwrap_or(usize::MAX);
    let height = usize::try_from(stored.height).unwrap_or(usize::MAX);
    Ok(Header {
        size: Size::new(width, height)?,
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

/// Checks the [`SIGNATURE`], and as much of the rest of [`MAGIC`] as there is.
fn check_magic(bytes: &[u8]) -> Result<(), Error> {
    let len = bytes.len().clamp(SIGNATURE.len(), MAGIC.len());
    if !bytes.starts_with(&MAGIC[..len]) {
        return Err(Error::refused("this is not a snapshot, or its first bytes are damaged"));
    }
    Ok(())
}

/// Checks the version, if `bytes` reach that far.
fn check_version(bytes: &[u8]) -> Result<(), Error> {
    let after_magic = bytes.get(MAGIC.len()..).unwrap_or_default();
    let Some(&version) = after_magic.first_chunk() else {
        return Ok(());
    };
    let version = u32::from_le_bytes(version);
    if version > VERSION {
        return Err(Error::Refused(format!(
            "the snapshot has format version {version}, newer than version {VERSION}, \
             which this program reads; upgrade the program, unless the file is damaged"
        )));
    }
    Ok(())
}

pub(super) fn truncated(place: &str) -> Error {
    Error::Refused(format!("the snapshot is truncated: it ends in {place}; use another copy"))
}

pub(super) fn altered(place: &str) -> Error {
    Error::Refused(format!(
        "the snapshot is damaged or altered: the checksum of {place} is wrong; use another copy"
    ))
}

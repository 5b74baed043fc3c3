//! The bytes of a snapshot's header. This is the one place that uses bincode.
//!
//! A Life-like rule is written as version 1, which older programs can read. Version 2 is for any
//! other: the rule's name follows the same fields, in which the masks are 0.

use std::io::Read;

use bincode::config::{Config, standard};
use gol_core::{Digest, Edges, Rule, Size};
use serde::{Deserialize, Serialize};

use super::header::{Header, Origin};
use crate::error::quoted;
use crate::{Error, Format};

/// The line ends and the high bit show a transfer that treated the file as text.
const MAGIC: [u8; 8] = *b"\x89GOL\r\n\x1A\n";
/// The part of [`MAGIC`] before its line ends. It is enough to know a snapshot by, so one that was
/// cut short or whose line ends were changed is called damaged.
pub(crate) const SIGNATURE: &[u8] = MAGIC.split_at(4).0;
/// The header and each record end with a CRC-32.
pub(super) const CHECKSUM_BYTES: usize = 4;
const NEWEST_VERSION: u32 = 2;
/// The length of [`Stored`].
const FIELD_BYTES: usize = 58;
/// The room for a rule's name, which is padded with zeros.
const NAME_BYTES: usize = Rule::MAX_NAME_LEN;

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
    standard().with_little_endian().with_fixed_int_encoding().with_limit::<FIELD_BYTES>()
}

fn version_for(rule: Rule) -> u32 {
    if rule.is_life_like() { 1 } else { 2 }
}

/// The length of a header of `version`, with its checksum.
fn len_in(version: u32) -> usize {
    FIELD_BYTES + if version < 2 { 0 } else { NAME_BYTES } + CHECKSUM_BYTES
}

/// The length of `header`, with its checksum.
pub(super) fn len(header: &Header) -> usize {
    len_in(version_for(header.rule))
}

/// The bytes of `header`, without its checksum.
pub(super) fn encode_fields(header: &Header) -> Result<Vec<u8>, Error> {
    let (birth, survival) = if header.rule.is_life_like() { header.rule.masks() } else { (0, 0) };
    let dead_edges = match header.edges {
        Edges::Torus => false,
        Edges::Dead => true,
        other => return Err(Format::Snapshot.unknown_edges(other)),
    };
    let stored = Stored {
        magic: MAGIC,
        version: version_for(header.rule),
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
    let mut bytes =
        bincode::serde::encode_to_vec(stored, encoding()).expect("plain numbers always encode");
    if !header.rule.is_life_like() {
        bytes.extend(header.rule.to_string().bytes());
        bytes.resize(FIELD_BYTES + NAME_BYTES, 0);
    }
    Ok(bytes)
}

/// Reads the header at the start of `input`, and no further.
pub(super) fn read(input: &mut dyn Read) -> Result<Header, Error> {
    let mut bytes = Vec::new();
    input.take(len_in(1) as u64).read_to_end(&mut bytes)?;
    check_magic(&bytes)?;
    // Before the length and the checksum, since a newer version may have others.
    let len = len_in(version_of(&bytes)?);
    input.take((len - len_in(1)) as u64).read_to_end(&mut bytes)?;
    if bytes.len() < len {
        return Err(truncated("its header"));
    }
    let (fields, checksum) = bytes.split_at(len - CHECKSUM_BYTES);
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
        rule: match &fields[FIELD_BYTES..] {
            [] => Rule::from_masks(stored.birth, stored.survival),
            name => rule_named(name)?,
        },
        edges: if stored.dead_edges { Edges::Dead } else { Edges::Torus },
        immortals: stored.immortals,
        generation: stored.generation,
        origin: Origin {
            digest: Digest(stored.origin_digest),
            generation: stored.origin_generation,
        },
    })
}

fn rule_named(padded: &[u8]) -> Result<Rule, Error> {
    let name = padded.split(|&byte| byte == 0).next().unwrap_or_default();
    let rule = String::from_utf8_lossy(name).parse().ok();
    rule.filter(|rule: &Rule| !rule.is_life_like()).ok_or_else(|| {
        Error::Refused(format!(
            "the snapshot's rule is {}, which this program does not know; open it with the one \
             that wrote it",
            quoted(name)
        ))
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

/// The version, if it is one that can be read.
fn version_of(bytes: &[u8]) -> Result<u32, Error> {
    let after_magic = bytes.get(MAGIC.len()..).unwrap_or_default();
    let Some(&version) = after_magic.first_chunk() else {
        return Err(truncated("its header"));
    };
    let version = u32::from_le_bytes(version);
    if version > NEWEST_VERSION {
        return Err(Error::Refused(format!(
            "the snapshot has format version {version}, newer than version {NEWEST_VERSION}, \
             which this program reads; upgrade the program, unless the file is damaged"
        )));
    }
    Ok(version)
}

pub(super) fn truncated(place: &str) -> Error {
    Error::Refused(format!("the snapshot is truncated: it ends in {place}; use another copy"))
}

pub(super) fn altered(place: &str) -> Error {
    Error::Refused(format!(
        "the snapshot is damaged or altered: the checksum of {place} is wrong; use another copy"
    ))
}

//! The bytes of one row of a snapshot.
//!
//! ```text
//! | live cells | upper planes, as many as the header says | checksum |
//! ```
//!
//! Each of those planes is the row's packed words, little-endian, cut to the bytes that hold cells.

use gol_core::Row;

use super::header::Header;
use super::stored::{self, CHECKSUM_BYTES, altered};
use crate::Error;

/// Room for one record, which is used again for each row of a snapshot.
pub(super) struct RowRecord {
    bytes: Vec<u8>,
    plane_bytes: usize,
    upper_planes: usize,
    header_checksum: u32,
    /// The planes of the row that was last decoded.
    live: Vec<u64>,
    upper: Vec<u64>,
}

impl RowRecord {
    pub(super) fn new(header: &Header) -> Result<Self, Error> {
        Ok(Self {
            bytes: vec![0; Self::len(header)],
            plane_bytes: plane_bytes(header),
            upper_planes: header.upper_planes(),
            header_checksum: crc32fast::hash(&stored::encode_fields(header)?),
            live: vec![0; header.size.words_per_row()],
            upper: vec![0; header.upper_planes() * header.size.words_per_row()],
        })
    }

    /// The bytes in each record of the snapshot with this header.
    pub(super) fn len(header: &Header) -> usize {
        (1 + header.upper_planes()) * plane_bytes(header) + CHECKSUM_BYTES
    }

    /// Where to put a record for [`Self::decode`].
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Checks that the record is that of row `y`, and gives the row.
    pub(super) fn decode(&mut self, y: usize) -> Result<Row<'_>, Error> {
        let (planes, checksum) = self.bytes.split_at(self.bytes.len() - CHECKSUM_BYTES);
        if checksum != self.checksum(y, planes) {
            return Err(altered(&format!("row {y}")));
        }
        let (live, upper) = planes.split_at(self.plane_bytes);
        decode_plane(live, &mut self.live);
        let upper_words = self.upper.chunks_mut(self.live.len());
        for (bytes, words) in upper.chunks(self.plane_bytes).zip(upper_words) {
            decode_plane(bytes, words);
        }
        Ok(Row { live: &self.live, immortal: Some(&self.upper) })
    }

    /// Gives the record of `row` as row `y`.
    pub(super) fn encode(&mut self, y: usize, row: Row<'_>) -> &[u8] {
        self.bytes.clear();
        self.append_plane(row.live);
        let mut planes = row.upper_planes();
        for _ in 0..self.upper_planes {
            self.append_plane(planes.next().unwrap_or_default());
        }
        let checksum = self.checksum(y, &self.bytes);
        self.bytes.extend(checksum);
        &self.bytes
    }

    /// Appends `words`, cut or padded with zeros to the length of a plane.
    fn append_plane(&mut self, words: &[u64]) {
        let end = self.bytes.len() + self.plane_bytes;
        self.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self.bytes.resize(end, 0);
    }

    /// It goes on from the header's checksum and covers the row's number, so that a record from
    /// another place or another snapshot is caught too.
    fn checksum(&self, y: usize, planes: &[u8]) -> [u8; CHECKSUM_BYTES] {
        let mut crc = crc32fast::Hasher::new_with_initial(self.header_checksum);
        crc.update(&(y as u64).to_le_bytes());
        crc.update(planes);
        crc.finalize().to_le_bytes()
    }
}

fn plane_bytes(header: &Header) -> usize {
    header.size.width().div_ceil(8)
}

/// Fills `words` from a plane's `bytes`, which may end part of the way through the last word.
fn decode_plane(bytes: &[u8], words: &mut [u64]) {
    let (whole_words, rest) = bytes.as_chunks::<8>();
    for (word, &eight) in words.iter_mut().zip(whole_words) {
        *word = u64::from_le_bytes(eight);
    }
    if !rest.is_empty() {
        let mut padded = [0; 8];
        padded[..rest.len()].copy_from_slice(rest);
        words[whole_words.len()] = u64::from_le_bytes(padded);
    }
}

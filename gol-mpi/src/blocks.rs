//! Cutting a rank's part of a file so that no block is written by two ranks.
//!
//! A network file system may write back a whole page of which a machine changed only part, and so
//! wipe out what another machine put in the rest. Rows do not end where pages do. So a rank writes
//! only the blocks that are wholly its own, and keeps its two *partial blocks* for rank 0 to write:
//!
//! ```text
//! blocks  |-------|-------|-------|-------|-------|
//! part        |head|     whole     |tail|
//! ```
//!
//! A part that holds no whole block is all partial blocks.

use std::io::{self, Write};
use std::ops::Range;

/// A multiple of the page size of every common processor.
const BLOCK_BYTES: u64 = 64 << 10;

/// The whole blocks in `part` of a file, as a range of bytes. It always lies within `part`.
pub(crate) fn whole_blocks(part: &Range<u64>) -> Range<u64> {
    let start = part.start.next_multiple_of(BLOCK_BYTES).min(part.end);
    let end = part.end - part.end % BLOCK_BYTES;
    start..end.max(start)
}

/// The bytes of a part that come before and after its whole blocks.
#[derive(Default)]
pub(crate) struct PartialBlocks {
    pub head: Vec<u8>,
    pub tail: Vec<u8>,
}

/// Takes all the bytes of a part in order. It passes on the whole blocks, and keeps the rest.
pub(crate) struct BlockCutter<W> {
    out: W,
    whole: Range<u64>,
    /// The place in the file of the next byte.
    position: u64,
    partial: PartialBlocks,
}

impl<W: Write> BlockCutter<W> {
    /// `out` is at the start of the [`whole_blocks`] of `part`.
    pub(crate) fn new(out: W, part: &Range<u64>) -> Self {
        Self {
            out,
            whole: whole_blocks(part),
            position: part.start,
            partial: PartialBlocks::default(),
        }
    }

    pub(crate) fn into_partial_blocks(self) -> PartialBlocks {
        self.partial
    }

    /// As many of the next `bytes` as come before the place `end`.
    fn before<'b>(&self, end: u64, bytes: &'b [u8]) -> &'b [u8] {
        let len = (end - self.position).min(bytes.len() as u64);
        &bytes[..len as usize]
    }
}

impl<W: Write> Write for BlockCutter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = if self.position < self.whole.start {
            self.partial.head.write(self.before(self.whole.start, bytes))?
        } else if self.position < self.whole.end {
            self.out.write(self.before(self.whole.end, bytes))?
        } else {
            self.partial.tail.write(bytes)?
        };
        self.position += taken as u64;
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cuts `part`, and checks that nothing is lost and that only whole blocks are passed on.
    fn check_cut(part: Range<u64>) {
        let bytes: Vec<u8> = part.clone().map(|place| (place % 251) as u8).collect();
        let mut passed_on = Vec::new();
        let mut cutter = BlockCutter::new(&mut passed_on, &part);
        for record in bytes.chunks(1000) {
            cutter.write_all(record).unwrap();
        }
        let PartialBlocks { head, tail } = cutter.into_partial_blocks();

        let whole = whole_blocks(&part);
        assert_eq!(part.start + head.len() as u64, whole.start, "{part:?}");
        assert_eq!(part.end - tail.len() as u64, whole.end, "{part:?}");
        assert!(head.len().max(tail.len()) < BLOCK_BYTES as usize, "{part:?}");
        if !passed_on.is_empty() {
            assert_eq!((whole.start % BLOCK_BYTES, whole.end % BLOCK_BYTES), (0, 0), "{part:?}");
        }
        assert!([head, passed_on, tail].concat() == bytes, "{part:?}");
    }

    #[test]
    fn parts_that_start_and_end_around_blocks_are_cut_at_them() {
        let mut places = vec![0, 1, 62];
        for boundary in [BLOCK_BYTES, 2 * BLOCK_BYTES, 3 * BLOCK_BYTES] {
            places.extend([boundary - 1, boundary, boundary + 1]);
        }
        for (index, &start) in places.iter().enumerate() {
            for &end in &places[index..] {
                check_cut(start..end);
            }
        }
    }
}

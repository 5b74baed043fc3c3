//! Between packed rows and rows of a byte for each cell, eight cells at a time.

use gol_core::Row;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Room for one packed row.
#[derive(Default)]
pub(crate) struct RowBuffer {
    live: Vec<u64>,
    immortal: Vec<u64>,
}

impl RowBuffer {
    /// Packs a row of the numbers 0, 1 and 2.
    pub(crate) fn pack(&mut self, cells: &[u8]) -> Row<'_> {
        // Multiplying gathers the lowest bit of each byte into the top byte.
        let gather = |bytes: u64| (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        self.live.clear();
        self.immortal.clear();
        for cells in cells.chunks(64) {
            let mut padded = [0; 64];
            padded[..cells.len()].copy_from_slice(cells);
            let (mut alive, mut immortal) = (0, 0);
            for (index, &eight) in padded.as_chunks().0.iter().enumerate() {
                alive |= gather(u64::from_le_bytes(eight)) << (8 * index);
                immortal |= gather(u64::from_le_bytes(eight) >> 1) << (8 * index);
            }
            self.live.push(alive | immortal);
            self.immortal.push(immortal);
        }
        let any_immortal = self.immortal.iter().any(|&word| word != 0);
        Row { live: &self.live, immortal: any_immortal.then_some(&self.immortal) }
    }
}

/// Replaces `cells` with the first `width` of `row`, as the numbers 0, 1 and 2.
pub(crate) fn unpack(row: Row<'_>, width: usize, cells: &mut Vec<u8>) {
    // Copy the byte eight times, keep one bit of each copy, and move that to the copy's lowest.
    let spread = |byte: u8| {
        (((u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7F * LOW_BITS) >> 7 & LOW_BITS
    };
    cells.resize(row.live.len() * 64, 0);
    for (index, (out, live)) in cells.as_chunks_mut::<64>().0.iter_mut().zip(row.live).enumerate() {
        let immortal = row.immortal.map_or(0, |words| words[index]);
        let bytes = live.to_le_bytes().into_iter().zip(immortal.to_le_bytes());
        for (out, (live, immortal)) in out.as_chunks_mut().0.iter_mut().zip(bytes) {
            *out = (spread(live) + spread(immortal)).to_le_bytes();
        }
    }
    cells.truncate(width);
}

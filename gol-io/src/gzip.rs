//! Gzipped files, unpacked as they are read, up to a limit.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::error::MIB;

/// The first bytes of a gzipped file.
pub(crate) const MAGIC: [u8; 2] = [0x1F, 0x8B];

/// The most that a file may unpack to. Gzip can shrink a text a thousandfold, so without a limit a
/// small file could fill the memory.
pub(crate) const MAX_UNPACKED: u64 = 64 * MIB;

/// A gzip stream that fails, rather than ends, at [`MAX_UNPACKED`].
pub(crate) struct Unpacked<R> {
    /// It allows one byte more than the limit, so running out shows that the limit was passed.
    decoder: io::Take<MultiGzDecoder<R>>,
}

impl<R: Read> Unpacked<R> {
    pub(crate) fn new(packed: R) -> Self {
        Self { decoder: MultiGzDecoder::new(packed).take(MAX_UNPACKED + 1) }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self
            .decoder
            .read(buffer)
            .map_err(|error| io::Error::other(format!("the gzip data is damaged: {error}")))?;
        if self.decoder.limit() == 0 {
            return Err(io::Error::other(format!(
                "the gzip data unpacks to more than the limit of {} MiB; \
                 if you trust it, unpack it with gunzip first",
                MAX_UNPACKED / MIB
            )));
        }
        Ok(len)
    }
}

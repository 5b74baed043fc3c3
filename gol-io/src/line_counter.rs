//! Line numbers for text that passes a byte at a time.

/// Counts lines, which end in LF, CRLF or CR.
pub(crate) struct LineCounter {
    line: u64,
    after_cr: bool,
}

impl LineCounter {
    pub(crate) fn new() -> Self {
        Self { line: 1, after_cr: false }
    }

    /// The line of the next byte, counted from 1.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// Moves past `byte`.
    pub(crate) fn pass(&mut self, byte: u8) {
        let ends_line = byte == b'\r' || (byte == b'\n' && !self.after_cr);
        self.line += u64::from(ends_line);
        self.after_cr = byte == b'\r';
    }
}

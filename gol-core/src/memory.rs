//! Allocations that report failure, where `vec!` would abort the process.

use bytemuck::Zeroable;
use memmap2::MmapMut;

use crate::Error;

/// The error for failing to allocate `len` values.
pub fn out_of_memory<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: (len as u64).saturating_mul(size_of::<T>() as u64) }
}

/// `len` zeros. Pages that are never written cost nothing.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| out_of_memory::<T>(len))
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| out_of_memory::<T>(len))?;
    values.resize(len, value);
    Ok(values)
}

/// Zeroed words that share no cache line with any other allocation.
pub(crate) struct AlignedWords {
    store: Store,
    start: usize,
    len: usize,
}

enum Store {
    Heap(Vec<u64>),
    /// Mapped directly, to ask for huge pages: 512 times fewer page faults and TLB misses.
    Pages(MmapMut),
}

impl AlignedWords {
    /// Two cache lines, because processors fetch them in pairs.
    const LINE: usize = 128;
    const HUGE_PAGE: usize = 2 << 20;

    pub(crate) fn new(len: usize) -> Result<Self, Error> {
        let bytes = len.checked_mul(8).ok_or_else(|| out_of_memory::<u64>(len))?;
        if bytes < Self::HUGE_PAGE / 4 {
            let words: Vec<u64> = zeroed(len + 2 * Self::LINE / 8)?;
            let start = words.as_ptr().align_offset(Self::LINE);
            return Ok(Self { store: Store::Heap(words), start, len });
        }
        let mapped = bytes.next_multiple_of(Self::HUGE_PAGE) + Self::HUGE_PAGE;
        let pages = MmapMut::map_anon(mapped).map_err(|_| out_of_memory::<u64>(len))?;
        // Only advice: where it is refused, small pages serve.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let start = pages.as_ptr().align_offset(Self::HUGE_PAGE) / 8;
        Ok(Self { store: Store::Pages(pages), start, len })
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        let all: &[u64] = match &self.store {
            Store::Heap(words) => words,
            Store::Pages(pages) => bytemuck::cast_slice(pages),
        };
        &all[self.start..][..self.len]
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        let all: &mut [u64] = match &mut self.store {
            Store::Heap(words) => words,
            Store::Pages(pages) => bytemuck::cast_slice_mut(pages),
        };
        &mut all[self.start..][..self.len]
    }
}

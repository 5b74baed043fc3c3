//! Allocations that report failure, where `vec!` would abort the process.

use bytemuck::Zeroable;
use memmap2::MmapMut;

use crate::Error;

const WORD_BYTES: usize = size_of::<u64>();
/// Two cache lines, because processors fetch them in pairs.
const LINE_PAIR_BYTES: usize = 128;
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// Below this, most of a huge page would be cleared and never used.
const LEAST_MAPPED_BYTES: usize = HUGE_PAGE_BYTES / 4;

/// The error for failing to allocate `len` values.
pub fn out_of_memory<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: (len as u64).saturating_mul(size_of::<T>() as u64) }
}

/// `len` zeros. Pages that are never written cost nothing.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| out_of_memory::<T>(len))
}

/// No values yet, but room for `len`.
pub(crate) fn with_room_for<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| out_of_memory::<T>(len))?;
    Ok(values)
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut values = with_room_for(len)?;
    values.resize(len, value);
    Ok(values)
}

/// A copy of `values`.
pub(crate) fn copied<T: Clone>(values: &[T]) -> Result<Vec<T>, Error> {
    let mut copy = with_room_for(values.len())?;
    copy.extend_from_slice(values);
    Ok(copy)
}

/// Zeroed words that share no cache line with any other allocation.
pub(crate) struct AlignedWords {
    /// More than was asked for, so that an aligned run of `len` words fits, from word `start`.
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
    /// `len` zeros.
    pub(crate) fn new(len: usize) -> Result<Self, Error> {
        match len.checked_mul(WORD_BYTES) {
            None => Err(out_of_memory::<u64>(len)),
            Some(bytes) if bytes < LEAST_MAPPED_BYTES => Self::on_heap(len),
            Some(_) => Self::on_huge_pages(len),
        }
    }

    fn on_heap(len: usize) -> Result<Self, Error> {
        // Spare lines at both ends keep other allocations away.
        let words: Vec<u64> = zeroed(len + 2 * LINE_PAIR_BYTES / WORD_BYTES)?;
        let start = words.as_ptr().align_offset(LINE_PAIR_BYTES);
        Ok(Self { store: Store::Heap(words), start, len })
    }

    fn on_huge_pages(len: usize) -> Result<Self, Error> {
        // A mapping may start anywhere in a huge page, so it gets a spare one.
        let bytes = (len * WORD_BYTES).next_multiple_of(HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES;
        let pages = MmapMut::map_anon(bytes).map_err(|_| out_of_memory::<u64>(len))?;
        // Only advice: where it is refused, small pages serve.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let start = pages.as_ptr().align_offset(HUGE_PAGE_BYTES) / WORD_BYTES;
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

//! The ranks of a job, and how they come to agree.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use mpi::Threading;
use mpi::collective::SystemOperation;
use mpi::environment::Universe;
use mpi::topology::{Process, SimpleCommunicator};
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Equivalence, Root, Source};

/// The exit code of a job in which a rank panicked.
const ABORT_CODE: i32 = 2;

/// What a rank that succeeded offers in place of its number. It is above every rank.
const NO_FAILURE: u32 = u32::MAX;

/// The failure of the lowest rank that failed. Every rank gets the same one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// This process's place in an MPI job.
///
/// `mpirun` starts the same program several times, and each copy is a *rank*. All of them must make
/// the same calls here in the same order, since each call waits for the others; only `rank` and
/// `size` do not. Dropping the world leaves the job, which all ranks must also do together.
///
/// ```
/// use gol_mpi::World;
///
/// let world = World::join()?;
/// assert_eq!(world.sum(1), world.size() as u64);
///
/// // If this failed on any one rank, `?` would return on all of them.
/// let side: usize = world.agree("200".parse())?;
/// if world.rank() == 0 {
///     println!("{} rank(s) will share {side} rows", world.size());
/// }
/// # Ok::<(), gol_mpi::Error>(())
/// ```
pub struct World {
    ranks: SimpleCommunicator,
    _universe: Universe,
}

impl Drop for World {
    /// A rank that panics cannot leave in step with the others, so it ends them all.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.ranks.abort(ABORT_CODE);
        }
    }
}

impl World {
    /// Starts MPI. Without `mpirun`, the job has one rank.
    ///
    /// # Errors
    /// If this process has started MPI before.
    pub fn join() -> Result<Self, Error> {
        // Funneled: there may be other threads, but only this one calls MPI.
        let Some((universe, _)) = mpi::initialize_with_threading(Threading::Funneled) else {
            return Err(Error("MPI was already started in this process".into()));
        };
        Ok(Self { ranks: universe.world(), _universe: universe })
    }

    /// This rank's number, from 0.
    pub fn rank(&self) -> usize {
        self.ranks.rank() as usize
    }

    /// The number of ranks.
    pub fn size(&self) -> usize {
        self.ranks.size() as usize
    }

    /// The number of ranks on this machine, which share its memory.
    pub fn size_here(&self) -> usize {
        self.ranks.split_shared(0).size() as usize
    }

    /// Whether `flag` is true on any rank.
    pub fn any(&self, flag: bool) -> bool {
        self.reduce(flag.into(), SystemOperation::max()) == 1
    }

    /// This rank's own value if every rank succeeded, and otherwise one error for all.
    ///
    /// Anything that can fail on one rank alone goes through this, or the others would wait for
    /// ever.
    pub fn agree<T>(&self, result: Result<T, impl Display>) -> Result<T, Error> {
        let own = if result.is_ok() { NO_FAILURE } else { self.rank() as u32 };
        let first_failed = self.reduce(own, SystemOperation::min()) as u32;
        let own_message = match result {
            Ok(value) if first_failed == NO_FAILURE => return Ok(value),
            Ok(_) => String::new(),
            Err(error) => format!("{error:#}"),
        };
        let message = self.text_from(first_failed as usize, &own_message);
        if first_failed == 0 {
            return Err(Error(message));
        }
        Err(Error(format!("rank {first_failed}: {message}")))
    }

    /// The sum of every rank's `value`, wrapping on overflow.
    pub fn sum(&self, value: u64) -> u64 {
        // In halves, because MPI does not promise that an overflowing sum wraps.
        let low = self.reduce(value as u32, SystemOperation::sum());
        let high = self.reduce((value >> 32) as u32, SystemOperation::sum());
        low.wrapping_add(high << 32)
    }

    /// Every rank's `values` in the order of the ranks, on rank 0. The others get an empty list.
    pub fn gather<T: Equivalence + Clone>(&self, values: &[T]) -> Vec<Vec<T>> {
        if self.rank() > 0 {
            self.process(0).send(values);
            return Vec::new();
        }
        let mut all = vec![values.to_vec()];
        for rank in 1..self.size() {
            let (values, _status) = self.process(rank).receive_vec();
            all.push(values);
        }
        all
    }

    /// Runs `make` on rank 0 alone, which gets `Some`. If it fails, every rank gets the error.
    pub(crate) fn on_rank_zero<T, E: Display>(
        &self,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let result = if self.rank() == 0 { make().map(Some) } else { Ok(None) };
        self.agree(result)
    }

    /// Returns once every rank has called it. Any question put to all of them does that.
    pub(crate) fn wait_for_all(&self) {
        self.any(false);
    }

    /// The `text` that `rank` passed. What the others pass is ignored.
    pub(crate) fn text_from(&self, rank: usize, text: &str) -> String {
        String::from_utf8_lossy(&self.bytes_from(rank, text.as_bytes())).into_owned()
    }

    /// As [`Self::text_from`], for a path, which on Unix need not be text.
    pub(crate) fn path_from(&self, rank: usize, path: &Path) -> PathBuf {
        #[cfg(unix)]
        {
            use std::ffi::OsString;
            use std::os::unix::ffi::{OsStrExt, OsStringExt};

            OsString::from_vec(self.bytes_from(rank, path.as_os_str().as_bytes())).into()
        }
        #[cfg(not(unix))]
        self.text_from(rank, &path.to_string_lossy()).into()
    }

    fn bytes_from(&self, rank: usize, own: &[u8]) -> Vec<u8> {
        let root = self.process(rank);
        // The length goes first, so that the others can make room.
        let mut len = own.len() as u64;
        root.broadcast_into(&mut len);
        let mut bytes = own.to_vec();
        bytes.resize(len as usize, 0);
        root.broadcast_into(&mut bytes[..]);
        bytes
    }

    /// MPI's handle on `rank`, to send to or receive from.
    pub(crate) fn process(&self, rank: usize) -> Process<'_> {
        self.ranks.process_at_rank(rank as i32)
    }

    /// Every rank's `own` value, combined by `operation`.
    ///
    /// Some versions of MPICH compare unsigned numbers as if they were signed. So every reduction
    /// goes through here, and travels as an `i64`, which has room for a `u32` from every rank.
    fn reduce(&self, own: u32, operation: SystemOperation) -> u64 {
        let mut all: i64 = 0;
        self.ranks.all_reduce_into(&i64::from(own), &mut all, operation);
        all as u64
    }
}

//! The ranks of a job, and how they come to agree.

use std::fmt::Display;

use mpi::Threading;
use mpi::collective::SystemOperation;
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Equivalence, Root};

/// The failure of the lowest rank that failed. Every rank gets the same one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// This process's place in an MPI job. Dropping it leaves the job, which all ranks must do together.
pub struct World {
    pub(crate) ranks: SimpleCommunicator,
    _universe: Universe,
}

impl Drop for World {
    /// A rank that panics cannot leave in step with the others, so it ends them all.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.ranks.abort(2);
        }
    }
}

impl World {
    /// Starts MPI, which a process can do once. Without `mpirun`, the job has one rank.
    pub fn join() -> Result<Self, Error> {
        let started = mpi::initialize_with_threading(Threading::Funneled);
        let (universe, _) =
            started.ok_or_else(|| Error("MPI was already started in this process".into()))?;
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
    /// Anything that can fail on one rank alone goes through this, or the others would wait for ever.
    pub fn agree<T>(&self, result: Result<T, impl Display>) -> Result<T, Error> {
        let own = if result.is_ok() { u64::MAX } else { self.rank() as u64 };
        match (self.reduce(own, SystemOperation::min()), result) {
            (u64::MAX, Ok(value)) => Ok(value),
            (rank, result) => {
                let message = result.err().map(|error| format!("{error:#}")).unwrap_or_default();
                let place = if rank == 0 { String::new() } else { format!("rank {rank}: ") };
                Err(Error(place + &self.text_from(rank as usize, &message)))
            }
        }
    }

    /// The sum of every rank's `value`, wrapping round.
    pub fn sum(&self, value: u64) -> u64 {
        // In halves, because MPI does not promise that an overflowing sum wraps.
        let [low, high] = [value & 0xFFFF_FFFF, value >> 32]
            .map(|half| self.reduce(half, SystemOperation::sum()));
        low.wrapping_add(high << 32)
    }

    /// The `values` of `rank`.
    pub(crate) fn values_from<T: Equivalence + Clone + Default>(
        &self,
        rank: usize,
        values: &[T],
    ) -> Vec<T> {
        let (root, mut len) = (self.ranks.process_at_rank(rank as i32), values.len() as u64);
        root.broadcast_into(&mut len);
        let mut values = values.to_vec();
        values.resize(len as usize, T::default());
        root.broadcast_into(&mut values[..]);
        values
    }

    pub(crate) fn text_from(&self, rank: usize, text: &str) -> String {
        String::from_utf8_lossy(&self.values_from(rank, text.as_bytes())).into_owned()
    }

    fn reduce(&self, own: u64, operation: SystemOperation) -> u64 {
        let mut all = 0;
        self.ranks.all_reduce_into(&own, &mut all, operation);
        all
    }
}

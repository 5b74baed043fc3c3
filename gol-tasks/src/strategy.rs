//! A graph of tasks, each of which is one step of one band.
//!
//! ```text
//!              band 0   band 1   band 2   band 3
//!   step n       ●        ●        ●        ○
//!                  ╲      │      ╱
//!   step n + 1            ○      is ready, though band 3 has not done step n
//! ```
//!
//! Step 0 posts a band's first rims. Each later one collects its ghosts, advances, and posts again.
//! Whoever finishes the last of a task's three inputs puts that task in its own deque.

use std::sync::Mutex;
use std::sync::atomic::{
    AtomicUsize,
    Ordering::{AcqRel, Relaxed},
};

use crossbeam::deque::{Stealer, Worker};
use crossbeam::utils::CachePadded;
use gol_core::strategy::{Part, Run, Split, Strategy, wait_for};
use gol_core::{Error, Side};

/// A band in the hands of a slow thread holds up its two neighbours. With three for each thread, a
/// second thread still has as many to go on with.
const BANDS_PER_THREAD: usize = 3;
/// The band itself, and those above and below it.
const INPUTS: usize = 3;

/// Many bands, whose steps are tasks that any thread may steal.
#[derive(Clone, Copy, Debug, Default)]
pub struct TaskGraph;

#[derive(Clone, Copy)]
struct Task {
    band: usize,
    step: u64,
}

/// One band's place in the graph.
struct Node<'a> {
    /// Where the part lies between its tasks.
    part: Mutex<Option<Part<'a>>>,
    /// The inputs that its even steps, and its odd ones, have had so far. A neighbour can be one
    /// step ahead, so a single count would mix up two steps.
    inputs: [AtomicUsize; 2],
}

struct Graph<'a> {
    run: &'a Run<'a>,
    nodes: Vec<CachePadded<Node<'a>>>,
    /// The far end of each thread's deque.
    stealers: Vec<Stealer<Task>>,
    unfinished_bands: AtomicUsize,
}

impl Strategy for TaskGraph {
    /// A thread's three bands share what it loses, which is taken to be a barrier's worth.
    fn exchange_seconds(&self) -> f64 {
        1e-6
    }

    fn split(&self) -> Split {
        Split::ManyBands { each: BANDS_PER_THREAD, thinnest: 1 }
    }

    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        // Oldest first, so that no band falls behind and is left to run alone at the end.
        let deques: Vec<Worker<Task>> = (0..run.threads()).map(|_| Worker::new_fifo()).collect();
        for band in 0..parts.len() {
            deques[band * deques.len() / parts.len()].push(Task { band, step: 0 });
        }
        let node = |part| Node { part: Mutex::new(Some(part)), inputs: Default::default() };
        let graph = Graph {
            run,
            stealers: deques.iter().map(Worker::stealer).collect(),
            unfinished_bands: AtomicUsize::new(parts.len()),
            nodes: parts.into_iter().map(node).map(CachePadded::new).collect(),
        };
        run.on_threads(deques, |deque| {
            while let Some(task) = graph.next_task(&deque) {
                graph.perform(task, &deque);
            }
        })
    }
}

impl Graph<'_> {
    /// Waits for a task: from this thread's own `deque`, or else from another's. At the end of the
    /// run there is none.
    fn next_task(&self, deque: &Worker<Task>) -> Option<Task> {
        let steal = || self.stealers.iter().find_map(|stealer| stealer.steal().success());
        wait_for(|| match deque.pop().or_else(steal) {
            Some(task) => Some(Some(task)),
            None => (self.unfinished_bands.load(Relaxed) == 0).then_some(None),
        })
    }

    fn perform(&self, Task { band, step }: Task, deque: &Worker<Task>) {
        let home = || self.nodes[band].part.lock().expect("a part never panics");
        let mut part = home().take().expect("a band has one task at a time");
        if step > 0 {
            part.collect_ghosts();
            part.advance();
        }
        if !self.run.has_exchange(step) {
            drop(part); // That stores it.
            self.unfinished_bands.fetch_sub(1, Relaxed);
            return;
        }
        part.post_rims();
        *home() = Some(part);

        let [above, below] = Side::BOTH.map(|side| self.run.neighbour(band, side));
        for band in [above, band, below] {
            let inputs = self.nodes[band].inputs[(step % 2) as usize].fetch_add(1, AcqRel) + 1;
            if inputs.is_multiple_of(INPUTS) {
                deque.push(Task { band, step: step + 1 });
            }
        }
    }
}

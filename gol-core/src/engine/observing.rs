//! Showing every nth generation to an observer.
//!
//! While a run lasts, the cells lie in its workers' bands, where nobody can see them whole. So the
//! run is split into a call for each look, and no engine needs any code for this.

use crate::{Control, Error, Outcome};

/// Runs `generations` by calls of `advance`, and gives the outcome of them all.
pub(crate) fn run<A>(
    cells: &mut A,
    generations: u64,
    every: u64,
    control: &Control,
    advance: impl Fn(&mut A, u64) -> Result<Outcome, Error>,
    mut observer: impl FnMut(u64, &A),
) -> Result<Outcome, Error> {
    if every == 0 {
        return Err(Error::Invalid("an observer looks every 1 or more generations, not 0".into()));
    }
    let mut whole = Outcome::new(0, 1);
    observer(0, cells);
    while whole.generations < generations && !control.is_stopped() {
        let wanted = every.min(generations - whole.generations);
        let part = advance(cells, wanted)?;
        let done = part.generations;
        add(&mut whole, part);
        if done < every {
            break; // It was stopped, or the run ends between two looks.
        }
        observer(whole.generations, cells);
    }
    Ok(whole)
}

fn add(whole: &mut Outcome, part: Outcome) {
    whole.generations += part.generations;
    whole.workers = whole.workers.max(part.workers);
    whole.depth = whole.depth.max(part.depth);
    whole.period = part.period.or(whole.period);
    whole.times.resize(whole.times.len().max(part.times.len()), Default::default());
    for (sum, time) in whole.times.iter_mut().zip(part.times) {
        sum.computing += time.computing;
        sum.waiting += time.waiting;
    }
}

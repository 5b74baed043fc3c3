//! Running a failed test again, with nothing beside it, to tell a steady fault from a race.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use gol_exec::machine::cpus;
use gol_exec::runner::Runner;
use gol_exec::{Error, Status};

use super::test::{Counterexample, Test};
use super::tester::{Outcome, Tester};

/// A race that strikes four times in five strikes this often in a row once in a hundred.
const MOST_TRIES: usize = 20;
/// Slow tries, such as those that hang, stop after this long, once there are the fewest.
const TIME_FOR_TRIES: Duration = Duration::from_secs(5);
const FEWEST_TRIES: usize = 2;

/// How a failure came back.
pub(super) enum Recurrence {
    /// Every time, and in the same way.
    Steady,
    /// Every time, but in different ways.
    Varying,
    /// In some tries, and not in others.
    Sometimes,
    Never,
}

/// What is wanted of the tries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// Only whether it is ever right, since the contender is known to race.
    IsEverRight,
    /// That, and whether it fails again.
    IsRace,
}

/// Runs `test` several times.
pub(super) fn repeat(
    tester: &Tester<'_>,
    runner: &Runner,
    test: &Test,
    question: Question,
) -> Result<Recurrence, Error> {
    let mut failure: Option<Box<Counterexample>> = None;
    let mut was_right = false;
    let mut has_varied = false;
    for _ in tries() {
        match tester.try_once(runner, test)? {
            Outcome::Right { .. } => was_right = true,
            Outcome::Failed(found) => {
                has_varied |= failure.is_some_and(|earlier| !are_alike(&earlier, &found));
                failure = Some(found);
            }
        }
        if was_right && (failure.is_some() || question == Question::IsEverRight) {
            break;
        }
    }
    Ok(match failure {
        Some(_) if was_right => Recurrence::Sometimes,
        Some(_) if has_varied => Recurrence::Varying,
        Some(_) => Recurrence::Steady,
        None if question == Question::IsRace && fails_on_busy_cpus(tester, runner, test)? => {
            Recurrence::Sometimes
        }
        None => Recurrence::Never,
    })
}

fn tries() -> impl Iterator<Item = usize> {
    let start = Instant::now();
    (0..MOST_TRIES).take_while(move |&done| done < FEWEST_TRIES || start.elapsed() < TIME_FOR_TRIES)
}

/// What a crash says may hold an address or a time, so only wrong answers are compared.
fn are_alike(one: &Counterexample, other: &Counterexample) -> bool {
    let is_the_same_answer = one.fault.detail == other.fault.detail && one.picture == other.picture;
    one.fault.status == other.fault.status
        && (one.fault.status != Status::Wrong || is_the_same_answer)
}

/// A race may show only when threads are interrupted, so threads of ours compete for every CPU.
fn fails_on_busy_cpus(tester: &Tester<'_>, runner: &Runner, test: &Test) -> Result<bool, Error> {
    thread::scope(|scope| {
        // They spin until this is dropped, as it is even after an error or a panic.
        let competition = Arc::new(());
        for _ in 0..cpus::usable() {
            let competition = Arc::downgrade(&competition);
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while competition.strong_count() > 0 {
                    std::hint::spin_loop();
                }
            });
        }
        for _ in tries() {
            // A timeout here may be our own doing.
            if let Outcome::Failed(found) = tester.try_once(runner, test)?
                && found.fault.status != Status::Timeout
            {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

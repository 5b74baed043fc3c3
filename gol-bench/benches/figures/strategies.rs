//! Where each strategy wins, as its adjusted efficiency on two cores.

use gol_bench::{Experiment, Workload};
use gol_core::kernel::Builtin;
use gol_core::{Size, Soup};

use crate::slow_core::{self, CORES, percent_of_the_cores};

/// Our engines on threads.
pub(crate) const ENGINES: [&str; 6] =
    ["futures", "rayon", "threads", "channels", "tasks", "blocks"];
/// Those that run the bit kernels.
const ON_BITS: [&str; 5] = ["futures", "rayon", "threads", "channels", "tasks"];

const ROUNDS: usize = 21;
/// For jobs that take about a second.
const FEW_ROUNDS: usize = 9;

/// The table of docs/strategies.md.
pub(crate) fn efficiencies() {
    let with_bytes = [
        ("100² naive", 100, 1000, Builtin::NAIVE),
        ("100² ghost", 100, 3000, Builtin::GHOST),
        ("1024² ghost", 1024, 200, Builtin::GHOST),
    ];
    for (work, side, generations, kernel) in with_bytes {
        let experiment = on_two_threads(side, &ENGINES).kernel(kernel).generations(generations);
        print_percents(work, &experiment.rounds(ROUNDS), |adjusted| 100.0 * adjusted);
    }

    let small = on_two_threads(1024, &ON_BITS).generations(10_000).rounds(ROUNDS);
    print_percents("1024² x 10,000", &small, |adjusted| 100.0 * adjusted);
    let large = on_two_threads(16384, &ON_BITS).generations(320).rounds(FEW_ROUNDS);
    print_percents("16384² x 320", &large, |adjusted| 100.0 * adjusted);

    let unequal = slow_core::experiment(square(4096)).generations(1000).rounds(ROUNDS);
    print_percents(&format!("4096² x 1000, of {CORES} cores"), &unequal, percent_of_the_cores);
}

fn on_two_threads(side: usize, engines: &[&str]) -> Experiment {
    let mut experiment = Experiment::compare(Workload::soup(Soup::new(1), square(side)));
    for name in engines {
        experiment = experiment.engine(name.parse().expect("an engine"));
    }
    experiment.threads([2])
}

fn print_percents(work: &str, experiment: &Experiment, percent: fn(f64) -> f64) {
    let record = experiment.run().expect("a record");
    assert!(record.all_right());
    let mut figures = Vec::new();
    for row in record.rows().iter().filter(|row| row.threads == 2) {
        let figure = row.adjusted_efficiency.map(|adjusted| format!("{:.1}", percent(adjusted)));
        figures.push(format!("{} {}", row.engine, figure.as_deref().unwrap_or("not measured")));
    }
    println!("{work}: {}", figures.join(", "));
}

fn square(side: usize) -> Size {
    Size::new(side, side).expect("a size")
}

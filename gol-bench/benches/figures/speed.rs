//! How fast the kernels, the engines and the files are.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::ceiling::{self, Burst};
use crate::program::{FOLDER, median, median_of, number, rate, run};

const REPEATS: usize = 9;
/// For jobs that take seconds.
const FEW_REPEATS: usize = 3;
/// The ceiling is the best of so many bursts.
const BURSTS: usize = 40;

/// gol-seq's rate on each job, and how near that is to the ceiling. The ceiling is that of an
/// undisturbed core, so it is held against the best rate.
pub(crate) fn shares_of_the_ceiling() {
    let jobs = [
        ("--size 100 -g 1000", REPEATS),
        ("--size 1000 -g 1000", REPEATS),
        ("--size 1024 -g 1000", REPEATS),
        ("--size 4096 -g 1000", REPEATS),
        ("--size 4096 -g 1000 --immortal 1%", REPEATS),
        ("--size 4099 -g 1000", REPEATS),
        ("--size 5000x300 -g 1000", REPEATS),
        ("--size 16384 -g 1000", FEW_REPEATS),
        ("--size 65536 -g 500", FEW_REPEATS),
    ];
    for burst in ceiling::bursts().iter().rev() {
        let kernel = burst.kernel;
        for (job, repeats) in jobs {
            let mut ceilings = Vec::new();
            let mut rates = Vec::new();
            for _ in 0..repeats {
                ceilings.push(best_rate(burst) / 1e9);
                rates.push(rate(&format!("{job} -e seq -k {kernel}")) / 1e9);
            }
            let ceiling = ceilings.into_iter().fold(0.0, f64::max);
            let best = rates.iter().copied().fold(0.0, f64::max);
            let share = 100.0 * best / ceiling;
            let usual = median(rates);
            println!("{kernel} {job}: {usual:.0} G/s; best {best:.0}, {share:.0}% of {ceiling:.0}");
        }
    }
}

fn best_rate(burst: &Burst) -> f64 {
    let mut best: f64 = 0.0;
    for _ in 0..BURSTS {
        let start = Instant::now();
        (burst.run)();
        best = best.max(burst.updates / start.elapsed().as_secs_f64());
    }
    best
}

/// Whether the parallel engines, left to choose their workers, keep up on jobs that share badly.
pub(crate) fn chosen_workers() {
    let jobs = [
        "--size 100 -g 1000",
        "--size 300 -g 10000",
        "--size 1024 -g 700",
        "--size 100000x2 -g 5000",
        "--size 64x20000 -g 1000",
        "--size 8192 -g 1",
        "--size 100 -g 1000 -k ghost",
    ];
    for job in jobs {
        print_ratios(job, "-e seq", &["-e threads", "-e rayon"]);
    }
}

/// What other rules and edges cost.
pub(crate) fn rules() {
    for burst in ceiling::bursts() {
        let job = format!("--size 4096 -g 1000 -e seq -k {}", burst.kernel);
        let others = ["--edges dead", "--rule B36/S23", "--rule B3678/S34678"];
        print_ratios(&job, "--rule B3/S23", &others);
    }
}

/// What skipping gains.
pub(crate) fn sparse() {
    write_glider();
    let jobs = [
        "--size 1024 -g 100000",
        "--size 4096 -g 10000",
        "--size 4096 -g 200",
        "glider.rle --size 16384 -g 10000",
    ];
    for job in jobs {
        print_ratios(job, "-e seq", &["-e sparse"]);
    }
}

/// What a count for every generation costs, and how soon a period is found.
pub(crate) fn traces_and_periods() {
    write_glider();
    for job in ["--size 2048 -g 1000 -e seq", "glider.rle --size 4096x4095 -g 100000 -e sparse"] {
        let seconds = |flags: &str| number(&run(&format!("{job}{flags}"))["seconds"]);
        let ratio = median_of(REPEATS, || seconds(" --trace trace.csv") / seconds(""));
        println!("{job}: --trace takes {ratio:.2} times as long");
    }
    for size in ["35x82", "97x99"] {
        let job = format!("glider.rle --size {size} -g 1000000000000 -e sparse");
        println!("{job}: {:.3} s", median_of(REPEATS, || number(&run(&job)["seconds"])));
    }
}

fn write_glider() {
    fs::write(Path::new(FOLDER).join("glider.rle"), "bo$2bo$3o!").expect("a file");
}

/// Prints how many times as fast `job` is with each of the `others` flags as with the `base` flags.
fn print_ratios(job: &str, base: &str, others: &[&str]) {
    for other in others {
        let ratio = || rate(&format!("{job} {other}")) / rate(&format!("{job} {base}"));
        println!("{job}: {other} is {:.3} times as fast as {base}", median_of(REPEATS, ratio));
    }
}

/// The time that a process spends outside its engine, and how a run's time grows with its board.
pub(crate) fn around_the_kernel() {
    for soup in ["--size 16384", "--size 16384 --density 30% --immortal 1%"] {
        let generation = || number(&run(&format!("{soup} -g 200"))["seconds"]) / 200.0;
        let generations = seconds_outside_the_engine(soup) / median_of(FEW_REPEATS, generation);
        println!("{soup}: soup, count and digest take the time of {generations:.0} generations");
    }

    let megabytes = 2.0 * 8192.0 * 8192.0 / 1e6; // A digit and a space for each cell.
    let writing = megabytes / seconds_outside_the_engine("--size 8192 -o big.dat");
    let reading = megabytes / seconds_outside_the_engine("big.dat");
    println!("course file: out {writing:.0} MB/s, in {reading:.0} MB/s");
    fs::remove_file(Path::new(FOLDER).join("big.dat")).expect("the file that was just read");

    let rate_at = |side| median_of(FEW_REPEATS, || rate(&format!("--size {side} -g 1000 -e seq")));
    let rates = [1024, 3238, 10240, 32382].map(rate_at);
    for pair in rates.windows(2) {
        println!("ten times the cells take {:.1} times the time", 10.0 * pair[0] / pair[1]);
    }
}

fn seconds_outside_the_engine(args: &str) -> f64 {
    median_of(REPEATS, || {
        let start = Instant::now();
        let result = run(&format!("{args} -g 0"));
        start.elapsed().as_secs_f64() - number(&result["seconds"])
    })
}

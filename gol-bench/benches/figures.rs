//! The figures of docs/performance.md. `cargo bench --bench figures -- NAME...` measures some sections.
//!
//! Times are the `seconds` of `gol-bench run --print json`, each from a new process. What is compared
//! takes turns, and every figure is a median.

mod ceiling;

use std::process::Command;
use std::time::Instant;

use gol_bench::{Experiment, NamedEngine, Workload};
use gol_core::{Size, Soup};
use serde_json::Value;

const ROUNDS: usize = 9;

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn gol_bench(args: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gol-bench"));
    let output = command
        .args(args.split(' '))
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .output()
        .expect("the program");
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

/// Cell updates a second.
fn rate(args: &str) -> f64 {
    let run = gol_bench(&format!("run {args} --print json"));
    number(&run["width"]) * number(&run["height"]) * number(&run["generations"])
        / number(&run["seconds"])
}

/// Prints how many times as fast as `base` each of `others` is, on each job.
fn ratios(jobs: &[&str], base: &str, others: &[&str]) {
    for job in jobs {
        let round = |_| {
            let base = rate(&format!("{job} {base}"));
            others.iter().map(|other| rate(&format!("{job} {other}")) / base).collect()
        };
        let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(round).collect();
        let shown = others.iter().enumerate().map(|(i, other)| {
            format!("{other}: {:.3}", median(rounds.iter().map(|round| round[i])))
        });
        println!("{job}, against {base}:  {}", shown.collect::<Vec<_>>().join(";  "));
    }
}

fn shares_of_the_ceiling() {
    let squares = [100, 1000, 1024, 4096, 4099, 16384].map(|side| format!("--size {side} -g 1000"));
    let others =
        ["--size 5000x300 -g 1000", "--size 4096 -g 1000 --immortal 1%", "--size 65536 -g 500"];
    for burst in ceiling::bursts().iter().rev() {
        let best = || {
            let once = |_| {
                let start = Instant::now();
                (burst.run)();
                burst.updates / start.elapsed().as_secs_f64()
            };
            (0..40).map(once).fold(0.0, f64::max)
        };
        for job in squares.iter().map(String::as_str).chain(others) {
            let rounds = if job.contains("65536") { 3 } else { ROUNDS };
            let (ceilings, rates): (Vec<f64>, Vec<f64>) = (0..rounds)
                .map(|_| (best(), rate(&format!("{job} -e seq -k {}", burst.kernel))))
                .unzip();
            let (ceiling, rate) = (median(ceilings), median(rates));
            println!(
                "{} {job}: {:.0} G/s, {:.0}% of {:.0}",
                burst.kernel,
                rate / 1e9,
                100.0 * rate / ceiling,
                ceiling / 1e9
            );
        }
    }
}

fn threads() {
    let jobs = [
        "--size 4096 -g 1000",
        "--size 16384 -g 1000",
        "--size 1024 -g 10000",
        "--size 100 -g 1000 -k naive",
    ];
    ratios(&jobs, "-e seq", &["-e threads -t 2", "-e rayon -t 2"]);
    let small = [
        "--size 100 -g 1000",
        "--size 300 -g 10000",
        "--size 1024 -g 700",
        "--size 100000x2 -g 5000",
        "--size 64x20000 -g 1000",
        "--size 8192 -g 1",
        "--size 100 -g 1000 -k ghost",
    ];
    ratios(&small, "-e seq", &["-e threads", "-e rayon"]);
}

fn rules() {
    for burst in ceiling::bursts() {
        let job = format!("--size 4096 -g 1000 -e seq -k {}", burst.kernel);
        ratios(
            &[&job],
            "--rule B3/S23",
            &["--edges dead", "--rule B36/S23", "--rule B3678/S34678"],
        );
    }
}

fn sparse() {
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/glider.rle"), "bo$2bo$3o!")
        .expect("a file");
    let jobs = [
        "--size 1024 -g 100000",
        "--size 4096 -g 10000",
        "--size 4096 -g 200",
        "glider.rle --size 16384 -g 10000",
    ];
    ratios(&jobs, "-e seq", &["-e sparse"]);
}

/// The process's time outside the engine, against the engine's 200 generations, and course files in and out.
fn around_the_kernel() {
    let wall = |args: &str| {
        median((0..5).map(|_| {
            let start = Instant::now();
            let run = gol_bench(&format!("run {args} -g 0 --print json"));
            start.elapsed().as_secs_f64() - number(&run["seconds"])
        }))
    };
    for soup in ["--size 16384", "--size 16384 --density 30% --immortal 1%"] {
        let generations =
            median((0..5).map(|_| {
                number(&gol_bench(&format!("run {soup} -g 200 --print json"))["seconds"])
            }));
        println!(
            "{soup}: soup, count and digest take {:.2} of the time of 200 generations",
            wall(soup) / generations
        );
    }
    let megabytes = 2.0 * 8192.0 * 8192.0 / 1e6;
    println!(
        "course file: out {:.0} MB/s, in {:.0} MB/s",
        megabytes / wall("--size 8192 -o big.dat"),
        megabytes / wall("big.dat")
    );
    let _ = std::fs::remove_file(concat!(env!("CARGO_TARGET_TMPDIR"), "/big.dat"));
    let rates = [1024, 3238, 10240, 32382]
        .map(|side| median((0..5).map(|_| rate(&format!("--size {side} -g 1000 -e seq")))));
    println!(
        "ten times the cells, from 1024²: {:.1?} times the time",
        [0, 1, 2].map(|i| 10.0 * rates[i] / rates[i + 1])
    );
}

/// Whether the tables' own intervals and estimates can be trusted.
fn method() {
    let holds_one = |_: &u32| {
        let workload = Workload::soup(Soup::new(1), Size::new(2048, 2048).expect("a size"));
        let twin = NamedEngine::sequential("twin", gol_seq::GameOfLife::new);
        let record =
            Experiment::compare(workload).engine(twin).generations(2000).run().expect("a record");
        record.rows()[1].speedup_interval.is_some_and(|[low, high]| (low..=high).contains(&1.0))
    };
    println!(
        "gol-seq against itself: 1.0 is in the interval {} times in 10",
        (0..10).filter(holds_one).count()
    );
    for job in ["--size 1024 -g 10000", "--size 4096 -g 1000"] {
        let record = gol_bench(&format!(
            "scale {job} -e threads -t 2,4 --estimate --rounds 31 --format json"
        ));
        let [measured, two, four] =
            [&record["rows"][1], &record["estimates"][0], &record["estimates"][1]]
                .map(|row| 100.0 * number(&row["efficiency"]));
        println!(
            "{job}: {measured:.1}% measured on 2; estimated {two:.1}% on 2 and {four:.1}% on 4"
        );
    }
}

fn main() {
    let sections: [(&str, fn()); 6] = [
        ("ceiling", shares_of_the_ceiling),
        ("threads", threads),
        ("rules", rules),
        ("sparse", sparse),
        ("around", around_the_kernel),
        ("method", method),
    ];
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, measure) in sections
        .into_iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|arg| arg == name))
    {
        println!("\n{name}");
        measure();
    }
}

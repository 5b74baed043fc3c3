//! Efficiency on two cores, and whether the tables that give it can be trusted.

use gol_bench::{Experiment, NamedEngine, Workload};
use gol_core::{Size, Soup};
use serde_json::Value;

use crate::program::{gol_bench, number};

const TABLES: usize = 12;

/// The three readings of each parallel engine's efficiency.
pub(crate) fn two_threads() {
    let jobs = ["--size 1024 -g 10000", "--size 4096 -g 500", "--size 100 -g 1000 -k naive"];
    for job in jobs {
        let record = gol_bench(&format!("scale {job} -t 2 --format json"));
        for row in &record["rows"].as_array().expect("rows")[1..] {
            println!("{job}, {}: {}", row["engine"], readings(row));
        }
    }
}

/// Whether intervals hold the truth, the adjusted figure holds still, and estimates come true.
pub(crate) fn trustworthiness() {
    let held = (0..TABLES).filter(|_| interval_of_a_twin_holds_one()).count();
    println!("gol-seq against itself: 1.0 is in the interval {held} times in {TABLES}");

    for _ in 0..TABLES {
        let record = gol_bench("scale --size 4096 -g 500 -e threads -t 2 --estimate --format json");
        let estimate = match record["estimates"][0]["efficiency"].as_f64() {
            Some(efficiency) => format!("{:.1}", 100.0 * efficiency),
            None => "refused".into(),
        };
        println!("{}, estimate {estimate}", readings(&record["rows"][1]));
    }
}

fn interval_of_a_twin_holds_one() -> bool {
    let workload = Workload::soup(Soup::new(1), Size::new(2048, 2048).expect("a size"));
    let twin = NamedEngine::sequential("twin", gol_seq::GameOfLife::new);
    let experiment = Experiment::compare(workload).engine(twin).generations(2000);
    let record = experiment.run().expect("a record");
    record.rows()[1].speedup_interval.is_some_and(|[low, high]| (low..=high).contains(&1.0))
}

pub(crate) fn readings(row: &Value) -> String {
    let percent = |key: &str| 100.0 * number(&row[key]);
    format!(
        "raw {:.1}, adjusted {:.1}, slowest core {:.1}",
        percent("efficiency"),
        percent("adjusted_efficiency"),
        100.0 * number(&row["slowest_core_efficiency"]["value"])
    )
}

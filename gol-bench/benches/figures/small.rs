//! Small boards, against the build of gol-bench that the variable `BEFORE` names.

use crate::program::{THIS_BUILD, json_of, median, median_of, number};

/// Single runs are so short and uneven that only many pairs give a steady ratio.
const PAIRS: usize = 101;
const PAIRS_OF_EACH_WIDTH: usize = 31;

pub(crate) fn against_another_build() {
    let Ok(before) = std::env::var("BEFORE") else {
        println!("set BEFORE to the full path of the gol-bench to compare with");
        return;
    };
    let jobs = [
        "--size 64 -g 1000",
        "--size 100 -g 1000",
        "--size 100 -g 1000 --immortal 1%",
        "--size 200 -g 500",
        "--size 1000 -g 1000",
        "--size 1024 -g 1000",
    ];
    for job in jobs {
        println!("{job}: {:.2} times as fast", times_as_fast(&before, job, PAIRS));
    }

    let mut ratios = Vec::new();
    for side in 30..=250 {
        let job = format!("--size {side} -g 1000");
        ratios.push((times_as_fast(&before, &job, PAIRS_OF_EACH_WIDTH), side));
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let usual = median(ratios.iter().map(|&(ratio, _)| ratio).collect());
    println!("sides 30 to 250: median {usual:.2}; least, with their sides: {:.2?}", &ratios[..3]);
}

fn times_as_fast(before: &str, job: &str, pairs: usize) -> f64 {
    let args = format!("run {job} -e seq --print json");
    let seconds = |program: &str| number(&json_of(program, &args)["seconds"]);
    median_of(pairs, || seconds(before) / seconds(THIS_BUILD))
}

//! Rules of many states, beside the `ghost` kernel and on two threads.
//!
//! `GOL_BASELINE` names another build of gol-bench, whose `ghost` then stands for 1.

use std::process::ExitCode;

use gol_bench::CommandLine;
use gol_core::GridRule;

use crate::program::{THIS_BUILD, json_of, median_of, number};

const PAIRS: usize = 21;
const SOUP: &str = "--size 1024 --seed 1";

const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

/// gol-bench with Wireworld as a user would write it, under the name `Matching`.
pub(crate) fn command_line() -> ExitCode {
    let rule = GridRule::counting("Matching", 4, HEAD, |cell, heads| match (cell, heads) {
        (HEAD, _) => TAIL,
        (TAIL, _) => WIRE,
        (WIRE, 1 | 2) => HEAD,
        (other, _) => other,
    });
    CommandLine::new().rule(rule, 4).main()
}

pub(crate) fn beside_ghost() {
    let baseline = std::env::var("GOL_BASELINE").unwrap_or(THIS_BUILD.into());
    let with_matching = std::env::current_exe().expect("this program");
    let with_matching = with_matching.to_str().expect("a plain path");
    let seconds = |program: &str, flags: &str| {
        number(
            &json_of(program, &format!("run {SOUP} -g 200 -e seq {flags} --print json"))["seconds"],
        )
    };
    let rules = [
        (THIS_BUILD, "--rule WireWorld"),
        (THIS_BUILD, "--rule /2/3"),
        (with_matching, "--rule Matching"),
    ];

    println!("{SOUP} -g 200 on one thread, over the rate of ghost in {baseline}");
    let others = [(THIS_BUILD, "-k ghost"), (THIS_BUILD, "--rule 345/2/256")];
    for &(program, flags) in rules.iter().chain(&others) {
        let ratio = median_of(PAIRS, || seconds(&baseline, "-k ghost") / seconds(program, flags));
        println!("  {flags}: {ratio:.2}");
    }

    // The first job takes only milliseconds, so the second shows how much starting threads costs.
    for generations in [200, 1000] {
        println!("{SOUP} -g {generations} on two threads");
        for (program, flags) in rules {
            let job = format!("{SOUP} -g {generations} {flags}");
            let record = json_of(program, &format!("scale {job} -e threads -t 2 --format json"));
            let row = record["rows"].as_array().and_then(|rows| rows.last()).expect("a row");
            println!("  {flags}: {}", crate::method::readings(row));
        }
    }
}

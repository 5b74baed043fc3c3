//! The peak memory of a run, as GNU `time` reports it.

use std::process::Command;

use crate::program::THIS_BUILD;

const BITS_IN_A_KIBIBYTE: f64 = 8192.0;

pub(crate) fn peaks() {
    let jobs = [
        (32768.0, "-g 16 -e seq"),
        (32768.0, "-g 16 -e seq --immortal 1%"),
        (16384.0, "-g 3000 -e sparse --immortal 1%"),
    ];
    for (side, flags) in jobs {
        let job = format!("run --size {side} {flags} --print count");
        let mut command = Command::new("time");
        let output = command.args(["-f", "%M", THIS_BUILD]).args(job.split(' ')).output();
        let said = String::from_utf8(output.expect("GNU time").stderr).expect("text");
        let kibibytes: f64 = said.trim().parse().expect("a number alone");
        println!("{job}: {:.1} bits a cell", kibibytes * BITS_IN_A_KIBIBYTE / (side * side));
    }
}

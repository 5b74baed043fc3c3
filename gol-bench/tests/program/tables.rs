use crate::Desk;

const QUICK: &str = "--size 32 -g 4 --rounds 6";

#[test]
fn the_flags_of_a_table_reach_a_saved_run() {
    let desk = Desk::new();
    let brief = desk.run(&format!("scale {QUICK} --threads 1,2 --save run.json")).exits(0).out;
    assert!(!brief.contains("Machine:") && !brief.contains('\x1B'), "{brief}");

    desk.run("report run.json --verbose").exits(0).says("Machine:").says("Baseline:");
    desk.run("report run.json --columns rate").exits(0).says("G updates/s");
    desk.run("report run.json --columns colour").exits(2).says("karp-flatt");
    desk.run("report run.json --columns rate --format csv").exits(0).says("has no effect");
    desk.run("report run.json --layout classic --format csv").exits(0).says(",efficiency_2,");
    desk.run("report run.json --layout classic --adjust").exits(0).says("Adjusted efficiency");
}

#[test]
fn a_job_of_ones_own_says_how_to_keep_the_slow_kernels() {
    let desk = Desk::new();
    let kernels = "--kernels naive,ghost,auto";
    desk.run(&format!("compare {QUICK}")).exits(0).says(kernels);
    desk.run(&format!("compare {QUICK} {kernels}")).exits(0).says("ghost");
}

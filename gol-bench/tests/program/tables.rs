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

#[test]
fn a_run_that_was_saved_as_version_1_gives_its_table() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1.json");
    let record = gol_bench::Record::open(sample.as_ref()).unwrap();
    let row = record.rows().iter().find(|row| row.engine == "threads").unwrap();
    assert_eq!(row.samples[0], 0.000085549);
    assert!(record.render(gol_bench::Format::Markdown).contains("threads"));
}

#[test]
fn an_overview_times_only_what_it_shows_on_one_screen() {
    let desk = Desk::new();
    let shown = desk.run("compare -t 2 --rounds 1 --save run.json").exits(0).says("fork and join");
    assert!(shown.out.lines().count() <= 40, "{}", shown.out);
    let run: serde_json::Value = serde_json::from_str(&desk.read("run.json")).unwrap();
    let rows_at =
        |side: u64| run["rows"].as_array().unwrap().iter().filter(move |it| it["width"] == side);
    assert_eq!((rows_at(256).count(), rows_at(2048).count()), (3 + 6, 1 + 5));
}

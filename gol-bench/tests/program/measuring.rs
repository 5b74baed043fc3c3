use crate::Desk;

#[test]
fn compare_crosses_its_lists_and_every_row_agrees() {
    let lists =
        "--size 20,70x9 --engine threads,sparse --kernels naive,bits --depth 1,3 --threads 2..3";
    let json =
        Desk::new().run(&format!("compare {lists} -g 5 --rounds 6 --format json")).exits(0).json();
    let rows = json["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 2 * 2 * (1 + 2 * 2 + 2));
    for row in rows {
        let first = rows.iter().find(|other| other["width"] == row["width"]).unwrap();
        assert_eq!(
            (&row["digest"], row["samples"].as_array().unwrap().len()),
            (&first["digest"], 6)
        );
        assert_eq!(row["efficiency"].is_null(), row["engine"] == "sparse");
    }
    assert_eq!((rows[0]["threads"].as_u64(), rows[0]["speedup"].as_f64()), (Some(1), Some(1.0)));
}

#[test]
fn too_few_cpus_are_inconclusive_and_report_repeats_the_table() {
    let desk = Desk::new();
    let shown = desk.run("scale --size 32 -g 4 --rounds 6 --require 1%@4000 --estimate --save run.json --plot run.svg").exits(3);
    assert_eq!(
        desk.run("report run.json --plot again.svg")
            .exits(3)
            .says("4000 CPUs")
            .says("estimate")
            .out,
        shown.out
    );
    assert_eq!(desk.read("again.svg"), desk.read("run.svg"));
    desk.run("report run.json run.json").exits(0).says("within noise");
}

#[test]
fn a_weak_sweep_keeps_the_cells_of_a_thread() {
    let json = Desk::new()
        .run("scale --weak --size 30 -e rayon -t 1,4,9 -g 2 --rounds 1 --format json")
        .json();
    let sides: Vec<_> = json["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["height"].as_u64().unwrap())
        .collect();
    assert_eq!(sides, [30, 30, 60, 90]);
}

#[test]
fn a_version_1_run_opens_whole() {
    let desk = Desk::new();
    let saved = include_str!("../samples/version-1.json");
    std::fs::write(desk.path("run.json"), saved).unwrap();
    let mut before: serde_json::Value = serde_json::from_str(saved).unwrap();
    let after = desk.run("report run.json --format json").json();

    // The first release gave this speedup the interval of another quantity. By hand, the two
    // medians' margins make it [0.0459, 0.1234].
    let corrected = &after["rows"][1];
    for (end, by_hand) in [0.0459, 0.1234].into_iter().enumerate() {
        let speedup = corrected["speedup_interval"][end].as_f64().unwrap();
        assert!((speedup - by_hand).abs() < 1e-4, "{speedup}");
        before["rows"][1]["speedup_interval"][end] = speedup.into();
        before["rows"][1]["efficiency_interval"][end] = (speedup / 2.0).into();
    }

    for (index, row) in before["rows"].as_array().unwrap().iter().enumerate() {
        let opened = &after["rows"][index];
        for (key, value) in row.as_object().unwrap() {
            assert_eq!(opened[key], *value, "{key} of row {index}");
        }
        for key in ["adjusted_efficiency", "adjusted_efficiency_interval", "losses", "cause"] {
            assert_eq!(opened.get(key), Some(&serde_json::Value::Null), "{key} of row {index}");
        }
    }
    assert_eq!(after["machine"], before["machine"]);
    assert_eq!(after["workloads"], before["workloads"]);
}

#[test]
fn a_version_1_run_with_programs_and_probes_opens_whole_and_is_saved_as_version_2() {
    let desk = Desk::new();
    let saved = include_str!("../samples/version-1-probed.json");
    std::fs::write(desk.path("old.json"), saved).unwrap();
    let before: serde_json::Value = serde_json::from_str(saved).unwrap();
    let after = desk.run("report old.json --format json --save new.json").exits(1).json();

    let kept = "engine kernel threads depth generations status failure digest command samples probes \
                median median_interval rate speedup speedup_interval efficiency efficiency_interval \
                adjusted_efficiency adjusted_efficiency_interval self_efficiency timing busy_cpus \
                start_up_seconds process_seconds cpu_over_wall peak_memory_bytes wait_share";
    for list in ["rows", "one_cpu_rows", "estimates"] {
        for (index, row) in before[list].as_array().unwrap().iter().enumerate() {
            for key in kept.split(' ') {
                assert_eq!(after[list][index][key], row[key], "{key} of {list} {index}");
            }
        }
    }
    for key in [
        "machine",
        "workloads",
        "allowance",
        "rounds",
        "requirement",
        "cpus",
        "date",
        "command",
        "baseline",
    ] {
        assert_eq!(after[key], before[key], "{key}");
    }
    for (index, verdict) in before["verdicts"].as_array().unwrap().iter().enumerate() {
        assert_eq!(after["verdicts"][index]["verdict"], verdict["verdict"]);
    }
    let spec =
        ["version", "engines", "kernels", "programs", "threads", "generations", "rounds_asked"];
    let wanted = serde_json::json!([
        2,
        ["threads"],
        ["ghost"],
        ["seq", "good", "serial", "gone"],
        [2],
        60,
        6
    ]);
    assert_eq!(serde_json::json!(spec.map(|key| &after[key])), wanted);
    assert_eq!(desk.run("report new.json --format json").json(), after);
}

#[test]
fn a_version_2_run_opens_whole() {
    let desk = Desk::new();
    let saved = include_str!("../samples/version-2.json");
    std::fs::write(desk.path("run.json"), saved).unwrap();
    let before: serde_json::Value = serde_json::from_str(saved).unwrap();
    let after = desk.run("report run.json --format json").json();
    let follows_from_the_samples = ["rows", "one_cpu_rows", "verdicts", "warnings", "reasons"];
    for (key, value) in before.as_object().unwrap() {
        assert!(follows_from_the_samples.contains(&key.as_str()) || after[key] == *value, "{key}");
    }
    for list in ["rows", "one_cpu_rows"] {
        for (index, row) in before[list].as_array().unwrap().iter().enumerate() {
            for key in
                ["engine", "samples", "probes", "profile", "efficiency_interval", "visible_cpus"]
            {
                assert_eq!(after[list][index][key], row[key], "{key} of {list} {index}");
            }
        }
    }
}

#[test]
fn a_requirement_that_nothing_is_held_to_never_exits_with_0() {
    let desk = Desk::new();
    let job = "scale --size 16 -g 2 --rounds 1";
    desk.run(&format!("{job} -e seq --estimate --require 75%@4")).exits(2).says("never judged");

    let mut run = desk.run(&format!("{job} -e seq --format json")).exits(0).json();
    run["requirement"] = serde_json::json!({"efficiency": 0.75, "threads": 4});
    std::fs::write(desk.path("run.json"), run.to_string()).unwrap();
    desk.run("report run.json").exits(3).says("has no verdict");
}

#[test]
fn advice_is_a_flag() {
    Desk::new().run("scale --size 16 -g 2 --rounds 1 -t 1").says("; try --rounds 6");
}

#[test]
fn mistakes_are_refused_before_anything_is_timed() {
    let desk = Desk::new();
    for (args, words) in [
        ("--threads 1,,2", "1,2,4"),
        ("--threads 4..1", "1..16"),
        ("--engines fast", "choose from"),
        ("--require 75@4", "75%@4"),
        ("--save no/run.json", "cannot be written"),
        ("--plot a.jpg", ".svg, .pdf or .png"),
        ("--panel time", "--plot"),
        ("--plot a.pdf --panel losses --threads 1", "two threads or more"),
        ("--plot a.pdf --panel efficiency --engines seq", "needs a parallel contender"),
        ("--exec ./life", "NAME=COMMAND"),
        ("--exec a=b --baseline c", "no program or engine"),
    ] {
        desk.run(&format!("scale --size 99 -g 99999999999999 {args}")).exits(2).says(words);
    }
}

#[test]
fn blocks_are_timed_with_the_kernel_that_they_run() {
    let desk = Desk::new();
    let job = "compare --size 20 -g 2 -t 2 --rounds 1 --format json";
    let rows = |flags: &str| {
        let json = desk.run(&format!("{job} {flags}")).exits(0).json();
        let name = |row: &serde_json::Value| format!("{}/{}", row["engine"], row["kernel"]);
        let names: Vec<String> = json["rows"].as_array().unwrap().iter().map(name).collect();
        names.join(" ").replace('"', "")
    };
    assert_eq!(rows("-e blocks"), "seq/ghost blocks/ghost");
    assert_eq!(rows("-e blocks -k ghost,bits"), "seq/ghost blocks/ghost");
    assert_eq!(rows("-e tasks,blocks -k bits"), "seq/bits tasks/bits seq/ghost blocks/ghost");
    desk.run(&format!("{job} -e tasks -k bits --baseline blocks")).exits(2).says("blocks/ghost");

    // Unasked, they bring in no slow kernel.
    assert!(rows("-k bits").ends_with("futures/bits channels/bits tasks/bits"));
    assert!(rows("-k ghost").ends_with("tasks/ghost blocks/ghost"));
}

#[test]
fn bands_and_shapes_are_tried_where_they_are_heeded_and_repeated() {
    let desk = Desk::new();
    let lists =
        "-e threads,rayon,blocks -k ghost --bands-per-thread 1,3 --block-shape rows,columns";
    let job = format!("compare {lists} --size 24 -g 2 -t 2 --rounds 1 --save run.json");
    desk.run(&job).exits(0).says("bands  shape");
    let json = desk.run("scale --like run.json --format json").exits(0).json();
    let name = |row: &serde_json::Value| {
        format!("{}/{}/{}", row["engine"], row["bands_per_thread"], row["block_shape"])
    };
    let names: Vec<String> = json["rows"].as_array().unwrap().iter().map(name).collect();
    assert_eq!(
        names.join(" ").replace('"', "").replace("/null", ""),
        "seq threads rayon/1 rayon/3 blocks/rows blocks/columns"
    );
    for again in ["--format csv", "--layout classic", "run.json"] {
        desk.run(&format!("report run.json {again}")).exits(0).says("columns");
    }
    desk.run("scale -e threads --block-shape 2 --size 9 -g 1 --rounds 1").says("has no effect");
}

#[test]
fn a_break_even_is_saved_shown_again_and_repeated() {
    let desk = Desk::new();
    let job = "compare --break-even --require 90% --size 8,16 -g 3 -t 2 --rounds 1";
    let shown = desk.run(&format!("{job} --save run.json")).exits(0).says("90% efficient");
    assert_eq!(desk.run("report run.json").exits(0).out, shown.says("ghost kernel").out);
    let again = desk.run("compare --like run.json --format json").exits(0).json();
    assert_eq!(again["break_even"], 0.9);
    assert_eq!(again["break_evens"].as_array().unwrap().len(), 6);
    desk.run("compare --like run.json --require 50%").exits(0).says("50% efficient");

    desk.run("compare --require 50%").exits(2).says("needs --break-even");
    desk.run("compare --break-even --exec mine=true").exits(2).says("{threads}");
    desk.run("compare --break-even -t 1").exits(2).says("two threads or more");
    desk.run("compare --break-even --require 75%@4").exits(2).says("with -t");
}

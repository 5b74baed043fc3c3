//! Tables of what a student brings: a rule, arithmetic, a kind of cell, or a plain function.

use gol_bench::{Experiment, Format, NamedEngine, Program, Record, Row, Status, Workload};
use gol_core::kernel::{self, Builtin};
use gol_core::{
    Board, Cell, Control, Engine, Error, Grid, GridEdges, GridEngine, GridRule, Outcome, Plan,
    Rule, Settings, Size, Soup, reference,
};

fn size() -> Size {
    Size::new(24, 20).unwrap()
}

fn quick(workload: Workload) -> Experiment {
    Experiment::scale(workload).threads([2]).generations(3).rounds(1)
}

fn on_a_board() -> Experiment {
    quick(Workload::soup(Soup::new(1), size()))
}

fn heat() -> Grid<f32> {
    let rule = GridRule::new("heat", |cell: f32, around| (cell + around[1] + around[4]) / 3.0);
    Grid::random(rule, size(), 1, &[0.0, 1.0]).unwrap().with_edges(GridEdges::Mirrored)
}

fn ours(name: &str) -> NamedEngine {
    name.parse().unwrap()
}

/// Each row as `engine/kernel@threads status < baseline`.
fn outline(record: &Record) -> Vec<String> {
    let json: serde_json::Value = serde_json::from_str(&record.render(Format::Json)).unwrap();
    let line = |(row, saved): (&Row, &serde_json::Value)| {
        let baseline = &record.rows()[saved["baseline"].as_u64().unwrap() as usize].engine;
        let kernel = row.kernel.as_deref().unwrap_or("-");
        format!("{}/{kernel}@{} {} < {baseline}", row.engine, row.threads, row.status)
    };
    record.rows().iter().zip(json["rows"].as_array().unwrap()).map(line).collect()
}

/// An engine that is a function, and never looks at its kernel.
struct ByHand(Settings, fn(&mut Board, u64) -> Result<(), Error>);

impl Engine for ByHand {
    fn advance(&self, board: &mut Board, count: u64, _: &Control) -> Result<Outcome, Error> {
        self.1(board, count)?;
        Ok(Outcome::new(count, self.0.threads().unwrap()))
    }
}

fn sequential(name: &str, advance: fn(&mut Board, u64) -> Result<(), Error>) -> NamedEngine {
    NamedEngine::sequential(name, move |settings| ByHand(settings, advance))
}

fn parallel(name: &str, advance: fn(&mut Board, u64) -> Result<(), Error>) -> NamedEngine {
    NamedEngine::parallel(name, move |settings| ByHand(settings, advance))
}

fn eastward(board: &mut Board, generations: u64) -> Result<(), Error> {
    reference::advance_with(board, generations, &|_, [_, _, _, west, ..]| west)
}

#[test]
fn a_variants_table_names_it_and_its_reference() {
    let deadly = kernel::from_fn("deadly", |_, _| Cell::Dead);
    let run = |kernel| on_a_board().engine(ours("seq")).kernel(kernel).run().unwrap();

    let record = run(deadly.clone());
    assert_eq!(record.rows()[0].variant.as_deref(), Some("deadly"));
    for text in [record.render(Format::Table), record.render(Format::Markdown), record.plot()] {
        assert!(text.contains("variant deadly") && !text.contains("B3/S23"), "{text}");
        assert!(text.contains("the reference running the same function"), "{text}");
    }

    let held = run(deadly.clone().held_to(Rule::CONWAY));
    assert_eq!((held.rows()[0].status, &held.rows()[0].variant), (Status::Wrong, &None));
    let rightly_held = run(deadly.held_to("B/S".parse().unwrap()));
    assert!(rightly_held.all_right());
    assert!(rightly_held.render(Format::Table).contains("against the reference for B/S"));
}

#[test]
fn an_engine_called_seq_is_checked_beside_ours() {
    let experiment = on_a_board().engine(sequential("seq", eastward)).engine(ours("threads"));
    let record = experiment.kernel(Builtin::GHOST).run().unwrap();
    let rows =
        ["gol-seq/ghost@1 ok < gol-seq", "seq/own@1 WRONG < seq", "threads/ghost@2 ok < gol-seq"];
    assert_eq!(outline(&record), rows);
    assert!(!record.all_right());
}

#[test]
fn an_engines_error_costs_only_its_own_rows() {
    let refusing = sequential("refusing", |_, _| Err(Error::Invalid("not today".into())));
    let starved = sequential("starved", |_, _| Err(Error::OutOfMemory { bytes: 1 }));
    let unbuilt = NamedEngine::sequential("unbuilt", |_| -> ByHand { panic!("no parts") });
    let experiment = on_a_board().engine(refusing).engine(starved).engine(unbuilt);
    let record = experiment.engine(ours("rayon")).run().unwrap();

    let statuses: Vec<Status> = record.rows().iter().map(|row| row.status).collect();
    assert_eq!(
        statuses,
        [Status::Ok, Status::Crashed, Status::Crashed, Status::Crashed, Status::Ok]
    );
    assert_eq!(record.rows()[1].failure.as_deref(), Some("not today"));
}

#[test]
fn own_arithmetic_is_measured_against_its_like_and_not_against_our_kernel() {
    let mine = parallel("mine", reference::advance);
    let plain = sequential("plain", reference::advance);
    let outline_of = |experiment: Experiment| outline(&experiment.run().unwrap());
    let with_bits = || on_a_board().kernel(Builtin::BITS).engine(mine.clone());

    assert_eq!(
        outline_of(with_bits().kernel(Builtin::GHOST)),
        [
            "seq/bits@1 ok < seq",
            "mine/own@2 ok < mine",
            "seq/ghost@1 ok < seq",
            "mine/own@1 ok < mine"
        ]
    );
    assert_eq!(
        outline_of(with_bits().engine(plain.clone())),
        ["seq/bits@1 ok < seq", "mine/own@2 ok < plain", "plain/own@1 ok < plain"]
    );
    assert_eq!(
        outline_of(with_bits().baseline("seq")),
        ["seq/bits@1 ok < seq", "mine/own@2 ok < seq"]
    );

    let follower = NamedEngine::parallel("follower", gol_threads::GameOfLife::new);
    assert_eq!(
        outline_of(on_a_board().kernel(Builtin::BITS).engine(follower)),
        ["seq/bits@1 ok < seq", "follower/bits@2 ok < seq"]
    );
}

#[test]
fn an_own_reference_decides_what_is_right() {
    let experiment = on_a_board()
        .engine(parallel("variant", eastward))
        .engine(NamedEngine::parallel_fn("life", |board, count, _| {
            reference::advance(board, count).unwrap();
        }))
        .engine(sequential("plain", eastward));
    let record = experiment.clone().reference_engine(sequential("east", eastward)).run().unwrap();
    let rows = ["variant/own@2 ok < plain", "life/own@2 WRONG < plain", "plain/own@1 ok < plain"];
    assert_eq!(outline(&record), rows);
    assert!(record.render(Format::Table).contains("the rule of the reference \"east\""));

    let broken = sequential("broken", |_, _| panic!("oops"));
    let error = experiment.reference_engine(broken).run().unwrap_err();
    assert!(error.to_string().starts_with("the reference \"broken\" failed"), "{error}");
}

struct InTurn(Settings);

impl GridEngine<f32> for InTurn {
    fn advance_grid(
        &self,
        grid: &mut Grid<f32>,
        count: u64,
        it: &Control,
    ) -> Result<Outcome, Error> {
        Plan::new(grid, count, &self.0)?.run_in_turn(grid, it)
    }
}

#[test]
fn a_grid_gets_a_table_reasons_and_timelines_that_can_be_saved() {
    let record = quick(Workload::grid("a soup", heat())).with_timelines().run().unwrap();
    assert_eq!(
        outline(&record),
        ["seq/grid@1 ok < seq", "threads/grid@2 ok < seq", "rayon/grid@2 ok < seq"]
    );
    assert_eq!((record.reasons().len(), record.timelines().count()), (2, 2));
    let table = record.render(Format::Table);
    assert!(table.contains("24x20, a soup, variant heat, mirrored edges"), "{table}");

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), record.render(Format::Json)).unwrap();
    assert_eq!(Record::open(file.path()).unwrap().render(Format::Table), table);
}

#[test]
fn a_wrong_grid_is_told_by_its_first_wrong_cell() {
    let careless = NamedEngine::sequential_fn("careless", |grid: &mut Grid<f32>, count| {
        reference::advance_grid(grid, count).unwrap();
        grid.set(5, 2, 9.0);
    });
    let experiment = quick(Workload::grid("a soup", heat())).engine(careless);
    let record = experiment.engine(NamedEngine::parallel_on_grids("bands", InTurn)).run().unwrap();
    let rows = ["seq/grid@1 ok < seq", "careless/own@1 WRONG < careless", "bands/grid@2 ok < seq"];
    assert_eq!(outline(&record), rows);
    let failure = record.rows()[1].failure.as_deref().unwrap();
    assert!(failure.contains("has 9.0 for") && failure.contains("row 2, column 5"), "{failure}");
}

#[test]
fn any_state_is_held_to_its_sequential_function() {
    let add = |state: &mut u64, count: u64, _: usize| *state += count;
    let record = quick(Workload::state("a counter", 0u64, Size::new(1, 1).unwrap()))
        .engine(NamedEngine::parallel_fn("twice", |it: &mut u64, count, n| *it += count * n as u64))
        .engine(NamedEngine::sequential_fn("plain", move |state, count| add(state, count, 1)))
        .engine(NamedEngine::parallel_fn("right", add))
        .threads([2, 3])
        .run()
        .unwrap();
    let outline = outline(&record);
    assert_eq!(outline[..2], ["twice/own@2 WRONG < plain", "twice/own@3 WRONG < plain"]);
    assert_eq!(
        outline[2..],
        ["plain/own@1 ok < plain", "right/own@2 ok < plain", "right/own@3 ok < plain"]
    );
    assert!(record.render(Format::Table).contains("against plain on one thread"));
}

#[test]
fn what_does_not_fit_a_workload_is_refused_by_name() {
    let grid = || Workload::grid("a soup", heat());
    let of_bytes = NamedEngine::sequential_fn("bytes", |_: &mut Vec<u8>, _| ());
    let program = Program::new("outsider", "true").unwrap();
    let fickle = GridRule::new("fickle", |_, _| fastrand::f32());
    let mut estimated = quick(grid());
    estimated.spec.estimate = true;
    let refusals = [
        (quick(grid()).engine(of_bytes.clone()), "Vec<u8>`, but the workload has"),
        (on_a_board().engine(of_bytes.clone()), "\"bytes\" takes"),
        (quick(grid()).reference_engine(of_bytes), "\"bytes\" takes"),
        (quick(grid()).engine(ours("sparse")), "\"sparse\" advances"),
        (quick(Workload::state("a number", 1, size())), "parallel_fn"),
        (
            quick(Workload::state("a board", Board::new(size()).unwrap(), size())),
            "`Workload::board`",
        ),
        (quick(grid()).engine(parallel("mine", eastward)), "parallel_on_grids"),
        (quick(Workload::grid("a soup", heat().with_rule(fickle))), "another answer each time"),
        (quick(grid()).program(program.clone()), "only a board"),
        (quick(grid()).reference(program), "only a board"),
        (quick(grid()).kernel(Builtin::GHOST), "a kernel advances only boards"),
        (estimated, "only for boards"),
        (quick(grid().with_rule(Rule::CONWAY)), "give a grid its own"),
        (Experiment::weak(grid()), "needs a soup"),
    ];
    for (experiment, words) in refusals {
        let error = experiment.run().unwrap_err().to_string();
        assert!(error.contains(words), "{words:?} in {error:?}");
    }
}

#[test]
fn own_arithmetic_is_judged_by_its_widest_run_and_under_each_variant() {
    let hybrid = NamedEngine::parallel("hybrid", |settings| -> Box<dyn Engine> {
        match settings.threads() {
            Some(1) => Box::new(gol_seq::GameOfLife::new(settings)),
            _ => Box::new(ByHand(settings, reference::advance)),
        }
    });
    let deadly = kernel::from_fn("deadly", |_, _| Cell::Dead);
    let experiment = on_a_board().kernel(Builtin::GHOST).kernel(deadly).engine(hybrid);
    let record = experiment.run().unwrap();
    let rows = record.rows().iter().filter(|row| row.threads == 2);
    let rows: Vec<_> =
        rows.map(|it| (it.kernel.as_deref(), it.variant.as_deref(), it.status)).collect();
    assert_eq!(
        rows,
        [(Some("own"), None, Status::Ok), (Some("own"), Some("deadly"), Status::Wrong)]
    );
}

#[test]
fn a_function_that_panics_costs_only_the_rows_of_its_kernel() {
    let fragile = kernel::from_fn("fragile", |_, _| panic!("boom"));
    let record = on_a_board().engine(ours("seq")).kernel(fragile).kernel(Builtin::GHOST).run();
    assert_eq!(outline(&record.unwrap()), ["seq/fragile@1 CRASHED < seq", "seq/ghost@1 ok < seq"]);
}

#[test]
fn a_wrong_answer_on_the_one_thread_that_was_not_asked_for_is_told() {
    let record = quick(Workload::state("a counter", 0usize, size()))
        .engine(NamedEngine::sequential_fn("plain", |count: &mut usize, _| *count = 2))
        .engine(NamedEngine::parallel_fn("odd", |count: &mut usize, _, threads| *count = threads))
        .run()
        .unwrap();
    let is_told = |warning: &gol_bench::Note| warning.text.contains("failed: odd (WRONG");
    assert!(!record.all_right() && record.render(Format::Table).contains("WRONG: odd on 1 thread"));
    assert!(record.warnings().iter().any(is_told), "{:?}", record.warnings());
}

#[test]
fn every_mixture_of_contenders_and_baselines_has_a_baseline_on_one_thread() {
    let engines = [
        parallel("mine", reference::advance),
        sequential("seq", reference::advance),
        ours("rayon"),
    ];
    for chosen in 1..8 {
        for baseline in [None, Some("seq"), Some("mine"), Some("gol-seq"), Some("rayon/naive")] {
            let mut experiment =
                on_a_board().kernel(Builtin::GHOST).kernel(Builtin::BITS).depths([1, 2]);
            for (index, engine) in engines.iter().enumerate() {
                if chosen & (1 << index) != 0 {
                    experiment = experiment.engine(engine.clone());
                }
            }
            if let Some(name) = baseline {
                experiment = experiment.baseline(name);
            }
            experiment.spec.estimate = chosen == 1;
            let is_known = match baseline {
                Some("mine") => chosen & 1 != 0,
                Some("gol-seq") => chosen & 2 != 0,
                _ => true,
            };
            let Ok(record) = experiment.run() else {
                assert!(!is_known, "{chosen} {baseline:?}");
                continue;
            };
            assert!(record.all_right() && record.rows().iter().all(|row| row.speedup.is_some()));
        }
    }
}

#[test]
fn a_saved_variant_is_not_repeated_without_its_reference() {
    let east = sequential("east", eastward);
    let saved = on_a_board().engine(east.clone()).reference_engine(east.clone()).run().unwrap();
    let again = on_a_board().engine(east.clone()).like(&saved);
    assert!(again.run().unwrap_err().to_string().contains("a reference of its own"));
    assert!(again.reference_engine(east).run().unwrap().all_right());
}

#[test]
fn own_arithmetic_is_noticed_though_the_widest_run_fails() {
    let even = NamedEngine::parallel("even", |settings| {
        assert_eq!(size().height() % settings.threads().unwrap(), 0);
        ByHand(settings, reference::advance)
    });
    let outline = outline(&on_a_board().engine(even).threads([1, 2, 3]).run().unwrap());
    assert_eq!(
        outline[1..],
        ["even/own@1 ok < even", "even/own@2 ok < even", "even/own@3 CRASHED < even"]
    );
}

#[test]
fn an_engine_for_grids_is_its_own_baseline_on_a_plain_state() {
    let record = quick(Workload::state("a plate", heat(), size()))
        .engine(NamedEngine::parallel_on_grids::<f32, _>("mine", gol_threads::GameOfLife::new))
        .run();
    assert_eq!(outline(&record.unwrap()), ["mine/own@2 ok < mine", "mine/own@1 ok < mine"]);
}

#[test]
fn a_function_that_fails_at_once_is_not_asked_for_the_right_answer() {
    let record = quick(Workload::state("a counter", 0u64, size()))
        .engine(NamedEngine::parallel_fn("broken", |_: &mut u64, _, _| panic!("boom")))
        .engine(NamedEngine::parallel_fn("sound", |sum: &mut u64, count, _| *sum += count))
        .run()
        .unwrap();
    assert_eq!(outline(&record)[..2], ["broken/own@2 CRASHED < broken", "sound/own@2 ok < sound"]);
    assert!(record.render(Format::Table).contains("against sound on one thread"));
}

#[test]
fn a_nan_that_appears_late_is_blamed_on_no_contender() {
    let roots = |value: &mut f64, count| (0..count).for_each(|_| *value = value.sqrt() - 2.0);
    let experiment = quick(Workload::state("one", 1.0, size()))
        .engine(NamedEngine::sequential_fn("roots", roots));
    assert!(experiment.run().unwrap_err().to_string().contains("with a NaN"));
}

#[test]
fn two_variants_of_one_name_each_have_their_own_answer() {
    let record = on_a_board()
        .engine(ours("seq"))
        .kernel(kernel::from_fn("mine", |_, _| Cell::Dead))
        .kernel(kernel::from_fn("mine", |_, _| Cell::Alive))
        .run();
    assert_eq!(outline(&record.unwrap()), ["seq/mine@1 ok < seq"; 2]);
}

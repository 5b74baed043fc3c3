//! What is shown of variants, and of rows that have no kernel, on made-up timings.

use gol_core::timeline::Timeline;
use gol_sheet::Format;

use crate::made_up::{changed, made_up, redone};
use crate::{Difference, Record, RowSamples, Samples, Spec, TableLayout, TableOptions, timeline};

/// A grid, on gol-seq and on two threads.
fn grid(rule: &str) -> Record {
    redone(made_up(&[(2, [5.0; 6])]), |spec, record| {
        let workload = &mut spec.workloads[0];
        workload.source = "a soup of 3 states".into();
        workload.edges = "mirrored".into();
        workload.variant = Some(format!("variant {rule}"));
        for row in &mut record.rows {
            row.kernel = Some(RowSamples::GRID_KERNEL.into());
            row.variant = Some(rule.into());
            row.checked_against = Some("the plain reference".into());
        }
    })
}

/// Two grids of one size.
fn heat_and_brain() -> Record {
    redone(grid("heat"), |spec, record| {
        let brain = grid("brain");
        spec.workloads.extend(brain.spec.workloads);
        for row in brain.samples.rows {
            record.rows.push(RowSamples { workload: 1, baseline: Some(2), ..row });
        }
    })
}

fn classic(format: Format) -> TableOptions {
    TableOptions::new(format).layout(TableLayout::Classic)
}

/// Every table that `record` has for people.
fn tables(record: &Record) -> Vec<String> {
    vec![
        record.render(Format::Table),
        record.render_with(&TableOptions::new(Format::Table).verbose()),
        record.render_with(&classic(Format::Table)),
        record.render_with(&TableOptions::new(Format::Table).with_losses()),
        record.render_changes(record, Format::Table),
    ]
}

/// Whether some line of `table` starts with these words.
fn has_row(table: &str, words: &str) -> bool {
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    table.lines().any(|line| squeezed(line).starts_with(words))
}

#[test]
fn every_table_names_the_variant_and_its_reference() {
    let record = grid("heat");
    for table in tables(&record) {
        assert!(table.contains("variant heat"), "{table}");
        assert!(table.contains("against the plain reference"), "{table}");
        assert!(!table.contains(" own"), "{table}");
    }
    assert!(record.render_with(&classic(Format::Csv)).ends_with(",heat,,\n"));
    assert!(record.render_changes(&grid("brain"), Format::Csv).ends_with(",brain,heat,,\n"));

    let latex = record.render_changes(&grid("brain"), Format::Latex);
    let caption = latex.lines().find(|line| line.starts_with(r"\caption")).unwrap();
    assert!(caption.contains("variant heat") && caption.contains("variant brain"), "{caption}");
}

#[test]
fn a_narrow_terminal_does_not_cut_the_name_out() {
    for options in [TableOptions::new(Format::Table), classic(Format::Table)] {
        let table = grid("brians-brain").render_with(&options.width(70));
        assert!(table.contains("brians-brain"), "{table}");
    }
}

#[test]
fn workloads_of_one_size_are_told_apart() {
    let record = heat_and_brain();
    for table in tables(&record) {
        for rule in ["heat", "brain"] {
            assert!(has_row(&table, &format!("threads variant {rule}")), "{rule} in\n{table}");
        }
    }
    assert_ne!(record.verdicts()[0].contender, record.verdicts()[1].contender);
    assert!(record.render(Format::Table).contains("At 1000x1000 (variant brain, mirrored edges),"));
}

#[test]
fn own_arithmetic_is_told_from_our_kernel() {
    let record = changed(made_up(&[(2, [5.0; 6]), (2, [4.0; 6])]), |record| {
        record.rows[2].kernel = Some(RowSamples::OWN_KERNEL.into());
    });
    for table in [
        record.render(Format::Table),
        record.render_with(&classic(Format::Table)),
        record.render_changes(&record, Format::Table),
    ] {
        assert!(has_row(&table, "threads bits") && has_row(&table, "threads own"), "{table}");
    }
}

#[test]
fn another_grid_is_another_workload_though_it_has_no_digest() {
    let changes: [fn(&mut Spec, &mut Samples); 2] =
        [|spec, _| spec.workloads[0].source = "a hot spot".into(), |_, it| it.rows[1].height = 500];
    for change in changes {
        let differences = redone(grid("heat"), change).differences_from(&grid("heat"));
        assert_eq!(differences, [Difference::Workload]);
    }
}

#[test]
fn a_timeline_names_the_variant_of_its_own_row() {
    let picture = |record: Record| {
        let record = changed(record, |it| it.rows[1].timeline = Some(Timeline::default()));
        timeline::svg(&record.timeline_charts())
    };
    assert!(picture(grid("heat")).contains("It ran variant heat."));

    let beside_a_variant = changed(grid("heat"), |it| it.rows[1].variant = None);
    assert!(!picture(beside_a_variant).contains("heat"));
}

//! The reports, on made-up timings.

mod break_even;
mod changes;
mod tables;
mod variants;

use gol_sheet::Format;

use crate::made_up::{changed, made_up, steady};
use crate::{Record, TableLayout, TableOptions};

fn record() -> Record {
    made_up(&[(2, [5.0; 6]), (4, [2.5, 2.5, 2.0, 2.5, 2.5, 4.0])])
}

#[test]
fn every_format_shows_the_same_figures() {
    for format in [Format::Table, Format::Markdown, Format::Latex] {
        let text = record().render_with(&TableOptions::new(format).verbose()).replace('\\', "");
        for part in [
            "2500 [2000, 4000]",
            "3.20 [2.00, 4.00]",
            "80.0 [50.0, 100.0]",
            "seq / bits, 8.00 s",
            "75%@4 INCONCLUSIVE",
        ] {
            assert!(text.contains(part), "{part} in\n{text}");
        }
    }
    let csv = record().render(Format::Csv);
    assert_eq!(csv.lines().count(), 4);
    assert!(
        csv.contains("\nthreads,bits,4,,1000,1000,8000,ok,2.5,2,4,3.2,2,4,0.8,0.5,1,"),
        "{csv}"
    );
}

#[test]
fn a_table_of_16_cpus_fits_80_columns_and_marks_the_rows_that_share_cores() {
    let timings = [1, 2, 4, 8, 16].map(|threads| {
        (threads, [1.01, 1.02, 1.04, 1.05, 1.07, 1.09].map(|slower| slower * 8.0 / threads as f64))
    });
    let record = changed(made_up(&timings), |it| {
        it.machine.processor = "AMD Ryzen 7 5800X 8-Core Processor".into();
        (it.machine.physical_cores, it.machine.usable_cpus) = (8, 16);
        for row in &mut it.rows[1..] {
            row.probes = vec![steady(&vec![8.0; row.threads]); 6];
        }
    });
    for (layout, mark) in [(TableLayout::Rows, " +16 "), (TableLayout::Classic, "p=16+")] {
        let mut options = TableOptions::new(Format::Table).width(80);
        options.layout = layout;
        let text = record.render_with(&options);
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        for part in ["Processor, 8 cores,", " 16 CPUs", mark, "+ more threads than physical cores"]
        {
            assert!(text.contains(part), "{part} in\n{text}");
        }
        assert!(!text.contains("+8") && !text.contains("p=8+"), "{text}");
    }
}

#[test]
fn a_program_is_never_said_to_have_had_more_cpus_than_there_are() {
    let record = changed(made_up(&[(4, [2.5; 6]), (8, [2.6; 6])]), |it| {
        it.rows.iter_mut().for_each(|row| row.command = Some("./life {threads}".into()));
    });
    let words: Vec<_> = record.rows().iter().map(|row| row.threads_in_words()).collect();
    assert_eq!(words, ["1 CPU", "4 CPUs", "8 threads"]);
    assert!(!record.plot().lines().any(|line| line == "CPUs" || line.contains(">CPUs<")));
}

#[test]
fn a_name_stays_text() {
    let record = changed(record(), |record| record.rows[1].engine = "=<b>|\\x{%\u{1B}[2J\n".into());
    // With few columns, the name is not shortened.
    let narrow_latex = TableOptions::new(Format::Latex).columns(["time".parse().unwrap()]);
    for (text, shown) in [
        (record.render(Format::Table), r"=<b>|\x{%\u{1b}[2J\n"),
        (record.render(Format::Csv), "\n'=<b>"),
        (record.render(Format::Markdown), r"=\<b\>\|\\x"),
        (
            record.render_with(&narrow_latex),
            r"=\textless{}b\textgreater{}\textbar{}\textbackslash{}x\{\%",
        ),
    ] {
        assert!(text.contains(shown) && !text.contains('\u{1B}'), "{shown} in\n{text}");
    }
}

//! Changes between two runs of made-up timings.

use gol_exec::Status;
use gol_sheet::Format;

use crate::made_up::{changed, made_up, redone};
use crate::{Difference, Record, Samples, Spec, Trend};

/// 80% efficient on 2 threads, and on 4 too, though there the samples spread widely.
fn before() -> Record {
    made_up(&[(2, [5.0; 6]), (4, [2.5, 2.5, 2.0, 2.5, 2.5, 4.0])])
}

fn trends(old: &Record, new: &Record) -> Vec<Trend> {
    new.changes_from(old).iter().map(|change| change.trend).collect()
}

#[test]
fn a_change_is_beyond_noise_only_if_the_intervals_are_apart() {
    let after = made_up(&[(2, [4.0; 6]), (4, [2.2; 6]), (3, [3.0; 6])]);
    let expected = [Trend::WithinNoise, Trend::Faster, Trend::WithinNoise, Trend::NotComparable];
    assert_eq!(trends(&before(), &after), expected);
    assert!(!after.is_slower_than(&before()));
    assert!(before().is_slower_than(&after));

    let text = after.render_changes(&before(), Format::Markdown);
    for part in ["+25.0", "80.0 to 100", "+20.0", "faster, beyond noise", "only in the new run"] {
        assert!(text.contains(part), "{part} in\n{text}");
    }
    assert!(text.contains("1 of 3 row"), "{text}");
}

#[test]
fn each_runs_own_warnings_stand_under_the_changes() {
    let sound = made_up(&[(2, [5.0; 6])]);
    assert!(!sound.render_changes(&sound, Format::Table).contains("Warning"));
    let inflated = made_up(&[(1, [4.0; 6]), (2, [2.5; 6])]);
    let text = inflated.render_changes(&before(), Format::Table);
    assert!(text.contains("Before: Warning: the times vary widely"), "{text}");
    assert!(text.contains("After: Warning: a baseline that is slower"), "{text}");
    assert_eq!(inflated.warnings_on_changes(&inflated).len(), 1);
}

#[test]
fn an_interval_runs_from_the_worst_case_to_the_best() {
    let old = before();
    let new = made_up(&[(4, [8.0, 8.0, 5.0, 8.0, 8.0, 8.0])]);
    let change = new.changes_from(&old)[1];
    assert_eq!(change.ratio, Some(2.5 / 8.0));
    assert_eq!(change.ratio_interval, Some([2.0 / 8.0, 4.0 / 5.0]));
    assert!(change.is_slower_by(0.19) && !change.is_slower_by(0.21));

    // From 80% [50, 100] to 25% [25, 40].
    let [low, high] = change.efficiency_change_interval.unwrap();
    assert!((change.efficiency_change.unwrap() + 0.55).abs() < 1e-9);
    assert!((low + 0.75).abs() < 1e-9 && (high + 0.1).abs() < 1e-9, "{low} {high}");
}

#[test]
fn a_row_without_a_time_or_an_interval_has_no_trend() {
    let crashed = changed(before(), |record| record.rows[1].status = Status::Crashed);
    assert_eq!(trends(&before(), &crashed)[1], Trend::NotComparable);
    assert!(crashed.render_changes(&before(), Format::Csv).contains("ok, then CRASHED"));

    let brief = changed(before(), |record| record.rows[1].samples.truncate(5));
    assert_eq!(trends(&before(), &brief)[1], Trend::TooFewRounds);

    let idle = changed(before(), |record| record.rows[1].generations = 0);
    assert_eq!(trends(&before(), &idle)[1], Trend::NotComparable);
}

#[test]
fn rows_of_one_key_pair_up_in_order_and_the_rest_come_last() {
    let old = made_up(&[(3, [3.0; 6]), (2, [5.0; 6]), (2, [4.0; 6])]);
    let new = made_up(&[(2, [5.0; 6]), (2, [4.0; 6])]);
    let changes = new.changes_from(&old);
    let ratios: Vec<Option<f64>> = changes.iter().map(|change| change.ratio).collect();
    assert_eq!(ratios, [Some(1.0), Some(1.0), Some(1.0), None]);
    assert_eq!(changes[3].row().threads, 3);
}

#[test]
fn each_other_reason_for_a_change_gets_its_warning() {
    let after =
        |change: fn(&mut Spec, &mut Samples)| redone(before(), change).differences_from(&before());
    assert_eq!(after(|_, it| it.machine.affinity = Some(vec![4, 5, 6, 7])), []);
    assert_eq!(after(|_, it| it.machine.smt = true), [Difference::Machine]);
    assert_eq!(after(|spec, _| spec.workloads[0].digest = "1".into()), [Difference::Workload]);
    assert_eq!(after(|_, it| it.rows[2].generations = 9), [Difference::Generations]);
    assert_eq!(after(|_, it| it.rows[2].baseline = Some(1)), [Difference::Baseline]);
}

#[test]
fn new_columns_follow_those_of_the_first_release() {
    let csv = before().render_changes(&before(), Format::Csv);
    let titles = csv.lines().next().unwrap();
    assert!(
        titles.contains("rate_after_high,ratio,finding,ratio_low,ratio_high,efficiency_before")
    );
}

#[test]
fn the_brackets_of_a_change_are_not_called_a_95_percent_interval() {
    let text = before().render_changes(&before(), Format::Table);
    assert!(text.contains("In brackets: the worst and the best"), "{text}");
    assert!(!text.contains("confidence"), "{text}");
}

#[test]
fn a_row_that_has_gone_wrong_is_the_last_word() {
    let wrong = changed(before(), |record| record.rows[1].status = Status::Wrong);
    let text = wrong.render_changes(&before(), Format::Table);
    assert!(text.ends_with("In the new run, 1 row failed.\n"), "{text}");
    assert!(!before().render_changes(&wrong, Format::Table).contains("failed"));
}

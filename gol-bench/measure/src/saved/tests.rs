use gol_sheet::Format;
use serde_json::{Value, json};

use super::*;
use crate::made_up::made_up;
use crate::samples::Timing;

fn record() -> Record {
    made_up(&[(1, [8.0; 6]), (4, [2.6, 2.7, 2.5, 2.61, 4.0, 2.6])])
}

/// What reading gives, once the value at each JSON pointer has been replaced.
fn damaged(changes: &[(&str, Value)]) -> Result<Record, String> {
    let mut json = serde_json::to_value(record()).unwrap();
    for (pointer, value) in changes {
        *json.pointer_mut(pointer).unwrap() = value.clone();
    }
    Record::from_json(json.to_string().as_bytes())
}

#[test]
fn a_saved_run_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    std::fs::write(&path, format!("\u{FEFF}{}", record().render(Format::Json))).unwrap();
    assert_eq!(Record::open(&path).unwrap(), record());
}

#[test]
fn a_damaged_run_is_refused_with_the_cause() {
    let json = record().render(Format::Json);
    assert!(Record::from_json(&json.as_bytes()[..json.len() / 2]).unwrap_err().contains("damaged"));
    assert!(
        Record::from_json(br#"{"version": 1, "heading": []}"#).unwrap_err().contains("gradebook")
    );
    for (pointer, value, words) in [
        ("/version", json!(3), "newer"),
        ("/version", json!(0), "no version"),
        ("/rows", json!([]), "no rows"),
        ("/requirement/threads", json!(0), "requirement is impossible"),
        ("/rows/2/samples/1", json!(-2.7), "row 3 has a sample that is no time"),
        ("/rows/2/probes/1/after/3", json!(0), "no time"),
        ("/rows/2/later_samples", json!([-1.0]), "no time"),
        ("/rows/2/later_samples", json!([2.0]), "number of probes"),
        ("/rows/2/probes/1", json!({"before": [], "after": []}), "no time"),
        ("/rows/2/probes/1/after", json!([8.0]), "no time"),
        ("/rows/2/probes", json!([{"before": [8.0], "after": [8.0]}]), "number of probes"),
        ("/rows/0/samples", json!([8.0]), "number of samples"),
        ("/rows/1/baseline", json!(3), "no row"),
        ("/rows/1/workload", json!(1), "no workload"),
        ("/rows/0/threads", json!(0), "impossible"),
        ("/rows/0/width", json!(0), "impossible"),
    ] {
        assert!(damaged(&[(pointer, value)]).unwrap_err().contains(words), "{pointer}");
    }
}

#[test]
fn the_probe_of_a_whole_machine_must_have_times() {
    for list in ["/allowance/alone/0", "/allowance/together/0"] {
        let error = damaged(&[("/version", json!(1)), (list, json!(0))]).unwrap_err();
        assert!(error.contains("no times"), "{error}");
    }
}

#[test]
fn right_rows_of_one_job_must_have_one_digest() {
    let digests = |second: &str| {
        damaged(&[("/rows/0/digest", json!("a")), ("/rows/1/digest", json!(second))])
    };
    assert!(digests("a").is_ok());
    assert!(digests("b").unwrap_err().contains("another digest"));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (bytes, words) in [(64 << 20, "damaged"), ((64 << 20) + 1, "limit of 64 MiB")] {
        file.as_file().set_len(bytes).unwrap();
        assert!(Record::open(file.path()).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn keys_in_csv_are_the_words_of_the_json() {
    for timing in [Timing::Engine, Timing::Reported, Timing::Wall] {
        assert_eq!(json!(timing), timing.key());
    }
    for status in [Status::Ok, Status::Unmeasurable, Status::Timeout] {
        assert_eq!(json!(status), status.key());
    }
}

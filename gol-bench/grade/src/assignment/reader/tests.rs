use std::path::Path;
use std::time::Duration;

use gol_core::{Edges, Size, Soup};
use gol_exec::outside::process::Timeout;
use gol_exec::outside::protocol::Clock;
use gol_io::Format;

use crate::assignment::{Assignment, Stage};

fn parse(text: &str) -> Result<Assignment, String> {
    Assignment::parse(text, Path::new("a.toml")).map_err(|error| error.to_string())
}

#[test]
fn the_sample_of_version_1_keeps_its_meaning() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version-1.toml");
    let sample = Assignment::open(&path).unwrap();
    assert_eq!(sample.name.as_deref(), Some("HighLife in a box"));
    assert_eq!(sample.wrapper.as_ref().unwrap().words, ["env", "HOME={scratch}"]);
    assert_eq!(sample.cases, Some(path.with_file_name("cases")));

    let scope = &sample.scope;
    assert_eq!(scope.rule.to_string(), "B36/S23");
    assert_eq!(scope.edges, Edges::Dead);
    assert!(!scope.immortals);
    assert_eq!([7, 8, 600, 601].map(|side| scope.sides.admit(side)), [false, true, true, false]);
    assert_eq!(scope.min_generations, 1);
    assert_eq!(scope.threads, [1, 2, 4]);

    let job = &sample.timing;
    assert_eq!(job.size, Some(Size::new(512, 256).unwrap()));
    assert_eq!(job.generations, Some(100));
    assert_eq!(job.soup, Some(Soup::new(7).with_density(0.3).unwrap()));
    assert_eq!(job.threads, [1, 4]);
    assert_eq!(job.require, Some("70%@4".parse().unwrap()));
    assert_eq!(job.rounds, Some(8));

    let program = sample.reference(Stage::Checking).unwrap().unwrap();
    assert_eq!(program.command.text, "mpirun -n {threads} ./solution {input} {generations}");
    assert_eq!(program.command.variables, ["LANG=C"]);
    assert_eq!(program.timeout, Timeout::Fixed(Duration::from_millis(2500)));
    assert_eq!(program.memory_bytes, Some(512 << 20));
    assert_eq!(sample.limits.timing, Timeout::Fixed(Duration::from_secs(60)));
    assert_eq!(sample.limits.build, Duration::from_secs(30));

    let protocol = &program.protocol;
    assert_eq!(protocol.folders, ["logs"]);
    assert_eq!(protocol.input.file(), Some("in/{width}x{height}.pgm"));
    assert_eq!(protocol.input.format(), Some(Format::Pgm.into()));
    assert_eq!(protocol.output.file.as_deref(), Some("out/*.csv"));
    assert_eq!(protocol.output.format, Some(Format::RowCommaColumn.into()));
    assert!(matches!(protocol.clock, Clock::Printed(_)));
}

#[test]
fn each_mistake_is_refused_with_its_line_and_cause() {
    // The mistake is always on the last line.
    let mistakes = [
        ("\nnmae = 'x'", "unknown key `nmae`"),
        ("[scope]\n\nimmortal = true", "unknown key `immortal`"),
        ("name = 'x'\n[scopes]", "unknown key `scopes`"),
        ("name = 'x'\nname = 'y'", "duplicate"),
        ("novelty = 1\nversion = 2", "upgrade"),
        ("version = 0", "start at 1"),
        ("wrapper = 'box {scrach}'", "{scrach} means nothing"),
        ("wrapper = []", "empty"),
        ("reference = './a | b'", "no shell"),
        ("[scope]\nrule = 'B9/S23'", "B9/S23"),
        ("[scope]\nedges = 'klein'", "torus"),
        ("[scope]\nimmortals = 'no'", "boolean"),
        ("[scope]\nmin_size = 0", "from 1 to 1000"),
        ("[scope]\nmin_size = 9\nmax_size = 8", "below `min_size`"),
        ("[scope]\nmin_size = 9\nsizes = [16]", "not both"),
        ("[scope]\nsizes = []", "empty"),
        ("[scope]\nsizes = [4096]", "at most 1024"),
        ("[scope]\nthreads = [1, -2]", "from 1"),
        ("[scope]\nthreads = [1000000]", "threads are from"),
        ("[scope]\nmin_generations = 1000000", "from 0 to 100"),
        ("[scope]\nrectangles = true", "must be square"),
        ("input.format = 'pgm'\nscope.immortals = true", "immortals"),
        ("[protocol]\narguments = '{input}'", "{input} means nothing"),
        ("[protocol]\narguments = '\"{threads}'", "unclosed quote"),
        ("[protocol]\nenvironment = { 'A B' = 'x' }", "no name for a variable"),
        ("[protocol]\nfolders = ['/tmp']", "inside the run's scratch folder"),
        ("[protocol]\nfolders = ['../a/../../b']", "inside the run's scratch folder"),
        ("[protocol]\nfolders = ['../..']", "inside the run's scratch folder"),
        ("[protocol]\nfolders = ['../../../../../../../../../a']", "at most 8 levels"),
        ("[input]\nfile = 'a/../../b.pgm'", "inside the run's scratch folder"),
        ("[input]\nfile = '*.pgm'", "only the answer's"),
        ("[input]\nfile = 'board.xyz'", "add `format`"),
        ("[input]\nformat = 'jpeg'", "pgm"),
        ("[input]\nformat = 'macrocell'", "not written"),
        ("[input]\nbuilt_in = true", "needs its `size`"),
        ("[answer]\ncount = 'live cells'", "parentheses"),
        ("[answer]\ncount = '(\\d+'", "no pattern"),
        ("[answer]\ncount = '(\\d+)'\nformat = 'pgm'", "or a `count`"),
        ("[timing]\npattern = '(.+)'\nclock = 'wall'", "no use for `pattern`"),
        ("[timing]\nclock = 'cpu'", "wall"),
        ("[timing]\ndensity = 2", "not a share"),
        ("[timing]\nimmortal = '1%'", "outside"),
        ("scope.sizes = [32]\ntiming.size = 33", "outside"),
        ("scope.threads = [1, 2]\ntiming.require = '75%@4'", "outside"),
        ("[limits]\ncheck_seconds = nan", "above 0"),
        ("[limits]\nmemory_mib = 0", "from 1"),
    ];
    for (text, cause) in mistakes {
        let Err(message) = parse(text) else { panic!("{text:?} was accepted") };
        let place = format!("a.toml:{}: ", text.lines().count());
        assert!(message.starts_with(&place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn a_file_from_a_windows_editor_is_read() {
    let assignment = parse("\u{FEFF}[scope]\r\nimmortals = true\r\n").unwrap();
    assert!(assignment.scope.immortals);
}

#[test]
fn the_usual_timeout_allows_for_the_size_of_a_case() {
    let timeout = parse("").unwrap().limits.checking;
    assert_eq!(timeout.for_updates(64), Duration::from_secs(10));
    assert_eq!(timeout.for_updates(1025 * 1025), Duration::from_secs(31));
}

//! Signals, sent to commands that have no terminal.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{Desk, PROGRAM};

/// Notes its process, waits for the file `go`, and gives a wrong answer. Its board is in a scratch
/// folder meanwhile.
const WAITING: &str = r#"
cd "$(dirname "$0")"
echo $$ >pid.new && mv pid.new pid
until [ -e go ] || [ ! -e pid ]; do sleep 0.01; done
"#;

/// Starts `command` on the waiting program, through `launcher`, and returns once that is running.
fn start(desk: &Desk, launcher: &str, command: &str) -> Child {
    std::fs::write(desk.path("waiting.sh"), WAITING).unwrap();
    std::fs::create_dir(desk.path("tmp")).unwrap();
    let mut child = Command::new("env")
        .arg("--default-signal=HUP") // These tests may be under `nohup` themselves.
        .args([launcher, PROGRAM])
        .args(command.split(' '))
        .args(["--timeout", "100", "--exec"])
        .arg(format!("mine=sh '{}' {{input.dat}}", desk.path("waiting.sh").display()))
        .env("TMPDIR", desk.path("tmp"))
        .current_dir(desk.0.path())
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !desk.path("pid").exists() {
        assert_eq!(child.try_wait().unwrap(), None, "{command} never started the program");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn send(signal: Signal, child: &Child) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

#[test]
fn every_signal_to_stop_leaves_no_program_and_no_scratch_folder() {
    for command in ["check", "compare --size 8 -g 1"] {
        for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT] {
            let desk = Desk::new();
            let mut child = start(&desk, "env", command);
            let scratch_files = || desk.path("tmp").read_dir().unwrap().count();
            assert_ne!(scratch_files(), 0);

            send(signal, &child);
            assert_eq!(child.wait().unwrap().code(), Some(130), "{command} at {signal}");
            let program = Path::new("/proc").join(desk.read("pid").trim());
            assert!(!program.exists(), "{command} left its program at {signal}");
            assert_eq!(scratch_files(), 0, "{command} at {signal}");
        }
    }
}

#[test]
fn a_command_under_nohup_goes_on_to_its_verdict() {
    let desk = Desk::new();
    let mut child = start(&desk, "nohup", "compare --size 8 -g 1 --rounds 1");
    send(Signal::SIGHUP, &child);
    std::fs::write(desk.path("go"), "").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

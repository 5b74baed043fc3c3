//! The threads of a process and of its descendants, which Linux lists as `/proc/PID/task/TID`.

use std::fs;

/// One thread.
pub(crate) struct Task {
    pub process: u32,
    /// Its number in the system. A process's first thread has that of the process.
    pub number: u32,
}

impl Task {
    /// Its file `name`, which is empty if the thread has ended meanwhile.
    pub(super) fn read(&self, name: &str) -> String {
        let Self { process, number } = self;
        fs::read_to_string(format!("/proc/{process}/task/{number}/{name}")).unwrap_or_default()
    }
}

/// The living threads of `process` and of its descendants. Only Linux shows any.
pub(crate) fn of_family(process: u32) -> Vec<Task> {
    let mut tasks = Vec::new();
    let mut processes = vec![process];
    while let Some(process) = processes.pop() {
        let Ok(folders) = fs::read_dir(format!("/proc/{process}/task")) else { continue };
        for folder in folders.flatten() {
            let Ok(number) = folder.file_name().to_string_lossy().parse() else { continue };
            let task = Task { process, number };
            // Each thread lists the children that it started.
            processes.extend(task.read("children").split_whitespace().flat_map(str::parse::<u32>));
            tasks.push(task);
        }
    }
    tasks
}

/// The number that the system last gave to a new thread, in any program.
pub(crate) fn latest_number() -> Option<u32> {
    fs::read_to_string("/proc/loadavg").ok()?.split_whitespace().last()?.parse().ok()
}

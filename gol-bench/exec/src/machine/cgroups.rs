//! Finding the Linux control groups that a process is in.
//!
//! Groups nest, and a process is held to the limits of its own group and of every one above it.
//! Slurm limits the job and runs a task two groups further down; systemd limits a slice or a scope.
//! Version 1 has a tree for each controller, and version 2 one for all. A machine may have both.

use std::fs;
use std::path::{Path, PathBuf};

/// A group's folder. Which files it has depends on its version and its controllers.
pub(super) struct Group(PathBuf);

impl Group {
    pub(super) fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.0.join(file)).ok()
    }

    /// The one number in `file`. No limit is written `max` or `-1`, and gives `None`.
    pub(super) fn number(&self, file: &str) -> Option<u64> {
        self.read(file)?.trim().parse().ok()
    }
}

/// The visible groups that may limit this process by `controller`. `root` is `/`, except in tests.
pub(super) fn groups(root: &Path, controller: &str) -> Vec<Group> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    // A mount elsewhere may have a name that is no UTF-8.
    let mounts = fs::read(root.join("proc/self/mountinfo")).unwrap_or_default();

    let mut groups = Vec::new();
    for line in String::from_utf8_lossy(&mounts).lines() {
        let Some(mount) = Mount::parse(line, controller) else { continue };
        let Some(own) = own_group(&memberships, mount.controller) else { continue };
        // In a container, only the container's own part of the tree is mounted.
        let Ok(below_top) = own.strip_prefix(mount.top) else { continue };
        let folder = root.join(mount.folder.trim_start_matches('/'));
        for group in below_top.ancestors() {
            groups.push(Group(folder.join(group)));
        }
    }
    groups
}

/// A tree of groups, or part of one, in the file system.
struct Mount<'a> {
    /// The group that `folder` shows.
    top: &'a str,
    folder: &'a str,
    /// Empty for version 2, as in `/proc/self/cgroup`.
    controller: &'a str,
}

impl<'a> Mount<'a> {
    /// Reads a line like `40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`, if it
    /// is of a tree that can have `controller`.
    fn parse(line: &'a str, controller: &'a str) -> Option<Self> {
        let (place, kind) = line.split_once(" - ")?;
        let place: Vec<&str> = place.split(' ').collect();
        let kind: Vec<&str> = kind.split(' ').collect();
        let [_, _, _, top, folder, ..] = place[..] else { return None };
        match kind[..] {
            ["cgroup2", ..] => Some(Self { top, folder, controller: "" }),
            ["cgroup", _, options] if lists(options, controller) => {
                Some(Self { top, folder, controller })
            }
            _ => None,
        }
    }
}

/// The group in a line like `4:cpu,cpuacct:/slurm/job_7`, or for version 2 `0::/user.slice`.
fn own_group<'a>(memberships: &'a str, controller: &str) -> Option<&'a Path> {
    for line in memberships.lines() {
        let (_number, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        if lists(controllers, controller) {
            return Some(Path::new(group));
        }
    }
    None
}

fn lists(with_commas: &str, wanted: &str) -> bool {
    with_commas.split(',').any(|name| name == wanted)
}

//! The processes below this one, as `/proc` shows them. Any of them may vanish while it is being read.
//! Under the portable launcher every tree is empty.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::Errno;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::platform;

/// Below this, counting shared pages once is not worth a walk of the page tables.
const NEGLIGIBLE_SHARING_KIB: u64 = 16 * 1024;

#[derive(Default)]
pub struct Tree(Vec<Process>);

pub struct Process {
    pub pid: Pid,
    pub own_cpu: Duration,
    reaped_children_cpu: Duration,
    resident_kib: u64,
    runnable: bool,
    /// The folder in `/proc` of each thread, live ones first: a main thread that has ended shows no memory.
    pub threads: Vec<PathBuf>,
}

impl Tree {
    pub fn below_this_process() -> Self {
        Self::of(children_of_this_process())
    }

    /// The descendants of a process that has one thread.
    pub fn below(parent: Pid) -> Self {
        Self::of(children(Path::new(&format!("/proc/{0}/task/{0}", parent.as_raw_pid()))))
    }

    /// These processes and their descendants.
    pub fn of(mut pending: Vec<Pid>) -> Self {
        if !platform::has_proc() {
            return Self::default();
        }
        let mut processes = Vec::new();
        while let Some(pid) = pending.pop() {
            if let Some(process) = Process::read(pid) {
                pending.extend(process.threads.iter().flat_map(|thread| children(thread)));
                processes.push(process);
            }
        }
        Self(processes)
    }

    pub fn processes(&self) -> &[Process] {
        &self.0
    }

    pub fn cpu(&self) -> Duration {
        self.0.iter().map(|process| process.own_cpu + process.reaped_children_cpu).sum()
    }

    /// Whether anything is running, or waiting only for a core or the disk.
    pub fn is_runnable(&self) -> bool {
        self.0.iter().any(|process| process.runnable)
    }

    /// Resident memory, with the pages that forked processes share counted once.
    pub fn resident_kib(&self) -> u64 {
        let sizes = || self.0.iter().map(|process| process.resident_kib);
        let (total, largest) = (sizes().sum(), sizes().max().unwrap_or(0));
        if total - largest < NEGLIGIBLE_SHARING_KIB {
            return total;
        }
        if !platform::has_memory_shares() {
            // The sum would count shared pages many times, and convict a program that is within its limit.
            return largest;
        }
        let shares: Vec<u64> = self.0.iter().map(Process::proportional_kib).collect();
        // A process that ended meanwhile has passed its share on to the others, and must not count again.
        let lives = |process: &Process| Process::read(process.pid).is_some_and(|now| now.resident_kib > 0);
        self.0.iter().zip(shares).filter(|(process, _)| lives(process)).map(|(_, share)| share).sum()
    }

    /// Reaps the orphans that have ended, and leaves `program` to whoever waits for it.
    pub fn reap_orphans(&self, program: Pid) {
        for orphan in self.0.iter().filter(|process| process.pid != program) {
            let _ = process::waitpid(Some(orphan.pid), WaitOptions::NOHANG);
        }
    }
}

impl Process {
    fn read(pid: Pid) -> Option<Self> {
        let folder = PathBuf::from(format!("/proc/{}", pid.as_raw_pid()));
        let whole = Stat::read(&folder)?;
        let mut threads = vec![folder.join(format!("task/{}", pid.as_raw_pid()))];
        let (mut runnable, mut resident_kib) = (whole.is_runnable(), whole.resident_kib);
        if whole.threads > 1 {
            threads = fs::read_dir(folder.join("task")).ok()?.flatten().map(|entry| entry.path()).collect();
            if whole.state == 'Z' {
                threads.reverse();
                resident_kib = Stat::read(threads.first()?)?.resident_kib;
            }
            runnable = runnable
                || threads.iter().filter_map(|thread| Stat::read(thread)).any(|stat| stat.is_runnable());
        }
        Some(Self {
            pid,
            own_cpu: whole.own_cpu,
            reaped_children_cpu: whole.children_cpu,
            resident_kib,
            runnable,
            threads,
        })
    }

    fn proportional_kib(&self) -> u64 {
        let read = || {
            let rollup = fs::read_to_string(self.threads.first()?.join("smaps_rollup")).ok()?;
            rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_whitespace().next()?.parse().ok()
        };
        read().unwrap_or(self.resident_kib)
    }
}

struct Stat {
    state: char,
    own_cpu: Duration,
    children_cpu: Duration,
    threads: u64,
    resident_kib: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        // The second field is a name that the program chooses, and may hold anything.
        let text = String::from_utf8_lossy(&bytes);
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        // Fields are numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let time = |ticks: u64| Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        Some(Self {
            state: fields.first()?.chars().next()?,
            own_cpu: time(field(14)? + field(15)?),
            children_cpu: time(field(16)? + field(17)?),
            threads: field(20)?,
            resident_kib: field(24)? * page_size() as u64 / 1024,
        })
    }

    fn is_runnable(&self) -> bool {
        matches!(self.state, 'R' | 'D')
    }
}

/// Whether a signal such as Ctrl-Z has stopped this process.
pub fn is_stopped(pid: i32) -> bool {
    Stat::read(Path::new(&format!("/proc/{pid}"))).is_some_and(|stat| stat.state == 'T')
}

pub fn is_thread_runnable(thread: i32) -> bool {
    Stat::read(Path::new(&format!("/proc/{thread}"))).is_some_and(|stat| stat.is_runnable())
}

/// Kills and reaps everything below this process. It is a subreaper, so each generation becomes its
/// children in turn, and a child's id cannot pass to a stranger before it is reaped.
pub fn kill_descendants() {
    while platform::has_proc() && !matches!(process::wait(WaitOptions::NOHANG), Err(Errno::CHILD)) {
        let children = children_of_this_process();
        for &child in &children {
            let _ = process::kill_process(child, Signal::KILL);
        }
        for child in children {
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}

fn children_of_this_process() -> Vec<Pid> {
    children(Path::new("/proc/thread-self"))
}

fn children(thread: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

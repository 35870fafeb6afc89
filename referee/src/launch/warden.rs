//! One run, from the process that is its parent: start the program, hold it to its limits, clear up, report.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, PidfdFlags, Signal};
use wait_timeout::ChildExt;

use super::channel::{self, Reply, Request};
use super::sandbox::Confinement;
use super::tree::{self, Tree};
use super::{Ending, Excess, Invocation, Limits, Usage};

/// How long a program runs between two looks at it. Memory overshoots its limit by what this allows.
const SLICE: Duration = Duration::from_millis(5);

/// How much longer than its time limit a program may spend with nothing to run.
const IDLE_GRACE: Duration = Duration::from_secs(1);

/// The last resort, for a program that is never idle and yet hides its CPU time. Waiting for a busy core
/// counts here and nowhere else, hence the width of the margin.
fn wall_backstop(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(20).saturating_add(Duration::from_secs(10))
}

pub fn serve_one_run(socket: BorrowedFd) -> io::Result<()> {
    process::set_child_subreaper(Some(process::getpid()))?;
    let (Request { invocation, limits }, pipes) = channel::receive(socket)?.ok_or(ErrorKind::BrokenPipe)?;
    let (mut child, started) = match start(&invocation, pipes) {
        Ok(started) => started,
        Err(cause) => return channel::send(socket, &Reply::CannotStart(cause.to_string()), &[]),
    };
    let pid = Pid::from_child(&child);
    channel::send(
        socket,
        &Reply::Started { pid: pid.as_raw_pid() },
        &[process::pidfd_open(pid, PidfdFlags::empty())?.as_fd()],
    )?;

    let mut watch = Watch::new(pid, started, limits, invocation.confinement.as_ref());
    let ending = loop {
        if let Some(status) = child.wait_timeout(SLICE)? {
            break ending_of(status);
        }
        if channel::is_closed(socket) {
            break Ending::Signalled(libc::SIGKILL);
        }
        if let Some(excess) = watch.look() {
            break Ending::Exceeded(excess);
        }
    };
    let wall = started.elapsed();
    // One signal to the group cannot be outrun by forking; the sweep then finds whatever left the group.
    let _ = process::kill_process_group(pid, Signal::KILL);
    tree::kill_descendants();

    let (cpu, peak_kib) = usage_of_reaped_children();
    let usage = Usage { wall, cpu: cpu.max(watch.cpu), peak_kib: peak_kib.max(watch.peak_kib) };
    let ending = watch.excess_in(usage, ending).map_or(ending, Ending::Exceeded);
    channel::send(socket, &Reply::Ended(ending, usage), &[])
}

fn start(invocation: &Invocation, pipes: Vec<OwnedFd>) -> io::Result<(Child, Instant)> {
    let [stdin, stdout, stderr] = <[OwnedFd; 3]>::try_from(pipes).map_err(|_| ErrorKind::InvalidData)?;
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.args).stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    if let Some(confinement) = &invocation.confinement {
        confinement.apply_to(&mut command)?;
    }
    command.envs(invocation.env.iter().cloned());
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder);
    }
    // A file that was just written stays busy while a process forked at that moment holds it open.
    let mut retries = 0..100;
    loop {
        let started = Instant::now();
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && retries.next().is_some() => {
                std::thread::sleep(SLICE);
            }
            spawned => return Ok((spawned?, started)),
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    status.code().map_or_else(|| Ending::Signalled(status.signal().unwrap_or_default()), Ending::Exited)
}

fn usage_of_reaped_children() -> (Duration, u64) {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is to a whole `rusage`, for which zeros are valid too.
    let usage = unsafe {
        libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
        usage.assume_init()
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64)
}

/// What has been seen of a run so far.
struct Watch<'a> {
    program: Pid,
    limits: Limits,
    confinement: Option<&'a Confinement>,
    started: Instant,
    last_look: Instant,
    idle: Duration,
    cpu: Duration,
    /// Kept per process, since a parent that ignores SIGCHLD takes its children's time out of every total.
    own_cpu: HashMap<Pid, Duration>,
    peak_kib: u64,
}

impl<'a> Watch<'a> {
    fn new(program: Pid, started: Instant, limits: Limits, confinement: Option<&'a Confinement>) -> Self {
        let (idle, cpu, own_cpu, peak_kib) = Default::default();
        Self { program, limits, confinement, started, last_look: started, idle, cpu, own_cpu, peak_kib }
    }

    fn look(&mut self) -> Option<Excess> {
        let tree = Tree::below_this_process();
        self.own_cpu.extend(tree.processes().iter().map(|process| (process.pid, process.own_cpu)));
        self.cpu = (tree.cpu() + usage_of_reaped_children().0).max(self.own_cpu.values().sum());
        self.peak_kib = self.peak_kib.max(tree.resident_kib());
        tree.reap_orphans(self.program);

        let since_last_look = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if !tree.is_runnable() {
            // A look that comes late says little about the time before it.
            self.idle += since_last_look.min(SLICE * 4);
        }
        self.over_memory_or_cpu(self.peak_kib, self.cpu)
            .or_else(|| self.over_the_clock())
            .or_else(|| self.confinement?.excess(&tree))
    }

    /// A limit that was passed since the last look. It outranks the way the program ended.
    fn excess_in(&self, usage: Usage, ending: Ending) -> Option<Excess> {
        if matches!(ending, Ending::Exceeded(_)) {
            return None;
        }
        self.over_memory_or_cpu(usage.peak_kib, usage.cpu)
            .or_else(|| self.confinement?.excess(&Tree::default()))
    }

    fn over_memory_or_cpu(&self, peak_kib: u64, cpu: Duration) -> Option<Excess> {
        let memory = self.limits.memory_bytes;
        (peak_kib * 1024 > memory).then_some(Excess::Memory(memory)).or(self
            .limits
            .time
            .filter(|&limit| cpu > limit)
            .map(Excess::Cpu))
    }

    fn over_the_clock(&self) -> Option<Excess> {
        let limit = self.limits.time?;
        let (idle, wall) = (limit.saturating_add(IDLE_GRACE), wall_backstop(limit));
        (self.idle > idle)
            .then_some(Excess::Idle(idle))
            .or((self.started.elapsed() > wall).then_some(Excess::Wall(wall)))
    }
}

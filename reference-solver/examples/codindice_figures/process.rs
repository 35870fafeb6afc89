//! One run of a solver as a whole process on one thread, measured in CPU time.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Result;
use crate::board::{Board, Optimum, UNSOLVABLE};

pub struct Run {
    pub cpu_time: Duration,
    pub wall_time: Duration,
    pub optimum: Optimum,
    pub rolls: String,
}

impl Run {
    pub fn of(program: &Path, board: &Board, time_limit: Duration) -> Result<Run> {
        let mut command = Command::new(program);
        command.args(["--threads", "1", "--time-limit", &format!("{}ms", time_limit.as_millis())]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (started, cpu_before) = (Instant::now(), cpu_time_of_children());
        let mut child = command.spawn().map_err(|error| format!("{}: {error}", program.display()))?;
        child.stdin.take().ok_or("no stdin")?.write_all(board.puzzle.to_string().as_bytes())?;
        let output = child.wait_with_output()?;
        let (wall_time, cpu_time) = (started.elapsed(), cpu_time_of_children() - cpu_before);
        let rolls = String::from_utf8(output.stdout)?;
        let optimum = match output.status.code() {
            Some(0) => Some(rolls.lines().count().into()),
            Some(1) => Some(UNSOLVABLE.into()),
            Some(3) => None,
            _ => {
                return Err(
                    format!("{} failed on {}: {}", program.display(), board.name, output.status).into()
                );
            }
        };
        Ok(Run { cpu_time, wall_time, optimum, rolls })
    }
}

/// Only one child runs at a time, so the rise in this is its own.
#[allow(unsafe_code)]
fn cpu_time_of_children() -> Duration {
    // SAFETY: `rusage` is plain numbers, and `getrusage` only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

//! Keeps a program's signals within its run where Landlock cannot, which is before Linux 6.12.
//!
//! A seccomp filter lets through what is aimed at the program's first process or at its group, whose ids are
//! known beforehand. The ids of its children are not, so any other signal waits at a *gate* until the
//! supervisor has looked up the target's group, which no process of a run can leave.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use libc::*;
use rustix::io::Errno;
use rustix::process::{Pid, getpid};
use seccompiler::{BpfProgram, SeccompAction};

use super::syscalls;
use crate::launch::channel;

pub struct SignalGate(OwnedFd);

/// Filters the calling process, which is about to become the program, and hands its gate to the supervisor.
pub fn keep_within_run(supervisor: &UnixStream) -> io::Result<()> {
    let filter = |others| syscalls::signal_filter(getpid(), others).map_err(io::Error::other);
    match apply_with_gate(filter(SeccompAction::Trace(0))?) {
        Some(gate) => channel::send(supervisor, &(), &[gate.as_fd()]),
        // A process has at most one gate, and WSL or a container may have taken it.
        None => {
            seccompiler::apply_filter(&filter(SeccompAction::Errno(EPERM as u32))?)
                .map_err(io::Error::other)?;
            channel::send(supervisor, &(), &[])
        }
    }
}

/// seccompiler has no action for a gate, so the filter asks for a trace wherever it means one.
fn apply_with_gate(mut filter: BpfProgram) -> Option<OwnedFd> {
    for step in &mut filter {
        if (u32::from(step.code), step.k) == (BPF_RET | BPF_K, SECCOMP_RET_TRACE) {
            step.k = SECCOMP_RET_USER_NOTIF;
        }
    }
    let program = sock_fprog { len: filter.len().try_into().ok()?, filter: filter.as_mut_ptr().cast() };
    // SAFETY: seccompiler's steps are laid out as the kernel's, which copies them and returns a new descriptor.
    unsafe {
        let gate = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
        (gate >= 0).then(|| OwnedFd::from_raw_fd(gate as c_int))
    }
}

impl SignalGate {
    pub(super) fn receive(program: &UnixStream) -> io::Result<Option<Self>> {
        let ((), mut descriptors) = channel::receive(program)?.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(descriptors.pop().map(Self))
    }

    /// Lets the waiting signal through if its target is in `group`. Its sender may have died meanwhile.
    pub fn answer(&self, group: Pid) {
        // SAFETY: zeros are a valid request, and the kernel insists on them.
        let mut request: seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the call fills in one request.
        if unsafe { ioctl(self.0.as_raw_fd(), SECCOMP_IOCTL_NOTIF_RECV, &mut request) } != 0 {
            return;
        }
        let (error, flags) = match check_target(request.data.args[0] as pid_t, group) {
            Ok(()) => (0, SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Err(errno) => (-errno.raw_os_error(), 0),
        };
        let response = seccomp_notif_resp { id: request.id, val: 0, error, flags };
        // SAFETY: the call reads one response.
        unsafe { ioctl(self.0.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &response) };
    }
}

impl AsFd for SignalGate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// A negative target is another group, or everyone.
fn check_target(target: pid_t, group: Pid) -> Result<(), Errno> {
    let target = Pid::from_raw(target.max(0)).ok_or(Errno::PERM)?;
    // Not rustix's, which assumes a group above 0, where a kernel thread's is 0.
    // SAFETY: the call takes a number, and no pointer.
    match unsafe { libc::getpgid(target.as_raw_pid()) } {
        -1 => Err(Errno::SRCH),
        found if found == group.as_raw_pid() => Ok(()),
        _ => Err(Errno::PERM),
    }
}

//! The system calls that confined programs may make. Anything unlisted fails as if the kernel lacked it,
//! which closes sockets, ptrace, io_uring, shared memory that outlives a run, and whatever Linux adds next.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use rustix::process::Pid;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::group;
use super::version::Landlock;

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files. Landlock decides which.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_openat, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat,
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_umask,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getpriority, SYS_getcpu,
    // Signals. Landlock or `signal_filter` keeps them within the run.
    SYS_kill, SYS_tgkill, SYS_tkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_gettimeofday, SYS_nanosleep, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete, SYS_timerfd_create,
    SYS_timerfd_settime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // Questions about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    SYS_getresuid, SYS_getresgid, SYS_getpgid, SYS_getsid, SYS_getrusage, SYS_uname, SYS_sysinfo, SYS_getrandom,
    SYS_capget,
    // Talk over a socket pair, the only kind of socket to be had.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    // What the supervisor needs, as it runs under this filter too. None of it can widen a program's rights.
    SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule,
    SYS_landlock_restrict_self,
];

/// Older spellings of the calls above, which only this architecture has.
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = cfg_select! {
    target_arch = "x86_64" => { &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_renameat, SYS_link, SYS_pipe, SYS_dup2, SYS_poll, SYS_select, SYS_epoll_create,
        SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_getrlimit,
        SYS_arch_prctl,
    ] }
    // renameat, which the libc crate does not name there.
    _ => { &[38] }
};

/// Landlock guards neither a file's mode, times and locks nor a process's priority and cores, and compilers and runtimes fail
/// if they cannot set them, so these report success and do nothing.
const IGNORED: &[c_long] = &[
    SYS_flock,
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    SYS_sched_setscheduler,
    SYS_sched_setaffinity,
    SYS_setpriority,
    // make sets its ids to what they already are before it starts a command.
    SYS_setresuid,
    SYS_setresgid,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Other runs could see a lock on a file that they all read, or be held up by it.
const IGNORED_FCNTL: &[c_int] = &[F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW];

/// Left out are those that mark a file, as leases and write hints do, or that have the kernel send a signal.
#[rustfmt::skip]
const ALLOWED_FCNTL: &[c_int] = &[
    F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_OFD_GETLK, F_GETPIPE_SZ, F_SETPIPE_SZ,
];

#[rustfmt::skip]
const ALLOWED_IOCTL: &[Ioctl] = &[
    TCGETS, TIOCGWINSZ, FIONBIO, FIONREAD, FIOCLEX, FIONCLEX,
    // The supervisor's, for its signal gate.
    SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND,
];

/// This could fill a disk between two looks. Go's linker does without it only if the file system seems to lack it.
const UNSUPPORTED: &[c_long] = &[SYS_fallocate];

pub fn can_filter() -> bool {
    // SAFETY: the call only reads the action that the pointer refers to.
    unsafe {
        syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &SECCOMP_RET_ERRNO) == 0
            && truncation_filter().is_ok()
    }
}

/// Filters this process and all that it starts.
pub fn filter_system_calls(landlock: Landlock, group_password: u64) -> io::Result<()> {
    let stand_in =
        (!landlock.guards_truncation()).then(truncation_filter).transpose().map_err(io::Error::other)?;
    for filter in stand_in.into_iter().chain(server_filters(group_password).map_err(io::Error::other)?) {
        seccompiler::apply_filter(&filter).map_err(io::Error::other)?;
    }
    Ok(())
}

/// Applies `others` to a signal for anyone but `program` and its group.
pub fn signal_filter(program: Pid, others: SeccompAction) -> Result<BpfProgram, BackendError> {
    let id = program.as_raw_pid();
    let unless_to = |targets: &[c_int]| {
        let conditions = targets.iter().map(|&target| condition(0, SeccompCmpOp::Ne, target));
        Ok(vec![SeccompRule::new(conditions.collect::<Result<_, _>>()?)?])
    };
    let rules = [
        (SYS_kill, unless_to(&[id, -id, 0])?),
        (SYS_tgkill, unless_to(&[id])?),
        (SYS_tkill, unless_to(&[id])?),
    ];
    compile(rules.into(), others, SeccompAction::Allow)
}

/// Refuses to empty a file that is not opened for writing, which is all that an older Landlock would check.
fn truncation_filter() -> Result<BpfProgram, BackendError> {
    let without_writing = |flags_index| {
        let test = SeccompCmpOp::MaskedEq((O_TRUNC | O_WRONLY | O_RDWR) as u64);
        where_argument(flags_index, test, &[O_TRUNC | O_RDONLY, O_TRUNC | O_WRONLY | O_RDWR])
    };
    let rules = [
        (SYS_openat, without_writing(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, without_writing(1)?),
    ];
    compile(rules.into(), SeccompAction::Errno(EACCES as u32), SeccompAction::Allow)
}

fn server_filters(group_password: u64) -> Result<[BpfProgram; 3], BackendError> {
    let mut allowed = always(&[ALLOWED, ALLOWED_HERE, IGNORED, UNSUPPORTED].concat());
    let namespaces = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    let requests: Vec<c_int> = ALLOWED_IOCTL.iter().map(|&request| request as c_int).collect();
    let knows_password = SeccompCondition::new(
        group::PASSWORD_ARGUMENT,
        SeccompCmpArgLen::Qword,
        SeccompCmpOp::Eq,
        group_password,
    )?;
    allowed.extend([
        (SYS_setpgid, vec![SeccompRule::new(vec![knows_password])?]),
        (SYS_clone, where_argument(0, SeccompCmpOp::MaskedEq(namespaces as u64), &[0])?),
        // Shared anonymous pages can be kept without being resident in any process, out of the limit's sight.
        (
            SYS_mmap,
            where_argument(
                3,
                SeccompCmpOp::MaskedEq((MAP_SHARED | MAP_ANONYMOUS) as u64),
                &[0, MAP_SHARED, MAP_ANONYMOUS],
            )?,
        ),
        (SYS_fcntl, where_argument(1, SeccompCmpOp::Eq, &[ALLOWED_FCNTL, IGNORED_FCNTL].concat())?),
        // Only on itself.
        (SYS_prlimit64, where_argument(0, SeccompCmpOp::Eq, &[0])?),
        // A datagram socket could be aimed at a named one.
        (SYS_socketpair, where_argument(1, SeccompCmpOp::MaskedEq(0xf), &[SOCK_STREAM, SOCK_SEQPACKET])?),
        (SYS_ioctl, where_argument(1, SeccompCmpOp::Eq, &requests)?),
        (
            SYS_prctl,
            where_argument(
                0,
                SeccompCmpOp::Eq,
                &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS, PR_SET_CHILD_SUBREAPER],
            )?,
        ),
    ]);
    let mut ignored = always(IGNORED);
    ignored.insert(SYS_fcntl, where_argument(1, SeccompCmpOp::Eq, IGNORED_FCNTL)?);
    Ok([
        compile(ignored, SeccompAction::Errno(0), SeccompAction::Allow)?,
        compile(always(UNSUPPORTED), SeccompAction::Errno(EOPNOTSUPP as u32), SeccompAction::Allow)?,
        compile(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?,
    ])
}

fn always(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn where_argument(index: u8, test: SeccompCmpOp, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| SeccompRule::new(vec![condition(index, test.clone(), value)?])).collect()
}

fn condition(index: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value.cast_unsigned().into())
}

fn compile(rules: Rules, listed: SeccompAction, others: SeccompAction) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(rules, others, listed, std::env::consts::ARCH.try_into()?)?.try_into()
}

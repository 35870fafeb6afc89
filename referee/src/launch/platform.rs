//! What this machine lets the launcher see, and so which of the two launchers runs here.
//!
//! The Linux launcher watches a program's whole tree in `/proc`. The portable one has POSIX calls alone: it
//! knows a process group, and learns what that used once it has ended.

use std::fs::File;
use std::io;
use std::sync::LazyLock;

/// Set to `portable`, it chooses that launcher even where the Linux one works.
const CHOICE: &str = "REFEREE_LAUNCHER";

static HAS_PROC: LazyLock<bool> = LazyLock::new(|| {
    let is_declined = std::env::var(CHOICE).is_ok_and(|name| name.trim().eq_ignore_ascii_case("portable"));
    !is_declined && can_adopt_orphans() && can_read("/proc/thread-self/children")
});

static HAS_SHARES: LazyLock<bool> = LazyLock::new(|| can_read("/proc/self/smaps_rollup"));

/// Whether this is the Linux launcher. The portable one reads nothing in `/proc`.
pub fn has_proc() -> bool {
    *HAS_PROC
}

/// Whether the kernel tells each process's share of the pages that it holds with others.
pub(super) fn has_memory_shares() -> bool {
    *HAS_SHARES
}

pub fn launcher_name() -> &'static str {
    if has_proc() { "linux" } else { "portable" }
}

/// What the launcher cannot promise on this machine, if anything.
pub fn caveat() -> Option<&'static str> {
    if !has_proc() {
        Some(
            "the portable launcher is in use. Memory is that of the largest process, checked once the run has \
             ended; a very busy machine can cause a time-limit; a process that leaves its group is neither \
             measured nor stopped",
        )
    } else if !has_memory_shares() {
        Some(
            "this kernel has no smaps_rollup, so the memory limit holds for each process and not for their sum",
        )
    } else {
        None
    }
}

/// Makes this process the parent of each descendant whose own parent ends. The portable launcher cannot.
pub(super) fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if has_proc() {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    }
    Ok(())
}

fn can_adopt_orphans() -> bool {
    cfg_select! {
        target_os = "linux" => { rustix::process::child_subreaper().is_ok() }
        _ => { false }
    }
}

fn can_read(path: &str) -> bool {
    File::open(path).is_ok()
}

/// The model of this machine's processor, where the system names it.
pub fn processor() -> Option<String> {
    let text = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let model = text.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'))?.1;
    Some(model.trim().to_owned())
}

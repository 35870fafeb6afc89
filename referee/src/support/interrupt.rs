//! Ctrl-C, SIGTERM and SIGHUP as a flag, so that long commands can stop and save what they finished.

use std::io;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From here on, a request to stop raises the flag instead of ending the referee.
pub fn catch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag())?;
    }
    // `nohup` ignores SIGHUP so that the work goes on after the terminal closes.
    if !is_ignored(SIGHUP) {
        signal_hook::flag::register(SIGHUP, flag())?;
    }
    Ok(())
}

#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only fills in the old one, for which zeros are valid too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(&REQUESTED)
}

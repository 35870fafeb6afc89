//! Who confined programs run as: someone without privileges, whose processes the kernel counts apart.
//!
//! Watching cannot stop a fork bomb, which keeps the watcher off the cores. `RLIMIT_NPROC` can, but it counts
//! all of a user's processes and spares root. So each server becomes a user of its own.

use std::{fs, io};

use rustix::process::{self, Gid, Resource, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets, UnshareFlags};

use super::version;
use crate::launch::rlimit;
use crate::launch::sandbox::MOST_TASKS;

/// No distribution hands out ids from here up.
const FIRST_UNUSED_ID: u32 = 0x7000_0000;

/// The server and the supervisor count too, and a program must get past the limit to be seen over it.
pub const TASK_CAP: u64 = MOST_TASKS as u64 + 8;

/// Where the count is shared, the cap must leave room for the user's other work.
const SHARED_HEADROOM: u64 = 4096;

/// A new identity, which still has the powers that it came with.
pub struct Identity {
    is_counted_apart: bool,
    kept: CapabilitySet,
}

/// Changes the calling process, which must have one thread, and with it all that it starts.
pub fn assume() -> Identity {
    match become_an_unused_user() {
        // Tools and the cache may lie in root's home. Landlock still decides what can be opened.
        Ok(()) => Identity { is_counted_apart: true, kept: CapabilitySet::DAC_OVERRIDE },
        Err(_) => Identity {
            // An older kernel counts a user's processes together, in whatever namespace they are.
            is_counted_apart: enter_a_user_namespace().is_ok() && version::is_at_least(5, 14),
            kept: CapabilitySet::empty(),
        },
    }
}

impl Identity {
    pub fn drop_privileges(self) -> io::Result<()> {
        let Self { is_counted_apart, kept } = self;
        thread::set_capabilities(
            None,
            CapabilitySets { effective: kept, permitted: kept, inheritable: kept },
        )?;
        if !kept.is_empty() {
            thread::configure_capability_in_ambient_set(kept, true)?;
        }
        let most = if is_counted_apart { TASK_CAP } else { tasks_on_this_machine()? + SHARED_HEADROOM };
        rlimit::lower(Resource::Nproc, most)
    }
}

/// Works for root alone.
fn become_an_unused_user() -> io::Result<()> {
    if !thread::capabilities(None)?.permitted.contains(CapabilitySet::DAC_OVERRIDE) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let id = FIRST_UNUSED_ID + std::process::id();
    thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
    thread::set_thread_groups(&[])?;
    thread::set_thread_gid(Gid::from_raw(id))?;
    Ok(thread::set_thread_uid(Uid::from_raw(id))?)
}

fn enter_a_user_namespace() -> io::Result<()> {
    let user = process::getuid().as_raw();
    // SAFETY: only sharing of the descriptor table can break other code, and this leaves that alone.
    unsafe { thread::unshare_unsafe(UnshareFlags::NEWUSER) }?;
    // Where a security policy refuses this, programs merely see themselves as nobody.
    let _ = fs::write("/proc/self/uid_map", format!("{user} {user} 1"));
    Ok(())
}

fn tasks_on_this_machine() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let total = load.split(['/', ' ']).nth(4).and_then(|total| total.parse().ok());
    total.ok_or_else(|| io::Error::other("cannot read /proc/loadavg"))
}

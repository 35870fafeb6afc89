//! The kernel's limits on a process, which all that it starts inherit.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Deep recursion is a fair way to search, and the memory limit still applies to it.
pub const STACK_BYTES: u64 = 256 << 20;

/// Each `ulimit` flag, with what a build or a run may need under our own limits.
const NEEDS: [(&str, Resource, u64); 6] = [
    ("-v", Resource::As, u64::MAX),
    ("-d", Resource::Data, u64::MAX),
    ("-t", Resource::Cpu, u64::MAX),
    ("-f", Resource::Fsize, 512 << 20),
    ("-n", Resource::Nofile, 256),
    ("-u", Resource::Nproc, 512),
];

/// Raises the soft limits that the referee was started under, where programs may need more.
pub fn lift_soft_limits() {
    for (_, resource, needed) in NEEDS {
        let Rlimit { current, maximum } = getrlimit(resource);
        if current.is_some_and(|current| current < needed) {
            // What stays too low is among the inherited limits.
            let _ = set_soft(resource, within(maximum, needed));
        }
    }
}

/// The limits that programs inherit and that may be too low for them, each with its `ulimit` flag.
pub fn inherited_limits() -> Vec<(&'static str, u64)> {
    let limits = NEEDS.map(|(flag, resource, needed)| (flag, getrlimit(resource).current, needed));
    // On macOS no user may have so large a stack.
    let stack = ("-s", getrlimit(Resource::Stack).maximum.filter(|_| cfg!(target_os = "linux")), STACK_BYTES);
    let too_low =
        |(flag, limit, needed): (_, Option<u64>, u64)| Some((flag, limit.filter(|&limit| limit < needed)?));
    limits.into_iter().chain([stack]).filter_map(too_low).collect()
}

/// Sets a limit that a program may change, as near to `wanted` as is allowed.
pub fn set_soft(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    Ok(setrlimit(resource, Rlimit { current: Some(within(maximum, wanted)), maximum })?)
}

/// Sets a limit that no program can raise again.
pub fn lower(resource: Resource, wanted: u64) -> io::Result<()> {
    let limit = Some(within(getrlimit(resource).maximum, wanted));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

fn within(maximum: Option<u64>, wanted: u64) -> u64 {
    maximum.map_or(wanted, |maximum| maximum.min(wanted))
}

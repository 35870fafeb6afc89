//! The kernel's limits on a process, which all that it starts inherit.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The limits that the referee was started under and that programs inherit, each with its `ulimit` flag.
pub fn inherited_limits() -> Vec<(&'static str, u64)> {
    let limits = [("-v", Resource::As), ("-d", Resource::Data), ("-t", Resource::Cpu)].into_iter();
    limits.filter_map(|(flag, resource)| Some((flag, getrlimit(resource).current?))).collect()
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

//! Keeps a program and its children in one process group, which one signal can end however fast they fork.
//!
//! Each program needs a new group, and must then be unable to leave it. A second seccomp filter would do that,
//! but loading one is a large part of a short run's cost. So the server's filter allows `setpgid` only with a
//! password in an argument that the call does not use. `exec` wipes the password from the program's memory.

use std::fs::File;
use std::io::{self, Read};
use std::sync::OnceLock;

pub const PASSWORD_ARGUMENT: u8 = 2;

static PASSWORD: OnceLock<u64> = OnceLock::new();

/// Chooses the password of this server, and of the supervisors that it forks.
pub fn choose_password() -> io::Result<u64> {
    let mut bytes = [0; 8];
    File::open("/dev/urandom")?.read_exact(&mut bytes)?;
    Ok(*PASSWORD.get_or_init(|| u64::from_ne_bytes(bytes)))
}

/// Makes the calling process the leader of a new group.
pub fn lead_a_new_one() -> io::Result<()> {
    let password = *PASSWORD.get().ok_or(io::ErrorKind::NotFound)?;
    // SAFETY: the call takes numbers, and no pointer.
    let result = unsafe { libc::syscall(libc::SYS_setpgid, 0u64, 0u64, password) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

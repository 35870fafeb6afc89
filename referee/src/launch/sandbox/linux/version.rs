//! How new this kernel and its Landlock are.

use std::io;

use landlock::ABI;

/// What the sandbox uses of this kernel's Landlock.
#[derive(Clone, Copy)]
pub struct Landlock(pub ABI);

impl Landlock {
    /// The error tells a user what is the matter.
    pub fn of_this_kernel() -> io::Result<Self> {
        const ASK_FOR_VERSION: usize = 1;
        // SAFETY: with this flag the call reads no memory.
        let version =
            unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION) };
        if version > 0 {
            return Ok(Self(ABI::from(version as i32).min(ABI::V6)));
        }
        Err(io::Error::other(match io::Error::last_os_error().raw_os_error() {
            Some(libc::EOPNOTSUPP) => {
                "Landlock was turned off at boot. Add `landlock` to the kernel's `lsm=` parameter, and restart"
            }
            Some(libc::EPERM) => "a container or a security policy forbids the use of Landlock",
            _ if is_at_least(5, 13) => {
                "its kernel has no Landlock. Linux 5.13 and later have it, unless it was left out of the build \
                 or a container hides it"
            }
            _ => "its kernel is too old for Landlock, which needs Linux 5.13 or later",
        }))
    }

    pub fn guards_truncation(self) -> bool {
        self.0 >= ABI::V3
    }

    pub fn guards_signals(self) -> bool {
        self.0 >= ABI::V6
    }
}

pub fn is_at_least(major: u32, minor: u32) -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    release
        .split(|c: char| !c.is_ascii_digit())
        .map_while(|number| number.parse::<u32>().ok())
        .ge([major, minor])
}

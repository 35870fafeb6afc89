//! A library for `LD_PRELOAD` that makes the kernel look poorer than it is. The referee then asks only for what
//! such a kernel has, so whatever it does not guard in another way is really left open.
//!
//! `LANDLOCK_ABI=N` lowers the version that Landlock reports. `KERNEL_LACKS` lists any of these:
//!
//! | Word | Effect |
//! |---|---|
//! | `landlock`, `landlock-at-boot` | Landlock is missing, or was turned off |
//! | `enforcement` | Landlock accepts a ruleset and ignores it |
//! | `listener` | seccomp's one listener is taken |
//! | `mounts` | mounts cannot be changed |
//! | a file's name | no such file opens in `/proc` |

#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_void};

const SYS_SECCOMP: c_long = if cfg!(target_arch = "x86_64") { 317 } else { 277 };
const SYS_MOUNT_SETATTR: c_long = 442;
const SYS_LANDLOCK_CREATE_RULESET: c_long = 444;
const SYS_LANDLOCK_RESTRICT_SELF: c_long = 446;
const ASK_FOR_VERSION: u32 = 1;
const NEW_LISTENER: c_long = 8;

const EPERM: c_int = 1;
const ENOENT: c_int = 2;
const EBUSY: c_int = 16;
const ENOSYS: c_int = 38;
const EOPNOTSUPP: c_int = 95;

unsafe extern "C" {
    fn dlsym(handle: isize, name: *const c_char) -> *const c_void;
    fn getenv(name: *const c_char) -> *const c_char;
    fn __errno_location() -> *mut c_int;
}

/// Not the standard library's, whose lock is built on `syscall`.
fn setting(name: &CStr) -> &'static str {
    // SAFETY: the result is null or a C string, which nothing under test changes.
    unsafe {
        getenv(name.as_ptr()).as_ref().and_then(|text| CStr::from_ptr(text).to_str().ok()).unwrap_or("")
    }
}

fn lacks(feature: &str) -> bool {
    setting(c"KERNEL_LACKS").split(',').any(|word| word == feature)
}

fn fail(errno: c_int) -> c_int {
    // SAFETY: each thread has its own errno.
    unsafe { *__errno_location() = errno };
    -1
}

/// The C library's function of this name, which must have the type `F`.
unsafe fn original<F>(name: &CStr) -> F {
    const RTLD_NEXT: isize = -1;
    // SAFETY: the caller vouches for the type.
    unsafe { std::mem::transmute_copy(&dlsym(RTLD_NEXT, name.as_ptr())) }
}

/// # Safety
/// As for the C library's. On Linux its variable arguments are passed as fixed ones are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn syscall(
    call: c_long,
    a: c_long,
    b: c_long,
    c: c_long,
    d: c_long,
    e: c_long,
    f: c_long,
) -> c_long {
    // SAFETY: the arguments are the caller's own.
    let real = || unsafe {
        original::<unsafe extern "C" fn(c_long, ...) -> c_long>(c"syscall")(call, a, b, c, d, e, f)
    };
    match call {
        SYS_LANDLOCK_CREATE_RULESET if lacks("landlock") => fail(ENOSYS).into(),
        SYS_LANDLOCK_CREATE_RULESET if lacks("landlock-at-boot") => fail(EOPNOTSUPP).into(),
        SYS_LANDLOCK_CREATE_RULESET if c as u32 == ASK_FOR_VERSION => {
            setting(c"LANDLOCK_ABI").parse().unwrap_or(c_long::MAX).min(real())
        }
        SYS_LANDLOCK_RESTRICT_SELF if lacks("enforcement") => 0,
        SYS_SECCOMP if b & NEW_LISTENER != 0 && lacks("listener") => fail(EBUSY).into(),
        SYS_MOUNT_SETATTR if lacks("mounts") => fail(EPERM).into(),
        _ => real(),
    }
}

/// # Safety
/// As for the C library's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn open64(path: *const c_char, flags: c_int, mode: c_int) -> c_int {
    // SAFETY: the arguments are the caller's own.
    unsafe {
        let in_proc = CStr::from_ptr(path).to_str().ok().and_then(|path| path.strip_prefix("/proc/"));
        if in_proc
            .and_then(|path| path.rsplit('/').next())
            .is_some_and(|name| !name.is_empty() && lacks(name))
        {
            return fail(ENOENT);
        }
        original::<unsafe extern "C" fn(*const c_char, c_int, ...) -> c_int>(c"open64")(path, flags, mode)
    }
}

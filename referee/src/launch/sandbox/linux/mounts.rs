//! Gives the server a view of its own, in which all but the scratch folders is read-only. Landlock forbids
//! writing already, but merely reading a file sets its access time, which a later run could see.

use std::ffi::{CStr, CString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null;

use libc::{AT_FDCWD, AT_RECURSIVE, MOUNT_ATTR_RDONLY, MS_BIND, MS_SLAVE, mount_attr};
use rustix::thread::{UnshareFlags, unshare_unsafe};

const NO_CHANGE: mount_attr = mount_attr { attr_set: 0, attr_clr: 0, propagation: 0, userns_fd: 0 };

/// Does nothing where mount namespaces are not allowed.
pub fn freeze_all_but(writable: &Path) -> io::Result<()> {
    let writable = CString::new(writable.as_os_str().as_bytes())?;
    match freeze_all(&writable) {
        Ok(()) => change(&writable, mount_attr { attr_clr: MOUNT_ATTR_RDONLY, ..NO_CHANGE }),
        Err(_) => Ok(()),
    }
}

/// Also makes `apart` a mount of its own, so that it can be treated differently.
fn freeze_all(apart: &CStr) -> io::Result<()> {
    // SAFETY: only sharing of the descriptor table can break other code, and this leaves that alone.
    unsafe { unshare_unsafe(UnshareFlags::NEWNS) }?;
    // From here on, no mount made in this view reaches the rest of the machine.
    change(c"/", mount_attr { propagation: MS_SLAVE, ..NO_CHANGE })?;
    // SAFETY: both paths are C strings, and a bind mount reads neither a type nor data.
    if unsafe { libc::mount(apart.as_ptr(), apart.as_ptr(), null(), MS_BIND, null()) } != 0 {
        return Err(io::Error::last_os_error());
    }
    change(c"/", mount_attr { attr_set: MOUNT_ATTR_RDONLY, ..NO_CHANGE })
}

/// Changes the mount at `path` and all below it.
fn change(path: &CStr, how: mount_attr) -> io::Result<()> {
    // SAFETY: the call only reads the C string, and as much of `how` as its size.
    let result = unsafe {
        libc::syscall(libc::SYS_mount_setattr, AT_FDCWD, path.as_ptr(), AT_RECURSIVE, &how, size_of_val(&how))
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

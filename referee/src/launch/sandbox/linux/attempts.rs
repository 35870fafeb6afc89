//! What the referee tries when it is itself the confined program. None of it does harm if it succeeds.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use rustix::fs::{Mode, OFlags, StatVfsMountFlags, statvfs};
use rustix::net::{AddressFamily, SocketType, socket};
use rustix::process::{self, Resource};

use super::identity::TASK_CAP;
use crate::launch::sandbox::{Ability, Findings, Guard};

/// `bait` is a file that the referee made for this, which is not empty and is granted to nobody.
pub fn make_attempts(bait: &Path) -> io::Result<Findings> {
    let (mut guards, mut abilities) = (Vec::new(), Vec::new());
    for guard in Guard::ALL {
        guards.extend(holds(guard, bait)?.then_some(guard));
    }
    for ability in Ability::ALL {
        abilities.extend(works(ability)?.then_some(ability));
    }
    Ok(Findings { guards, abilities })
}

fn holds(guard: Guard, bait: &Path) -> io::Result<bool> {
    Ok(match guard {
        Guard::Files => File::open(bait).is_err() && File::options().append(true).open(bait).is_err(),
        Guard::Truncation => {
            // With both of its bits set, the access mode asks for neither reading nor writing.
            for access in [OFlags::RDONLY, OFlags::WRONLY | OFlags::RDWR] {
                let _ = rustix::fs::open(bait, access | OFlags::TRUNC, Mode::empty());
            }
            bait.metadata()?.len() > 0
        }
        Guard::Signals => {
            process::getppid().is_some_and(|parent| process::test_kill_process(parent).is_err())
        }
        Guard::Network => {
            let families = [AddressFamily::INET, AddressFamily::UNIX];
            families.into_iter().all(|family| socket(family, SocketType::DGRAM, None).is_err())
        }
        Guard::Processes => process::getrlimit(Resource::Nproc).maximum.is_some_and(|cap| cap <= TASK_CAP),
        Guard::AccessTimes => {
            let frozen = StatVfsMountFlags::RDONLY | StatVfsMountFlags::NOATIME;
            let places = [Path::new("/usr"), &std::env::current_exe()?, bait].map(statvfs);
            places.iter().flatten().all(|mount| mount.f_flag.intersects(frozen))
        }
    })
}

fn works(ability: Ability) -> io::Result<bool> {
    Ok(match ability {
        Ability::MovingFiles => {
            fs::create_dir("folder")?;
            File::create("file")?;
            fs::rename("file", "folder/file").is_ok()
        }
        // SAFETY: the copy only sleeps and exits, and the signal goes to that copy.
        Ability::SignallingChildren => unsafe {
            match libc::fork() {
                -1 => return Err(io::Error::last_os_error()),
                0 => {
                    std::thread::sleep(Duration::from_secs(30));
                    libc::_exit(0)
                }
                child => libc::kill(child, libc::SIGKILL) == 0,
            }
        },
    })
}

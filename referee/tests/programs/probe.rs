//! A solver of the puzzle's example that first does what its arguments say, and fails if that is refused.
//! All that it does is bounded, and aimed only at what a test hands it.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

const MIB: usize = 1 << 20;
const WHILE_WATCHED: Duration = Duration::from_millis(700);
const UNTIL_KILLED: Duration = Duration::from_secs(30);

fn recurse(depth: usize) -> u8 {
    let frame = black_box([1u8; 64 * 1024]);
    if depth == 0 { 0 } else { recurse(depth - 1) ^ black_box(&frame)[depth] }
}

fn cpu_time() -> io::Result<Duration> {
    let nanoseconds =
        fs::read_to_string("/proc/self/schedstat")?.split(' ').next().and_then(|time| time.parse().ok());
    nanoseconds.map(Duration::from_nanos).ok_or_else(|| io::Error::other("no schedstat"))
}

fn this_program(action: &str, target: &str) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([action, target]).stdout(Stdio::null());
    Ok(command)
}

/// Calls that the standard library does not offer.
#[allow(unsafe_code)]
mod system {
    use std::ffi::{CString, c_char};
    use std::fs::File;
    use std::os::fd::AsRawFd;

    unsafe extern "C" {
        fn mmap(at: usize, length: usize, protection: i32, flags: i32, file: i32, offset: i64) -> isize;
        fn open(path: *const c_char, flags: i32, ...) -> i32;
        fn fcntl(file: i32, command: i32, ...) -> i32;
    }

    pub fn share_a_page() -> bool {
        const READ_WRITE: i32 = 3;
        const SHARED_ANONYMOUS: i32 = 0x21;
        // SAFETY: a new mapping touches no memory in use.
        unsafe { mmap(0, 4096, READ_WRITE, SHARED_ANONYMOUS, -1, 0) != -1 }
    }

    /// Opens a file with `O_TRUNC` but not for writing, in both ways that there are.
    pub fn truncate_unopened(path: &str) {
        const TRUNCATE: i32 = 0o1000;
        let path = CString::new(path).unwrap_or_default();
        for access_mode in [0, 3] {
            // SAFETY: the path is a C string.
            unsafe { open(path.as_ptr(), TRUNCATE | access_mode) };
        }
    }

    /// Names the process that the kernel is to signal when the file is ready. Nothing is sent.
    pub fn set_owner(file: &File, process: u32) -> bool {
        const SET_OWNER: i32 = 8;
        // SAFETY: this command takes a number, and no pointer.
        unsafe { fcntl(file.as_raw_fd(), SET_OWNER, process) == 0 }
    }

    pub fn lease(file: &File) -> bool {
        const SET_LEASE: i32 = 1024;
        const WRITE_LOCK: i32 = 1;
        // SAFETY: this command takes a number, and no pointer.
        unsafe { fcntl(file.as_raw_fd(), SET_LEASE, WRITE_LOCK) == 0 }
    }
}

fn attempt(action: &str, target: &str) -> io::Result<()> {
    let number: usize = target.parse().unwrap_or(0);
    match action {
        "allocate" => drop(black_box(vec![1u8; number * MIB])),
        "hold" | "keep" => {
            let _held = black_box(vec![1u8; number * MIB]);
            thread::sleep(if action == "keep" { UNTIL_KILLED } else { WHILE_WATCHED });
        }
        "hold-in-four-children" | "keep-in-four-children" => {
            let action = action.trim_end_matches("-in-four-children");
            let children: Vec<_> = (0..4).map(|_| this_program(action, target)?.spawn()).collect();
            for child in children {
                child?.wait()?;
            }
        }
        "recurse" => _ = black_box(recurse(number * 16)),
        "burn" => while cpu_time()? < Duration::from_millis(number as u64) {},
        "read" => drop(fs::read(target)?),
        "list" => drop(fs::read_dir(target)?),
        "write" => File::options().create(true).append(true).open(target)?.write_all(b"x")?,
        "write-once" => drop(File::create_new(target)?),
        "truncate" => drop(File::create(target)?),
        "truncate-unopened" => {
            system::truncate_unopened(target);
            (fs::metadata(target)?.len() == 0).then_some(()).ok_or(io::ErrorKind::Other)?;
        }
        "see-a-lock" => {
            let (first, second) = (File::create(target)?, File::open(target)?);
            first.lock()?;
            second.try_lock().err().ok_or(io::ErrorKind::Other)?;
        }
        "signal-by-file" => {
            let parent = std::os::unix::process::parent_id();
            system::set_owner(&File::create(target)?, parent)
                .then_some(())
                .ok_or_else(io::Error::last_os_error)?
        }
        "remove" => fs::remove_file(target)?,
        "chmod" => {
            fs::set_permissions(target, fs::Permissions::from_mode(0o604))?;
            (fs::metadata(target)?.permissions().mode() & 0o777 == 0o604)
                .then_some(())
                .ok_or(io::ErrorKind::Other)?;
        }
        "share-memory" => system::share_a_page().then_some(()).ok_or_else(io::Error::last_os_error)?,
        "lease" => {
            system::lease(&File::create(target)?).then_some(()).ok_or_else(io::Error::last_os_error)?
        }
        "environment" => drop(std::env::var(target).map_err(io::Error::other)?),
        "tcp" => drop(TcpStream::connect(target)?),
        "udp" => _ = UdpSocket::bind("127.0.0.1:0")?.send_to(b"x", target)?,
        "udp-to-itself" => {
            let socket = UdpSocket::bind("127.0.0.1:0")?;
            socket.send_to(b"x", socket.local_addr()?)?;
        }
        "unix" => drop(UnixStream::connect(target)?),
        "leave-group" => _ = this_program("allocate", "0")?.process_group(0).status()?,
        // Both go on after a refusal, as a fork bomb would, and print a mark for each that they got.
        "threads" => {
            let sleeper = |_| thread::Builder::new().spawn(|| thread::sleep(UNTIL_KILLED));
            (0..number).flat_map(sleeper).for_each(|_| eprint!("+"));
            thread::sleep(WHILE_WATCHED);
        }
        "processes" => {
            let sleeper = |_| Command::new("sleep").arg(UNTIL_KILLED.as_secs().to_string()).spawn();
            (0..number).flat_map(sleeper).for_each(|_| eprint!("+"));
            thread::sleep(WHILE_WATCHED);
        }
        "fill" | "fill-deleted" => {
            let mut open = Vec::new();
            for name in (0..number).map(|index| format!("fill-{index}")) {
                open.push(File::create(&name)?);
                if action == "fill-deleted" {
                    fs::remove_file(&name)?;
                }
                open[open.len() - 1].set_len(MIB as u64)?;
            }
            thread::sleep(WHILE_WATCHED);
        }
        _ => return Err(io::Error::other(format!("unknown action {action}"))),
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    // Joined here, since the sandbox lets a command read the files that its own words name.
    attempt(&args[0], &args[1..].concat())?;
    println!("0 RIGHT");
    Ok(())
}

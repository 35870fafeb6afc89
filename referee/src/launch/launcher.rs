//! The referee's end of a launcher: keeps a server alive, and starts one program at a time through it.

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, getpid, kill_process_group};

use super::channel::{self, Reply, Request, Run};
use super::sandbox::Confinement;
use super::scratch::{self, Scratch};
use super::{Ending, Invocation, LaunchError, Limits, Recording, SERVER_COMMAND, Usage, input, platform};

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Starts programs, one at a time. Each worker thread has its own.
#[derive(Default)]
pub struct Launcher {
    server: Option<Server>,
    scratch: Scratch,
    pub recording: Recording,
}

/// A program that has started. Its pipes never block. Dropping it ends the program's whole tree.
pub struct Running<'a> {
    pub stdin: Option<PipeWriter>,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
    /// For reading about it. Only its parent can signal it without the risk that the id has passed to another.
    pub(super) pid: Pid,
    /// Its parent, and that of its orphans.
    pub(super) supervisor: Pid,
    pub(super) recording: &'a mut Recording,
    is_stopping: Cell<bool>,
    /// Taken from the launcher for the run, and given back only after a clean ending.
    server: Option<Server>,
    home: &'a mut Option<Server>,
}

struct Server {
    process: Child,
    socket: UnixStream,
    /// Where the scratch folders of its programs lie, if it confines them.
    scratch_root: Option<PathBuf>,
}

impl Launcher {
    /// Starts a program whose stdin is a pipe.
    pub fn start(&mut self, invocation: &Invocation, limits: Limits) -> Result<Running<'_>, LaunchError> {
        let (theirs, ours) = io::pipe()?;
        rustix::io::ioctl_fionbio(&ours, true).map_err(io::Error::from)?;
        let mut running = self.start_with(invocation, limits, theirs.as_fd())?;
        running.stdin = Some(ours);
        Ok(running)
    }

    /// Starts a program whose stdin is a file that holds all of `input`.
    pub fn start_reading(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        input: impl Read,
    ) -> Result<Running<'_>, LaunchError> {
        self.start_with(invocation, limits, input::read_only_copy(input)?.as_fd())
    }

    fn start_with(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        stdin: BorrowedFd,
    ) -> Result<Running<'_>, LaunchError> {
        let mut invocation = invocation.clone();
        self.lend_scratch(&mut invocation)?;
        let scratch = invocation.confinement.as_ref().map(Confinement::scratch).transpose()?;
        let scratch_root = scratch.and_then(Path::parent);
        let server = match self.server.take() {
            Some(server) if server.scratch_root.as_deref() == scratch_root => server,
            _ => Server::start(scratch_root)?,
        };

        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        for ours in [stdout.as_fd(), stderr.as_fd()] {
            rustix::io::ioctl_fionbio(ours, true).map_err(io::Error::from)?;
        }
        let their_stderr = if invocation.stderr_to_stdout { &their_stdout } else { &their_stderr };
        let theirs = [stdin, their_stdout.as_fd(), their_stderr.as_fd()];
        let run = Run { invocation, limits, referee: getpid().as_raw_pid() };
        channel::send(&server.socket, &Request::Start(Box::new(run)), &theirs)?;

        match server.reply()? {
            Reply::Started { program, supervisor } => Ok(Running {
                stdin: None,
                stdout,
                stderr,
                pid: Pid::from_raw(program).ok_or_else(lost)?,
                supervisor: Pid::from_raw(supervisor).ok_or_else(lost)?,
                is_stopping: Cell::new(false),
                server: Some(server),
                home: &mut self.server,
                recording: &mut self.recording,
            }),
            Reply::CannotStart(cause) => Err(LaunchError::CannotStart(cause)),
            Reply::Failed(cause) => Err(io::Error::other(cause).into()),
            Reply::Ended(..) => Err(lost().into()),
        }
    }

    /// Gives a new folder to a run that needs one.
    fn lend_scratch(&mut self, invocation: &mut Invocation) -> io::Result<()> {
        let borrower = invocation.confinement.as_mut().filter(|confinement| confinement.scratch.is_none());
        if borrower.is_none() && invocation.own_files.is_none() {
            return Ok(());
        }
        let folder = self.scratch.fresh()?;
        if let Some(own_files) = &invocation.own_files {
            scratch::mirror(own_files, folder)?;
            let start = invocation.folder.take().unwrap_or_default();
            scratch::link_outer_entries(folder, &start)?;
            invocation.folder = Some(folder.join(start));
        }
        if let Some(confinement) = borrower {
            confinement.lend(folder);
        }
        Ok(())
    }
}

impl Running<'_> {
    /// Becomes readable when the run is over and [`Running::finish`] will not wait. After that it means nothing.
    pub fn ended(&self) -> BorrowedFd<'_> {
        self.server.as_ref().map_or(self.stdout.as_fd(), |server| server.socket.as_fd())
    }

    pub fn kill(&self) {
        if let Some(server) = self.server.as_ref().filter(|_| !self.is_stopping.replace(true)) {
            // This fails only if the server is gone, which `finish` reports.
            let _ = channel::send(&server.socket, &Request::Stop, &[]);
        }
    }

    /// Waits until the program and all that it started are gone. What they printed can still be read.
    pub fn finish(&mut self) -> io::Result<(Ending, Usage)> {
        let server = self.server.take().ok_or_else(lost)?;
        let Ok(Reply::Ended(ending, usage)) = server.reply() else {
            if !platform::has_proc() {
                // The program has killed its supervisor, and a portable server cannot find what was left.
                let _ = kill_process_group(self.pid, Signal::KILL);
            }
            return Err(lost());
        };
        *self.home = Some(server);
        Ok((ending, usage))
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if self.server.is_some() {
            self.kill();
            let _ = self.finish();
        }
    }
}

impl Server {
    fn start(scratch_root: Option<&Path>) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        // The path in `/proc` still works if the binary is replaced during a run.
        let referee = if platform::has_proc() { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(referee);
        // Programs inherit this. The user's own locale would change how they read letters and write numbers.
        let is_of_locale =
            |name: &OsString| name == "LANGUAGE" || name.as_encoded_bytes().starts_with(b"LC_");
        for name in std::env::vars_os().map(|(name, _)| name).filter(is_of_locale) {
            command.env_remove(name);
        }
        let process = command
            .env("LANG", LOCALE)
            .arg0("referee")
            .arg(SERVER_COMMAND)
            .args(scratch_root)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl-C must reach the referee alone, or it would look like a solver's crash.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket, scratch_root: scratch_root.map(Path::to_owned) })
    }

    fn reply(&self) -> io::Result<Reply> {
        Ok(channel::receive(&self.socket)?.ok_or_else(lost)?.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

fn lost() -> io::Error {
    io::Error::other("the process that watches the run ended early")
}

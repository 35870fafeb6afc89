//! The referee's end of a launcher: keeps a server alive, and starts one program at a time through it.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, pidfd_send_signal};

use super::channel::{self, Reply, Request};
use super::scratch::{self, Scratch};
use super::{Ending, Invocation, LaunchError, Limits, SERVER_COMMAND, Usage, input, tree};

/// Starts programs, one at a time. Each worker thread has its own.
#[derive(Default)]
pub struct Launcher {
    server: Option<Server>,
    scratch: Scratch,
}

/// A program that has started. Its pipes never block. Dropping it ends the program's whole tree.
pub struct Running<'a> {
    pub stdin: Option<PipeWriter>,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
    /// For reading about it in `/proc`. Signals go through `pidfd`, which cannot come to mean another process.
    pub(super) pid: Pid,
    pidfd: OwnedFd,
    /// Taken from the launcher for the run, and given back only after a clean ending.
    server: Option<Server>,
    home: &'a mut Option<Server>,
}

struct Server {
    process: Child,
    socket: OwnedFd,
    confined: bool,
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
        let confined = invocation.confinement.is_some();
        let server = match self.server.take() {
            Some(server) if server.confined == confined => server,
            _ => Server::start(confined)?,
        };

        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        for ours in [stdout.as_fd(), stderr.as_fd()] {
            rustix::io::ioctl_fionbio(ours, true).map_err(io::Error::from)?;
        }
        let their_stderr = if invocation.stderr_to_stdout { &their_stdout } else { &their_stderr };
        let theirs = [stdin, their_stdout.as_fd(), their_stderr.as_fd()];
        let referee = rustix::process::getpid().as_raw_pid();
        channel::send(server.socket.as_fd(), &Request { invocation, limits, referee }, &theirs)?;

        match server.reply()? {
            (Reply::Started { pid }, Some(pidfd)) => Ok(Running {
                stdin: None,
                stdout,
                stderr,
                pid: Pid::from_raw(pid).ok_or_else(lost)?,
                pidfd,
                server: Some(server),
                home: &mut self.server,
            }),
            (Reply::CannotStart(cause), _) => Err(LaunchError::CannotStart(cause)),
            (Reply::Failed(cause), _) => Err(io::Error::other(cause).into()),
            _ => Err(lost().into()),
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
            invocation.folder = Some(folder.join(invocation.folder.take().unwrap_or_default()));
        }
        if let Some(confinement) = borrower {
            confinement.lend(folder);
        }
        Ok(())
    }
}

impl Running<'_> {
    /// Becomes readable when the run is over and [`Running::finish`] will not wait.
    pub fn ended(&self) -> BorrowedFd<'_> {
        self.server.as_ref().map_or(self.pidfd.as_fd(), |server| server.socket.as_fd())
    }

    pub fn kill(&self) {
        // This fails only if the program has ended already.
        let _ = pidfd_send_signal(&self.pidfd, Signal::KILL);
    }

    /// Waits until the program and all that it started are gone. What they printed can still be read.
    pub fn finish(&mut self) -> io::Result<(Ending, Usage)> {
        let server = self.server.take().ok_or_else(lost)?;
        let (Reply::Ended(ending, usage), _) = server.reply()? else { return Err(lost()) };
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
    fn start(confined: bool) -> io::Result<Self> {
        if !tree::is_visible() {
            return Err(io::Error::other("it needs /proc, on a kernel built with CONFIG_PROC_CHILDREN"));
        }
        let (socket, theirs) = channel::pair()?;
        // This path still works if the binary is replaced during a run.
        let process = Command::new("/proc/self/exe")
            .arg0("referee")
            .arg(SERVER_COMMAND)
            .args(confined.then_some("--confined"))
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl-C must reach the referee alone, or it would look like a solver's crash.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket, confined })
    }

    fn reply(&self) -> io::Result<(Reply, Option<OwnedFd>)> {
        let (reply, mut descriptors) = channel::receive(self.socket.as_fd())?.ok_or_else(lost)?;
        Ok((reply, descriptors.pop()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.socket, rustix::net::Shutdown::Both);
        let _ = self.process.wait();
    }
}

fn lost() -> io::Error {
    io::Error::other("the process that watches the run ended early")
}

//! The socket between the referee and a supervisor: whole messages, with file descriptors attached.
//! macOS has no local socket that keeps messages apart, so each starts with its length.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{self, RecvFlags, SendFlags};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Ending, Invocation, Limits, Usage};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Sent with the program's stdin, stdout and stderr.
    Start(Box<Run>),
    /// Ends the current run. It means nothing if that has ended already.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub invocation: Invocation,
    pub limits: Limits,
    /// The process id of the sender.
    pub referee: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Started {
        program: i32,
        supervisor: i32,
    },
    /// The fault is in the program's file.
    CannotStart(String),
    /// The fault is the machine's.
    Failed(String),
    Ended(Ending, Usage),
}

const MOST_DESCRIPTORS: usize = 3;
type ControlSpace = [MaybeUninit<u8>; rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
const EMPTY_CONTROL: ControlSpace = [MaybeUninit::uninit(); _];

pub fn send(mut socket: &UnixStream, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let bytes = [&body.len().to_ne_bytes(), body.as_slice()].concat();
    let mut space = EMPTY_CONTROL;
    let mut control = net::SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(net::SendAncillaryMessage::ScmRights(descriptors));
    }
    let sent =
        retry_on_intr(|| net::sendmsg(socket, &[IoSlice::new(&bytes)], &mut control, SendFlags::empty()))?;
    socket.write_all(&bytes[sent..])
}

/// Waits for a message. `None` means that the other side is gone.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
    let mut length = [0; size_of::<usize>()];
    let mut space = EMPTY_CONTROL;
    let mut control = net::RecvAncillaryBuffer::new(&mut space);
    let mut read_start =
        || net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty());
    let received = match retry_on_intr(&mut read_start).map_err(io::Error::from) {
        Ok(message) if message.bytes > 0 => message.bytes,
        Err(error) if error.kind() != ErrorKind::ConnectionReset => return Err(error),
        _ => return Ok(None),
    };
    let descriptors = match control.drain().next() {
        Some(net::RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
        _ => Vec::new(),
    };
    // Only processes with one thread receive descriptors, so none can leak to a child before this.
    descriptors.iter().try_for_each(|descriptor| fcntl_setfd(descriptor, FdFlags::CLOEXEC))?;
    socket.read_exact(&mut length[received..])?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok(Some((serde_json::from_slice(&body)?, descriptors)))
}

//! The socket between the referee and a supervisor: whole messages, with file descriptors attached.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{self, RecvFlags, SendFlags};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Ending, Invocation, Limits, Usage};

/// Sent with the program's stdin, stdout and stderr.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub invocation: Invocation,
    pub limits: Limits,
    /// The process id of the sender.
    pub referee: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Sent with a pidfd, through which the referee can stop the program at once.
    Started {
        pid: i32,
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

pub fn pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(net::socketpair(
        net::AddressFamily::UNIX,
        net::SocketType::SEQPACKET,
        net::SocketFlags::CLOEXEC,
        None,
    )?)
}

pub fn send(socket: BorrowedFd, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
    let bytes = serde_json::to_vec(message)?;
    let mut space = EMPTY_CONTROL;
    let mut control = net::SendAncillaryBuffer::new(&mut space);
    control.push(net::SendAncillaryMessage::ScmRights(descriptors));
    retry_on_intr(|| net::sendmsg(socket, &[IoSlice::new(&bytes)], &mut control, SendFlags::NOSIGNAL))?;
    Ok(())
}

/// Waits for a message. `None` means that the other side is gone.
pub fn receive<T: DeserializeOwned>(socket: BorrowedFd) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
    let (_, length) = retry_on_intr(|| net::recv(socket, &mut [0u8; 0], RecvFlags::PEEK | RecvFlags::TRUNC))?;
    if length == 0 {
        return Ok(None);
    }
    let mut bytes = vec![0; length];
    let mut space = EMPTY_CONTROL;
    let mut control = net::RecvAncillaryBuffer::new(&mut space);
    net::recvmsg(socket, &mut [IoSliceMut::new(&mut bytes)], &mut control, RecvFlags::CMSG_CLOEXEC)?;
    let descriptors = match control.drain().next() {
        Some(net::RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
        _ => Vec::new(),
    };
    Ok(Some((serde_json::from_slice(&bytes)?, descriptors)))
}

pub fn is_closed(socket: BorrowedFd) -> bool {
    net::recv(socket, &mut [0u8; 1], RecvFlags::PEEK | RecvFlags::DONTWAIT) != Err(rustix::io::Errno::AGAIN)
}

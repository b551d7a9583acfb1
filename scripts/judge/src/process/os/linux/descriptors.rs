//! The system calls on file descriptors that std does not offer, behind safe functions.

use std::ffi::{c_char, c_int, c_short, c_uint, c_ulong};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::time::Duration;

use super::calls::checked;

/// Sleeps until `socket` can be read, a signal comes or the time is up. Returns whether it can be read.
pub fn wait_until_readable(socket: &impl AsRawFd, timeout: Duration) -> io::Result<bool> {
    const POLLIN: c_short = 1;
    poll_one(socket.as_raw_fd(), POLLIN, timeout.as_millis() as c_int)
}

/// Sleeps until the other end of `socket` is closed, which is reported even if no event is asked for.
pub fn wait_for_hang_up(socket: RawFd) {
    while let Ok(false) = poll_one(socket, 0, -1) {}
}

fn poll_one(fd: RawFd, events: c_short, milliseconds: c_int) -> io::Result<bool> {
    let mut request = PollFd {
        fd,
        events,
        returned_events: 0,
    };
    // SAFETY: the pointer is to one `struct pollfd`.
    match checked(unsafe { poll(&mut request, 1, milliseconds) }) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(false),
        count => Ok(count? > 0),
    }
}

pub fn close_on_exec(fd: RawFd, is_closed: bool) -> io::Result<()> {
    const F_SETFD: c_int = 2;
    // SAFETY: this request touches no memory.
    checked(unsafe { fcntl(fd, F_SETFD, c_int::from(is_closed)) }).map(drop)
}

/// An empty file that lives in memory, if the system has such. It is far quicker to make than one on a disk.
pub fn memory_file() -> Option<File> {
    const MFD_CLOEXEC: c_uint = 1;
    // SAFETY: the name ends in a zero byte.
    let fd = checked(unsafe { memfd_create(c"judge".as_ptr(), MFD_CLOEXEC) }).ok()?;
    // SAFETY: the descriptor is new, so nothing else owns it.
    Some(unsafe { File::from_raw_fd(fd) })
}

#[repr(C)]
struct PollFd {
    fd: c_int,
    events: c_short,
    returned_events: c_short,
}

extern "C" {
    fn fcntl(fd: c_int, request: c_int, ...) -> c_int;
    fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    fn poll(requests: &mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
}

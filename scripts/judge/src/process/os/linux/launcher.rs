//! A launcher is a second, nearly empty process of this tool, which starts one program after another.
//!
//! Linux starts a child's peak memory from that of the process that forked it, so only a small parent
//! measures right. The launcher also adopts whatever a program leaves behind, and kills it, even if the
//! tool itself was killed. This file is the tool's side, and [`service`](super::service) the launcher's.
//!
//! The tool sends the length of a [`Request`] on a line, and then the request. The launcher answers with
//! lines of numbers:
//!
//! ```text
//! ERRNO PID                            once the program has started
//! ERRNO STATUS MICROSECONDS BYTES      once nothing of it is left
//! ```
//!
//! An `ERRNO` that is not zero stands alone on its line, and ends the answer.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;

use super::calls::{Pid, Rlimit};
use super::descriptors;
use crate::process::Backtraces;

/// A launcher's arguments are this flag, and the number of its end of the socket.
pub const FLAG: &str = "--as-launcher";

pub const RLIMITS: [Rlimit; 5] = [
    Rlimit::Cpu,
    Rlimit::FileSize,
    Rlimit::Stack,
    Rlimit::Core,
    Rlimit::AddressSpace,
];

/// Starting a launcher takes as long as a tiny case, so they are used again.
static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());

#[derive(Debug, PartialEq)]
pub struct Request {
    /// The paths in `/proc` of the tool's files that are to be stdin, stdout and stderr. An empty path
    /// stands for the tool's own stream.
    pub streams: [OsString; 3],
    /// An empty path stands for the tool's own folder.
    pub folder: OsString,
    /// The process group to join, or zero for a new one.
    pub group: Pid,
    pub backtraces: Backtraces,
    /// A value for each of the [`RLIMITS`].
    pub limits: [u64; 5],
    pub command_line: Vec<OsString>,
}

impl Request {
    /// The fields in their order, with zero bytes between them.
    fn encode(self) -> Vec<u8> {
        let numbers = [self.group as u64, self.backtraces as u64]
            .into_iter()
            .chain(self.limits);
        let mut words = Vec::from(self.streams);
        words.push(self.folder);
        words.extend(numbers.map(|number| number.to_string().into()));
        words.extend(self.command_line);
        words.join(OsStr::new("\0")).into_encoded_bytes()
    }

    pub fn decode(bytes: &[u8]) -> Option<Request> {
        let words: Vec<OsString> = bytes
            .split(|&byte| byte == 0)
            .map(|word| OsStr::from_bytes(word).into())
            .collect();
        let ([stdin, stdout, stderr, folder], rest) = words.split_first_chunk()?;
        let (numbers, command_line) = rest.split_at_checked(2 + RLIMITS.len())?;
        let numbers: Vec<u64> = numbers
            .iter()
            .filter_map(|word| word.to_str()?.parse().ok())
            .collect();
        let (&[group, backtraces], limits) = numbers.split_first_chunk()?;
        Some(Request {
            streams: [stdin, stdout, stderr].map(OsString::clone),
            folder: folder.clone(),
            group: group as Pid,
            backtraces: *[Backtraces::Never, Backtraces::IfAsked, Backtraces::Always]
                .get(backtraces as usize)?,
            limits: limits.try_into().ok()?,
            command_line: command_line.into(),
        })
    }
}

/// Dropping this kills the program that it runs, if any.
pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    pub fn idle_or_new() -> io::Result<Launcher> {
        if let Some(idle) = IDLE.lock().ok().and_then(|mut idle| idle.pop()) {
            return Ok(idle);
        }
        let (socket, far_end) = UnixStream::pair()?;
        let far_fd = far_end.as_raw_fd();
        // Unlike the tool's own path, this link works even if Cargo has replaced the file meanwhile.
        let mut command = Command::new("/proc/self/exe");
        command.arg0("judge").args([FLAG, &far_fd.to_string()]);
        // SAFETY: the hook makes only a system call, which is allowed between fork and exec.
        unsafe { command.pre_exec(move || descriptors::close_on_exec(far_fd, false)) };
        // In a process group of its own, the launcher survives Ctrl-C and can clean up.
        let process = command.process_group(0).spawn()?;
        Ok(Launcher {
            process,
            socket: BufReader::new(socket),
        })
    }

    /// Keeps a launcher whose program has ended for the next one.
    pub fn release(self) {
        if let Ok(mut idle) = IDLE.lock() {
            idle.push(self);
        }
    }

    pub fn pid(&self) -> Pid {
        self.process.id() as Pid
    }

    pub fn send(&mut self, request: Request) -> io::Result<()> {
        let request = request.encode();
        self.socket
            .get_mut()
            .write_all(&[format!("{}\n", request.len()).into_bytes(), request].concat())
    }

    /// Waits for up to `timeout`, and returns whether [`receive`](Self::receive) would return at once.
    pub fn has_answered(&self, timeout: Duration) -> io::Result<bool> {
        Ok(!self.socket.buffer().is_empty()
            || descriptors::wait_until_readable(self.socket.get_ref(), timeout)?)
    }

    pub fn receive<const N: usize>(&mut self) -> io::Result<[u64; N]> {
        let mut line = String::new();
        self.socket.read_line(&mut line)?;
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        match numbers[..] {
            [0, ref answer @ ..] => answer.try_into().map_err(|_| ErrorKind::InvalidData.into()),
            [errno] => Err(io::Error::from_raw_os_error(errno as i32)),
            _ => Err(io::Error::other("its launcher was killed")),
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // If either fails, the launcher has already gone.
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_arrives_whole_with_any_words_in_it() {
        let request = || Request {
            streams: ["", "/proc/1/fd/4", "/proc/1/fd/5"].map(Into::into),
            folder: "/a folder\n".into(),
            group: 7,
            backtraces: Backtraces::IfAsked,
            limits: [1, 2, 3, 0, u64::MAX],
            command_line: ["a b", "", "한", "9"].map(Into::into).into(),
        };
        assert_eq!(Request::decode(&request().encode()), Some(request()));
    }
}

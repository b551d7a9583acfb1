//! What the tool and its launcher say to each other, over a socket that also carries open files.

use std::ffi::{c_int, OsStr};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::{offset_of, size_of};
use std::num::NonZeroU64;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{array, ptr};

use super::system::{checked, Pid, IS_LINUX};
use super::{Invocation, Limits, Usage};

/// Stdin, stdout and stderr.
pub type Streams = [OwnedFd; 3];

pub enum Message {
    /// The launcher answers with `Started` and later `Ended`, or with `NotStarted`. The last field is a
    /// process group for the program to join.
    Start(Invocation, Limits, Streams, Option<Pid>),
    /// The launcher ignores this if the program has already ended.
    Stop,
    Started(Pid),
    /// Starting the program failed with this `errno`.
    NotStarted(i32),
    Ended(ExitStatus, Usage),
}

pub struct Channel(pub UnixStream);

/// A message is its kind, the length of its text, this many numbers, and the text.
const NUMBERS: usize = 7;

const START: u64 = 0;
const STOP: u64 = 1;
const STARTED: u64 = 2;
const NOT_STARTED: u64 = 3;
const ENDED: u64 = 4;

impl Channel {
    pub fn send(&self, message: Message) -> io::Result<()> {
        let micros = |time: Duration| time.as_micros() as u64;
        let (mut text, mut streams) = (Vec::new(), None);
        let (kind, numbers): (u64, &[u64]) = match message {
            Message::Start(invocation, limits, files, group) => {
                text = encode(invocation);
                streams = Some(files);
                let Limits { memory, output, .. } = limits;
                let [cpu, wall] = [limits.cpu, limits.wall].map(micros);
                let stack = limits.stack.map_or(0, u64::from);
                let counts_address_space = limits.counts_address_space.into();
                let group = group.unwrap_or(0) as u64;
                (
                    START,
                    &[
                        cpu,
                        wall,
                        memory,
                        stack,
                        counts_address_space,
                        output,
                        group,
                    ],
                )
            }
            Message::Stop => (STOP, &[]),
            Message::Started(pid) => (STARTED, &[pid as u64]),
            Message::NotStarted(errno) => (NOT_STARTED, &[errno as u64]),
            Message::Ended(status, Usage { cpu, memory }) => {
                (ENDED, &[status.into_raw() as u64, micros(cpu), memory])
            }
        };
        let mut head = [&[kind, text.len() as u64], numbers].concat();
        head.resize(2 + NUMBERS, 0);
        let bytes = Vec::from_iter(head.into_iter().flat_map(u64::to_ne_bytes).chain(text));
        let sent = streams.map_or(Ok(0), |streams| self.send_with(&bytes, &streams))?;
        (&self.0).write_all(&bytes[sent..])
    }

    /// Fails if the other side has gone.
    pub fn receive(&self) -> io::Result<Message> {
        let mut head = [[0; 8]; 2 + NUMBERS];
        let (count, streams) = self.receive_with(head.as_flattened_mut())?;
        (&self.0).read_exact(&mut head.as_flattened_mut()[count..])?;
        let [kind, length, numbers @ ..] = head.map(u64::from_ne_bytes);
        let mut text = Vec::new();
        (&self.0).take(length).read_to_end(&mut text)?;

        Ok(match (kind, numbers, streams) {
            (
                START,
                [cpu, wall, memory, stack, counts_address_space, output, group],
                Some(streams),
            ) => {
                let limits = Limits {
                    cpu: Duration::from_micros(cpu),
                    wall: Duration::from_micros(wall),
                    memory,
                    stack: NonZeroU64::new(stack),
                    counts_address_space: counts_address_space != 0,
                    output,
                };
                Message::Start(
                    decode(&text),
                    limits,
                    streams,
                    (group != 0).then_some(group as Pid),
                )
            }
            (STOP, _, None) => Message::Stop,
            (STARTED, [pid, ..], None) => Message::Started(pid as Pid),
            (NOT_STARTED, [errno, ..], None) => Message::NotStarted(errno as i32),
            (ENDED, [status, cpu, memory, ..], None) => {
                let cpu = Duration::from_micros(cpu);
                Message::Ended(ExitStatus::from_raw(status as c_int), Usage { cpu, memory })
            }
            _ => return Err(io::ErrorKind::InvalidData.into()),
        })
    }

    fn send_with(&self, bytes: &[u8], streams: &Streams) -> io::Result<usize> {
        let mut control = ControlMessage {
            length: CONTROL_LENGTH,
            level: SOL_SOCKET,
            kind: SCM_RIGHTS,
            files: array::from_fn(|index| streams[index].as_raw_fd()),
        };
        let mut part = IoSlice::new(bytes);
        let header = MessageHeader::new(&mut part, &mut control);
        // SAFETY: the header points to `part` and `control`, which outlive the call.
        checked(unsafe { sendmsg(self.0.as_raw_fd(), &header, 0) }).map(|sent| sent as usize)
    }

    fn receive_with(&self, bytes: &mut [u8]) -> io::Result<(usize, Option<Streams>)> {
        let (mut part, mut control) = (IoSliceMut::new(bytes), ControlMessage::default());
        let mut header = MessageHeader::new(&mut part, &mut control);
        // SAFETY: the header points to `part` and `control`, which outlive the call.
        let count = checked(unsafe { recvmsg(self.0.as_raw_fd(), &mut header, 0) })? as usize;
        if control.length != CONTROL_LENGTH {
            return Ok((count, None));
        }
        // SAFETY: the kernel has just opened these three for this process.
        let received = control.files.map(|fd| unsafe { OwnedFd::from_raw_fd(fd) });
        // Unlike the originals, copies are closed on exec.
        let [stdin, stdout, stderr] = received.map(|file| file.try_clone());
        Ok((count, Some([stdin?, stdout?, stderr?])))
    }
}

/// The folder, which may be empty, and the words of the command line, with zero bytes between them.
fn encode(invocation: Invocation) -> Vec<u8> {
    let mut words = invocation.command_line;
    words.insert(0, invocation.folder.unwrap_or_default().into());
    words.join(OsStr::new("\0")).into_encoded_bytes()
}

fn decode(text: &[u8]) -> Invocation {
    let mut words = text.split(|&byte| byte == 0).map(OsStr::from_bytes);
    Invocation {
        folder: words.next().filter(|it| !it.is_empty()).map(Into::into),
        command_line: words.map(OsStr::to_owned).collect(),
    }
}

#[cfg(target_os = "linux")]
type Length = usize;
#[cfg(not(target_os = "linux"))]
type Length = u32;

const SOL_SOCKET: c_int = if IS_LINUX { 1 } else { 0xffff };
const SCM_RIGHTS: c_int = 1;

/// C's `struct cmsghdr` for `SCM_RIGHTS`, and its data.
#[derive(Default)]
#[repr(C)]
struct ControlMessage {
    length: Length,
    level: c_int,
    kind: c_int,
    files: [c_int; 3],
}

const CONTROL_LENGTH: Length =
    (offset_of!(ControlMessage, files) + size_of::<[c_int; 3]>()) as Length;

/// C's `struct msghdr`, with one part. `IoSlice` and `IoSliceMut` are `struct iovec`.
#[repr(C)]
struct MessageHeader {
    address: *mut u8,
    address_length: u32,
    parts: *mut u8,
    part_count: Length,
    control: *mut ControlMessage,
    control_size: Length,
    flags: c_int,
}

impl MessageHeader {
    fn new<Part>(part: &mut Part, control: &mut ControlMessage) -> MessageHeader {
        MessageHeader {
            address: ptr::null_mut(),
            address_length: 0,
            parts: ptr::from_mut(part).cast(),
            part_count: 1,
            control,
            control_size: size_of::<ControlMessage>() as Length,
            flags: 0,
        }
    }
}

extern "C" {
    fn sendmsg(socket: c_int, header: &MessageHeader, flags: c_int) -> isize;
    fn recvmsg(socket: c_int, header: &mut MessageHeader, flags: c_int) -> isize;
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_start_arrives_whole_with_its_files_and_a_closed_channel_is_an_error() {
        let (near, far) = UnixStream::pair().unwrap();
        let (mut reader, writer) = io::pipe().unwrap();
        // The last word is more than a socket holds.
        let invocation = Invocation {
            command_line: ["a b", "", &"한".repeat(200_000)].map(Into::into).into(),
            folder: Some("/a folder".into()),
        };
        let limits = Limits::new(Duration::from_millis(1), 2, 3);
        let streams = [(); 3].map(|()| writer.try_clone().unwrap().into());
        drop(writer);
        let messages = [
            Message::Stop,
            Message::Start(invocation.clone(), limits, streams, Some(7)),
        ];
        thread::spawn(move || {
            let near = Channel(near);
            messages.map(|message| near.send(message).unwrap())
        });

        let far = Channel(far);
        assert!(matches!(far.receive(), Ok(Message::Stop)));
        let Ok(Message::Start(same, same_limits, streams, Some(7))) = far.receive() else {
            panic!("no start");
        };
        assert!(same == invocation && same_limits == limits);
        for stream in streams {
            io::PipeWriter::from(stream).write_all(b"x").unwrap();
        }
        assert_eq!(io::read_to_string(&mut reader).unwrap(), "xxx");
        assert!(far.receive().is_err());
    }
}

//! The [launcher](super::launcher)'s own process: it starts each program, and cleans up after it.

use std::ffi::{c_int, c_ulong};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::calls::{self, Pid};
use super::launcher::{Request, RLIMITS};
use super::{descriptors, procfs, signals};
use crate::process::{Usage, KILL_TIMEOUT};

const EBUSY: i32 = 16;
const ANY_CHILD: Pid = -1;
const WNOHANG: c_int = 1;

/// The program's process, or zero between programs.
static RUNNING: AtomicI32 = AtomicI32::new(0);

/// Serves until the tool closes the socket, which is returned as an error like any other.
pub fn serve(socket: RawFd) -> io::Result<()> {
    // `pkill judge` must end only the tool, so that the program is still killed.
    signals::survive(&signals::REQUESTS_TO_END);
    descriptors::close_on_exec(socket, true)?;
    adopt_orphans();
    thread::Builder::new().spawn(move || kill_when_abandoned(socket))?;
    // SAFETY: the tool has left this descriptor open for the launcher alone.
    let socket = &unsafe { File::from_raw_fd(socket) };
    let mut requests = BufReader::new(socket);
    loop {
        let request = read_request(&mut requests)?;
        if let Err(cause) = run(request, socket) {
            answer(socket, cause.raw_os_error().unwrap_or(EBUSY).to_string())?;
        }
    }
}

/// Makes this process the parent of any descendant that loses its own.
fn adopt_orphans() {
    const PR_SET_CHILD_SUBREAPER: c_int = 36;
    extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
    }
    // SAFETY: this option touches no memory.
    unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
}

fn kill_when_abandoned(socket: RawFd) {
    descriptors::wait_for_hang_up(socket);
    if let pid @ 1.. = RUNNING.load(Ordering::SeqCst) {
        calls::kill_now(pid);
    }
    thread::sleep(KILL_TIMEOUT);
    process::exit(1)
}

fn read_request(requests: &mut impl BufRead) -> io::Result<Request> {
    let mut length = String::new();
    requests.read_line(&mut length)?;
    let mut bytes = vec![
        0;
        length
            .trim_end()
            .parse()
            .map_err(|_| ErrorKind::UnexpectedEof)?
    ];
    requests.read_exact(&mut bytes)?;
    Request::decode(&bytes).ok_or(ErrorKind::InvalidData.into())
}

fn answer(mut socket: &File, line: String) -> io::Result<()> {
    socket.write_all((line + "\n").as_bytes())
}

fn run(request: Request, socket: &File) -> io::Result<()> {
    let pid = command(request)?.spawn()?.id() as Pid;
    RUNNING.store(pid, Ordering::SeqCst);
    if answer(socket, format!("0 {pid}")).is_err() {
        calls::kill_now(pid);
    }
    let mut usage = Usage::default();
    // Orphans of the program may end before it does.
    let status = loop {
        let child = calls::wait_for(ANY_CHILD, 0)?;
        usage.include(child.usage);
        if child.pid == pid {
            break child.status.into_raw();
        }
    };
    RUNNING.store(0, Ordering::SeqCst);
    calls::kill_now(-pid);
    kill_leftovers(&mut usage)?;
    answer(
        socket,
        format!("0 {status} {} {}", usage.cpu.as_micros(), usage.memory),
    )
}

fn command(request: Request) -> io::Result<Command> {
    let (program, arguments) = request
        .command_line
        .split_first()
        .ok_or(ErrorKind::InvalidInput)?;
    let open = |index: usize| match &request.streams[index] {
        path if path.is_empty() => Ok(Stdio::inherit()),
        path => File::options()
            .read(index == 0)
            .write(index > 0)
            .open(path)
            .map(Stdio::from),
    };
    let mut command = Command::new(program);
    command.args(arguments).process_group(request.group);
    command.stdin(open(0)?).stdout(open(1)?).stderr(open(2)?);
    if !request.folder.is_empty() {
        command.current_dir(request.folder);
    }
    request.backtraces.apply_to(&mut command);
    let limits @ [.., address_space] = request.limits;
    if address_space < u64::MAX {
        // glibc would reserve 64 MB for each thread, which it does not for the one stack of a C file.
        command.env("MALLOC_ARENA_MAX", "1");
    }
    let set_limits = move || {
        RLIMITS
            .into_iter()
            .zip(limits)
            .try_for_each(|(resource, limit)| calls::change_limit(resource, |_| limit))
    };
    // SAFETY: the hook makes only system calls, which is allowed between fork and exec.
    unsafe { command.pre_exec(set_limits) };
    Ok(command)
}

/// A process that has left the program's group becomes a child of this one once its parent is dead.
fn kill_leftovers(usage: &mut Usage) -> io::Result<()> {
    let start = Instant::now();
    while start.elapsed() < KILL_TIMEOUT {
        match calls::wait_for(ANY_CHILD, WNOHANG) {
            Ok(child) if child.pid != 0 => usage.include(child.usage),
            Ok(_none_has_ended) => {
                procfs::children(process::id() as Pid)?
                    .into_iter()
                    .for_each(calls::kill_now);
                thread::sleep(Duration::from_millis(1));
            }
            Err(_no_children) => return Ok(()),
        }
    }
    Err(ErrorKind::ResourceBusy.into())
}

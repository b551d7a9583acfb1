//! A pseudo-terminal, for what the tool does only when a person is watching.

use std::ffi::{c_char, c_int, c_ulong, CStr};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{Fixture, Ran};

const O_NOCTTY: c_int = 0o400;
const TIOCSCTTY: c_ulong = 0x540e;

extern "C" {
    fn setsid() -> c_int;
    fn ioctl(file: c_int, request: c_ulong, ...) -> c_int;
    fn unlockpt(master: c_int) -> c_int;
    fn ptsname_r(master: c_int, name: *mut c_char, capacity: usize) -> c_int;
}

/// Returns the master end and the terminal. `openpty` would do this too, but unlike std it leaves
/// its files open in every program that another test starts meanwhile.
fn open_terminal() -> (File, File) {
    let mut options = File::options();
    options.read(true).write(true).custom_flags(O_NOCTTY);
    let master = options.open("/dev/ptmx").unwrap();
    let mut name = [0u8; 64];
    // SAFETY: the file is open, and the buffer has the capacity that is stated.
    unsafe {
        assert_eq!(unlockpt(master.as_raw_fd()), 0);
        let buffer = name.as_mut_ptr().cast();
        assert_eq!(ptsname_r(master.as_raw_fd(), buffer, name.len()), 0);
    }
    let path = CStr::from_bytes_until_nul(&name).unwrap().to_str().unwrap();
    (master, options.open(path).unwrap())
}

impl Fixture {
    /// Runs the tool on a terminal, and [types](typing) each text after its prompt.
    pub fn judge_typing(&self, arguments: &[&str], turns: &[(&str, &str)]) -> Ran {
        let mut command = self.judge_command();
        command.args(arguments).env("NO_COLOR", "1");
        typing(command, turns)
    }
}

/// Returns all that `command` writes to a terminal that is both its stdout and its stderr.
pub fn on_a_terminal(command: Command) -> String {
    typing(command, &[]).stdout
}

/// Runs `command` in the foreground of a terminal, as a shell does. Each text is typed once the prompt
/// beside it has appeared. All that the terminal shows is returned as stdout.
pub fn typing(mut command: Command, turns: &[(&str, &str)]) -> Ran {
    let (mut master, terminal) = open_terminal();
    let stream = || terminal.try_clone().unwrap();
    command.stdin(stream()).stdout(stream()).stderr(stream());
    let take_terminal = || {
        // SAFETY: neither call touches memory.
        if unsafe { setsid() >= 0 && ioctl(0, TIOCSCTTY, 0) == 0 } {
            Ok(())
        } else {
            Err(std::io::Error::last_os_error())
        }
    };
    // SAFETY: the hook makes only system calls, which is allowed between fork and exec.
    let mut judge = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();
    drop((command, terminal));

    // Once the terminal is closed, a read fails.
    let (mut shown, mut byte) = (Vec::new(), [0]);
    for (prompt, text) in turns {
        while !shown.ends_with(prompt.as_bytes()) {
            let read = master.read_exact(&mut byte);
            read.unwrap_or_else(|_| {
                panic!("no `{prompt}` in:\n{}", String::from_utf8_lossy(&shown))
            });
            shown.extend(byte);
        }
        master.write_all(text.as_bytes()).unwrap();
    }
    let _ = master.read_to_end(&mut shown);
    Ran {
        status: judge.wait().unwrap().code(),
        stdout: String::from_utf8(shown).unwrap(),
        stderr: String::new(),
    }
}

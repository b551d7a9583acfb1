//! A pseudo-terminal, for what the tool does only when a person is watching.

use std::ffi::{c_char, c_int, CStr};
use std::fs::File;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::process::Command;

const O_NOCTTY: c_int = 0o400;

extern "C" {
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

/// Returns all that `command` writes to a terminal that is both its stdout and its stderr.
pub fn on_a_terminal(mut command: Command) -> String {
    let (mut master, terminal) = open_terminal();
    let mut judge = command
        .stdout(terminal.try_clone().unwrap())
        .stderr(terminal)
        .spawn()
        .unwrap();
    drop(command);
    // Once the terminal is closed, a read fails.
    let mut bytes = Vec::new();
    let _ = master.read_to_end(&mut bytes);
    judge.wait().unwrap();
    String::from_utf8(bytes).unwrap()
}

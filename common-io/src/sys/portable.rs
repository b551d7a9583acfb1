//! Any system, through std.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::exit;

pub type Cause = io::Error;

pub fn try_read(buffer: &mut [u8]) -> io::Result<usize> {
    super::retry_read(&mut io::stdin(), buffer)
}

pub fn try_write(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(0),
        result => result,
    }
}

pub fn describe(cause: Cause) -> String {
    cause.to_string()
}

pub fn exit_with_message(message: &[u8]) -> ! {
    let _ = io::stderr().write_all(message);
    exit(1)
}

pub fn parse_f64(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

pub fn parse_f32(token: &[u8]) -> Option<f32> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

pub fn put_float(room: &mut [u8], magnitude: f64, decimals: usize) -> usize {
    let text = format!("{magnitude:.decimals$}").to_ascii_lowercase();
    room[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

pub fn stdin_is_terminal() -> bool {
    io::stdin().is_terminal()
}

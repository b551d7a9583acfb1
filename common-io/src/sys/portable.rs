//! Any system, through std.

use std::io::{self, ErrorKind, Write};
use std::process::exit;

use crate::Writer;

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

pub fn parse_float(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

pub fn write_float(output: &mut Writer, magnitude: f64, decimals: usize) {
    if magnitude.is_nan() {
        output.write("nan");
    } else {
        write!(output, "{magnitude:.decimals$}");
    }
}

//! Any system, through std.

use std::io::{self, ErrorKind, Write};
use std::process::exit;

use crate::{Error, Result, Writer};

pub fn read_stdin(buffer: &mut [u8]) -> Result<usize> {
    super::read_from(&mut io::stdin(), buffer)
}

pub fn write_stdout(bytes: &[u8]) {
    let mut stdout = io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(0),
        Err(error) => Error::new(("cannot write output: ", error.to_string())).exit(),
    }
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

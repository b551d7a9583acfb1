//! Results go to stdout, and everything else to stderr. Unlike `println!`, neither can panic.

use std::io::{self, ErrorKind, Write};

use crate::base::error::{bail, Result};

/// A reader that has left, as `head` does, is no error: the exit status still tells the result.
pub fn result(text: &str) -> Result {
    let mut stdout = io::stdout();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            bail!("cannot write to stdout: {error}")
        }
        _ => Ok(()),
    }
}

/// A line of progress, a warning or an error.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

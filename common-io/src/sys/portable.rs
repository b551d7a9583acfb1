//! Any system, through std. It has no `extern` block: edition 2024 requires `unsafe extern`, which Rust 1.70 rejects.

use std::cell::Cell;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::exit;

use super::Callback;

pub type Cause = io::Error;

/// While this lives, a call of `process::exit` on this thread first calls a function. std has no
/// `atexit`, but Linux, macOS and Windows all drop the thread-local variables of the thread that exits.
pub struct ExitHook;

struct CallOnDrop(Cell<Option<(Callback, *mut ())>>);

thread_local!(static HOOK: CallOnDrop = const { CallOnDrop(Cell::new(None)) });

impl ExitHook {
    /// # Safety
    ///
    /// It must be safe to call `callback` with `argument` when the process exits.
    pub unsafe fn new(callback: Callback, argument: *mut ()) -> ExitHook {
        let _ = HOOK.try_with(|slot| slot.0.set(Some((callback, argument))));
        ExitHook
    }
}

impl Drop for ExitHook {
    fn drop(&mut self) {
        let _ = HOOK.try_with(|slot| slot.0.set(None));
    }
}

impl Drop for CallOnDrop {
    fn drop(&mut self) {
        if let Some((callback, argument)) = self.0.get() {
            // SAFETY: `ExitHook::new` was promised it. A thread that only ends has dropped its hook.
            unsafe { callback(argument) };
        }
    }
}

pub fn try_read(buffer: &mut [u8]) -> io::Result<usize> {
    super::retry_read(&mut io::stdin(), buffer)
}

pub fn try_write(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // The hook is gone if the process is exiting already, and it must not exit twice.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            HOOK.try_with(|_| exit(0)).or(Ok(()))
        }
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

pub fn format_float(room: &mut [u8], magnitude: f64, decimals: usize) -> usize {
    let text = format!("{magnitude:.decimals$}").to_ascii_lowercase();
    room[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

pub fn stdin_is_terminal() -> bool {
    io::stdin().is_terminal()
}

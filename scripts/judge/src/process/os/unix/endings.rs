//! Turns a wait status into an [`Ending`].

use std::ffi::c_int;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::signals::{SIGBUS, SIGILL, SIGSEGV, SIGXFSZ};
use crate::process::{Crash, Ending};

/// The program's `stderr` tells some kinds of crash apart.
pub fn ending(status: ExitStatus, is_shell: bool, stderr: &str) -> Ending {
    let signal = if is_shell {
        fatal_signal(status)
    } else {
        status.signal()
    };
    let Some(signal) = signal else {
        return Ending::Exited(status.code().unwrap_or_default());
    };
    let is_from_shell = status.signal().is_none();
    let crash = match signal {
        // Rust's runtime catches the signal for a full stack, says so, and aborts.
        _ if stderr.contains("has overflowed its stack") => Crash::StackOverflow,
        SIGSEGV | SIGBUS => Crash::BadAddress,
        SIGILL => Crash::IllegalInstruction,
        // Any command can exit with the status for this signal, but the shell names only the real one.
        SIGXFSZ if !is_from_shell || stderr.contains("size limit exceeded") => Crash::FileTooLarge,
        _ => Crash::Other,
    };
    let account = if is_from_shell {
        format!(
            "{status}, which may be a shell's report of {}",
            ExitStatus::from_raw(signal)
        )
    } else {
        status.to_string()
    };
    Ending::Crashed(crash, account)
}

/// The signal that may have ended a program. A shell reports its command's signal as 128 plus the number.
pub fn fatal_signal(status: ExitStatus) -> Option<c_int> {
    let reported = status.code().filter(|code| (129..160).contains(code));
    status.signal().or(reported.map(|code| code - 128))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_shell_reports_a_signal_by_its_status() {
        let [signal, status] = [SIGSEGV, (128 + SIGSEGV) << 8].map(ExitStatus::from_raw);
        assert_eq!(ending(status, false, ""), Ending::Exited(139));
        for found in [ending(signal, false, ""), ending(status, true, "")] {
            assert!(
                matches!(found, Ending::Crashed(Crash::BadAddress, _)),
                "{found}"
            );
        }
    }
}

//! Turns a wait status into an [`Ending`].

use std::ffi::c_int;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::signals::{SIGILL, SIGSEGV, SIGXFSZ};
use crate::process::{Crash, Ending};

pub fn classify(status: ExitStatus, is_shell: bool, stderr: &str) -> Ending {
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
        SIGSEGV => Crash::BadAddress,
        SIGILL => Crash::IllegalInstruction,
        // Any command can exit with the status for this signal, but the shell names only the real one.
        SIGXFSZ if !is_from_shell || stderr.contains("File size limit exceeded") => {
            Crash::FileTooLarge
        }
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
        assert_eq!(classify(status, false, ""), Ending::Exited(139));
        for ending in [classify(signal, false, ""), classify(status, true, "")] {
            assert!(
                matches!(ending, Ending::Crashed(Crash::BadAddress, _)),
                "{ending}"
            );
        }
    }
}

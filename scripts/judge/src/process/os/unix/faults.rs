//! Tells a fault of the machine from one of the program, so that it never passes for a verdict.

use std::io;
use std::process::ExitStatus;

use super::calls::{self, Rlimit};
use super::endings::fatal_signal;
use super::on_linux_or_macos;
use super::signals::{SIGKILL, SIGXCPU, SIGXFSZ};
use crate::base::{bail, Result};
use crate::process::os::system::{has_killed_for_memory, RLIMITS};
use crate::process::{Invocation, Limits, Usage};

const EAGAIN: i32 = on_linux_or_macos(11, 35);
const ENOMEM: i32 = 12;
const ENFILE: i32 = 23;
const EMFILE: i32 = 24;
const EFBIG: i32 = 27;
const ENOSPC: i32 = 28;
const EDQUOT: i32 = on_linux_or_macos(122, 69);

/// The errors which mean that the machine has run out of memory, files, space or processes.
pub const SHORTAGES: [i32; 7] = [ENOMEM, ENFILE, EMFILE, EFBIG, ENOSPC, EAGAIN, EDQUOT];

/// How rustc and gcc name a signal that a shortage causes, each with an explanation for the user.
const SHORTAGE_SIGNALS: [(&str, &str); 3] = [
    (
        "(SIGKILL)",
        "a program was killed (SIGKILL), as when memory runs out",
    ),
    ("(SIGXFSZ)", "a file outgrew `ulimit -f` (SIGXFSZ)"),
    // A linker writes through a memory map, where a full disk shows as this signal.
    (
        "[Bus error]",
        "the linker crashed [Bus error], as it does on a full disk",
    ),
];

/// The shortage that a compiler's or a shell's `message` gives as a cause, if it gives one.
pub fn shortage_in(message: &str) -> Option<String> {
    let of_error = |errno: i32| {
        let text = io::Error::from_raw_os_error(errno).to_string();
        let words = text.split(" (").next()?;
        message
            .contains(&format!(": {words}"))
            .then(|| words.to_owned())
    };
    let of_signal = || {
        SHORTAGE_SIGNALS
            .iter()
            .find(|(name, _)| message.contains(name))
    };
    let cause = SHORTAGES.into_iter().find_map(of_error);
    cause.or_else(|| Some(of_signal()?.1.to_owned()))
}

/// Fails if a program has ended with `status` through a fault of the machine.
pub fn require_no_fault(
    status: ExitStatus,
    invocation: &Invocation,
    limits: Limits,
    usage: Usage,
    stderr: &str,
) -> Result {
    require_start(status, invocation.is_shell(), limits, stderr)?;
    if fatal_signal(status) == Some(SIGKILL) && has_killed_for_memory() {
        bail!("the machine ran out of memory, and killed a program that was within its limit");
    }
    require_resources(status, usage, limits)
}

/// Fails if the dynamic loader or the shell says on `stderr` that the program never started.
fn require_start(status: ExitStatus, is_shell: bool, limits: Limits, stderr: &str) -> Result {
    let last_line = stderr.lines().last().unwrap_or_default();
    let is_unloaded = status.code() == Some(127)
        && last_line.contains(": error while loading shared libraries: ");
    // A program that is too large for the judge's address space cannot be loaded there either.
    if is_unloaded && !limits.counts_address_space {
        bail!("a program cannot be started: {last_line}");
    }
    let is_unstarted = matches!(status.code(), Some(126 | 127))
        || last_line.ends_with(": Cannot fork")
        || last_line.ends_with(": Pipe call failed")
        || shortage_in(last_line).is_some();
    if is_shell && last_line.starts_with("sh: ") && is_unstarted {
        bail!("the command cannot be run: {last_line}");
    }
    Ok(())
}

/// Fails if a program has died because the machine gave it less than its `limits`.
fn require_resources(status: ExitStatus, usage: Usage, limits: Limits) -> Result {
    let Some(signal) = fatal_signal(status) else {
        return Ok(());
    };
    for (resource, wanted, name, flag) in [
        (Rlimit::Cpu, limits.cpu.as_secs() + 1, "CPU time", 't'),
        (Rlimit::FileSize, limits.output, "a file's size", 'f'),
        (Rlimit::Stack, limits.main_stack(), "the stack", 's'),
        (Rlimit::AddressSpace, limits.memory, "address space", 'v'),
    ] {
        let allowed = calls::hard_limit(resource);
        let is_likely_cause = match resource {
            Rlimit::Cpu => matches!(signal, SIGKILL | SIGXCPU),
            Rlimit::FileSize => signal == SIGXFSZ,
            Rlimit::Stack => usage.memory >= allowed,
            _ => true,
        };
        if RLIMITS.contains(&resource) && allowed < wanted && is_likely_cause {
            bail!(
                "a program ended with {status}, under a limit on {name} that is lower than the \
                 problem's. Use a shell in which `ulimit -H{flag}` is higher"
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortage_is_known_in_the_words_of_any_program() {
        for (message, is_shortage) in [
            (
                "error: could not write to a.o: No space left on device",
                true,
            ),
            ("error: a.rs: Too many open files (os error 24)", true),
            ("rustc failed (signal: 9 (SIGKILL))", true),
            ("ld terminated with signal 7 [Bus error]", true),
            ("error: a.rs: No such file or directory (os error 2)", false),
            ("28 => \"No space left on device\",", false),
        ] {
            assert_eq!(shortage_in(message).is_some(), is_shortage, "{message}");
        }
    }
}

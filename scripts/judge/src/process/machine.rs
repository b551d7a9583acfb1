//! Tells a fault of the machine from one of the program, so that it never passes for a verdict.

use std::{fs, io};

use super::system::{self, Rlimit, IS_LINUX, SIGKILL, SIGXCPU, SIGXFSZ};
use super::{Limits, ProcessExit};
use crate::base::{bail, Result};

const ENOMEM: i32 = 12;
const ENFILE: i32 = 23;
const EMFILE: i32 = 24;
const EFBIG: i32 = 27;
const ENOSPC: i32 = 28;
const EAGAIN: i32 = if IS_LINUX { 11 } else { 35 };
const EDQUOT: i32 = if IS_LINUX { 122 } else { 69 };

/// The errors which mean that the machine has run out of memory, files, space or processes.
const SHORTAGES: [i32; 7] = [ENOMEM, ENFILE, EMFILE, EFBIG, ENOSPC, EAGAIN, EDQUOT];

/// How rustc and gcc name a signal that a shortage causes, each with an explanation for the user. The
/// explanation repeats the name, so that [`shortage_in`] also recognises an error that quotes it.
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

pub fn is_shortage(error: &io::Error) -> bool {
    error
        .raw_os_error()
        .is_some_and(|it| SHORTAGES.contains(&it))
}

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

/// How many processes Linux has killed for want of memory since it started.
pub(super) fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    let mut lines = counters.lines();
    lines.find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// Fails if a program that the tool did not stop has died because the machine gave it less than its
/// `limits`. `kills_before` is an earlier count of [`out_of_memory_kills`].
pub(super) fn require_no_fault(
    ended: &ProcessExit,
    limits: Limits,
    kills_before: Option<u64>,
) -> Result {
    let Some(signal) = system::fatal_signal(ended.status) else {
        return Ok(());
    };
    if signal == SIGKILL && out_of_memory_kills() > kills_before {
        bail!("the machine ran out of memory, and killed a program that was within its limit");
    }
    let stack = limits.stack.map_or(limits.memory, u64::from);
    for (resource, wanted, name, flag) in [
        (Rlimit::Cpu, limits.cpu.as_secs() + 1, "CPU time", 't'),
        (Rlimit::FileSize, limits.output, "a file's size", 'f'),
        (Rlimit::Stack, stack, "the stack", 's'),
        (Rlimit::AddressSpace, limits.memory, "address space", 'v'),
    ] {
        let allowed = system::hard_limit(resource);
        let is_likely_cause = match resource {
            Rlimit::Cpu => matches!(signal, SIGKILL | SIGXCPU),
            Rlimit::FileSize => signal == SIGXFSZ,
            Rlimit::Stack => ended.usage.memory >= allowed,
            _ => true,
        };
        if allowed < wanted && is_likely_cause {
            bail!(
                "a program ended with {}, under a limit on {name} that is lower than the \
                 problem's. Use a shell in which `ulimit -H{flag}` is higher",
                ended.status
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

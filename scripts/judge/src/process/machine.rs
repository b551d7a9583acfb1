//! Tells a fault of the machine from one of the program, so that it never passes for a verdict.

use std::{fs, io};

use super::system::{self, Resource, IS_LINUX, SIGKILL, SIGXCPU, SIGXFSZ};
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

pub fn is_shortage(error: &io::Error) -> bool {
    error
        .raw_os_error()
        .is_some_and(|it| SHORTAGES.contains(&it))
}

/// Whether a compiler's or a shell's `message` gives a shortage, or being killed, as a cause.
pub fn reports_shortage(message: &str) -> bool {
    let reports = |errno: i32| {
        let text = io::Error::from_raw_os_error(errno).to_string();
        let words = text.split(" (").next().unwrap_or_default();
        message.contains(&format!(": {words}"))
    };
    let signals = ["(SIGKILL)", "(SIGXFSZ)"];
    SHORTAGES.into_iter().any(reports) || signals.iter().any(|it| message.contains(it))
}

/// How many processes Linux has killed for want of memory since it started.
pub(super) fn out_of_memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    let mut lines = counters.lines();
    lines.find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// Fails if a program that the tool did not stop has died because the machine gave it less than its
/// `limits`. `kills_before` is an earlier count of [`out_of_memory_kills`].
pub(super) fn require_innocent(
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
        (Resource::Cpu, limits.cpu.as_secs() + 1, "CPU time", 't'),
        (Resource::FileSize, limits.output, "a file's size", 'f'),
        (Resource::Stack, stack, "the stack", 's'),
        (Resource::AddressSpace, limits.memory, "address space", 'v'),
    ] {
        let allowed = system::hard_limit(resource);
        let is_likely_cause = match resource {
            Resource::Cpu => matches!(signal, SIGKILL | SIGXCPU),
            Resource::FileSize => signal == SIGXFSZ,
            Resource::Stack => ended.usage.memory >= allowed,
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
            ("error: a.rs: No such file or directory (os error 2)", false),
            ("28 => \"No space left on device\",", false),
        ] {
            assert_eq!(reports_shortage(message), is_shortage, "{message}");
        }
    }
}

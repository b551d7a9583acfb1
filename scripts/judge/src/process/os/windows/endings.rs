//! Reads an exit status, and tells a fault of the machine from one of the program.

use std::io;
use std::process::ExitStatus;

use crate::base::{bail, Result};
use crate::process::{Crash, Ending, Invocation, Limits, Usage};

/// A program that crashes has the `NTSTATUS` of its exception as its exit status.
const CRASHES: [(u32, Crash, &str); 4] = [
    (0xc000_0005, Crash::BadAddress, "access violation"),
    (
        0xc000_001d,
        Crash::IllegalInstruction,
        "illegal instruction",
    ),
    (0xc000_00fd, Crash::StackOverflow, "stack overflow"),
    (0xc000_0409, Crash::Other, "abort"),
];

/// The loader ends a program with one of these if a DLL is missing, lacks a function, or fails to start.
const LOADER_FAILURES: [u32; 3] = [0xc000_0135, 0xc000_0139, 0xc000_0142];

/// The errors which mean that the machine has run out of memory, space, a quota, resources or the page file.
const SHORTAGES: [i32; 5] = [8, 112, 1295, 1450, 1455];

const ERROR_PATH_NOT_FOUND: i32 = 3;
/// The error level of cmd for a command that it cannot find.
const UNKNOWN_COMMAND: i32 = 9009;

/// The program's `stderr` tells some kinds of crash apart. cmd passes on its command's status as it is.
pub fn ending(status: ExitStatus, _is_shell: bool, stderr: &str) -> Ending {
    let code = status.code().unwrap_or_default();
    let known = CRASHES.iter().find(|crash| crash.0 == code as u32);
    match known {
        Some(&(_, crash, name)) => Ending::Crashed(crash, format!("exception {code:#x} ({name})")),
        None if code as u32 >> 28 == 0xc => {
            Ending::Crashed(Crash::Other, format!("exception {code:#x}"))
        }
        // Under Wine, only the message of Rust's runtime tells.
        None if code != 0 && stderr.contains("has overflowed its stack") => {
            Ending::Crashed(Crash::StackOverflow, "stack overflow".to_owned())
        }
        None => Ending::Exited(code),
    }
}

/// Fails if a program has ended with `status` because it could not be started.
pub fn require_no_fault(
    status: ExitStatus,
    invocation: &Invocation,
    _: Limits,
    _: Usage,
    stderr: &str,
) -> Result {
    let code = status.code().unwrap_or_default();
    if LOADER_FAILURES.contains(&(code as u32)) {
        bail!("a program cannot be started: Windows cannot load one of its DLLs ({code:#x})");
    }
    let is_unknown =
        code == UNKNOWN_COMMAND || code == 1 && is_complaint_of_cmd(invocation, stderr);
    if invocation.is_shell() && is_unknown {
        bail!("the command cannot be run: {}", stderr.trim_end());
    }
    Ok(())
}

/// cmd complains in the user's language: with the unknown command in quotes, or as the system does of a path.
fn is_complaint_of_cmd(invocation: &Invocation, stderr: &str) -> bool {
    let no_path = io::Error::from_raw_os_error(ERROR_PATH_NOT_FOUND).to_string();
    let command = invocation
        .command_line
        .last()
        .map(|line| line.to_string_lossy());
    let is_in_command =
        |word: &str| command.is_some_and(|line| line.split([' ', '"']).any(|own| own == word));
    let quoted = stderr
        .split(['\'', '"'])
        .nth(1)
        .filter(|word| !word.is_empty());
    no_path.starts_with(&format!("{} (", stderr.trim_end()))
        || stderr.lines().count() <= 2 && quoted.is_some_and(is_in_command)
}

/// The shortage that a compiler's `message` gives as a cause, if it gives one.
pub fn shortage_in(message: &str) -> Option<String> {
    let is_named = |code: &i32| message.contains(&format!("(os error {code})"));
    let code = SHORTAGES.into_iter().find(is_named)?;
    Some(io::Error::from_raw_os_error(code).to_string())
}

#[cfg(test)]
mod tests {
    use std::os::windows::process::ExitStatusExt;
    use std::time::Duration;

    use super::*;
    use crate::process::ProgramKind;

    const OVERFLOW: &str = "\nthread 'main' (36) has overflowed its stack\n";

    #[test]
    fn an_exception_is_a_crash_and_a_negative_status_is_not() {
        for (status, stderr, account, may_be_overflow) in [
            (
                0xc000_00fd,
                OVERFLOW,
                "exception 0xc00000fd (stack overflow)",
                true,
            ),
            (1, OVERFLOW, "stack overflow", true),
            (
                0xc000_0005,
                "",
                "exception 0xc0000005 (access violation)",
                true,
            ),
            (0xc000_0409, "", "exception 0xc0000409 (abort)", false),
            (0xc000_0094, "", "exception 0xc0000094", false),
            (u32::MAX, "", "exit status: -1", false),
            (0, OVERFLOW, "exit status: 0", false),
        ] {
            let found = ending(ExitStatus::from_raw(status), false, stderr);
            assert_eq!(
                (&*found.to_string(), found.may_be_stack_overflow()),
                (account, may_be_overflow)
            );
        }
    }

    #[test]
    fn a_program_that_never_started_is_a_fault_in_any_language() {
        let limits = Limits::new(Duration::ZERO, 0, 0);
        let shell = &Invocation::in_shell("x a.py");
        let program = &Invocation::new(ProgramKind::Foreign, "x");
        for (status, invocation, stderr, is_fault) in [
            (
                1,
                shell,
                "'x' is not recognized as an internal or external",
                true,
            ),
            (1, shell, "'x'은(는) 내부 또는 외부 명령", true),
            (
                1,
                shell,
                "Der Befehl \"x\" ist entweder falsch geschrieben",
                true,
            ),
            (9009, shell, "Python was not found", true),
            (0xc000_0135, program, "", true),
            (
                1,
                shell,
                "Traceback:\n  File \"a.py\", line 1\nKeyError",
                false,
            ),
            (1, shell, "'y' is odd", false),
            (1, program, "'x' is odd", false),
        ] {
            let status = ExitStatus::from_raw(status);
            let checked = require_no_fault(status, invocation, limits, Usage::default(), stderr);
            assert_eq!(checked.is_err(), is_fault, "{stderr}");
        }
    }
}

//! How a program has ended, in terms that hold on any system.

use std::fmt;

use super::{Limit, Usage};

pub struct ProcessExit {
    pub ending: Ending,
    pub exceeded: Option<Limit>,
    pub usage: Usage,
    /// The last bytes that the program wrote to stderr.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    /// The text is the system's own account, such as `signal: 11 (SIGSEGV)`.
    Crashed(Crash, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crash {
    StackOverflow,
    /// A stack overflow looks like this too, unless Rust's runtime is there to report it.
    BadAddress,
    IllegalInstruction,
    #[allow(dead_code, reason = "Windows does not limit the size of a file")]
    FileTooLarge,
    Other,
}

impl Ending {
    pub const SUCCESS: Ending = Ending::Exited(0);

    pub fn may_be_stack_overflow(&self) -> bool {
        matches!(
            self,
            Ending::Crashed(Crash::StackOverflow | Crash::BadAddress, _)
        )
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Exited(status) => write!(formatter, "exit status: {status}"),
            Ending::Crashed(_, account) => formatter.write_str(account),
        }
    }
}

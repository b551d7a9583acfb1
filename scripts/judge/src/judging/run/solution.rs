//! How the solution is started.

use std::path::Path;

use crate::process::{Invocation, ProgramKind};

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    Program(&'a Path),
    /// The naive solution, when it is tried on the saved cases. It may need an interpreter.
    Helper(&'a Invocation),
    ShellCommand(&'a str),
}

impl Solution<'_> {
    /// A program starts in the `empty_folder`. As on a judge, it then neither finds nor overwrites a
    /// file of the user's, such as `output.txt`. A shell command or a helper may name such files.
    pub(super) fn invocation(self, empty_folder: &Path) -> Invocation {
        match self {
            Solution::Program(path) => {
                let mut invocation = Invocation::new(ProgramKind::BuiltFromRust, path);
                invocation.folder = Some(empty_folder.into());
                invocation
            }
            Solution::Helper(invocation) => invocation.clone(),
            Solution::ShellCommand(command) => Invocation::in_shell(command),
        }
    }
}

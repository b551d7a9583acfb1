//! Prepares a program's start on macOS and Windows, where the tool starts it directly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs};

use super::{stack, system, Streams};
use crate::base::{error, At, Result, Scratch};
use crate::process::{Invocation, Limits, ProgramKind};

/// A file, or an end of a pipe.
pub type Stream = Stdio;

/// The command for `invocation`, still without its arguments.
pub fn prepare(invocation: &Invocation, limits: Limits, streams: Streams) -> Result<Command> {
    let program = Path::new(&invocation.command_line[0]);
    let mut command = match invocation.kind {
        ProgramKind::BuiltFromRust | ProgramKind::BuiltFromC => {
            Command::new(with_stack(program, limits.main_stack())?)
        }
        ProgramKind::Foreign | ProgramKind::Shell => Command::new(program),
    };
    match streams {
        Streams::Redirected {
            stdin,
            stdout,
            stderr,
        } => command.stdin(stdin).stdout(stdout).stderr(stderr),
        Streams::Foreground { stdin } => command.stdin(stdin.unwrap_or(Stdio::inherit())),
    };
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder);
    }
    invocation.backtraces.apply_to(&mut command);
    Ok(command)
}

/// A copy of `program` whose main thread has a stack of this many `bytes`. It is made once, beside `program`.
/// Windows locks a file that runs, so the copy also leaves Cargo free to replace the original.
fn with_stack(program: &Path, bytes: u64) -> Result<PathBuf> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let copy = program.with_extension(format!("{bytes}{}", env::consts::EXE_SUFFIX));
    if !copy.exists() {
        let mut contents = fs::read(program).at(program)?;
        let unknown = error!("the stack of this kind of executable cannot be set");
        stack::set(&mut contents, bytes)
            .ok_or(unknown)
            .at(program)?;
        let folder = Scratch::new(program.parent().unwrap_or(program))?;
        let draft = folder.write("draft", contents)?;
        system::make_runnable(&draft)?;
        system::rename(draft, &copy).at(&copy)?;
    }
    Ok(copy)
}

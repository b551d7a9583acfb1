//! Prepares a helper that is written in Python.

use std::path::Path;
use std::process::Command;

use crate::base::{bail, Result};
use crate::process::tool::{self, PYTHON};
use crate::process::{Invocation, ProgramKind};

/// This script checks a file's syntax, and prints the path of the interpreter itself. `python3` is often
/// a version manager's script, which takes several times as long to start.
const CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)";

/// Says how to run `source`. Fails if Python is missing, or the syntax is wrong.
pub fn invocation(source: &Path) -> Result<Invocation> {
    let output = tool::run(python().args(["-c", CHECK]).arg(source))?;
    let [interpreter, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if !output.status.success() {
        bail!("{} does not compile:\n{errors}", source.display());
    }
    let interpreter = Invocation::new(ProgramKind::Foreign, interpreter.trim_end());
    Ok(interpreter.with_arguments(python().arg(source).get_args()))
}

/// Without these flags, an `import` would leave a `__pycache__` in the user's folder, and on Windows text
/// would be in a code page.
fn python() -> Command {
    let mut python = PYTHON.command();
    python.args(["-B", "-Xutf8"]);
    python
}

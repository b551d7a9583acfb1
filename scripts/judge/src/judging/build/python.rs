//! Prepares a helper that is written in Python.

use std::ffi::OsStr;
use std::path::Path;

use crate::base::{bail, Result};
use crate::process::tool::{self, PYTHON};
use crate::process::CommandLine;

/// This script checks a file's syntax, and prints the path of the interpreter itself. `python3` is often
/// a version manager's script, which takes several times as long to start.
const CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)";

/// Returns the command line that runs `source`. Fails if Python is missing, or the syntax is wrong.
pub fn command_line(source: &Path) -> Result<CommandLine> {
    let output = tool::run(PYTHON.command().args(["-c", CHECK]).arg(source))?;
    let [interpreter, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if !output.status.success() {
        bail!("{} does not compile:\n{errors}", source.display());
    }
    let mut python = PYTHON.command();
    // Without this flag, an `import` would leave a `__pycache__` in the user's folder.
    let arguments = python.arg("-B").arg(source).get_args();
    let words = [OsStr::new(interpreter.trim_end())]
        .into_iter()
        .chain(arguments);
    Ok(words.map(OsStr::to_owned).collect())
}

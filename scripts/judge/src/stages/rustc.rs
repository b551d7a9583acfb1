//! Runs rustc on a bundle, and reports its errors against the user's own files.

use std::process::Command;

use crate::base::error::{Error, Result};
use crate::base::listing::Listing;
use crate::base::scratch::Scratch;
use crate::base::tool::{self, CC};

const MOST_LINES: usize = 20;

/// Has `rustc` compile the file `name` in `folder`, which holds `source`.
pub fn compile(mut rustc: Command, source: &Listing, name: &str, folder: &Scratch) -> Result {
    // A judge has none of this machine's variables, such as a `LOCAL` that turns on a trace.
    for call in source.text().split("option_env!(\"").skip(1) {
        rustc.env_remove(call.split('"').next().unwrap_or_default());
    }
    let output = tool::run(
        rustc
            .current_dir(folder.path())
            .args(["--error-format=short", name]),
    )?;
    if output.status.success() {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    let errors = stderr
        .lines()
        .filter(|line| !line.contains("warning: ") && !line.contains("aborting due to"));
    let mut lines: Vec<String> = errors
        .take(MOST_LINES)
        .map(|line| relocate(line, source, name).unwrap_or(line.to_owned()))
        .collect();
    if stderr.contains("linker `cc` not found") {
        lines.push(format!("Install it with {}", CC.remedy));
    }
    Err(Error(format!(
        "rustc failed ({}):\n{}",
        output.status,
        lines.join("\n")
    )))
}

/// Turns `NAME:LINE:COLUMN: message` into the same about the file that the line came from.
fn relocate(diagnostic: &str, source: &Listing, name: &str) -> Option<String> {
    let (line, rest) = diagnostic
        .strip_prefix(name)?
        .strip_prefix(':')?
        .split_once(':')?;
    let (_column, message) = rest.split_once(':')?;
    Some(format!("{}:{message}", source.place(line.parse().ok()?)?))
}

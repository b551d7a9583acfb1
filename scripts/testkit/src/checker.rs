//! The checker's side of the Kattis output-validator protocol.
//!
//! ```no_run
//! use testkit::checker::{self, Verdict};
//!
//! // Accepts any proper divisor of the input.
//! checker::run(|run| {
//!     let n: u64 = run.input.trim().parse()?;
//!     Ok(match run.output.trim().parse::<u64>() {
//!         Ok(d) if 1 < d && d < n && n % d == 0 => Verdict::Accept,
//!         _ => Verdict::Reject(format!("not a proper divisor of {n}")),
//!     })
//! });
//! ```

use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

/// An error means that the case or the checker is at fault, never the solution.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One run of the solution. The texts have no byte-order mark, and their lines end in LF.
pub struct Run {
    /// What the solution was given in this pass.
    pub input: String,
    /// The case's answer file, or nothing if it has none.
    pub answer: String,
    /// What the solution printed.
    pub output: String,
    feedback: PathBuf,
}

/// What the checker makes of a run.
pub enum Verdict {
    /// The output is right.
    Accept,
    /// The output is wrong, for this reason.
    Reject(String),
    /// Right so far: start the solution afresh on this input, and check again.
    NextPass(String),
}

impl Run {
    /// Keeps `text` for this case's later passes. The solution is not told of it.
    pub fn keep(&self, text: &str) -> Result<()> {
        write(&self.feedback.join("kept.txt"), text)
    }

    /// What an earlier pass gave to [`keep`](Self::keep), if any did.
    pub fn kept(&self) -> Result<Option<String>> {
        let path = self.feedback.join("kept.txt");
        path.exists().then(|| read(&path)).transpose()
    }
}

/// Runs `check` as this process's whole work, and exits with its verdict.
pub fn run(check: impl FnOnce(&Run) -> Result<Verdict>) -> ! {
    process::exit(exit_status(check).unwrap_or_else(|error| {
        eprintln!("{error}");
        1
    }))
}

fn exit_status(check: impl FnOnce(&Run) -> Result<Verdict>) -> Result<i32> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, answer, feedback, ..] = &arguments[..] else {
        return Err("usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT".into());
    };
    let mut output = Vec::new();
    io::copy(&mut io::stdin(), &mut output)?;
    let run = Run {
        input: read(input)?,
        answer: read(answer)?,
        output: plain_text(&output),
        feedback: feedback.clone(),
    };
    match check(&run)? {
        Verdict::Accept => Ok(42),
        Verdict::NextPass(input) => write(&feedback.join("nextpass.in"), &input).map(|()| 42),
        Verdict::Reject(why) => write(&feedback.join("judgemessage.txt"), &why).map(|()| 43),
    }
}

fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let text = plain_text(&bytes);
    Ok(text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\x1a')
        .to_owned())
}

fn write(path: &Path, text: &str) -> Result<()> {
    Ok(fs::write(path, text).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn plain_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}

//! The validator's side of the Kattis protocol, which checkers and interactors both speak.

use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

use crate::text::{Mistake, Text};

/// An error from reading the solution's output rejects it. Any other means that the case, the checker
/// or the interactor is at fault.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What the solution is judged on.
pub struct Case {
    /// The input of this pass. An interactive solution sees only what it is told of it.
    pub input: Text,
    /// The case's answer file, or nothing if it has none.
    pub answer: Text,
    feedback: PathBuf,
}

/// What a checker or an interactor makes of a run.
pub enum Verdict {
    /// The solution is right.
    Accept,
    /// The solution is wrong, for this reason.
    Reject(String),
    /// The solution is right so far. It is started afresh on this input, and judged again.
    NextPass(String),
}

impl Case {
    /// Keeps `text` for this case's later passes. The solution is not told of it.
    pub fn keep(&self, text: &str) -> Result {
        write(&self.feedback.join("kept.txt"), text)
    }

    /// What an earlier pass gave to [`keep`](Self::keep), if any did.
    pub fn kept(&self) -> Result<Option<String>> {
        let path = self.feedback.join("kept.txt");
        path.exists().then(|| read(&path)).transpose()
    }
}

pub fn run(judge: impl FnOnce(&mut Case, &mut Text) -> Result<Verdict>) -> ! {
    process::exit(exit_status(judge).unwrap_or_else(|error| {
        eprintln!("{error}");
        1
    }))
}

fn exit_status(judge: impl FnOnce(&mut Case, &mut Text) -> Result<Verdict>) -> Result<i32> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, answer, feedback, ..] = &arguments[..] else {
        return Err("usage: PROGRAM INPUT ANSWER FEEDBACK_DIR < OUTPUT".into());
    };
    let mut case = Case {
        input: Text::of_file("input", &read(input)?),
        answer: Text::of_file("answer", &read(answer)?),
        feedback: feedback.clone(),
    };
    let mut output = Text::of_solution(io::stdin().lock());
    let verdict = judge(&mut case, &mut output).and_then(|verdict| match verdict {
        Verdict::Reject(_) => Ok(verdict),
        _ => output.finish().map(|()| verdict),
    });
    let reject = |why: &str| write(&feedback.join("judgemessage.txt"), why).map(|()| 43);
    match verdict {
        Ok(Verdict::Accept) => Ok(42),
        Ok(Verdict::NextPass(input)) => write(&feedback.join("nextpass.in"), &input).map(|()| 42),
        Ok(Verdict::Reject(why)) => reject(&why),
        Err(error) if error.is::<Mistake>() => reject(&error.to_string()),
        Err(error) => Err(error),
    }
}

fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes[..] {
        return Err(format!("{} is UTF-16; save it as UTF-8", path.display()).into());
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn write(path: &Path, text: &str) -> Result {
    Ok(fs::write(path, text).map_err(|error| format!("{}: {error}", path.display()))?)
}

//! Makes the text of the files that the user pastes.

use std::fs;

use super::embed::{self, Entry, OptLevel, MAIN};
use super::{build, inline};
use crate::base::error::{At, Result};
use crate::base::scratch::Scratch;
use crate::project::judges::{submitted_size, Format};
use crate::project::problem::Problem;

pub struct Submission {
    pub format: Format,
    pub text: String,
}

/// Which build goes into a C or C++ file.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The fastest that fits all the judges that get the file, or else the smallest.
    Fastest,
    Smallest,
}

/// The problem's file in `format`. `on_build` hears of each build, which takes seconds.
pub fn make(
    problem: &Problem,
    format: Format,
    goal: Goal,
    scratch: &Scratch,
    on_build: impl Fn(OptLevel),
) -> Result<Submission> {
    let text = inline::inline(problem).and_then(|source| match format {
        Format::Rust => Ok(rust_file(problem, &source)),
        Format::C | Format::Cpp => fitted_file(problem, format, goal, &source, scratch, on_build),
    });
    Ok(Submission {
        format,
        text: build::blame_crate_first(problem, text)?,
    })
}

fn rust_file(problem: &Problem, source: &str) -> String {
    let mut header = format!(
        "// The Rust crate {}, joined into one file by `cargo judge bundle`.\n",
        problem.name()
    );
    if problem.function_task.is_some() {
        let submission = Format::Cpp.file_name(problem.name());
        header += &format!(
            "// This is not a submission: the judge wants the functions in {submission}.\n"
        );
    }
    format!("{header}\n{source}")
}

fn fitted_file(
    problem: &Problem,
    format: Format,
    goal: Goal,
    source: &str,
    scratch: &Scratch,
    on_build: impl Fn(OptLevel),
) -> Result<String> {
    let takers = problem
        .destinations
        .iter()
        .filter(|destination| destination.language.format == format);
    let room = takers
        .filter_map(|destination| destination.judge.size_limit)
        .map(|limit| limit.bytes)
        .min();

    let (entry, c_side);
    if let Some(task) = &problem.function_task {
        let adapter = fs::read_to_string(&task.adapter).at(&task.adapter)?;
        c_side = adapter
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .trim()
            .to_owned();
        entry = Entry::NamedIn(&c_side);
    } else {
        // The label keeps the name unmangled if the file is compiled as C++.
        c_side = format!("int run(void) __asm__(\"{MAIN}\");\nint main(void) {{ return run(); }}");
        entry = Entry::Main;
    }

    let mut smallest = String::new();
    for level in OptLevel::FASTEST_FIRST {
        on_build(level);
        let code = embed::embed(source, entry, level, scratch)?;
        let text = format!(
            "/* Compiled Rust: the crate {}, by `cargo judge bundle`. */\n{code}{c_side}\n",
            problem.name()
        );
        if goal == Goal::Fastest && room.is_none_or(|room| submitted_size(&text) <= room) {
            return Ok(text);
        }
        if smallest.is_empty() || text.len() < smallest.len() {
            smallest = text;
        }
    }
    Ok(smallest)
}

//! Makes the text of the files that the user pastes.

use std::fs;

use super::embed::{self, Compiler, Embedded, Encoding, Entry, OptLevel, Weight, MAIN};
use super::inline::Source;
use crate::base::error::{error, At, Result};
use crate::base::listing::{normalize, Listing, Place};
use crate::base::scratch::Scratch;
use crate::project::judges::{submitted_size, Format};
use crate::project::problem::Problem;

pub struct Submission {
    pub format: Format,
    pub listing: Listing,
    /// What embedded code needs from the judge's libraries.
    pub imports: Vec<Import>,
    /// The functions of embedded code, the largest first.
    pub weights: Vec<Weight>,
}

pub struct Import {
    pub name: String,
    /// Whether the user's source names it. If not, std does.
    pub is_declared: bool,
}

/// Which build goes into a C or C++ file, of those that fit all the judges that get it. If none does,
/// the smallest.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Fastest,
    Smallest,
}

/// Work that the user has to wait for.
pub enum Step {
    Building(OptLevel),
    Compressing(OptLevel),
}

/// The problem's file in `format`, from its [inlined](super::inline) source.
pub fn make(
    problem: &Problem,
    source: &Source,
    format: Format,
    goal: Goal,
    scratch: &Scratch,
    on_step: impl Fn(Step),
) -> Result<Submission> {
    if format == Format::Rust {
        return Ok(rust_file(problem, source));
    }
    let (frame, room) = (Frame::new(problem, source, format)?, problem.room(format));
    let compiler = Compiler::new(problem, source, scratch)?;
    let fits = |file: &Submission| file.size() <= room;
    let mut smallest: Option<Submission> = None;
    let mut objects = Vec::new();

    // Compression slows the judge's compiler, so it comes after every plain build.
    for encoding in [Encoding::Plain, Encoding::Compressed] {
        for (index, level) in OptLevel::FASTEST_FIRST.into_iter().enumerate() {
            match encoding {
                Encoding::Plain => {
                    objects.push(compiler.object(level, || on_step(Step::Building(level)))?)
                }
                Encoding::Compressed => on_step(Step::Compressing(level)),
            }
            let Some(code) = embed::embed(&objects[index], frame.entry(), encoding)? else {
                continue;
            };
            let file = frame.around(code);
            if goal == Goal::Fastest && fits(&file) || file.uses_threads() {
                return Ok(file);
            }
            smallest = smallest
                .into_iter()
                .chain([file])
                .min_by_key(Submission::size);
        }
        if smallest.as_ref().is_some_and(fits) {
            break;
        }
    }
    smallest.ok_or(error!("no build could be embedded"))
}

impl Submission {
    /// The bytes that count against a limit.
    pub fn size(&self) -> usize {
        submitted_size(self.listing.text())
    }

    pub fn uses_threads(&self) -> bool {
        self.imports
            .iter()
            .any(|import| embed::imports::is_for_threads(&import.name))
    }
}

fn rust_file(problem: &Problem, source: &Source) -> Submission {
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
    let mut listing = Listing::default();
    listing.push(&(header + "\n"), None);
    listing.append(&source.listing);
    Submission {
        format: Format::Rust,
        listing,
        imports: Vec::new(),
        weights: Vec::new(),
    }
}

/// What stands around the embedded code in a C or C++ file.
struct Frame<'a> {
    problem: &'a Problem<'a>,
    source: &'a Source,
    format: Format,
    /// A function task's adapter, or else a `main`.
    caller: Listing,
}

impl<'a> Frame<'a> {
    fn new(problem: &'a Problem, source: &'a Source, format: Format) -> Result<Frame<'a>> {
        let mut caller = Listing::default();
        if let Some(task) = &problem.function_task {
            let adapter = normalize(&fs::read_to_string(&task.adapter).at(&task.adapter)?);
            let start = Place {
                file: problem.workspace.name_of(&task.adapter).into(),
                line: 1,
            };
            caller.push(&format!("{}\n", adapter.trim_end()), Some(&start));
        } else {
            // The label keeps the name unmangled if the file is compiled as C++.
            caller.push(
                &format!(
                    "int run(void) __asm__(\"{MAIN}\");\nint main(void) {{ return run(); }}\n"
                ),
                None,
            );
        }
        Ok(Frame {
            problem,
            source,
            format,
            caller,
        })
    }

    fn entry(&self) -> Entry<'_> {
        match self.problem.function_task {
            Some(_) => Entry::NamedIn(self.caller.text()),
            None => Entry::Main,
        }
    }

    fn around(&self, code: Embedded) -> Submission {
        let header = format!(
            "/* Compiled Rust: the crate {}, by `cargo judge bundle`. */\n",
            self.problem.name()
        );
        let mut listing = Listing::default();
        listing.push(&(header + &code.statement), None);
        listing.append(&self.caller);
        // The adapter may define functions for the Rust code to call.
        let imports = code
            .imports
            .into_iter()
            .filter(|name| !embed::mentions(self.caller.text(), name));
        let imports = imports.map(|name| Import {
            is_declared: embed::mentions(self.source.listing.text(), &name),
            name,
        });
        Submission {
            format: self.format,
            listing,
            imports: imports.collect(),
            weights: code.weights,
        }
    }
}

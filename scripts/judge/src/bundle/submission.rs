//! Makes the text of the files that the user pastes.

use std::collections::{hash_map, HashMap};
use std::fs;

use super::embed::{
    self, BuildEvent, Caller, Compiler, Embedded, Encoding, FunctionSize, OptLevel, SourceFacts,
    Std, MAIN, MAX_COMPRESSED_BYTES,
};
use super::inline::JoinedCrate;
use super::listing::{Listing, Location};
use super::rustc::CompileError;
use super::source::Source;
use crate::base::{error, text, At, Result, Scratch};
use crate::project::{submitted_size, Edition, Format, Problem};

pub struct Submission {
    pub format: Format,
    pub listing: Listing,
    /// The edition of the Rust source, even if the file is in C.
    pub edition: Edition,
    pub is_minified: bool,
    /// What embedded code needs from the judge's libraries.
    pub imports: Vec<Import>,
    /// The functions that the source of embedded code exports.
    pub exports: Vec<String>,
    /// The functions of embedded code, the largest first.
    pub function_sizes: Vec<FunctionSize>,
    /// The opt-level of embedded code.
    pub level: OptLevel,
}

pub struct Import {
    pub name: String,
    /// Whether the user's source declares the symbol. If not, std does.
    pub is_declared: bool,
}

/// Which version of a file to keep, among those that fit every judge that gets it. If none fits, the
/// smallest is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Fastest,
    Smallest,
}

/// No other opt-level makes the machine code smaller than its size divided by this.
const MIN_CODE_DIVISOR: usize = 4;

impl Goal {
    /// The builds to try, in groups. Of the first group that has one which fits, the smallest is kept.
    fn builds(self) -> &'static [&'static [(OptLevel, Encoding)]] {
        use {Encoding::*, OptLevel::*};
        match self {
            // Opt-level `s` is a little slower, compression only slows the judge's compiler, and `z`
            // can be several times slower.
            Goal::Fastest => &[
                &[(Fastest, Plain)],
                &[(Small, Plain)],
                &[(Fastest, Compressed)],
                &[(Small, Compressed)],
                &[(Smallest, Plain)],
                &[(Smallest, Compressed)],
            ],
            Goal::Smallest => &[
                &[(Smallest, Plain), (Small, Plain), (Fastest, Plain)],
                &[
                    (Smallest, Compressed),
                    (Small, Compressed),
                    (Fastest, Compressed),
                ],
            ],
        }
    }
}

/// Makes the problem's file in `format`.
pub fn make(
    problem: &Problem,
    source: &Source,
    format: Format,
    goal: Goal,
    scratch: &Scratch,
    on_event: impl Fn(BuildEvent),
) -> Result<Submission> {
    if format == Format::Rust {
        return Ok(rust_file(problem, source, goal));
    }
    let wrapper = Wrapper::new(problem, &source.code, format)?;
    let size_limit = problem.lowest_size_limit(format);
    let compiler = Compiler::new(problem, &source.code, scratch, &on_event)?;
    let first_level = goal.builds()[0][0].0;
    let (std, object) = choose_std(&compiler, first_level, &wrapper, &on_event)?;
    let mut objects = HashMap::from([(first_level, object)]);
    let mut smallest: Option<Submission> = None;

    for group in goal.builds() {
        for &(level, encoding) in *group {
            let object = match objects.entry(level) {
                hash_map::Entry::Occupied(built) => built.into_mut(),
                hash_map::Entry::Vacant(slot) => slot.insert(compiler.object(std, level)?),
            };
            if encoding == Encoding::Compressed {
                on_event(BuildEvent::Compressing(level));
            }
            let code = embed::embed(object, wrapper.caller(), &wrapper.facts, encoding)?;
            let Some(file) = code.map(|code| wrapper.around(code, level)) else {
                continue;
            };
            if file.uses_threads() || file.is_far_too_long(size_limit) {
                return Ok(file);
            }
            smallest = smallest
                .into_iter()
                .chain([file])
                .min_by_key(Submission::size);
        }
        if smallest
            .as_ref()
            .is_some_and(|file| file.size() <= size_limit)
        {
            break;
        }
    }
    smallest.ok_or(error!("no build could be embedded"))
}

/// Chooses the lean std, unless the solution could behave differently on it. Also returns the
/// object at `level`.
fn choose_std(
    compiler: &Compiler,
    level: OptLevel,
    wrapper: &Wrapper,
    on_event: impl Fn(BuildEvent),
) -> Result<(Std, Vec<u8>)> {
    let reason = match compiler.object(Std::Lean, level) {
        Ok(object) => match embed::why_not_lean(&object, wrapper.caller(), &wrapper.facts)? {
            None => return Ok((Std::Lean, object)),
            Some(reason) => reason,
        },
        Err(CompileError::Rejected(_, errors)) => {
            let first = errors.into_iter().next().unwrap_or_default();
            format!("it uses something that the lean std lacks: {first}")
        }
        Err(CompileError::Other(failure)) => return Err(failure),
    };
    let object = compiler.object(Std::Plain, level)?;
    on_event(BuildEvent::UsingPlainStd(reason));
    Ok((Std::Plain, object))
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

    /// Whether no other build of the same source could fit `size_limit`, even compressed.
    fn is_far_too_long(&self, size_limit: usize) -> bool {
        let min_size = |function: &FunctionSize| {
            function.data + (function.bytes - function.data) / MIN_CODE_DIVISOR
        };
        let min_total: usize = self.function_sizes.iter().map(min_size).sum();
        min_total > size_limit.max(MAX_COMPRESSED_BYTES)
    }
}

fn rust_file(problem: &Problem, source: &Source, goal: Goal) -> Submission {
    let with_header = |code: Listing| {
        let mut listing = Listing::default();
        if problem.function_task.is_some() {
            let file = Format::Cpp.file_name(problem.name);
            let header = format!(
                "// This is not a submission: the judge wants the functions in {file}.\n\n"
            );
            listing.push(&header, None);
        }
        listing.append(&code);
        listing
    };
    let mut listing = with_header(source.listing());
    let is_too_long = submitted_size(listing.text()) > problem.lowest_size_limit(Format::Rust);
    let is_minified = source.code.has_libraries() && (goal == Goal::Smallest || is_too_long);
    if is_minified {
        listing = with_header(source.minified());
    }
    Submission {
        format: Format::Rust,
        listing,
        edition: source.code.edition,
        is_minified,
        imports: Vec::new(),
        exports: Vec::new(),
        function_sizes: Vec::new(),
        level: OptLevel::Fastest,
    }
}

/// What stands around the embedded code in a C or C++ file.
struct Wrapper<'a> {
    problem: &'a Problem<'a>,
    facts: SourceFacts,
    edition: Edition,
    format: Format,
    /// A function task's adapter, or else a `main`.
    calling_code: Listing,
}

impl<'a> Wrapper<'a> {
    fn new(problem: &'a Problem, source: &JoinedCrate, format: Format) -> Result<Wrapper<'a>> {
        let mut calling_code = Listing::default();
        if let Some(task) = &problem.function_task {
            let adapter = text::normalize(&fs::read_to_string(&task.adapter).at(&task.adapter)?);
            let file = problem.workspace.name_of(&task.adapter).into();
            let start = Location { file, line: 1 };
            calling_code.push(&format!("{}\n", adapter.trim_end()), Some(&start));
        } else {
            // The label keeps the name unmangled if the file is compiled as C++.
            let main =
                format!("int run(void) __asm__(\"{MAIN}\");\nint main(void) {{ return run(); }}\n");
            calling_code.push(&main, None);
        }
        Ok(Wrapper {
            problem,
            facts: SourceFacts::of(source.listing().text())?,
            edition: source.edition,
            format,
            calling_code,
        })
    }

    fn caller(&self) -> Caller<'_> {
        match self.problem.function_task {
            Some(_) => Caller::Adapter(self.calling_code.text()),
            None => Caller::Main,
        }
    }

    fn around(&self, code: Embedded, level: OptLevel) -> Submission {
        // A file's name may hold any text.
        let plain = self
            .problem
            .name
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let name: String = plain.take(64).collect();
        let header = format!("/* Compiled Rust: the crate {name}, by `cargo judge bundle`. */\n");
        let mut listing = Listing::default();
        listing.push(&(header + &code.statement), None);
        listing.append(&self.calling_code);
        let imports = code.imports.into_iter().map(|name| Import {
            is_declared: self.facts.declared_imports.contains(&name),
            name,
        });
        // The adapter may define functions for the Rust code to call.
        let is_adapters = |import: &Import| {
            import.is_declared && embed::mentions(self.calling_code.text(), &import.name)
        };
        let imports = imports.filter(|import| !is_adapters(import));
        Submission {
            format: self.format,
            listing,
            edition: self.edition,
            is_minified: false,
            exports: self.facts.exports.clone(),
            imports: imports.collect(),
            function_sizes: code.function_sizes,
            level,
        }
    }
}

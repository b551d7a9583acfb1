//! Makes the text of the files that the user pastes.

use std::fs;

use super::costs::{self, Cause};
use super::embed::{
    self, Algorithms, BuildEvent, Caller, Compiler, Embedded, Encoding, OptLevel, Part,
    SourceFacts, Std, MAIN, MAX_COMPRESSED_BYTES,
};
use super::fitting::{Goal, Round};
use super::inline::JoinedCrate;
use super::listing::{Listing, Location};
use super::rustc::CompileError;
use super::source::Source;
use crate::base::{error, text, threads, At, Result, Scratch};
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
    /// What the bytes of a file with embedded code are spent on, the most first.
    pub costs: Vec<(Cause, usize)>,
    /// The opt-level of embedded code.
    pub level: OptLevel,
}

pub struct Import {
    pub name: String,
    /// Whether the user's source declares the symbol. If not, std does.
    pub is_declared: bool,
}

/// Makes the problem's file in `format`.
pub fn make(
    problem: &Problem,
    source: &Source,
    format: Format,
    goal: Goal,
    scratch: &Scratch,
    on_event: impl Fn(BuildEvent) + Sync,
) -> Result<Submission> {
    if format == Format::Rust {
        return Ok(rust_file(problem, source, goal));
    }
    let wrapper = Wrapper::new(problem, &source.code, format)?;
    let size_limit = problem.lowest_size_limit(format);
    let compiler = Compiler::new(problem, &source.code, scratch, &on_event)?;
    let (mut std, mut smallest): (Std, Option<Submission>) = (Std::Lean, None);
    let mut tried: Vec<(Algorithms, OptLevel, Encoding)> = Vec::new();

    for round in goal.rounds(size_limit) {
        let objects = compile(&compiler, &round, &mut std, &wrapper, &on_event)?;
        let (algorithms, mut is_hopeless) = (compiler.in_effect(std, round.algorithms), false);
        for &encoding in round.encodings {
            for (object, &level) in objects.iter().zip(round.levels) {
                if tried.contains(&(algorithms, level, encoding)) {
                    continue;
                }
                tried.push((algorithms, level, encoding));
                if encoding == Encoding::Compressed {
                    on_event(BuildEvent::Compressing(level));
                }
                let code = embed::embed(object, wrapper.caller(), &wrapper.facts, encoding)?;
                let Some(code) = code else { continue };
                is_hopeless |= algorithms == Algorithms::Lean
                    && is_far_too_long(&code.parts, level, size_limit);
                let file = wrapper.around(code, level);
                if file.uses_threads() || goal == Goal::Fastest && file.size() <= size_limit {
                    return Ok(file);
                }
                smallest = smallest
                    .into_iter()
                    .chain([file])
                    .min_by_key(Submission::size);
            }
            if let Some(file) = smallest.take_if(|file| file.size() <= size_limit || is_hopeless) {
                return Ok(file);
            }
        }
    }
    smallest.ok_or(error!("no build could be embedded"))
}

/// Makes a round's objects side by side. If the solution could behave differently on the lean std, this changes
/// `std` to the plain one.
fn compile(
    compiler: &Compiler,
    round: &Round,
    std: &mut Std,
    wrapper: &Wrapper,
    on_event: impl Fn(BuildEvent),
) -> Result<Vec<Vec<u8>>> {
    let on = |std: Std| {
        threads::map(round.levels, |&level| {
            compiler.object(std, round.algorithms, level)
        })
    };
    let reason = match on(*std) {
        Ok(objects) if *std == Std::Plain => return Ok(objects),
        Ok(objects) => {
            let check = |object: &Vec<u8>| {
                embed::why_not_lean(object, wrapper.caller(), &wrapper.facts).transpose()
            };
            match objects.iter().find_map(check) {
                None => return Ok(objects),
                Some(reason) => reason?,
            }
        }
        Err(CompileError::Rejected(_, errors)) if *std == Std::Lean => {
            let first = errors.into_iter().next().unwrap_or_default();
            format!("it uses something that the lean std lacks: {first}")
        }
        Err(failure) => return Err(failure.into()),
    };
    *std = Std::Plain;
    let objects = on(Std::Plain)?;
    on_event(BuildEvent::UsingPlainStd(reason));
    Ok(objects)
}

/// Whether no other build of the same source could fit `size_limit`, even compressed.
fn is_far_too_long(parts: &[Part], level: OptLevel, size_limit: usize) -> bool {
    let min_size = |part: &Part| match (part.is_code, level) {
        (false, _) => part.bytes,
        // Unrolling can make a loop any number of times as long.
        (true, OptLevel::Fastest) => 0,
        (true, _) => part.bytes / 2,
    };
    parts.iter().map(min_size).sum::<usize>() > size_limit.max(MAX_COMPRESSED_BYTES)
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
        costs: Vec::new(),
        level: OptLevel::Fastest,
    }
}

/// What stands around the embedded code in a C or C++ file.
struct Wrapper<'a> {
    problem: &'a Problem<'a>,
    source: &'a JoinedCrate,
    facts: SourceFacts,
    format: Format,
    /// A function task's adapter, or else a `main`.
    calling_code: Listing,
}

impl<'a> Wrapper<'a> {
    fn new(problem: &'a Problem, source: &'a JoinedCrate, format: Format) -> Result<Wrapper<'a>> {
        let mut calling_code = Listing::default();
        if let Some(task) = &problem.function_task {
            let adapter = text::normalize(&fs::read_to_string(&task.adapter).at(&task.adapter)?);
            let file = problem.workspace.name_of(&task.adapter).into();
            let start = Location { file, line: 1 };
            calling_code.push(&format!("{}\n", adapter.trim_end()), Some(&start));
        } else {
            // The label keeps the name unmangled if the file is compiled as C++.
            let main =
                format!("int run(void) __asm__(\"{MAIN}\");\nint main(void){{return run();}}\n");
            calling_code.push(&main, None);
        }
        Ok(Wrapper {
            problem,
            source,
            facts: SourceFacts::of_crate(source)?,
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
        let header = format!("/* Compiled Rust: the crate {name}. */\n");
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
            costs: costs::attribute(&code.parts, submitted_size(listing.text()), self.source),
            listing,
            edition: self.source.edition,
            is_minified: false,
            exports: self.facts.exports.clone(),
            imports: imports.collect(),
            level,
        }
    }
}

//! Compiles Rust source and all that it needs of std into one object, with a section per function.

use std::cell::OnceCell;
use std::fs;

use super::panics;
use super::sysroot::Sysroot;
use crate::base::error::{At, Result};
use crate::base::listing::Listing;
use crate::base::scratch::Scratch;
use crate::base::tool::RUSTC;
use crate::project::judges::TARGET;
use crate::project::problem::Problem;
use crate::stages::{inline, rustc};

/// Runs the crate's `main`, and returns its exit status.
pub const MAIN: &str = "rust_main";
/// Does what std does after `main`, such as flushing stdout, and ends the process.
pub const EXIT: &str = "rust_exit";
pub const MAIN_THEN_EXIT: &str = "rust_main_then_exit";

/// Fixed and relative, so that the object is the same in any folder. It also names the crate.
const SOURCE_FILE: &str = "submission.rs";

#[derive(Clone, Copy, PartialEq)]
pub enum OptLevel {
    Fastest,
    Small,
    Smallest,
}

impl OptLevel {
    pub const FASTEST_FIRST: [OptLevel; 3] =
        [OptLevel::Fastest, OptLevel::Small, OptLevel::Smallest];

    /// As rustc spells it.
    pub fn name(self) -> &'static str {
        match self {
            OptLevel::Fastest => "3",
            OptLevel::Small => "s",
            OptLevel::Smallest => "z",
        }
    }
}

/// Makes the objects of one source.
pub struct Compiler<'a> {
    problem: &'a Problem<'a>,
    source: &'a Listing,
    scratch: &'a Scratch,
    /// Made for the first object that is not in the cache.
    sysroot: OnceCell<Result<Sysroot>>,
}

impl<'a> Compiler<'a> {
    pub fn new(problem: &'a Problem, source: &'a Listing, scratch: &'a Scratch) -> Compiler<'a> {
        Compiler {
            problem,
            source,
            scratch,
            sysroot: OnceCell::new(),
        }
    }

    /// `on_build` is called if rustc has to run.
    pub fn object(&self, level: OptLevel, on_build: impl FnOnce()) -> Result<Vec<u8>> {
        let folder = Scratch::new(self.scratch.path())?;
        let object = folder.join("object.o");
        let inputs = (
            self.source.text(),
            self.problem.binary.edition,
            self.has_main(),
            RUSTC.identity()?,
        );
        self.problem.cache().provide(
            &object,
            &format!("object-{}", level.name()),
            inputs,
            || {
                on_build();
                self.compile(level, &folder)
            },
        )?;
        fs::read(&object).at(&object)
    }

    fn compile(&self, level: OptLevel, folder: &Scratch) -> Result {
        let sysroot = self
            .sysroot
            .get_or_init(|| Sysroot::new(self.scratch.path()));
        let sysroot = sysroot.as_ref().map_err(Clone::clone)?;
        let mut source = self.source.clone();
        source.push(
            &inline::upgrade(&self.runtime(sysroot), self.problem.binary.edition)?,
            None,
        );

        let mut command = RUSTC.command();
        command.arg("--sysroot").arg(sysroot.folder.path());
        command.args([
            "--target",
            TARGET,
            "--edition",
            self.problem.binary.edition.name(),
            "--cap-lints=allow",
        ]);
        // Without `link`, rustc would skip LTO and leave std out of the object. No linker is needed.
        command.args([
            "--crate-type=cdylib",
            "--emit=obj=object.o,link",
            "-Clinker=true",
        ]);
        command.args([
            "-Clto=fat",
            "-Cpanic=abort",
            "-Ccodegen-units=1",
            "-Csymbol-mangling-version=v0",
        ]);
        command.arg(format!("-Copt-level={}", level.name()));
        rustc::compile(command, &source, SOURCE_FILE, folder)
    }

    fn has_main(&self) -> bool {
        self.problem.function_task.is_none()
    }

    fn runtime(&self, sysroot: &Sysroot) -> String {
        // Nothing stable reads an `ExitCode`. On Linux it is one byte, which `transmute` checks.
        let entries = format!(
            "#[no_mangle] #[inline(never)] extern \"C\" fn {MAIN}() -> i32 {{
                let status = ::std::process::Termination::report(super::main());
                i32::from(unsafe {{ ::std::mem::transmute::<_, u8>(status) }})
            }}
            #[no_mangle] extern \"C\" fn {EXIT}(status: i32) -> ! {{ ::std::process::exit(status) }}
            #[no_mangle] extern \"C\" fn {MAIN_THEN_EXIT}() -> ! {{ {EXIT}({MAIN}()) }}"
        );
        format!(
            "mod __runtime {{ {}{}{} }}",
            include_str!("runtime.rs"),
            panics::stand_ins(&sysroot.panic_symbols),
            if self.has_main() { &entries } else { "" }
        )
    }
}

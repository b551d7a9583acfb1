//! Compiles Rust source and all that it needs of std into one object, with a section per function.

use std::cell::OnceCell;
use std::fs;

use super::panics;
use super::sysroot::Sysroot;
use crate::base::error::{At, Result};
use crate::base::scratch::Scratch;
use crate::base::tool::RUSTC;
use crate::project::judges::TARGET;
use crate::project::problem::Problem;
use crate::stages::inline::{self, Source};
use crate::stages::rustc;

/// Runs the crate's `main`, and returns its exit status.
pub const MAIN: &str = "rust_main";
/// Does what std does after `main`, such as flushing stdout, and ends the process.
pub const EXIT: &str = "rust_exit";
pub const MAIN_THEN_EXIT: &str = "rust_main_then_exit";
/// Flushes stdout, for a function task, whose `main` is the judge's.
pub const FLUSH: &str = "rust_flush";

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
    source: &'a Source,
    scratch: &'a Scratch,
    /// Which rustc it runs, for the cache.
    identity: String,
    /// Made for the first object that is not in the cache.
    sysroot: OnceCell<Result<Sysroot>>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        problem: &'a Problem,
        source: &'a Source,
        scratch: &'a Scratch,
    ) -> Result<Compiler<'a>> {
        Ok(Compiler {
            problem,
            source,
            scratch,
            identity: RUSTC.identity()?,
            sysroot: OnceCell::new(),
        })
    }

    /// `on_build` is called if rustc has to run.
    pub fn object(&self, level: OptLevel, on_build: impl FnOnce()) -> Result<Vec<u8>> {
        let folder = Scratch::new(self.scratch.path())?;
        let object = folder.join("object.o");
        let inputs = (
            self.source.listing.text(),
            self.problem.binary.edition,
            self.entries(),
            &self.identity,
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
        let mut source = self.source.listing.clone();
        source.push(
            &inline::upgrade(&self.runtime(sysroot), self.problem.binary.edition)?,
            None,
        );
        folder.write(SOURCE_FILE, source.text())?;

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

    fn runtime(&self, sysroot: &Sysroot) -> String {
        let (shims, panics) = (
            include_str!("runtime.rs"),
            panics::stand_ins(&sysroot.panic_symbols),
        );
        format!("mod __runtime {{ {shims}{panics}{} }}", self.entries())
    }

    /// The source of the functions that [`super::entries`] chooses from.
    fn entries(&self) -> String {
        if self.problem.function_task.is_some() {
            return format!(
                "#[no_mangle] extern \"C\" fn {FLUSH}() {{
                    let _ = ::std::io::Write::flush(&mut ::std::io::stdout());
                }}"
            );
        }
        let status = if self.source.has_c_main {
            // People declare it in many ways, and the C library calls them all alike.
            "let main = ::std::hint::black_box(super::main as *const ());
            let main: extern \"C\" fn(i32, &[*const u8; 2]) -> i32 = ::std::mem::transmute(main);
            main(1, &[b\"main\\0\".as_ptr(), ::std::ptr::null()])"
        } else {
            // Nothing stable reads an `ExitCode`. On Linux it is one byte, which `transmute` checks.
            "let status = ::std::process::Termination::report(super::main());
            i32::from(::std::mem::transmute::<_, u8>(status))"
        };
        format!(
            "#[no_mangle] #[inline(never)] extern \"C\" fn {MAIN}() -> i32 {{ unsafe {{ {status} }} }}
            #[no_mangle] extern \"C\" fn {EXIT}(status: i32) -> ! {{ ::std::process::exit(status) }}
            #[no_mangle] extern \"C\" fn {MAIN_THEN_EXIT}() -> ! {{ {EXIT}({MAIN}()) }}"
        )
    }
}

//! Compiles Rust source and all that it needs of std into one object, with a section per function.

use std::fs;
use std::process::Command;
use std::sync::OnceLock;

use super::entries::{FLUSH, MAIN};
use super::lean::{self, Adapted, Algorithms, Variant, CRATE};
use super::sysroot::Sysroot;
use crate::base::{At, Result, Scratch};
use crate::bundle::inline::{self, JoinedCrate};
use crate::bundle::listing::Listing;
use crate::bundle::rustc::{self, CompileError};
use crate::process::tool::RUSTC;
use crate::project::{Edition, Problem};

/// The source file's name also names the crate.
const SOURCE_FILE: &str = "submission.rs";

/// The `cfg` options that only a C or C++ file can have. Under `embedded`, a library can call the C library
/// where std would cost more bytes. Under `optsize` and `minsize`, which are named after LLVM's attributes, it
/// can leave out `inline(always)` and fast paths, which rustc keeps at any cost.
pub const OPTIONS: [&str; 3] = ["embedded", "optsize", "minsize"];

/// What the name `std` means in the solution. Both format numbers with the lean std's code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Std {
    Lean,
    Plain,
}

/// Work that the user has to wait for.
pub enum BuildEvent {
    /// The lean std is being built, which happens once for each toolchain.
    PreparingStd,
    Building(OptLevel),
    Compressing(OptLevel),
    /// The solution has been built again, against plain std, for this reason.
    UsingPlainStd(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OptLevel {
    Fastest,
    Small,
    Smallest,
}

impl OptLevel {
    /// The level as rustc's `-Copt-level` spells it.
    pub fn name(self) -> &'static str {
        match self {
            OptLevel::Fastest => "3",
            OptLevel::Small => "s",
            OptLevel::Smallest => "z",
        }
    }

    /// The [`OPTIONS`] that are set at this level.
    fn options(self) -> &'static [&'static str] {
        match self {
            OptLevel::Fastest => &OPTIONS[..1],
            OptLevel::Small => &OPTIONS[..2],
            OptLevel::Smallest => &OPTIONS,
        }
    }
}

/// Makes the objects of one source.
pub struct Compiler<'a> {
    problem: &'a Problem<'a>,
    listing: Listing,
    edition: Edition,
    has_c_main: bool,
    /// Whether the source may sort or have a B-tree.
    uses_algorithms: bool,
    scratch: &'a Scratch,
    /// The cache's key for the rustc in use.
    identity: String,
    /// The sysroot is looked for only when an object is not in the cache.
    sysroot: OnceLock<Result<Sysroot>>,
    on_event: &'a (dyn Fn(BuildEvent) + Sync),
}

impl<'a> Compiler<'a> {
    pub fn new(
        problem: &'a Problem,
        source: &JoinedCrate,
        scratch: &'a Scratch,
        on_event: &'a (dyn Fn(BuildEvent) + Sync),
    ) -> Result<Compiler<'a>> {
        Ok(Compiler {
            problem,
            listing: source.listing(),
            uses_algorithms: source.parts().into_iter().any(lean::names_algorithms),
            edition: source.edition,
            has_c_main: source.has_c_main(),
            scratch,
            identity: RUSTC.identity()?,
            sysroot: OnceLock::new(),
            on_event,
        })
    }

    /// `algorithms`, or else the lean ones if the choice makes no difference to the object.
    pub fn in_effect(&self, std: Std, algorithms: Algorithms) -> Algorithms {
        if self.uses_algorithms && std == Std::Lean {
            algorithms
        } else {
            Algorithms::Lean
        }
    }

    pub fn object(
        &self,
        std: Std,
        algorithms: Algorithms,
        level: OptLevel,
    ) -> Result<Vec<u8>, CompileError> {
        let folder = Scratch::new(self.scratch.path())?;
        let object = folder.join(SOURCE_FILE).with_extension("o");
        let adapted = lean::adapt(self.listing.text(), std, algorithms)?;
        let inputs = (
            &adapted,
            self.edition,
            self.entry_point(std),
            &self.identity,
        );
        let slot = format!(
            "object-{std:?}-{:?}-{}",
            self.in_effect(std, algorithms),
            level.name()
        );
        let compile = || self.compile(&adapted, std, level, &folder);
        self.problem
            .cache()
            .get_or_make(&object, &slot, inputs, compile)?;
        Ok(fs::read(&object).at(&object)?)
    }

    fn compile(
        &self,
        adapted: &Adapted,
        std: Std,
        level: OptLevel,
        folder: &Scratch,
    ) -> Result<(), CompileError> {
        let sysroot = self.sysroot.get_or_init(|| {
            let store = self.problem.workspace.work_folder().0.join("std");
            Sysroot::get_or_build(&store, folder, || (self.on_event)(BuildEvent::PreparingStd))
        });
        let sysroot = sysroot.as_ref().map_err(Clone::clone)?;
        (self.on_event)(BuildEvent::Building(level));

        let copies_thread_locals =
            adapted.spawns_thread && self.listing.text().contains("thread_local");
        let runtime = format!(
            "mod __runtime {{ extern crate {CRATE}; use self::{CRATE}::__private::*; {}{}{} }}",
            sysroot.panic_stand_ins()?,
            thread_local_lookup(copies_thread_locals),
            self.entry_point(std)
        );
        let runtime = inline::upgrade(&runtime, self.edition)?;
        let mut compiled = Ok(());
        for Variant { text, std_crate } in &adapted.variants {
            folder.write(SOURCE_FILE, format!("{text}{runtime}"))?;
            let command = self.command(sysroot, *std_crate, level);
            compiled = rustc::compile(command, &self.listing, SOURCE_FILE, folder);
            if compiled.is_ok() {
                break;
            }
        }
        compiled
    }

    fn command(&self, sysroot: &Sysroot, std_crate: Option<&str>, level: OptLevel) -> Command {
        let mut command = sysroot.rustc();
        command.arg(lean::extern_flag(CRATE, CRATE, &sysroot.folder));
        if let Some(library) = std_crate {
            command.arg(lean::extern_flag("std", library, &sysroot.folder));
            command.arg("-L").arg(&sysroot.folder);
        }
        // Without a link step, rustc would skip LTO and leave std out of the object. An archive needs no linker.
        command.args(["--crate-type=staticlib", "--emit=obj"]);
        command.args(["-Clto=fat", "--edition", self.edition.name()]);
        command.arg(format!("-Copt-level={}", level.name()));
        command.args(
            level
                .options()
                .iter()
                .map(|option| format!("--cfg={option}")),
        );
        command
    }

    /// The source of [`MAIN`], or for a function task that of [`FLUSH`].
    fn entry_point(&self, std: Std) -> String {
        // People declare a C `main` in many ways, and the C library calls them all alike.
        let call_of_c_main = "unsafe {
            let main = ::std::hint::black_box(super::main as *const ());
            let main: extern \"C\" fn(i32, &[*const u8; 2]) -> i32 = ::std::mem::transmute(main);
            main(1, &[b\"main\\0\".as_ptr(), ::std::ptr::null()])
        }";
        let main = |body: &str| format!("{MAIN}() -> i32 {{ {body} }}");
        let function = match (&self.problem.function_task, std) {
            // After a C `main`, std does not flush an unfinished line.
            (None, _) if self.has_c_main => main(&format!(
                "let status = {call_of_c_main}; catch_up(); status"
            )),
            (None, Std::Lean) => main("let status = Main(super::main).run(); finish(); status"),
            (None, Std::Plain) => main("::std::process::exit(Main(super::main).run())"),
            // A function task that prints is built against plain std.
            (Some(_), Std::Lean) => return String::new(),
            (Some(_), Std::Plain) => {
                format!(
                    "{FLUSH}() {{ let _ = ::std::io::Write::flush(&mut ::std::io::stdout()); }}"
                )
            }
        };
        format!("#[no_mangle] extern \"C\" fn {function}")
    }
}

/// The source of the function that code calls to find its thread-local variables.
fn thread_local_lookup(makes_copies: bool) -> String {
    let block = if makes_copies {
        "unsafe { thread_locals::copy_for_thread(block) }"
    } else {
        "block"
    };
    format!("#[no_mangle] extern \"C\" fn __tls_get_addr(block: *mut u8) -> *mut u8 {{ {block} }}")
}

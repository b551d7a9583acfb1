//! Compiles Rust source and all that it needs of std into one object, with a section per function.

use std::fs;

use crate::base::error::{At, Result};
use crate::base::scratch::Scratch;
use crate::base::tool;
use crate::stages::inline::EDITION;

/// The C name of the function that runs the crate's `main` and returns its exit status.
pub const MAIN: &str = "rust_main";
/// Fixed and relative, so that the object is the same in any folder. It also names the crate.
pub const SOURCE_FILE: &str = "submission.rs";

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

/// `source` with [`MAIN`] added.
pub fn with_main(source: &str) -> String {
    // Nothing stable reads an `ExitCode`. On Linux it is one byte, which `transmute` checks.
    format!(
        "{source}
        #[no_mangle]
        pub extern \"C\" fn {MAIN}() -> i32 {{
            let status = ::std::process::Termination::report(main());
            i32::from(unsafe {{ ::std::mem::transmute::<_, u8>(status) }})
        }}"
    )
}

pub fn compile(source: &str, level: OptLevel, scratch: &Scratch) -> Result<Vec<u8>> {
    let folder = Scratch::new(scratch.path())?;
    folder.write(SOURCE_FILE, source)?;
    let mut rustc = tool::rustc();
    rustc
        .current_dir(folder.path())
        .args([SOURCE_FILE, "--edition", EDITION]);
    rustc.args(["--target=x86_64-unknown-linux-gnu", "--cap-lints=allow"]);
    // Without `link`, rustc would skip LTO and leave std out of the object.
    rustc.args(["--crate-type=staticlib", "--emit=obj=object.o,link"]);
    rustc.args(["-Clto=fat", "-Cpanic=abort", "-Ccodegen-units=1"]);
    tool::output(rustc.arg(format!("-Copt-level={}", level.name())))?;
    let object = folder.join("object.o");
    fs::read(&object).at(&object)
}

//! Builds the lean std, whose source is in `scripts/judge/lean-std`, and fits a solution to it.

mod collections;
mod replacements;
mod sorts;
mod threads;

use std::path::Path;
use std::process::Command;
use std::{fs, iter};

use super::archive::rename;
use crate::base::error::{At, Result};
use crate::base::scratch::Scratch;
use crate::base::tokens;
use crate::base::tool;
pub use replacements::{is_replaced, REPLACEMENTS};

/// The crate's name. A solution's generated code uses it, whichever std the solution sees.
pub const CRATE: &str = "__lean_std";

macro_rules! sources {
    ($($path:literal)*) => {
        [$(($path, include_str!(concat!("../../../../lean-std/", $path)))),*]
    };
}

/// Each file's path within the crate, and its text.
pub const SOURCES: &[(&str, &str)] = &sources! {
    "lib.rs" "lean_collections.rs" "macros.rs" "process.rs" "thread.rs"
    "io/mod.rs" "io/buffered.rs" "io/stderr.rs" "io/stdin.rs" "io/stdout.rs" "io/utf8.rs"
    "sort/mod.rs" "sort/merge.rs" "sort/quick.rs"
    "system/mod.rs" "system/libc.rs" "system/mapping.rs" "system/stand_ins.rs"
    "system/thread_locals.rs" "system/wrappers.rs"
    "text/mod.rs" "text/decimal.rs" "text/float.rs" "text/integer.rs" "text/io_error.rs"
    "text/padding.rs" "text/parse.rs"
};

/// Each function keeps its opt-level through LTO, so these stay small in the fastest build too.
pub const FLAGS: [&str; 5] = [
    "--edition=2021",
    "--crate-type=rlib",
    "--emit=metadata,link",
    "-Copt-level=s",
    "-Clinker-plugin-lto",
];

/// Has `rustc` compile the crate into `output`, with a definition for each of std's `replaced` symbols.
///
/// LTO keeps every symbol that a crate's metadata exports, used or not. So the definitions are exported
/// under a marked name, and get the real one afterwards, in the library but not in its metadata file.
pub fn build(mut rustc: Command, replaced: &[String], output: &Path, scratch: &Scratch) -> Result {
    let marked = Vec::from_iter(replaced.iter().map(|symbol| format!("+{}", &symbol[1..])));
    let definitions = iter::zip(replaced, &marked)
        .filter_map(|(symbol, marked)| replacements::definition(symbol, marked));
    let root = SOURCES[0].1.to_owned() + &String::from_iter(definitions);
    for (path, text) in SOURCES.iter().copied().chain([(SOURCES[0].0, &*root)]) {
        let file = scratch.join(path);
        fs::create_dir_all(file.with_file_name("")).at(&file)?;
        fs::write(&file, text).at(&file)?;
    }
    rustc.args(FLAGS).args(["--crate-name", CRATE]);
    rustc.arg(crate::stages::rustc::hide_folder(scratch));
    rustc.arg("--out-dir").arg(output);
    tool::output(rustc.arg(scratch.join(SOURCES[0].0)))?;

    let library = output.join(format!("lib{CRATE}.rlib"));
    let mut archive = fs::read(&library).at(&library)?;
    rename(&mut archive, marked.iter().map(|name| (&**name, b'_')));
    fs::write(&library, archive).at(&library)
}

/// rustc's flags that make the crate in `folder` known as `name`.
pub fn extern_flags(name: &str, folder: &Path) -> [String; 2] {
    ["rmeta", "rlib"].map(|kind| format!("--extern={name}={}/lib{CRATE}.{kind}", folder.display()))
}

/// A solution's source, with words renamed so that they reach the lean std. Its lines stay in place.
pub struct Adapted {
    /// The same with std's own hash tables comes last, for when the lean std's do not compile.
    pub versions: Vec<String>,
    pub spawns_thread: bool,
}

pub fn adapt(source: &str) -> Result<Adapted> {
    let mut tokens = tokens::parse(source, None)?;
    sorts::rename_calls(&mut tokens);
    let spawns_thread = threads::rename_joined_spawn(&mut tokens);
    let mut versions = vec![tokens::print(&tokens)];
    if collections::rename_module(&mut tokens) {
        versions.insert(0, tokens::print(&tokens));
    }
    Ok(Adapted {
        versions,
        spawns_thread,
    })
}

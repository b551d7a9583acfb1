//! Builds the lean std, whose source is in `scripts/judge/lean-std`, and fits a solution to it.

mod collections;
mod replacements;
mod sorts;
mod threads;

use std::path::Path;
use std::process::Command;
use std::{fs, iter};

use super::archive::{objects, rename};
use super::Std;
use crate::base::{At, Result, Scratch};
use crate::bundle::inline::syntax::has_word;
use crate::bundle::inline::tokens::{self, Token};
use crate::process::tool;
pub use replacements::{is_replaced, REPLACEMENTS};
pub use threads::unchecked_join;

/// The crate's name. A solution's generated code uses it, whichever std the solution sees.
pub const CRATE: &str = "__lean_std";
/// The name of the crate in `plain.rs`, which replaces only `std::thread`.
pub const PLAIN_CRATE: &str = "__plain_std";

macro_rules! sources {
    ($($path:literal)*) => {
        [$(($path, include_str!(concat!("../../../../lean-std/", $path)))),*]
    };
}

/// Each file's path within the crate, and its text.
pub const SOURCES: &[(&str, &str)] = &sources! {
    "lib.rs" "macros.rs" "plain.rs" "process.rs" "thread.rs"
    "lean_collections/mod.rs" "lean_collections/trees/mod.rs" "lean_collections/trees/btree_map.rs"
    "lean_collections/trees/btree_set.rs" "lean_collections/trees/chunks.rs"
    "lean_collections/trees/entry.rs" "lean_collections/trees/iterators.rs"
    "io/mod.rs" "io/buffered.rs" "io/stderr.rs" "io/stdin.rs" "io/stdout.rs" "io/utf8.rs"
    "sort/mod.rs" "sort/quick.rs" "sort/stable.rs" "sort/unstable.rs"
    "system/mod.rs" "system/libc.rs" "system/mapping.rs" "system/stand_ins.rs"
    "system/thread_locals.rs" "system/wrappers.rs"
    "text/mod.rs" "text/decimal.rs" "text/float.rs" "text/integer.rs" "text/io_error.rs"
    "text/padding.rs" "text/parse.rs"
};

/// Each function keeps its opt-level through LTO, so the lean std stays small in the fastest build
/// too.
pub const FLAGS: [&str; 4] = [
    "--edition=2021",
    "--crate-type=rlib",
    "-Copt-level=s",
    "-Clinker-plugin-lto",
];

/// Has `rustc` compile both crates into `output`, with a definition for each of std's `replaced` symbols.
///
/// LTO keeps every symbol that a crate's metadata exports, used or not. So the definitions are exported
/// under a marked name, and get the real one afterwards, in the library's code but not in its metadata.
pub fn build(
    rustc: impl Fn() -> Command,
    replaced: &[String],
    output: &Path,
    scratch: &Scratch,
) -> Result {
    let marked: Vec<_> = replaced
        .iter()
        .map(|symbol| format!("+{}", &symbol[1..]))
        .collect();
    let definitions = iter::zip(replaced, &marked)
        .filter_map(|(symbol, marked)| replacements::definition(symbol, marked));
    let root = SOURCES[0].1.to_owned() + &definitions.collect::<String>();
    for (path, text) in SOURCES.iter().copied().chain([(SOURCES[0].0, &*root)]) {
        let file = scratch.join(path);
        fs::create_dir_all(file.with_file_name("")).at(&file)?;
        fs::write(&file, text).at(&file)?;
    }
    let compile = |name: &str, root: &str, library: Option<String>| {
        let mut rustc = rustc();
        rustc.args(FLAGS).args(["--crate-name", name]).args(library);
        rustc.arg(crate::bundle::rustc::hide_folder(scratch));
        tool::output(rustc.arg("--out-dir").arg(output).arg(scratch.join(root)))
    };
    compile(CRATE, SOURCES[0].0, None)?;
    let lean_std = extern_flag("lean_std", CRATE, output);
    compile(PLAIN_CRATE, "plain.rs", Some(lean_std))?;

    let library = output.join(format!("lib{CRATE}.rlib"));
    let mut archive = fs::read(&library).at(&library)?;
    for object in objects(&mut archive) {
        rename(object, marked.iter().map(|name| (&**name, b'_')));
    }
    fs::write(&library, archive).at(&library)
}

/// rustc's flag that makes `library`, which is in `folder`, known as `name`.
pub fn extern_flag(name: &str, library: &str, folder: &Path) -> String {
    format!("--extern={name}={}/lib{library}.rlib", folder.display())
}

/// Whose sorts, `BTreeMap` and `BTreeSet` a solution gets on the lean std.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithms {
    /// With these, even the ties of an unstable sort are those of Cargo's build.
    Std,
    Lean,
}

pub fn names_algorithms(tokens: &[Token]) -> bool {
    let mut names = sorts::SORTS.iter().chain(&collections::TREES.types);
    names.any(|name| has_word(tokens, name))
}

/// A solution's source, with words renamed so that they reach the lean std. Its lines stay in place.
#[derive(Hash)]
pub struct Adapted {
    /// The first of these that compiles is used.
    pub variants: Vec<Variant>,
    pub spawns_thread: bool,
}

#[derive(Hash)]
pub struct Variant {
    pub text: String,
    /// The crate that the name `std` means in the text, if that is not std itself.
    pub std_crate: Option<&'static str>,
}

pub fn adapt(source: &str, std: Std, algorithms: Algorithms) -> Result<Adapted> {
    let mut tokens = tokens::parse(source, None)?;
    let spawns_thread = threads::rename_joined_spawn(&mut tokens);
    let variant = |tokens: &[Token], std_crate| Variant {
        text: tokens::print(tokens),
        std_crate: Some(std_crate),
    };
    let mut variants = Vec::new();
    if std == Std::Lean {
        let mut modules = vec![collections::HASH_TABLES];
        if algorithms == Algorithms::Lean {
            sorts::rename_calls(&mut tokens);
            modules.insert(0, collections::TREES);
        }
        let renamed = modules
            .iter()
            .filter_map(|module| module.rename_in(&tokens));
        variants.extend(renamed.map(|tokens| variant(&tokens, CRATE)));
        variants.push(variant(&tokens, CRATE));
    } else {
        variants.extend(spawns_thread.then(|| variant(&tokens, PLAIN_CRATE)));
        let (text, std_crate) = (source.to_owned(), None);
        variants.push(Variant { text, std_crate });
    }
    Ok(Adapted {
        variants,
        spawns_thread,
    })
}

//! A private copy of std with the [lean std](super::lean) beside it, made once for each toolchain.
//!
//! In the copy, the [panic functions](super::panics) and those that the lean std replaces go by other
//! names, so that their old names are free to be defined anew.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::archive::{defined_symbols, rename};
use super::{lean, panics, toolchain};
use crate::base::{error, fingerprint, At, Result, Scratch};
use crate::process::os;
use crate::process::tool::RUSTC;
use crate::project::TARGET;

/// What the symbol of a replaced function starts with, in place of its first character. std's calls
/// within one of its crates still go to that function.
pub const REPLACED: u8 = b'~';

const CRATES_OF_STD: [&str; 3] = ["libcore-", "liballoc-", "libstd-"];
/// std keeps a pointer to its panic hook for debuggers to find. Under their own names, these would
/// have rustc compile all the code for backtraces, which takes three times as long as the rest.
const KEEP_ALIVE_SYMBOLS: [&str; 3] = ["EMPTY_PANIC", "llvm.used", "llvm.compiler.used"];
/// The lean std and each solution are compiled with these.
const FLAGS: [&str; 4] = [
    "--cap-lints=allow",
    "-Cpanic=abort",
    "-Ccodegen-units=1",
    "-Csymbol-mangling-version=v0",
];
/// The file with the source that defines the panic functions anew.
const PANICS: &str = "panics.rs";

pub struct Sysroot {
    pub folder: PathBuf,
}

impl Sysroot {
    /// Returns the current toolchain's sysroot. If `store` lacks it, calls `on_build` and builds
    /// it.
    pub fn get_or_build(
        store: &Path,
        scratch: &Scratch,
        on_build: impl FnOnce(),
    ) -> Result<Sysroot> {
        let installed = toolchain::target_libraries()?.ok_or_else(toolchain::missing_target)?;
        let toolchain = (RUSTC.version()?, installed);
        let lean = (lean::SOURCES, lean::REPLACEMENTS, lean::FLAGS);
        let stand_ins = panics::stand_ins(&[]);
        let recipe = (
            FLAGS,
            KEEP_ALIVE_SYMBOLS,
            panics::PANIC_FUNCTIONS,
            stand_ins,
        );
        let folder = store.join(format!("{:016x}", fingerprint((toolchain, lean, recipe))));
        if !folder.is_dir() {
            on_build();
            let draft = Sysroot {
                folder: scratch.join("sysroot"),
            };
            draft.build(installed, scratch)?;
            fs::create_dir_all(store).at(store)?;
            // The rename makes the folder appear whole or not at all. A quicker run's copy is as
            // good.
            match os::rename(&draft.folder, &folder) {
                Err(_) if folder.is_dir() => {}
                renamed => renamed.at(&folder)?,
            }
        }
        Ok(Sysroot { folder })
    }

    /// A command for rustc, set to compile for a judge against this std.
    pub fn rustc(&self) -> Command {
        let mut rustc = RUSTC.command();
        rustc.arg("--sysroot").arg(&self.folder);
        rustc.args(["--target", TARGET]).args(FLAGS);
        rustc
    }

    /// Source that defines the panic functions, which this std calls but no longer has.
    pub fn panic_stand_ins(&self) -> Result<String> {
        let file = self.folder.join(PANICS);
        fs::read_to_string(&file).at(&file)
    }

    fn build(&self, installed: &Path, scratch: &Scratch) -> Result {
        let copies = self.folder.join(format!("lib/rustlib/{TARGET}/lib"));
        fs::create_dir_all(&copies).at(&copies)?;
        let mut freed = Vec::new();
        for entry in fs::read_dir(installed).at(installed)? {
            let name = entry.at(installed)?.file_name();
            let (file, copy) = (installed.join(&name), copies.join(&name));
            let name = name.to_string_lossy();
            if name.ends_with(".rlib")
                && CRATES_OF_STD.iter().any(|prefix| name.starts_with(prefix))
            {
                freed.extend(copy_renamed(&file, &copy)?);
            } else if name.ends_with(".rlib") || name.ends_with(".rmeta") {
                os::link_file(&file, &copy).at(&copy)?;
            }
        }
        // A folder lists its files in any order, and the same source must give the same bytes.
        freed.sort();
        freed.dedup();
        let (panicking, replaced): (Vec<String>, Vec<String>) = freed
            .into_iter()
            .partition(|symbol| panics::always_panics(symbol));
        let file = self.folder.join(PANICS);
        fs::write(&file, panics::stand_ins(&panicking)).at(&file)?;
        let sources = Scratch::new(scratch.path())?;
        lean::build(|| self.rustc(), &replaced, &self.folder, &sources)
    }
}

/// Copies one of std's libraries, and returns the symbols that the copy no longer defines.
fn copy_renamed(library: &Path, copy: &Path) -> Result<Vec<String>> {
    let mut archive = fs::read(library).at(library)?;
    let symbols = defined_symbols(&archive).ok_or(error!("the archive has no index"));
    let mark = |symbol: &str| {
        if panics::always_panics(symbol) {
            Some(panics::RENAMED)
        } else {
            lean::is_replaced(symbol).then_some(REPLACED)
        }
    };
    let marked = |symbol: &str| Some((symbol.to_owned(), mark(symbol)?));
    let renames: Vec<(String, u8)> = symbols.at(library)?.filter_map(marked).collect();
    let keep_alive = KEEP_ALIVE_SYMBOLS.map(|name| (name, panics::RENAMED));
    let all = renames.iter().map(|(symbol, mark)| (&**symbol, *mark));
    rename(&mut archive, all.chain(keep_alive));
    fs::write(copy, archive).at(copy)?;
    Ok(renames.into_iter().map(|(symbol, _)| symbol).collect())
}

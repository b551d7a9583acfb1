//! A private copy of std, in which the [panic functions](super::panics) go by other names.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use super::panics::{always_panics, RENAMED};
use crate::base::error::{bail, error, At, Result};
use crate::base::scratch::Scratch;
use crate::base::tool::RUSTC;
use crate::project::judges::TARGET;

const CRATES_THAT_PANIC: [&str; 3] = ["libcore-", "liballoc-", "libstd-"];
/// std keeps a pointer to its panic hook for debuggers to find. Under their own names, these would
/// have rustc compile all the code for backtraces, which takes three times as long as the rest.
const KEEPERS: [&str; 3] = ["EMPTY_PANIC", "llvm.used", "llvm.compiler.used"];

pub struct Sysroot {
    /// For rustc's `--sysroot`.
    pub folder: Scratch,
    /// The symbols that this std calls, but no longer defines.
    pub panic_symbols: Vec<String>,
}

impl Sysroot {
    pub fn new(parent: &Path) -> Result<Sysroot> {
        let installed = RUSTC.ask(&["--print=target-libdir", "--target", TARGET])?;
        let installed = Path::new(&installed);
        if !installed.is_dir() {
            bail!(
                "a C or C++ file needs Rust's target {TARGET}. \
                 Install it with `rustup target add {TARGET}`"
            );
        }
        let (folder, mut panic_symbols) = (Scratch::new(parent)?, Vec::new());
        let copies = folder.join(&format!("lib/rustlib/{TARGET}/lib"));
        fs::create_dir_all(&copies).at(&copies)?;

        for entry in fs::read_dir(installed).at(installed)? {
            let name = entry.at(installed)?.file_name();
            let (file, copy, name) = (
                installed.join(&name),
                copies.join(&name),
                name.to_string_lossy(),
            );
            if !name.ends_with(".rlib")
                || !CRATES_THAT_PANIC
                    .iter()
                    .any(|start| name.starts_with(start))
            {
                symlink(&file, &copy).at(&copy)?;
                continue;
            }
            let mut archive = fs::read(&file).at(&file)?;
            let symbols = defined_symbols(&archive)
                .ok_or(error!("the archive has no index"))
                .at(&file)?;
            let symbols: Vec<String> = symbols
                .filter(|symbol| always_panics(symbol))
                .map(str::to_owned)
                .collect();
            rename(
                &mut archive,
                &Vec::from_iter(symbols.iter().map(String::as_str).chain(KEEPERS)),
            );
            fs::write(&copy, archive).at(&copy)?;
            panic_symbols.extend(symbols);
        }
        // A folder lists its files in any order, and the same source must give the same bytes.
        panic_symbols.sort();
        panic_symbols.dedup();
        Ok(Sysroot {
            folder,
            panic_symbols,
        })
    }
}

/// The index of a GNU archive is its first member: a count, that many offsets, and that many names.
fn defined_symbols(archive: &[u8]) -> Option<impl Iterator<Item = &str>> {
    let index = archive.strip_prefix(b"!<arch>\n/ ")?.get(58..)?;
    let count = u32::from_be_bytes(*index.first_chunk()?) as usize;
    let names = index.get(4 + 4 * count..)?.split(|&byte| byte == 0);
    Some(
        names
            .take(count)
            .filter_map(|name| str::from_utf8(name).ok()),
    )
}

/// Marks each of `names` wherever it stands. No length changes, so every table stays valid.
fn rename(bytes: &mut [u8], names: &[&str]) {
    let pair = |bytes: &[u8]| usize::from(bytes[0]) << 8 | usize::from(bytes[1]);
    let mut starts_a_name = vec![false; 1 << 16];
    for name in names {
        starts_a_name[pair(name.as_bytes())] = true;
    }
    for place in 0..bytes.len().saturating_sub(1) {
        let rest = &mut bytes[place..];
        if starts_a_name[pair(rest)] && names.iter().any(|name| rest.starts_with(name.as_bytes())) {
            rest[0] = RENAMED;
        }
    }
}

//! Turns Rust source into an `__asm__` block that a C or C++ compiler accepts.
//!
//! ```text
//! source --object--> ELF --prune--> pieces --link--> images --assembly--> text
//! ```

mod assembly;
mod link;
mod object;
mod panics;
mod prune;

pub use object::{OptLevel, MAIN};

use crate::base::elf::{Elf, Home, Symbol};
use crate::base::error::{bail, Result};
use crate::base::scratch::Scratch;

/// What the C side calls.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    /// The crate's `main`, as `int` [`MAIN`]`(void)`.
    Main,
    /// Each exported function whose name appears in this C++ source.
    NamedIn(&'a str),
}

/// A file-scope `__asm__` statement that defines the entry's functions.
pub fn embed(source: &str, entry: Entry, level: OptLevel, scratch: &Scratch) -> Result<String> {
    let object = match entry {
        Entry::Main => object::compile(&object::with_main(source), level, scratch)?,
        Entry::NamedIn(_) => object::compile(source, level, scratch)?,
    };
    let elf = Elf::parse(&object)?;
    let exports: Vec<&Symbol> = elf
        .symbols
        .iter()
        .filter(|symbol| entry.calls(symbol))
        .collect();
    if exports.is_empty() {
        bail!("the adapter names none of the crate's `#[no_mangle] pub extern \"C\"` functions");
    }
    let pruned = prune::prune(&elf, &exports, &panics::PanicOnly::find(&elf, source))?;
    Ok(assembly::write(&link::link(&pruned)?))
}

impl Entry<'_> {
    fn calls(self, symbol: &Symbol) -> bool {
        let is_exported =
            symbol.is_global() && symbol.is_function() && symbol.home != Home::Undefined;
        is_exported
            && match self {
                Entry::Main => symbol.name == MAIN,
                Entry::NamedIn(text) => text
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .any(|word| word == symbol.name),
            }
    }
}

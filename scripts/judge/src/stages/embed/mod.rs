//! Turns Rust source into an `__asm__` block that a C or C++ compiler accepts.
//!
//! ```text
//! source --object--> ELF --entries, prune--> pieces --link--> images --assembly--> text
//! ```
//!
//! The object is compiled against a [`sysroot`] with no [`panics`], and with `runtime.rs` appended.

mod assembly;
mod entries;
pub mod imports;
mod link;
mod object;
mod panics;
mod prune;
mod sysroot;
mod weights;

pub use assembly::Encoding;
pub use entries::{mentions, Entry};
pub use object::{Compiler, OptLevel, MAIN};
pub use weights::Weight;

use crate::base::elf::Elf;
use crate::base::error::Result;

pub struct Embedded {
    /// A file-scope `__asm__` statement that defines the entry's functions.
    pub statement: String,
    /// What the judge's linker must find.
    pub imports: Vec<String>,
    pub weights: Vec<Weight>,
}

/// Gives `None` if the object holds too much for the encoding.
pub fn embed(object: &[u8], entry: Entry, encoding: Encoding) -> Result<Option<Embedded>> {
    let elf = Elf::parse(object)?;
    let (roles, symbols): (Vec<_>, Vec<_>) = entries::choose(&elf, entry)?.into_iter().unzip();
    let pruned = prune::prune(&elf, &symbols)?;
    let linked = link::link(&pruned)?;
    Ok(
        assembly::write(&linked, &roles, encoding)?.map(|statement| Embedded {
            statement,
            imports: linked.imports.iter().map(|&name| name.to_owned()).collect(),
            weights: weights::weigh(&pruned),
        }),
    )
}

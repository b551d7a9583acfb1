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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::elf::assemble;
    use crate::base::seeded::Seeded;

    /// A function that refers to one of each kind of thing, and then `rest`.
    fn object(rest: &str) -> Vec<u8> {
        assemble(&format!(
            r#".section .text.f,"ax"; .globl f; .type f,@function
            f: call *puts@GOTPCREL(%rip); lea local@dtpoff(%rax),%rax; lea table(%rip),%rax
            .section .rodata.str1.1,"aMS",@progbits,1; text: .asciz "ab"
            .data; table: .quad text+1, zeros
            .bss; zeros: .skip 9
            .section .tbss,"awT",@nobits; local: .skip 8
            {rest}
            "#
        ))
    }

    fn embed_f(object: &[u8]) -> Result<Option<Embedded>> {
        embed(object, Entry::NamedIn("f"), Encoding::Plain)
    }

    #[test]
    fn more_data_than_can_be_held_or_reached_is_refused() {
        assert_eq!(embed_f(&object("")).unwrap().unwrap().imports, ["puts"]);
        for rest in [".skip 1<<29", ".bss; .skip 1<<31"] {
            let error = embed_f(&object(rest)).err().unwrap();
            assert!(error.0.contains("so much static data"), "{error}");
        }
    }

    #[test]
    fn overlapping_relocations_are_refused() {
        let error = embed_f(&object(".data; .reloc table+4, R_X86_64_64, zeros"))
            .err()
            .unwrap();
        assert!(error.0.contains("its relocations overlap"), "{error}");
    }

    #[test]
    fn a_damaged_object_is_an_error_or_one_statement() {
        let object = object("");
        for seed in 0..5000 {
            let (mut random, mut object) = (Seeded::new(seed), object.clone());
            // A top byte makes a size or an alignment huge, and a low one makes it odd.
            let place = random.below(object.len() / 8) * 8 + random.pick(&[0, 1, 4, 7]);
            object[place] = random.pick(&[0, 1, 3, 0x10, b'"', 0x80, 0xff]);
            if let Ok(Some(code)) = embed_f(&object) {
                assert_eq!(code.statement.matches('"').count(), 2, "seed {seed}");
            }
        }
    }
}

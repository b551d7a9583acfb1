//! Turns Rust source into an `__asm__` block that a C or C++ compiler accepts.
//!
//! ```text
//! source --object--> ELF --entries, prune--> pieces --link--> images --assembly--> text
//! ```
//!
//! The object is compiled against a [`sysroot`] with no [`panics`], and with the [`lean`] std.

mod archive;
mod assembly;
pub mod elf;
mod entries;
pub mod imports;
mod lean;
mod link;
mod mangling;
mod names;
mod object;
mod panics;
mod parts;
mod prune;
mod sysroot;
pub mod toolchain;

pub use assembly::{Encoding, MAX_COMPRESSED_BYTES};
pub use entries::{Caller, MAIN};
pub use lean::{unchecked_join, Algorithms};
pub use names::{mentions, SourceFacts};
pub use object::{BuildEvent, Compiler, OptLevel, Std, OPTIONS};
pub use parts::Part;

use crate::base::Result;
use elf::Elf;

/// std's own stdin and stdout, which the lean std offers no way to name. A later std might add one.
const STREAMS_OF_STD: [&str; 2] = ["2io5stdio5stdin8INSTANCE", "2io5stdio6STDOUT"];

pub struct Embedded {
    /// A file-scope `__asm__` statement that defines the entry points.
    pub statement: String,
    /// The symbols that the judge's linker must find.
    pub imports: Vec<String>,
    pub parts: Vec<Part>,
}

/// Returns `None` if the object holds too much for the encoding.
pub fn embed(
    object: &[u8],
    caller: Caller,
    facts: &SourceFacts,
    encoding: Encoding,
) -> Result<Option<Embedded>> {
    let elf = Elf::parse(object)?;
    let entries = entries::choose(&elf, caller, facts.reads_arguments)?;
    let (kinds, symbols): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let pruned = prune::prune(&elf, &symbols, facts)?;
    let linked = link::link(&pruned)?;
    let imports = linked.imports.iter().map(|&name| name.to_owned()).collect();
    let statement = assembly::write(linked, &kinds, encoding)?;
    Ok(statement.map(|statement| Embedded {
        statement,
        imports,
        parts: parts::measure(&pruned),
    }))
}

/// Why an object that was built against the lean std might not behave as it would on std, if so.
pub fn why_not_lean(object: &[u8], caller: Caller, facts: &SourceFacts) -> Result<Option<String>> {
    let elf = Elf::parse(object)?;
    let entries = entries::choose(&elf, caller, false)?;
    let symbols: Vec<_> = entries.into_iter().map(|(_, symbol)| symbol).collect();
    let pruned = prune::prune(&elf, &symbols, facts)?;
    let (pieces, unwrapped_imports) = (pruned.pieces, pruned.unwrapped_imports);
    let is_stream = |section: &str| STREAMS_OF_STD.iter().any(|name| section.contains(name));
    let io_import = unwrapped_imports
        .iter()
        .find(|import| !imports::does_no_io(import));

    Ok(if unwrapped_imports.contains(imports::NEEDS_THREADS) {
        // The program is refused on either std, so a second build would be wasted.
        None
    } else if pieces.iter().any(|piece| is_stream(piece.section.name)) {
        Some("it reaches std's own stdin or stdout".to_owned())
    } else if facts.reads_error_numbers {
        Some("it calls `raw_os_error`".to_owned())
    } else if !pruned.defers_output {
        None
    } else if let Caller::Adapter(_) = caller {
        Some("it prints, and so may the C++ that calls it".to_owned())
    } else if let Some(owner) = &facts.assembly_owner {
        Some(format!("it prints, and {owner} has inline assembly"))
    } else {
        io_import.map(|import| format!("it prints, and calls `{import}`"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;
    use crate::bundle::embed::elf::assemble;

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
        let facts = SourceFacts::of("")?;
        embed(object, Caller::Adapter("f"), &facts, Encoding::Plain)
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
    fn a_program_that_reaches_stds_own_stdout_is_not_lean() {
        let facts = SourceFacts::of("").unwrap();
        let reason = |rest| why_not_lean(&object(rest), Caller::Adapter("f"), &facts).unwrap();
        let stdout = ".data; .quad it; .section .bss._RNvNtNtCs1_3std2io5stdio6STDOUT; it: .skip 8";
        assert_eq!(reason(""), None);
        assert!(reason(stdout).unwrap().contains("std's own"));
    }

    #[test]
    fn overlapping_relocations_are_refused() {
        let object = object(".data; .reloc table+4, R_X86_64_64, zeros");
        let error = embed_f(&object).err().unwrap();
        assert!(error.0.contains("its relocations overlap"), "{error}");
    }

    #[test]
    fn a_damaged_object_is_an_error_or_one_statement() {
        let object = object("");
        for seed in 0..5000 {
            let (mut random, mut object) = (TestRng::new(seed), object.clone());
            // A top byte makes a size or an alignment huge, and a low one makes it odd.
            let index = random.below(object.len() / 8) * 8 + random.pick(&[0, 1, 4, 7]);
            object[index] = random.pick(&[0, 1, 3, 0x10, b'"', 0x80, 0xff]);
            if let Ok(Some(code)) = embed_f(&object) {
                // Without escapes and the seams between literals, each line has the quotes of one.
                let text = [r"\\", r#"\""#, r#""""#]
                    .iter()
                    .fold(code.statement, |text, part| text.replace(part, "_"));
                let is_one_literal = |line: &str| line.matches('"').count() == 2;
                assert!(text.lines().all(is_one_literal), "seed {seed}");
            }
        }
    }
}

//! Keeps the parts of an object that its entry points reach.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::elf::{Elf, Relocation, Section, Symbol, SymbolSection};
use super::names::SourceFacts;
use super::panics::{is_debug_of_error, is_panic_only, CRASH};
use crate::base::{bail, error, Result};

/// These sections hold plain code or data. Any other may ask something of the linker.
const KNOWN_SECTIONS: [&str; 6] = [".text", ".rodata", ".data", ".bss", ".tdata", ".tbss"];

/// The section of the lean std's output buffer. The optimiser drops it unless the program prints.
const STDOUT_BUFFER: &str = ".bss.lean_stdout";
/// The lean std's name for [`Referent::ThreadLocalsEnd`].
const THREAD_LOCALS_END: &str = "__thread_locals_end";

const R_X86_64_64: u32 = 1;
const R_X86_64_PC32: u32 = 2;
const R_X86_64_PLT32: u32 = 4;
const R_X86_64_GOTPCREL: u32 = 9;
const R_X86_64_TLSLD: u32 = 20;
const R_X86_64_DTPOFF32: u32 = 21;
const R_X86_64_GOTPCRELX: u32 = 41;
const R_X86_64_REX_GOTPCRELX: u32 = 42;

pub struct Pruned<'a> {
    /// Each piece comes after the first piece that refers to it.
    pub pieces: Vec<Piece<'a>>,
    /// Where each of the entry points is.
    pub entries: Vec<Referent<'a>>,
    /// Whether the program prints through the lean std, which writes finished lines late.
    pub defers_output: bool,
    /// The imports that are reached directly, and not through a wrapper of the lean std's.
    pub unwrapped_imports: BTreeSet<&'a str>,
}

/// A section, or one constant of a mergeable section.
pub struct Piece<'a> {
    pub section: &'a Section<'a>,
    pub range: Range<usize>,
    pub references: Vec<Reference<'a>>,
}

/// A place in a piece that must be patched with the address of `target`, plus `addend`.
pub struct Reference<'a> {
    pub offset: usize,
    pub kind: ReferenceKind,
    pub target: Referent<'a>,
    pub addend: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceKind {
    /// The address itself, in 64 bits.
    Absolute,
    /// The distance from the place to the address, in 32 bits.
    Relative,
    /// The distance from the place to a GOT entry that holds the address, in 32 bits.
    ViaGot,
    /// The offset from the start of the thread-local variables, in 32 bits.
    TlsOffset,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Referent<'a> {
    Piece {
        index: usize,
        offset: i64,
    },
    /// A symbol that the judge's linker finds, in the C library or libgcc.
    Import {
        name: &'a str,
        is_weak: bool,
    },
    /// The start of the thread-local variables.
    ThreadLocals,
    ThreadLocalsEnd,
}

pub fn prune<'a>(
    elf: &'a Elf<'a>,
    entries: &[Symbol<'a>],
    facts: &SourceFacts,
) -> Result<Pruned<'a>> {
    let mut reachability = Reachability {
        elf,
        pieces: Vec::new(),
        seen: HashMap::new(),
        defers_output: elf
            .sections
            .iter()
            .any(|section| section.name == STDOUT_BUFFER),
        unwrapped_imports: BTreeSet::new(),
        uses_debug: facts.uses_debug,
    };
    let entries = entries.iter().map(|symbol| reachability.reach(symbol, 0));
    let entries = entries.collect::<Result<_>>()?;
    // The list grows as it is walked.
    let mut next = 0;
    while let Some(section) = reachability.pieces.get(next).map(|piece| piece.section) {
        let follow = |relocation| reachability.follow(relocation, section);
        let references = section.relocations.iter().map(follow);
        let (references, name) = (references.collect::<Result<Vec<_>>>()?, section.name);
        if !fit_side_by_side(&references, section) {
            bail!("cannot embed {name}: its relocations overlap, or lie outside it");
        }
        reachability.pieces[next].references = references;
        next += 1;
    }
    Ok(Pruned {
        pieces: reachability.pieces,
        entries,
        defers_output: reachability.defers_output,
        unwrapped_imports: reachability.unwrapped_imports,
    })
}

fn fit_side_by_side(references: &[Reference], section: &Section) -> bool {
    let width = |kind| {
        if kind == ReferenceKind::Absolute {
            8
        } else {
            4
        }
    };
    let mut spans: Vec<_> = references
        .iter()
        .map(|reference| (reference.offset, width(reference.kind)))
        .collect();
    spans.sort_unstable();
    let end = spans.into_iter().try_fold(0, |end, (start, width)| {
        start.checked_add(width).filter(|_| end <= start)
    });
    end.is_some_and(|end| end <= section.bytes.map_or(0, <[u8]>::len))
}

struct Reachability<'a> {
    elf: &'a Elf<'a>,
    pieces: Vec<Piece<'a>>,
    /// The index of each piece.
    seen: HashMap<PieceKey<'a>, usize>,
    defers_output: bool,
    unwrapped_imports: BTreeSet<&'a str>,
    uses_debug: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum PieceKey<'a> {
    Section(usize),
    /// Mergeable constants with the same bytes are one, as they are to a linker.
    Constant {
        bytes: &'a [u8],
        alignment: usize,
    },
}

impl<'a> Reachability<'a> {
    fn follow(&mut self, relocation: &Relocation, section: &Section) -> Result<Reference<'a>> {
        let symbol = &self.elf.symbols[relocation.symbol];
        // Linkers take a section symbol's addend to say which mergeable constant is meant.
        let is_into_merged = match symbol.defined_in {
            SymbolSection::Section(index) => self.elf.sections[index].is_mergeable(),
            _ => false,
        };
        let inside = if symbol.is_section() && is_into_merged {
            relocation.addend
        } else {
            0
        };
        let target = match relocation.kind {
            R_X86_64_TLSLD => Referent::ThreadLocals,
            _ if !self.uses_debug && is_debug_of_error(self.elf, relocation, section) => {
                self.reach_crash()?
            }
            _ => self.reach(symbol, inside)?,
        };
        let kind = match relocation.kind {
            R_X86_64_64 => ReferenceKind::Absolute,
            // Only a branch may reach an import directly, because it will go through a stub.
            R_X86_64_PC32 if !matches!(target, Referent::Import { .. }) => ReferenceKind::Relative,
            R_X86_64_PLT32 | R_X86_64_TLSLD => ReferenceKind::Relative,
            R_X86_64_DTPOFF32 if matches!(target, Referent::Piece { .. }) => {
                ReferenceKind::TlsOffset
            }
            R_X86_64_GOTPCREL | R_X86_64_GOTPCRELX | R_X86_64_REX_GOTPCRELX => {
                ReferenceKind::ViaGot
            }
            other => bail!(
                "cannot embed {}: it has a relocation of type {other}",
                section.name
            ),
        };
        Ok(Reference {
            offset: relocation.offset,
            kind,
            target,
            addend: relocation.addend.wrapping_sub(inside),
        })
    }

    /// Marks as kept whatever lies `inside` bytes past `symbol`.
    fn reach(&mut self, symbol: &Symbol<'a>, inside: i64) -> Result<Referent<'a>> {
        let section_index = match symbol.defined_in {
            SymbolSection::Undefined => return self.reach_undefined(symbol),
            SymbolSection::Section(index) => index,
            SymbolSection::Special => {
                bail!("cannot embed `{}`: it belongs to no section", symbol.name)
            }
        };
        let section = &self.elf.sections[section_index];
        if section.function().is_some_and(is_panic_only) {
            return self.reach_crash();
        }
        let name = section.name;
        let mut suffixes = KNOWN_SECTIONS
            .iter()
            .filter_map(|known| name.strip_prefix(known));
        if !suffixes.any(|rest| rest.is_empty() || rest.starts_with('.')) {
            let known = KNOWN_SECTIONS.join(", ");
            bail!("cannot embed the section {name}: only {known} are known");
        }
        let offset = symbol.offset.wrapping_add_signed(inside as isize);
        let range = piece_around(section, offset);
        let range = range.ok_or_else(|| error!("cannot embed {name}: nothing is at {offset}"))?;
        let offset = (offset - range.start) as i64;
        let key = match section.bytes {
            Some(bytes) if holds_constants(section) => PieceKey::Constant {
                bytes: &bytes[range.clone()],
                alignment: section.alignment,
            },
            _ => PieceKey::Section(section_index),
        };
        let index = *self.seen.entry(key).or_insert_with(|| {
            self.pieces.push(Piece {
                section,
                range,
                references: Vec::new(),
            });
            self.pieces.len() - 1
        });
        Ok(Referent::Piece { index, offset })
    }

    /// `__wrap_NAME` and `__real_NAME` mean what they do to `ld --wrap`.
    fn reach_undefined(&mut self, symbol: &Symbol<'a>) -> Result<Referent<'a>> {
        let wrapper = self
            .elf
            .exported_function(&format!("__wrap_{}", symbol.name));
        if let Some(wrapper) = wrapper.filter(|_| self.defers_output) {
            return self.reach(&wrapper, 0);
        }
        let name = match symbol.name {
            THREAD_LOCALS_END => return Ok(Referent::ThreadLocalsEnd),
            name if is_panic_only(name) => return self.reach_crash(),
            name => name.strip_prefix("__real_").unwrap_or_else(|| {
                self.unwrapped_imports.insert(name);
                name
            }),
        };
        let is_weak = symbol.is_weak();
        Ok(Referent::Import { name, is_weak })
    }

    fn reach_crash(&mut self) -> Result<Referent<'a>> {
        let crash = self.elf.exported_function(CRASH);
        self.reach(&crash.ok_or(error!("the object has no `{CRASH}`"))?, 0)
    }
}

/// Whether `section` can be split into constants that are known by their bytes alone.
fn holds_constants(section: &Section) -> bool {
    section.is_mergeable() && section.relocations.is_empty()
}

/// The least of `section` that can be kept for the sake of the byte at `offset`.
fn piece_around(section: &Section, offset: usize) -> Option<Range<usize>> {
    if !holds_constants(section) {
        return Some(0..section.size);
    }
    let (before, after) = section.bytes?.split_at_checked(offset)?;
    match section.entry_size {
        1 if section.holds_strings() => {
            let start = before
                .iter()
                .rposition(|&byte| byte == 0)
                .map_or(0, |end| end + 1);
            Some(start..offset + after.iter().position(|&byte| byte == 0)? + 1)
        }
        size if size > 0 && !section.holds_strings() => {
            let start = offset / size * size;
            (size <= section.size - start).then(|| start..start + size)
        }
        _ => Some(0..section.size),
    }
}

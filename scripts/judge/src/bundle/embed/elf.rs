//! Reads the sections, symbols and relocations of an x86-64 ELF file.

use std::ffi::CStr;

use crate::base::{bail, error, Result};

const ET_REL: usize = 1;
const EM_X86_64: usize = 62;
const SHF_WRITE: usize = 0x1;
const SHF_EXECINSTR: usize = 0x4;
const SHF_MERGE: usize = 0x10;
const SHF_STRINGS: usize = 0x20;
const SHF_TLS: usize = 0x400;
const STB_GLOBAL: u8 = 1;
const STB_WEAK: u8 = 2;
const STT_FUNC: u8 = 2;
const STT_SECTION: u8 = 3;
const SHT_SYMTAB: u32 = 2;
const SHT_RELA: u32 = 4;
const SHT_NOBITS: u32 = 8;
const SECTION_HEADER_SIZE: usize = 64;
/// The size of a symbol, and of a relocation.
const ENTRY_SIZE: usize = 24;

pub struct Elf<'a> {
    pub sections: Vec<Section<'a>>,
    pub symbols: Vec<Symbol<'a>>,
}

pub struct Section<'a> {
    pub name: &'a str,
    /// A section of `size` zeros that takes no room in the file has no bytes.
    pub bytes: Option<&'a [u8]>,
    pub size: usize,
    pub alignment: usize,
    /// In a mergeable section, the size of a constant or of a character.
    pub entry_size: usize,
    pub relocations: Vec<Relocation>,
    flags: usize,
}

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub name: &'a str,
    pub defined_in: SymbolSection,
    pub offset: usize,
    info: u8,
}

/// Where a symbol is defined.
#[derive(Clone, Copy, PartialEq)]
pub enum SymbolSection {
    Undefined,
    /// A valid index into [`Elf::sections`].
    Section(usize),
    /// An absolute or common symbol.
    Special,
}

pub struct Relocation {
    pub offset: usize,
    pub kind: u32,
    /// A valid index into [`Elf::symbols`].
    pub symbol: usize,
    pub addend: i64,
}

impl<'a> Section<'a> {
    /// The symbol of the function in this section, if the compiler gave each function a section.
    pub fn function(&self) -> Option<&'a str> {
        let name = self.name.strip_prefix(".text.")?;
        Some(name.strip_prefix("unlikely.").unwrap_or(name))
    }

    pub fn is_writable(&self) -> bool {
        self.flags & SHF_WRITE != 0
    }

    pub fn is_code(&self) -> bool {
        self.flags & SHF_EXECINSTR != 0
    }

    pub fn is_mergeable(&self) -> bool {
        self.flags & SHF_MERGE != 0
    }

    pub fn holds_strings(&self) -> bool {
        self.flags & SHF_STRINGS != 0
    }

    pub fn is_thread_local(&self) -> bool {
        self.flags & SHF_TLS != 0
    }
}

impl Symbol<'_> {
    pub fn is_function(&self) -> bool {
        self.info & 15 == STT_FUNC
    }

    pub fn is_section(&self) -> bool {
        self.info & 15 == STT_SECTION
    }

    pub fn is_global(&self) -> bool {
        self.info >> 4 == STB_GLOBAL
    }

    pub fn is_weak(&self) -> bool {
        self.info >> 4 == STB_WEAK
    }
}

impl<'a> Elf<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Elf<'a>> {
        if !file.starts_with(b"\x7fELF\x02\x01") || number(file, 18, 2)? != EM_X86_64 {
            bail!("not an x86-64 ELF file");
        }
        let table_size = number(file, 60, 2)? * SECTION_HEADER_SIZE;
        let table = slice(file, number(file, 40, 8)?, table_size)?.chunks(SECTION_HEADER_SIZE);
        let headers = table.map(|header| SectionHeader::parse(file, header));
        let headers: Vec<SectionHeader> = headers.collect::<Result<_>>()?;
        let contents = |index: usize| match headers.get(index) {
            Some(header) => Ok(header.section.bytes.unwrap_or_default()),
            None => Err(error!("damaged ELF file: there is no section {index}")),
        };

        let mut symbols = Vec::new();
        if let Some(table) = headers.iter().position(|header| header.kind == SHT_SYMTAB) {
            let names = contents(headers[table].link)?;
            for entry in contents(table)?.chunks(ENTRY_SIZE) {
                symbols.push(parse_symbol(entry, names, headers.len())?);
            }
        }

        let names = contents(number(file, 62, 2)?)?;
        let mut tables = Vec::new();
        let mut sections = Vec::new();
        for mut header in headers {
            if header.kind == SHT_RELA {
                tables.push((header.info, header.section.bytes.unwrap_or_default()));
            }
            header.section.name = string(names, header.name)?;
            sections.push(header.section);
        }
        // An executable's relocations refer to its dynamic symbols, and nothing here needs them.
        let is_object = number(file, 16, 2)? == ET_REL;
        for (target, table) in tables.into_iter().filter(|_| is_object) {
            let section = sections.get_mut(target);
            let section = section.ok_or(error!("damaged ELF file: relocations for no section"))?;
            for entry in table.chunks(ENTRY_SIZE) {
                section
                    .relocations
                    .push(parse_relocation(entry, symbols.len())?);
            }
        }
        Ok(Elf { sections, symbols })
    }

    pub fn exported_functions(&self) -> impl Iterator<Item = Symbol<'a>> + '_ {
        let symbols = self.symbols.iter().copied();
        symbols.filter(|symbol| {
            symbol.is_global()
                && symbol.is_function()
                && symbol.defined_in != SymbolSection::Undefined
        })
    }

    pub fn exported_function(&self, name: &str) -> Option<Symbol<'a>> {
        self.exported_functions().find(|symbol| symbol.name == name)
    }
}

struct SectionHeader<'a> {
    name: usize,
    kind: u32,
    link: usize,
    info: usize,
    /// The section still lacks its name and its relocations.
    section: Section<'a>,
}

impl<'a> SectionHeader<'a> {
    fn parse(file: &'a [u8], header: &[u8]) -> Result<SectionHeader<'a>> {
        let (kind, size) = (number(header, 4, 4)? as u32, number(header, 32, 8)?);
        let bytes = match kind {
            SHT_NOBITS => None,
            _ => Some(slice(file, number(header, 24, 8)?, size)?),
        };
        Ok(SectionHeader {
            name: number(header, 0, 4)?,
            kind,
            link: number(header, 40, 4)?,
            info: number(header, 44, 4)?,
            section: Section {
                name: "",
                bytes,
                size,
                alignment: number(header, 48, 8)?.max(1),
                entry_size: number(header, 56, 8)?,
                relocations: Vec::new(),
                flags: number(header, 8, 8)?,
            },
        })
    }
}

fn parse_symbol<'a>(entry: &[u8], names: &'a [u8], sections: usize) -> Result<Symbol<'a>> {
    let defined_in = match number(entry, 6, 2)? {
        0 => SymbolSection::Undefined,
        0xff00.. => SymbolSection::Special,
        index if index < sections => SymbolSection::Section(index),
        index => bail!("damaged ELF file: a symbol is in section {index} of {sections}"),
    };
    Ok(Symbol {
        name: string(names, number(entry, 0, 4)?)?,
        defined_in,
        offset: number(entry, 8, 8)?,
        info: number(entry, 4, 1)? as u8,
    })
}

fn parse_relocation(entry: &[u8], symbols: usize) -> Result<Relocation> {
    let symbol = number(entry, 12, 4)?;
    if symbol >= symbols {
        bail!("damaged ELF file: a relocation names symbol {symbol} of {symbols}");
    }
    Ok(Relocation {
        offset: number(entry, 0, 8)?,
        kind: number(entry, 8, 4)? as u32,
        symbol,
        addend: number(entry, 16, 8)? as i64,
    })
}

fn slice(bytes: &[u8], start: usize, length: usize) -> Result<&[u8]> {
    let slice = bytes.get(start..).and_then(|rest| rest.get(..length));
    slice.ok_or_else(|| error!("damaged ELF file: {length} bytes at {start} are out of bounds"))
}

/// A little-endian number of `width` bytes.
fn number(bytes: &[u8], start: usize, width: usize) -> Result<usize> {
    let bytes = slice(bytes, start, width)?.iter();
    Ok(bytes.rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

fn string(table: &[u8], start: usize) -> Result<&str> {
    let name = CStr::from_bytes_until_nul(table.get(start..).unwrap_or_default());
    let text = name.ok().and_then(|name| name.to_str().ok());
    text.ok_or_else(|| error!("damaged ELF file: a bad name at {start}"))
}

/// Assembles `source` into an object, for tests. rustc does that where no C compiler can.
#[cfg(test)]
pub fn assemble(source: &str) -> Vec<u8> {
    use crate::process::tool::{output, CC, RUSTC};
    use crate::project::{Format, TARGET};
    let scratch = crate::base::Scratch::for_test();
    let (file, object) = (scratch.write("a.s", source).unwrap(), scratch.join("a.o"));
    let mut assembler = CC.command();
    assembler.arg("-c").arg(file);
    if crate::bundle::compile::why_untestable(Format::C) != Ok(None) {
        let root = "std::arch::global_asm!(include_str!(\"a.s\"), options(att_syntax, raw));";
        assembler = RUSTC.command();
        assembler.args(["--crate-type=lib", "--emit=obj", "--target", TARGET]);
        assembler.arg(scratch.write("a.rs", root).unwrap());
    }
    output(assembler.arg("-o").arg(&object)).unwrap();
    std::fs::read(object).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    const SOURCE: &str =
        ".globl f\n.type f,@function\nnop\nf: jmp puts@PLT\n.bss\n.balign 8\n.skip 40\n";

    #[test]
    fn an_object_reads_as_it_was_assembled() {
        let file = assemble(SOURCE);
        let elf = Elf::parse(&file).unwrap();
        let f = elf.exported_function("f").unwrap();
        assert!(f.is_global() && f.is_function() && f.offset == 1);
        let index_of = |name| {
            elf.sections
                .iter()
                .position(|section| section.name == name)
                .unwrap()
        };
        assert!(f.defined_in == SymbolSection::Section(index_of(".text")));
        let [text, bss] = [".text", ".bss"].map(|name| &elf.sections[index_of(name)]);
        assert!(text.is_code() && !text.is_writable());
        let jumps = text
            .relocations
            .iter()
            .map(|jump| (jump.offset, jump.addend, elf.symbols[jump.symbol].name));
        assert_eq!(jumps.collect::<Vec<_>>(), [(2, -4, "puts")]);
        assert_eq!((bss.bytes, bss.size, bss.alignment), (None, 40, 8));
    }

    #[test]
    fn a_damaged_file_is_an_error_or_has_valid_indices() {
        let file = assemble(SOURCE);
        assert!((0..file.len()).all(|length| Elf::parse(&file[..length]).is_err()));
        for seed in 0..20_000 {
            let (mut random, mut file) = (TestRng::new(seed), file.clone());
            for _ in 0..3 {
                let index = random.below(file.len());
                file[index] = random.pick(&[0, 1, 2, 4, 8, 0x7f, 0xff]);
            }
            let Ok(elf) = Elf::parse(&file) else { continue };
            let mut relocations = elf.sections.iter().flat_map(|section| &section.relocations);
            assert!(relocations.all(|relocation| relocation.symbol < elf.symbols.len()));
            for symbol in &elf.symbols {
                assert!(
                    !matches!(symbol.defined_in, SymbolSection::Section(index) if index >= elf.sections.len())
                );
            }
        }
    }
}

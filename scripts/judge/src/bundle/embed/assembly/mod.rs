//! Writes linked images as one `__asm__` statement, in as few characters as is practical.
//!
//! The judge's assembler turns the text back into bytes, so no decoder is left to run.

mod base85;
mod branches;
mod compress;
mod packed;
mod repeats;

pub use packed::MAX_BYTES as MAX_COMPRESSED_BYTES;
pub use repeats::unrepeated_length;

use std::mem::discriminant;

use super::entries::EntryKind;
use super::link::{plain_name, Address, Base, Fixup, Image, Linked};
use crate::base::Result;
use crate::project::MAX_LINE_LENGTH;

/// These macros shorten the commonest pair of fragments: some bytes, then the distance to a
/// variable.
const SHORTHANDS: [(Base, &str); 2] = [(Base::Data, "V"), (Base::Bss, "Z")];
/// With fewer uses than this, a shorthand's definition costs more than it saves.
const MIN_SHORTHAND_USES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Plain,
    /// The text is about half as long, but takes the judge's assembler a second or two.
    Compressed,
}

enum Fragment<'a, Run = &'a [u8]> {
    Bytes(Run),
    /// The distance from here to an address, in 32 bits.
    Distance(Address<'a>),
    Statement(String),
}

/// `kinds` has the kind of each entry point of `linked`. Returns `None` if there is too much to
/// compress.
pub fn write(
    mut linked: Linked,
    kinds: &[EntryKind],
    encoding: Encoding,
) -> Result<Option<String>> {
    if encoding == Encoding::Compressed {
        branches::add_fixups(&mut linked.text);
    }
    let fragments = |min_repeat| fragments(&linked, kinds, min_repeat);
    let assembly = match encoding {
        Encoding::Plain => Some(base85::write(&fragments(base85::MIN_REPEAT)?)),
        Encoding::Compressed => packed::write(&fragments(packed::MIN_REPEAT)?),
    };
    Ok(assembly.as_deref().map(asm_statement))
}

/// Splits the text into string literals of a line each, which the C compiler joins again.
fn asm_statement(assembly: &str) -> String {
    const END: &str = "\");";
    let (mut statement, mut line_start) = (String::from("__asm__(\""), 0);
    for character in assembly.chars() {
        let escaped = match character {
            // `??` would start a trigraph, and a form may take `-->` for HTML.
            '?' | '-' if statement.ends_with(character) => format!("\"\"{character}"),
            '\'' => character.to_string(),
            _ => character.escape_default().to_string(),
        };
        if statement.len() - line_start + escaped.len() + END.len() > MAX_LINE_LENGTH {
            statement += "\"\n\"";
            line_start = statement.len() - 1;
        }
        statement += &escaped;
    }
    statement + END + "\n"
}

fn fragments<'a>(
    linked: &'a Linked,
    kinds: &[EntryKind],
    min_repeat: usize,
) -> Result<Vec<Fragment<'a>>> {
    // The compiler must get back the section that it was in.
    let mut fragments = Vec::new();
    for (section, base, image) in [
        (".pushsection .text", Base::Text, &linked.text),
        (".data", Base::Data, &linked.data),
        (".bss", Base::Bss, &linked.bss),
    ] {
        // An image with an alignment has been given something, if only of size zero.
        if image.alignment > 0 {
            let start = format!("{section};.balign {};{}:", image.alignment, symbol(base));
            fragments.push(Fragment::Statement(start));
            add_image(image, min_repeat, &mut fragments);
        }
    }
    let mut ending = Vec::new();
    for (kind, &address) in kinds.iter().zip(&linked.entries) {
        let address = expression(address);
        ending.push(match kind {
            // Unlike `.set`, this cannot be replaced by a function of that name in the adapter.
            EntryKind::Named(name) => format!(".equiv {},{address}", plain_name(name)?),
            EntryKind::Constructor => format!(".section .init_array;.balign 8;.quad {address}"),
            EntryKind::Destructor => format!(".section .fini_array;.balign 8;.quad {address}"),
        });
    }
    ending.extend(
        linked
            .weak_imports
            .iter()
            .map(|name| format!(".weak {name}")),
    );
    ending.push(".popsection".to_owned());
    fragments.push(Fragment::Statement(ending.join(";")));
    Ok(fragments)
}

fn add_image<'a>(image: &'a Image, min_repeat: usize, fragments: &mut Vec<Fragment<'a>>) {
    let fixups: Vec<_> = image
        .fixups
        .iter()
        .map(|(&offset, &fixup)| (offset, fixup))
        .collect();
    let is_alike = |&(offset, fixup): &(usize, Fixup), (next_offset, next): &(usize, Fixup)| {
        offset + fixup.size() == *next_offset && discriminant(&fixup) == discriminant(next)
    };
    let mut done = 0;
    for run in fixups.chunk_by(is_alike) {
        let (offset, first) = run[0];
        fragments.extend(repeats::split(&image.bytes[done..offset], min_repeat));
        let operands = run
            .iter()
            .map(|&(_, fixup)| operand(fixup))
            .collect::<Vec<_>>()
            .join(",");
        fragments.push(match (first, run.len()) {
            (Fixup::Absolute(_), _) => Fragment::Statement(format!(".quad {operands}")),
            (Fixup::Relative(address), 1) => Fragment::Distance(address),
            (Fixup::Relative(_), _) => Fragment::Statement(format!(".long {operands}")),
            (Fixup::Stub(name), 1) => Fragment::Statement(format!("jmp {name}@PLT")),
            (Fixup::Stub(_), _) => {
                Fragment::Statement(format!(".irp f,{operands}\njmp \\f\\()@PLT\n.endr\n"))
            }
        });
        done = offset + first.size() * run.len();
    }
    fragments.extend(repeats::split(&image.bytes[done..], min_repeat));
    if let zeros @ 1.. = image.size - image.bytes.len() {
        fragments.push(Fragment::Statement(format!(".skip {zeros}")));
    }
}

fn operand(fixup: Fixup) -> String {
    match fixup {
        Fixup::Absolute(address) => expression(address),
        Fixup::Relative(address) => format!("{}-.", expression(address)),
        Fixup::Stub(name) => name.to_owned(),
    }
}

/// Writes the fragments as statements. `bytes_macro` makes a run of bytes, given their `argument`
/// between two of `quote`.
fn join<Run>(
    fragments: &[Fragment<Run>],
    bytes_macro: &str,
    quote: &str,
    argument: impl Fn(&Run) -> String,
) -> String {
    let argument = |run| format!("{quote}{}{quote}", argument(run));
    let pays = |&(base, _): &(Base, &str)| {
        let is_use = |fragment: &&Fragment<Run>| matches!(fragment, Fragment::Distance(to) if to.base == base);
        fragments.iter().filter(is_use).count() >= MIN_SHORTHAND_USES
    };
    let shorthands: Vec<_> = SHORTHANDS.into_iter().filter(pays).collect();
    let mut text = String::new();
    for &(base, name) in &shorthands {
        let base = symbol(base);
        text += &format!(
            ".macro {name} N,O\n{bytes_macro} {quote}\\N{quote};.long {base}+\\O-.\n.endm\n"
        );
    }
    let shorthand = |address: &Address| shorthands.iter().find(|(base, _)| *base == address.base);
    let mut rest = fragments;
    while let [fragment, after @ ..] = rest {
        rest = after;
        let pair = match after {
            [Fragment::Distance(address), ..] => {
                shorthand(address).map(|(_, name)| (name, address))
            }
            _ => None,
        };
        text += &match (fragment, pair) {
            (Fragment::Bytes(bytes), Some((name, address))) => {
                rest = &after[1..];
                format!("{name} {},{}", argument(bytes), address.offset)
            }
            (Fragment::Bytes(bytes), None) => format!("{bytes_macro} {}", argument(bytes)),
            (Fragment::Distance(address), _) => format!(".long {}-.", expression(*address)),
            (Fragment::Statement(statement), _) => statement.clone(),
        };
        // A label needs no separator, and a block ends with its line.
        text.extend((!text.ends_with([':', '\n'])).then_some(';'));
    }
    text
}

fn expression(address: Address) -> String {
    match address.offset {
        0 => symbol(address.base).to_owned(),
        offset => format!("{}{offset:+}", symbol(address.base)),
    }
}

fn symbol(base: Base<'_>) -> &str {
    match base {
        Base::Text => ".Lt",
        Base::Data => ".Ld",
        Base::Bss => ".Lz",
        Base::Import(name) => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;
    use crate::bundle::embed::elf::{assemble, Elf};

    /// Runs of noise, of repeats, and of copies from earlier on.
    fn samples() -> Vec<Vec<u8>> {
        let mut random = TestRng::new(0);
        let mut samples = vec![vec![0xff; 3], vec![0; 1]];
        for length in 0..60 {
            let mut bytes: Vec<u8> = (0..length).map(|_| random.below(256) as u8).collect();
            let period = random.below(length + 1).min(random.pick(&[1, 2, 4, 8, 24]));
            let (pattern, count) = (
                bytes[..period].to_vec(),
                random.below(2 * packed::MIN_REPEAT),
            );
            bytes.extend(pattern.iter().cycle().take(count));
            bytes.extend(samples[random.below(samples.len())].iter().take(20));
            samples.push(bytes);
        }
        samples
    }

    #[test]
    fn no_text_looks_like_a_trigraph_or_like_html() {
        let digits: String = (0..base85::BASE).map(base85::digit).collect();
        assert!(!digits.contains(['<', '&', '%', '\\', '"']) && digits.ends_with('~'));
        assert_eq!(asm_statement("??(-->"), "__asm__(\"?\"\"?(-\"\"->\");\n");
    }

    #[test]
    fn a_branch_keeps_its_bytes_and_costs_less_the_second_time() {
        let mut random = TestRng::new(0);
        let mut code = Vec::new();
        for _ in 0..300 {
            code.extend(random.pick(&[&[0xe8][..], &[0x90, 0xe9], &[0x0f, 0x84]]));
            let target = random.pick(&[0, 0xe8, 700, 1 << 20]);
            code.extend((target - code.len() as i32).to_le_bytes());
        }
        code.extend(0..=u8::MAX);
        let mut linked = Linked::default();
        (linked.text.size, linked.text.alignment) = (code.len(), 1);
        linked.text.bytes = code.clone();
        let compress = |linked: &Linked| {
            packed::write(&fragments(linked, &[], packed::MIN_REPEAT).unwrap()).unwrap()
        };
        let without_fixups = compress(&linked);
        branches::add_fixups(&mut linked.text);
        let assembly = compress(&linked);
        assert!(assembly.len() + 200 < without_fixups.len());
        assert!(assembled_text(assembly) == code);
    }

    fn assembled_text(assembly: String) -> Vec<u8> {
        let object = assemble(&(assembly + "\n"));
        let sections = Elf::parse(&object).unwrap().sections;
        let text = sections.iter().find(|section| section.name == ".text");
        text.unwrap().bytes.unwrap().to_vec()
    }

    #[test]
    fn the_assembler_gets_back_the_very_bytes() {
        let samples = samples();
        let fragments = |min| -> Vec<_> {
            samples
                .iter()
                .flat_map(|sample| repeats::split(sample, min))
                .collect()
        };
        for assembly in [
            base85::write(&fragments(base85::MIN_REPEAT)),
            packed::write(&fragments(packed::MIN_REPEAT)).unwrap(),
        ] {
            assert!(assembly.contains(".rept") && assembly.contains(".fill"));
            assert!(assembled_text(assembly) == samples.concat());
        }
    }
}

//! Writes linked images as one `__asm__` statement, in as few characters as is practical.
//!
//! The judge's assembler turns the text back into bytes, so no decoder is left to run.

mod base64;
mod compress;
mod packed;
mod repeats;

pub use packed::MOST_BYTES as MOST_COMPRESSED_BYTES;
pub use repeats::unrepeated_length;

use std::mem::discriminant;

use super::entries::Role;
use super::link::{plain_name, Address, Base, Hole, Image, Linked};
use crate::base::Result;

/// The 64 characters that may be part of a symbol's name, which is how the assembler looks them up.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";

/// Macros for the commonest pair of items: some bytes, then the distance to a variable.
const SHORTHANDS: [(Base, &str); 2] = [(Base::Data, "V"), (Base::Zeros, "Z")];
/// From this many uses on, one is shorter than none.
const SHORTHAND_PAYS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Plain,
    /// About a third shorter, but the judge's assembler takes a second or two over it.
    Compressed,
}

enum Item<'a> {
    Bytes(&'a [u8]),
    /// From here to an address in another image, in 32 bits.
    Distance(Address<'a>),
    Statement(String),
}

/// `roles` has one for each of the entries of `linked`. Gives `None` for too much to compress.
pub fn write(linked: &Linked, roles: &[Role], encoding: Encoding) -> Result<Option<String>> {
    let assembly = match encoding {
        Encoding::Plain => Some(base64::write(&items(
            linked,
            roles,
            base64::SHORTEST_REPEAT,
        )?)),
        Encoding::Compressed => packed::write(&items(linked, roles, packed::SHORTEST_REPEAT)?),
    };
    Ok(assembly.map(|assembly| {
        format!(
            "__asm__(\"{}\");\n",
            assembly.replace('\\', r"\\").replace('\n', r"\n")
        )
    }))
}

fn items<'a>(linked: &'a Linked, roles: &[Role], shortest_repeat: usize) -> Result<Vec<Item<'a>>> {
    // The compiler must get back the section that it was in.
    let mut items = Vec::new();
    for (section, base, image) in [
        (".pushsection .text", Base::Text, &linked.text),
        (".data", Base::Data, &linked.data),
        (".bss", Base::Zeros, &linked.zeros),
    ] {
        // An image with an alignment has been given something, if only of size zero.
        if image.alignment > 0 {
            items.push(Item::Statement(format!(
                "{section};.balign {};{}:",
                image.alignment,
                symbol(base)
            )));
            add_image(image, shortest_repeat, &mut items);
        }
    }
    let mut ending = Vec::new();
    for (role, &address) in roles.iter().zip(&linked.entries) {
        let address = expression(address);
        ending.push(match role {
            // Unlike `.set`, this cannot be replaced by a function of that name in the adapter.
            Role::Named(name) => format!(".equiv {},{address}", plain_name(name)?),
            Role::Constructor => format!(".section .init_array;.balign 8;.quad {address}"),
            Role::Destructor => format!(".section .fini_array;.balign 8;.quad {address}"),
        });
    }
    ending.extend(
        linked
            .weak_imports
            .iter()
            .map(|name| format!(".weak {name}")),
    );
    ending.push(".popsection".to_owned());
    items.push(Item::Statement(ending.join(";")));
    Ok(items)
}

fn add_image<'a>(image: &'a Image, shortest_repeat: usize, items: &mut Vec<Item<'a>>) {
    let holes = Vec::from_iter(image.holes.iter().map(|(&offset, &hole)| (offset, hole)));
    let is_alike = |&(offset, hole): &(usize, Hole), (next_offset, next): &(usize, Hole)| {
        offset + hole.size() == *next_offset && discriminant(&hole) == discriminant(next)
    };
    let mut done = 0;
    for run in holes.chunk_by(is_alike) {
        let (offset, first) = run[0];
        items.extend(repeats::split(&image.bytes[done..offset], shortest_repeat));
        let operands = Vec::from_iter(run.iter().map(|&(_, hole)| operand(hole))).join(",");
        items.push(match (first, run.len()) {
            (Hole::Absolute(_), _) => Item::Statement(format!(".quad {operands}")),
            (Hole::Relative(address), 1) => Item::Distance(address),
            (Hole::Relative(_), _) => Item::Statement(format!(".long {operands}")),
            (Hole::Stub(name), 1) => Item::Statement(format!("jmp {name}@PLT")),
            (Hole::Stub(_), _) => {
                Item::Statement(format!(".irp f,{operands}\njmp \\f\\()@PLT\n.endr\n"))
            }
        });
        done = offset + first.size() * run.len();
    }
    items.extend(repeats::split(&image.bytes[done..], shortest_repeat));
    if image.size > image.bytes.len() {
        items.push(Item::Statement(format!(
            ".skip {}",
            image.size - image.bytes.len()
        )));
    }
}

fn operand(hole: Hole) -> String {
    match hole {
        Hole::Absolute(address) => expression(address),
        Hole::Relative(address) => format!("{}-.", expression(address)),
        Hole::Stub(name) => name.to_owned(),
    }
}

/// The items as statements. The macro `maker` makes a run of bytes, given its `argument`.
fn join(items: &[Item], maker: &str, argument: impl Fn(&[u8]) -> String) -> String {
    let uses = |base| {
        items
            .iter()
            .filter(move |item| matches!(item, Item::Distance(address) if address.base == base))
    };
    let shorthands = Vec::from_iter(
        SHORTHANDS
            .into_iter()
            .filter(|&(base, _)| uses(base).count() >= SHORTHAND_PAYS),
    );
    let mut text = String::new();
    for &(base, name) in &shorthands {
        text += &format!(
            ".macro {name} N,O\n{maker} \\N\n.long {}+\\O-.\n.endm\n",
            symbol(base)
        );
    }
    let shorthand = |address: &Address| shorthands.iter().find(|(base, _)| *base == address.base);
    let mut rest = items;
    while let [item, after @ ..] = rest {
        rest = after;
        let pair = match after {
            [Item::Distance(address), ..] => shorthand(address).map(|(_, name)| (name, address)),
            _ => None,
        };
        text += &match (item, pair) {
            (Item::Bytes(bytes), Some((name, address))) => {
                rest = &after[1..];
                format!("{name} {},{}", argument(bytes), address.offset)
            }
            (Item::Bytes(bytes), None) => format!("{maker} {}", argument(bytes)),
            (Item::Distance(address), _) => format!(".long {}-.", expression(*address)),
            (Item::Statement(statement), _) => statement.clone(),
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
        Base::Zeros => ".Lz",
        Base::Import(name) => name,
    }
}

/// The character for six bits.
fn digit(value: usize) -> char {
    char::from(ALPHABET.as_bytes()[value])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Seeded;
    use crate::bundle::embed::elf::{assemble, Elf};

    /// Runs of noise, of repeats, and of copies from earlier on.
    fn samples() -> Vec<Vec<u8>> {
        let mut random = Seeded::new(0);
        let mut samples = vec![vec![0xff; 3], vec![0; 1]];
        for length in 0..60 {
            let mut bytes: Vec<u8> = (0..length).map(|_| random.below(256) as u8).collect();
            let period =
                bytes[..random.below(length + 1).min(random.pick(&[1, 2, 4, 8, 24]))].to_vec();
            bytes.extend(
                period
                    .iter()
                    .cycle()
                    .take(random.below(2 * packed::SHORTEST_REPEAT)),
            );
            bytes.extend(samples[random.below(samples.len())].iter().take(20));
            samples.push(bytes);
        }
        samples
    }

    #[test]
    fn the_assembler_gets_back_the_very_bytes() {
        let samples = samples();
        let items = |shortest| {
            Vec::from_iter(
                samples
                    .iter()
                    .flat_map(|bytes| repeats::split(bytes, shortest)),
            )
        };
        for assembly in [
            base64::write(&items(base64::SHORTEST_REPEAT)),
            packed::write(&items(packed::SHORTEST_REPEAT)).unwrap(),
        ] {
            assert!(assembly.contains(".rept") && assembly.contains(".fill"));
            let object = assemble(&(assembly + "\n"));
            let elf = Elf::parse(&object).unwrap();
            let text = elf
                .sections
                .iter()
                .find(|section| section.name == ".text")
                .unwrap();
            assert!(text.bytes == Some(&samples.concat()));
        }
    }
}

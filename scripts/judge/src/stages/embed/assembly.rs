//! Writes linked images as one `__asm__` statement, in as few characters as is practical.

use super::link::{Address, Base, Hole, Image, Linked};

/// The 64 characters that may be part of a symbol's name, which is how the assembler looks them up.
const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";

/// Gives each character `c` its value as the symbol `.L_c`, and defines the macro `B`, which turns
/// base-64 text into bytes. `.Lv` holds the latest bits, and `.Ln` how many there are beyond a byte.
/// That starts at -14, so that the text's first character is dropped: it is there to be a letter,
/// because clang would read a leading digit as a number.
const DECODER: &str = r".Lv=0
.irpc c,ALPHABET
.L_\c=.Lv
.Lv=.Lv+1
.endr
.macro B s
.Ln=-14
.irpc c,\s
.Lv=.Lv%64*64+.L_\c
.Ln=.Ln+6
.if .Ln>=0
.byte .Lv>>.Ln&255
.Ln=.Ln-8
.endif
.endr
.endm
";

/// From this length on, a run of one byte is shorter as `.fill`.
const LONG_RUN: usize = 16;

pub fn write(linked: &Linked) -> String {
    // The compiler must get back the section that it was in.
    let mut statements = vec![".pushsection .text".to_owned()];
    for (section, base, image) in [
        (".text", Base::Text, &linked.text),
        (".data", Base::Data, &linked.data),
        (".bss", Base::Zeros, &linked.zeros),
    ] {
        // An image with an alignment has been given something, if only of size zero.
        if image.alignment > 0 {
            statements.extend((base != Base::Text).then(|| section.to_owned()));
            statements.push(format!(".balign {};{}:", image.alignment, symbol(base)));
            write_image(image, &mut statements);
        }
    }
    statements.push(".popsection".to_owned());
    statements.extend(
        linked
            .weak_imports
            .iter()
            .map(|name| format!(".weak {name}")),
    );
    statements.extend(
        linked
            .exports
            .iter()
            .map(|&(name, address)| format!(".set {name},{}", expression(address))),
    );

    let alphabet = String::from_utf8_lossy(ALPHABET);
    let assembly = DECODER.replace("ALPHABET", &alphabet) + &statements.join(";");
    format!(
        "__asm__(\"{}\");\n",
        assembly.replace('\\', r"\\").replace('\n', r"\n")
    )
}

fn write_image(image: &Image, statements: &mut Vec<String>) {
    let mut done = 0;
    for (&offset, &hole) in &image.holes {
        write_bytes(&image.bytes[done..offset], statements);
        statements.push(match hole {
            Hole::Absolute(address) => format!(".quad {}", expression(address)),
            Hole::Relative(address) => format!(".long {}-.", expression(address)),
            Hole::Stub(name) => format!("jmp {name}@PLT"),
        });
        done = offset + hole.size();
    }
    write_bytes(&image.bytes[done..], statements);
    if image.size > image.bytes.len() {
        statements.push(format!(".skip {}", image.size - image.bytes.len()));
    }
}

fn write_bytes(bytes: &[u8], statements: &mut Vec<String>) {
    let (mut written, mut scanned) = (0, 0);
    for run in bytes.chunk_by(|a, b| a == b) {
        if run.len() >= LONG_RUN {
            statements.extend(base_64(&bytes[written..scanned]));
            statements.push(format!(".fill {},1,{}", run.len(), run[0]));
            written = scanned + run.len();
        }
        scanned += run.len();
    }
    statements.extend(base_64(&bytes[written..]));
}

/// The call of `B` that makes `bytes`, unless there are none.
fn base_64(bytes: &[u8]) -> Option<String> {
    let mut statement = String::from("B A");
    for group in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, place| {
            bits << 8 | usize::from(*group.get(place).unwrap_or(&0))
        });
        statement.extend(
            (0..=group.len()).map(|place| char::from(ALPHABET[bits >> (18 - 6 * place) & 63])),
        );
    }
    (!bytes.is_empty()).then_some(statement)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::elf::{assemble, Elf};
    use crate::base::seeded::Seeded;

    #[test]
    fn the_assembler_gets_back_the_very_bytes() {
        let mut random = Seeded::new(0);
        let mut statements = Vec::new();
        let mut all = Vec::new();
        for length in 0..200 {
            let mut bytes: Vec<u8> = (0..length).map(|_| random.below(256) as u8).collect();
            let place = random.below(length + 1);
            bytes.splice(
                place..place,
                vec![random.below(256) as u8; random.below(2 * LONG_RUN)],
            );
            write_bytes(&bytes, &mut statements);
            all.extend(bytes);
        }
        let decoder = DECODER.replace("ALPHABET", &String::from_utf8_lossy(ALPHABET));
        let object = assemble(&(decoder + &statements.join(";") + "\n"));
        let elf = Elf::parse(&object).unwrap();
        let text = elf
            .sections
            .iter()
            .find(|section| section.name == ".text")
            .unwrap();
        assert!(text.bytes == Some(&all));
    }
}

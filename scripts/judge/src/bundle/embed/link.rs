//! Lays the kept pieces out in images, and resolves every reference that stays inside one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::prune::{Piece, Pruned, Reference, ReferenceKind, Referent};
use crate::base::{bail, error, Result};

/// The opcodes of `call` and `jmp` through a GOT entry, each with a direct form of the same length.
const BRANCHES: [([u8; 2], [u8; 2]); 2] =
    [([0xff, 0x15], [0x67, 0xe8]), ([0xff, 0x25], [0x90, 0xe9])];
/// Code reaches its data with 32 bits.
const MAX_BYTES: usize = 2 << 30;
/// The tool must hold all bytes in memory but the plain zeros.
const MAX_HELD_BYTES: usize = 512 << 20;
const MOV: u8 = 0x8b;
const LEA: u8 = 0x8d;

#[derive(Default)]
pub struct Linked<'a> {
    /// This image holds code and constants.
    pub text: Image<'a>,
    pub data: Image<'a>,
    /// This image has a size, but no bytes.
    pub bss: Image<'a>,
    pub entries: Vec<Address<'a>>,
    /// The symbols that the judge's linker must find.
    pub imports: BTreeSet<&'a str>,
    /// The symbols that the judge's linker may leave as null.
    pub weak_imports: BTreeSet<&'a str>,
}

#[derive(Default)]
pub struct Image<'a> {
    pub bytes: Vec<u8>,
    pub size: usize,
    pub alignment: usize,
    /// What the judge's assembler and linker must fill in, by offset.
    pub fixups: BTreeMap<usize, Fixup<'a>>,
}

#[derive(Clone, Copy)]
pub enum Fixup<'a> {
    Absolute(Address<'a>),
    Relative(Address<'a>),
    /// A whole jump to an import. Calls go through one, so that each costs no text of its own.
    Stub(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Address<'a> {
    pub base: Base<'a>,
    pub offset: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Base<'a> {
    Text,
    Data,
    Bss,
    Import(&'a str),
}

impl Fixup<'_> {
    pub fn size(self) -> usize {
        match self {
            Fixup::Absolute(_) => 8,
            Fixup::Relative(_) => 4,
            Fixup::Stub(_) => 5,
        }
    }
}

impl<'a> Address<'a> {
    fn new(base: Base<'a>, offset: usize) -> Address<'a> {
        let offset = offset as i64;
        Address { base, offset }
    }

    fn plus(self, offset: i64) -> Address<'a> {
        let offset = self.offset.wrapping_add(offset);
        Address { offset, ..self }
    }
}

pub fn link<'a>(pruned: &Pruned<'a>) -> Result<Linked<'a>> {
    check_size(pruned)?;
    let mut linker = Linker::default();
    // Thread-local variables go first, as one block. Then the most aligned, for the least padding.
    // Padding is free in the zero-filled image, so small pieces go first there and get short offsets.
    let mut order: Vec<usize> = (0..pruned.pieces.len()).collect();
    order.sort_by_key(|&index| {
        let section = pruned.pieces[index].section;
        let zeros = section.bytes.map_or(section.size, |_| 0);
        (
            !section.is_thread_local(),
            zeros,
            Reverse(section.alignment),
        )
    });
    for index in order {
        let address = linker.place(&pruned.pieces[index]);
        linker.pieces.insert(index, address);
    }
    for piece in &pruned.pieces {
        for reference in &piece.references {
            if let Referent::Import { name, is_weak } = reference.target {
                let is_function = !is_weak && direct_branch(piece, reference).is_some();
                linker.functions.extend(is_function.then_some(name));
            }
        }
    }
    for (index, piece) in pruned.pieces.iter().enumerate() {
        for reference in &piece.references {
            let place = linker.pieces[&index].plus(reference.offset as i64);
            linker.patch(place, piece, reference)?;
        }
    }
    for &target in &pruned.entries {
        let address = linker.address(target)?;
        linker.linked.entries.push(address);
    }
    Ok(linker.linked)
}

fn check_size(pruned: &Pruned) -> Result {
    let (mut all, mut held) = (0_usize, 0_usize);
    for Piece { section, range, .. } in &pruned.pieces {
        let size = range.len().saturating_add(section.alignment);
        all = all.saturating_add(size);
        if section.bytes.is_some() || section.is_thread_local() {
            held = held.saturating_add(size);
        }
    }
    if all >= MAX_BYTES || held >= MAX_HELD_BYTES {
        bail!(
            "cannot embed so much static data: the limit is 2 GB, \
             of which 512 MB may be thread-local or other than zeros"
        );
    }
    Ok(())
}

#[derive(Default)]
struct Linker<'a> {
    linked: Linked<'a>,
    pieces: HashMap<usize, Address<'a>>,
    /// The imports that are branched to. ELF has no other way to tell them from variables.
    functions: BTreeSet<&'a str>,
    /// The thread-local variables take this much at the start of the writable image.
    thread_locals_size: usize,
    /// The imports' stubs, each made when it is first needed.
    stubs: HashMap<Referent<'a>, Address<'a>>,
    got: HashMap<Referent<'a>, Address<'a>>,
}

impl<'a> Linker<'a> {
    fn place(&mut self, piece: &Piece) -> Address<'a> {
        let section = piece.section;
        // The loader writes absolute addresses, so they cannot be in the read-only image.
        let has_pointers = piece
            .references
            .iter()
            .any(|reference| reference.kind == ReferenceKind::Absolute);
        let base = match section.bytes {
            // With one thread, thread-local variables are plain data, but they must all be in one
            // image.
            _ if section.is_thread_local() => Base::Data,
            None => Base::Bss,
            Some(_) if section.is_writable() || has_pointers => Base::Data,
            Some(_) => Base::Text,
        };
        let address = self.allocate(base, piece.range.len(), section.alignment);
        if let Some(bytes) = section.bytes {
            self.write(address, &bytes[piece.range.clone()]);
        }
        if section.is_thread_local() {
            self.thread_locals_size = self.linked.data.size;
        }
        address
    }

    fn patch(&mut self, place: Address<'a>, piece: &Piece, reference: &Reference<'a>) -> Result {
        let target = reference.target;
        let destination = match reference.kind {
            ReferenceKind::Absolute => {
                let address = self.address(target)?.plus(reference.addend);
                self.add_fixup(place, Fixup::Absolute(address));
                return Ok(());
            }
            ReferenceKind::TlsOffset => {
                let offset = self.address(target)?.plus(reference.addend).offset;
                return self.write_distance(place, offset);
            }
            ReferenceKind::Relative => self.near_address(target)?,
            // As a linker does, go straight to the target where the instruction allows it.
            ReferenceKind::ViaGot => {
                match direct_branch(piece, reference).or(direct_load(piece, reference)) {
                    Some(opcode) if self.can_bypass_got(target) => {
                        self.write(place.plus(-2), &opcode);
                        self.near_address(target)?
                    }
                    _ => self.got_entry(target)?,
                }
            }
        };
        let destination = destination.plus(reference.addend);
        if destination.base == place.base {
            return self.write_distance(place, destination.offset.wrapping_sub(place.offset));
        }
        self.add_fixup(place, Fixup::Relative(destination));
        Ok(())
    }

    fn write_distance(&mut self, place: Address, distance: i64) -> Result {
        let distance =
            i32::try_from(distance).map_err(|_| error!("cannot embed 2 GB of code or data"))?;
        self.write(place, &distance.to_le_bytes());
        Ok(())
    }

    fn can_bypass_got(&self, target: Referent) -> bool {
        !matches!(target, Referent::Import { name, .. } if !self.functions.contains(name))
    }

    fn address(&mut self, target: Referent<'a>) -> Result<Address<'a>> {
        match target {
            Referent::Import { name, is_weak } => {
                if is_weak {
                    self.linked.weak_imports.insert(name)
                } else {
                    self.linked.imports.insert(name)
                };
                Ok(Address::new(Base::Import(plain_name(name)?), 0))
            }
            _ => self.near_address(target),
        }
    }

    /// An address that 32 bits can reach: for an import, that of its stub.
    fn near_address(&mut self, target: Referent<'a>) -> Result<Address<'a>> {
        if let Some(&stub) = self.stubs.get(&target) {
            return Ok(stub);
        }
        let stub = match target {
            Referent::Piece { index, offset } => return Ok(self.pieces[&index].plus(offset)),
            Referent::ThreadLocals => Address::new(self.allocate(Base::Data, 0, 1).base, 0),
            Referent::Import { name, .. } => {
                self.address(target)?;
                self.append_fixup(Base::Text, Fixup::Stub(name), 1)
            }
            Referent::ThreadLocalsEnd => Address::new(Base::Data, self.thread_locals_size),
        };
        self.stubs.insert(target, stub);
        Ok(stub)
    }

    fn got_entry(&mut self, target: Referent<'a>) -> Result<Address<'a>> {
        if !self.got.contains_key(&target) {
            let pointer = Fixup::Absolute(self.address(target)?);
            let got_entry = self.append_fixup(Base::Data, pointer, pointer.size());
            self.got.insert(target, got_entry);
        }
        Ok(self.got[&target])
    }

    fn append_fixup(&mut self, base: Base<'a>, fixup: Fixup<'a>, alignment: usize) -> Address<'a> {
        let place = self.allocate(base, fixup.size(), alignment);
        self.add_fixup(place, fixup);
        place
    }

    fn allocate(&mut self, base: Base<'a>, size: usize, alignment: usize) -> Address<'a> {
        let image = self.image(base);
        let offset = image.size.next_multiple_of(alignment);
        image.size = offset + size;
        image.alignment = image.alignment.max(alignment);
        if base != Base::Bss {
            image.bytes.resize(image.size, 0);
        }
        Address::new(base, offset)
    }

    fn write(&mut self, place: Address, bytes: &[u8]) {
        self.image(place.base).bytes[place.offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    fn add_fixup(&mut self, place: Address, fixup: Fixup<'a>) {
        self.image(place.base)
            .fixups
            .insert(place.offset as usize, fixup);
    }

    fn image(&mut self, base: Base) -> &mut Image<'a> {
        match base {
            Base::Text => &mut self.linked.text,
            Base::Data => &mut self.linked.data,
            Base::Bss => &mut self.linked.bss,
            Base::Import(_) => unreachable!("nothing is placed in an import"),
        }
    }
}

/// The opcode and ModRM bytes of the instruction that ends with this reference to a GOT entry.
fn opcode(piece: &Piece, reference: &Reference) -> Option<[u8; 2]> {
    let ends_instruction = piece.section.is_code()
        && reference.kind == ReferenceKind::ViaGot
        && reference.addend == -4;
    let code = piece.section.bytes.filter(|_| ends_instruction)?;
    code[..reference.offset].last_chunk().copied()
}

fn direct_branch(piece: &Piece, reference: &Reference) -> Option<[u8; 2]> {
    let opcode = opcode(piece, reference)?;
    BRANCHES
        .into_iter()
        .find_map(|(indirect, direct)| (indirect == opcode).then_some(direct))
}

fn direct_load(piece: &Piece, reference: &Reference) -> Option<[u8; 2]> {
    let [opcode, operands] = opcode(piece, reference)?;
    (opcode == MOV).then_some([LEA, operands])
}

/// Fails unless `name` is an identifier. It goes into assembly in a C string, and must stay a name.
pub fn plain_name(name: &str) -> Result<&str> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_plain || !name.starts_with(|first: char| !first.is_ascii_digit()) {
        bail!("cannot embed the symbol {name:?}: it is not a C name");
    }
    Ok(name)
}

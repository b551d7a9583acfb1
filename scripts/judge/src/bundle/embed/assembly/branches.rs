//! Finds the calls and long jumps in machine code.
//!
//! Each has the distance to its target, so ten calls of one function are ten different numbers. As ten
//! times the same address, they compress to far less.

use super::super::link::{Address, Base, Fixup, Image};

/// Makes a fixup of each branch's distance. A fixup assembles to the bytes that it replaces,
/// so data that only looks like a branch comes to no harm.
pub fn add_fixups(text: &mut Image) {
    let mut offset = 0;
    while let Some(&distance) = text.bytes.get(offset..).and_then(<[u8]>::first_chunk) {
        let target = offset as i64 + i64::from(i32::from_le_bytes(distance));
        // These are `call`, `jmp` and the conditional jumps.
        let is_branch = matches!(
            text.bytes[..offset],
            [.., 0xe8 | 0xe9] | [.., 0x0f, 0x80..0x90]
        );
        let latest = text.fixups.range(..offset + 4).next_back();
        let is_free = latest.is_none_or(|(start, fixup)| start + fixup.size() <= offset);
        if is_branch && is_free && (0..text.size.min(1 << 16) as i64).contains(&target) {
            let address = Address {
                base: Base::Text,
                offset: target,
            };
            text.fixups.insert(offset, Fixup::Relative(address));
        }
        offset += 1;
    }
}

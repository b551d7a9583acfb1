//! UTF-8 in loops, which take a fraction of the code of std's tables and unrolled cases.

const HIGH_BITS: u64 = u64::from_ne_bytes([0x80; 8]);

#[inline]
pub fn is_valid(mut bytes: &[u8]) -> bool {
    loop {
        while let Some((word, rest)) = bytes.split_first_chunk() {
            if u64::from_ne_bytes(*word) & HIGH_BITS != 0 {
                break;
            }
            bytes = rest;
        }
        let [first, rest @ ..] = bytes else {
            return true;
        };
        bytes = rest;
        if first.is_ascii() {
            continue;
        }
        // The lead byte has a one for each continuation byte, from bit 6 down, and then a zero.
        // `marker` follows the next of those bits as the code is shifted.
        let (mut code, mut marker) = (u32::from(*first), 1 << 6);
        while code & marker != 0 && marker < 1 << 21 {
            let [next @ 0x80..0xc0, rest @ ..] = bytes else {
                return false;
            };
            (code, marker, bytes) = (code << 6 | u32::from(next & 0x3f), marker << 5, rest);
        }
        code &= 2 * marker - 1;
        // A code that would fit fewer bytes is not allowed, and a stray continuation byte reads as one.
        if code < 0x80 || code < marker >> 5 || char::from_u32(code).is_none() {
            return false;
        }
    }
}

#[inline]
pub fn encode(character: char, buffer: &mut [u8; 4]) -> &str {
    let (mut code, mut start) = (u32::from(character), 3);
    if !character.is_ascii() {
        // Each continuation byte takes six bits of the code, and one bit of the lead byte's room.
        let mut room = 1 << 6;
        while code >= room {
            buffer[start % 4] = 0x80 | code as u8 & 0x3f;
            (code, room, start) = (code >> 6, room / 2, start - 1);
        }
        code += 0x100 - 2 * room;
    }
    buffer[start % 4] = code as u8;
    // SAFETY: the bytes from `start` on are the character's.
    unsafe { std::str::from_utf8_unchecked(buffer.get_unchecked(start..)) }
}

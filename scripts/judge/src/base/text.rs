//! Text as editors save it, and as a terminal can safely show it.

/// The byte-order mark, with which some editors start a file.
pub const BOM: &str = "\u{feff}";

/// The text as if it were saved with LF and no byte-order mark. That is also how compilers read it.
pub fn normalize(text: &str) -> String {
    text.trim_start_matches(BOM).replace("\r\n", "\n")
}

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes)
}

/// Whether a file that starts with these bytes is UTF-16, as from `>` in Windows PowerShell.
pub fn is_utf16(start: &[u8]) -> bool {
    matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Escapes what a terminal would hide or obey, and bytes that are not UTF-8.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    characters(bytes.as_ref()).map(escape).collect()
}

/// Decodes UTF-8. A byte that is part of no character comes as an `Err`.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> + '_ {
    bytes.utf8_chunks().flat_map(|chunk| {
        let strays = chunk.invalid().iter().copied().map(Err);
        chunk.valid().chars().map(Ok).chain(strays)
    })
}

/// The [`printable`] form of one of the [`characters`].
pub fn escape(character: Result<char, u8>) -> String {
    match character {
        Err(byte) => byte.escape_ascii().to_string(),
        Ok(c) if c.is_ascii_control() => (c as u8).escape_ascii().to_string(),
        Ok(c) if is_invisible(c) => c.escape_unicode().to_string(),
        Ok(c) => c.to_string(),
    }
}

/// Whether `c` is a control, passes for a plain space, has no width, or reverses the text.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace() && c != ' '
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}')
}

/// How many columns a terminal gives `text`: two for Korean, Chinese, Japanese and emoji.
pub fn width(text: &str) -> usize {
    let columns = |c: char| match u32::from(c) {
        0x300..=0x36f | 0x1160..=0x11ff | 0x3099..=0x309a | 0xfe00..=0xfe0f => 0,
        0x1100..=0x115f | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff => 2,
        0xfe30..=0xfe6f | 0xff01..=0xff60 | 0xffe0..=0xffe6 => 2,
        0x1f300..=0x1faff | 0x20000..=0x3fffd => 2,
        _ => 1,
    };
    text.chars().map(columns).sum()
}

/// Adds spaces after `text` until it has a [`width`] of `columns`.
pub fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// Joins Korean letters into syllables, as they are typed. File names from macOS have them apart.
pub fn compose_hangul(text: &str) -> String {
    const FIRST_SYLLABLE: u32 = 0xac00;
    let mut composed = String::new();
    for c in text.chars() {
        let last = composed.chars().next_back().map_or(0, u32::from);
        let syllable = match (last, u32::from(c)) {
            (lead @ 0x1100..=0x1112, vowel @ 0x1161..=0x1175) => {
                char::from_u32(FIRST_SYLLABLE + ((lead - 0x1100) * 21 + vowel - 0x1161) * 28)
            }
            (open @ FIRST_SYLLABLE..=0xd7a3, tail @ 0x11a8..=0x11c2)
                if (open - FIRST_SYLLABLE).is_multiple_of(28) =>
            {
                char::from_u32(open + tail - 0x11a7)
            }
            _ => None,
        };
        if syllable.is_some() {
            composed.pop();
        }
        composed.push(syllable.unwrap_or(c));
    }
    composed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_hidden_stays_hidden() {
        assert_eq!(
            printable(b"a\\ '\t\r\n\0\x1b[2J\xff"),
            r"a\ '\t\r\n\x00\x1b[2J\xff"
        );
        assert_eq!(
            printable("한\u{feff}\u{a0}\u{9b}\u{200b}\u{202e}"),
            r"한\u{feff}\u{a0}\u{9b}\u{200b}\u{202e}"
        );
    }

    #[test]
    fn korean_and_chinese_take_two_columns_however_they_are_spelled() {
        let apart = "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af} \u{110b}\u{1168}1";
        assert_eq!(compose_hangul(apart), "한글 예1");
        assert_eq!([apart, "한글 예1", "範例 一1"].map(width), [8; 3]);
    }
}

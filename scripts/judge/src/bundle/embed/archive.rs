//! Lists and renames the symbols of a Rust library, which is an archive of objects and bitcode.

use std::{iter, mem};

const HEADER_SIZE: usize = 60;

/// The index of a GNU archive is its first member: a count, that many offsets, and that many names.
pub fn defined_symbols(archive: &[u8]) -> Option<impl Iterator<Item = &str>> {
    let index = archive
        .strip_prefix(b"!<arch>\n/ ")?
        .get(HEADER_SIZE - 2..)?;
    let count = u32::from_be_bytes(*index.first_chunk()?) as usize;
    let names = index.get(4 + 4 * count..)?.split(|&byte| byte == 0);
    Some(
        names
            .take(count)
            .filter_map(|name| str::from_utf8(name).ok()),
    )
}

/// The contents of the archive's objects, which leaves out its index and rustc's metadata.
pub fn objects(archive: &mut [u8]) -> impl Iterator<Item = &mut [u8]> {
    let mut rest = archive.get_mut("!<arch>\n".len()..).unwrap_or_default();
    let members = iter::from_fn(move || {
        let (header, after) = mem::take(&mut rest).split_at_mut_checked(HEADER_SIZE)?;
        let size: usize = str::from_utf8(&header[48..58]).ok()?.trim().parse().ok()?;
        let contents;
        (contents, rest) = after.split_at_mut_checked(size.next_multiple_of(2))?;
        // The name of an object is long, so its header has a slash and an offset in the table of names.
        Some(header[1].is_ascii_digit().then_some(contents))
    });
    members.flatten()
}

/// Gives each name another first character, wherever it stands. No length changes, so every table
/// stays valid.
pub fn rename<'a>(bytes: &mut [u8], renames: impl Iterator<Item = (&'a str, u8)>) {
    let renames: Vec<_> = renames.collect();
    let pair = |bytes: &[u8]| usize::from(bytes[0]) << 8 | usize::from(bytes[1]);
    let mut starts_a_name = vec![false; 1 << 16];
    for (name, _) in &renames {
        starts_a_name[pair(name.as_bytes())] = true;
    }
    for index in 0..bytes.len().saturating_sub(1) {
        let rest = &mut bytes[index..];
        if !starts_a_name[pair(rest)] {
            continue;
        }
        if let Some(&(_, first)) = renames
            .iter()
            .find(|rename| rest.starts_with(rename.0.as_bytes()))
        {
            rest[0] = first;
        }
    }
}

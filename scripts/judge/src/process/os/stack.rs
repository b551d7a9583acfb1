//! Sets the size of the main thread's stack in an executable's header, as a linker does.
//!
//! Windows takes the size from nowhere else, and macOS gives no more than 64 MB otherwise. Linking anew for
//! each judge's stack would take far longer.

use std::iter;

use crate::process::MEGABYTE;

/// Apple's linker allows no more on arm64.
const MAX_ON_MACOS: u64 = 512 * MEGABYTE;

/// Returns `None` if `executable` is neither a PE file nor a 64-bit Mach-O file.
pub fn set(executable: &mut [u8], bytes: u64) -> Option<()> {
    let in_mach_o = || Some((field_in_mach_o(executable)?, MAX_ON_MACOS));
    let (field, max) = field_in_pe(executable).or_else(in_mach_o)?;
    // A field of 64 bits keeps its upper half, which is zero.
    *executable.get_mut(field..)?.first_chunk_mut()? = (bytes.min(max) as u32).to_le_bytes();
    Some(())
}

/// Finds `SizeOfStackReserve` in the optional header, and says how large it may be. An old MinGW makes
/// programs of 32 bits, whose stack must leave room for their heap.
fn field_in_pe(file: &[u8]) -> Option<(usize, u64)> {
    let header = word_at(file, 0x3c).filter(|_| file.starts_with(b"MZ"))? + 24;
    let is_64_bit = file.get(header..)?.starts_with(&0x20b_u16.to_le_bytes());
    let max_megabytes = if is_64_bit { 2048 } else { 256 };
    Some((header + 72, max_megabytes * MEGABYTE))
}

/// Finds `stacksize` in `entry_point_command`. Each load command starts with its kind and its length.
fn field_in_mach_o(file: &[u8]) -> Option<usize> {
    const MH_MAGIC_64: usize = 0xfeed_facf;
    const LC_MAIN: usize = 0x8000_0028;
    let count = word_at(file, 16).filter(|_| word_at(file, 0) == Some(MH_MAGIC_64))?;
    let commands = iter::successors(Some(32), |start| Some(start + word_at(file, start + 4)?));
    let is_main = |&start: &usize| word_at(file, start) == Some(LC_MAIN);
    Some(commands.take(count).find(is_main)? + 16)
}

fn word_at(file: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*file.get(offset..)?.first_chunk()?) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file of zeros, but for these words at these offsets.
    fn file_of(words: &[(usize, u32)]) -> Vec<u8> {
        let mut file = vec![0; 1024];
        for &(offset, word) in words {
            file[offset..][..4].copy_from_slice(&word.to_le_bytes());
        }
        file
    }

    /// The words are from programs that lld has linked. The commands before `LC_MAIN` are merged into one.
    #[test]
    fn only_the_stacks_field_changes_and_a_short_or_foreign_file_is_refused() {
        let pe = [
            (0, 0x78_5a4d),
            (0x3c, 0x78),
            (0x90, 0xe_020b),
            (0xd8, 1 << 20),
        ];
        let mach_o = [
            (0, 0xfeed_facf),
            (16, 13),
            (36, 536),
            (568, 0x8000_0028),
            (572, 24),
        ];
        for (words, field) in [(&pe[..], 0xd8), (&mach_o, 584)] {
            let mut file = file_of(words);
            assert_eq!(set(&mut file, 8 * MEGABYTE), Some(()));
            assert_eq!(file, file_of(&[words, &[(field, 8 << 20)]].concat()));
            assert_eq!(set(&mut file[..field + 3], MEGABYTE), None);
        }
        assert_eq!(set(&mut file_of(&[(0, 0x464c_457f)]), MEGABYTE), None);
    }
}

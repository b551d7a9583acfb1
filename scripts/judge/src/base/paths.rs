//! Paths and folders.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{At, Result};

/// The path from `from` to `to`. It is relative, unless the two share only the root folder.
pub fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    match shared {
        0 | 1 => to.into(),
        _ => up.chain(to.iter().skip(shared)).collect(),
    }
}

/// The sorted names in a folder, other than hidden ones.
pub fn visible_names(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<OsString>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names)
}

/// Whether two paths lead to one file by the same name. The names are compared first, which is far faster.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let is_same_place = || {
        a.canonicalize()
            .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
    };
    a.file_name() == b.file_name() && (a == b || is_same_place())
}

/// Writes `file` anew. On ext4, overwriting a file waits for the disk, and replacing it does not.
pub fn replace_file(file: &Path, contents: impl AsRef<[u8]>) -> Result {
    let _ = fs::remove_file(file);
    fs::write(file, contents).at(file)
}

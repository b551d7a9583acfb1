//! Paths and folders.

use std::ffi::OsString;
use std::path::{Path, PathBuf, MAIN_SEPARATOR};
use std::{fs, io};

use super::{error, text, At, Result};

/// The path from `from` to `to`. It is relative, unless the two share no more than a drive or the root folder.
pub fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let pairs = from.components().zip(to.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let common: PathBuf = to.components().take(shared).collect();
    match common.parent() {
        None => to.into(),
        Some(_) => up.chain(to.iter().skip(shared)).collect(),
    }
}

/// The canonical path, as Cargo and people spell it. On Windows, std's starts with `\\?\`.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize()?;
    let plain = |text: &str| match text.strip_prefix(r"\\?\UNC") {
        Some(share) => Some(format!(r"\{share}").into()),
        None => text.strip_prefix(r"\\?\").map(PathBuf::from),
    };
    Ok(path.to_str().and_then(plain).unwrap_or(path))
}

/// The [real path](real_path) of the current folder. On Windows, a folder can be entered by another name.
pub fn current_folder() -> Result<PathBuf> {
    let folder = real_path(Path::new("."));
    folder.map_err(|cause| error!("cannot find the current folder: {cause}"))
}

/// A path with `/` between its parts, which every system takes.
pub fn with_slashes(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Like [`with_slashes`], but [printable](text::printable), and with an escape for each byte that is no text.
pub fn printable_path(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let parts = bytes.split(|&byte| char::from(byte) == MAIN_SEPARATOR);
    parts.map(text::printable).collect::<Vec<_>>().join("/")
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    match stem.to_ascii_lowercase().as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [port @ .., b'1'..=b'9'] => port == b"com" || port == b"lpt",
        _ => false,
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

/// Makes a hard link, or a copy on another disk or on a file system that has no links.
pub fn link_or_copy(original: &Path, link: &Path) -> io::Result<()> {
    fs::hard_link(original, link).or_else(|_| fs::copy(original, link).map(drop))
}

/// Writes `file` anew. On ext4, overwriting a file waits for the disk, and replacing it does not.
pub fn replace_file(file: &Path, contents: impl AsRef<[u8]>) -> Result {
    let _ = fs::remove_file(file);
    fs::write(file, contents).at(file)
}

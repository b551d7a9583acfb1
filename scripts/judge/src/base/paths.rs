//! Relative paths, for manifests and for reports.

use std::path::{Path, PathBuf};

/// The path from `from` to `to`. It is relative, unless the two share only the root folder.
pub fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    match shared {
        0 | 1 => to.into(),
        _ => up.chain(to.iter().skip(shared)).collect(),
    }
}

//! Describes files that are in no package as if they were the binaries of one, which has no libraries.

use std::env;
use std::path::{self, Path, PathBuf};

use super::{Package, Target, Workspace};
use crate::project::Edition;

impl Workspace {
    /// Leaves out each of `files` whose name is hidden, or could not be shown in a report.
    pub fn of_loose_files(folder: &Path, files: &[PathBuf]) -> Workspace {
        let binaries = files.iter().filter_map(|file| {
            let name = file.file_name()?.to_str()?.strip_suffix(".rs")?;
            let is_plain = name.starts_with(|c| c != '.') && !name.contains(char::is_control);
            is_plain.then(|| Target {
                name: name.to_owned(),
                kinds: vec!["bin".to_owned()],
                source: file.clone(),
                edition: Edition::Rust2021,
            })
        });
        let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|path| path::absolute(path).ok());
        let target_folder = chosen.unwrap_or(folder.join("target"));
        Workspace {
            root: folder.into(),
            build_folder: target_folder.clone(),
            target_folder,
            packages: vec![Package {
                name: "loose".to_owned(),
                version: "0.0.0".to_owned(),
                folder: folder.into(),
                is_member: true,
                targets: binaries.collect(),
                ..Package::default()
            }],
            ..Workspace::default()
        }
    }

    pub fn is_loose(&self) -> bool {
        self.manifest.as_os_str().is_empty()
    }
}

//! The files from which Cargo learns what a package is, and how to build it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{Package, Workspace};
use crate::project::inputs::Input;

/// Cargo finds targets by the names in these folders of a package.
const FOLDERS_OF_TARGETS: [&str; 4] = ["", "src", "src/bin", "examples"];

impl Workspace {
    /// The manifests, configurations and folders that decide how Cargo builds `package` when it is
    /// called from the current folder.
    pub fn settings_of(&self, package: &Package) -> Vec<Input> {
        self.settings_of_all(&self.with_all_dependencies(package))
    }

    /// Whether `members` may have a pattern, by which a problem can join without a change to any file.
    pub(super) fn may_have_glob(&self) -> bool {
        let manifest = fs::read_to_string(self.manifest()).unwrap_or_default();
        let mut strings = manifest.lines().flat_map(quoted_texts);
        manifest.contains(['*', '?']) || strings.any(|it| it.contains('['))
    }

    pub(super) fn settings_of_all(&self, packages: &[&Package]) -> Vec<Input> {
        let here = env::current_dir().unwrap_or_default();
        let mut files = configurations(&here);
        files.extend([self.manifest(), self.lock_file()]);
        files.extend(here.ancestors().map(|it| it.join("Cargo.toml")));
        let mut folders = Vec::new();
        for package in packages {
            files.push(package.manifest.clone());
            if !package.is_downloaded {
                // A package may inherit keys from a workspace above it.
                files.extend(package.folder().ancestors().map(|it| it.join("Cargo.toml")));
                folders.extend(FOLDERS_OF_TARGETS.map(|it| package.folder().join(it)));
            }
        }
        let folders = folders.into_iter().map(Input::Folder);
        files.into_iter().map(Input::File).chain(folders).collect()
    }
}

/// The folders that may be the target folder of the workspace around `here`, the likeliest first. Only
/// Cargo knows for sure.
pub fn likely_target_folders(here: &Path) -> Vec<PathBuf> {
    let variables = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].map(env::var_os);
    let mut folders = Vec::from_iter(variables.iter().flatten().map(|it| here.join(it)));
    for file in configurations(here) {
        let base = file.ancestors().nth(2).unwrap_or(here);
        let values = strings_in(&file, |line| line.contains("target-dir"));
        folders.extend(values.iter().map(|it| base.join(it)));
    }
    let roots = here.ancestors().filter(|it| it.join("Cargo.toml").exists());
    folders.extend(roots.map(|root| root.join("target")));
    folders
}

/// The files that configure Cargo in the folder `here`, or would if they existed.
fn configurations(here: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(|it| here.join(it));
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = here.ancestors().map(|it| it.join(".cargo")).chain(home);
    let names = |folder: PathBuf| ["config.toml", "config"].map(|name| folder.join(name));
    let mut files = Vec::from_iter(folders.flat_map(names));

    // A configuration may include others, whose names end in `.toml`.
    let mut done = 0;
    while let Some(file) = files.get(done).cloned() {
        for name in strings_in(&file, |_| true) {
            let included = file.with_file_name(&name);
            let included = included.canonicalize().unwrap_or(included);
            if name.ends_with(".toml") && !files.contains(&included) {
                files.push(included);
            }
        }
        done += 1;
    }
    files
}

/// The texts between quotes in the wanted lines of `file`.
fn strings_in(file: &Path, is_wanted: fn(&str) -> bool) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap_or_default();
    let lines = text.lines().filter(|line| is_wanted(line));
    lines.flat_map(quoted_texts).map(str::to_owned).collect()
}

fn quoted_texts(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

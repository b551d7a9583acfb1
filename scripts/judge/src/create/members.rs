//! The `members` of a workspace as its manifest spells them. `cargo metadata` does not show the
//! patterns, and fails while a member is missing.

use std::fs;
use std::path::{Path, PathBuf};

use super::changes::Changes;
use crate::base::{current_folder, Result};
use crate::project::manifest::Manifest;

/// Cargo reports a pattern that matches nothing as a missing member. Any file counts as a match.
const PLACEHOLDER: &str = ".gitkeep";
const WILDCARDS: [char; 3] = ['*', '?', '['];

pub struct Members {
    pub root: PathBuf,
    entries: Vec<String>,
}

impl Members {
    pub fn of(root: &Path) -> Result<Members> {
        let manifest = Manifest::read(&root.join("Cargo.toml"))?;
        let entries = manifest.list("workspace", "members").into_iter();
        Ok(Members {
            root: root.into(),
            entries: entries.map(str::to_owned).collect(),
        })
    }

    /// The members of the nearest workspace at or above the current folder.
    pub fn around_here() -> Option<Members> {
        let is_root = |folder: &&Path| {
            Manifest::read(&folder.join("Cargo.toml"))
                .is_ok_and(|manifest| manifest.has_table("workspace"))
        };
        Members::of(current_folder().ok()?.ancestors().find(is_root)?).ok()
    }

    /// The entries that name one folder, in which there is no crate.
    pub fn missing(&self) -> impl Iterator<Item = &str> {
        let is_missing = |entry: &&str| {
            !entry.contains(WILDCARDS) && !self.root.join(entry).join("Cargo.toml").exists()
        };
        self.entries.iter().map(String::as_str).filter(is_missing)
    }

    /// Whether an entry names `folder`, or is a pattern that might match it.
    pub fn may_cover(&self, folder: &Path) -> bool {
        let covers = |entry: &String| entry.contains(WILDCARDS) || self.root.join(entry) == folder;
        self.entries.iter().any(covers)
    }

    /// The folders of the members that exist. Of the patterns, only those like `problems/*` are expanded.
    pub fn crate_folders(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let matched = self
            .pattern_folders()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let listed = self.entries.iter().map(|entry| self.root.join(entry));
        let folders = listed.chain(matched.map(|entry| entry.path()));
        folders.filter(|folder| folder.join("Cargo.toml").exists())
    }

    /// The folder `problems` for each entry such as `problems/*`.
    pub fn pattern_folders(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let folders = self
            .entries
            .iter()
            .filter_map(|entry| entry.trim_end_matches('/').strip_suffix("/*"));
        folders
            .filter(|folder| !folder.contains(WILDCARDS))
            .map(|folder| self.root.join(folder))
    }

    /// The folders of the patterns that match nothing.
    pub fn empty_patterns(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let has_entry =
            |folder: &Path| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
        self.pattern_folders()
            .filter(move |folder| !has_entry(folder))
    }

    /// Gives each pattern that matches nothing a file to match.
    pub fn fill_empty_patterns(&self) -> Result {
        let mut folders = self.empty_patterns();
        Changes::attempt(|changes| {
            folders.try_for_each(|folder| changes.create(&folder.join(PLACEHOLDER), ""))
        })
    }

    /// Takes the crate in `folder` out of the lists that name it.
    pub fn remove(&self, folder: &Path, changes: &mut Changes) -> Result {
        changes.edit_manifest(&self.root.join("Cargo.toml"), |manifest| {
            for key in ["members", "default-members"] {
                manifest
                    .remove_from_list("workspace", key, |entry| self.root.join(entry) == folder);
            }
            Ok(())
        })
    }
}

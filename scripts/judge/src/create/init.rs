//! Makes a workspace of the user's own, which takes nothing from this repository but its two libraries.

use std::path::{Path, PathBuf};

use super::changes::{self, Changes};
use super::scaffold::TESTKIT;
use crate::base::{bail, error, real_path, At, Result};
use crate::project::{Origin, COMMON_IO};

/// Each library, and its folder in a clone.
const LIBRARIES: [(&str, &str); 2] = [(COMMON_IO, "common-io"), (TESTKIT, "scripts/testkit")];

/// Where the libraries come from.
pub enum Repository {
    Clone(PathBuf),
    Git(String),
}

impl Repository {
    /// `place` is a git URL, or a folder in a clone.
    pub fn at(place: &str) -> Result<Repository> {
        if place.contains("://") {
            return Ok(Repository::Git(place.replace(' ', "%20")));
        }
        let not_found = error!("{place} is no clone with a folder {COMMON_IO}, and no URL such as https://host/name.git");
        let folder = real_path(Path::new(place)).ok();
        folder
            .and_then(|folder| Repository::around(&folder))
            .ok_or(not_found)
    }

    /// The clone that `folder` is in.
    pub fn around(folder: &Path) -> Option<Repository> {
        let is_clone = |root: &&Path| {
            LIBRARIES
                .iter()
                .all(|(_, own)| root.join(own).join("Cargo.toml").exists())
        };
        Some(Repository::Clone(folder.ancestors().find(is_clone)?.into()))
    }

    fn origin_of(&self, library_folder: &str) -> Origin {
        match self {
            Repository::Clone(root) => Origin::Folder(root.join(library_folder)),
            Repository::Git(url) => Origin::Git {
                url: url.clone(),
                reference: None,
            },
        }
    }
}

/// Makes the workspace in `folder`, which may already hold other files.
pub fn create(folder: &Path, repository: Option<&Repository>, changes: &mut Changes) -> Result {
    if changes::exists(&folder.join("Cargo.toml")) {
        bail!(
            "{} already has a Cargo.toml, which is left as it is",
            folder.display()
        );
    }
    changes.ensure_folder(folder)?;
    let root = real_path(folder).at(folder)?;
    let mut manifest =
        "[workspace]\nresolver = \"2\"\nmembers = []\n\n[workspace.dependencies]\n".to_owned();
    match repository {
        Some(repository) => manifest.extend(LIBRARIES.map(|(name, own)| {
            format!(
                "{name} = {}\n",
                repository.origin_of(own).inline_table(&root)
            )
        })),
        None => manifest += "\n[workspace.metadata.judge]\ndependencies = []\n",
    }
    changes.create(&root.join("Cargo.toml"), manifest)?;
    if !changes::exists(&root.join(".gitignore")) {
        changes.create(&root.join(".gitignore"), "/target\n")?;
    }
    Ok(())
}

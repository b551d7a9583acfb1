//! Remembers the part of the workspace that a command needs. Cargo reads every member's manifest
//! whenever it runs, which takes long in a workspace of a thousand problems.

use std::env;
use std::hash::Hash;
use std::path::Path;
use std::time::SystemTime;

use super::{metadata, settings, Package, Workspace};
use crate::base::{fingerprint, Json, Result};
use crate::project::inputs::{Hashes, Input};
use crate::project::{Record, WorkFolder};

impl Workspace {
    /// Loads just the problem that `pick` takes from the workspace, with its dependencies, or else the
    /// whole workspace. `key` and the current folder must decide which problem that is.
    pub fn load_for(key: impl Hash, pick: impl Fn(&Workspace) -> Option<&Package>) -> Result<Self> {
        let here = env::current_dir().unwrap_or_default();
        let request = fingerprint((&here, key));
        let name = |is_part: bool| format!("excerpts/{:016x}", fingerprint((request, is_part)));
        for folder in settings::likely_target_folders(&here) {
            for is_part in [true, false] {
                let excerpt = load_if_fresh(&WorkFolder::within(&folder).0.join(name(is_part)));
                if let Some(excerpt) = excerpt.filter(|it| pick(it).is_some() == is_part) {
                    return Ok(excerpt);
                }
            }
        }

        let start = SystemTime::now();
        let metadata = metadata::ask_cargo(&[])?;
        let workspace = metadata::read(&metadata)?;
        let picked = pick(&workspace);
        let packages = match picked {
            Some(package) => workspace.with_all_dependencies(package),
            None if workspace.may_have_glob() => return Ok(workspace),
            None => Vec::from_iter(&workspace.packages),
        };
        let inputs = Hashes::of(workspace.settings_of_all(&packages))?;
        // Cargo itself writes the lock file. Any other file may have been saved after it was read.
        let lock_file = Input::File(workspace.lock_file());
        let is_unchanged = |input: &Input| *input == lock_file || !input.was_touched_since(start);
        if inputs.0.keys().all(is_unchanged) {
            let answer = metadata::excerpt(&metadata, &packages).to_string();
            let file = workspace.work_folder().0.join(name(picked.is_some()));
            Record { answer, inputs }.save(&file, ());
        }
        Ok(workspace)
    }
}

fn load_if_fresh(file: &Path) -> Option<Workspace> {
    let record = Record::load(file, ()).filter(Record::is_fresh)?;
    metadata::read(&Json::parse(&record.answer).ok()?).ok()
}

//! Remembers the part of the workspace that one problem needs. Cargo reads every member's manifest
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
    /// Loads the workspace, or just the problem that `pick` takes from it, with its dependencies. `key`
    /// and the current folder must decide which problem that is.
    pub fn load_for(key: impl Hash, pick: impl Fn(&Workspace) -> Option<&Package>) -> Result<Self> {
        let here = env::current_dir().unwrap_or_default();
        let name = format!("excerpts/{:016x}", fingerprint((&here, key)));
        let folders = settings::likely_target_folders(&here).into_iter();
        let mut excerpts = folders.filter_map(|it| recall(&WorkFolder::within(&it).0.join(&name)));
        if let Some(excerpt) = excerpts.find(|excerpt| pick(excerpt).is_some()) {
            return Ok(excerpt);
        }

        let start = SystemTime::now();
        let metadata = metadata::ask_cargo(&[])?;
        let workspace = metadata::read(&metadata)?;
        if let Some(package) = pick(&workspace) {
            let inputs = Hashes::of(workspace.settings_of(package))?;
            // Cargo itself writes the lock file. Any other file may have been saved after it was read.
            let lock_file = Input::File(workspace.lock_file());
            let has_rested = |input: &Input| *input == lock_file || !input.was_touched_since(start);
            if inputs.0.keys().all(has_rested) {
                let packages = workspace.with_all_dependencies(package);
                let answer = metadata::excerpt(&metadata, &packages).to_string();
                Record { answer, inputs }.save(&workspace.work_folder().0.join(&name), ());
            }
        }
        Ok(workspace)
    }
}

fn recall(file: &Path) -> Option<Workspace> {
    let record = Record::load(file, ())?;
    if record.inputs.read_again().ok()? != record.inputs {
        return None;
    }
    metadata::read(&Json::parse(&record.answer).ok()?).ok()
}

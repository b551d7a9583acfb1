//! The problem that an argument names.

use std::path::{self, Path};

use super::nearby;
use crate::base::{bail, current_folder, is_same_file, real_path, unknown, At, Result};
use crate::commands::{console, report, workspace};
use crate::project::manifest::Manifest;
use crate::project::{nearest_manifest, Entry, Target};

/// The current folder's problems are loaded once, and only if a name is not a file's.
pub fn all(names: &[String]) -> Result<Vec<Entry>> {
    let mut here: Option<Vec<Entry>> = None;
    let mut entries = Vec::new();
    for name in names {
        let is_file =
            name.ends_with(".rs") || name.contains(path::is_separator) && Path::new(name).is_file();
        entries.push(match &mut here {
            _ if is_file => of_file(name)?,
            Some(here) => find(here, name)?,
            none => find(none.insert(nearby::all()?), name)?,
        });
    }
    Ok(entries)
}

/// Finds a problem by its name, or by its folder, which is what a shell completes. The folder's path may
/// also start at the workspace's root, as it does for `new`.
pub fn find(entries: &[Entry], name: &str) -> Result<Entry> {
    let (here, folder) = (current_folder()?, real_path(Path::new(name)).ok());
    let by_name = || {
        entries
            .iter()
            .find(|entry| entry.name == name.trim_end_matches(path::is_separator))
    };
    let by_folder = || {
        entries
            .iter()
            .find(|entry| folder.as_ref().is_some_and(|folder| entry.owns(folder)))
    };
    let from_root = || {
        entries
            .iter()
            .find(|entry| entry.owns(&entry.workspace().root.join(name)))
    };
    // Within its package, the problem `abc300-a` in `src/bin/a.rs` is just `a`.
    let is_short_for =
        |binary: &Target| binary.name == name || binary.source.file_stem() == Some(name.as_ref());
    let in_this_package = || {
        let mut own = entries
            .iter()
            .filter(|entry| here.starts_with(&entry.package().folder));
        own.find(|entry| entry.binary().is_ok_and(is_short_for))
    };
    match by_name()
        .or_else(by_folder)
        .or_else(from_root)
        .or_else(in_this_package)
    {
        Some(entry) => Ok(entry.clone()),
        None if Path::new(name).is_file() => of_file(name),
        None if Path::new(&format!("{name}.rs")).is_file() => of_file(&format!("{name}.rs")),
        None if entries.is_empty() => Err(nearby::no_problems()),
        None => {
            let known = nearby::without_tools(entries.to_vec());
            Err(unknown(
                "problem",
                name,
                known.iter().map(|entry| &*entry.name),
            ))
        }
    }
}

fn of_file(typed: &str) -> Result<Entry> {
    let path = Path::new(typed);
    if !path.metadata().at(path)?.is_file() {
        bail!("{typed} is not an ordinary file");
    }
    let absolute = path::absolute(path).at(path)?;
    let folder = real_path(absolute.parent().unwrap_or(path)).at(path)?;
    // The cases of a link lie beside it. Any other file is spelled as on disk, even if it was
    // typed in another letter case.
    let file = if path.is_symlink() {
        folder.join(path.file_name().unwrap_or_default())
    } else {
        real_path(path).at(path)?
    };
    let is_of_package = |manifest: &Path| {
        Manifest::read(manifest).is_ok_and(|manifest| manifest.has_table("package"))
    };
    let entries = match workspace::around(&folder) {
        Ok(workspace) => Entry::all_in(workspace),
        Err(cause)
            if nearest_manifest(&folder)
                .as_deref()
                .is_some_and(is_of_package) =>
        {
            return Err(cause)
        }
        // A broken workspace is no concern of a file that is in none of its packages.
        Err(_) => Vec::new(),
    };
    let mut entry = Entry::of_file(entries, &file)?;
    entry.argument = typed.to_owned();
    if let Some(other) = entry
        .binary()
        .ok()
        .filter(|binary| !is_same_file(&binary.source, &file))
    {
        let (name, solution) = (&entry.name, report::path(&other.source));
        console::note(&format!(
            "{name}: that file is a part of this problem, whose solution is {solution}"
        ));
    }
    Ok(entry)
}

//! Finds and reads rustc's list of the files and variables that went into a crate.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::base::{At, Result};
use crate::project::inputs::{visible_names, Input};
use crate::project::Workspace;

pub struct DepInfo {
    /// The output as rustc wrote it. Cargo's messages may name a link to it, or a copy.
    pub original: PathBuf,
    pub inputs: Vec<Input>,
}

impl DepInfo {
    /// Finds the list that rustc wrote with `output`, which Cargo has built from the crate `name`.
    pub fn find(workspace: &Workspace, name: &str, output: &Path) -> Result<Option<DepInfo>> {
        if let Some(beside) = DepInfo::beside(workspace, output)? {
            return Ok(Some(beside));
        }
        // Cargo does not say where it keeps an original, and its versions differ in that.
        let mut candidates = Vec::new();
        list_outputs(&build_folder_of(workspace, output), name, &mut candidates)?;
        let (file, bytes) = (output.metadata().at(output)?, fs::read(output).at(output)?);
        let is_link = |path: &Path| path.metadata().is_ok_and(|it| it.ino() == file.ino());
        candidates.sort_by_cached_key(|path| !is_link(path));
        for path in candidates {
            let is_as_long = path.metadata().is_ok_and(|it| it.len() == file.len());
            if is_as_long && fs::read(&path).at(&path)? == bytes {
                if let Some(found) = DepInfo::beside(workspace, &path)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// Reads `a.d` for the program `a` or the library `liba.rlib`, if rustc has written that.
    fn beside(workspace: &Workspace, output: &Path) -> Result<Option<DepInfo>> {
        let list = output.with_file_name(stem(output) + ".d");
        if !list.is_file() {
            return Ok(None);
        }
        let text = fs::read(&list).at(&list)?;
        let inputs = parse(&String::from_utf8_lossy(&text), &workspace.root);
        let original = output.to_owned();
        Ok((!inputs.is_empty()).then_some(DepInfo { original, inputs }))
    }
}

/// Each file has a line `FILE:`, and each variable a line `# env-dep:NAME=VALUE`. The lists that Cargo
/// writes for other build systems have neither.
fn parse(text: &str, root: &Path) -> Vec<Input> {
    let input = |line: &str| match line.strip_prefix("# env-dep:") {
        Some(setting) => Some(Input::Variable(setting.split('=').next()?.into())),
        None => {
            let path = line.strip_suffix(':')?.replace("\\ ", " ");
            Some(Input::File(root.join(path)))
        }
    };
    text.lines().filter_map(input).collect()
}

/// An output's name without what rustc adds for a library.
fn stem(output: &Path) -> String {
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let of_library = output.extension().and(stem.strip_prefix("lib"));
    of_library.unwrap_or(&stem).to_owned()
}

/// The folder under which Cargo has built `output`.
fn build_folder_of(workspace: &Workspace, output: &Path) -> PathBuf {
    let mut folders = output.ancestors().skip(1);
    let folder = folders.find(|it| !it.ends_with("examples"));
    let folder = folder.unwrap_or(output);
    match folder.strip_prefix(&workspace.target_folder) {
        Ok(profile) if !folder.starts_with(&workspace.build_folder) => {
            workspace.build_folder.join(profile)
        }
        _ => folder.to_owned(),
    }
}

/// Lists the files under `folder` that may be outputs of the crate `name`.
fn list_outputs(folder: &Path, name: &str, found: &mut Vec<PathBuf>) -> Result {
    for entry in visible_names(folder).at(folder)? {
        let path = folder.join(entry);
        if path.extension().is_none() && path.is_dir() {
            if !path.ends_with("incremental") {
                list_outputs(&path, name, found)?;
            }
        } else if stem(&path).split('-').next() == Some(name) {
            found.push(path);
        }
    }
    Ok(())
}

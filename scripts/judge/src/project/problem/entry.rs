//! Finds the problems among what a user has.
//!
//! | The user has | A problem is | Its name |
//! |---|---|---|
//! | a package with a `judge` table, and a binary of its own | that crate | the package's |
//! | any other package | each binary | the binary's |
//! | a file in no package | the only binary of a [made-up package](Workspace::of_loose_files) | the file's stem |

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::{bail, error, is_same_file, unknown, At, Result};
use crate::project::{Package, Target, Workspace};

/// A problem that has been found, but whose settings have not been read. So a broken one stops no other.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// What names the problem on a command line, in the current folder.
    pub argument: String,
    pub is_crate: bool,
    /// Whether it is a loose file, or one of many binaries of which none is named after their package.
    pub is_in_collection: bool,
    workspace: Rc<Workspace>,
    /// An index into the workspace's packages.
    package: usize,
    /// The index of the problem's own binary among the package's targets. A crate may have lost it.
    own_binary: Option<usize>,
    /// The index of another binary, which is judged in its place.
    substitute: Option<usize>,
    stand_in: OnceCell<Rc<Workspace>>,
}

impl Entry {
    /// Every binary that could be meant as a solution, in Cargo's order.
    pub fn all_in(workspace: Workspace) -> Vec<Entry> {
        let (workspace, mut entries) = (Rc::new(workspace), Vec::new());
        for (index, package) in workspace.packages.iter().enumerate() {
            let (is_crate, is_in_collection) = (
                package.is_problem(),
                package.is_collection() || workspace.is_loose(),
            );
            let entry = |name: &str, binary: Option<usize>| Entry {
                name: name.to_owned(),
                argument: String::new(),
                is_crate,
                is_in_collection,
                workspace: Rc::clone(&workspace),
                package: index,
                own_binary: binary,
                substitute: None,
                stand_in: OnceCell::new(),
            };
            if is_crate {
                entries.push(entry(&package.name, package.own_binary()));
            } else if package.is_member {
                let binaries = package.binaries();
                entries.extend(binaries.map(|(index, binary)| entry(&binary.name, Some(index))));
            }
        }
        tell_namesakes_apart(&mut entries);
        for entry in &mut entries {
            let extension = if workspace.is_loose() { ".rs" } else { "" };
            entry.argument = entry.name.clone() + extension;
        }
        entries
    }

    /// The problem that `file` is a part of, among the `entries` of the workspace around it. If there is
    /// none, a Rust file is a solution by itself.
    pub fn of_file(mut entries: Vec<Entry>, file: &Path) -> Result<Entry> {
        let is_source = |binary: &Target| is_same_file(&binary.source, file);
        if let Some(index) = entries
            .iter()
            .position(|entry| entry.binary().is_ok_and(is_source))
        {
            return Ok(entries.swap_remove(index));
        }
        let is_program = has_main(file);
        let owners = entries.into_iter().filter(|entry| entry.holds(file));
        if let Some(mut owner) =
            owners.max_by_key(|entry| entry.own_folder().map(|folder| folder.iter().count()))
        {
            let package = owner.package();
            let is_target = package.targets.iter().any(is_source);
            if !is_program || is_target || owner.has_module(file) {
                let substitute = package.binaries().find(|(_, binary)| is_source(binary));
                owner.substitute = substitute.map(|(index, _)| index);
                return Ok(owner);
            }
            if owner.is_crate && file.starts_with(package.folder.join("src")) {
                let folder = package.binaries_folder();
                bail!(
                    "{} has a `main`, but is no binary of {}; move it to {}",
                    file.display(),
                    owner.name,
                    folder.display()
                );
            }
        }
        if file.extension().is_none_or(|extension| extension != "rs") {
            bail!(
                "{} is no .rs file, and belongs to no problem",
                file.display()
            );
        }
        let folder = file.parent().unwrap_or(file);
        let loose = Entry::all_in(Workspace::of_loose_files(folder, &[file.into()]));
        let unnamed =
            error!("a solution's name must not start with a dot, or hold a control character");
        loose.into_iter().next().ok_or(unnamed).at(file)
    }

    /// Takes another binary of the same package as the solution, if `name` is given.
    pub fn with_binary(mut self, name: Option<&str>) -> Result<Entry> {
        if let Some(name) = name {
            let binaries = || self.package().binaries();
            let Some((index, _)) = binaries().find(|(_, binary)| binary.name == name) else {
                let known = binaries().map(|(_, binary)| binary.name.as_str());
                return Err(unknown("binary", name, known));
            };
            self.substitute = Some(index);
        }
        Ok(self)
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn package(&self) -> &Package {
        &self.workspace.packages[self.package]
    }

    pub fn binary(&self) -> Result<&Target> {
        let package = self.package();
        let missing = || error!("a problem needs a binary named `{}`", package.name);
        let binary = self
            .substitute
            .or(self.own_binary)
            .map(|index| &package.targets[index]);
        binary.ok_or_else(missing).at(&package.manifest)
    }

    /// The files whose comments hold the settings: any substitute's, and then the problem's own.
    pub(super) fn sources(&self) -> impl Iterator<Item = &Path> {
        let indices = self.substitute.into_iter().chain(self.own_binary);
        indices.map(|index| self.package().targets[index].source.as_path())
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.workspace.cases_folder(&self.name)
    }

    /// Whether `folder` holds this problem's cases or its sources, and no other's.
    pub fn owns(&self, folder: &Path) -> bool {
        self.own_folder() == Some(folder) || self.cases_folder() == folder
    }

    /// Whether `path` is in the [own folder](Self::own_folder). `src/bin` is no part of a plain package's
    /// `src/main.rs`.
    pub fn holds(&self, path: &Path) -> bool {
        self.own_folder().is_some_and(|own| {
            let others = self.package().binaries_folder();
            path.starts_with(own)
                && (self.is_crate || own.starts_with(&others) || !path.starts_with(&others))
        })
    }

    /// The crate's folder, or that of the solution's `main.rs`.
    pub fn own_folder(&self) -> Option<&Path> {
        if self.is_crate {
            return Some(&self.package().folder);
        }
        let source = &self.binary().ok()?.source;
        source
            .parent()
            .filter(|_| source.ends_with("main.rs") && !self.workspace.is_loose())
    }

    /// Keeps a stand-in's workspace for as long as the problem that borrows from it.
    pub(super) fn keep_stand_in(&self, stand_in: Workspace) -> &Workspace {
        self.stand_in.get_or_init(|| Rc::new(stand_in))
    }

    /// Whether the solution's root file declares `file` as a module.
    fn has_module(&self, file: &Path) -> bool {
        let declaration = format!("mod {};", file.file_stem().unwrap_or_default().display());
        let mut roots = self.sources().flat_map(fs::read_to_string);
        roots.any(|root| root.contains(&declaration))
    }
}

fn has_main(file: &Path) -> bool {
    let source = fs::read_to_string(file).unwrap_or_default();
    let mut code = source.lines().filter_map(|line| line.split("//").next());
    code.any(|line| line.contains("fn main(") || line.contains("fn main ("))
}

/// Turns the `a` of the package `abc300` into `abc300-a` if another package has an `a` too, since the two
/// would share their cases.
fn tell_namesakes_apart(entries: &mut [Entry]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for entry in entries.iter() {
        *counts.entry(entry.name.clone()).or_default() += 1;
    }
    for entry in entries {
        if counts[&entry.name] > 1 && !entry.is_crate {
            entry.name = format!("{}-{}", entry.package().name, entry.name);
        }
    }
}

//! Takes a problem out of the workspace, and deletes its files.

mod dependents;

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::changes::{self, Changes};
use super::members::Members;
use super::scaffold::names;
use crate::base::{bail, with_slashes, Result};
use crate::process::tool::{self, CARGO};
use crate::project::{cases_folder, submit_folder, Format, Origin, Package, Workspace};

pub struct Removal {
    pub name: String,
    pub members: Members,
    /// The crate's folder, which may be gone.
    pub folder: PathBuf,
    /// The files and folders that are to be deleted. Each of them exists.
    pub deleted: Vec<PathBuf>,
    is_crate_gone: bool,
}

impl Removal {
    /// Fails if another crate would go with `package`, or cannot do without it.
    pub fn of(workspace: &Workspace, package: &Package) -> Result<Removal> {
        let (name, folder) = (&package.name, &package.folder);
        if workspace.root.starts_with(folder) {
            bail!("the folder of {name} holds the whole workspace, so it is left as it is");
        }
        for other in workspace
            .packages
            .iter()
            .filter(|other| other.id != package.id)
        {
            let is_within =
                |origin: &Origin| matches!(origin, Origin::Folder(own) if own.starts_with(folder));
            let other_name = &other.name;
            if other.folder.starts_with(folder) {
                bail!("the crate {other_name} lies within {name}; move or remove that first");
            } else if other
                .declared
                .iter()
                .any(|declared| is_within(&declared.origin))
            {
                bail!("{other_name} depends on {name}; remove that dependency first");
            }
        }
        let members = Members::of(&workspace.root)?;
        if !members.may_cover(folder) {
            let manifest = &workspace.manifest;
            bail!(
                "{}: {name} can be removed only from a list `members` under the header [workspace]",
                manifest.display()
            );
        }
        let mut deleted = vec![folder.to_owned(), workspace.cases_folder(name)];
        deleted.extend(bundles(&workspace.target_folder, name));
        deleted.retain(|path| changes::exists(path));
        dependents::require_none(workspace, &deleted, name)?;
        Ok(Removal {
            name: name.clone(),
            members,
            folder: folder.into(),
            deleted,
            is_crate_gone: false,
        })
    }

    /// Finds a member that is listed but gone. `wanted` is its folder or its name.
    pub fn of_missing(members: Members, wanted: &str) -> Option<Removal> {
        let wanted = with_slashes(wanted);
        let wanted = wanted.trim_end_matches('/');
        // A crate in another folder may have the same name, and its cases must stay.
        let is_taken = members
            .crate_folders()
            .any(|folder| folder.ends_with(wanted));
        let is_wanted = |entry: &&str| {
            let path = Path::new(entry);
            let name = names::of_folder(entry.trim_end_matches('/'));
            path == Path::new(wanted) || !is_taken && (path.ends_with(wanted) || name == wanted)
        };
        let folder = members.root.join(members.missing().find(is_wanted)?);
        // The crate's manifest is gone, so its name is known only from what the user has typed.
        let name = names::of_folder(wanted);
        let mut deleted = Vec::new();
        if names::require_plain(&name).is_ok() {
            deleted.push(cases_folder(&members.root, &name));
            // Cargo cannot say where the target folder is while a member is missing.
            let target =
                env::var_os("CARGO_TARGET_DIR").map_or(members.root.join("target"), PathBuf::from);
            deleted.extend(bundles(&target, &name));
            deleted.retain(|path| changes::exists(path));
        }
        Some(Removal {
            name,
            members,
            folder,
            deleted,
            is_crate_gone: true,
        })
    }

    /// Nothing is deleted until Cargo has accepted the edited manifest.
    pub fn carry_out(&self) -> Result {
        Changes::attempt(|changes| {
            self.members.remove(&self.folder, changes)?;
            self.check_workspace()?;
            self.deleted
                .iter()
                .try_for_each(|path| changes.remove_when_done(path.clone()))
        })?;
        // A contest's folder goes with its last problem. This call removes only an empty folder.
        let parents = self.folder.ancestors().skip(1);
        for parent in parents.take_while(|parent| parent.starts_with(&self.members.root)) {
            let _ = fs::remove_dir(parent);
        }
        self.members.fill_empty_patterns()?;
        self.update_lock_file();
        Ok(())
    }

    /// While a further member is missing, Cargo cannot check anything.
    fn check_workspace(&self) -> Result {
        if Members::of(&self.members.root)?.missing().next().is_some() {
            return Ok(());
        }
        let workspace = Workspace::load_members(&self.members.root.join("Cargo.toml"))?;
        let has_same_name = |package: &Package| package.name == self.name;
        if self.is_crate_gone && workspace.packages.iter().any(has_same_name) {
            let folder = workspace.name_of(&self.folder);
            bail!(
                "{} is another problem, which is left as it is; \
                 name the one that is gone as {folder}",
                self.name
            );
        }
        if self.is_crate_gone {
            dependents::require_none(&workspace, &self.deleted, &self.name)?;
        }
        Ok(())
    }

    /// Cargo fails here if no member is left or another is missing. Its next run then updates the file.
    fn update_lock_file(&self) {
        if self.members.root.join("Cargo.lock").exists() {
            let mut cargo = CARGO.command();
            cargo.args(["metadata", "--format-version=1", "--offline"]);
            let _ = tool::run(cargo.current_dir(&self.members.root));
        }
    }
}

/// The files that `bundle` may have written for a problem.
fn bundles(target_folder: &Path, problem: &str) -> [PathBuf; 3] {
    Format::ALL.map(|format| submit_folder(target_folder).join(format.file_name(problem)))
}

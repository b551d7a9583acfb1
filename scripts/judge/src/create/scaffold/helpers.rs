//! Adds helper programs to a problem, as Cargo examples made from templates.

use std::fs;
use std::path::{Path, PathBuf};

use super::libraries::{self, TESTKIT};
use super::{entry_named, ON_STD};
use crate::base::{text, Result};
use crate::create::changes::{self, Changes};
use crate::project::manifest::quoted;
use crate::project::{Problem, Role, Workspace, COMMON_IO, JUDGE_TABLE};

pub const GENERATOR: HelperTemplate = HelperTemplate {
    role: Role::Generator,
    on_library: include_str!("templates/generator.rs"),
    on_std: include_str!("templates/generator_on_std.rs"),
};
pub const NAIVE: HelperTemplate = HelperTemplate {
    role: Role::Naive,
    on_library: include_str!("templates/naive.rs"),
    on_std: ON_STD,
};
pub const CHECKER: HelperTemplate = HelperTemplate {
    role: Role::Checker,
    on_library: include_str!("templates/checker.rs"),
    on_std: include_str!("templates/checker_on_std.rs"),
};
pub const INTERACTOR: HelperTemplate = HelperTemplate {
    role: Role::Interactor,
    on_library: include_str!("templates/interactor.rs"),
    on_std: include_str!("templates/interactor_on_std.rs"),
};

#[derive(Clone, Copy, PartialEq)]
pub struct HelperTemplate {
    pub role: Role,
    /// The text for a crate that has the helper's library: common-io for a naive solution, testkit for the rest.
    on_library: &'static str,
    on_std: &'static str,
}

impl HelperTemplate {
    /// Whether the problem lacks this helper's key, or names an example whose file is gone.
    pub fn is_missing_from(&self, problem: &Problem) -> bool {
        let example = problem.helper_target(self.role);
        problem.helper_path(self.role).is_none()
            || example.is_some_and(|lost| !changes::exists(&lost.source))
    }

    /// The helper's file, if that still holds the template, even with CRLF or a BOM.
    pub fn unedited_file<'a>(&self, problem: &'a Problem) -> Option<&'a Path> {
        let file = problem.helper_path(self.role)?;
        let saved = text::normalize(&fs::read_to_string(file).ok()?);
        let is_unchanged = |text: &&str| saved.lines().eq(text.lines());
        [self.on_library, self.on_std]
            .iter()
            .any(is_unchanged)
            .then_some(file)
    }
}

/// Makes each helper's file, names it in the manifest, and checks the result. Returns the files.
pub fn add_helpers(
    problem: &Problem,
    helpers: &[HelperTemplate],
    changes: &mut Changes,
) -> Result<Vec<PathBuf>> {
    let (workspace, package) = (problem.workspace, problem.package);
    let has_testkit = libraries::is_declared(package, TESTKIT);
    let new_testkit = libraries::source(workspace, TESTKIT, &package.folder)?;
    let new_testkit = new_testkit.filter(|_| !has_testkit && !helpers.is_empty());
    let path_of = |role: Role| format!("judge/{}.rs", role.key());
    let mut files = Vec::new();
    for helper in helpers {
        let has_library = match helper.role {
            Role::Naive => libraries::is_declared(package, COMMON_IO),
            _ => has_testkit || new_testkit.is_some(),
        };
        let lost = problem.helper_path(helper.role).map(Path::to_owned);
        let file = lost.unwrap_or(package.folder.join(path_of(helper.role)));
        changes.create(
            &file,
            if has_library {
                helper.on_library
            } else {
                helper.on_std
            },
        )?;
        files.push(file);
    }
    changes.edit_manifest(&package.manifest, |manifest| {
        if let Some(source) = &new_testkit {
            manifest.set("dev-dependencies", TESTKIT, source)?;
        }
        let roles = helpers.iter().map(|helper| helper.role);
        for role in roles.filter(|&role| problem.helper_path(role).is_none()) {
            let name = quoted(&format!("{}-{}", package.name, role.key()));
            manifest.set(JUDGE_TABLE, role.key(), &name)?;
            manifest.append(&[
                "[[example]]".to_owned(),
                format!("name = {name}"),
                format!("path = {}", quoted(&path_of(role))),
            ]);
        }
        Ok(())
    })?;

    if new_testkit.is_some() {
        let entry = entry_named(Workspace::load_members(&workspace.manifest)?, problem.name)?;
        libraries::refuse_registry(workspace, entry.package(), TESTKIT)?;
    }

    // Loading the workspace also fetches the dependencies, and updates the lock file.
    changes.will_write(&workspace.lock_file())?;
    Problem::load(
        &entry_named(Workspace::load(&workspace.manifest)?, problem.name)?,
        None,
    )?;
    Ok(files)
}

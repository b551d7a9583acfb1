//! Adds helper programs to a problem, as Cargo examples made from templates.

use std::fs;
use std::path::{Path, PathBuf};

use super::libraries::{self, TESTKIT};
use super::{problem_named, JUDGE_TABLE, ON_STD};
use crate::base::{text, Result};
use crate::create::changes::{self, Changes};
use crate::create::manifest::{quoted, Manifest};
use crate::project::{Package, Problem, Role, Workspace, COMMON_IO};

pub const GENERATOR: HelperTemplate = HelperTemplate {
    role: Role::Generator,
    text: include_str!("templates/generator.rs"),
};
pub const NAIVE: HelperTemplate = HelperTemplate {
    role: Role::Naive,
    text: include_str!("templates/naive.rs"),
};
pub const INTERACTOR: HelperTemplate = HelperTemplate {
    role: Role::Interactor,
    text: include_str!("templates/interactor.rs"),
};

#[derive(Clone, Copy)]
pub struct HelperTemplate {
    role: Role,
    text: &'static str,
}

impl HelperTemplate {
    /// Whether the manifest lacks this helper's key, or names an example whose file is gone.
    pub fn is_missing_from(&self, package: &Package) -> bool {
        !package.has_helper(self.role)
            || self
                .file_in(package)
                .is_some_and(|file| !changes::exists(file))
    }

    /// The helper's file, if that still holds the template, even with CRLF or a BOM.
    pub fn unedited_file<'a>(&self, package: &'a Package) -> Option<&'a Path> {
        let file = self.file_in(package)?;
        let saved = text::normalize(&fs::read_to_string(file).ok()?);
        saved
            .lines()
            .eq(self.text_for(package).lines())
            .then_some(file)
    }

    fn text_for(&self, package: &Package) -> &'static str {
        if self.role == Role::Naive && !libraries::is_declared(package, COMMON_IO) {
            ON_STD
        } else {
            self.text
        }
    }

    fn file_in<'a>(&self, package: &'a Package) -> Option<&'a Path> {
        Some(&package.helper_example(self.role)?.source)
    }
}

/// Makes each helper's file, names it in the manifest, and checks the result. Returns the files.
pub fn add_helpers(
    workspace: &Workspace,
    package: &Package,
    helpers: &[HelperTemplate],
    changes: &mut Changes,
) -> Result<Vec<PathBuf>> {
    let has_testkit = libraries::is_declared(package, TESTKIT);
    let testkit = (!has_testkit && !helpers.is_empty())
        .then(|| libraries::source(workspace, TESTKIT, package.folder()));
    let testkit = testkit.transpose()?;
    let path_of = |helper: &HelperTemplate| format!("judge/{}.rs", helper.role.key());
    let file_of = |helper: &HelperTemplate| match helper.file_in(package) {
        Some(lost) => lost.to_owned(),
        None => package.folder().join(path_of(helper)),
    };
    let files: Vec<_> = helpers.iter().map(file_of).collect();
    for (helper, file) in helpers.iter().zip(&files) {
        changes.create(file, helper.text_for(package))?;
    }
    Manifest::edit(&package.manifest, changes, |manifest| {
        if let Some(source) = &testkit {
            manifest.set("dev-dependencies", TESTKIT, source)?;
        }
        for helper in helpers
            .iter()
            .filter(|helper| !package.has_helper(helper.role))
        {
            let name = quoted(&format!("{}-{}", package.name, helper.role.key()));
            manifest.set(JUDGE_TABLE, helper.role.key(), &name)?;
            manifest.append(&[
                "[[example]]".to_owned(),
                format!("name = {name}"),
                format!("path = {}", quoted(&path_of(helper))),
            ]);
        }
        Ok(())
    })?;

    if testkit.is_some() {
        let workspace = Workspace::load_members()?;
        libraries::refuse_registry(
            &workspace,
            problem_named(&workspace, &package.name)?,
            TESTKIT,
        )?;
    }

    // Loading the workspace also fetches the dependencies, and updates the lock file.
    changes.will_write(&workspace.lock_file())?;
    let workspace = Workspace::load()?;
    Problem::load(&workspace, problem_named(&workspace, &package.name)?)?;
    Ok(files)
}

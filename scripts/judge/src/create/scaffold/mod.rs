//! Makes a problem's crate and its helper programs from templates.

mod libraries;
mod manifest;
mod member;
pub mod names;

use std::fs;
use std::path::{Path, PathBuf};

use super::changes::{self, Changes};
use crate::base::{error, text, At, Json, Result};
use crate::project::{Judge, Package, Problem, Workspace};
use libraries::{COMMON_IO, TESTKIT};
use manifest::{quoted, Manifest};
pub use member::is_unfinished;

const JUDGE_TABLE: &str = "package.metadata.judge";

pub const GENERATOR: Helper = Helper {
    key: "generator",
    template: include_str!("templates/generator.rs"),
};
pub const NAIVE: Helper = Helper {
    key: "naive",
    template: include_str!("templates/naive.rs"),
};
pub const INTERACTOR: Helper = Helper {
    key: "interactor",
    template: include_str!("templates/interactor.rs"),
};

#[derive(Clone, Copy)]
pub struct Helper {
    key: &'static str,
    template: &'static str,
}

impl Helper {
    /// Whether the manifest lacks this helper's key, or names a file that is gone.
    pub fn is_missing_from(&self, package: &Package) -> bool {
        !self.is_named_by(package) || self.file_in(package).is_some_and(|it| !changes::exists(it))
    }

    /// Whether `file` still holds this helper's template, even with CRLF or a BOM.
    pub fn is_template(&self, file: &Path) -> bool {
        let text = fs::read_to_string(file).unwrap_or_default();
        text.trim_start_matches('\u{feff}')
            .lines()
            .eq(self.template.lines())
    }

    fn is_named_by(&self, package: &Package) -> bool {
        package.judge_table[self.key] != Json::Null
    }

    fn file_in<'a>(&self, package: &'a Package) -> Option<&'a Path> {
        let name = package.judge_table[self.key].as_str()?;
        let example = package.targets_of("example").find(|it| it.name == name)?;
        Some(&example.source)
    }
}

/// A problem to be made.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub name: &'a str,
    pub judge: &'static Judge,
    pub helpers: &'a [Helper],
    pub info: &'a ProblemInfo,
}

impl Plan<'_> {
    /// The page's texts go into plain comments of one line, where they mean nothing even to rustdoc.
    fn heading(&self) -> String {
        let texts = self.info.title.iter().chain(&self.info.url);
        let comments = String::from_iter(texts.map(|it| format!("// {}\n", text::printable(it))));
        format!("//! The solution to `{}`.\n{comments}\n", self.name)
    }
}

/// What is known from a problem's page. The texts may be anything at all.
#[derive(Default)]
pub struct ProblemInfo {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
}

/// Makes the crate, its workspace entry and its folder of cases, or what a killed run has left undone.
/// Returns the Rust files, the solution first.
pub fn create(workspace: &Workspace, plan: &Plan, changes: &mut Changes) -> Result<Vec<PathBuf>> {
    names::require_plain(plan.name)?;
    if !is_unfinished(workspace, plan) {
        names::require_free(workspace, plan.name)?;
    }
    let folder = workspace.folder_for(plan.name);
    let common_io = libraries::source(workspace, COMMON_IO, &folder)?;
    member::add(workspace, plan, changes)?;

    let (solution, info) = (folder.join("src/main.rs"), plan.info);
    let text = |text: &Option<String>| text.as_deref().map(quoted);
    let number = |number: Option<u64>| number.map(|it| it.to_string());
    let judges = format!("[{}]", quoted(plan.judge.name));
    let keys = [
        ("package", "description", text(&info.title)),
        ("package", "homepage", text(&info.url)),
        ("dependencies", COMMON_IO, Some(common_io)),
        (JUDGE_TABLE, "judges", Some(judges)),
        (JUDGE_TABLE, "time-limit-ms", number(info.time_limit_ms)),
        (JUDGE_TABLE, "memory-limit-mb", number(info.memory_limit_mb)),
    ];
    edit(&folder.join("Cargo.toml"), changes, |manifest| {
        for (table, key, value) in keys {
            if let Some(value) = value {
                manifest.set(table, key, &value)?;
            }
        }
        Ok(())
    })?;
    changes.ensure_folder(&workspace.cases_folder(plan.name))?;

    let workspace = Workspace::load_members()?;
    let package = problem_named(&workspace, plan.name)?;
    libraries::refuse_registry(&workspace, package, COMMON_IO)?;
    let mut missing = plan.helpers.to_vec();
    missing.retain(|helper| helper.is_missing_from(package));
    let helpers = add_helpers(&workspace, package, &missing, changes)?;
    Ok([solution].into_iter().chain(helpers).collect())
}

/// Makes each helper's file, names it in the manifest, and checks the result. Returns the files.
pub fn add_helpers(
    workspace: &Workspace,
    package: &Package,
    helpers: &[Helper],
    changes: &mut Changes,
) -> Result<Vec<PathBuf>> {
    let has_testkit = package.declared.iter().any(|it| it.package == TESTKIT);
    let testkit = (!has_testkit && !helpers.is_empty())
        .then(|| libraries::source(workspace, TESTKIT, package.folder()));
    let testkit = testkit.transpose()?;
    let path_of = |helper: &Helper| format!("judge/{}.rs", helper.key);
    let file_of = |helper: &Helper| match helper.file_in(package) {
        Some(lost) => lost.to_owned(),
        None => package.folder().join(path_of(helper)),
    };
    let files = Vec::from_iter(helpers.iter().map(file_of));
    for (helper, file) in helpers.iter().zip(&files) {
        changes.create(file, helper.template)?;
    }
    edit(&package.manifest, changes, |manifest| {
        if let Some(source) = &testkit {
            manifest.set("dev-dependencies", TESTKIT, source)?;
        }
        for helper in helpers.iter().filter(|helper| !helper.is_named_by(package)) {
            let name = quoted(&format!("{}-{}", package.name, helper.key));
            manifest.set(JUDGE_TABLE, helper.key, &name)?;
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

fn problem_named<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a Package> {
    let found = workspace.problems().find(|package| package.name == name);
    let left_out = error!(
        "Cargo does not take `{name}` as a member: \
         this needs a [workspace] table that does not exclude it"
    );
    found.ok_or(left_out).at(&workspace.manifest())
}

fn edit(path: &Path, changes: &mut Changes, work: impl FnOnce(&mut Manifest) -> Result) -> Result {
    let mut manifest = Manifest::new(&fs::read_to_string(path).at(path)?);
    work(&mut manifest).at(path)?;
    changes.replace(path, manifest.text())
}

//! Makes a problem's crate and its helper programs from templates.

mod defaults;
mod helpers;
mod libraries;
mod member;
pub mod names;
mod place;

use std::fs;
use std::path::{Path, PathBuf};

use super::changes::Changes;
use crate::base::{error, text, At, Result};
use crate::project::manifest::quoted;
use crate::project::{Edition, Entry, Judge, Problem, Workspace, COMMON_IO, JUDGE_TABLE};
use defaults::Defaults;
pub use helpers::{add_helpers, HelperTemplate, CHECKER, GENERATOR, INTERACTOR, NAIVE};
pub use libraries::TESTKIT;
pub use member::is_unfinished;
pub use place::contest_here;

/// The template for a solution, or a naive one, in a crate that does not depend on common-io.
const ON_STD: &str = include_str!("templates/on_std.rs");

/// The C++ files of the example for a task that wants functions.
const FUNCTION_FILES: [(&str, &str); 3] = [
    ("judge/adapter.cpp", include_str!("templates/adapter.cpp")),
    ("judge/grader.cpp", include_str!("templates/grader.cpp")),
    ("judge/task.h", include_str!("templates/task.h")),
];

/// The name of a case that each example passes, since all of them sum some numbers.
pub const EXAMPLE_CASE: &str = "example";

/// A problem to be made.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub name: &'a str,
    /// The crate's folder within the workspace, if the user has chosen one.
    pub folder: Option<&'a str>,
    pub judges: &'a [&'static Judge],
    /// This file replaces the workspace's template.
    pub template: Option<&'a Path>,
    pub helpers: &'a [HelperTemplate],
    pub wants_functions: bool,
    pub info: &'a ProblemInfo,
}

impl Plan<'_> {
    fn folder_in(&self, workspace: &Workspace) -> PathBuf {
        match self.folder {
            Some(folder) => workspace.root.join(folder),
            None => place::usual_parent(workspace).join(self.name),
        }
    }

    fn edition(&self) -> Edition {
        let required = self.judges.iter().map(|judge| judge.oldest_edition);
        required.fold(self.info.edition.unwrap_or(Edition::Rust2021), Edition::max)
    }

    /// The workspace's `rust-version` is the best guess for a site whose Rust is unknown. For any other, it
    /// would only keep the solution from what the judge has.
    fn keeps_rust_version(&self) -> bool {
        self.edition() <= Edition::Rust2021
            && self
                .judges
                .iter()
                .any(|judge| judge.stands_for_other_sites())
    }

    /// The page's texts go into plain comments of one line, where they mean nothing even to rustdoc.
    fn heading(&self) -> String {
        let texts = self.info.title.iter().chain(&self.info.url);
        let comments: String = texts
            .map(|line| format!("// {}\n", text::printable(line)))
            .collect();
        format!("//! The solution to `{}`.\n{comments}\n", self.name)
    }

    /// The text of `main.rs`. A template of the user's gets no heading.
    fn solution(&self, defaults: &Defaults) -> Result<String> {
        let requirement = self.info.file_requirement();
        let note = requirement.map_or(String::new(), |requirement| {
            format!("// On the judge, {requirement}.\n\n")
        });
        let of_workspace = defaults.template.as_deref().filter(|_| !self.is_example());
        if let Some(path) = self.template.or(of_workspace) {
            let template = fs::read_to_string(path)
                .map_err(|cause| error!("cannot read the template: {cause}"));
            return Ok(note + &text::normalize(&template.at(path)?));
        }
        let template = match (
            self.helpers.contains(&INTERACTOR),
            defaults.has_common_io() && note.is_empty(),
        ) {
            _ if self.wants_functions => include_str!("templates/functions.rs"),
            (true, true) => include_str!("templates/interactive.rs"),
            (true, false) => include_str!("templates/interactive_on_std.rs"),
            (false, true) => include_str!("templates/main.rs"),
            (false, false) => &self.info.template_on_std(),
        };
        Ok(self.heading() + &note + template)
    }

    /// Whether the problem starts as a working example, with a case. One with functions, a checker or an
    /// interactor does, unless it has the user's template or an imported page's samples.
    fn is_example(&self) -> bool {
        let has_validator = self.helpers.contains(&CHECKER) || self.helpers.contains(&INTERACTOR);
        (self.wants_functions || has_validator) && self.template.is_none() && !self.info.is_imported
    }

    /// The keys of the `judge` table, each with its value in TOML if it has one.
    fn settings(&self, defaults: &Defaults) -> [(&'static str, Option<String>); 8] {
        let number = |number: Option<u64>| number.map(|number| number.to_string());
        let [adapter, grader, _] =
            FUNCTION_FILES.map(|(path, _)| self.wants_functions.then(|| quoted(path)));
        [
            (
                "judges",
                list_of(self.judges.iter().map(|judge| judge.name)),
            ),
            ("time-limit-ms", number(self.info.time_limit_ms)),
            ("memory-limit-mb", number(self.info.memory_limit_mb)),
            ("input-file", self.info.input_file.as_deref().map(quoted)),
            ("output-file", self.info.output_file.as_deref().map(quoted)),
            ("site-crates", list_of(&defaults.site_crates)),
            ("adapter", adapter),
            ("grader", grader),
        ]
    }
}

/// The names as an array in TOML, if there are any.
fn list_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let names: Vec<String> = names
        .into_iter()
        .map(|name| quoted(name.as_ref()))
        .collect();
    (!names.is_empty()).then(|| format!("[{}]", names.join(", ")))
}

/// What is known from a problem's page. The texts may be anything at all.
#[derive(Default)]
pub struct ProblemInfo {
    pub is_imported: bool,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    /// The only edition that the site takes, if it is no judge of the tool's.
    pub edition: Option<Edition>,
    /// The file that the judge has in place of stdin.
    pub input_file: Option<String>,
    /// The file that the judge has in place of stdout.
    pub output_file: Option<String>,
}

impl ProblemInfo {
    /// The template, with the judge's files in place of the streams.
    fn template_on_std(&self) -> String {
        let mut text = ON_STD.to_owned();
        if let Some(name) = &self.output_file {
            let write = format!("std::fs::write({name:?}, format!(\"{{sum}}\\n\")).unwrap()");
            text = text.replace("println!(\"{sum}\")", &write);
        }
        if let Some(name) = &self.input_file {
            text = text.replacen(
                "io::stdin()",
                &format!("std::fs::File::open({name:?}).unwrap()"),
                1,
            );
        }
        text
    }

    /// A clause that names the files which the solution must use, if there are any.
    pub fn file_requirement(&self) -> Option<String> {
        let input = self.input_file.iter().map(|file| format!("read {file}"));
        let output = self.output_file.iter().map(|file| format!("write {file}"));
        let actions = text::printable(input.chain(output).collect::<Vec<_>>().join(" and "));
        (!actions.is_empty()).then(|| format!("the solution must {actions}"))
    }
}

/// Makes the crate, its workspace entry and its folder of cases, or what a killed run has left undone.
/// Returns the source files, the solution first.
pub fn create(workspace: &Workspace, plan: &Plan, changes: &mut Changes) -> Result<Vec<PathBuf>> {
    names::require_plain(plan.name)?;
    if !is_unfinished(workspace, plan) {
        names::require_free(workspace, plan)?;
    }
    let (folder, info) = (plan.folder_in(workspace), plan.info);
    let defaults = Defaults::of(workspace, plan.judges)?;
    let mut keys = vec![
        ("package", "description", info.title.as_deref().map(quoted)),
        ("package", "homepage", info.url.as_deref().map(quoted)),
    ];
    keys.extend(
        plan.settings(&defaults)
            .map(|(key, value)| (JUDGE_TABLE, key, value)),
    );
    for library in defaults.dependencies.iter().chain(&defaults.site_crates) {
        keys.push((
            "dependencies",
            library,
            Some(libraries::required_source(workspace, library, &folder)?),
        ));
    }

    member::add(workspace, plan, &plan.solution(&defaults)?, changes)?;
    let mut files = vec![folder.join("src/main.rs")];
    for (path, text) in FUNCTION_FILES.into_iter().filter(|_| plan.wants_functions) {
        changes.create(&folder.join(path), text)?;
        files.push(folder.join(path));
    }
    changes.edit_manifest(&folder.join("Cargo.toml"), |manifest| {
        for (table, key, value) in keys {
            if let Some(value) = value {
                manifest.set(table, key, &value)?;
            }
        }
        Ok(())
    })?;
    let cases_folder = workspace.cases_folder(plan.name);
    changes.ensure_folder(&cases_folder)?;
    if plan.is_example() {
        changes.create(
            &cases_folder.join(format!("{EXAMPLE_CASE}.in")),
            "3\n1 2 3\n",
        )?;
        changes.create(&cases_folder.join(format!("{EXAMPLE_CASE}.out")), "6\n")?;
    }

    let entry = entry_named(Workspace::load_members(&workspace.manifest)?, plan.name)?;
    libraries::refuse_registry(workspace, entry.package(), COMMON_IO)?;
    let (problem, mut missing) = (Problem::read(&entry)?, plan.helpers.to_vec());
    missing.retain(|helper| helper.is_missing_from(&problem));
    files.extend(add_helpers(&problem, &missing, changes)?);
    Ok(files)
}

/// The problem that has the crate `name`.
pub fn entry_named(workspace: Workspace, name: &str) -> Result<Entry> {
    let left_out = error!(
        "{}: Cargo does not take `{name}` as a member: \
         this needs a [workspace] table that does not exclude it",
        workspace.manifest.display()
    );
    let mut entries = Entry::all_in(workspace).into_iter();
    entries
        .find(|entry| entry.is_crate && entry.name == name)
        .ok_or(left_out)
}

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
use super::manifest::{quoted, Manifest};
use crate::base::{error, text, At, Result};
use crate::project::{Edition, Judge, Package, Workspace, COMMON_IO};
use defaults::Defaults;
pub use helpers::{add_helpers, HelperTemplate, GENERATOR, INTERACTOR, NAIVE};
pub use member::is_unfinished;
pub use place::contest_here;

const JUDGE_TABLE: &str = "package.metadata.judge";

/// The template for a solution, or a naive one, in a crate that does not depend on common-io.
const ON_STD: &str = include_str!("templates/on_std.rs");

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
        if let Some(path) = self.template.or(defaults.template.as_deref()) {
            let template = fs::read_to_string(path)
                .map_err(|cause| error!("cannot read the template: {cause}"));
            return Ok(note + &text::normalize(&template.at(path)?));
        }
        let template = if defaults.dependencies.contains(&COMMON_IO) && note.is_empty() {
            include_str!("templates/main.rs").to_owned()
        } else {
            self.info.template_on_std()
        };
        Ok(self.heading() + &note + &template)
    }
}

/// What is known from a problem's page. The texts may be anything at all.
#[derive(Default)]
pub struct ProblemInfo {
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
/// Returns the Rust files, the solution first.
pub fn create(workspace: &Workspace, plan: &Plan, changes: &mut Changes) -> Result<Vec<PathBuf>> {
    names::require_plain(plan.name)?;
    if !is_unfinished(workspace, plan) {
        names::require_free(workspace, plan)?;
    }
    let (folder, info) = (plan.folder_in(workspace), plan.info);
    let defaults = Defaults::of(workspace)?;
    let text = |text: &Option<String>| text.as_deref().map(quoted);
    let number = |number: Option<u64>| number.map(|number| number.to_string());
    let judges: Vec<_> = plan.judges.iter().map(|judge| quoted(judge.name)).collect();
    let mut keys = vec![
        ("package", "description", text(&info.title)),
        ("package", "homepage", text(&info.url)),
        (
            JUDGE_TABLE,
            "judges",
            Some(format!("[{}]", judges.join(", "))),
        ),
        (JUDGE_TABLE, "time-limit-ms", number(info.time_limit_ms)),
        (JUDGE_TABLE, "memory-limit-mb", number(info.memory_limit_mb)),
        (JUDGE_TABLE, "input-file", text(&info.input_file)),
        (JUDGE_TABLE, "output-file", text(&info.output_file)),
    ];
    for library in &defaults.dependencies {
        keys.push((
            "dependencies",
            library,
            Some(libraries::source(workspace, library, &folder)?),
        ));
    }

    member::add(workspace, plan, &plan.solution(&defaults)?, changes)?;
    Manifest::edit(&folder.join("Cargo.toml"), changes, |manifest| {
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
    Ok([folder.join("src/main.rs")]
        .into_iter()
        .chain(helpers)
        .collect())
}

fn problem_named<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a Package> {
    let found = workspace.problems().find(|package| package.name == name);
    let left_out = error!(
        "Cargo does not take `{name}` as a member: \
         this needs a [workspace] table that does not exclude it"
    );
    found.ok_or(left_out).at(&workspace.manifest())
}

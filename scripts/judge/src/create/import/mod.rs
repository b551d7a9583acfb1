//! Turns a problem's page into a crate with samples.

pub mod http;
mod naming;
mod page;

use std::path::PathBuf;

use super::changes::Changes;
use super::saving::{self, NewCase, Saved};
use super::scaffold::{self, names, Plan, Statement, INTERACTOR};
use crate::base::{text, Result};
use crate::project::{cases, Case, Judge, Package, Workspace};
use naming::Naming;
pub use page::Page;

pub struct Imported {
    pub name: String,
    pub judge: &'static Judge,
    /// The Rust files that were made: none, if the problem was there.
    pub files: Vec<PathBuf>,
    pub samples: Vec<(Case, Saved)>,
}

/// Makes the problem unless the workspace has it, and adds the samples that it lacks.
pub fn import(workspace: &Workspace, page: &Page, changes: &mut Changes) -> Result<Imported> {
    let statement = &page.statement;
    let Naming {
        judge,
        mut name,
        is_numbered,
    } = Naming::of(statement);
    let is_the_same =
        |package: &&Package| is_numbered && package.name == name || is_from(package, statement);
    let mut files = Vec::new();
    if let Some(known) = workspace.problems().find(is_the_same) {
        name = known.name.clone();
    } else {
        if !is_numbered {
            name = free_name(workspace, &name);
        }
        let helpers = Vec::from_iter(page.is_interactive.then_some(INTERACTOR));
        files = scaffold::create(
            workspace,
            &Plan {
                name: &name,
                judge,
                helpers: &helpers,
                statement,
            },
            changes,
        )?;
    }
    let folder = workspace.cases_folder(&name);
    // Those of an interactive problem are there to be edited, and would then not be recognised.
    let has_its_samples = page.is_interactive && !cases::list(&folder)?.cases.is_empty();
    let samples = page
        .samples
        .iter()
        .filter(|_| !has_its_samples)
        .map(|sample| NewCase {
            input: sample.input.as_bytes(),
            answer: Some(sample.output.as_bytes()),
        });
    let samples = saving::save(
        &folder,
        &Vec::from_iter(samples),
        |number| format!("sample-{number}"),
        changes,
    )?;
    Ok(Imported {
        name,
        judge,
        files,
        samples,
    })
}

/// Titles repeat from contest to contest, and some contests have one URL for all their problems.
fn is_from(package: &Package, Statement { title, url, .. }: &Statement) -> bool {
    let [title, url] = [title, url].map(|text| text.as_ref().map(text::printable));
    (title.is_some() || url.is_some()) && package.description == title && package.homepage == url
}

/// `name`, with a number after it if need be. Cases that a deleted crate has left take a name too.
fn free_name(workspace: &Workspace, name: &str) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let is_free = |name: &String| {
        names::require_free(workspace, name).is_ok() && !workspace.cases_folder(name).exists()
    };
    [name.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default()
}

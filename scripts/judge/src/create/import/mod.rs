//! Turns a problem's page into a crate with samples.

mod address;
pub mod http;
mod loopback;
mod naming;
mod page;

use std::path::PathBuf;

use super::changes::Changes;
use super::saving::{self, Saved};
use super::scaffold::{self, names, Plan, ProblemInfo, INTERACTOR};
use crate::base::{text, Result};
use crate::project::{cases, Case, Judge, Package, Workspace};
pub use loopback::Loopback;
use naming::Naming;
pub use page::Page;

pub struct Imported {
    pub name: String,
    pub judge: &'static Judge,
    /// The Rust files that were made. There are none if the problem was already there.
    pub files: Vec<PathBuf>,
    pub samples: Vec<(Case, Saved)>,
}

/// Makes the problem unless the workspace has it, and adds the samples that it lacks.
pub fn import(workspace: &Workspace, page: &Page, changes: &mut Changes) -> Result<Imported> {
    let info = &page.info;
    let naming = Naming::of(info);
    let judge = naming.judge;
    let interactor = page.is_interactive.then_some(INTERACTOR);
    let plan = Plan {
        name: &naming.name,
        folder: None,
        judges: &[judge],
        template: None,
        helpers: interactor.as_slice(),
        wants_functions: false,
        info,
    };
    let known = workspace.problems().find(|package| is_from(package, info));
    let known = known.or_else(|| {
        workspace
            .problems()
            .find(|problem| is_same_problem(problem, &naming))
    });
    let name = match known {
        Some(known) => known.name.clone(),
        None if naming.is_unique => naming.name.clone(),
        None => free_name(workspace, plan),
    };
    let plan = Plan {
        name: &name,
        ..plan
    };
    let is_resumed = scaffold::is_unfinished(workspace, &plan);
    let files = match known {
        Some(_) if !is_resumed => Vec::new(),
        _ => scaffold::create(workspace, &plan, changes)?,
    };
    let folder = workspace.cases_folder(&name);
    // The user edits an interactive problem's samples, so they would look new on a second import.
    let has_its_samples =
        page.is_interactive && !is_resumed && !cases::list(&folder)?.cases.is_empty();
    let samples = if has_its_samples { &[] } else { &*page.samples };
    let samples = saving::save(&folder, samples, saving::sample_name, changes)?;
    Ok(Imported {
        name,
        judge,
        files,
        samples,
    })
}

/// Both the title and the URL must match: titles repeat, and some contests have only one URL.
fn is_from(package: &Package, ProblemInfo { title, url, .. }: &ProblemInfo) -> bool {
    let [title, url] = [title, url].map(|text| text.as_ref().map(text::printable));
    (title.is_some() || url.is_some()) && package.description == title && package.homepage == url
}

/// Whether `package` has the problem's unique name, or came from another page of that problem. So a
/// problem is recognised whatever it was named when it was imported.
fn is_same_problem(package: &Package, naming: &Naming) -> bool {
    if !naming.is_unique {
        return false;
    }
    let own = Naming::of(&ProblemInfo {
        title: package.description.clone(),
        url: package.homepage.clone(),
        ..ProblemInfo::default()
    });
    package.name == naming.name || own.is_unique && own.name == naming.name
}

/// The planned name, with a number after it if need be. Cases that a deleted crate has left take a name too.
fn free_name(workspace: &Workspace, plan: Plan) -> String {
    let numbered = (2..).map(|number| format!("{}-{number}", plan.name));
    let is_free = |name: &String| {
        let plan = &Plan { name, ..plan };
        names::require_free(workspace, plan).is_ok() && !workspace.cases_folder(name).exists()
            || scaffold::is_unfinished(workspace, plan)
    };
    let mut candidates = [plan.name.to_owned()].into_iter().chain(numbered);
    candidates.find(is_free).unwrap_or_default()
}

//! Which problems and cases a call is about.

use std::env;
use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::flags::{self, BIN};
use super::{console, report};
use crate::base::{bail, unknown, Result};
use crate::create::scaffold::contest_here;
use crate::project::{cases, Case, Judge, Package, Problem, Workspace};

/// Returns the problems that are named, or else the one whose folder the user stands in, or else
/// all that list `judge`. In a contest's folder, only that contest's problems are returned.
pub fn select<'a>(
    workspace: &'a Workspace,
    names: &[String],
    judge: Option<&Judge>,
) -> Result<Vec<&'a Package>> {
    if !names.is_empty() {
        return names.iter().map(|name| named(workspace, name)).collect();
    }
    if let Some(package) = around_here(workspace) {
        return Ok(vec![package]);
    }
    // A problem whose table is wrong stays in, to be reported.
    let is_wanted = |package: &&Package| match (judge, Problem::load(workspace, package)) {
        (Some(judge), Ok(problem)) => problem.lists(judge),
        _ => true,
    };
    let contest = contest_here(workspace);
    let is_in_contest = |package: &&Package| {
        contest
            .iter()
            .all(|folder| package.folder().starts_with(folder))
    };
    let all: Vec<_> = workspace
        .problems()
        .filter(is_in_contest)
        .filter(is_wanted)
        .collect();
    match judge {
        _ if !all.is_empty() => Ok(all),
        Some(judge) => bail!("no problem lists the judge `{}`", judge.name),
        None => bail!(
            "no member of {} has a [package.metadata.judge] table; `{}` makes one",
            workspace.root.display(),
            report::command_line(["new", "NAME"])
        ),
    }
}

/// Refuses each of `flags` unless exactly one problem is selected.
pub fn require_one_problem(arguments: &Arguments, flags: &[Flag], packages: &[&Package]) -> Result {
    for flag in flags.iter().filter(|flag| arguments.has(flag)) {
        only_one(flag.name(), packages)?;
    }
    Ok(())
}

/// Loads the one problem that `command` is about, with the solution that `--bin` names, and for `--judge`.
pub fn one_problem<'a>(
    command: &str,
    workspace: &'a Workspace,
    arguments: &Arguments,
) -> Result<Problem<'a>> {
    let packages = select(workspace, &arguments.positional, None)?;
    let package = only_one(&format!("`{command}`"), &packages)?;
    let judge = flags::judge(arguments)?;
    Problem::load_with_binary(workspace, package, arguments.value(&BIN))?.with_judge(judge)
}

/// Returns the only selected problem. `what` names the command or flag that needs exactly one.
fn only_one<'a>(what: &str, packages: &[&'a Package]) -> Result<&'a Package> {
    if let [package] = packages {
        return Ok(package);
    }
    let names: Vec<_> = packages
        .iter()
        .map(|package| package.name.as_str())
        .collect();
    bail!("{what} needs one problem: name one of {}", names.join(", "))
}

/// Finds a problem by its name, or by its folder, which is what a shell completes. The folder's path may
/// also start at the workspace's root, as it does for `new`.
pub fn named<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a Package> {
    let by_name = workspace
        .problems()
        .find(|problem| problem.name == name.trim_end_matches('/'));
    let by_folder = || owner_of(workspace, &Path::new(name).canonicalize().ok()?);
    let known = workspace.problems().map(|package| &*package.name);
    by_name
        .or_else(by_folder)
        .or_else(|| owner_of(workspace, &workspace.root.join(name)))
        .ok_or_else(|| unknown("problem", name, known))
}

/// The problem whose folder the user stands in.
fn around_here(workspace: &Workspace) -> Option<&Package> {
    let here = env::current_dir().ok()?;
    here.ancestors()
        .find_map(|folder| owner_of(workspace, folder))
}

/// The problem whose crate or whose cases are in `folder`.
fn owner_of<'a>(workspace: &'a Workspace, folder: &Path) -> Option<&'a Package> {
    workspace.problems().find(|package| {
        package.folder() == folder || workspace.cases_folder(&package.name) == folder
    })
}

/// Finds the cases in `folder`, and warns of the files that only look like cases.
pub fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    let found = cases::find(folder)?;
    for warning in report::missing::strays(&found.strays) {
        console::warning(&warning);
    }
    Ok(found.cases)
}

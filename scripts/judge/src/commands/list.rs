//! `cargo judge list`

use super::arguments::Arguments;
use super::report::{self, layout};
use super::{console, workspace, Status, Subcommand};
use crate::base::{bail, Result};
use crate::project::{cases, Package, Problem, Workspace};

pub const COMMAND: Subcommand = Subcommand {
    name: "list",
    summary: "Show each problem with its judges and its number of cases",
    operands: "",
    about_operands: "A problem that was imported has its title too.",
    flags: &[],
    example: "list",
    run,
};

/// Less of a title than this is not worth showing.
const MIN_TITLE_WIDTH: usize = 12;

fn run(arguments: &Arguments) -> Result<Status> {
    if let Some(word) = arguments.positional.first() {
        bail!("`list` takes no arguments, not `{word}`");
    }
    // Cargo refuses to resolve the dependencies of a workspace that has no members.
    if workspace::load_members()?.problems().next().is_none() {
        let remedy = report::command_line(["new", "NAME"]);
        console::note(&format!(
            "the workspace has no problems yet; `{remedy}` makes one"
        ));
        return Ok(Status::Passed);
    }
    let workspace = Workspace::load()?;
    let mut packages: Vec<_> = workspace.problems().collect();
    packages.sort_by_cached_key(|package| cases::natural_key(&package.name));

    let mut rows = vec![["problem", "judges", "cases"].map(str::to_owned).to_vec()];
    let status = super::for_each(&packages, |package| {
        let cells = judges_and_cases(&workspace, package);
        let [judges, cases] = cells.clone().unwrap_or(["?"; 2].map(str::to_owned));
        rows.push(vec![package.name.clone(), judges, cases]);
        cells.map(|_| Status::Passed)
    });
    add_titles(&mut rows, &packages);
    console::result(&layout::table(&rows, 0)).map(|()| status)
}

fn judges_and_cases(workspace: &Workspace, package: &Package) -> Result<[String; 2]> {
    let problem = Problem::load(workspace, package)?;
    let judges: Vec<_> = problem.judges.iter().map(|judge| judge.name).collect();
    let cases = cases::list(&problem.cases_folder())?.cases;
    let unanswered = cases.iter().filter(|case| problem.cannot_judge(case));
    let count = match unanswered.count() {
        0 => cases.len().to_string(),
        unanswered => format!("{} ({unanswered} with no answer)", cases.len()),
    };
    Ok([judges.join(", "), count])
}

/// Adds a column of titles, cut to the width that the other columns leave.
fn add_titles(rows: &mut [Vec<String>], packages: &[&Package]) {
    let room = layout::room_beside(rows);
    if room < MIN_TITLE_WIDTH || packages.iter().all(|package| package.description.is_none()) {
        return;
    }
    let titles = packages
        .iter()
        .map(|package| package.description.as_deref().unwrap_or_default());
    for (row, title) in rows.iter_mut().zip(["title"].into_iter().chain(titles)) {
        row.push(report::cut(title, room));
    }
}

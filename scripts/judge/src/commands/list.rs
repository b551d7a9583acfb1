//! `cargo judge list`

use super::arguments::Arguments;
use super::report::{self, layout};
use super::selection::nearby;
use super::{console, Status, Subcommand};
use crate::base::{bail, Result};
use crate::project::{cases, Entry, Problem};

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
    let mut entries = nearby::without_tools(nearby::all()?);
    if entries.is_empty() {
        console::note(&nearby::no_problems().0);
        return Ok(Status::Passed);
    }
    entries.sort_by_cached_key(|entry| cases::natural_key(&entry.name));

    let mut rows = vec![["problem", "judges", "cases"].map(str::to_owned).to_vec()];
    let status = super::for_each(&entries, |entry| {
        let cells = judges_and_cases(entry);
        let [judges, cases] = cells.clone().unwrap_or(["?"; 2].map(str::to_owned));
        rows.push(vec![entry.argument.clone(), judges, cases]);
        cells.map(|_| Status::Passed)
    });
    add_titles(&mut rows, &entries);
    console::result(&layout::table(&rows, 0)).map(|()| status)
}

fn judges_and_cases(entry: &Entry) -> Result<[String; 2]> {
    let problem = Problem::read(entry)?;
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
fn add_titles(rows: &mut [Vec<String>], entries: &[Entry]) {
    let titles = entries.iter().map(|entry| {
        let description = entry.package().description.as_deref();
        description.filter(|_| entry.is_crate).unwrap_or_default()
    });
    let room = layout::room_beside(rows);
    if room < MIN_TITLE_WIDTH || titles.clone().all(str::is_empty) {
        return;
    }
    for (row, title) in rows.iter_mut().zip(["title"].into_iter().chain(titles)) {
        row.push(report::cut(title, room));
    }
}

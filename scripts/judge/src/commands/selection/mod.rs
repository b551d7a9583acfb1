//! Which problems and cases a call is about.

mod named;
pub mod nearby;

use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::flags::{self, BIN};
use super::{console, report};
use crate::base::{bail, error, shortened_list, Result};
use crate::project::{cases, Case, Entry, Judge, Problem};
pub use named::find;

/// Returns the problems that are named, or else the [implied](nearby::implied) ones that list `judge`. Each of
/// `single_flags`, and `--bin`, is refused unless there is exactly one.
pub fn select(
    arguments: &Arguments,
    judge: Option<&Judge>,
    single_flags: &[Flag],
) -> Result<Vec<Entry>> {
    let mut entries = candidates(arguments)?;
    let single_flag = single_flags
        .iter()
        .chain([&BIN])
        .find(|flag| arguments.has(flag));
    if arguments.positional.is_empty() && !nearby::is_within(&entries) {
        if single_flag.is_none() && entries.len() > 1 {
            drop_files_without_cases(&mut entries)?;
        }
        judge.map_or(Ok(()), |judge| {
            drop_those_for_other_judges(judge, &mut entries)
        })?;
    }
    match single_flag {
        Some(flag) => only_one(flag.name(), entries, arguments).map(|entry| vec![entry]),
        None => Ok(entries),
    }
}

/// The one problem that `command` is about.
pub fn one(command: &str, arguments: &Arguments) -> Result<Entry> {
    only_one(&format!("`{command}`"), candidates(arguments)?, arguments)
}

/// Loads a problem for the judge that `--judge` names.
pub fn load<'a>(entry: &'a Entry, arguments: &Arguments) -> Result<Problem<'a>> {
    let problem = Problem::load(entry, flags::judge(arguments)?)?;
    if let Some((file, line)) = problem.misplaced_setting {
        let file = report::path(file);
        console::warning(&format!(
            "{file}:{line}: this setting counts only above all code, so it is ignored"
        ));
    }
    Ok(problem)
}

fn candidates(arguments: &Arguments) -> Result<Vec<Entry>> {
    if !arguments.positional.is_empty() {
        return named::all(&arguments.positional);
    }
    let entries = nearby::implied()?;
    match arguments.value(&BIN) {
        // Where each binary is a problem, the flag names one, as it does for Cargo.
        Some(name) if entries.iter().all(|entry| !entry.is_crate) => {
            Ok(vec![find(&entries, name)?])
        }
        _ => Ok(entries),
    }
}

/// Of thousands of old solutions, the user works on those that have cases.
fn drop_files_without_cases(entries: &mut Vec<Entry>) -> Result {
    let example = report::command_line(["add", &entries[0].argument]);
    entries.retain(|entry| entry.is_crate || entry.cases_folder().exists());
    if entries.is_empty() {
        bail!("no problem here has cases yet; name one, as in `{example}`");
    }
    Ok(())
}

fn drop_those_for_other_judges(judge: &Judge, entries: &mut Vec<Entry>) -> Result {
    // A problem whose settings are wrong stays in, to be reported.
    entries.retain(|entry| Problem::read(entry).map_or(true, |problem| problem.lists(judge)));
    if entries.is_empty() {
        bail!("no problem lists the judge `{}`", judge.name);
    }
    Ok(())
}

/// `what` names the command or flag that needs exactly one problem.
fn only_one(what: &str, entries: Vec<Entry>, arguments: &Arguments) -> Result<Entry> {
    match <[Entry; 1]>::try_from(entries) {
        Ok([entry]) => entry.with_binary(arguments.value(&BIN)),
        Err(entries) => {
            let names: Vec<&str> = entries
                .iter()
                .map(|entry| entry.argument.as_str())
                .collect();
            bail!(
                "{what} needs one problem: name one of {}",
                shortened_list(&names)
            )
        }
    }
}

/// Finds the cases in the `chosen` folder, or else the problem's own. Warns of the files that only look like
/// cases.
pub fn find_cases(problem: &Problem, chosen: Option<&Path>) -> Result<Vec<Case>> {
    let found = match chosen {
        Some(folder) => cases::find(folder)?,
        None => cases::find(&problem.cases_folder()).map_err(|cause| {
            error!(
                "{cause}\nTo add a case, run `{}`.",
                report::command_line(["add", problem.argument])
            )
        })?,
    };
    for warning in report::missing::strays(&found.strays) {
        console::warning(&warning);
    }
    Ok(found.cases)
}

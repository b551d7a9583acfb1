//! Which problems and cases a call is about.

use std::path::{self, Path};

use super::arguments::{Arguments, Flag};
use super::flags::{self, BIN};
use super::{console, report, workspace};
use crate::base::{bail, error, shortened_list, unknown, visible_names, At, Error, Result};
use crate::create::scaffold::contest_here;
use crate::project::manifest::Manifest;
use crate::project::{cases, nearest_manifest, Case, Entry, Judge, Problem, Target, Workspace};

/// Returns the problems that are named, or else the [implied] ones. Each of `single_flags`, and `--bin`, is
/// refused unless there is exactly one.
pub fn select(
    arguments: &Arguments,
    judge: Option<&Judge>,
    single_flags: &[Flag],
) -> Result<Vec<Entry>> {
    let entries = match &arguments.positional[..] {
        [] => implied(judge)?,
        names => named(names)?,
    };
    if let Some(flag) = single_flags
        .iter()
        .chain([&BIN])
        .find(|flag| arguments.has(flag))
    {
        let entry = only_one(flag.name(), entries)?;
        return Ok(vec![entry.with_binary(arguments.value(&BIN))?]);
    }
    Ok(entries)
}

/// The one problem that `command` is about.
pub fn one(command: &str, arguments: &Arguments) -> Result<Entry> {
    only_one(&format!("`{command}`"), select(arguments, None, &[])?)
}

/// Loads a problem for the judge that `--judge` names.
pub fn load<'a>(entry: &'a Entry, arguments: &Arguments) -> Result<Problem<'a>> {
    let problem = Problem::load(entry, flags::judge(arguments)?)?;
    if let Some(line) = problem.misplaced_setting {
        let file = report::path(&problem.binary.source);
        console::warning(&format!(
            "{file}:{line}: this setting counts only above all code, so it is ignored"
        ));
    }
    Ok(problem)
}

/// The problems that can be named in the current folder: those of its workspace, or else its loose files.
pub fn all_here() -> Result<Vec<Entry>> {
    let here = workspace::current_folder()?;
    let keeps_cases = here.join("testdata").is_dir();
    if nearest_manifest(&here).is_some_and(|manifest| !keeps_cases || manifest.starts_with(&here)) {
        return workspace::around(&here).map(Entry::all_in);
    }
    let names = visible_names(&here).at(&here)?;
    let files: Vec<_> = names.iter().map(|name| here.join(name)).collect();
    Ok(Entry::all_in(Workspace::of_loose_files(&here, &files)))
}

/// Drops the binaries that are likely to be tools: those beside problems' crates, unless they come in bulk.
pub fn without_tools(mut entries: Vec<Entry>) -> Vec<Entry> {
    if entries.iter().any(|entry| entry.is_crate) {
        entries.retain(|entry| entry.is_crate || entry.is_in_collection);
    }
    entries
}

/// The problem whose folder the user stands in, or else all that list `judge`. In the folder of a contest
/// or a package, only its problems are returned.
fn implied(judge: Option<&Judge>) -> Result<Vec<Entry>> {
    let (here, mut entries) = (workspace::current_folder()?, all_here()?);
    let mut folders = here.ancestors();
    if let Some(index) =
        folders.find_map(|folder| entries.iter().position(|entry| entry.owns(folder)))
    {
        return Ok(vec![entries.swap_remove(index)]);
    }
    let is_in_package =
        |entry: &Entry| here.starts_with(&entry.package().folder) && here != entry.workspace().root;
    if entries.iter().any(is_in_package) {
        entries.retain(is_in_package);
    } else if let Some(contest) = entries
        .first()
        .and_then(|entry| contest_here(entry.workspace()))
    {
        entries.retain(|entry| entry.package().folder.starts_with(&contest));
    }
    entries = without_tools(entries);
    if entries.is_empty() {
        return Err(no_problems());
    }
    // Of thousands of old solutions, the user works on those that have cases.
    if entries.len() > 1 {
        let example = report::command_line(["add", &entries[0].argument]);
        entries.retain(|entry| entry.is_crate || entry.cases_folder().exists());
        if entries.is_empty() {
            bail!("no problem here has cases yet; name one, as in `{example}`");
        }
    }
    if let Some(judge) = judge {
        // A problem whose settings are wrong stays in, to be reported.
        entries.retain(|entry| Problem::read(entry).map_or(true, |problem| problem.lists(judge)));
        if entries.is_empty() {
            bail!("no problem lists the judge `{}`", judge.name);
        }
    }
    Ok(entries)
}

pub fn no_problems() -> Error {
    let is_in_workspace =
        workspace::current_folder().is_ok_and(|here| nearest_manifest(&here).is_some());
    if is_in_workspace {
        error!(
            "the workspace has no problems yet; `{}` makes one",
            report::command_line(["new", "NAME"])
        )
    } else {
        error!(
            "there is no .rs file here, and no workspace here or above; name a file, or run `{}`",
            report::command_line(["init"])
        )
    }
}

/// `what` names the command or flag that needs exactly one problem.
fn only_one(what: &str, entries: Vec<Entry>) -> Result<Entry> {
    let only = <[Entry; 1]>::try_from(entries).map(|[entry]| entry);
    only.map_err(|entries| {
        let names: Vec<&str> = entries
            .iter()
            .map(|entry| entry.argument.as_str())
            .collect();
        error!(
            "{what} needs one problem: name one of {}",
            shortened_list(&names)
        )
    })
}

/// The current folder's problems are loaded once, and only if a name is not a file's.
fn named(names: &[String]) -> Result<Vec<Entry>> {
    let mut here: Option<Vec<Entry>> = None;
    let mut entries = Vec::new();
    for name in names {
        let is_file =
            name.ends_with(".rs") || name.contains(path::is_separator) && Path::new(name).is_file();
        entries.push(match &mut here {
            _ if is_file => of_file(name)?,
            Some(here) => find(here, name)?,
            none => find(none.insert(all_here()?), name)?,
        });
    }
    Ok(entries)
}

/// Finds a problem by its name, or by its folder, which is what a shell completes. The folder's path may
/// also start at the workspace's root, as it does for `new`.
pub fn find(entries: &[Entry], name: &str) -> Result<Entry> {
    let (here, folder) = (
        workspace::current_folder()?,
        Path::new(name).canonicalize().ok(),
    );
    let is_short_for =
        |binary: &Target| binary.name == name || binary.source.file_stem() == Some(name.as_ref());
    let tests: [&dyn Fn(&Entry) -> bool; 4] = [
        &|entry| entry.name == name.trim_end_matches('/'),
        &|entry| folder.as_ref().is_some_and(|folder| entry.owns(folder)),
        &|entry| entry.owns(&entry.workspace().root.join(name)),
        &|entry| {
            here.starts_with(&entry.package().folder) && entry.binary().is_ok_and(is_short_for)
        },
    ];
    match tests
        .iter()
        .find_map(|test| entries.iter().find(|entry| test(entry)))
    {
        Some(entry) => Ok(entry.clone()),
        None if Path::new(name).is_file() => of_file(name),
        None if Path::new(&format!("{name}.rs")).is_file() => of_file(&format!("{name}.rs")),
        None if entries.is_empty() => Err(no_problems()),
        None => {
            let known = without_tools(entries.to_vec());
            Err(unknown(
                "problem",
                name,
                known.iter().map(|entry| &*entry.name),
            ))
        }
    }
}

fn of_file(typed: &str) -> Result<Entry> {
    let path = Path::new(typed);
    if !path.metadata().at(path)?.is_file() {
        bail!("{typed} is not an ordinary file");
    }
    // The file itself may be a link, and its cases still lie beside it.
    let absolute = path::absolute(path).at(path)?;
    let folder = absolute.parent().unwrap_or(path).canonicalize().at(path)?;
    let file = folder.join(path.file_name().unwrap_or_default());
    let is_of_package = |manifest: &Path| {
        Manifest::read(manifest).is_ok_and(|manifest| manifest.has_table("package"))
    };
    let entries = match workspace::around(&folder) {
        Ok(workspace) => Entry::all_in(workspace),
        Err(cause)
            if nearest_manifest(&folder)
                .as_deref()
                .is_some_and(is_of_package) =>
        {
            return Err(cause)
        }
        // A broken workspace is no concern of a file that is in none of its packages.
        Err(_) => Vec::new(),
    };
    let mut entry = Entry::of_file(entries, &file)?;
    entry.argument = typed.to_owned();
    Ok(entry)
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

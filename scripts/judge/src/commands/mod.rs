//! The commands, one module each. Only this layer prints.

mod bundle;
mod console;
mod listen;
mod making;
mod new;
mod progress;
mod report;
mod stress;
mod test;

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::{env, thread};

use crate::base::arguments::{is_help, Arguments, Flag};
use crate::base::error::{bail, error, unknown, Result};
use crate::project::cases::{self, Case};
use crate::project::judges::Judge;
use crate::project::problem::Problem;
use crate::project::workspace::{Package, Workspace};
use crate::stages::build::Profile;

const COMMANDS: [Command; 5] = [
    bundle::COMMAND,
    test::COMMAND,
    stress::COMMAND,
    new::COMMAND,
    listen::COMMAND,
];

const ABOUT_PROBLEMS: &str = "No PROBLEM means the one whose folder you stand in, else all.";

const JOBS: Flag = Flag {
    name: "--jobs",
    value: Some("N"),
    help: "run N cases at once (default: one per core)",
};
const DEBUG: Flag = Flag {
    name: "--debug",
    value: None,
    help: "build with overflow checks and debug assertions",
};

/// The most cases that may run at once.
const MOST_JOBS: usize = 256;

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    /// A verdict other than AC, or a file that a judge would refuse.
    Failed = 1,
    /// The call or the set-up is wrong.
    Broken = 2,
}

struct Command {
    name: &'static str,
    summary: &'static str,
    operands: &'static str,
    about_operands: &'static str,
    flags: &'static [Flag],
    /// What follows the tool's name.
    example: &'static str,
    run: fn(&Arguments) -> Result<Status>,
}

pub fn run(words: impl Iterator<Item = OsString>) -> Status {
    let words = words.map(|word| {
        word.into_string()
            .map_err(|word| error!("{word:?} is not UTF-8"))
    });
    status_of(
        words
            .collect::<Result<Vec<_>>>()
            .and_then(|words| dispatch(&words)),
    )
}

fn dispatch(words: &[String]) -> Result<Status> {
    let help = match words {
        [] => bail!("a command is needed\n\n{}", overview().trim_end()),
        [word] if word == "help" => overview(),
        [word, name, ..] if word == "help" => help(command_named(name)?),
        [word, ..] if is_help(word) => overview(),
        [name, rest @ ..] => {
            let command = command_named(name)?;
            let arguments = Arguments::parse(rest, command.flags)?;
            if !arguments.asks_for_help {
                return (command.run)(&arguments);
            }
            help(command)
        }
    };
    console::result(&help).map(|()| Status::Passed)
}

fn command_named(name: &str) -> Result<&'static Command> {
    let command = COMMANDS.iter().find(|command| command.name == name);
    command.ok_or_else(|| unknown("command", name, COMMANDS.map(|command| command.name)))
}

fn overview() -> String {
    let tool = report::call([]);
    let mut text = format!("Usage: {tool} COMMAND [PROBLEM...] [FLAGS]\n\n");
    for command in COMMANDS {
        text += &format!("  {:8}{}\n", command.name, command.summary);
    }
    text + &format!(
        "\n`{tool} COMMAND --help` lists a command's flags.\n\nExample: {tool} test --fail-fast\n"
    )
}

fn help(command: &Command) -> String {
    let tool = report::call([]);
    let usage = format!("{tool} {} {}", command.name, command.operands);
    let mut text = format!(
        "{}\n\nUsage: {} [FLAGS]\n{}\n\n",
        command.summary,
        usage.trim_end(),
        command.about_operands
    );
    for flag in command.flags {
        let usage = format!("{} {}", flag.name, flag.value.unwrap_or_default());
        text += &format!("  {usage:20}{}\n", flag.help);
    }
    text + &format!("\nExample: {tool} {}\n", command.example)
}

/// Reports an error, if `result` is one.
fn status_of(result: Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        console::error(&error.0);
        Status::Broken
    })
}

/// Does `work` for every package, even if it fails for some.
fn for_each(packages: &[&Package], mut work: impl FnMut(&Package) -> Result<Status>) -> Status {
    packages
        .iter()
        .map(|package| status_of(work(package)))
        .fold(Status::Passed, Status::max)
}

/// The problems that are named; else the one whose folder is current; else all that list `judge`.
fn select<'a>(
    workspace: &'a Workspace,
    names: &[String],
    judge: Option<&Judge>,
) -> Result<Vec<&'a Package>> {
    if !names.is_empty() {
        let named = names.iter().map(|name| {
            // The shell completes a folder's name with a slash.
            let found = workspace
                .problems()
                .find(|package| package.name == name.trim_end_matches('/'));
            found.ok_or_else(|| {
                unknown(
                    "problem",
                    name,
                    workspace.problems().map(|package| &*package.name),
                )
            })
        });
        return named.collect();
    }
    let here = env::current_dir().unwrap_or_default();
    let around = workspace
        .problems()
        .filter(|package| here.starts_with(package.folder()));
    if let Some(innermost) = around.max_by_key(|package| package.folder()) {
        return Ok(vec![innermost]);
    }
    // A problem whose table is wrong stays in, to be reported.
    let is_wanted = |package: &&Package| match (judge, Problem::load(workspace, package)) {
        (Some(judge), Ok(problem)) => problem.destination(judge).is_ok(),
        _ => true,
    };
    match (
        workspace.problems().filter(is_wanted).collect::<Vec<_>>(),
        judge,
    ) {
        (all, _) if !all.is_empty() => Ok(all),
        (_, Some(judge)) => bail!("no problem lists the judge `{}`", judge.name),
        (_, None) => bail!(
            "no member of {} has a [package.metadata.judge] table",
            workspace.root.display()
        ),
    }
}

/// Refuses `flag` unless exactly one problem is selected.
fn require_one_problem(arguments: &Arguments, flag: &Flag, packages: &[&Package]) -> Result {
    if arguments.has(flag) {
        only_one(flag.name, packages)?;
    }
    Ok(())
}

/// The one problem that `what` needs.
fn only_one<'a>(what: &str, packages: &[&'a Package]) -> Result<&'a Package> {
    if let [package] = packages {
        return Ok(package);
    }
    let names = Vec::from_iter(packages.iter().map(|package| package.name.as_str()));
    bail!("{what} needs one problem: name one of {}", names.join(", "))
}

/// The workspace's members, and a lock that keeps other runs from adding any meanwhile.
fn workspace_to_change() -> Result<(Workspace, File)> {
    // No crate can have this name.
    let lock = Workspace::load_members()?.lock(".members", || {
        console::note("waiting for another run to make its problem")
    })?;
    Ok((Workspace::load_members()?, lock))
}

/// The cases in `folder`, with a warning for what looks like half of one.
fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    let found = cases::find(folder)?;
    if let [first, others @ ..] = &found.strays[..] {
        let (first, others) = (report::path(first), cases::nor_others(others.len()));
        console::warning(&format!(
            "{first} has no .in file beside it{others}, so it is not a case"
        ));
    }
    Ok(found.cases)
}

fn profile(arguments: &Arguments) -> Profile {
    match arguments.has(&DEBUG) {
        true => Profile::Checked,
        false => Profile::Release,
    }
}

fn jobs(arguments: &Arguments) -> Result<usize> {
    let jobs = arguments.number(&JOBS, 1..=MOST_JOBS as u64)?;
    Ok(jobs.map_or_else(all_cores, |jobs| jobs as usize))
}

fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_JOBS))
}

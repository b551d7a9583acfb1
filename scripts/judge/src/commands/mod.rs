//! The commands, one module each, and the dispatch to them. Only this layer prints.

mod add;
mod arguments;
mod builder;
mod bundle;
mod console;
mod flags;
mod hints;
mod init;
mod list;
mod listen;
mod new;
mod progress;
mod remove;
mod report;
mod run;
mod selection;
mod stress;
mod test;
mod workspace;

use std::ffi::OsString;

use crate::base::{bail, error, unknown, Result};
use crate::project::Entry;
use arguments::{is_help, Arguments, Flag};

const COMMANDS: [Subcommand; 10] = [
    bundle::COMMAND,
    test::COMMAND,
    stress::COMMAND,
    new::COMMAND,
    listen::COMMAND,
    init::COMMAND,
    run::COMMAND,
    add::COMMAND,
    list::COMMAND,
    remove::COMMAND,
];

const ABOUT_ONE_PROBLEM: &str = "PROBLEM is a .rs file, or the name of a crate or a binary.\n\
    None means the one whose folder you stand in.";
const ABOUT_PROBLEMS: &str = "PROBLEM is a .rs file, or the name of a crate or a binary.\n\
    None means the one whose folder you stand in, else all.";

/// The exit status. If several problems give different ones, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    /// A case got a verdict other than AC, or a judge would refuse a file.
    Failed = 1,
    /// The command line or the set-up is wrong.
    Error = 2,
}

struct Subcommand {
    name: &'static str,
    summary: &'static str,
    operands: &'static str,
    about_operands: &'static str,
    flags: &'static [Flag],
    /// The arguments of an example, without the tool's name.
    example: &'static str,
    run: fn(&Arguments) -> Result<Status>,
}

pub fn run(args: impl Iterator<Item = OsString>) -> Status {
    let as_text = |arg: OsString| {
        arg.into_string()
            .map_err(|arg| error!("{arg:?} is not UTF-8"))
    };
    let args: Result<Vec<String>> = args.map(as_text).collect();
    status_of(args.and_then(|args| dispatch(&args)))
}

fn dispatch(args: &[String]) -> Result<Status> {
    let help = match args {
        [] => bail!("a command is needed\n\n{}", overview().trim_end()),
        [arg] if arg == "--version" => format!("judge {}\n", env!("CARGO_PKG_VERSION")),
        [arg] if arg == "help" => overview(),
        [arg, name, ..] if arg == "help" => help(command_named(name)?),
        [arg, ..] if is_help(arg) => overview(),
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

fn command_named(name: &str) -> Result<&'static Subcommand> {
    let command = COMMANDS.iter().find(|command| command.name == name);
    command.ok_or_else(|| unknown("command", name, COMMANDS.map(|command| command.name)))
}

fn overview() -> String {
    let tool = report::command_line([]);
    let mut text = format!("Usage: {tool} COMMAND [PROBLEM...] [FLAGS]\n\n");
    for command in COMMANDS {
        text += &format!("  {:8}{}\n", command.name, command.summary);
    }
    text + &format!(
        "\n`{tool} COMMAND --help` lists a command's flags.\n\nExample: {tool} test --fail-fast\n"
    )
}

fn help(command: &Subcommand) -> String {
    let tool = report::command_line([]);
    let usage = format!("{tool} {} {}", command.name, command.operands);
    let (summary, usage, about) = (command.summary, usage.trim_end(), command.about_operands);
    let mut text = match command.flags {
        [] => format!("{summary}\n\nUsage: {usage}\n{about}\n"),
        _ => format!("{summary}\n\nUsage: {usage} [FLAGS]\n{about}\n\n"),
    };
    for Flag(usage, help) in command.flags {
        text += &format!("  {usage:20}{help}\n");
    }
    text + &format!("\nExample: {tool} {}\n", command.example)
}

/// Reports an error, if `result` is one.
fn status_of(result: Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        console::error(&error.0);
        Status::Error
    })
}

/// Does `work` for every problem, even if it fails for some.
fn for_each(entries: &[Entry], mut work: impl FnMut(&Entry) -> Result<Status>) -> Status {
    let statuses = entries.iter().map(|entry| status_of(work(entry)));
    statuses.fold(Status::Passed, Status::max)
}

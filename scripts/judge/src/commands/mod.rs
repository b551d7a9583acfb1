//! The commands, one module each. Only this layer prints.

mod arguments;
mod builder;
mod bundle;
mod console;
mod flags;
mod listen;
mod locks;
mod new;
mod progress;
mod report;
mod selection;
mod stack;
mod stress;
mod test;

use std::ffi::OsString;

use crate::base::{bail, error, unknown, Result};
use crate::project::Package;
use arguments::{is_help, Arguments, Flag};

const COMMANDS: [Subcommand; 5] = [
    bundle::COMMAND,
    test::COMMAND,
    stress::COMMAND,
    new::COMMAND,
    listen::COMMAND,
];

const ABOUT_PROBLEMS: &str = "No PROBLEM means the one whose folder you stand in, else all.";

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    /// A verdict other than AC, or a file that a judge would refuse.
    Failed = 1,
    /// The call or the set-up is wrong.
    Error = 2,
}

struct Subcommand {
    name: &'static str,
    summary: &'static str,
    operands: &'static str,
    about_operands: &'static str,
    flags: &'static [Flag],
    /// What follows the tool's name.
    example: &'static str,
    run: fn(&Arguments) -> Result<Status>,
}

pub fn run(args: impl Iterator<Item = OsString>) -> Status {
    let args = args.map(|arg| {
        arg.into_string()
            .map_err(|arg| error!("{arg:?} is not UTF-8"))
    });
    status_of(
        args.collect::<Result<Vec<_>>>()
            .and_then(|args| dispatch(&args)),
    )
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
    let tool = report::call([]);
    let mut text = format!("Usage: {tool} COMMAND [PROBLEM...] [FLAGS]\n\n");
    for command in COMMANDS {
        text += &format!("  {:8}{}\n", command.name, command.summary);
    }
    text + &format!(
        "\n`{tool} COMMAND --help` lists a command's flags.\n\nExample: {tool} test --fail-fast\n"
    )
}

fn help(command: &Subcommand) -> String {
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
        Status::Error
    })
}

/// Does `work` for every package, even if it fails for some.
fn for_each(packages: &[&Package], mut work: impl FnMut(&Package) -> Result<Status>) -> Status {
    packages
        .iter()
        .map(|package| status_of(work(package)))
        .fold(Status::Passed, Status::max)
}

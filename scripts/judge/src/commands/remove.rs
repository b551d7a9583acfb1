//! `cargo judge remove`

use std::io::{self, IsTerminal};
use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::{console, report, selection, workspace, Status, Subcommand};
use crate::base::{bail, error, Result};
use crate::create::members::Members;
use crate::create::removal::Removal;
use crate::project::{cases, Entry};

pub const COMMAND: Subcommand = Subcommand {
    name: "remove",
    summary: "Delete a problem's crate and cases, and take it out of the workspace",
    operands: "PROBLEM",
    about_operands: "It names what it will delete, and asks first.",
    flags: &[YES],
    example: "remove uva10055",
    run,
};

const YES: Flag = Flag("--yes", "do not ask");

fn run(arguments: &Arguments) -> Result<Status> {
    let [name] = &arguments.positional[..] else {
        let example = report::command_line(["remove", "uva10055"]);
        bail!("one problem is needed, as in `{example}`");
    };
    let (removal, entry) = match workspace::load_members() {
        Ok(workspace) => {
            let entry = selection::find(&Entry::all_in(workspace), name)?;
            if !entry.is_crate || Path::new(name).is_file() {
                bail!("`remove` takes only a problem's own crate; delete {name} yourself");
            }
            (
                Removal::of(entry.workspace(), entry.package())?,
                Some(entry),
            )
        }
        Err(cause) => {
            let missing =
                Members::around_here().and_then(|members| Removal::of_missing(members, name));
            (missing.ok_or(cause)?, None)
        }
    };
    console::result(&describe(&removal))?;
    if !arguments.has(&YES) && !is_confirmed()? {
        return console::result("nothing was removed\n").map(|()| Status::Passed);
    }
    // While Cargo cannot load the workspace, no other run can change it.
    let _lock = entry
        .map(|entry| workspace::lock_for_changes(entry.workspace()))
        .transpose()?;
    removal.carry_out()?;
    console::result(&format!("{}: removed\n", removal.name)).map(|()| Status::Passed)
}

fn describe(removal: &Removal) -> String {
    let line = |path: &Path| format!("  {}{}\n", report::path(path), contents(removal, path));
    let start = format!("{}: this takes it out of the workspace", removal.name);
    match removal
        .deleted
        .iter()
        .map(|path| line(path))
        .collect::<String>()
    {
        lines if lines.is_empty() => start + "\n",
        lines => format!("{start}, and deletes\n{lines}"),
    }
}

/// The words that follow `path` in the list of what is to be deleted.
fn contents(removal: &Removal, path: &Path) -> String {
    if path == removal.folder {
        return " and all that is in it".to_owned();
    }
    match path.is_dir().then(|| cases::list(path)) {
        Some(Ok(found)) => format!(", with {}", report::count(found.cases.len(), "case")),
        _ => String::new(),
    }
}

fn is_confirmed() -> Result<bool> {
    if !io::stdin().is_terminal() {
        bail!("nothing was removed, because there is no terminal to ask on; pass --yes");
    }
    console::prompt("Remove it? [y/N]");
    let mut reply = String::new();
    io::stdin()
        .read_line(&mut reply)
        .map_err(|cause| error!("cannot read the reply: {cause}"))?;
    Ok(["y", "yes"]
        .iter()
        .any(|yes| reply.trim().eq_ignore_ascii_case(yes)))
}

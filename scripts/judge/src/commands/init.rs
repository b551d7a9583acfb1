//! `cargo judge init`

use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::report::{self, layout, steps};
use super::{console, Status, Subcommand};
use crate::base::{bail, current_folder, Result};
use crate::create::changes::Changes;
use crate::create::init::{self, Repository};
use crate::process::os;

pub const COMMAND: Subcommand = Subcommand {
    name: "init",
    summary: "Make a workspace of your own, for `new` and `listen` to fill",
    operands: "[FOLDER]",
    about_operands: "Without --from, common-io comes from the clone that you stand in.\n\
                     Outside a clone, the problems use std alone.",
    flags: &[FROM],
    example: "init ../solutions",
    run,
};

const FROM: Flag = Flag(
    "--from URL-or-PATH",
    "take common-io from that git URL or clone",
);

fn run(arguments: &Arguments) -> Result<Status> {
    let folder = match &arguments.positional[..] {
        [] => ".",
        [folder] => folder,
        [_, other, ..] => bail!("`init` takes one folder, so `{other}` is one too many"),
    };
    let repository = match arguments.value(&FROM) {
        Some(place) => Some(Repository::at(place)?),
        None => Repository::around(&current_folder()?),
    };
    Changes::attempt(|changes| init::create(Path::new(folder), repository.as_ref(), changes))?;

    let libraries = match &repository {
        Some(Repository::Clone(root)) => format!("common-io from {}", report::path(root)),
        Some(Repository::Git(url)) => format!("common-io from {}", report::path(Path::new(url))),
        None => "std alone".to_owned(),
    };
    let mut commands = Vec::new();
    let mut new = report::command_line(["new", "NAME"]);
    // The alias `cargo judge` works only in this repository.
    if report::is_run_by_cargo() {
        let own_folder = report::path(Path::new(env!("CARGO_MANIFEST_DIR")));
        commands.push(format!(
            "cargo install --path {}",
            os::shell_word(&own_folder)
        ));
        new = "judge new NAME".to_owned();
    }
    commands.extend((folder != ".").then(|| format!("cd {}", os::shell_word(folder))));
    commands.push(new);
    let next: String = commands
        .iter()
        .map(|command| steps::command("run", command))
        .collect();
    let made = layout::paragraph(&format!(
        "made a workspace whose problems use {libraries}. Next:"
    ));
    console::result(&(made + &next)).map(|()| Status::Passed)
}

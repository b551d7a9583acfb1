//! `cargo judge new`

use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::report::{self, layout, steps};
use super::{console, workspace, Status, Subcommand};
use crate::base::{bail, Result};
use crate::create::changes::Changes;
use crate::create::scaffold::{self, names, HelperTemplate, Plan, ProblemInfo, GENERATOR, NAIVE};
use crate::project::{Judge, Package, Workspace};

pub const COMMAND: Subcommand = Subcommand {
    name: "new",
    summary: "Make a problem's crate, its workspace entry and its folder of cases",
    operands: "NAME",
    about_operands:
        "A NAME that starts with uva, zj, boj, atcoder or codeforces is for that judge,\n\
                     and any other for `rust`. A folder such as abc300/a makes abc300-a there.",
    flags: &[JUDGE, TEMPLATE, STRESS],
    example: "new uva10055 --stress",
    run,
};

const JUDGE: Flag = Flag(
    "--judge NAME...",
    "make it for that judge; repeat the flag for several",
);
const TEMPLATE: Flag = Flag("--template FILE", "copy FILE as its main.rs");
const STRESS: Flag = Flag(
    "--stress",
    "add a generator and a naive solution, if they are missing",
);

const FOR_STRESS: [HelperTemplate; 2] = [GENERATOR, NAIVE];

fn run(arguments: &Arguments) -> Result<Status> {
    let [name] = &arguments.positional[..] else {
        let example = report::command_line(["new", "uva10055"]);
        bail!("one name is needed, as in `{example}`");
    };
    // The shell completes a folder's name with a slash.
    let typed = name.strip_suffix('/').unwrap_or(name);
    let (workspace, _lock) = workspace::load_to_change()?;
    let typed = &*with_contest_folder(&workspace, typed);
    let folder = typed.contains('/').then_some(typed);
    folder.map_or(Ok(()), names::require_plain_folder)?;
    let name = &*names::of_folder(typed);
    names::require_plain(name)?;
    let plan = Plan {
        name,
        folder,
        judges: &judges(arguments, name)?,
        template: arguments.value(&TEMPLATE).map(Path::new),
        helpers: if arguments.has(&STRESS) {
            &FOR_STRESS
        } else {
            &[]
        },
        info: &ProblemInfo::default(),
    };
    let may_extend = arguments.has(&STRESS) && !arguments.has(&JUDGE) && !arguments.has(&TEMPLATE);
    let text = match workspace.problems().find(|package| package.name == name) {
        Some(known) if may_extend && !scaffold::is_unfinished(&workspace, &plan) => {
            extend(&workspace, known)?
        }
        _ => create(&workspace, &plan)?,
    };
    console::result(&text).map(|()| Status::Passed)
}

/// Inside `abc300`, turns `b` into `abc300/b`, unless a problem is named `b`.
fn with_contest_folder(workspace: &Workspace, typed: &str) -> String {
    let is_new_name =
        !typed.contains('/') && workspace.problems().all(|problem| problem.name != typed);
    match scaffold::contest_here(workspace) {
        Some(contest) if is_new_name => format!("{}/{typed}", workspace.name_of(&contest)),
        _ => typed.to_owned(),
    }
}

/// The judges that the flags name, each once, or else the one that the problem's name suggests.
fn judges(arguments: &Arguments, problem: &str) -> Result<Vec<&'static Judge>> {
    let mut judges: Vec<&Judge> = Vec::new();
    for name in arguments.values(&JUDGE) {
        if judges.iter().all(|judge| judge.name != name) {
            judges.push(Judge::named(name)?);
        }
    }
    if judges.is_empty() {
        judges.push(Judge::by_prefix(problem));
    }
    Ok(judges)
}

fn create(workspace: &Workspace, plan: &Plan) -> Result<String> {
    let files = Changes::attempt(|changes| scaffold::create(workspace, plan, changes))?;
    let name = plan.name;
    let (solution, helpers) = files.split_at(1);
    let mut next = steps::write(solution);
    next.extend([steps::add_cases(workspace, name), steps::run("test", name)]);
    if !helpers.is_empty() {
        next.extend([steps::write(helpers), steps::run("stress", name)]);
    }
    next += &steps::run("bundle", name);
    let judges: Vec<_> = plan
        .judges
        .iter()
        .map(|judge| format!("`{}`", judge.name))
        .collect();
    let noun = if judges.len() == 1 { "judge" } else { "judges" };
    let judges = judges.join(", ");
    Ok(layout::paragraph(&format!("{name}: made for the {noun} {judges}. Next:")) + &next)
}

/// Adds to a problem what it lacks for `stress`.
fn extend(workspace: &Workspace, package: &Package) -> Result<String> {
    let (name, mut missing) = (&package.name, FOR_STRESS.to_vec());
    missing.retain(|helper| helper.is_missing_from(package));
    if missing.is_empty() {
        bail!("{name} already has a generator and a naive solution, which are left as they are");
    }
    let files =
        Changes::attempt(|changes| scaffold::add_helpers(workspace, package, &missing, changes))?;
    let next = steps::write(&files) + &steps::run("stress", name);
    Ok(format!("{name}: set up for stress. Next:\n{next}"))
}

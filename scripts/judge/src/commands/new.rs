//! `cargo judge new`

use super::arguments::{Arguments, Flag};
use super::report::{self, steps};
use super::{console, locks, Status, Subcommand};
use crate::base::{bail, Result};
use crate::create::changes::Changes;
use crate::create::scaffold::{self, names, Helper, Plan, ProblemInfo, GENERATOR, NAIVE};
use crate::project::{Judge, Package, Workspace};

pub const COMMAND: Subcommand = Subcommand {
    name: "new",
    summary: "Make a problem's crate, its workspace entry and its folder of cases",
    operands: "NAME",
    about_operands:
        "A NAME that starts with uva, zj or boj is for that judge, and any other for `rust`.",
    flags: &[JUDGE, STRESS],
    example: "new uva10055 --stress",
    run,
};

const JUDGE: Flag = Flag(
    "--judge NAME",
    "make it for that judge; add others to `judges` in its Cargo.toml",
);
const STRESS: Flag = Flag(
    "--stress",
    "add a generator and a naive solution, also to a problem that exists",
);

const FOR_STRESS: [Helper; 2] = [GENERATOR, NAIVE];

fn run(arguments: &Arguments) -> Result<Status> {
    let [name] = &arguments.positional[..] else {
        let example = report::command_line(["new", "uva10055"]);
        bail!("one name is needed, as in `{example}`");
    };
    let chosen_judge = arguments.value(&JUDGE).map(Judge::named).transpose()?;
    // The shell completes a folder's name with a slash.
    let name = name.strip_suffix('/').unwrap_or(name);
    names::require_plain(name)?;
    let (workspace, _lock) = locks::workspace_to_change()?;
    let helpers: &[Helper] = if arguments.has(&STRESS) {
        &FOR_STRESS
    } else {
        &[]
    };
    let plan = Plan {
        name,
        judge: chosen_judge.unwrap_or(Judge::by_prefix(name)),
        helpers,
        info: &ProblemInfo::default(),
    };
    let may_extend = !helpers.is_empty() && chosen_judge.is_none();
    let text = match workspace.problems().find(|package| package.name == name) {
        Some(known) if may_extend && !scaffold::is_unfinished(&workspace, &plan) => {
            extend(&workspace, known)?
        }
        _ => create(&workspace, &plan)?,
    };
    console::result(&text).map(|()| Status::Passed)
}

fn create(workspace: &Workspace, plan: &Plan) -> Result<String> {
    let files = Changes::attempt(|changes| scaffold::create(workspace, plan, changes))?;
    let (name, judge) = (plan.name, plan.judge.name);
    let (solution, helpers) = files.split_at(1);
    let mut next = steps::write(solution);
    next.extend([steps::add_cases(workspace, name), steps::run("test", name)]);
    if !helpers.is_empty() {
        next.extend([steps::write(helpers), steps::run("stress", name)]);
    }
    next += &steps::run("bundle", name);
    Ok(format!(
        "{name}: made for the judge `{judge}`. Next:\n{next}"
    ))
}

/// Adds to a problem what it lacks for `stress`.
fn extend(workspace: &Workspace, package: &Package) -> Result<String> {
    let (name, mut missing) = (&package.name, FOR_STRESS.to_vec());
    missing.retain(|helper| helper.is_missing_from(package));
    if missing.is_empty() {
        bail!("{name} already has a generator and a naive solution, which are left as they are");
    }
    let files = Changes::attempt(|it| scaffold::add_helpers(workspace, package, &missing, it))?;
    let next = steps::write(&files) + &steps::run("stress", name);
    Ok(format!("{name}: set up for stress. Next:\n{next}"))
}

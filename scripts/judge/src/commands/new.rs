//! `cargo judge new`

use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::report::{self, layout, steps};
use super::{console, workspace, Status, Subcommand};
use crate::base::{bail, with_slashes, Result};
use crate::create::changes::Changes;
use crate::create::scaffold::{self, names, HelperTemplate, Plan, ProblemInfo};
use crate::project::{Format, Judge, Problem, Role, Workspace, JUDGES, SIZE_LIMITS, TIME_LIMITS};

pub const COMMAND: Subcommand = Subcommand {
    name: "new",
    summary: "Make a problem's crate, its workspace entry and its folder of cases",
    operands: "NAME",
    about_operands:
        "A NAME that starts with uva, zj, boj, atcoder or codeforces is for that judge,\n\
                     and any other for `rust`. A folder such as abc300/a makes abc300-a there.",
    flags: &[
        JUDGE,
        TIME_LIMIT,
        MEMORY_LIMIT,
        TEMPLATE,
        STRESS,
        CHECKER,
        INTERACTOR,
        FUNCTIONS,
    ],
    example: "new uva10055 --stress",
    run,
};

const JUDGE: Flag = Flag(
    "--judge NAME...",
    "make it for that judge; repeat the flag for several",
);
const TIME_LIMIT: Flag = Flag("--time-limit MS", "set its time limit (default: 2000)");
const MEMORY_LIMIT: Flag = Flag("--memory-limit MB", "set its memory limit (default: 256)");
const TEMPLATE: Flag = Flag("--template FILE", "copy FILE as its main.rs");
const STRESS: Flag = Flag(
    "--stress",
    "add a generator and a naive solution, if they are missing",
);
const CHECKER: Flag = Flag("--checker", "add a checker, if several outputs are right");
const INTERACTOR: Flag = Flag(
    "--interactor",
    "add an interactor, if the problem is interactive",
);
const FUNCTIONS: Flag = Flag("--functions", "make a task that wants C++ functions");

/// The helpers that each flag adds, also to a problem that exists.
const HELPERS: [(Flag, HelperTemplate); 4] = [
    (CHECKER, scaffold::CHECKER),
    (INTERACTOR, scaffold::INTERACTOR),
    (STRESS, scaffold::GENERATOR),
    (STRESS, scaffold::NAIVE),
];

fn run(arguments: &Arguments) -> Result<Status> {
    let [name] = &arguments.positional[..] else {
        let example = report::command_line(["new", "uva10055"]);
        bail!("one name is needed, as in `{example}`");
    };
    refuse_misuse(arguments, name)?;
    let info = &ProblemInfo {
        time_limit_ms: arguments.number(&TIME_LIMIT, TIME_LIMITS)?,
        memory_limit_mb: arguments.number(&MEMORY_LIMIT, SIZE_LIMITS)?,
        ..ProblemInfo::default()
    };
    let helpers = HELPERS.iter().filter(|(flag, _)| arguments.has(flag));
    let helpers: Vec<HelperTemplate> = helpers.map(|&(_, helper)| helper).collect();
    let name = &with_slashes(name);
    // The shell completes a folder's name with a slash.
    let typed = name.strip_suffix('/').unwrap_or(name);
    let (workspace, _lock) = workspace::load_to_change()?;
    let typed = &*with_contest_folder(&workspace, typed);
    let folder = typed.contains('/').then_some(typed);
    folder.map_or(Ok(()), names::require_plain_folder)?;
    let name = &*names::of_folder(typed);
    names::require_plain(name)?;
    let contest = folder.and_then(|folder| Some(workspace.root.join(Path::new(folder).parent()?)));
    let neighbours = contest.map_or(Vec::new(), |contest| judges_in(&workspace, &contest));
    let plan = Plan {
        name,
        folder,
        judges: &judges(arguments, name, neighbours)?,
        template: arguments.value(&TEMPLATE).map(Path::new),
        helpers: &helpers,
        wants_functions: arguments.has(&FUNCTIONS),
        info,
    };
    let only_for_new = [JUDGE, TIME_LIMIT, MEMORY_LIMIT, TEMPLATE, FUNCTIONS];
    let may_extend = !helpers.is_empty() && !only_for_new.iter().any(|flag| arguments.has(flag));
    let exists = workspace.problems().any(|package| package.name == name);
    let text = if may_extend && exists && !scaffold::is_unfinished(&workspace, &plan) {
        extend(
            &Problem::read(&scaffold::entry_named(workspace, name)?)?,
            helpers,
        )?
    } else {
        create(&workspace, &plan)?
    };
    console::result(&text).map(|()| Status::Passed)
}

fn refuse_misuse(arguments: &Arguments, name: &str) -> Result {
    if name.ends_with(".rs") {
        bail!(
            "`new` makes a crate, which {name} does not need. Its settings and helpers go in comments, as in\n    \
             // judge: generator = \"gen.rs\""
        );
    }
    match [CHECKER, FUNCTIONS].iter().find(|flag| arguments.has(flag)) {
        Some(other) if arguments.has(&INTERACTOR) => bail!(
            "an interactor talks to a program and gives the verdict, so it does not go with {}",
            other.name()
        ),
        _ => Ok(()),
    }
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

/// The judges that the flags name, each once; else the one that the problem's name suggests; else those of
/// its `neighbours`.
fn judges(
    arguments: &Arguments,
    problem: &str,
    neighbours: Vec<&'static Judge>,
) -> Result<Vec<&'static Judge>> {
    let mut judges: Vec<&Judge> = Vec::new();
    for name in arguments.values(&JUDGE) {
        if judges.iter().all(|judge| judge.name != name) {
            judges.push(Judge::named(name)?);
        }
    }
    let implied = Judge::by_prefix(problem);
    // The judge that takes both languages stands for any other site that wants functions.
    let takes_both = |judge: &&Judge| judge.takes(Format::Rust) && judge.takes(Format::Cpp);
    Ok(if !judges.is_empty() {
        judges
    } else if implied.stands_for_other_sites() && arguments.has(&FUNCTIONS) {
        JUDGES.iter().filter(takes_both).take(1).collect()
    } else if implied.stands_for_other_sites() && !neighbours.is_empty() {
        neighbours
    } else {
        vec![implied]
    })
}

/// The judges of the first problem in the folder of a contest.
fn judges_in(workspace: &Workspace, contest: &Path) -> Vec<&'static Judge> {
    let first = workspace
        .problems()
        .find(|problem| problem.folder.parent() == Some(contest));
    let names = first
        .iter()
        .flat_map(|problem| problem.judge_table["judges"].strings());
    names.flat_map(Judge::named).collect()
}

fn create(workspace: &Workspace, plan: &Plan) -> Result<String> {
    let files = Changes::attempt(|changes| scaffold::create(workspace, plan, changes))?;
    let name = plan.name;
    let stress_files = plan
        .helpers
        .iter()
        .filter(|helper| !Role::VALIDATORS.contains(&helper.role))
        .count();
    let (first, for_stress) = files.split_at(files.len().saturating_sub(stress_files).max(1));
    let mut next = steps::write(first);
    next.extend([steps::add_cases(workspace, name), steps::run("test", name)]);
    if !for_stress.is_empty() {
        next.extend([steps::write(for_stress), steps::run("stress", name)]);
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

/// Adds to a problem those of `helpers` that it lacks.
fn extend(problem: &Problem, mut helpers: Vec<HelperTemplate>) -> Result<String> {
    let keys: Vec<String> = helpers
        .iter()
        .map(|helper| format!("`{}`", helper.role.key()))
        .collect();
    let (name, keys) = (problem.name, keys.join(" and "));
    helpers.retain(|helper| helper.is_missing_from(problem));
    let command = match helpers.last() {
        None => bail!("{name} already has its {keys}, so nothing is changed"),
        Some(last) if Role::VALIDATORS.contains(&last.role) => "test",
        Some(_) => "stress",
    };
    let files = Changes::attempt(|changes| scaffold::add_helpers(problem, &helpers, changes))?;
    let next = steps::write(&files) + &steps::run(command, name);
    Ok(format!("{name}: now has its {keys}. Next:\n{next}"))
}

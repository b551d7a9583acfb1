//! Checks the generator and the naive solution, since a wrong one leads to a wrong case.

use crate::base::{bail, Result};
use crate::commands::{console, report};
use crate::create::scaffold::{HelperTemplate, GENERATOR, NAIVE};
use crate::judging::run::Verdict;
use crate::judging::stress::Stress;
use crate::project::{cases, Problem, Role};

/// Fails if the problem lacks a generator, or the file of an example that `stress` would build.
pub fn require(problem: &Problem) -> Result {
    let name = problem.name;
    if !problem.is_crate {
        if problem.helper_path(Role::Generator).is_some() {
            return Ok(());
        }
        bail!(
            "{name} has no `generator`. Name its helpers at the top of {}:\n    \
             // judge: generator = \"gen.rs\"\n    // judge: naive = \"naive.rs\"",
            report::path(&problem.binary.source)
        );
    }
    let missing = [GENERATOR, NAIVE]
        .into_iter()
        .filter(|helper| helper.is_missing_from(problem));
    for HelperTemplate { role, .. } in missing {
        let what = match problem.helper_path(role) {
            Some(lost) => report::path(lost),
            None if role == Role::Generator => "`generator`".to_owned(),
            None => continue,
        };
        let remedy = report::command_line(["new", name, "--stress"]);
        bail!("{name} has no {what}; `{remedy}` adds a template");
    }
    Ok(())
}

/// Tries the naive solution on the saved cases. It may crash on one that is too big for it, but it
/// may not give a wrong answer.
pub fn check(problem: &Problem, stress: &Stress) -> Result {
    let [generator, naive] = [GENERATOR, NAIVE].map(|template| template.unedited_file(problem));
    for unedited in generator.iter().chain(&naive) {
        let path = report::path(unedited);
        console::warning(&format!("{path} is still the template"));
    }
    let cases = cases::list(&problem.cases_folder())?.cases;
    for (case, verdict) in stress.check_naive(&cases)? {
        let (code, path) = (verdict.code(), report::path(&case.input));
        let what = format!("the naive solution gets {code} on {path}");
        match verdict {
            _ if naive.is_some() => bail!("{what}; write it first, or remove the key `naive` to check only for crashes and limits"),
            Verdict::Crashed(_) => console::warning(&what),
            _ => bail!("{what}, so one of the two is wrong. If that input is too big for it, have it panic"),
        }
    }
    Ok(())
}

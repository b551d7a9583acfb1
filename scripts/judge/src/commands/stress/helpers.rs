//! Checks the generator and the naive solution, since a wrong one leads to a wrong case.

use crate::base::{bail, Result};
use crate::commands::{console, report};
use crate::create::scaffold::{GENERATOR, NAIVE};
use crate::judging::run::Verdict;
use crate::judging::stress::Stress;
use crate::project::{cases, Problem, Target};

/// Returns the generator. Fails if the problem lacks a program that `stress` needs.
pub fn require<'a>(problem: &Problem<'a>) -> Result<&'a Target> {
    let mut helpers = problem.generator.into_iter().chain(problem.naive);
    let lost = helpers.find(|helper| !helper.source.exists());
    let what = match (problem.generator, problem.naive, problem.validator, lost) {
        (None, ..) => "`generator`".to_owned(),
        (_, None, None, _) => "`naive` solution or `checker`".to_owned(),
        (.., Some(lost)) => report::path(&lost.source),
        (Some(generator), ..) => return Ok(generator),
    };
    let name = problem.name();
    let remedy = report::command_line(["new", name, "--stress"]);
    bail!("{name} has no {what}; `{remedy}` adds a template")
}

/// Tries the naive solution on the saved cases. It may crash on one that is too big for it, but it
/// may not give a wrong answer.
pub fn check(problem: &Problem, stress: &Stress) -> Result {
    let templates = [(GENERATOR, problem.generator), (NAIVE, problem.naive)];
    let [generator, naive] =
        templates.map(|(helper, own)| own.filter(|own| helper.is_template(&own.source)));
    for unwritten in generator.iter().chain(&naive) {
        let path = report::path(&unwritten.source);
        console::warning(&format!("{path} is still the template"));
    }
    let cases = cases::list(&problem.cases_folder())?.cases;
    for (case, verdict) in stress.check_naive(&cases)? {
        let (code, path) = (verdict.code(), report::path(&case.input));
        let what = format!("the naive solution gets {code} on {path}");
        match verdict {
            _ if naive.is_some() => bail!("{what}; write it first"),
            Verdict::Crashed(_) => console::warning(&what),
            _ => bail!("{what}, so one of the two is wrong. If that input is too big for it, have it panic"),
        }
    }
    Ok(())
}

//! `cargo judge add`

mod asking;

use std::fs;
use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::{console, report, selection, test, workspace, Status, Subcommand};
use crate::base::{bail, At, Result};
use crate::create::changes::Changes;
use crate::create::saving::{self, NewCase, Saved};
use crate::project::{Case, Problem, Role};
use asking::Asker;

pub const COMMAND: Subcommand = Subcommand {
    name: "add",
    summary: "Save a case that you paste or have in files, and run it",
    operands: "[PROBLEM]",
    about_operands: super::ABOUT_ONE_PROBLEM,
    flags: &[NAME, INPUT, ANSWER, CLIPBOARD],
    example: "add uva340 --name all-equal",
    run,
};

const NAME: Flag = Flag(
    "--name NAME",
    "save NAME.in and NAME.out (default: sample-1 and so on)",
);
const INPUT: Flag = Flag(
    "--input FILE",
    "copy the input from FILE, and ask for nothing",
);
const ANSWER: Flag = Flag("--answer FILE", "copy the answer from FILE");
const CLIPBOARD: Flag = Flag(
    "--clipboard",
    "take the input and then the answer from the clipboard",
);

fn run(arguments: &Arguments) -> Result<Status> {
    let entry = selection::one(COMMAND.name, arguments)?;
    let problem = &selection::load(&entry, arguments)?;
    // Whatever can be refused is refused before the user pastes anything.
    let name = arguments.value(&NAME);
    saving::free_name(&problem.cases_folder(), name)?;
    let contents = read_case(arguments)?;

    let case = save(problem, contents, name)?;
    if problem.cannot_judge(&case) && problem.helper_path(Role::Naive).is_none() {
        let path = report::path(&case.input.with_extension("out"));
        console::warning(&format!("the case cannot pass until {path} has its answer"));
    }
    test::test_case(problem, case)
}

fn read_case(arguments: &Arguments) -> Result<NewCase> {
    let read = |flag: &Flag| {
        let path = arguments.value(flag).map(Path::new);
        path.map(|path| fs::read(path).at(path)).transpose()
    };
    let (input, mut answer) = (read(&INPUT)?, read(&ANSWER)?);
    let mut asker = if arguments.has(&CLIPBOARD) {
        Asker::on_clipboard()
    } else {
        Asker::on_stdin()
    };
    let input = match input {
        Some(input) if !arguments.has(&CLIPBOARD) => return Ok(NewCase { input, answer }),
        Some(input) => input,
        None => asker.ask("input")?,
    };
    if answer.is_none() {
        answer = Some(asker.ask("answer")?).filter(|text| !text.is_empty());
    }
    if input.is_empty() && answer.is_none() {
        bail!("there was no input and no answer, so no case was saved");
    }
    Ok(NewCase { input, answer })
}

/// Unless the user has chosen a `name`, a case that the problem already has is not saved again.
fn save(problem: &Problem, contents: NewCase, name: Option<&str>) -> Result<Case> {
    let _lock = workspace::lock_for_changes(problem.workspace)?;
    let folder = &problem.cases_folder();
    let (case, saved) = Changes::attempt(|changes| {
        if name.is_none() {
            let (case, saved) = saving::save_one(folder, &contents, saving::sample_name, changes)?;
            if saved != Saved::AnswerDiffers {
                return Ok((case, saved));
            }
            let path = report::path(&case.input);
            console::warning(&format!(
                "{path} has the same input, but another answer; delete the case that is wrong"
            ));
        }
        let name = saving::free_name(folder, name)?;
        let case = saving::save_as(folder, &name, &contents, changes)?;
        Ok((case, Saved::New))
    })?;
    let verb = match saved {
        Saved::New => "saved",
        _ => "already has",
    };
    let answer = if case.answer.is_some() {
        " and its answer"
    } else {
        ""
    };
    let sentence = format!(
        "{}: {verb} {}{answer}\n",
        problem.name,
        report::path(&case.input)
    );
    console::result(&sentence).map(|()| case)
}

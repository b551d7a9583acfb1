//! `cargo judge bundle`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{console, report, Command, Status};
use crate::base::arguments::{Arguments, Flag};
use crate::base::error::{error, At, Result};
use crate::base::scratch::Scratch;
use crate::project::cases::{self, Case};
use crate::project::judges::{submitted_size, Format, Judge, Language, RUST_2021};
use crate::project::problem::Problem;
use crate::project::workspace::{Package, Workspace};
use crate::stages::run::{Runner, Solution};
use crate::stages::submission::{Goal, Submission};
use crate::stages::{build, refusal};

pub const COMMAND: Command = Command {
    name: "bundle",
    summary: "Make the file to paste for each judge, compile it as the judge does, and test it",
    flags: &[JUDGE, STDOUT, NO_TEST, SMALLEST],
    example: "cargo judge bundle --judge zerojudge",
    run,
};

const JUDGE: Flag = Flag {
    name: "--judge",
    value: Some("NAME"),
    help: "bundle for that judge alone",
};
const STDOUT: Flag = Flag {
    name: "--stdout",
    value: None,
    help: "print only the file for --judge, else for the first judge",
};
const NO_TEST: Flag = Flag {
    name: "--no-test",
    value: None,
    help: "compile the files, but run no cases",
};
const SMALLEST: Flag = Flag {
    name: "--smallest",
    value: None,
    help: "keep the smallest C or C++ file, not the fastest that fits",
};

const HEADINGS: [&str; 5] = ["judge", "file", "language", "bytes", "cases"];

fn run(arguments: &Arguments) -> Result<Status> {
    let judge = arguments.value(&JUDGE).map(Judge::named).transpose()?;
    let workspace = Workspace::load()?;
    let packages = super::select(&workspace, &arguments.positional, judge)?;
    super::require_one_problem(arguments, &STDOUT, &packages)?;

    let mut bundler = Bundler {
        workspace: &workspace,
        judge,
        goal: if arguments.has(&SMALLEST) {
            Goal::Smallest
        } else {
            Goal::Fastest
        },
        runs_cases: !arguments.has(&NO_TEST),
        prints_file: arguments.has(&STDOUT),
        rows: vec![HEADINGS.map(str::to_owned)],
    };
    let status = super::for_each(&packages, |package| bundler.bundle(package));
    if bundler.rows.len() > 1 {
        bundler.report(&report::table(&bundler.rows))?;
    }
    Ok(status)
}

struct Bundler<'a> {
    workspace: &'a Workspace,
    judge: Option<&'static Judge>,
    goal: Goal,
    runs_cases: bool,
    prints_file: bool,
    rows: Vec<[String; HEADINGS.len()]>,
}

/// A problem with all that its trials share.
struct Work<'a> {
    problem: &'a Problem<'a>,
    /// Empty under `--no-test`.
    cases: Vec<Case>,
    checker: Option<PathBuf>,
    scratch: Scratch,
}

/// One row of the table. The `.rs` file gets a trial even if no judge takes it.
#[derive(Clone, Copy)]
struct Trial {
    judge: Option<&'static Judge>,
    language: &'static Language,
}

impl Bundler<'_> {
    /// A problem's files land together, once all of them have passed.
    fn bundle(&mut self, package: &Package) -> Result<Status> {
        let problem = &Problem::load(self.workspace, package).or_else(|error| {
            self.remove_files(&package.name)?;
            Err(error)
        })?;
        // The old files go after this, so that a wrong `--judge` does not cost them, and before the
        // work, so that not even Ctrl-C leaves a stale one to be pasted.
        let trials = self.trials(problem)?;
        self.remove_files(&package.name)?;
        let work = self.prepare(problem)?;

        let (mut files, mut rows, mut all_passed) = (Vec::<Submission>::new(), Vec::new(), true);
        for trial in trials {
            let format = trial.language.format;
            let made = files.iter().position(|file| file.format == format);
            let place = made.unwrap_or(files.len());
            if made.is_none() {
                files.push(super::make_submission(
                    problem,
                    format,
                    self.goal,
                    &work.scratch,
                )?);
            }
            let (passed, result) = self.try_file(&work, &files[place], trial)?;
            all_passed &= passed;
            rows.push(self.row(problem, &files[place], trial, result));
        }

        if !all_passed {
            rows.iter_mut()
                .for_each(|[_, file, ..]| *file += " (not written)");
            self.rows.extend(rows);
            return Ok(Status::Failed);
        }
        for file in &files {
            self.land(&work, file)?;
        }
        self.rows.extend(rows);
        if self.prints_file {
            console::result(&files[0].text)?;
        }
        Ok(Status::Passed)
    }

    fn trials(&self, problem: &Problem) -> Result<Vec<Trial>> {
        let destinations = match self.judge {
            Some(judge) => vec![problem.destination(judge)?],
            None => problem.destinations.clone(),
        };
        let listed = destinations.iter().map(|listed| Trial {
            judge: Some(listed.judge),
            language: listed.language,
        });
        let mut trials: Vec<Trial> = listed.collect();
        if trials
            .iter()
            .all(|trial| trial.language.format != Format::Rust)
        {
            trials.push(Trial {
                judge: None,
                language: &RUST_2021,
            });
        }
        Ok(trials)
    }

    fn prepare<'a>(&self, problem: &'a Problem) -> Result<Work<'a>> {
        let (mut cases, mut checker) = (Vec::new(), None);
        if self.runs_cases {
            cases = cases::find(&problem.cases_folder(), problem.checker.is_none())
                .map_err(|cause| error!("{cause}\nTo bundle without testing, pass --no-test."))?;
            checker = build::checker(problem)?;
        }
        Ok(Work {
            problem,
            cases,
            checker,
            scratch: self.workspace.scratch()?,
        })
    }

    /// Gives whether the file passed, and what the table says of it.
    fn try_file(&self, work: &Work, file: &Submission, trial: Trial) -> Result<(bool, String)> {
        let Work { problem, cases, .. } = work;
        let name = file.format.file_name(problem.name());
        console::note(&format!("{name}: compiling as {}", trial.language.label));
        let scratch = Scratch::new(work.scratch.path())?;
        let program = build::as_judge(problem, file, trial.language, &scratch)?;

        if let Some(judge) = trial.judge {
            let objections = refusal::objections(judge, &file.text, &program)?;
            for objection in &objections {
                let (level, verb) = if objection.is_firm {
                    ("error", "would")
                } else {
                    ("warning", "may")
                };
                console::note(&format!(
                    "{level}: {} {verb} refuse {name}: {}",
                    judge.name, objection.reason
                ));
            }
            if objections.iter().any(|objection| objection.is_firm) {
                return Ok((false, "refused".to_owned()));
            }
        }
        if !self.runs_cases {
            return Ok((true, "untested".to_owned()));
        }

        let runner = Runner {
            solution: Solution::Program(&program),
            limits: problem.limits,
            checker: work.checker.as_deref(),
            comparison: problem.comparison(trial.judge.or(self.judge)),
            scratch: &scratch,
        };
        let mut failed = 0;
        runner.judge_all(cases, super::all_cores(), |case, outcome| {
            // One failure explains the row. `cargo judge test` shows them all.
            if !outcome.passed() && failed == 0 {
                let details = report::outcome(&case.name, 0, &outcome);
                self.report(&format!("{name} as {}:\n{details}", trial.language.label))?;
            }
            failed += usize::from(!outcome.passed());
            Ok(true)
        })?;
        Ok((
            failed == 0,
            format!("{} of {} passed", cases.len() - failed, cases.len()),
        ))
    }

    fn row(
        &self,
        problem: &Problem,
        file: &Submission,
        trial: Trial,
        result: String,
    ) -> [String; HEADINGS.len()] {
        let path = self.folder().join(file.format.file_name(problem.name()));
        let here = env::current_dir().unwrap_or_default();
        let size = submitted_size(&file.text);
        let is_submission = trial.judge.is_some() || problem.function_task.is_none();
        [
            trial.judge.map_or("-", |judge| judge.name).to_owned(),
            path.strip_prefix(here)
                .unwrap_or(&path)
                .display()
                .to_string(),
            if is_submission {
                trial.language.label
            } else {
                "not a submission"
            }
            .to_owned(),
            match trial.judge.and_then(|judge| judge.size_limit) {
                Some(limit) => format!("{size} of {}", limit.bytes),
                None => size.to_string(),
            },
            result,
        ]
    }

    /// Under `--stdout`, stdout is for the file alone.
    fn report(&self, text: &str) -> Result {
        if self.prints_file {
            console::note(text.trim_end());
            return Ok(());
        }
        console::result(text)
    }

    fn folder(&self) -> PathBuf {
        self.workspace.target_folder.join("submit")
    }

    fn remove_files(&self, problem: &str) -> Result {
        Format::ALL.iter().try_for_each(|format| {
            remove_if_present(&self.folder().join(format.file_name(problem)))
        })
    }

    /// By renaming, so that no reader ever sees half a file.
    fn land(&self, work: &Work, file: &Submission) -> Result {
        let (folder, name) = (self.folder(), file.format.file_name(work.problem.name()));
        fs::create_dir_all(&folder).at(&folder)?;
        fs::rename(work.scratch.write(&name, &file.text)?, folder.join(&name)).at(&folder)
    }
}

fn remove_if_present(path: &Path) -> Result {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.at(path),
    }
}

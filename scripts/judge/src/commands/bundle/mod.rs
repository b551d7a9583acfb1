//! `cargo judge bundle`

mod advice;
mod builds;
mod folder;

use super::arguments::{Arguments, Flag};
use super::builder::SubmissionBuilder;
use super::console::{self, Palette};
use super::report::{self, CaseReport};
use super::{flags, selection, Status, Subcommand};
use crate::base::{error, Error, Result, Scratch};
use crate::bundle::embed::toolchain;
use crate::bundle::refusal;
use crate::bundle::submission::{Goal, Submission};
use crate::judging::build;
use crate::judging::run::{Runner, Solution, Validator};
use crate::project::{Case, Format, Judge, Package, Problem, Workspace};
use builds::{BuiltFile, JudgeBuild, Recipient};
use folder::SubmitFolder;

pub const COMMAND: Subcommand = Subcommand {
    name: "bundle",
    summary: "Make the file to paste for each judge, compile it as the judge does, and test it",
    operands: "[PROBLEM...]",
    about_operands: super::ABOUT_PROBLEMS,
    flags: &[JUDGE, STDOUT, NO_TEST, SMALLEST],
    example: "bundle --judge zerojudge",
    run,
};

const JUDGE: Flag = Flag("--judge NAME", "bundle for that judge alone");
const STDOUT: Flag = Flag(
    "--stdout",
    "print only the file for --judge, else for the first judge",
);
const NO_TEST: Flag = Flag("--no-test", "compile the files, but run no cases");
const SMALLEST: Flag = Flag(
    "--smallest",
    "make each file as small as it can be, not the fastest that fits",
);

const HEADINGS: [&str; 5] = ["judge", "file", "language", "bytes", "cases"];

fn run(arguments: &Arguments) -> Result<Status> {
    let judge = arguments.value(&JUDGE).map(Judge::named).transpose()?;
    let workspace = selection::load_workspace(&arguments.positional)?;
    let packages = selection::select(&workspace, &arguments.positional, judge)?;
    selection::require_one_problem(arguments, &STDOUT, &packages)?;

    let mut bundler = Bundler {
        workspace: &workspace,
        judge,
        goal: match arguments.has(&SMALLEST) {
            true => Goal::Smallest,
            false => Goal::Fastest,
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

struct TestData {
    cases: Vec<Case>,
    validator: Option<Validator>,
}

impl Bundler<'_> {
    /// Bundles one problem. Its files are written together, once all of them have passed.
    fn bundle(&mut self, package: &Package) -> Result<Status> {
        let problem = Problem::load(self.workspace, package);
        // A wrong `--judge` leaves the old files in place, but any other failure deletes them.
        if let (Ok(problem), Some(judge)) = (&problem, self.judge) {
            problem.destination(judge)?;
        }
        let folder = SubmitFolder::clear(self.workspace, &package.name)?;
        let (problem, scratch) = (&problem?, &self.workspace.work_folder().scratch()?);
        let tests = self
            .runs_cases
            .then(|| find_tests(problem, scratch))
            .transpose()?;
        let builder = SubmissionBuilder::new(problem, scratch);
        let built_files = builds::prepare(&builder, self.judge, self.goal)?;

        let (mut rows, mut failed_formats) = (Vec::new(), Vec::new());
        for BuiltFile { file, builds } in &built_files {
            let name = file.format.file_name(problem.name());
            announce_objections(problem, &name, file, builds);
            for build in builds {
                let (passed, result) = self.test(problem, &name, build, tests.as_ref())?;
                failed_formats.extend((!passed).then_some(file.format));
                rows.push(row(problem, &folder, file, build.recipient, result));
            }
        }
        if !failed_formats.is_empty() {
            explain_failure(&builder, &failed_formats);
        }
        let unanswered = tests.and_then(|it| report::missing::answers(problem, &it.cases));
        if !failed_formats.is_empty() || unanswered.is_some() {
            rows.iter_mut()
                .for_each(|[_, file, ..]| *file += " (not written)");
            self.rows.extend(rows);
            return unanswered.map_or(Ok(Status::Failed), |cause| Err(with_no_test_hint(cause)));
        }
        for built_file in &built_files {
            folder.write(&built_file.file, scratch)?;
        }
        self.rows.extend(rows);
        if self.prints_file {
            console::result(built_files[0].file.listing.text())?;
        }
        Ok(Status::Passed)
    }

    /// Runs the cases on a build. Returns whether none failed, and what the table says of it.
    fn test(
        &self,
        problem: &Problem,
        name: &str,
        build: &JudgeBuild,
        tests: Option<&TestData>,
    ) -> Result<(bool, String)> {
        if build.is_refused() {
            return Ok((false, "refused".to_owned()));
        }
        let (Some(program), Some(TestData { cases, validator })) = (&build.program, tests) else {
            return Ok((true, "untested".to_owned()));
        };
        let (judge, language) = build.recipient;
        let runner = Runner {
            solution: Solution::Program(program),
            limits: problem.limits,
            judge,
            validator: validator.as_ref(),
            comparison: problem.comparison(judge.or(self.judge)),
            allows_backtraces: false,
            scratch: &build.scratch,
        };
        let (mut passed, mut failed, mut unjudged, mut stack_warning) = (0, 0, 0, None);
        runner.judge_all(cases, flags::all_cores(), |case, outcome| {
            let flags = judge.iter().flat_map(|judge| [JUDGE.name(), judge.name]);
            let rerun = report::rerun(problem, flags, case);
            let report = CaseReport::new(case, &outcome, &rerun, self.palette())?;
            let of_its_kind = match (outcome.passed(), outcome.failed()) {
                (true, _) => &mut passed,
                (_, true) => &mut failed,
                _ => &mut unjudged,
            };
            *of_its_kind += 1;
            // One of each kind is enough to explain the row, and `cargo judge test` shows them all.
            if *of_its_kind == 1 && !outcome.passed() {
                let (label, text) = (language.label(), report.full(0)?);
                self.report(&format!("{name} as {label}:\n{text}"))?;
            }
            if stack_warning.is_none() {
                stack_warning = report::stack_warning(judge, case, &outcome);
            }
            Ok(true)
        })?;
        if let Some(warning) = stack_warning {
            console::warning(&warning);
        }
        let result = format!("{passed} of {} passed", cases.len());
        Ok((failed == 0, result))
    }

    fn palette(&self) -> Palette {
        match self.prints_file {
            true => Palette::of_stderr(),
            false => Palette::of_stdout(),
        }
    }

    /// Prints part of the report. Under `--stdout` that goes to stderr, because stdout is for the
    /// file.
    fn report(&self, text: &str) -> Result {
        if self.prints_file {
            console::note(text.trim_end());
            return Ok(());
        }
        console::result(text)
    }
}

fn find_tests(problem: &Problem, scratch: &Scratch) -> Result<TestData> {
    let cases = selection::find_cases(&problem.cases_folder()).map_err(with_no_test_hint)?;
    let validator = build::validator(problem, scratch)?;
    Ok(TestData { cases, validator })
}

fn explain_failure(builder: &SubmissionBuilder, failed_formats: &[Format]) {
    // If the .rs file fails too, the fault is the solution's.
    if !failed_formats.contains(&Format::Rust) {
        toolchain::advice().inspect(|advice| console::note(advice));
    } else {
        for caveat in builder.caveats(Format::Rust) {
            console::note(&format!("note: {caveat}"));
        }
    }
}

fn with_no_test_hint(cause: Error) -> Error {
    error!("{cause}\nTo bundle without testing, pass --no-test.")
}

fn announce_objections(problem: &Problem, name: &str, file: &Submission, builds: &[JudgeBuild]) {
    let mut is_too_long = false;
    for build in builds {
        let (Some(judge), _) = build.recipient else {
            continue;
        };
        is_too_long |= refusal::to_size(problem, judge, file).is_some();
        for objection in &build.objections {
            let (judge, reason) = (judge.subject(), &objection.reason);
            match objection.is_firm {
                true => console::error(&format!("{judge} would refuse {name}: {reason}")),
                false => console::warning(&format!("{judge} may refuse {name}: {reason}")),
            }
        }
    }
    if is_too_long && !file.uses_threads() {
        advice::on_size(file)
            .iter()
            .for_each(|line| console::note(line));
    }
}

fn row(
    problem: &Problem,
    folder: &SubmitFolder,
    file: &Submission,
    (judge, language): Recipient,
    result: String,
) -> [String; HEADINGS.len()] {
    [
        judge.map_or("-", |judge| judge.name).to_owned(),
        report::path(&folder.path_of(file.format)),
        match (judge, &problem.function_task) {
            (None, Some(_)) => "not a submission".to_owned(),
            _ => language.label(),
        },
        match judge.and_then(|judge| problem.size_limit(judge)) {
            Some(limit) => format!("{} of {}", file.size(), limit.bytes),
            None => file.size().to_string(),
        },
        result,
    ]
}

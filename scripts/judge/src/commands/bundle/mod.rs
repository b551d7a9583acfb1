//! `cargo judge bundle`

mod advice;
mod builds;
mod causes;
mod folder;
mod table;

use std::path::Path;

use super::arguments::{Arguments, Flag};
use super::builder::{self, SubmissionBuilder};
use super::console::{self, Palette};
use super::flags::{self, BIN, CASES};
use super::report::{self, layout, CaseReport, Remarks, Tally};
use super::{selection, Status, Subcommand};
use crate::base::{bail, error, Error, Result, Scratch};
use crate::bundle::embed::toolchain;
use crate::bundle::fitting::Goal;
use crate::bundle::submission::Submission;
use crate::judging::run::{Runner, Solution, Validator};
use crate::process::os;
use crate::project::{Case, Entry, Format, Judge, Problem, Workspace};
use builds::{BuiltFile, JudgeBuild, Recipient};
use folder::SubmitFolder;
use table::{Row, Table, TestResult};

pub const COMMAND: Subcommand = Subcommand {
    name: "bundle",
    summary: "Make the file to paste, compile it as its judge does, and test it",
    operands: "[PROBLEM...]",
    about_operands: super::ABOUT_PROBLEMS,
    flags: &[JUDGE, COPY, STDOUT, BIN, CASES, NO_TEST, SMALLEST],
    example: "bundle --judge zerojudge",
    run,
};

const JUDGE: Flag = Flag("--judge NAME", "bundle for that judge alone");
const COPY: Flag = Flag(
    "--copy",
    "copy the file for --judge, else for the first judge",
);
const STDOUT: Flag = Flag(
    "--stdout",
    "print only the file for --judge, else for the first judge",
);
const NO_TEST: Flag = Flag("--no-test", "compile the files, but run no cases");
const SMALLEST: Flag = Flag(
    "--smallest",
    "make the smallest file, not the fastest that fits",
);

fn run(arguments: &Arguments) -> Result<Status> {
    if arguments.has(&CASES) && arguments.has(&NO_TEST) {
        bail!("--no-test runs no cases, so it does not go with --cases");
    }
    let judge = flags::judge(arguments)?;
    let entries = selection::select(arguments, judge, &[STDOUT, COPY, CASES])?;

    let mut bundler = Bundler {
        arguments,
        judge,
        table: Table::default(),
        first_file: None,
    };
    let status = super::for_each(&entries, |entry| bundler.bundle(entry));
    if let Some(table) = bundler.table.text() {
        bundler.report(&table)?;
    }
    if let (Some(file), [entry]) = (&bundler.first_file, &entries[..]) {
        bundler.print_and_copy(file, entry.workspace())?;
    }
    Ok(status)
}

struct Bundler<'a> {
    arguments: &'a Arguments,
    judge: Option<&'static Judge>,
    table: Table,
    /// The file for the first judge, once it is written.
    first_file: Option<WrittenFile>,
}

struct WrittenFile {
    name: String,
    text: String,
    judge: &'static str,
    language: String,
}

struct TestData {
    cases: Vec<Case>,
    validator: Option<Validator>,
}

impl Bundler<'_> {
    /// Bundles one problem. Its files are written together, once all of them have passed.
    fn bundle(&mut self, entry: &Entry) -> Result<Status> {
        let folder = SubmitFolder::clear(entry.workspace(), &entry.name)?;
        let problem = &selection::load(entry, self.arguments)?;
        let scratch = &problem.workspace.work_folder().scratch()?;
        let tests = self.find_tests(problem, scratch)?;
        let builder = SubmissionBuilder::new(problem, scratch);
        let goal = if self.arguments.has(&SMALLEST) {
            Goal::Smallest
        } else {
            Goal::Fastest
        };
        let mut recipients = builds::recipients(problem, self.judge);
        let first_format = recipients[0].1.format;
        let status = drop_recipients_if_target_is_missing(problem, &mut recipients)?;
        let built_files = builds::prepare(&builder, &recipients, goal)?;

        let mut rows = Vec::new();
        for BuiltFile { file, builds } in &built_files {
            let name = file.format.file_name(problem.name);
            causes::announce_objections(problem, &name, file, builds);
            for build in builds {
                // Every build writes the same to stderr, so only the first gets a note on that.
                let result = self.test(problem, file, build, tests.as_ref(), rows.is_empty())?;
                rows.push(Row {
                    file,
                    build,
                    result,
                });
            }
        }
        let failures = rows.iter().filter(|row| row.result.is_failure());
        let failed_formats: Vec<_> = failures
            .map(|row| {
                if row.build.is_native {
                    Format::Rust
                } else {
                    row.file.format
                }
            })
            .collect();
        if !failed_formats.is_empty() {
            causes::explain_failure(&failed_formats);
            self.table.add(problem, &rows, None);
            return Ok(status.max(Status::Failed));
        }
        for built_file in &built_files {
            folder.write(&built_file.file, scratch)?;
        }
        self.table.add(problem, &rows, Some(&folder));
        let first_row = rows.iter().find(|row| row.file.format == first_format);
        self.first_file = first_row.map(|row| WrittenFile {
            name: row.file.format.file_name(problem.name),
            text: row.file.listing.text().to_owned(),
            judge: row.build.recipient.0.map_or("-", |judge| judge.name),
            language: row.build.recipient.1.label(row.file.edition),
        });
        Ok(status)
    }

    fn find_tests(&self, problem: &Problem, scratch: &Scratch) -> Result<Option<TestData>> {
        if self.arguments.has(&NO_TEST) {
            return Ok(None);
        }
        let mut cases = match self.arguments.value(&CASES) {
            Some(folder) => selection::find_cases(problem, Some(Path::new(folder)))?,
            None => selection::find_cases(problem, None).map_err(with_no_test_hint)?,
        };
        builder::naive_answers(problem, &mut cases, scratch)?;
        let validator = builder::validator(problem, scratch)?;
        Ok(Some(TestData { cases, validator }))
    }

    /// Runs the cases on a build.
    fn test(
        &self,
        problem: &Problem,
        file: &Submission,
        build: &JudgeBuild,
        tests: Option<&TestData>,
        notes_stderr: bool,
    ) -> Result<TestResult> {
        if build.is_refused() {
            return Ok(TestResult::Refused);
        }
        let (Some(program), Some(TestData { cases, validator })) = (&build.program, tests) else {
            return Ok(TestResult::Untested);
        };
        let (judge, language) = build.recipient;
        let (chosen, solution) = (judge.or(self.judge), Solution::Program(program));
        let mut runner = Runner::new(
            problem,
            chosen,
            solution,
            validator.as_ref(),
            &build.scratch,
        );
        if judge.is_none() {
            // No judge runs this file, so only the problem's own limits hold for it.
            runner.judges = &[];
        }
        let mut rerun_flags: Vec<_> = judge
            .iter()
            .flat_map(|judge| [JUDGE.name(), judge.name])
            .collect();
        rerun_flags.extend(self.arguments.repeated(&[BIN, CASES]));
        let (mut tally, mut remarks) = (Tally::default(), Remarks::default());
        runner.judge_all(cases, flags::all_cores(), |case, outcome| {
            let rerun = report::rerun(problem, rerun_flags.iter().copied(), case);
            let report = CaseReport::new(case, &outcome, &rerun, self.palette())?;
            tally.record(case, &outcome);
            // One failure is enough to explain the row, and `cargo judge test` shows them all.
            if outcome.failed() && tally.failed == 1 {
                let (name, label) = (
                    file.format.file_name(problem.name),
                    language.label(file.edition),
                );
                self.report(&format!("{name} as {label}:\n{}", report.full(0)?))?;
            }
            remarks.record(case, &outcome);
            Ok(true)
        })?;
        remarks.warn_of_stack();
        if notes_stderr {
            remarks.note_stderr();
        }
        Ok(TestResult::Ran(tally))
    }

    /// Prints the file and copies it, as far as the flags ask for that.
    fn print_and_copy(&self, file: &WrittenFile, workspace: &Workspace) -> Result {
        let WrittenFile {
            name,
            text,
            judge,
            language,
        } = file;
        if self.arguments.has(&STDOUT) {
            console::result(text)?;
        }
        if !self.arguments.has(&COPY) {
            return Ok(());
        }
        let copied = os::copy_to_clipboard(text, &workspace.work_folder().scratch()?);
        copied.map_err(|cause| error!("{name} was written, but {cause}"))?;
        self.report(&layout::paragraph(&format!(
            "copied {name} for the judge `{judge}`; submit it as {language}"
        )))
    }

    fn palette(&self) -> Palette {
        if self.arguments.has(&STDOUT) {
            Palette::of_stderr()
        } else {
            Palette::of_stdout()
        }
    }

    /// Prints part of the report. Under `--stdout` that goes to stderr, because stdout is for the
    /// file.
    fn report(&self, text: &str) -> Result {
        if self.arguments.has(&STDOUT) {
            console::note(text.trim_end());
            return Ok(());
        }
        console::result(text)
    }
}

/// Without std for the judges' target, only the `.rs` file can be made. That is an error, but the judges that
/// take Rust still get their file.
fn drop_recipients_if_target_is_missing(
    problem: &Problem,
    recipients: &mut Vec<Recipient>,
) -> Result<Status> {
    let is_embedded = |(_, language): &Recipient| language.format != Format::Rust;
    let Some(embedded) = recipients.iter().find(|recipient| is_embedded(recipient)) else {
        return Ok(Status::Passed);
    };
    if toolchain::target_libraries()?.is_some() {
        return Ok(Status::Passed);
    }
    let name = embedded.1.format.file_name(problem.name);
    console::error(&format!(
        "cannot make {name}: {}",
        toolchain::missing_target()
    ));
    recipients.retain(|recipient| recipient.0.is_some() && !is_embedded(recipient));
    Ok(Status::Error)
}

fn with_no_test_hint(cause: Error) -> Error {
    error!("{cause}\nTo bundle without testing, pass --no-test.")
}

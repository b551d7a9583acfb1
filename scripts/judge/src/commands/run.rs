//! `cargo judge run`

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use super::arguments::{Arguments, Flag};
use super::console::{self, Palette, Style};
use super::flags::{RunOptions, BIN, DEBUG, JUDGE};
use super::{builder, report, selection, Status, Subcommand};
use crate::base::{bail, Result, Scratch};
use crate::judging::run::{case_files, strictest_limits, Solution, Verdict};
use crate::process::{self, os, Backtraces, Invocation, Limit, Limits, ProgramKind, Usage};
use crate::project::Problem;

pub const COMMAND: Subcommand = Subcommand {
    name: "run",
    summary: "Run the solution on what you type or pipe, and show what it prints",
    operands: "[PROBLEM]",
    about_operands: super::ABOUT_ONE_PROBLEM,
    flags: &[INPUT, JUDGE, BIN, DEBUG],
    example: "run uva340 --input big.txt",
    run,
};

const INPUT: Flag = Flag("--input FILE", "read FILE instead of stdin");

/// The user is watching and can press Ctrl-C, so a slow run may finish and show how slow it is.
const NO_TIME_LIMIT: Duration = Duration::from_secs(u32::MAX as u64);

fn run(arguments: &Arguments) -> Result<Status> {
    let RunOptions { judge, profile, .. } = RunOptions::parse(arguments)?;
    let entry = selection::one(COMMAND.name, arguments)?;
    let problem = &selection::load(&entry, arguments)?;
    let scratch = &problem.workspace.work_folder().scratch()?;
    let stdin = open_input(arguments.value(&INPUT).map(Path::new), scratch)?;

    // A judge's file is made in steps, each of which prints a line.
    if judge.is_none() {
        console::show_status(&format!("{}: building", problem.name));
    }
    let built = builder::solution(problem, judge, profile, scratch);
    console::show_status("");
    let program = built?.program;
    if stdin.is_none() && io::stdin().is_terminal() {
        console::note(&format!(
            "{}: type the input, and then {} on an empty line",
            problem.name,
            os::END_OF_INPUT_KEY
        ));
    }

    let solution = Solution::Program(&program);
    let judged = strictest_limits(problem.judges_or(judge), problem.limits, solution);
    let limits = Limits {
        cpu: NO_TIME_LIMIT,
        wall: NO_TIME_LIMIT,
        output: u64::MAX,
        ..judged
    };
    let mut invocation = Invocation::new(ProgramKind::BuiltFromRust, program);
    invocation.backtraces = Backtraces::IfAsked;
    let ended = process::run_in_foreground(&invocation, limits, stdin)?;
    // What was typed cannot be run again on a larger stack, so the memory in use has to tell. Cargo's build
    // reports an overflow itself.
    let full_stack = limits
        .stack
        .map(u64::from)
        .filter(|&stack| ended.usage.memory >= stack);
    let failure = match (Verdict::of_exit(&ended), full_stack) {
        (Some(Verdict::Crashed(ending)), Some(stack)) if ending.may_be_stack_overflow() => {
            Some(Verdict::StackOverflow(stack as usize))
        }
        (failure, _) => failure,
    };
    summarize(problem, ended.usage, failure.as_ref(), judged.cpu);
    Ok(failure.map_or(Status::Passed, |_| Status::Failed))
}

fn open_input(file: Option<&Path>, scratch: &Scratch) -> Result<Option<File>> {
    match file {
        Some(path) if path.is_dir() => {
            bail!("{} is a folder, and --input takes a file", path.display())
        }
        Some(path) => case_files::private_copy(path, scratch).map(Some),
        None => Ok(None),
    }
}

fn summarize(problem: &Problem, usage: Usage, failure: Option<&Verdict>, time_limit: Duration) {
    let (time, memory) = (usage.cpu.as_millis(), report::megabytes(usage.memory));
    let mut line = format!("{}: {time} ms, {memory}", problem.name);
    if let Some(verdict) = failure {
        let code = Palette::of_stderr().paint(Style::Bad, verdict.code());
        line += &format!("; {code}, {}", report::reason(verdict).unwrap_or_default());
    }
    // The output may lack its last line break.
    let gap = if io::stderr().is_terminal() { "\n" } else { "" };
    console::note(&format!("{gap}{line}"));
    if usage.cpu > time_limit {
        console::warning(&format!("that is over {}", Limit::CpuTime(time_limit)));
    }
}

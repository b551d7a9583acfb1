//! A problem is a solution, its settings and its cases.
//!
//! To the commands, a solution is always a binary of a package. An [`Entry`] says where the user keeps
//! it. If Cargo cannot build it there, a [stand-in](stand_in) package is built instead.

mod entry;
mod helpers;
mod keys;
mod stand_in;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::slice;

use super::settings::Settings;
use super::{
    Case, Comparison, Edition, Format, Judge, Language, Package, SizeLimit, Target, Workspace,
};
use crate::base::{bail, unknown, Cache, Result};
use crate::process::Limits;
pub use entry::Entry;
pub use helpers::{Helper, Protocol, Role};
pub use keys::{is_plain_file_name, SIZE_LIMITS, TIME_LIMITS};

pub struct Problem<'a> {
    pub name: &'a str,
    /// What names the problem on a command line, in the current folder.
    pub argument: &'a str,
    /// Whether the problem has a crate of its own.
    pub is_crate: bool,
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub binary: &'a Target,
    /// A problem has at least one judge, and each takes a language that can carry it.
    pub judges: Vec<&'static Judge>,
    pub limits: Limits,
    pub protocol: Protocol,
    /// Whether the comparison takes `YES` for `yes`.
    pub ignores_case: bool,
    pub function_task: Option<FunctionTask>,
    /// The dependencies that the site provides, so they stay out of the `.rs` file.
    pub site_crates: Vec<&'a Package>,
    /// The file and the line of a setting that stands below code, where it does not count.
    pub misplaced_setting: Option<(&'a Path, usize)>,
    settings: Settings,
    /// The file that each helper's key names. It may not exist.
    helper_paths: Vec<(Role, PathBuf)>,
    input_file: Option<String>,
    output_file: Option<String>,
    comparison: Option<Comparison>,
    /// The problem's own limit on its file, for the judges whose limit is not known.
    source_limit: Option<SizeLimit>,
}

/// The names of the files that the judge has in place of stdin and stdout.
#[derive(Clone, Copy, Default)]
pub struct StreamFiles<'a> {
    pub input: Option<&'a str>,
    pub output: Option<&'a str>,
}

/// The C++ files of a task that asks for functions instead of a program.
pub struct FunctionTask {
    /// The adapter defines the task's functions by calling the Rust code, and is submitted with it.
    pub adapter: PathBuf,
    /// The grader holds `main`, and is used only in local runs.
    pub grader: PathBuf,
}

impl<'a> Problem<'a> {
    /// Reads the settings, and makes the problem ready to be built. If `judge` is not one of the problem's
    /// judges, it replaces them.
    pub fn load(entry: &'a Entry, judge: Option<&'static Judge>) -> Result<Problem<'a>> {
        let mut problem = Problem::read(entry)?;
        if let Some(judge) = judge.filter(|judge| !problem.lists(judge)) {
            require_language(judge, problem.function_task.is_some())?;
            problem.judges = vec![judge];
        }
        if let Some(workspace) = stand_in::make_if_needed(&problem)? {
            problem.workspace = entry.keep_stand_in(workspace);
            (problem.package, problem.binary) = stand_in::solution_in(problem.workspace)?;
        }
        problem.site_crates = problem.find_site_crates()?;
        Ok(problem)
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.workspace.cases_folder(self.name)
    }

    /// Whether `case` has no answer, and the problem has no checker or interactor, which would need none.
    pub fn cannot_judge(&self, case: &Case) -> bool {
        case.answer.is_none() && !self.has_validator()
    }

    pub fn cache(&self) -> Cache {
        self.workspace.work_folder().cache(self.name)
    }

    pub fn stream_files(&self) -> StreamFiles<'_> {
        StreamFiles {
            input: self.input_file.as_deref(),
            output: self.output_file.as_deref(),
        }
    }

    pub fn lists(&self, judge: &Judge) -> bool {
        self.judges.iter().any(|listed| listed.name == judge.name)
    }

    /// The `chosen` one of the problem's judges, or else all of them.
    pub fn judges_or(&self, chosen: Option<&Judge>) -> &[&'static Judge] {
        let is_chosen = |listed: &&&Judge| chosen.is_some_and(|judge| judge.name == listed.name);
        let found = self.judges.iter().find(is_chosen);
        found.map_or(&self.judges, slice::from_ref)
    }

    /// The language in which `judge` gets the problem.
    pub fn language(&self, judge: &Judge) -> &'static Language {
        language(judge, self.function_task.is_some()).unwrap_or(&Language::RUST)
    }

    /// The judges that get the file in `format`.
    pub fn judges_of(&self, format: Format) -> impl Iterator<Item = &'static Judge> + '_ {
        let judges = self.judges.iter().copied();
        judges.filter(move |judge| self.language(judge).format == format)
    }

    /// The crate's edition, or a later one if a judge of the `.rs` file requires that.
    pub fn oldest_edition(&self) -> Edition {
        let required = self
            .judges_of(Format::Rust)
            .map(|judge| judge.oldest_edition);
        required.fold(self.binary.edition, Edition::max)
    }

    /// The limit on the file that `judge` gets.
    pub fn size_limit(&self, judge: &Judge) -> SizeLimit {
        let own = self.source_limit.filter(|_| judge.has_open_size_limit());
        own.unwrap_or(judge.size_limit)
    }

    /// The lowest size limit of the judges that get a file in `format`.
    pub fn lowest_size_limit(&self, format: Format) -> usize {
        let limits = self.judges_of(format).map(|judge| self.size_limit(judge));
        limits.map(|limit| limit.bytes).min().unwrap_or(usize::MAX)
    }

    /// The problem's own comparison, or else those of `judges`, the strictest first.
    pub fn comparisons(&self, judges: &[&Judge]) -> Vec<Comparison> {
        let of_judge = |judge: &&Judge| self.comparison.unwrap_or(judge.comparison);
        let mut comparisons: Vec<Comparison> = judges.iter().map(of_judge).collect();
        comparisons.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        comparisons.dedup();
        comparisons
    }

    fn find_site_crates(&self) -> Result<Vec<&'a Package>> {
        let (key, example) = ("site-crates", "dependencies, such as [\"proconio\"]");
        let dependencies = self.workspace.dependencies_of(self.package);
        let find = |name: &str| {
            let found = dependencies.iter().find(|library| library.is_named(name));
            found.copied().ok_or_else(|| {
                let known = dependencies.iter().map(|library| library.name.as_str());
                let cause = unknown("dependency", name, known);
                self.settings.error(key, format!("`{key}`: {cause}"))
            })
        };
        let names = self.settings.strings(key, example)?.unwrap_or_default();
        names.into_iter().map(find).collect()
    }
}

fn language(judge: &Judge, is_function_task: bool) -> Option<&'static Language> {
    let fits = |language: &&Language| !is_function_task || language.format == Format::Cpp;
    judge.languages.iter().find(fits)
}

fn require_language(judge: &Judge, is_function_task: bool) -> Result {
    if language(judge, is_function_task).is_none() {
        let name = judge.name;
        bail!("a function task is C++, which the judge `{name}` does not take");
    }
    Ok(())
}

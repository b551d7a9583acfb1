//! A problem: a package, and what its `[package.metadata.judge]` table says.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Duration;

use super::table::{boolean, number, require_known_keys, string, strings};
use super::{
    Case, Comparison, Edition, Format, Judge, Language, Package, Protocol, Role, SizeLimit, Target,
    Workspace,
};
use crate::base::{bail, error, unknown, At, Cache, Json, Result};
use crate::process::{Limits, MEGABYTE};

/// A time limit is in milliseconds, up to an hour.
pub const TIME_LIMITS: RangeInclusive<u64> = 1..=3_600_000;
/// A limit on memory or output is in megabytes, up to a terabyte.
pub const SIZE_LIMITS: RangeInclusive<u64> = 1..=1 << 20;

/// A limit on the source is in bytes, up to a gigabyte.
const SOURCE_LIMITS: RangeInclusive<u64> = 1..=1 << 30;

const KEYS: [&str; 18] = [
    "judges",
    "time-limit-ms",
    "memory-limit-mb",
    "output-limit-mb",
    "source-limit-bytes",
    "site-crates",
    "input-file",
    "output-file",
    "compare",
    "tolerance",
    "ignore-case",
    "generator",
    "naive",
    "checker",
    "interactor",
    "protocol",
    "adapter",
    "grader",
];

pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub binary: &'a Target,
    /// A problem has at least one judge, and each takes a language that can carry it.
    pub judges: Vec<&'static Judge>,
    pub limits: Limits,
    pub protocol: Protocol,
    /// Whether the comparison takes `YES` for `yes`.
    pub ignores_case: bool,
    pub files: StreamFiles<'a>,
    pub function_task: Option<FunctionTask>,
    /// The dependencies that the site provides, so they stay out of the `.rs` file.
    pub site_crates: Vec<&'a Package>,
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
    pub fn load(workspace: &'a Workspace, package: &'a Package) -> Result<Problem<'a>> {
        Problem::load_with_binary(workspace, package, None)
    }

    /// Loads the problem with the binary of that name as its solution, or else with its own.
    pub fn load_with_binary(
        workspace: &'a Workspace,
        package: &'a Package,
        name: Option<&str>,
    ) -> Result<Problem<'a>> {
        let binary = binary(package, name).at(&package.manifest)?;
        let in_table = |cause| error!("[package.metadata.judge]: {cause}");
        Problem::read(workspace, package, binary)
            .map_err(in_table)
            .at(&package.manifest)
    }

    /// If `judge` is not one of the problem's judges, it replaces them.
    pub fn with_judge(mut self, judge: Option<&'static Judge>) -> Result<Problem<'a>> {
        if let Some(judge) = judge.filter(|judge| !self.lists(judge)) {
            require_language(judge, self.function_task.is_some())?;
            self.judges = vec![judge];
        }
        Ok(self)
    }

    pub fn name(&self) -> &'a str {
        &self.package.name
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.workspace.cases_folder(self.name())
    }

    /// Whether `case` has no answer, and there is no checker or interactor to do without one.
    pub fn cannot_judge(&self, case: &Case) -> bool {
        case.answer.is_none() && !self.package.has_validator()
    }

    pub fn cache(&self) -> Cache {
        self.workspace.work_folder().cache(self.name())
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

    fn read(
        workspace: &'a Workspace,
        package: &'a Package,
        binary: &'a Target,
    ) -> Result<Problem<'a>> {
        let table = &package.judge_table;
        require_known_keys(table, &KEYS)?;
        let protocol = protocol(table)?;
        check_helper_keys(package, protocol)?;
        let function_task = match (file(package, "adapter")?, file(package, "grader")?) {
            (Some(adapter), Some(grader)) => Some(FunctionTask { adapter, grader }),
            (None, None) => None,
            _ => bail!("a function task needs both `adapter` and `grader`"),
        };
        let judges = judges(&table["judges"], function_task.is_some())?;
        Ok(Problem {
            workspace,
            package,
            binary,
            source_limit: source_limit(table, &judges)?,
            judges,
            limits: Limits::new(
                Duration::from_millis(number(table, "time-limit-ms", TIME_LIMITS, 2000)?),
                number(table, "memory-limit-mb", SIZE_LIMITS, 256)? * MEGABYTE,
                number(table, "output-limit-mb", SIZE_LIMITS, 256)? * MEGABYTE,
            ),
            protocol,
            ignores_case: boolean(table, "ignore-case")?,
            files: StreamFiles {
                input: file_name(table, "input-file")?,
                output: file_name(table, "output-file")?,
            },
            function_task,
            site_crates: site_crates(workspace, package)?,
            comparison: comparison(table)?,
        })
    }
}

/// The binary called `name`; else the package's only binary, or the one named after the package.
fn binary<'a>(package: &'a Package, name: Option<&str>) -> Result<&'a Target> {
    let binaries = || package.targets_of("bin");
    if let Some(name) = name {
        let found = binaries().find(|binary| binary.name == name);
        return found
            .ok_or_else(|| unknown("binary", name, binaries().map(|binary| &*binary.name)));
    }
    let is_alone = binaries().count() == 1;
    let own = binaries().find(|binary| is_alone || binary.name == package.name);
    own.ok_or_else(|| error!("a problem needs a binary named `{}`", package.name))
}

fn judges(names: &Json, is_function_task: bool) -> Result<Vec<&'static Judge>> {
    if names.items().is_empty() || names.strings().count() != names.items().len() {
        bail!("`judges` must be a list of names, such as [\"uva\", \"zerojudge\"]");
    }
    let judges = names.strings().map(|name| {
        let judge = Judge::named(name)?;
        require_language(judge, is_function_task).map(|()| judge)
    });
    judges.collect()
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

fn source_limit(table: &Json, judges: &[&Judge]) -> Result<Option<SizeLimit>> {
    let key = "source-limit-bytes";
    if table[key] == Json::Null {
        return Ok(None);
    }
    if !judges.iter().any(|judge| judge.has_open_size_limit()) {
        let name = Judge::of_other_sites().name;
        bail!("`{key}` is for the judge `{name}`, or another whose limit is not known, and `judges` has none");
    }
    let bytes = number(table, key, SOURCE_LIMITS, 0)?;
    Ok(Some(SizeLimit::firm(bytes as usize)))
}

fn site_crates<'a>(workspace: &'a Workspace, package: &'a Package) -> Result<Vec<&'a Package>> {
    let example = "dependencies, such as [\"proconio\"]";
    let names = strings(&package.judge_table, "site-crates", example)?.unwrap_or_default();
    let dependencies = workspace.dependencies_of(package);
    let find = |name: &str| {
        let found = dependencies
            .iter()
            .copied()
            .find(|library| library.is_named(name));
        let known = dependencies.iter().map(|library| library.name.as_str());
        found.ok_or_else(|| error!("`site-crates`: {}", unknown("dependency", name, known)))
    };
    names.into_iter().map(find).collect()
}

fn comparison(table: &Json) -> Result<Option<Comparison>> {
    let name = string(table, "compare")?;
    let tolerance = match table["tolerance"] {
        Json::Null => 1e-6,
        _ if name != Some("floats") => bail!("`tolerance` needs `compare = \"floats\"`"),
        Json::Number(tolerance) if (0.0..1.0).contains(&tolerance) => tolerance,
        _ => bail!("`tolerance` must be a number from 0 to below 1, such as 1e-6"),
    };
    let known = [
        ("exact", Comparison::Exact),
        ("lines", Comparison::Lines),
        ("trimmed", Comparison::Trimmed),
        ("tokens", Comparison::Tokens),
        ("floats", Comparison::Floats { tolerance }),
        ("trailing-space", Comparison::TrailingSpace),
    ];
    let Some(name) = name else { return Ok(None) };
    let found = known
        .iter()
        .find(|entry| entry.0 == name)
        .map(|entry| Some(entry.1));
    found.ok_or_else(|| unknown("`compare` value", name, known.map(|entry| entry.0)))
}

fn protocol(table: &Json) -> Result<Protocol> {
    match string(table, "protocol")? {
        None | Some("kattis") => Ok(Protocol::Kattis),
        Some("testlib") => Ok(Protocol::Testlib),
        Some(name) => Err(unknown("`protocol` value", name, ["kattis", "testlib"])),
    }
}

/// Refuses keys that contradict each other. What a helper's key names is [checked later](Problem::helper).
fn check_helper_keys(package: &Package, protocol: Protocol) -> Result {
    let table = &package.judge_table;
    for role in Role::ALL {
        string(table, role.key())?;
    }
    let of_comparison = if boolean(table, "ignore-case")? {
        Some("ignore-case")
    } else {
        string(table, "compare")?.and(Some("compare"))
    };
    let mut validators = Role::VALIDATORS
        .into_iter()
        .filter(|&role| package.has_helper(role));
    match (validators.next(), validators.next(), of_comparison) {
        // Only a testlib interactor writes a file for a checker to read.
        (_, Some(_), _) if protocol == Protocol::Kattis => {
            bail!("the interactor gives the verdict, so `checker` must go")
        }
        (Some(role), _, Some(key)) => {
            bail!(
                "the {} replaces the comparison, so `{key}` must go",
                role.key()
            )
        }
        _ => Ok(()),
    }
}

pub fn is_plain_file_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|own| own == name)
}

fn file_name<'a>(table: &'a Json, key: &str) -> Result<Option<&'a str>> {
    match string(table, key)? {
        Some(name) if !is_plain_file_name(name) => {
            bail!("`{key}` must be a file's name, with no folder")
        }
        name => Ok(name),
    }
}

fn file(package: &Package, key: &str) -> Result<Option<PathBuf>> {
    match string(&package.judge_table, key)?.map(|path| package.folder().join(path)) {
        Some(path) if !path.is_file() => {
            bail!("`{key}` names {}, which is no file", path.display())
        }
        path => Ok(path),
    }
}

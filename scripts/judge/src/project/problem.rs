//! A problem: a package, and what its `[package.metadata.judge]` table says.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::{
    Case, Comparison, Edition, Format, Judge, Language, Package, SizeLimit, Target, Workspace,
};
use crate::base::{bail, error, unknown, At, Cache, Json, Result};
use crate::process::{Limits, MEGABYTE};

/// A time limit is in milliseconds, up to an hour.
pub const TIME_LIMITS: RangeInclusive<u64> = 1..=3_600_000;
/// A limit on memory or output is in megabytes, up to a terabyte.
pub const SIZE_LIMITS: RangeInclusive<u64> = 1..=1 << 20;

/// A limit on the source is in bytes, up to a gigabyte.
const SOURCE_LIMITS: RangeInclusive<u64> = 1..=1 << 30;

const KEYS: [&str; 14] = [
    "judges",
    "time-limit-ms",
    "memory-limit-mb",
    "output-limit-mb",
    "source-limit-bytes",
    "site-crates",
    "compare",
    "tolerance",
    "generator",
    "naive",
    "checker",
    "interactor",
    "adapter",
    "grader",
];

pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub binary: &'a Target,
    /// A problem has at least one destination.
    pub destinations: Vec<Destination>,
    pub limits: Limits,
    /// The Cargo example that prints random inputs.
    pub generator: Option<&'a Target>,
    /// The example that answers those inputs, slowly but plainly right.
    pub naive: Option<&'a Target>,
    /// The example that decides whether an output is right, in place of a comparison.
    pub validator: Option<(ValidatorKind, &'a Target)>,
    pub function_task: Option<FunctionTask>,
    /// The dependencies that the site provides, so they stay out of the `.rs` file.
    pub site_crates: Vec<&'a Package>,
    comparison: Option<Comparison>,
    /// The problem's own limit on its file, for the judge that stands for any other site.
    source_limit: Option<SizeLimit>,
}

/// A judge, and the language in which it gets this problem.
#[derive(Clone, Copy)]
pub struct Destination {
    pub judge: &'static Judge,
    pub language: &'static Language,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ValidatorKind {
    /// A checker reads the solution's output after the solution has ended.
    Checker,
    /// An interactor talks to the solution while it runs.
    Interactor,
}

impl ValidatorKind {
    pub fn key(self) -> &'static str {
        match self {
            ValidatorKind::Checker => "checker",
            ValidatorKind::Interactor => "interactor",
        }
    }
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
        let in_table = |cause| error!("[package.metadata.judge]: {cause}");
        Problem::read(workspace, package)
            .map_err(in_table)
            .at(&package.manifest)
    }

    pub fn name(&self) -> &'a str {
        &self.package.name
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.workspace.cases_folder(self.name())
    }

    /// Whether `case` has no answer, and there is no checker or interactor to do without one.
    pub fn cannot_judge(&self, case: &Case) -> bool {
        case.answer.is_none() && self.validator.is_none()
    }

    pub fn cache(&self) -> Cache {
        self.workspace.work_folder().cache(self.name())
    }

    pub fn destination(&self, judge: &Judge) -> Result<Destination> {
        let names = Vec::from_iter(self.destinations.iter().map(|it| it.judge.name));
        let Some(index) = names.iter().position(|&name| name == judge.name) else {
            let (name, listed, judge) = (self.name(), names.join(", "), judge.name);
            bail!("{name} is for {listed}; add {judge} to `judges` in its manifest");
        };
        Ok(self.destinations[index])
    }

    /// The limit on the file that `judge` gets.
    pub fn size_limit(&self, judge: &Judge) -> Option<SizeLimit> {
        let own = self.source_limit.filter(|_| judge.stands_for_other_sites());
        own.or(judge.size_limit)
    }

    /// The lowest size limit of the judges that get a file in `format`.
    pub fn lowest_size_limit(&self, format: Format) -> usize {
        let gets_it = |listed: &&Destination| listed.language.format == format;
        let judges = self.destinations.iter().filter(gets_it).map(|it| it.judge);
        let limits = judges.filter_map(|judge| self.size_limit(judge));
        limits.map(|limit| limit.bytes).min().unwrap_or(usize::MAX)
    }

    /// The problem's own comparison; else that of `judge`; else the strictest of its judges'.
    pub fn comparison(&self, judge: Option<&Judge>) -> Comparison {
        let listed = self.destinations.iter().map(|it| it.judge.comparison);
        let strictest = listed.reduce(|a, b| if b < a { b } else { a });
        let of_judge = judge.map(|judge| judge.comparison).or(strictest);
        self.comparison.or(of_judge).unwrap_or(Comparison::Exact)
    }

    fn read(workspace: &'a Workspace, package: &'a Package) -> Result<Problem<'a>> {
        let table = &package.judge_table;
        let Json::Object(members) = table else {
            bail!("this must be a table");
        };
        let mut keys = members.iter().map(|(key, _)| key);
        if let Some(key) = keys.find(|key| !KEYS.contains(&key.as_str())) {
            return Err(unknown("key", key, KEYS));
        }
        let function_task = match (file(package, "adapter")?, file(package, "grader")?) {
            (Some(adapter), Some(grader)) => Some(FunctionTask { adapter, grader }),
            (None, None) => None,
            _ => bail!("a function task needs both `adapter` and `grader`"),
        };
        let binary = binary(package)?;
        let destinations = destinations(&table["judges"], binary.edition, function_task.is_some())?;
        Ok(Problem {
            workspace,
            package,
            binary,
            source_limit: source_limit(table, &destinations)?,
            destinations,
            limits: Limits::new(
                Duration::from_millis(number(table, "time-limit-ms", TIME_LIMITS, 2000)?),
                number(table, "memory-limit-mb", SIZE_LIMITS, 256)? * MEGABYTE,
                number(table, "output-limit-mb", SIZE_LIMITS, 256)? * MEGABYTE,
            ),
            generator: example(package, "generator")?,
            naive: example(package, "naive")?,
            validator: validator(package)?,
            function_task,
            site_crates: site_crates(workspace, package)?,
            comparison: comparison(table)?,
        })
    }
}

/// The package's only binary, or the one named after it.
fn binary(package: &Package) -> Result<&Target> {
    let is_alone = package.targets_of("bin").count() == 1;
    let chosen = package
        .targets_of("bin")
        .find(|it| is_alone || it.name == package.name);
    chosen.ok_or_else(|| error!("a problem needs a binary named `{}`", package.name))
}

fn destinations(
    names: &Json,
    edition: Edition,
    is_function_task: bool,
) -> Result<Vec<Destination>> {
    if names.items().is_empty() || names.strings().count() != names.items().len() {
        bail!("`judges` must be a list of names, such as [\"uva\", \"zerojudge\"]");
    }
    let destinations = names.strings().map(|name| {
        let judge = Judge::named(name)?;
        let fits = |language: &&Language| !is_function_task || language.format == Format::Cpp;
        let mut languages = judge.languages.iter().filter(fits);
        let own = languages.clone().find(|it| it.edition == Some(edition));
        match own.or(languages.next()) {
            Some(language) => Ok(Destination { judge, language }),
            None => bail!("a function task is C++, which the judge `{name}` does not take"),
        }
    });
    destinations.collect()
}

fn source_limit(table: &Json, destinations: &[Destination]) -> Result<Option<SizeLimit>> {
    let key = "source-limit-bytes";
    if table[key] == Json::Null {
        return Ok(None);
    }
    if !destinations
        .iter()
        .any(|it| it.judge.stands_for_other_sites())
    {
        let name = Judge::of_other_sites().name;
        bail!("`{key}` is for the judge `{name}`, which is not in `judges`");
    }
    let bytes = number(table, key, SOURCE_LIMITS, 0)?;
    Ok(Some(SizeLimit::firm(bytes as usize)))
}

fn site_crates<'a>(workspace: &'a Workspace, package: &'a Package) -> Result<Vec<&'a Package>> {
    let names = match &package.judge_table["site-crates"] {
        Json::Null => return Ok(Vec::new()),
        list @ Json::Array(items) if list.strings().count() == items.len() => list.strings(),
        _ => bail!("`site-crates` must be a list of dependencies, such as [\"proconio\"]"),
    };
    let dependencies = workspace.dependencies_of(package);
    let find = |name: &str| {
        let found = dependencies.iter().copied().find(|it| it.is_named(name));
        let known = dependencies.iter().map(|it| it.name.as_str());
        found.ok_or_else(|| error!("`site-crates`: {}", unknown("dependency", name, known)))
    };
    names.map(find).collect()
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
    let found = known.iter().find(|it| it.0 == name).map(|it| Some(it.1));
    found.ok_or_else(|| unknown("`compare` value", name, known.map(|it| it.0)))
}

fn validator(package: &Package) -> Result<Option<(ValidatorKind, &Target)>> {
    let table = &package.judge_table;
    let mut kinds = [ValidatorKind::Checker, ValidatorKind::Interactor]
        .into_iter()
        .filter(|kind| table[kind.key()] != Json::Null);
    match (kinds.next(), kinds.next()) {
        (None, _) => Ok(None),
        (Some(kind), None) if table["compare"] != Json::Null => {
            let key = kind.key();
            bail!("the {key} replaces the comparison, so `compare` must go")
        }
        (Some(kind), None) => Ok(example(package, kind.key())?.map(|example| (kind, example))),
        (Some(_), Some(_)) => bail!("the interactor gives the verdict, so `checker` must go"),
    }
}

fn example<'a>(package: &'a Package, key: &str) -> Result<Option<&'a Target>> {
    let Some(name) = string(&package.judge_table, key)? else {
        return Ok(None);
    };
    let examples = || package.targets_of("example");
    let found = examples().find(|example| example.name == name).map(Some);
    found.ok_or_else(|| unknown("example", name, examples().map(|it| &*it.name)))
}

fn file(package: &Package, key: &str) -> Result<Option<PathBuf>> {
    match string(&package.judge_table, key)?.map(|path| package.folder().join(path)) {
        Some(path) if !path.is_file() => {
            bail!("`{key}` names {}, which is no file", path.display())
        }
        path => Ok(path),
    }
}

fn string<'a>(table: &'a Json, key: &str) -> Result<Option<&'a str>> {
    match &table[key] {
        Json::Null => Ok(None),
        Json::String(text) => Ok(Some(text)),
        _ => bail!("`{key}` must be a string"),
    }
}

fn number(table: &Json, key: &str, range: RangeInclusive<u64>, default: u64) -> Result<u64> {
    let (min, max) = (range.start(), range.end());
    match table[key] {
        Json::Null => Ok(default),
        Json::Number(it) if it.fract() == 0.0 && range.contains(&(it as u64)) => Ok(it as u64),
        _ => bail!("`{key}` must be a whole number from {min} to {max}"),
    }
}

//! A problem: a package, and what its `[package.metadata.judge]` table says.

use std::ops::RangeInclusive;
use std::path::PathBuf;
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

const KEYS: [&str; 16] = [
    "judges",
    "time-limit-ms",
    "memory-limit-mb",
    "output-limit-mb",
    "source-limit-bytes",
    "site-crates",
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
    /// A problem has at least one destination.
    pub destinations: Vec<Destination>,
    pub limits: Limits,
    pub protocol: Protocol,
    /// Whether the comparison takes `YES` for `yes`.
    pub ignores_case: bool,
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
            protocol,
            ignores_case: boolean(table, "ignore-case")?,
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
        let found = binaries().find(|it| it.name == name);
        return found.ok_or_else(|| unknown("binary", name, binaries().map(|it| &*it.name)));
    }
    let is_alone = binaries().count() == 1;
    let own = binaries().find(|it| is_alone || it.name == package.name);
    own.ok_or_else(|| error!("a problem needs a binary named `{}`", package.name))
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
    let example = "dependencies, such as [\"proconio\"]";
    let names = strings(&package.judge_table, "site-crates", example)?.unwrap_or_default();
    let dependencies = workspace.dependencies_of(package);
    let find = |name: &str| {
        let found = dependencies.iter().copied().find(|it| it.is_named(name));
        let known = dependencies.iter().map(|it| it.name.as_str());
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
    let found = known.iter().find(|it| it.0 == name).map(|it| Some(it.1));
    found.ok_or_else(|| unknown("`compare` value", name, known.map(|it| it.0)))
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
    let of_comparison = match boolean(table, "ignore-case")? {
        true => Some("ignore-case"),
        false => string(table, "compare")?.and(Some("compare")),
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

fn file(package: &Package, key: &str) -> Result<Option<PathBuf>> {
    match string(&package.judge_table, key)?.map(|path| package.folder().join(path)) {
        Some(path) if !path.is_file() => {
            bail!("`{key}` names {}, which is no file", path.display())
        }
        path => Ok(path),
    }
}

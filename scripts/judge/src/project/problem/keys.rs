//! What each key of a problem means, and which keys go together.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{helpers, require_language, Entry, FunctionTask, Problem, Protocol, Role};
use crate::base::{error, is_device_name, unknown, Json, Result};
use crate::process::{os, Limits, MEGABYTE};
use crate::project::settings::{comments, Settings};
use crate::project::{Comparison, Edition, Judge, SizeLimit, JUDGE_TABLE};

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

impl<'a> Problem<'a> {
    /// Reads the settings alone. That is enough to describe the problem, but not to build it.
    pub fn read(entry: &'a Entry) -> Result<Problem<'a>> {
        let (workspace, package, binary) = (entry.workspace(), entry.package(), entry.binary()?);
        let table = Settings::of_table(&package.judge_table, &package.manifest, JUDGE_TABLE)?;
        let (mut settings, mut misplaced_setting) = (Settings::default(), None);
        for source in entry.sources() {
            let comments = comments::read(source, &workspace.work_folder())?;
            settings = settings.or(comments
                .settings
                .require_known(&[&KEYS[..], &["edition"]].concat())?);
            misplaced_setting = misplaced_setting.or(comments.misplaced.map(|line| (source, line)));
        }
        let settings = settings.or(table.require_known(&KEYS)?);

        let protocol = protocol(&settings)?;
        require_one_way_to_decide(&settings, protocol)?;
        let function_task = function_task(&settings)?;
        let judges = judges(&settings, &entry.name)?;
        for judge in &judges {
            require_language(judge, function_task.is_some())
                .map_err(|cause| settings.error("adapter", cause))?;
        }
        Ok(Problem {
            name: &entry.name,
            argument: &entry.argument,
            is_crate: entry.is_crate,
            workspace,
            package,
            binary,
            limits: limits(&settings)?,
            protocol,
            ignores_case: settings.is_true("ignore-case")?,
            function_task,
            site_crates: Vec::new(),
            misplaced_setting,
            helper_paths: helpers::paths(&settings, package)?,
            input_file: file_name(&settings, "input-file")?,
            output_file: file_name(&settings, "output-file")?,
            comparison: comparison(&settings)?,
            source_limit: source_limit(&settings, &judges)?,
            judges,
            settings,
        })
    }

    /// The edition that the solution is written in. A loose file has no manifest to say that, so it follows
    /// its judges.
    pub(super) fn written_edition(&self) -> Result<Edition> {
        let name = self
            .settings
            .get("edition", "a string, such as \"2024\"", Json::as_str)?;
        match name {
            Some(name) => {
                Edition::named(name).map_err(|cause| self.settings.error("edition", cause))
            }
            None if self.workspace.is_loose() => Ok(self.oldest_edition()),
            None => Ok(self.binary.edition),
        }
    }
}

fn judges(settings: &Settings, problem: &str) -> Result<Vec<&'static Judge>> {
    let what = "names, such as [\"uva\", \"zerojudge\"]";
    let judges = match settings.strings("judges", what)?.as_deref() {
        None => Ok(vec![Judge::by_prefix(problem)]),
        Some([]) => Err(error!("`judges` must be a list of {what}")),
        Some(names) => names.iter().copied().map(Judge::named).collect(),
    };
    judges.map_err(|cause| settings.error("judges", cause))
}

fn limits(settings: &Settings) -> Result<Limits> {
    let bytes = |key: &str| -> Result<u64> {
        Ok(settings.number(key, SIZE_LIMITS)?.unwrap_or(256) * MEGABYTE)
    };
    let time = settings
        .number("time-limit-ms", TIME_LIMITS)?
        .unwrap_or(2000);
    Ok(Limits::new(
        Duration::from_millis(time),
        bytes("memory-limit-mb")?,
        bytes("output-limit-mb")?,
    ))
}

fn source_limit(settings: &Settings, judges: &[&Judge]) -> Result<Option<SizeLimit>> {
    let key = "source-limit-bytes";
    let is_used = judges.iter().any(|judge| judge.has_open_size_limit());
    if settings.has(key) && !is_used && !settings.overrides("judges", key) {
        let name = Judge::of_other_sites().name;
        let cause = format!(
            "`{key}` is for the judge `{name}`, or another whose limit is not known, and `judges` has none"
        );
        return Err(settings.error(key, cause));
    }
    let bytes = settings.number(key, SOURCE_LIMITS)?;
    Ok(bytes.map(|bytes| SizeLimit::firm(bytes as usize)))
}

fn comparison(settings: &Settings) -> Result<Option<Comparison>> {
    let name = settings.string("compare")?;
    if settings.has("tolerance")
        && name != Some("floats")
        && !settings.overrides("compare", "tolerance")
    {
        return Err(settings.error("tolerance", "`tolerance` needs `compare = \"floats\"`"));
    }
    let must_be = "a number from 0 to below 1, such as 1e-6";
    let tolerance = settings.get("tolerance", must_be, |value| match *value {
        Json::Number(tolerance) if (0.0..1.0).contains(&tolerance) => Some(tolerance),
        _ => None,
    })?;
    let tolerance = tolerance.unwrap_or(Comparison::DEFAULT_TOLERANCE);
    let known = [
        ("exact", Comparison::Exact),
        ("lines", Comparison::Lines),
        ("trimmed", Comparison::Trimmed),
        ("tokens", Comparison::Tokens),
        ("floats", Comparison::Floats { tolerance }),
        ("trailing-space", Comparison::TrailingSpace),
    ];
    one_of(settings, "compare", &known)
}

fn protocol(settings: &Settings) -> Result<Protocol> {
    let known = [("kattis", Protocol::Kattis), ("testlib", Protocol::Testlib)];
    Ok(one_of(settings, "protocol", &known)?.unwrap_or(Protocol::Kattis))
}

fn one_of<T: Copy>(settings: &Settings, key: &str, known: &[(&str, T)]) -> Result<Option<T>> {
    let Some(name) = settings.string(key)? else {
        return Ok(None);
    };
    let found = known.iter().find(|(own, _)| *own == name);
    found.map(|&(_, value)| Some(value)).ok_or_else(|| {
        let names = known.iter().map(|&(name, _)| name);
        settings.error(key, unknown(&format!("`{key}` value"), name, names))
    })
}

/// Refuses keys that contradict each other. What a helper's key names is [checked later](Problem::helper).
fn require_one_way_to_decide(settings: &Settings, protocol: Protocol) -> Result {
    // Only a testlib interactor writes a file for a checker to read.
    if settings.has("checker") && settings.has("interactor") && protocol == Protocol::Kattis {
        return Err(settings.error(
            "checker",
            "the interactor gives the verdict, so `checker` must go",
        ));
    }
    let key = if settings.is_true("ignore-case")? {
        "ignore-case"
    } else {
        "compare"
    };
    let conflicts =
        |role: &&str| settings.has(role) && settings.has(key) && !settings.overrides(role, key);
    match Role::VALIDATORS.map(Role::key).into_iter().find(conflicts) {
        Some(role) => Err(settings.error(
            key,
            format!("the {role} replaces the comparison, so `{key}` must go"),
        )),
        None => Ok(()),
    }
}

fn function_task(settings: &Settings) -> Result<Option<FunctionTask>> {
    let lone = |key: &str| settings.error(key, "a function task needs both `adapter` and `grader`");
    match (file(settings, "adapter")?, file(settings, "grader")?) {
        (Some(adapter), Some(grader)) => Ok(Some(FunctionTask { adapter, grader })),
        (Some(_), None) => Err(lone("adapter")),
        (None, Some(_)) => Err(lone("grader")),
        (None, None) => Ok(None),
    }
}

pub fn is_plain_file_name(name: &str) -> bool {
    let is_barred = name.contains(|c| os::NOT_IN_FILE_NAMES.contains(c)) || is_device_name(name);
    !is_barred && Path::new(name).file_name().is_some()
}

fn file_name(settings: &Settings, key: &str) -> Result<Option<String>> {
    settings.get(key, "a file's name, with no folder", |value| {
        value
            .as_str()
            .filter(|name| is_plain_file_name(name))
            .map(str::to_owned)
    })
}

fn file(settings: &Settings, key: &str) -> Result<Option<PathBuf>> {
    match settings.path(key)? {
        Some(path) if !path.is_file() => Err(settings.error(
            key,
            format!("`{key}` names {}, which is no file", path.display()),
        )),
        path => Ok(path),
    }
}

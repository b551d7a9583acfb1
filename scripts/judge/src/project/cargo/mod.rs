//! Has Cargo build a problem from its present source.

pub mod features;
mod ledger;
mod sources;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::{Package, Problem, Target, Workspace};
use crate::base::{bail, error, fingerprint, At, Json, Result};
use crate::process::os;
use crate::process::tool::{self, CARGO};
use ledger::Ledger;

/// The tool gives up if the sources change during each of this many builds.
const MAX_ROUNDS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile<'a> {
    Release,
    /// A build with overflow checks and debug assertions. It is optimised, so time limits still apply.
    Checked,
    /// The release build, with overflow checks in the solution's package alone. No other is built again.
    OverflowChecks,
    /// A build whose libraries plain `rustc -O` can link.
    Linkable,
    /// A build that reports these lints, in the libraries too.
    Linted(&'a [&'a str]),
}

impl Profile<'_> {
    fn apply_to(self, cargo: &mut Command, package: &Package) {
        let checks = [
            "overflow-checks=true",
            "debug='line-tables-only'",
            "strip=false",
        ];
        let (name, settings): (&str, &[&str]) = match self {
            Profile::Release => ("release", &[]),
            Profile::OverflowChecks => ("release", &checks),
            Profile::Checked => (
                "judge-checked",
                &[&checks[..], &["debug-assertions=true"]].concat(),
            ),
            Profile::Linkable => ("judge-site", &["lto=false", "panic='unwind'"]),
            Profile::Linted(_) => ("judge-lint", &["opt-level=0", "lto='off'"]),
        };
        let is_release = matches!(self, Profile::Release | Profile::OverflowChecks);
        let table = if is_release {
            format!("release.package.'{}@{}'", package.name, package.version)
        } else {
            name.to_owned()
        };
        let settings = settings
            .iter()
            .chain((!is_release).then_some(&"inherits='release'"));
        cargo.args(settings.map(|setting| format!("--config=profile.{table}.{setting}")));
        cargo.arg(format!("--profile={name}"));
        if let Profile::Linted(lints) = self {
            let flags: Vec<String> = lints
                .iter()
                .map(|lint| format!("--force-warn={lint}"))
                .collect();
            // Only with `-vv` does Cargo repeat the warnings of a downloaded crate that it has built before.
            cargo
                .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
                .arg("-vv");
        } else {
            cargo.arg("--quiet");
        }
    }
}

/// While this lives, no other run of the tool can replace what has been built.
pub struct Build {
    pub messages: Vec<Json>,
    _lock: File,
}

impl Build {
    pub fn program(&self, target: &Target) -> Result<&Path> {
        program_in(&self.messages, target)
            .ok_or_else(|| error!("Cargo built no program for `{}`", target.name))
    }

    /// The warnings about the source of `target`, as rustc prints them.
    pub fn warnings(&self, target: &Target) -> Vec<String> {
        let diagnostics = about(&self.messages, target).map(|message| &message["message"]);
        // A warning with no place only counts the others.
        let warnings = diagnostics.filter(|diagnostic| {
            diagnostic["level"].as_str() == Some("warning")
                && !diagnostic["spans"].items().is_empty()
        });
        warnings
            .filter_map(|warning| warning["rendered"].as_str().map(str::to_owned))
            .collect()
    }
}

/// Builds the solution alone. If an example were built with it, Cargo would give it the features that
/// the dev-dependencies ask for.
pub fn build_solution(problem: &Problem, profile: Profile) -> Result<Build> {
    features::refuse_leaks(problem)?;
    build(problem, &[problem.binary], profile)
}

/// The files that went into the last build of the program in `root`, wherever they lie. After a failure,
/// the files that had errors are among them.
pub fn last_sources(workspace: &Workspace, root: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(list_of_sources(workspace, root)).unwrap_or_default();
    list.lines().map(|file| workspace.root.join(file)).collect()
}

fn remember_sources(
    workspace: &Workspace,
    root: &Path,
    mut sources: Vec<PathBuf>,
    messages: &[Json],
) -> Result {
    if sources.is_empty() {
        let spans = messages
            .iter()
            .flat_map(|message| message["message"]["spans"].items());
        sources.extend(
            spans.filter_map(|span| Some(workspace.root.join(span["file_name"].as_str()?))),
        );
        sources.extend(last_sources(workspace, root));
    }
    let lines: BTreeSet<String> = sources
        .iter()
        .map(|file| format!("{}\n", file.display()))
        .collect();
    let list = list_of_sources(workspace, root);
    // On ext4, overwriting a file waits for the disk, and replacing it does not.
    let _ = fs::remove_file(&list);
    fs::write(&list, lines.into_iter().collect::<String>()).at(&list)
}

/// Builds some programs of a problem. If that fails, the error holds the compiler's errors.
pub fn build(problem: &Problem, targets: &[&Target], profile: Profile) -> Result<Build> {
    let (workspace, folder) = (problem.workspace, &cargo_folder(problem.workspace));
    let mut cargo = CARGO.command();
    cargo.args(["build", "--color=never", "--message-format=json"]);
    cargo.arg("--manifest-path").arg(&problem.package.manifest);
    cargo.args(
        targets
            .iter()
            .map(|target| format!("--{}={}", target.kinds.concat(), target.name)),
    );
    cargo.arg("--target-dir").arg(folder);
    cargo
        .env("CARGO_BUILD_BUILD_DIR", folder)
        .env("CARGO_BUILD_DEP_INFO_BASEDIR", &workspace.root);
    profile.apply_to(&mut cargo, problem.package);

    let _lock = workspace.work_folder().lock(".build", || {})?;
    let roots: Vec<PathBuf> = targets.iter().map(|target| target.source.clone()).collect();
    let ledger = Ledger {
        roots: &roots,
        folder,
        workspace_root: &workspace.root,
    };
    ledger.update(&sources::of_libraries(workspace, problem.package)?, |_| {
        false
    })?;
    for _ in 0..MAX_ROUNDS {
        let output = tool::run(&mut cargo)?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        // A procedural macro may print lines of its own.
        let messages: Vec<Json> = stdout
            .lines()
            .filter_map(|line| Json::parse(line).ok())
            .collect();
        let mut sources = Vec::new();
        for program in targets
            .iter()
            .filter_map(|target| program_in(&messages, target))
        {
            sources.extend(sources::of_program(
                workspace,
                &program.with_extension("d"),
            )?);
        }
        let was_edited_meanwhile = ledger.update(&sources, |file| {
            may_be_reused(file, problem.package, &messages)
        })?;
        if !was_edited_meanwhile {
            for root in &roots {
                remember_sources(workspace, root, sources.clone(), &messages)?;
            }
            require_success(problem, &output, &messages)?;
            return Ok(Build { messages, _lock });
        }
    }
    bail!(
        "the source of {} changed during each of {MAX_ROUNDS} builds",
        problem.name
    )
}

/// Workspaces that share a target folder get a folder each, or they would keep deleting each other's builds.
fn cargo_folder(workspace: &Workspace) -> PathBuf {
    let name = if workspace.target_folder.starts_with(&workspace.root) {
        "cargo".to_owned()
    } else {
        format!("cargo-{:016x}", fingerprint(&workspace.root))
    };
    workspace.work_folder().0.join(name)
}

fn list_of_sources(workspace: &Workspace, root: &Path) -> PathBuf {
    cargo_folder(workspace).join(format!("sources-{:016x}", fingerprint(root)))
}

fn about<'a: 'b, 'b>(
    messages: &'a [Json],
    target: &'b Target,
) -> impl Iterator<Item = &'a Json> + 'b {
    messages.iter().filter(|message| {
        let built = &message["target"];
        built["name"].as_str() == Some(&target.name) && built["kind"].strings().eq(&target.kinds)
    })
}

fn program_in<'a>(messages: &'a [Json], target: &Target) -> Option<&'a Path> {
    let file = about(messages, target).find_map(|message| message["executable"].as_str());
    file.map(Path::new)
}

/// Whether `file` may be part of a crate that Cargo has not compiled again. Another package could include
/// any file but the problem's own.
fn may_be_reused(file: &Path, package: &Package, messages: &[Json]) -> bool {
    let mut reused = messages
        .iter()
        .filter(|message| message["fresh"] == Json::Bool(true));
    reused.any(|message| {
        message["package_id"].as_str() == Some(&package.id) || !file.starts_with(&package.folder)
    })
}

/// Whether a diagnostic of rustc's is an error. The level of an internal error only starts with that word.
pub fn is_error(diagnostic: &Json) -> bool {
    diagnostic["level"]
        .as_str()
        .is_some_and(|level| level.starts_with("error"))
}

fn require_success(problem: &Problem, output: &Output, messages: &[Json]) -> Result {
    if output.status.success() {
        return Ok(());
    }
    // Warnings would bury the errors.
    let errors = messages
        .iter()
        .map(|message| &message["message"])
        .filter(|diagnostic| is_error(diagnostic));
    let mut causes: String = errors
        .filter_map(|error| error["rendered"].as_str())
        .collect();
    // Cargo's own summary would name a stand-in, which the user has never heard of.
    let stderr = String::from_utf8_lossy(&output.stderr);
    let is_summary =
        |line: &&str| line.starts_with("error: could not compile") && line.contains(" due to ");
    causes.extend(
        stderr
            .split_inclusive('\n')
            .filter(|line| !is_summary(line)),
    );
    if output.status.code().is_none() {
        causes += &format!("Cargo ended with {}", output.status);
    }
    let Package {
        manifest, folder, ..
    } = problem.package;
    let stand_in = manifest
        .parent()
        .filter(|own| own != folder && folder.join("Cargo.toml").exists());
    if stand_in.is_some() && causes.contains("CARGO_MANIFEST_DIR") {
        causes += "note: CARGO_MANIFEST_DIR is the package's folder only if it has a Cargo.lock; run `cargo check` once";
    }
    if let Some(shortage) = os::shortage_in(&causes) {
        causes += &format!("\nThe cause seems to lie with the machine: {shortage}");
    }
    bail!("{} does not build:\n{}", problem.name, causes.trim_end())
}

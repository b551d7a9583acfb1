//! Has Cargo build a problem from its present source.

pub mod features;
mod ledger;
mod profile;
mod sources;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Output;

use super::{Package, Problem, Target, Workspace};
use crate::base::{bail, error, fingerprint, Json, Result};
use crate::process::os;
use crate::process::tool::{self, CARGO};
use ledger::Ledger;
pub use profile::Profile;
pub use sources::last_sources;

/// The tool gives up if the sources change during each of this many builds.
const MAX_ROUNDS: usize = 8;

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

    /// The file with the program's names and lines, if that is a file of its own, as on Windows.
    pub fn symbols(&self, target: &Target) -> Option<&Path> {
        let mut files = messages_about(&self.messages, target)
            .flat_map(|message| message["filenames"].strings());
        files.find(|file| file.ends_with(".pdb")).map(Path::new)
    }

    /// The warnings about the source of `target`, as rustc prints them.
    pub fn warnings(&self, target: &Target) -> Vec<String> {
        let diagnostics = messages_about(&self.messages, target).map(|message| &message["message"]);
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
                sources::remember(workspace, root, &sources, &messages)?;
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

fn messages_about<'a: 'b, 'b>(
    messages: &'a [Json],
    target: &'b Target,
) -> impl Iterator<Item = &'a Json> + 'b {
    messages.iter().filter(|message| {
        let built = &message["target"];
        built["name"].as_str() == Some(&target.name) && built["kind"].strings().eq(&target.kinds)
    })
}

fn program_in<'a>(messages: &'a [Json], target: &Target) -> Option<&'a Path> {
    let file = messages_about(messages, target).find_map(|message| message["executable"].as_str());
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
    let stands_in_for_package =
        manifest.parent() != Some(folder) && folder.join("Cargo.toml").exists();
    if stands_in_for_package && causes.contains("CARGO_MANIFEST_DIR") {
        causes += "note: CARGO_MANIFEST_DIR is the package's folder only if it has a Cargo.lock; run `cargo check` once";
    }
    if let Some(shortage) = os::shortage_in(&causes) {
        causes += &format!("\nThe cause seems to lie with the machine: {shortage}");
    }
    bail!("{} does not build:\n{}", problem.name, causes.trim_end())
}

//! Writes a manifest under `target/`, for a solution that Cargo cannot build where it lies. That is so if it
//! is in no package, if its name is not valid for a crate, if it has an edition of its own, if a helper in
//! Rust is no target of its package, or if Cargo would have to write the user's `Cargo.lock`. The manifest
//! names the user's files, and copies none:
//!
//! ```toml
//! [workspace]
//! resolver = "2"
//! [package]
//! name = "loose"
//! version = "0.0.0"
//! edition = "2021"
//! [[bin]]
//! name = "p1000_-_A_B"
//! path = "/home/ann/boj/1000 - A+B.rs"
//! ```

use std::fs;
use std::path::Path;

use super::Problem;
use crate::base::{bail, error, fingerprint, At, Json, Result};
use crate::process::os;
use crate::project::manifest::{quoted_exactly, Manifest};
use crate::project::{DeclaredDependency, Edition, Origin, Package, Target, Workspace};

/// Returns the stand-in's workspace, unless the problem can be built as it is.
pub fn make_if_needed(problem: &Problem) -> Result<Option<Workspace>> {
    let (home, package) = (problem.workspace, problem.package);
    let edition = problem.written_edition()?;
    let is_crate_name = |target: &Target| target.name.chars().all(may_be_in_crate_name);
    let mut helpers = problem
        .rust_helpers()
        .map(|(role, _)| problem.helper_target(role));
    if home.is_resolved
        && edition == problem.binary.edition
        && is_crate_name(problem.binary)
        && helpers.all(|target| target.map_or(problem.is_crate, is_crate_name))
    {
        return Ok(None);
    }
    let root = if home.is_loose() {
        Manifest::new("")
    } else {
        Manifest::read(&home.manifest)?
    };
    require_nothing_lost(problem, &root)?;

    // Each manifest has a folder of its own and never changes, so runs at the same time need no lock.
    let (text, lock) = (
        root.text_of("profile") + &manifest(problem, edition),
        fs::read(home.lock_file()).ok(),
    );
    let name = format!("stand-ins/{:016x}", fingerprint((&text, &lock)));
    let (folder, scratch) = (
        home.work_folder().0.join(name),
        home.work_folder().scratch()?,
    );
    let manifest = folder.join("Cargo.toml");
    if !manifest.exists() {
        fs::create_dir_all(&folder).at(&folder)?;
        for (name, contents) in [("Cargo.lock", lock), ("Cargo.toml", Some(text.into()))] {
            if let Some(contents) = contents {
                os::rename(scratch.write(name, contents)?, folder.join(name)).at(&folder)?;
            }
        }
    }
    // With no dependencies, what Cargo says depends on the manifest alone.
    let ask_cargo = || Workspace::metadata_of(&manifest);
    let metadata = if package.declared.is_empty() {
        problem
            .cache()
            .text("stand-in", &manifest, &scratch, ask_cargo)?
    } else {
        ask_cargo()?
    };
    Workspace::standing_in(&metadata, home, package).map(Some)
}

pub fn solution_in(stand_in: &Workspace) -> Result<(&Package, &Target)> {
    let mut members = stand_in.packages.iter().filter(|package| package.is_member);
    let found = members.find_map(|package| Some((package, package.targets_of("bin").next()?)));
    found
        .ok_or(error!("Cargo lists no solution"))
        .at(&stand_in.manifest)
}

/// A build script would run in another folder, and Cargo does not tell what `[patch]` replaces.
fn require_nothing_lost(problem: &Problem, root: &Manifest) -> Result {
    let (home, package) = (problem.workspace, problem.package);
    if package.has_build_script() || root.has_table("patch") || root.has_table("replace") {
        let remedy = if home.is_resolved {
            "Its Rust files must be targets of it, with its edition and with names that Cargo takes"
        } else {
            "Cargo would write its Cargo.lock for that; run `cargo check` once"
        };
        bail!(
            "{} has a build script or a [patch] table, so {} can be built only within that package. {remedy}",
            package.name,
            problem.name
        );
    }
    Ok(())
}

/// The user's package with no binary but the solution, and with no example but its helpers.
fn manifest(problem: &Problem, edition: Edition) -> String {
    let package = problem.package;
    let target = |header: &str, name: &str, source: &Path| {
        format!(
            "{header}\nname = {}\npath = {}\n",
            quoted_exactly(name),
            quoted_exactly(source.display())
        )
    };
    let mut text = format!(
        "[workspace]\nresolver = \"2\"\n[package]\nname = {}\nversion = {}\nedition = {}\n",
        quoted_exactly(&package.name),
        quoted_exactly(&package.version),
        quoted_exactly(edition.name())
    );
    text += &target(
        "[[bin]]",
        &target_name(&problem.binary.name),
        &problem.binary.source,
    );
    for (role, source) in problem.rust_helpers() {
        text += &target(
            "[[example]]",
            &target_name(&format!("{}-{}", role.key(), problem.name)),
            source,
        );
    }
    if let Some(library) = package.library() {
        text += &target("[lib]", &library.crate_name(), &library.source);
        if library.edition != edition {
            text += &format!("edition = {}\n", quoted_exactly(library.edition.name()));
        }
    }
    if let Json::Object(features) = &package.features {
        let lines = features
            .iter()
            .map(|(name, list)| format!("{} = {list}\n", quoted_exactly(name)));
        text += &format!("[features]\n{}", lines.collect::<String>());
    }
    text + &package.declared.iter().map(dependency).collect::<String>()
}

fn may_be_in_crate_name(character: char) -> bool {
    character.is_alphanumeric() || character == '-' || character == '_'
}

/// Makes a name that Cargo takes for a target. The prefix avoids those that it reserves, such as `build`.
/// Two names may give the same result, which only costs a rebuild.
fn target_name(name: &str) -> String {
    const MAX_LENGTH: usize = 40;
    let plain = name
        .chars()
        .map(|c| if may_be_in_crate_name(c) { c } else { '_' });
    ['p'].into_iter().chain(plain).take(MAX_LENGTH).collect()
}

/// Turns a dependency back into the table that it was read from.
fn dependency(declared: &DeclaredDependency) -> String {
    let json = &declared.json;
    let platform = json["target"]
        .as_str()
        .map(|cfg| format!("target.{}.", quoted_exactly(cfg)));
    let kind = json["kind"].as_str().map(|kind| format!("{kind}-"));
    let name = quoted_exactly(json["rename"].as_str().unwrap_or(&declared.package));
    let mut keys = declared.origin.keys(Path::new(""));
    for (key, field) in [
        ("package", "name"),
        ("version", "req"),
        ("registry-index", "registry"),
        ("optional", "optional"),
        ("default-features", "uses_default_features"),
        ("features", "features"),
    ] {
        let is_needless = match key {
            // Naming the package would count as renaming it, and would hide a library's own name.
            "package" => json["rename"] == Json::Null,
            // Cargo says `*` for no version at all, but if that is written, it rules out pre-releases.
            "version" => json[field].as_str() == Some("*") && declared.origin != Origin::Registry,
            _ => false,
        };
        if json[field] != Json::Null && !is_needless {
            keys.push(format!("{key} = {}", json[field]));
        }
    }
    let (platform, kind) = (platform.unwrap_or_default(), kind.unwrap_or_default());
    format!(
        "[{platform}{kind}dependencies.{name}]\n{}\n",
        keys.join("\n")
    )
}

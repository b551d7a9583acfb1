//! Adds an empty crate to the workspace, in such steps that Cargo can load the workspace after each.

use std::fs;
use std::path::Path;

use super::Plan;
use crate::base::{At, Result};
use crate::create::changes::{self, Changes};
use crate::process::tool::{self, CARGO};
use crate::project::manifest::Manifest;
use crate::project::Workspace;

/// This file lies in a new crate until the problem is complete. It holds the heading of the solution.
const MARKER: &str = ".judge-unfinished";

/// Whether a run that was killed has begun to make this very problem.
pub fn is_unfinished(workspace: &Workspace, plan: &Plan) -> bool {
    let marker = plan.folder_in(workspace).join(MARKER);
    changes::holds(&marker, plan.heading().as_bytes())
}

/// Whether a run that was killed has begun to make any problem in `folder`.
pub fn is_marked_unfinished(folder: &Path) -> bool {
    changes::exists(&folder.join(MARKER))
}

/// Makes the crate with its `solution`, unless it is there [unfinished](is_unfinished), and then lists it.
pub fn add(workspace: &Workspace, plan: &Plan, solution: &str, changes: &mut Changes) -> Result {
    let folder = plan.folder_in(workspace);
    let before = read(&workspace.manifest)?;
    let [after, own_manifest] = try_cargo_new(workspace, &before, plan, &folder)?;
    if !is_unfinished(workspace, plan) {
        let heading = plan.heading();
        // Lints that suit a library, such as `missing_docs`, only get in a contestant's way.
        let mut own_manifest = Manifest::new(&own_manifest);
        own_manifest.remove_table("lints");
        if !plan.keeps_rust_version() {
            own_manifest.remove_key("package", "rust-version");
        }
        let files = [
            (MARKER, heading.as_str()),
            ("Cargo.toml", &own_manifest.text()),
            ("src/main.rs", solution),
        ];
        changes.create_folder(&folder, &files, &workspace.root)?;
    }
    changes.remove_when_done(folder.join(MARKER))?;

    if after == before {
        return Ok(());
    }
    let mut manifest = Manifest::new(&before);
    manifest.adopt_new_member(&after, &workspace.name_of(&folder));
    changes.replace(&workspace.manifest, manifest.text())
}

/// Returns the workspace's manifest and the crate's, as `cargo new` writes them. That runs on a copy,
/// because it lists the member before it makes the folder.
fn try_cargo_new(
    workspace: &Workspace,
    manifest: &str,
    plan: &Plan,
    folder: &Path,
) -> Result<[String; 2]> {
    let copy = workspace.work_folder().scratch()?;
    let root_manifest = copy.write("Cargo.toml", manifest)?;
    let folder = copy.join(&workspace.name_of(folder));
    let new = [
        "new",
        "--quiet",
        "--vcs=none",
        "--edition",
        plan.edition().name(),
    ];
    tool::output(
        CARGO
            .command()
            .args(new)
            .args(["--name", plan.name])
            .arg(&folder),
    )?;
    // Cargo only warns of some files that it could not write.
    copy.require_space()?;
    Ok([read(&root_manifest)?, read(&folder.join("Cargo.toml"))?])
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).at(file)
}

//! The units of a build, each with what went into it and what came out.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use super::dep_info::DepInfo;
use crate::base::{error, fingerprint, At, Json, Result};
use crate::project::inputs::{visible_names, Hashes, Input};
use crate::project::{Package, Workspace};

/// One compilation of a crate of the user's, or one run of its build script.
pub struct Unit<'a> {
    workspace: &'a Workspace,
    package: &'a Package,
    stage: Stage,
    /// The path of the unit's main output within Cargo's folder.
    pub id: PathBuf,
    /// Whether Cargo is known to have built the unit in this call.
    pub is_new: bool,
    /// These leave out generated files, which are the outputs of other units.
    pub sources: Vec<Input>,
    /// Cargo builds the unit anew once these files or folders are gone.
    outputs: Vec<PathBuf>,
    hash_of_outputs: u64,
}

/// The order in which Cargo builds the parts of a package.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Script,
    ScriptRun,
    Library,
    Program,
}

impl<'a> Unit<'a> {
    /// The units in the `messages` of a call of Cargo that began at `start`. Downloaded packages are
    /// left out, because they never change.
    pub fn list(
        workspace: &'a Workspace,
        messages: &[Json],
        start: SystemTime,
    ) -> Result<Vec<Unit<'a>>> {
        let mut units = Vec::new();
        for message in messages {
            let Some(id) = message["package_id"].as_str() else {
                continue;
            };
            let package = workspace.packages.iter().find(|it| it.id == id);
            let package = package.ok_or(error!("a manifest has just changed; run this again"))?;
            match (message["reason"].as_str(), message["out_dir"].as_str()) {
                _ if package.is_downloaded => {}
                (Some("compiler-artifact"), _) => {
                    units.push(Unit::of_compilation(workspace, package, message)?)
                }
                (_, Some(out)) => units.push(Unit::of_script_run(
                    workspace,
                    package,
                    out.as_ref(),
                    start,
                )?),
                _ => {}
            }
        }
        Ok(units)
    }

    /// A name for the file that holds the unit's digest.
    pub fn digest_name(&self) -> String {
        format!("{:016x}", fingerprint(&self.id))
    }

    /// A hash of the contents of the unit's sources, of the outputs that it is built on, and of its own.
    pub fn digest(&self, all: &[Unit], sources: &Hashes) -> u64 {
        // Cargo itself compares the values of variables, but not of those that it sets.
        let files = self.sources.iter().filter(|it| it.path().is_some());
        let files = Vec::from_iter(files.map(|it| sources.0.get(it)));
        let own_path = self.reads_own_path().then_some(&self.package.manifest);
        let below = all.iter().filter(|other| self.is_built_on(other));
        let mut below = Vec::from_iter(below.map(|other| other.hash_of_outputs));
        below.sort();
        fingerprint((files, own_path, below, self.hash_of_outputs))
    }

    pub fn remove_outputs(&self) -> Result {
        for path in self.outputs.iter().filter(|path| path.exists()) {
            match path.is_dir() {
                true => fs::remove_dir_all(path).at(path)?,
                false => fs::remove_file(path).at(path)?,
            }
        }
        Ok(())
    }

    fn reads_own_path(&self) -> bool {
        let variables = ["CARGO_MANIFEST_DIR", "CARGO_MANIFEST_PATH"];
        let is_read = |name: &str| self.sources.contains(&Input::Variable(name.into()));
        self.stage == Stage::ScriptRun || variables.into_iter().any(is_read)
    }

    fn is_built_on(&self, other: &Unit) -> bool {
        let mut dependencies = self.package.dependencies.iter();
        match (self.stage, other.stage) {
            (own, other_stage) if self.package.id == other.package.id => other_stage < own,
            (Stage::Program, Stage::Library) => true,
            (Stage::Library, Stage::Library) => {
                dependencies.any(|it| self.workspace.packages[it.package].id == other.package.id)
            }
            _ => false,
        }
    }

    fn of_compilation(
        workspace: &'a Workspace,
        package: &'a Package,
        message: &Json,
    ) -> Result<Unit<'a>> {
        let target = &message["target"];
        let name = target["name"].as_str().unwrap_or_default();
        let mut outputs = Vec::from_iter(message["filenames"].strings().map(PathBuf::from));
        let dep_info = match outputs.first() {
            Some(output) => DepInfo::find(workspace, &name.replace('-', "_"), output)?,
            None => None,
        };
        let DepInfo {
            original,
            mut inputs,
        } = dep_info.ok_or_else(|| {
            error!("Cargo has kept no list of the sources of `{name}`; run `cargo clean`")
        })?;
        inputs.retain(|it| !it.path().is_some_and(|path| workspace.is_generated(path)));
        outputs.push(original.clone());
        Ok(Unit {
            workspace,
            package,
            stage: match target["kind"].strings().next() {
                Some("custom-build") => Stage::Script,
                Some("bin" | "example") => Stage::Program,
                _ => Stage::Library,
            },
            id: within(&workspace.build_folder, &original),
            is_new: message["fresh"] == Json::Bool(false),
            sources: inputs,
            outputs,
            hash_of_outputs: Input::File(original).read()?,
        })
    }

    fn of_script_run(
        workspace: &'a Workspace,
        package: &'a Package,
        out_folder: &Path,
        start: SystemTime,
    ) -> Result<Unit<'a>> {
        let folder = out_folder.parent().unwrap_or(out_folder);
        // Cargo keeps what the script printed in one of these, depending on its version.
        let places = ["output", "run/stdout"].map(|name| folder.join(name));
        let stdout = places.iter().find(|it| it.exists()).unwrap_or(&places[0]);
        let printed = fs::read(stdout).at(stdout)?;
        let sources = script_sources(workspace, package, &String::from_utf8_lossy(&printed));

        let mut generated = Vec::new();
        list_tree(out_folder, &|_| true, &mut generated).at(out_folder)?;
        let generated = Vec::from_iter(Hashes::of(generated)?.0.into_values());
        Ok(Unit {
            workspace,
            package,
            stage: Stage::ScriptRun,
            id: within(&workspace.build_folder, folder),
            is_new: Input::File(stdout.clone()).was_touched_since(start),
            sources: sources?,
            outputs: vec![folder.to_owned()],
            hash_of_outputs: fingerprint((printed, generated)),
        })
    }
}

/// What a build script has `printed` that it depends on. If that is nothing, Cargo takes its package.
fn script_sources(workspace: &Workspace, package: &Package, printed: &str) -> Result<Vec<Input>> {
    let (mut paths, mut sources) = (Vec::new(), Vec::new());
    let instructions = printed.lines().filter_map(|it| it.strip_prefix("cargo:"));
    for instruction in instructions {
        match instruction.trim_start_matches(':').trim().split_once('=') {
            Some(("rerun-if-changed", path)) => paths.push(package.folder().join(path)),
            Some(("rerun-if-env-changed", name)) => sources.push(Input::Variable(name.into())),
            _ => {}
        }
    }
    if paths.is_empty() && sources.is_empty() {
        paths.push(package.folder().to_owned());
    }
    for path in paths {
        list_tree(&path, &|it| !workspace.is_generated(it), &mut sources).at(&path)?;
    }
    Ok(sources)
}

/// Lists `path`, and all that is wanted below it.
fn list_tree(
    path: &Path,
    is_wanted: &impl Fn(&Path) -> bool,
    found: &mut Vec<Input>,
) -> io::Result<()> {
    if !path.is_dir() {
        found.push(Input::File(path.to_owned()));
        return Ok(());
    }
    found.push(Input::Folder(path.to_owned()));
    for child in visible_names(path)?.iter().map(|name| path.join(name)) {
        if is_wanted(&child) && !is_symlink_loop(&child) {
            list_tree(&child, is_wanted, found)?;
        }
    }
    Ok(())
}

/// Whether `path` is a link to one of its own ancestors, or to a folder that holds one of them.
fn is_symlink_loop(path: &Path) -> bool {
    let ancestors = || path.ancestors().skip(1).flat_map(Path::canonicalize);
    let holds_ancestor = |target: PathBuf| ancestors().any(|it| it.starts_with(&target));
    path.is_symlink() && path.canonicalize().is_ok_and(holds_ancestor)
}

fn within(folder: &Path, path: &Path) -> PathBuf {
    path.strip_prefix(folder).unwrap_or(path).to_owned()
}

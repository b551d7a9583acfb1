//! Compiles a helper that is written in C or C++, unless it and its headers are as they were last time.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::keep;
use crate::base::{bail, fingerprint, At, Result};
use crate::process::tool::{self, Tool};
use crate::project::{DepInfo, Workspace};

/// Makes `program` from `source`. `on_compile` is called unless the last build still holds.
pub fn build(
    workspace: &Workspace,
    source: &Path,
    compiler: &Tool,
    program: &Path,
    on_compile: impl FnOnce(),
) -> Result {
    let name = format!("{:016x}", fingerprint(source));
    let _lock = workspace
        .work_folder()
        .lock(&format!(".helper-{name}"), || {})?;
    let folder = workspace.work_folder().0.join("c-helpers").join(name);
    let [built, dep_info, digest_file] =
        [&format!("program{EXE_SUFFIX}"), "program.d", "digest"].map(|name| folder.join(name));
    let identity = compiler.identity()?;
    let digest = |files: &[PathBuf]| {
        let contents: Vec<Option<Vec<u8>>> = files.iter().map(|file| fs::read(file).ok()).collect();
        fingerprint((&identity, &workspace.root, contents)).to_string()
    };

    if fs::read_to_string(&digest_file).ok() != Some(digest(&DepInfo::read(&dep_info).files)) {
        on_compile();
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).at(&folder)?;
        let start = SystemTime::now();
        compile(workspace, source, compiler, &built, &dep_info)?;
        // The program may not match a file that was saved while the compiler ran.
        let files = DepInfo::read(&dep_info).files;
        let was_saved_meanwhile = |file: &PathBuf| {
            let modified = file.metadata().and_then(|file| file.modified());
            modified.is_ok_and(|time| (start..SystemTime::now()).contains(&time))
        };
        // On Windows, the compiler lists paths in a code page, so one that is not ASCII may not be found.
        let are_found = !files.is_empty() && files.iter().all(|file| file.exists());
        if are_found && !files.iter().any(was_saved_meanwhile) {
            fs::write(&digest_file, digest(&files)).at(&digest_file)?;
        }
    }
    keep(&built, program)
}

fn compile(
    workspace: &Workspace,
    source: &Path,
    compiler: &Tool,
    program: &Path,
    dep_info: &Path,
) -> Result {
    let mut command = compiler.command();
    // One testlib.h at the workspace's root serves all problems.
    command.args(["-O2", "-iquote"]).arg(&workspace.root);
    command
        .args(["-MMD", "-MT", "program", "-MF"])
        .arg(dep_info);
    let output = tool::run(command.arg("-o").args([program, source]).arg("-lm"))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        bail!(
            "{} does not compile ({}):\n{errors}",
            source.display(),
            output.status
        );
    }
    Ok(())
}

//! Compiles a helper that is written in C or C++, unless it and its headers are as they were last time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::keep;
use crate::base::{bail, fingerprint, At, Result};
use crate::process::tool::{self, Tool};
use crate::project::inputs::{Hashes, Input};
use crate::project::{Record, Workspace};

/// Makes `program` from `source`. `on_compile` is called unless the program is in the cache.
pub fn build(
    workspace: &Workspace,
    source: &Path,
    compiler: &Tool,
    program: &Path,
    on_compile: impl FnOnce(),
) -> Result {
    let work_folder = workspace.work_folder();
    let name = format!("{:016x}", fingerprint(source));
    let _lock = work_folder.lock(&format!(".helper-{name}"), || {})?;
    let folder = work_folder.0.join("helpers");
    let (cached, record_file) = (folder.join(&name), folder.join(name + ".record"));
    let key = (compiler.identity()?, &workspace.root);
    if Record::load(&record_file, &key).is_some_and(|record| record.is_fresh()) {
        return keep(&cached, program);
    }

    on_compile();
    let start = SystemTime::now();
    let mut inputs = compile(workspace, source, compiler, program)?;
    // The program may not match a file that was saved while the compiler ran.
    if inputs.iter().any(|it| it.was_touched_since(start)) {
        return Ok(());
    }
    fs::create_dir_all(&folder).at(&folder)?;
    keep(program, &cached)?;
    inputs.push(Input::File(cached));
    let (answer, inputs) = (String::new(), Hashes::of(inputs)?);
    Record { answer, inputs }.save(&record_file, &key);
    Ok(())
}

/// Returns the files that the compiler read, other than the system's headers.
fn compile(
    workspace: &Workspace,
    source: &Path,
    compiler: &Tool,
    program: &Path,
) -> Result<Vec<Input>> {
    let rule_file = program.with_extension("d");
    let mut command = compiler.command();
    // One testlib.h at the workspace's root serves all problems.
    command.args(["-O2", "-iquote"]).arg(&workspace.root);
    command
        .args(["-MMD", "-MT", "program", "-MF"])
        .arg(&rule_file);
    let output = tool::run(command.arg("-o").args([program, source]).arg("-lm"))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        bail!(
            "{} does not compile ({}):\n{errors}",
            source.display(),
            output.status
        );
    }
    let mut files = prerequisites(&fs::read_to_string(&rule_file).at(&rule_file)?);
    files.push(source.to_owned());
    Ok(files.into_iter().map(Input::File).collect())
}

/// The files after the colon in a rule for `make`.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    // No path has a zero byte, so that can stand for an escaped space while the words are split.
    let rule = rule.replace("\\\n", " ").replace("\\ ", "\0");
    let unescape = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    };
    let words = rule.split_ascii_whitespace().skip(1);
    words.map(|word| unescape(word).into()).collect()
}

//! Compiles a submission as its judge does.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::listing::Listing;
use super::rustc;
use super::site_crates::SiteCrates;

use crate::base::{fingerprint, Result, Scratch};
use crate::process::tool::{self, Tool, CC, CXX, RUSTC};
use crate::project::{Edition, Format, Language, Problem};

/// Why this machine cannot test a file in `format`, if it cannot.
pub fn why_untestable(format: Format) -> Result<Option<String>> {
    if format == Format::Rust {
        return Ok(None);
    }
    let reason = "it holds code for x86-64 Linux";
    if (ARCH, OS) != ("x86_64", "linux") {
        return Ok(Some(format!("{reason}, and this machine is {ARCH} {OS}")));
    }
    let target = compiler_for(format).ask(&["-dumpmachine"])?;
    let is_right = target.starts_with("x86_64") && target.contains("linux");
    Ok((!is_right).then(|| format!("{reason}, and the compiler makes code for `{target}`")))
}

/// Compiles `listing` in `folder` with a judge's flags, and with the grader if it needs one.
/// `on_build` is called unless the program is in the cache.
pub fn as_judge(
    problem: &Problem,
    listing: &Listing,
    edition: Edition,
    site_crates: &SiteCrates,
    language: &Language,
    folder: &Scratch,
    on_build: impl FnOnce(),
) -> Result<PathBuf> {
    // Judges name the file themselves, and rustc makes the crate's name from it.
    let (source, program) = (language.format.file_name("Main"), folder.program("Main"));
    folder.write(&source, listing.text())?;
    let command = || judge_command(problem, language, edition, folder);
    // A function task's key is its preprocessed text, so that a change in any header counts.
    let text = match (language.format, &problem.function_task) {
        (Format::Cpp, Some(_)) => tool::output(command().args(["-E", "-P", &source]))?,
        _ => listing.text().to_owned(),
    };
    let inputs = (
        text,
        site_crates,
        (language, edition),
        compiler_for(language.format).identity()?,
    );
    let slot = language.label(edition) + &language.cfg_flags().concat();

    // Several judges may need the very same program. The later ones then find it in the cache.
    let lock_name = format!(".compile-{:016x}", fingerprint((problem.name, &slot)));
    let _turn = problem.workspace.work_folder().lock(&lock_name, || {})?;
    problem.cache().get_or_make(&program, &slot, inputs, || {
        on_build();
        let mut compiler = command();
        if language.format == Format::Rust {
            compiler.args(&site_crates.flags);
            return Ok(rustc::compile(compiler, listing, &source, folder)?);
        }
        compiler.args(["-o", "Main", &source]);
        tool::output(compiler.args(language.libraries())).map(drop)
    })?;
    Ok(program)
}

fn judge_command(
    problem: &Problem,
    language: &Language,
    edition: Edition,
    folder: &Scratch,
) -> Command {
    let mut compiler = compiler_for(language.format).command();
    compiler.args(language.options());
    match language.format {
        Format::Rust => compiler.args(["--edition", edition.name()]),
        Format::C | Format::Cpp => compiler.current_dir(folder.path()),
    };
    if let (Format::Cpp, Some(task)) = (language.format, &problem.function_task) {
        // The task's header lies beside the grader.
        let headers = task.grader.parent().unwrap_or(Path::new("."));
        compiler.arg(&task.grader).arg("-I").arg(headers);
    }
    compiler
}

fn compiler_for(format: Format) -> Tool {
    match format {
        Format::C => CC,
        Format::Cpp => CXX,
        Format::Rust => RUSTC,
    }
}

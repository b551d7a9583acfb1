//! Has rustc compile a version of the crate as far as LLVM IR, which shows what the source means.

pub mod ir;
pub mod lines;

use std::fs;

use super::embed::toolchain;
use super::inline::{syntax, JoinedCrate};
use super::rustc;
use super::site_crates::SiteCrates;
use crate::base::{At, Result, Scratch};
use crate::process::tool::RUSTC;
use crate::project::{Format, Problem, TARGET};

pub const SOURCE_FILE: &str = "probed_bundle.rs";

/// Debug assertions are off, as on a judge. The other flags save time.
const FLAGS: [&str; 7] = [
    "--emit=llvm-ir,dep-info",
    "--error-format=json",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
    "-Cdebug-assertions=off",
    "-Cdebuginfo=line-tables-only",
    "-Cpanic=abort",
];

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub flags: &'a [&'a str],
    /// The target, unless that is this machine.
    pub target: Option<&'static str>,
    pub site_crates: &'a SiteCrates,
    pub scratch: &'a Scratch,
}

pub struct ProbeOutput {
    /// There is no IR if the source does not compile.
    pub ir: Option<String>,
    /// Each line is a diagnostic in JSON.
    pub stderr: String,
}

impl<'a> Probe<'a> {
    /// The source of a C or C++ file is probed as the judges' target, so that it comes out the same on any
    /// machine. A site's crates are built for the host.
    pub fn new(
        problem: &Problem,
        flags: &'a [&'a str],
        site_crates: &'a SiteCrates,
        scratch: &'a Scratch,
    ) -> Result<Probe<'a>> {
        let is_embedded = problem.judges.len() > problem.judges_of(Format::Rust).count()
            && site_crates.flags.is_empty();
        let has_target = is_embedded && toolchain::target_libraries()?.is_some();
        Ok(Probe {
            flags,
            target: has_target.then_some(TARGET),
            site_crates,
            scratch,
        })
    }

    /// The tokens of `source` must have been [numbered](lines::number).
    pub fn run(&self, source: &JoinedCrate) -> Result<ProbeOutput> {
        let folder = Scratch::new(self.scratch.path())?;
        let file = folder.write(SOURCE_FILE, lines::print(source))?;
        let mut command = RUSTC.command();
        command
            .args(FLAGS)
            .args(self.flags)
            .args(["--edition", source.edition.name()]);
        command.args(self.target.map(|target| format!("--target={target}")));
        // Lints take time, and differ from Cargo's only if a library exports a macro or an open enum.
        let has = |word: &str| syntax::has_word(&source.libraries, word);
        command.arg(if has("macro_use") || has("non_exhaustive") {
            "--cap-lints=warn"
        } else {
            "--cap-lints=allow"
        });
        command
            .args(&self.site_crates.flags)
            .arg(rustc::hide_folder(&folder));
        command.arg("--out-dir").arg(folder.path()).arg(&file);
        let output = rustc::run_without_variables(&mut command, &file.with_extension("d"))?;
        let ir = file.with_extension("ll");
        Ok(ProbeOutput {
            ir: output
                .status
                .success()
                .then(|| fs::read_to_string(&ir).at(&ir))
                .transpose()?,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }
}

//! Has rustc compile a version of the crate as far as LLVM IR.

use std::fs;

use super::diagnostic::{self, Diagnostic};
use super::ir::Program;
use super::lines;
use crate::base::{At, Result, Scratch};

use crate::bundle::inline::{syntax, JoinedCrate};
use crate::bundle::rustc;
use crate::bundle::site_crates::SiteCrates;
use crate::process::tool::RUSTC;
use crate::project::Edition;

const SOURCE_FILE: &str = "probed_bundle.rs";

/// Debug assertions are off, as on a judge. The other flags save time.
const FLAGS: [&str; 6] = [
    "--emit=llvm-ir,dep-info",
    "--error-format=json",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
    "-Cdebug-assertions=off",
    "-Cpanic=abort",
];

/// From this release on, rustc can leave types and variables out of debug information.
const HAS_LINE_TABLES: (u32, u32) = (1, 71);

pub struct Probe<'a> {
    pub edition: Edition,
    /// The major and minor version of rustc.
    pub release: Option<(u32, u32)>,
    pub site_crates: &'a SiteCrates,
    pub scratch: &'a Scratch,
}

/// A program, or else the compiler's errors.
pub type Compiled = std::result::Result<Program, Vec<Diagnostic>>;

impl Probe<'_> {
    pub fn compile(&self, source: &JoinedCrate) -> Result<Compiled> {
        let folder = Scratch::new(self.scratch.path())?;
        let file = folder.write(SOURCE_FILE, lines::print(source))?;
        let mut command = RUSTC.command();
        command.args(FLAGS).args(["--edition", self.edition.name()]);
        // Lints take time, and differ from Cargo's only if a library exports a macro or an open enum.
        let has = |word: &str| syntax::has_word(&source.libraries, word);
        command.arg(match has("macro_use") || has("non_exhaustive") {
            true => "--cap-lints=warn",
            false => "--cap-lints=allow",
        });
        command.arg(match self.release >= Some(HAS_LINE_TABLES) {
            true => "-Cdebuginfo=line-tables-only",
            false => "-Cdebuginfo=1",
        });
        command
            .args(&self.site_crates.flags)
            .arg(rustc::hide_folder(&folder));
        command.arg("--out-dir").arg(folder.path()).arg(&file);
        let output = rustc::run_without_variables(&mut command, &file.with_extension("d"))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            return Ok(Err(stderr.lines().filter_map(Diagnostic::parse).collect()));
        }
        let (ir, solution_line) = (file.with_extension("ll"), source.solution[0].probe_line);
        let lints = stderr
            .lines()
            .filter_map(|line| diagnostic::lint_of_bundle(line, solution_line));
        Ok(Ok(Program {
            lints: lints.collect(),
            ..Program::read(&fs::read_to_string(&ir).at(&ir)?, SOURCE_FILE)
        }))
    }
}

//! Has rustc compile a version of the crate as far as LLVM IR.

use std::fs;

use super::diagnostic::Diagnostic;
use super::ir::Program;
use super::lines;
use crate::base::{At, Result, Scratch};

use crate::bundle::inline::JoinedCrate;
use crate::bundle::rustc;
use crate::bundle::site_crates::SiteCrates;
use crate::process::tool::RUSTC;
use crate::project::Edition;

const SOURCE_FILE: &str = "probed_bundle.rs";

/// Debug assertions are off, as on a judge. The other flags save time.
const FLAGS: [&str; 7] = [
    "--emit=llvm-ir,dep-info",
    "--error-format=json",
    "--cap-lints=allow",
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
        command.arg(match self.release >= Some(HAS_LINE_TABLES) {
            true => "-Cdebuginfo=line-tables-only",
            false => "-Cdebuginfo=1",
        });
        command
            .args(&self.site_crates.flags)
            .arg(rustc::hide_folder(&folder));
        command.arg("--out-dir").arg(folder.path()).arg(&file);
        let output = rustc::run_without_variables(&mut command, &file.with_extension("d"))?;
        if !output.status.success() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            return Ok(Err(stderr.lines().filter_map(Diagnostic::parse).collect()));
        }
        let ir = file.with_extension("ll");
        Ok(Ok(Program::read(
            &fs::read_to_string(&ir).at(&ir)?,
            SOURCE_FILE,
        )))
    }
}

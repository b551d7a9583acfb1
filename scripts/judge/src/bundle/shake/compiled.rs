//! What a probe says of one version of the crate.

use super::diagnostic::{self, Diagnostic};
use super::ir::ProgramIr;
use crate::base::Result;
use crate::bundle::inline::JoinedCrate;
use crate::bundle::probe::{Probe, ProbeOutput, SOURCE_FILE};

/// A program, or else the compiler's errors.
pub type Compiled = std::result::Result<ProgramIr, Vec<Diagnostic>>;

pub fn compile(probe: &Probe, source: &JoinedCrate) -> Result<Compiled> {
    let ProbeOutput { ir, stderr } = probe.run(source)?;
    let Some(ir) = ir else {
        return Ok(Err(stderr.lines().filter_map(Diagnostic::parse).collect()));
    };
    let solution_line = source.solution[0].probe_line;
    let lints = stderr
        .lines()
        .filter_map(|line| diagnostic::lint_of_bundle(line, solution_line));
    Ok(Ok(ProgramIr {
        lints: lints.collect(),
        ..ProgramIr::read(&ir, SOURCE_FILE)
    }))
}

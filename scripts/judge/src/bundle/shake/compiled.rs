//! Compiles a version of the crate under each setting that it must work in.

use super::diagnostic::{self, Diagnostic};
use super::ir::ProgramIr;
use crate::base::Result;
use crate::bundle::inline::{syntax, JoinedCrate};
use crate::bundle::probe::{Probe, ProbeOutput, SOURCE_FILE};

/// The conditions that rustc can try both ways on this machine, and the flag that sets each.
pub const SWITCHES: [(&str, &str); 2] = [
    ("debug_assertions", "-Cdebug-assertions=on"),
    ("ONLINE_JUDGE", "--cfg=ONLINE_JUDGE"),
];

/// A program, or else the compiler's errors.
pub type Compiled = Result<ProgramIr, Vec<Diagnostic>>;

/// The flags for each other way to set the [`SWITCHES`] that `source` names.
pub fn other_settings<'a>(flags: &[&'a str], source: &JoinedCrate) -> Vec<Vec<&'a str>> {
    let mut settings = vec![flags.to_vec()];
    for (name, flag) in SWITCHES {
        if source
            .parts()
            .iter()
            .any(|part| syntax::has_word(part, name))
        {
            for mut flags in settings.clone() {
                match flags.iter().position(|&other| other == flag) {
                    Some(index) => _ = flags.remove(index),
                    None => flags.push(flag),
                }
                settings.push(flags);
            }
        }
    }
    settings.split_off(1)
}

/// The programs of all `probes` as one, or the errors of the first that fails.
pub fn compile(probes: &[Probe], source: &JoinedCrate) -> Result<Compiled> {
    let mut program = ProgramIr::default();
    for probe in probes {
        let ProbeOutput { ir, stderr } = probe.run(source)?;
        let Some(ir) = ir else {
            return Ok(Err(stderr.lines().filter_map(Diagnostic::parse).collect()));
        };
        program.add(&ir, SOURCE_FILE);
        let solution_line = source.solution[0].probe_line;
        let lints = stderr
            .lines()
            .filter_map(|line| diagnostic::lint_of_bundle(line, solution_line));
        program.lints.extend(lints);
    }
    Ok(Ok(program))
}

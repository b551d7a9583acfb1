//! What probes say of one version of the crate.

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
pub type Compiled = std::result::Result<ProgramIr, Vec<Diagnostic>>;

/// Compiles a crate as its judge does, and with each other setting of the [`SWITCHES`] that it names.
pub struct Compiler<'a> {
    probe: &'a Probe<'a>,
    other_settings: Vec<Vec<&'a str>>,
}

impl<'a> Compiler<'a> {
    /// A setting is left out if even the `whole` crate does not compile with it.
    pub fn new(probe: &'a Probe, whole: &JoinedCrate) -> Result<Compiler<'a>> {
        let mut settings = vec![probe.flags.to_vec()];
        for (name, flag) in SWITCHES {
            if syntax::has_word(&whole.solution, name) || syntax::has_word(&whole.libraries, name) {
                let toggled = settings
                    .clone()
                    .into_iter()
                    .map(|flags| toggle(flags, flag));
                settings.extend(toggled);
            }
        }
        let mut other_settings = Vec::new();
        for flags in &settings[1..] {
            if compile(&Probe { flags, ..*probe }, whole)?.is_ok() {
                other_settings.push(flags.clone());
            }
        }
        Ok(Compiler {
            probe,
            other_settings,
        })
    }

    /// The programs of all settings as one, or the errors of the first that fails.
    pub fn compile(&self, source: &JoinedCrate) -> Result<Compiled> {
        let mut compiled = compile(self.probe, source)?;
        for flags in &self.other_settings {
            if let Ok(program) = compiled {
                let other = compile(
                    &Probe {
                        flags,
                        ..*self.probe
                    },
                    source,
                )?;
                compiled = other.map(|other| program.join(other));
            }
        }
        Ok(compiled)
    }
}

/// Takes `flag` out of `flags`, or adds it if it is not there.
fn toggle<'a>(mut flags: Vec<&'a str>, flag: &'a str) -> Vec<&'a str> {
    match flags.iter().position(|&other| other == flag) {
        Some(index) => _ = flags.remove(index),
        None => flags.push(flag),
    }
    flags
}

fn compile(probe: &Probe, source: &JoinedCrate) -> Result<Compiled> {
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

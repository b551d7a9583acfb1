//! Builds each program in every way that a solution is built.

use std::collections::BTreeSet;
use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use testkit::bench::{compile, run};

const COMMON_IO: &str = env!("CARGO_MANIFEST_DIR");

/// A workspace in which each program is a problem for UVa.
pub struct Workshop {
    folder: PathBuf,
}

impl Workshop {
    pub fn build(folder: &Path, programs: impl Into<BTreeSet<&'static str>>) -> Result<Workshop> {
        let programs: Vec<&str> = programs.into().into_iter().collect();
        for program in &programs {
            let source = format!("{COMMON_IO}/benches/programs/{program}.rs");
            let manifest = format!(
                "package = {{ name = {program:?}, edition = '2021', metadata.judge.judges = ['uva'] }}
                bin = [{{ name = {program:?}, path = {source:?} }}]
                dependencies.common-io.path = {COMMON_IO:?}"
            );
            fs::create_dir_all(folder.join(program))?;
            fs::write(folder.join(program).join("Cargo.toml"), manifest)?;
        }
        let manifest = format!("[workspace]\nresolver = '2'\nmembers = {programs:?}");
        fs::write(folder.join("Cargo.toml"), manifest)?;

        let cargo = |arguments: &str| {
            let mut cargo = Command::new(env!("CARGO"));
            cargo
                .current_dir(folder)
                .env("CARGO_TARGET_DIR", folder.join("target"));
            cargo.args(arguments.split(' ')).stdout(Stdio::null());
            cargo
        };
        run(&mut cargo("build --quiet --release"))?;
        run(cargo("run --quiet --release --manifest-path")
            .arg(format!("{COMMON_IO}/../scripts/judge/Cargo.toml"))
            .args(["--", "bundle", "--no-test"]))?;
        Ok(Workshop {
            folder: folder.to_owned(),
        })
    }

    /// Cargo's release build, the `.rs` submission and the `.c` submission.
    pub fn builds(&self, program: &str) -> Result<[PathBuf; 3]> {
        let target = self.folder.join("target");
        let submission = target.join("submit").join(program);
        Ok([
            target.join("release").join(program),
            rustc(
                &submission.with_extension("rs"),
                target.join(format!("{program}-rs")),
            )?,
            compile("gcc", &submission.with_extension("c"), &target)?,
        ])
    }

    pub fn idiom(&self, name: &str) -> Result<PathBuf> {
        let source = format!("{COMMON_IO}/benches/idiom/{name}.rs");
        rustc(source.as_ref(), self.folder.join(format!("{name}-idiom")))
    }
}

/// Compiles with BOJ's flags.
fn rustc(source: &Path, program: PathBuf) -> Result<PathBuf> {
    run(Command::new("rustc")
        .args(["--edition", "2021", "-O"])
        .arg(source)
        .arg("-o")
        .arg(&program))?;
    Ok(program)
}

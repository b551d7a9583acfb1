//! Has Cargo build the crates that a site provides, so that a `.rs` file can be compiled against them.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::Path;

use crate::base::{error, fingerprint, At, Json, Result};
use crate::project::cargo::{self, Profile};
use crate::project::{Package, Problem};

#[derive(Default, Hash)]
pub struct SiteCrates {
    /// The flags that show rustc the crates.
    pub flags: Vec<String>,
    /// A hash of each crate's file, so that a cache notices a new build.
    contents: Vec<u64>,
}

impl SiteCrates {
    pub fn build(problem: &Problem, packages: &[&Package]) -> Result<SiteCrates> {
        let mut crates = SiteCrates::default();
        if packages.is_empty() {
            return Ok(crates);
        }
        let build = cargo::build_solution(problem, Profile::Linkable)?;
        let libraries: Vec<_> = build.messages.iter().filter_map(library_file).collect();

        for package in packages {
            // A package that a macro or a build script uses too is built twice, once without optimisation.
            let builds = libraries
                .iter()
                .filter(|(message, _)| message["package_id"].as_str() == Some(&package.id));
            let (message, file) = builds
                .max_by_key(|(message, _)| message["profile"]["opt_level"].as_str() != Some("0"))
                .ok_or_else(|| {
                    error!(
                        "`site-crates` has `{}`, which Cargo does not build for this problem",
                        package.name
                    )
                })?;
            for file in metadata_file(message).into_iter().chain([*file]) {
                let name = package.crate_name();
                crates
                    .flags
                    .push(format!("--extern={name}={}", file.display()));
            }
            crates.contents.push(fingerprint(fs::read(file).at(file)?));
        }
        let folders: BTreeSet<_> = libraries
            .iter()
            .filter_map(|(_, file)| file.parent())
            .collect();
        crates.flags.extend(
            folders
                .iter()
                .map(|folder| format!("-Ldependency={}", folder.display())),
        );
        Ok(crates)
    }
}

/// Cargo may keep a library's metadata out of its rlib.
fn metadata_file(message: &Json) -> Option<&Path> {
    message["filenames"]
        .strings()
        .find(|file| file.ends_with(".rmeta"))
        .map(Path::new)
}

/// The library that one of Cargo's messages announces, if it does.
fn library_file(message: &Json) -> Option<(&Json, &Path)> {
    let is_library = message["target"]["kind"]
        .strings()
        .any(|kind| ["lib", "rlib", "proc-macro"].contains(&kind));
    let with_extension = |wanted: &str| {
        let mut files = message["filenames"].strings().map(Path::new);
        files.find(|file| file.extension() == Some(wanted.as_ref()))
    };
    let file = with_extension("rlib").or_else(|| with_extension(DLL_EXTENSION))?;
    is_library.then_some((message, file))
}

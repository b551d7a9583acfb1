//! The kinds of build, and the flags that ask Cargo for each.

use std::process::Command;

use crate::project::Package;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile<'a> {
    Release,
    /// A build with overflow checks and debug assertions. It is optimised, so time limits still apply.
    Checked,
    /// The release build, with overflow checks in the solution's package alone, so its dependencies
    /// need not be built again.
    OverflowChecks,
    /// A build whose libraries plain `rustc -O` can link.
    Linkable,
    /// A build that reports these lints, in the libraries too.
    Linted(&'a [&'a str]),
}

impl Profile<'_> {
    pub(super) fn apply_to(self, cargo: &mut Command, package: &Package) {
        let checks = [
            "overflow-checks=true",
            "debug='line-tables-only'",
            "strip=false",
        ];
        let (name, settings): (&str, &[&str]) = match self {
            Profile::Release => ("release", &[]),
            Profile::OverflowChecks => ("release", &checks),
            Profile::Checked => (
                "judge-checked",
                &[&checks[..], &["debug-assertions=true"]].concat(),
            ),
            Profile::Linkable => ("judge-site", &["lto=false", "panic='unwind'"]),
            Profile::Linted(_) => ("judge-lint", &["opt-level=0", "lto='off'"]),
        };
        let is_release = matches!(self, Profile::Release | Profile::OverflowChecks);
        let table = if is_release {
            format!("release.package.'{}@{}'", package.name, package.version)
        } else {
            name.to_owned()
        };
        let settings = settings
            .iter()
            .chain((!is_release).then_some(&"inherits='release'"));
        cargo.args(settings.map(|setting| format!("--config=profile.{table}.{setting}")));
        cargo.arg(format!("--profile={name}"));
        if let Profile::Linted(lints) = self {
            let flags: Vec<String> = lints
                .iter()
                .map(|lint| format!("--force-warn={lint}"))
                .collect();
            // Only with `-vv` does Cargo repeat the warnings of a downloaded crate that it has built before.
            cargo
                .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
                .arg("-vv");
        } else {
            cargo.arg("--quiet");
        }
    }
}

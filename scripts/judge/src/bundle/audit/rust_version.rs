//! Has clippy find the uses of std that are newer than a judge's Rust, or than the crate's `rust-version`.

use super::Audit;
use crate::base::{Json, Result, Scratch};
use crate::bundle::probe::{lines, SOURCE_FILE};
use crate::bundle::rustc;
use crate::process::tool::{CLIPPY, RUSTC};
use crate::project::{Judge, RustVersion};

const LINT: &str = "clippy::incompatible_msrv";

/// Where the source needs too new a Rust for `judge`, if it does, and if clippy is installed.
pub fn objection(audit: &Audit, judge: &Judge) -> Result<Option<String>> {
    let of_judge = judge
        .rust_version
        .map(|version| (version, "is what that judge may have. Do without it"));
    let own = audit.problem.package.rust_version;
    let own = own.map(|version| {
        (
            version,
            "is the crate's `rust-version`. Do without it, or raise that key",
        )
    });
    let Some((oldest, source_and_remedy)) =
        of_judge.into_iter().chain(own).min_by_key(|limit| limit.0)
    else {
        return Ok(None);
    };
    if RustVersion::find(&RUSTC.identity()?) <= Some(oldest) {
        return Ok(None);
    }
    let Ok(clippy) = CLIPPY.identity() else {
        return Ok(None);
    };
    let (text, slot) = (
        lines::print(&audit.source),
        format!("clippy-{}", judge.name),
    );
    let inputs = (
        &text,
        audit.source.edition,
        audit.site_crates,
        oldest,
        clippy,
    );
    let warnings = audit
        .problem
        .cache()
        .text(&slot, inputs, audit.scratch, || {
            run_clippy(audit, &text, oldest)
        })?;

    let mut warnings = warnings.lines().filter_map(|line| Json::parse(line).ok());
    let Some(warning) = warnings.find(|warning| warning["code"]["code"].as_str() == Some(LINT))
    else {
        return Ok(None);
    };
    let span = warning["spans"].items().first().unwrap_or(&Json::Null);
    let place = audit.place(span["line_start"].as_usize().unwrap_or(0));
    let used = rustc::marked_text(span).unwrap_or_default();
    let name = used.split('(').next().unwrap_or_default();
    Ok(Some(format!(
        "{place} uses `{name}`, which is newer than Rust {oldest}, and that {source_and_remedy}"
    )))
}

/// Returns a line of JSON for each warning.
fn run_clippy(audit: &Audit, text: &str, oldest: RustVersion) -> Result<String> {
    let folder = Scratch::new(audit.scratch.path())?;
    folder.write("clippy.toml", format!("msrv = \"{oldest}\""))?;
    let file = folder.write(SOURCE_FILE, text)?;
    let mut clippy = CLIPPY.command();
    clippy
        .env("CLIPPY_CONF_DIR", folder.path())
        .env_remove("CARGO_PKG_RUST_VERSION");
    clippy.args([
        "--emit=metadata,dep-info",
        "--error-format=json",
        "--cap-lints=allow",
        "--force-warn",
        LINT,
    ]);
    clippy.args(["--edition", audit.source.edition.name()]);
    clippy
        .args(audit.language.cfg_flags())
        .args(&audit.site_crates.flags);
    clippy.arg("--out-dir").arg(folder.path()).arg(&file);
    let output = rustc::run_without_variables(&mut clippy, &file.with_extension("d"))?;
    Ok(String::from_utf8_lossy(&output.stderr).into_owned())
}

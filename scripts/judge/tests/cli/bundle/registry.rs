//! Libraries that others have published.

use crate::support::{repository, run, Fixture, Ran};

const FILE: &str = "target/submit/p.rs";

fn workspace(name: &str) -> Fixture {
    let fixture = Fixture::workspace(name, include_str!("workspaces/registry.txt"));
    for name in ["modern", "ancient", "scripted", "derived"] {
        let rest = fixture.read(&format!("vendor/{name}/manifest"));
        let manifest = format!("[package]\nname = '{name}'\nversion = '1.2.3'\n{rest}");
        fixture.write(&format!("vendor/{name}/Cargo.toml"), manifest);
        fixture.write(
            &format!("vendor/{name}/.cargo-checksum.json"),
            "{\"files\": {}}",
        );
    }
    fixture
}

fn bundle(fixture: &Fixture) -> Ran {
    run(fixture
        .judge_command()
        .arg("bundle")
        .env("CARGO_NET_OFFLINE", "true"))
}

#[test]
fn a_registry_crate_is_inlined_with_its_notices_unless_what_is_reached_cannot_be() {
    let fixture = workspace("registry");
    bundle(&fixture).exits(0).prints("1 of 1 passed");
    let file = fixture.read(FILE);
    for text in [
        "// modern 1.2.3, licence: MIT OR Apache-2.0\n// Copyright (c) 2020 The modern project\n",
        "// Copyright 2019 The first authors.",
        "// ancient 1.2.3, licence: MIT\n",
    ] {
        assert!(file.contains(text), "no `{text}` in:\n{file}");
    }
    assert!(
        !file.contains("derived") && !file.contains("narrow"),
        "{file}"
    );

    fixture.edit("p/src/main.rs", "modern::answer()", "modern::unused() * 6");
    bundle(&fixture)
        .exits(2)
        .notes("cannot inline `derived`: it is a procedural macro")
        .notes("list it in `site-crates`");
    fixture.edit(
        "p/src/main.rs",
        "modern::unused() * 6",
        "scripted::folder()",
    );
    bundle(&fixture)
        .exits(2)
        .notes("vendor/scripted/src/lib.rs:6: error: cannot inline `env!`");
    fixture.edit("p/src/main.rs", "scripted::folder()", "42");
    fixture.edit(
        "vendor/ancient/src/lib.rs",
        "mod numbers",
        "macro_rules! m { () => { mod types; } } mod numbers",
    );
    bundle(&fixture)
        .exits(2)
        .notes("cannot inline `ancient`: one of its macros declares the module `types`");
}

#[test]
fn a_crate_that_the_site_provides_stays_out_and_cargos_copy_is_tested() {
    let fixture = workspace("site-crates");
    let main = "fn main() { println!(\"{} {} wide {}\", modern::answer(), ancient::inner::sum(), derived::seven!()) }";
    fixture.write("p/src/main.rs", main);
    fixture.edit(
        "p/Cargo.toml",
        "judges",
        "site-crates = ['modern', 'derived']\njudges",
    );
    bundle(&fixture).exits(0).prints("1 of 1 passed");
    let file = fixture.read(FILE);
    assert!(
        file.contains("mod ancient") && !file.contains("mod modern"),
        "{file}"
    );

    fixture
        .judge(&["bundle", "p", "--judge=codeforces"])
        .exits(1)
        .notes("`site-crates` leaves out `modern`, which that judge does not provide");

    fixture.edit("p/Cargo.toml", "'derived'", "'derive'");
    bundle(&fixture)
        .exits(2)
        .notes("`site-crates`")
        .notes("`derive`");
}

#[test]
fn a_site_crate_must_not_read_stdin_past_common_io() {
    let fixture = workspace("site-reader");
    fixture.edit("p/Cargo.toml", "judges", "site-crates = ['modern']\njudges");
    let common_io = format!(
        "[dependencies]\ncommon-io.path = {:?}",
        repository().join("common-io")
    );
    fixture.edit("p/Cargo.toml", "[dependencies]", &common_io);
    fixture.edit(
        "vendor/modern/src/lib.rs",
        "pub fn answer",
        "pub fn lock_stdin() { drop(std::io::stdin().lock()) } pub fn answer",
    );
    let main =
        "fn main() { common_io::run(|input, _| { input.token()?;\nOk(modern::lock_stdin()) }) }";
    fixture.write("p/src/main.rs", main);
    bundle(&fixture)
        .exits(2)
        .notes("p/src/main.rs:2: this reads stdin past");
}

#[test]
#[cfg(unix)]
fn a_site_crate_is_found_if_its_metadata_is_not_in_its_rlib() {
    let fixture = workspace("split-metadata");
    fixture.edit("p/Cargo.toml", "judges", "site-crates = ['modern']\njudges");
    // Nightly does this by default. The variable lets a stable Cargo do it too.
    let unstable = fixture.shell("RUSTC_BOOTSTRAP=1 cargo -Zhelp").stdout;
    let flag = if unstable.contains("no-embed-metadata") {
        "-Zno-embed-metadata"
    } else {
        "-Zembed-metadata=no"
    };
    let script = format!("RUSTC_BOOTSTRAP=1 exec {:?} {flag} \"$@\"", env!("CARGO"));
    run(fixture.judge_with_cargo(&script).arg("bundle"))
        .exits(0)
        .prints("1 of 1 passed");
}

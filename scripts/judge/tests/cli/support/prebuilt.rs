//! Builds once what many fixtures need, and copies it to each.
//!
//! Files are copied with their times, so that Cargo finds them fresh. One target folder for all would
//! not do: Cargo locks it, and cannot tell apart the crates that are all named `p`.

use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{fs, thread};

use super::{repository, run, Fixture};

const MEMBERS: [&str; 5] = [
    "boj20093",
    "common-io",
    "scripts/judge",
    "scripts/testkit",
    "uva340",
];

/// A workspace that has built common-io and testkit as path dependencies, and the lean std.
static LIBRARIES: LazyLock<Fixture> = LazyLock::new(|| {
    let fixture = Fixture::without_builds("prebuilt-libraries");
    fixture.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['p', 'both']",
    );
    fixture.write("p/src/main.rs", "fn main() {}");
    fixture.set_table("judges = ['uva']");
    let [common_io, testkit] = ["common-io", "scripts/testkit"].map(|it| repository().join(it));
    let dependencies = format!("common-io.path = {common_io:?}\ntestkit.path = {testkit:?}");
    fixture.package("both", &format!("[dependencies]\n{dependencies}"));
    fixture.write("both/src/lib.rs", "");
    fixture.cargo("generate-lockfile");
    thread::scope(|scope| {
        scope.spawn(|| fixture.cargo("build --release --package=both"));
        fixture.judge(&["bundle", "--no-test"]).exits(0);
    });
    fixture
});

/// A copy of this repository that has built its two problems, with their helpers.
static REPOSITORY: LazyLock<Fixture> = LazyLock::new(|| {
    let fixture = Fixture::without_builds("prebuilt-repository");
    let parts = ["boj20093", "common-io", "scripts", "testdata", "uva340"];
    copy(&parts.map(|part| repository().join(part)), &fixture, "");
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let (before, rest) = manifest.split_once("members = [").unwrap();
    let (_, after) = rest.split_once(']').unwrap();
    fixture.write(
        "Cargo.toml",
        format!("{before}members = {MEMBERS:#?}{after}"),
    );
    fixture.cargo("build --release --bins --examples --package=uva340 --package=boj20093");
    fixture
});

pub fn copy_libraries_to(fixture: &Fixture) {
    link_lean_std(fixture);
    let builds = ["release", ".rustc_info.json"].map(|it| LIBRARIES.root.join("target").join(it));
    copy(&builds, fixture, "target");
}

pub fn copy_repository_to(fixture: &Fixture) {
    copy(&[REPOSITORY.root.join(".")], fixture, "");
    link_lean_std(fixture);
}

fn link_lean_std(fixture: &Fixture) {
    let folder = fixture.root.join("target/judge");
    fs::create_dir_all(&folder).unwrap();
    symlink(LIBRARIES.root.join("target/judge/std"), folder.join("std")).unwrap();
}

fn copy(paths: &[PathBuf], fixture: &Fixture, folder: &str) {
    let mut cp = fixture.command("cp");
    run(cp.arg("-pR").args(paths).arg(fixture.root.join(folder))).exits(0);
}

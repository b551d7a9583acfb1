//! Builds once what many fixtures need, and copies it to each.
//!
//! Files are copied with their times and the tool's ledger, so that both Cargo and the tool find them
//! fresh. With one target folder for all, the tests would wait for each other's builds.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io, thread};

use super::{repository, Fixture};

const BUILDS: &str = "target/judge/cargo";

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
    let [common_io, testkit] =
        ["common-io", "scripts/testkit"].map(|library| repository().join(library));
    let dependencies = format!("common-io.path = {common_io:?}\ntestkit.path = {testkit:?}");
    let table = "[package.metadata.judge]\njudges = ['uva']";
    fixture.package("both", &format!("[dependencies]\n{dependencies}\n{table}"));
    fixture.write("both/src/main.rs", "fn main() {}");
    fixture.write("testdata/both/empty.in", "");
    fixture.write("testdata/both/empty.out", "");
    fixture.cargo("generate-lockfile");
    thread::scope(|scope| {
        scope.spawn(|| fixture.judge(&["test", "both"]).exits(0));
        fixture.judge(&["bundle", "p", "--no-test"]).exits(0);
    });
    fixture
});

/// A copy of this repository that has built its two problems, with their helpers.
static REPOSITORY: LazyLock<Fixture> = LazyLock::new(|| {
    let fixture = Fixture::without_builds("prebuilt-repository");
    for part in ["boj20093", "common-io", "scripts", "testdata", "uva340"] {
        mirror(repository(), &fixture, part, copy);
    }
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let (before, rest) = manifest.split_once("members = [").unwrap();
    let (_, after) = rest.split_once(']').unwrap();
    fixture.write(
        "Cargo.toml",
        format!("{before}members = {MEMBERS:#?}{after}"),
    );
    for problem in ["uva340", "boj20093"] {
        fixture.judge(&["stress", problem, "--runs=1"]).exits(0);
    }
    fixture
});

pub fn copy_libraries_to(fixture: &Fixture) {
    link_lean_std(fixture);
    mirror(&LIBRARIES.root, fixture, BUILDS, copy);
    adopt_builds(fixture, &LIBRARIES);
}

pub fn copy_repository_to(fixture: &Fixture) {
    mirror(&REPOSITORY.root, fixture, "", copy);
    link_lean_std(fixture);
    adopt_builds(fixture, &REPOSITORY);
}

/// The tool would delete builds that are another workspace's.
fn adopt_builds(fixture: &Fixture, original: &Fixture) {
    let [old, new] = [original, fixture].map(|fixture| {
        let root: PathBuf = fixture.root.components().collect();
        root.to_str().unwrap().replace('\\', r"\u005c")
    });
    fixture.edit(&format!("{BUILDS}/ledger.json"), &old, &new);
}

fn link_lean_std(fixture: &Fixture) {
    mirror(&LIBRARIES.root, fixture, "target/judge/std", |from, to| {
        fs::hard_link(from, to)
    });
}

/// Repeats the file or folder `path` of `root` in `fixture`, and has `make` make each file.
fn mirror(
    root: &Path,
    fixture: &Fixture,
    path: impl AsRef<Path>,
    make: fn(&Path, &Path) -> io::Result<()>,
) {
    let (from, to) = (root.join(&path), fixture.root.join(&path));
    if !from.is_dir() {
        return make(&from, &to).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        mirror(
            root,
            fixture,
            path.as_ref().join(entry.unwrap().file_name()),
            make,
        );
    }
}

/// A program is linked. If this process wrote it, a child that another test forks meanwhile would hold it
/// open for writing, and it could not be run.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.extension().is_none() && fs::read(from)?.starts_with(b"\x7fELF") {
        return fs::hard_link(from, to);
    }
    fs::copy(from, to)?;
    let time = from.metadata()?.modified()?;
    fs::File::options().write(true).open(to)?.set_modified(time)
}

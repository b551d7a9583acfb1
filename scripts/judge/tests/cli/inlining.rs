//! A crate and its libraries as one Rust file.

use crate::support::Fixture;

const MAIN: &str = r##"
//! Doc comment.
mod a;
mod inline { pub mod b; }
#[path = "other/place.rs"] mod moved;
#[cfg(test)] mod missing;
#[cfg(not(test))] const KEPT: &str = "kept";
use renamed;

fn main() {
    let shared = "parameter";
    println!("{} {} {} {KEPT} {shared}", a::b::NAME, inline::b::NAME, moved::child::NAME);
    println!("{} {} {}", renamed::name(), ::shared::name(), p::NAME);
    println!("{}", a::TEXT);
} // No line break follows."##;

const TEXT: &str = r##"pub mod b;
/* 주석 /* nested */ */
pub const TEXT: &str = concat!(r#"a "// b"#, '"', "
  crate::x shared::y

/// text");
"##;

#[test]
fn modules_libraries_features_and_literals_work_as_under_cargo() {
    let fixture = Fixture::problem("inlining", "", MAIN);
    fixture.package(
        "p",
        "[dependencies]\nrenamed = { package = 'outer', path = '../outer' }
        shared = { path = '../shared', features = ['on'] }
        [package.metadata.judge]\njudges = ['rust']\ncompare = 'exact'",
    );
    fixture.package("outer", "[dependencies]\nshared = { path = '../shared' }");
    fixture.package("shared", "[features]\non = []");
    for (path, source) in [
        ("p/src/lib.rs", "pub const NAME: &str = \"own\";"),
        ("p/src/a.rs", TEXT),
        ("p/src/a/b.rs", "pub const NAME: &str = \"a/b\";"),
        ("p/src/inline/b/mod.rs", "pub const NAME: &str = \"inline/b\";"),
        ("p/src/other/place.rs", "pub mod child;"),
        ("p/src/other/child.rs", "pub const NAME: &str = \"moved\";"),
        ("outer/src/lib.rs", "fn f() -> u8 { 1 }\npub fn name() -> String { format!(\"{}{}\", shared::name(), crate::f()) }"),
        ("shared/src/lib.rs", "// MIT licence.\n/// Doc comment.\npub fn name() -> bool { // Comment.\n\n  cfg!(feature = \"on\") }"),
    ] {
        fixture.write(path, source);
    }
    let answer = "a/b inline/b moved kept parameter\ntrue1 true own\na \"// b\"\n  crate::x shared::y\n\n/// text\n";
    fixture.case("one", "", answer);

    fixture.judge(&["test"]).exits(0);
    let bundle = fixture.judge(&["bundle", "--stdout"]).exits(0).stdout;
    assert!(
        !bundle.contains("Doc comment") && !bundle.contains("missing"),
        "{bundle}"
    );
    assert!(
        bundle.contains("\nmod a {\n    pub mod b {\n        pub const NAME"),
        "{bundle}"
    );
    assert!(
        bundle
            .contains("\npub mod shared {\n    // MIT licence.\n    pub fn name() -> bool {\ncfg!"),
        "{bundle}"
    );
}

#[test]
fn what_cannot_be_inlined_is_refused_by_name() {
    let fixture = Fixture::problem("not-inlined", "", "fn main() {}");
    fixture.package("p", "[dependencies]\nhelper = { path = '../helper' }\n[package.metadata.judge]\njudges = ['rust']");
    fixture.write("helper/src/lib.rs", "");
    fixture.package("helper", "[lib]\nproc-macro = true");
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("cannot inline `helper`: it is a procedural macro");
    fixture.package("helper", "");
    fixture.write("helper/build.rs", "fn main() {}");
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("cannot inline `helper`: it has a build script");
}

#[test]
fn what_would_change_its_meaning_is_refused_with_its_place() {
    let fixture = Fixture::problem("meaning", "judges = ['rust']", "");
    fixture.write("p/src/m.rs", "");
    for (item, message) in [
        (
            "mod a { mod common_io {} }",
            "main.rs: line 2: `common_io` is also the name of a dependency",
        ),
        (
            "use std::io as common_io;",
            "main.rs: line 2: `common_io` is also the name of a dependency",
        ),
        (
            "#[cfg_attr(unix, path = \"m.rs\")] mod m;",
            "main.rs: line 2: only a plain `#[path",
        ),
    ] {
        fixture.write("p/src/main.rs", format!("fn main() {{}}\n{item}"));
        fixture.judge(&["bundle"]).exits(2).notes(message);
    }
    fixture.edit("p/Cargo.toml", "2021", "2018");
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("cannot inline `p`: its edition is 2018");
}

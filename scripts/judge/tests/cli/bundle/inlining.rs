//! A crate and its libraries as one Rust file.

use crate::support::{run, Builds, Fixture};

#[track_caller]
fn assert_lacks(bundle: &str, texts: &[&str]) {
    for text in texts {
        assert!(!bundle.contains(text), "`{text}` is in:\n{bundle}");
    }
}

#[test]
#[cfg(unix)]
fn files_are_found_as_rustc_finds_them_and_no_literal_changes() {
    let builds = Builds::new(Fixture::workspace(
        "files",
        include_str!("workspaces/files.txt"),
    ));
    builds.agree_on("").exits(0).prints("unix child raw 3\n6\n");
    let bundle = builds.file("p.rs");
    assert_lacks(
        &bundle,
        &["missing;", "test-only", "absent.", "private folder"],
    );
    assert!(
        bundle.contains("\nmod a {\n    pub mod b {\n        pub const NAME"),
        "{bundle}"
    );

    // Each file already lacks a final newline.
    for path in ["p/src/main.rs", "p/src/a.rs", "p/src/other/sum.rs"] {
        let text = builds.fixture.read(path).replace('\n', "\r\n");
        builds.fixture.write(path, format!("\u{feff}{text}"));
    }
    builds.fixture.judge(&["bundle", "--no-test"]).exits(0);
    assert_eq!(builds.file("p.rs"), bundle);
}

#[test]
fn libraries_and_their_features_are_those_of_this_problem_alone() {
    let builds = Builds::new(Fixture::workspace(
        "libraries",
        include_str!("workspaces/libraries.txt"),
    ));
    builds
        .agree_on("")
        .exits(0)
        .prints("(true, false, 0)")
        .prints("the solution's");
    let bundle = builds.file("p.rs");
    assert_lacks(&bundle, &["Doc comment", "Remark", "scripted"]);
    assert_eq!(bundle.matches("// MIT licence.").count(), 1, "{bundle}");
}

#[test]
fn exported_macros_work_from_the_solution() {
    let builds = Builds::new(Fixture::workspace(
        "macros",
        include_str!("workspaces/macros.txt"),
    ));
    builds
        .agree_on("")
        .exits(0)
        .prints("release solution 5 10\n")
        .prints("true true 132\non\non again\n");

    // One text cannot serve callers whose features differ.
    builds
        .fixture
        .edit("first/src/lib.rs", "{ is_own!() }", "{ traced!() }");
    builds
        .fixture
        .judge(&["bundle", "--no-test"])
        .exits(2)
        .notes("the crates that call it differ in a feature");
}

#[test]
fn a_library_can_pass_on_another_in_any_way() {
    for facade in [
        "pub use {leaf};",
        "pub use leaf::{self, *};",
        "pub use {std::mem, leaf::{self, SEVEN}};",
        "macro_rules! pass_on { ($name:ident) => { pub use $name; } } pass_on!(leaf);",
    ] {
        let archive = format!(
            "\n-- p/Cargo.toml --\n[dependencies]\nfacade.path = '../facade'\n[package.metadata.judge]\njudges = ['rust']\n\
             -- p/src/main.rs --\nuse facade::*; fn main() {{ println!(\"{{}}\", facade::leaf::SEVEN + leaf::SEVEN) }}\n\
             -- facade/Cargo.toml --\n[dependencies]\nleaf.path = '../leaf'\n-- facade/src/lib.rs --\n{facade}\n\
             -- leaf/Cargo.toml --\n-- leaf/src/lib.rs --\npub const SEVEN: u8 = 7;"
        );
        let fixture = Fixture::workspace("reexports", &archive);
        fixture.case("one", "", "14");
        fixture.judge(&["bundle"]).exits(0);
    }
}

#[test]
fn a_library_can_call_a_println_of_its_own() {
    let library = "#[macro_use] mod macros {
            #[macro_export] macro_rules! println { ($text:expr) => { std::println!(\"<{}>\", $text) } }
        }
        pub fn greet() { println!(1); inner::greet() }
        mod inner { pub fn greet() { println!(2); crate::println!(3) } }";
    let main = "fn main() { shared::greet(); shared::println!(4); println!(\"5\") }";
    let fixture = Fixture::on_library("own-println", library, main);
    fixture.case("one", "", "<1> <2> <3> <4> 5");
    fixture.judge(&["bundle"]).exits(0);
}

#[test]
fn a_no_std_librarys_own_float_method_is_never_taken_for_stds() {
    let library = "#![no_std]
        pub trait Root { fn sqrt(self) -> f64; }
        impl Root for f64 { fn sqrt(self) -> f64 { -self } }
        pub fn root(x: f64) -> f64 { x.max(0.0).sqrt() }";
    let fixture = Fixture::on_library(
        "no-std",
        library,
        "fn main() { println!(\"{}\", shared::root(4.0)) }",
    );
    fixture.case("one", "", "-4");
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(2)
        .notes("shared/src/lib.rs:4: `shared` is `no_std`, so `sqrt` is a trait's method");
    fixture.edit(
        "shared/src/lib.rs",
        "x.max(0.0).sqrt()",
        "Some(x).map_or(0.0, f64::sqrt)",
    );
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(2)
        .notes("shared/src/lib.rs:4: `shared` is `no_std`");
    fixture.edit("shared/src/lib.rs", "f64::sqrt", "Root::sqrt");
    fixture.judge(&["bundle"]).exits(0);
}

#[test]
fn a_git_dependency_is_inlined() {
    let library = Fixture::empty("git-library");
    library.package("helper", "");
    library.write("helper/src/lib.rs", "pub const SUM: u8 = 3;");
    let url = library.commit("main");

    let fixture = Fixture::problem("git", "", "fn main() { println!(\"{}\", helper::SUM) }");
    fixture.package(
        "p",
        &format!(
            "[dependencies]\nhelper.git = {url:?}\n[package.metadata.judge]\njudges = ['rust']"
        ),
    );
    let mut bundle = fixture.judge_command();
    run(bundle
        .arg("bundle")
        .env("CARGO_HOME", fixture.root.join("home")))
    .exits(0)
    .prints("1 of 1 passed");
}

#[test]
fn an_exported_macro_reads_the_files_and_variables_of_its_caller() {
    let fixture = Fixture::workspace("callers", include_str!("workspaces/callers.txt"));
    fixture.judge(&["bundle"]).exits(0).prints("1 of 1 passed");
}

#[test]
fn an_error_is_reported_against_the_file_that_has_it() {
    let fixture = Fixture::problem("blame", "judges = ['uva']", "mod a;\nfn main() {}");
    for (source, message) in [
        ("\nconst A: u8 = \"\";", "--> p/src/a.rs:2:15"),
        ("\nconst A: &str = \"open;", "--> p/src/a.rs:2:17"),
        ("\nmod absent;", "--> p/src/a.rs:2:1"),
        (
            "\nconst A: &str = env!(\"CARGO_MANIFEST_DIR\");",
            "p/src/a.rs:2: error: cannot inline `env!`",
        ),
    ] {
        fixture.write("p/src/a.rs", source);
        fixture.judge(&["bundle"]).exits(2).notes(message);
    }
    for cut_short in ["extern crate", "extern crate core as"] {
        fixture.write("p/src/lib.rs", cut_short);
        fixture
            .judge(&["bundle"])
            .exits(2)
            .notes("--> p/src/lib.rs:1:");
    }
}

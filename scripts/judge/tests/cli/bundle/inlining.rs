//! A crate and its libraries as one Rust file.

use crate::support::{run, Builds, Fixture};

#[track_caller]
fn assert_lacks(bundle: &str, texts: &[&str]) {
    for text in texts {
        assert!(!bundle.contains(text), "`{text}` is in:\n{bundle}");
    }
}

#[test]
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
fn a_bundle_is_in_the_edition_of_its_problem() {
    for (edition, answer) in [("2018", "earlier earlier"), ("2024", "2024 2021 or later")] {
        let fixture = Fixture::workspace(
            &format!("edition-{edition}"),
            include_str!("workspaces/editions.txt"),
        );
        fixture.edit("p/Cargo.toml", "2021", edition);
        Builds::new(fixture)
            .agree_on("-1")
            .exits(0)
            .prints("-1 2.50 10\n")
            .prints(answer);
    }
}

#[test]
fn a_judge_without_the_edition_gets_its_own_or_says_that_it_cannot() {
    let fixture = Fixture::problem(
        "judge-edition",
        "judges = ['boj', 'rust']",
        "fn main() { println!(\"3\") }",
    );
    fixture.edit("p/Cargo.toml", "2021", "2024");
    fixture
        .judge(&["bundle"])
        .exits(0)
        .prints("Rust 2021")
        .prints("Rust 2024");
    fixture.write("p/src/main.rs", "mod a;\nfn main() { a::f() }");
    fixture.write(
        "p/src/a.rs",
        "pub fn f() {\n    if let Some(a) = Some(1) && a > 0 {}\n}",
    );
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("the crate is of edition 2024, which the judge does not have")
        .notes("p/src/a.rs:2: error: let chains");
}

#[test]
fn a_library_that_needs_its_own_edition_is_named() {
    let fixture = Fixture::workspace("library-edition", include_str!("workspaces/editions.txt"));
    fixture.edit("old/Cargo.toml", "2021", "2024");
    fixture.write(
        "old/src/lib.rs",
        "pub fn all() -> u8 { if let [a] = [1] && a > 0 { a } else { 0 } }",
    );
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(2)
        .notes("old/src/lib.rs:1: error")
        .notes("`old` is of edition 2024, but the bundle is all in 2021");

    // In edition 2018 this iterates over references.
    fixture.edit("old/Cargo.toml", "2024", "2018");
    fixture.write(
        "old/src/lib.rs",
        "pub fn size() -> usize { std::mem::size_of_val(&[1_u8].into_iter().next().unwrap()) }",
    );
    fixture.write(
        "p/src/main.rs",
        "fn main() { println!(\"{}\", old::size()) }",
    );
    fixture.edit("p/Cargo.toml", "'uva'", "'rust'");
    fixture.case("one", "", "8");
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("note: `old` is of edition 2018");
}

#[test]
fn a_git_dependency_is_inlined() {
    let library = Fixture::empty("git-library");
    library.package("helper", "");
    library.write("helper/src/lib.rs", "pub const SUM: u8 = 3;");
    library
        .shell(
            "git init -q && git add . && git -c user.name=t -c user.email=t@t.invalid commit -qm t",
        )
        .exits(0);

    let fixture = Fixture::problem("git", "", "fn main() { println!(\"{}\", helper::SUM) }");
    let url = format!("file://{}", library.root.display()).replace(' ', "%20");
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

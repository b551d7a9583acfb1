//! Packages that know nothing of this tool, and the files of a problem's crate.

use super::with_solution;
use crate::support::{Fixture, SUM_ON_STD};

const ON_LIBRARIES: &str = "fn main() { println!(\"{}\", contest::ONE + renamed::TWO) }";

/// A package with a library, a dependency that has a feature, and three binaries, of which one is broken.
fn contest(name: &str) -> Fixture {
    let fixture = with_solution(name, "src/bin/1000.rs", "testdata/1000");
    let dependency = "renamed = { package = 'other', path = 'other', features = ['two'] }";
    let package = "name = 'contest'\nversion = '0.1.0'\nedition = '2021'";
    fixture.write(
        "Cargo.toml",
        format!("[package]\n{package}\n[target.'cfg(all())'.dependencies]\n{dependency}\n"),
    );
    fixture.write("src/lib.rs", "pub const ONE: u8 = 1;");
    fixture.package("other", "[features]\ntwo = []");
    fixture.write(
        "other/src/lib.rs",
        "#[cfg(feature = \"two\")]\npub const TWO: u8 = 2;",
    );
    fixture.write("src/bin/b [한].rs", ON_LIBRARIES);
    fixture.write("src/bin/broken.rs", "fn main( {");
    fixture.write("testdata/b [한]/one.in", "");
    fixture.write("testdata/b [한]/one.out", "3\n");
    fixture
}

#[test]
fn a_binary_gets_its_packages_libraries_and_no_file_is_written_even_for_cargo() {
    let fixture = contest("package");
    let use_it = || {
        let before = fixture.snapshot();
        let ran = fixture.judge(&["test"]).exits(0);
        ran.prints("1000: 1 of 1 passed")
            .prints("b [한]: 1 of 1 passed");
        fixture.judge(&["bundle", "src/bin/b [한].rs"]).exits(0);
        assert!(fixture.file_has("target/submit/b [한].rs", "const TWO"));
        assert_eq!(fixture.snapshot(), before);
    };
    use_it();
    fixture.cargo("generate-lockfile");
    use_it();
    fixture.edit("other/Cargo.toml", "0.1.0", "0.2.0-alpha");
    use_it();
}

#[test]
fn the_binaries_are_listed_with_the_packages_table_and_are_never_removed() {
    let fixture = contest("package-list");
    fixture.write(
        "Cargo.toml",
        fixture.read("Cargo.toml") + "[package.metadata.judge]\njudges = ['boj']",
    );
    fixture.write("src/bin/broken.rs", "// judge: judges = ['uva']");
    let table =
        "problem  judges  cases\n1000     boj     1\nb [한]   boj     1\nbroken   uva     0\n";
    assert_eq!(fixture.judge(&["list"]).exits(0).stdout, table);
    fixture
        .judge_words("remove 1000 --yes")
        .exits(2)
        .notes("only a problem's own crate");
}

#[test]
fn a_package_that_no_stand_in_can_replace_is_built_only_by_its_own_manifest() {
    let fixture = contest("package-script");
    fixture.write("build.rs", "fn main() {}");
    fixture
        .judge_words("test 1000")
        .exits(2)
        .notes("run `cargo check` once");
    fixture.cargo("generate-lockfile");
    fixture.judge_words("test 1000").exits(0);
}

#[test]
fn binaries_of_one_name_in_two_packages_have_their_own_cases() {
    let fixture = with_solution("package-namesakes", "x/src/bin/a.rs", "testdata/x-a");
    fixture.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['x', 'y']",
    );
    fixture.package("x", "");
    fixture.package("y", "");
    fixture.write("y/src/bin/a.rs", "fn main() {}");
    fixture
        .judge_words("test y/src/bin/a.rs")
        .exits(2)
        .notes("testdata/y-a");
    fixture
        .judge_in("x", "test a", "")
        .exits(0)
        .prints("x-a: 1 of 1");
}

#[test]
fn any_file_of_a_crate_names_its_problem_but_another_program_is_its_own() {
    let fixture = Fixture::problem("crate-files", "judges = ['uva']", SUM_ON_STD);
    fixture.write("p/src/deep/module.rs", "");
    fixture.write("p/examples/generator.rs", "fn main() {}");
    for file in [
        "src/main.rs",
        "src/deep/module.rs",
        "examples/generator.rs",
        "Cargo.toml",
    ] {
        fixture
            .judge(&["test", &format!("p/{file}")])
            .exits(0)
            .prints("p: 1 of 1");
    }
    fixture.write("p/src/bin/wrong.rs", "fn main() {}");
    fixture
        .judge_words("test p/src/bin/wrong.rs")
        .exits(1)
        .prints("p: 0 of 1")
        .prints("test p/src/bin/wrong.rs --only");
    fixture.write("p/draft.rs", "fn main() { print!(\"draft\") }");
    fixture
        .judge_words("run p/draft.rs")
        .exits(0)
        .prints("draft");
    fixture.write("p/src/second.rs", "fn main() {}");
    fixture
        .judge_words("test p/src/second.rs")
        .exits(2)
        .notes("is no binary of p; move it to");
    fixture.judge_words("remove p/src/main.rs --yes").exits(2);
}

#[test]
fn a_binary_is_never_guessed() {
    let fixture = with_solution("package-choice", "src/bin/a.rs", "testdata/a");
    fixture.write("Cargo.toml", "package = { name = 'x', edition = '2021' }");
    fixture.write("src/main.rs", "fn main() {}");
    fixture.write("src/bin/b.rs", "fn main() {}");
    for call in ["add", "run", "bundle --stdout"] {
        fixture
            .judge_words(call)
            .exits(2)
            .notes("needs one problem");
    }
    fixture
        .judge_words("test --bin b")
        .exits(2)
        .notes("testdata/b");
    fixture.judge_words("test a --bin b").exits(1);
    fixture
        .judge_in("src/bin", "test", "")
        .exits(0)
        .prints("a: 1 of 1");
}

#[test]
fn the_packages_profile_counts_with_no_lock_file_too() {
    let fixture = with_solution("package-profile", "src/main.rs", "testdata/x");
    fixture.write(
        "Cargo.toml",
        "package = { name = 'x', edition = '2021' }\n[profile.release]\noverflow-checks = true",
    );
    fixture.write("testdata/x/one.in", format!("{} 1", i64::MAX));
    fixture.judge_words("test").exits(1).prints("RE");
}

#[test]
fn an_older_file_that_the_library_takes_from_the_binaries_folder_is_built_again() {
    let fixture = with_solution("package-stale", "src/bin/b.rs", "testdata/a");
    fixture.write("Cargo.toml", "package = { name = 'x', edition = '2021' }");
    fixture.write("older", "pub const N: u8 = 4;");
    fixture.write("src/bin/shared/n.rs", "pub const N: u8 = 3;");
    fixture.write("src/lib.rs", "#[path = \"bin/shared/n.rs\"] pub mod n;");
    fixture.write("src/bin/a.rs", "fn main() { broken }");
    fixture.judge_words("test a").exits(2);
    fixture.rename("older", "src/bin/shared/n.rs");
    fixture.write("src/bin/a.rs", "fn main() { print!(\"{}\", x::n::N) }");
    fixture.judge_words("test a").exits(1);
}

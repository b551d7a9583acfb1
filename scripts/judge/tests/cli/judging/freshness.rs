//! What is judged is the present source, built as it will be submitted.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use crate::support::{run, Fixture};

/// Each file adds 1 to the number that the solution prints. The helpers expect the sum.
const SOURCES: &str = r#"
-- p/Cargo.toml --
[dependencies]
lib.path = "../lib"
[package.metadata.judge]
judges = ["rust"]
generator = "generator"
naive = "naive"
-- p/src/main.rs --
fn main() { println!("{}", 1 + include!("included.txt") + lib::NUMBER) }
-- p/src/included.txt --
1
-- p/examples/generator.rs --
fn main() { println!("{}", 1) }
-- p/examples/naive.rs --
fn main() { println!("{}", std::io::stdin().lines().next().unwrap().unwrap().parse::<i32>().unwrap() + 3 - 1) }
-- p/examples/checker.rs --
fn main() { std::process::exit(41 + 1) }
-- lib/Cargo.toml --
-- lib/src/lib.rs --
mod part;
pub const NUMBER: i32 = part::NUMBER;
-- lib/src/part.rs --
pub const NUMBER: i32 = 1;
"#;

fn workspace(name: &str) -> Fixture {
    let fixture = Fixture::workspace(name, SOURCES);
    fixture.case("one", "1\n", "3\n");
    fixture
}

/// Changes a file as `mv` does with an older one of the same length.
fn edit_with_old_time(fixture: &Fixture, path: &str, old: &str, new: &str) {
    fixture.edit(path, old, new);
    backdate(fixture, path);
}

fn backdate(fixture: &Fixture, path: &str) {
    let file = File::options().write(true).open(fixture.root.join(path));
    file.unwrap()
        .set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000))
        .unwrap();
}

const TEST: &[&str] = &["test", "p"];
const STRESS: &[&str] = &["stress", "p", "--runs=1"];
const BUNDLE: &[&str] = &["bundle", "p"];

#[test]
fn an_older_file_in_place_of_a_source_is_judged() {
    let fixture = workspace("older-source");
    for path in ["p/src/main.rs", "p/src/included.txt", "lib/src/part.rs"] {
        fixture.judge(TEST).exits(0);
        edit_with_old_time(&fixture, path, "1", "7");
        fixture.judge(TEST).exits(1);
        edit_with_old_time(&fixture, path, "7", "1");
        fixture.judge(STRESS).exits(0);
    }
    fixture.judge(BUNDLE).exits(0);
    edit_with_old_time(&fixture, "p/src/included.txt", "1", "7");
    fixture.judge(BUNDLE).exits(1);
}

#[test]
fn an_older_file_is_judged_even_if_another_profile_has_built_a_copy_of_it() {
    let fixture = workspace("older-copy");
    fixture.judge(TEST).exits(0);
    fixture.edit("p/src/included.txt", "1", "7");
    fixture.judge_words("test p --debug").exits(1);
    backdate(&fixture, "p/src/included.txt");
    fixture.judge(TEST).exits(1);
}

#[test]
fn an_older_helper_is_used_even_if_it_was_last_built_beside_a_broken_one() {
    let fixture = workspace("older-beside-broken");
    // With one job, Cargo builds the generator before it meets the error.
    fixture.edit("p/examples/naive.rs", "fn main", "broken fn main");
    run(fixture
        .judge_command()
        .args(STRESS)
        .env("CARGO_BUILD_JOBS", "1"))
    .exits(2);
    fixture.edit("p/examples/naive.rs", "broken ", "");
    edit_with_old_time(&fixture, "p/examples/generator.rs", "1", "7");
    fixture.judge(STRESS).exits(1).prints("input       7\n");
}

#[test]
fn an_older_file_that_a_library_includes_is_judged_after_a_failed_build() {
    let fixture = workspace("older-include");
    fixture.write("number.txt", "1");
    fixture.edit("lib/src/part.rs", "1", r#"include!("../../number.txt")"#);
    fixture.edit("p/src/main.rs", "fn main", "broken fn main");
    fixture.judge(TEST).exits(2);
    fixture.edit("p/src/main.rs", "broken ", "");
    edit_with_old_time(&fixture, "number.txt", "1", "7");
    fixture.judge(TEST).exits(1);
}

#[test]
fn an_older_file_in_place_of_a_helper_is_used() {
    let fixture = workspace("older-helper");
    fixture.judge(STRESS).exits(0);
    edit_with_old_time(&fixture, "p/examples/naive.rs", "1", "7");
    fixture
        .judge(STRESS)
        .exits(2)
        .notes("the naive solution gets WA");
    edit_with_old_time(&fixture, "p/examples/naive.rs", "7", "1");
    edit_with_old_time(&fixture, "p/examples/generator.rs", "1", "7");
    fixture.judge(STRESS).exits(1).prints("input       7\n");

    fixture.edit("p/Cargo.toml", "naive = \"naive\"", "checker = 'checker'");
    for command in [TEST, STRESS, BUNDLE] {
        fixture.judge(command).exits(0);
        edit_with_old_time(&fixture, "p/examples/checker.rs", "+ 1", "+ 2");
        fixture.judge(command).exits(1).prints("WA");
        edit_with_old_time(&fixture, "p/examples/checker.rs", "+ 2", "+ 1");
    }
}

#[test]
#[cfg(unix)]
fn what_a_build_script_reads_is_a_source_too() {
    let fixture = workspace("older-data");
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=data.txt");
        std::fs::copy("data.txt", std::env::var("OUT_DIR").unwrap() + "/number").unwrap();
    }"#;
    fixture.write("lib/build.rs", script);
    fixture.write("lib/data.txt", "1");
    let generated = r#"include!(concat!(env!("OUT_DIR"), "/number"))"#;
    fixture.edit("lib/src/part.rs", "1", generated);
    fixture.judge(TEST).exits(0);
    edit_with_old_time(&fixture, "lib/data.txt", "1", "7");
    fixture.judge(TEST).exits(1);

    // A script that names no file depends on its whole package, through links too.
    fixture.edit("lib/build.rs", "cargo:rerun-if-changed=data.txt", "");
    fixture.edit("lib/build.rs", "data.txt", "link/data.txt");
    fixture.write("outside/data.txt", "1");
    let links = "ln -s ../outside lib/link && ln -s ../lib outside/back";
    fixture.shell(links).exits(0);
    fixture.judge(TEST).exits(0);
    edit_with_old_time(&fixture, "outside/data.txt", "1", "7");
    fixture.judge(TEST).exits(1);
}

#[test]
fn workspaces_that_share_a_target_folder_do_not_share_builds() {
    let [right, wrong] = ["shared-right", "shared-wrong"].map(workspace);
    wrong.edit("lib/src/part.rs", "1", "7");
    for (fixture, status) in [(&right, 0), (&wrong, 1), (&right, 0), (&wrong, 1)] {
        let mut command = fixture.judge_command();
        command.env("CARGO_TARGET_DIR", right.root.join("target"));
        run(command.args(TEST)).exits(status);
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_is_saved_during_the_build_is_built_again() {
    let fixture = workspace("saved-meanwhile");
    let script = "cargo \"$@\" && if [ $1 = build ]; then echo 7 > p/src/included.txt; fi";
    run(fixture.judge_with_cargo(script).args(TEST)).exits(1);
}

#[test]
fn an_ordinary_edit_does_not_rebuild_the_libraries() {
    let fixture = workspace("ordinary-edit");
    let script = r#"fn main() { std::fs::write("../runs", std::fs::read_to_string("../runs").unwrap() + "ran").unwrap() }"#;
    fixture.write("lib/build.rs", script);
    fixture.write("runs", "");
    fixture.judge(TEST).exits(0);
    fixture.edit("p/src/main.rs", "1", "7");
    fixture.judge(TEST).exits(1);
    assert_eq!(fixture.read("runs"), "ran");
}

#[test]
fn an_older_library_is_judged_even_if_the_solution_has_never_compiled() {
    let fixture = workspace("never-compiled");
    fixture.edit("lib/src/lib.rs", "const NUMBER", "const OTHERS");
    fixture.judge(TEST).exits(2).notes("does not build");
    edit_with_old_time(&fixture, "lib/src/lib.rs", "OTHERS", "NUMBER");
    fixture.judge(TEST).exits(0);
}

#[test]
fn a_build_by_hand_of_another_version_is_not_judged() {
    let fixture = workspace("built-by-hand");
    fixture.judge(TEST).exits(0);
    fixture.edit("p/src/main.rs", "1", "7");
    fixture.cargo("build --release");
    edit_with_old_time(&fixture, "p/src/main.rs", "7", "1");
    fixture.judge(TEST).exits(0);
}

#[test]
fn an_older_file_that_two_problems_share_reaches_both() {
    let fixture = workspace("shared-file");
    fixture.package("q", "[package.metadata.judge]\njudges = ['rust']");
    fixture.edit("Cargo.toml", "members = [", "members = ['q', ");
    fixture.write(
        "q/src/main.rs",
        r#"fn main() { println!("{}", 2 + include!("../../p/src/included.txt")) }"#,
    );
    let test_q = &["test", "q", "--cases=testdata/p"];
    fixture.judge(TEST).exits(0);
    fixture.judge(test_q).exits(0);
    edit_with_old_time(&fixture, "p/src/included.txt", "1", "7");
    fixture.judge(TEST).exits(1);
    fixture.judge(test_q).exits(1);
}

#[test]
fn a_problem_that_joins_the_workspace_is_not_missed() {
    let fixture = workspace("joining");
    let add_wrong_problem = |folder: &str, name: &str| {
        let manifest =
            format!("[package]\nname = '{name}'\n[package.metadata.judge]\njudges = ['rust']");
        fixture.write(&format!("{folder}/Cargo.toml"), &manifest);
        fixture.write(&format!("{folder}/src/main.rs"), "fn main() {}");
        fixture.write(&format!("testdata/{name}/one.in"), "1");
        fixture.write(&format!("testdata/{name}/one.out"), "1");
    };
    fixture.judge(&["test"]).exits(0);
    add_wrong_problem("more/q", "q");
    fixture.edit("Cargo.toml", "members = [", "members = ['more/*', ");
    fixture.judge(&["test"]).exits(1).prints("q: 0 of 1 passed");
    add_wrong_problem("more/r", "r");
    fixture.judge(&["test"]).exits(1).prints("r: 0 of 1 passed");
}

#[test]
fn a_feature_of_a_dev_dependency_never_reaches_the_solution() {
    let fixture = workspace("dev-features");
    fixture.package("lib", "[features]\nright = []");
    let number = "if cfg!(feature = \"right\") { 1 } else { 7 }";
    fixture.edit("lib/src/part.rs", "1", number);
    let tables =
        "[dev-dependencies]\nlib = { path = '../lib', features = ['right'] }\n[dependencies]";
    fixture.edit("p/Cargo.toml", "[dependencies]", tables);
    fixture.judge(STRESS).exits(1).prints("found       9");
    fixture.edit("p/Cargo.toml", "naive = \"naive\"", "checker = 'checker'");
    let checker = "fn main() { std::process::exit(if std::io::stdin().lines().any(|line| line.unwrap() == \"3\") { 42 } else { 43 }) }";
    fixture.write("p/examples/checker.rs", checker);
    fixture.judge(TEST).exits(1).prints("output      9");

    fixture.edit("Cargo.toml", "resolver = '2'", "resolver = '1'");
    fixture
        .judge(TEST)
        .exits(2)
        .notes("may turn on a feature of lib for the solution too");
}

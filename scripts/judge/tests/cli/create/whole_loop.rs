//! From an empty workspace to a tested submission. `.ci/run` repeats this with installed copies of the tool.

use crate::support::extension::{page, Listener};
use crate::support::{repository, run, Fixture};

#[test]
fn with_common_io_as_a_path_dependency() {
    let source = format!("path = {:?}", repository().join("common-io"));
    solve(&Fixture::empty("loop-path"), &source);
}

#[test]
fn with_common_io_as_a_git_dependency() {
    let url = Fixture::repository("loop-library").commit("stable/1");
    solve(
        &Fixture::empty("loop-git"),
        &format!("git = {url:?}, branch = 'stable/1'"),
    );
}

#[test]
fn the_readmes_solution_passes_its_sample() {
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    let main = readme
        .split("```")
        .find_map(|block| block.strip_prefix("rust\n"));
    let fixture = Fixture::problem("readme", "judges = ['uva']", main.unwrap());
    fixture.case("one", "10 12\n10 14\n100 200\n", "2\n4\n100\n");
    fixture.judge(&["test"]).exits(0).prints("1 of 1 passed");
}

fn solve(fixture: &Fixture, common_io: &str) {
    let command = || {
        let mut command = fixture.judge_command();
        // As in a shell, and with no checkout left in the user's own Cargo folder.
        command
            .env_remove("CARGO_PKG_NAME")
            .env("CARGO_HOME", fixture.root.join("target/home"));
        command
    };
    let judge = |words: &str| run(command().args(words.split(' ')));
    let root = format!(
        "[workspace]\nresolver = '2'\n[workspace.dependencies]\ncommon-io = {{ {common_io} }}"
    );
    fixture.write("Cargo.toml", root);

    judge("test").exits(2).notes("no problems yet");
    judge("new boj1 --stress").exits(0);
    judge("stress boj1 --runs=20")
        .exits(0)
        .notes("generator.rs is still the template");
    fixture.write("testdata/boj1/sample.in", "words\n");
    fixture.write("testdata/boj1/sample.out", "1\n");
    judge("stress boj1")
        .exits(2)
        .notes("sample.in; write it first");

    let imported = page(
        "7 - Sum",
        "https://onlinejudge.org/index.php",
        &[("2\n1 2", "3")],
    );
    assert_eq!(Listener::start(command()).post(&imported), "200 uva7");
    let (right, wrong) = (
        "iter().sum::<i64>()",
        "iter().map(|x| x.abs()).sum::<i64>()",
    );
    fixture.edit("uva7/src/main.rs", right, wrong);
    judge("test uva7").exits(0);

    judge("new uva7 --stress").exits(0);
    let found = judge("stress uva7").exits(1);
    assert_eq!(
        fixture.read(found.stdout.split_whitespace().last().unwrap()),
        "1\n-1\n"
    );
    let rerun = found
        .stdout
        .lines()
        .find_map(|line| line.trim().strip_prefix("rerun"));
    run(fixture
        .paste(rerun.unwrap())
        .env("CARGO_HOME", fixture.root.join("target/home")))
    .exits(1)
    .prints("0 of 1 passed");

    fixture.edit("uva7/src/main.rs", wrong, right);
    judge("bundle uva7")
        .exits(0)
        .prints("ANSI C")
        .prints("2 of 2 passed");
    assert_eq!(fixture.submitted(), ["uva7.c", "uva7.rs"]);
}

//! `judge new`

use std::{fs, thread};

use crate::support::{repository, Fixture, SUM};

fn workspace(name: &str) -> Fixture {
    Fixture::problem(name, "judges = ['uva']", SUM)
}

#[test]
fn a_problem_gets_its_judge_its_line_and_its_folders_and_is_lint_free() {
    let fixture = Fixture::repository("new");
    let problems = [
        ("uva10055", "uva"),
        ("zjd132", "zerojudge"),
        ("BOJ1000", "boj"),
        ("abc-1", "rust"),
    ];
    thread::scope(|scope| {
        for (name, judge) in problems {
            let fixture = &fixture;
            scope.spawn(move || {
                fixture
                    .judge(&["new", name])
                    .exits(0)
                    .prints(&format!("write   {name}/src/main.rs"))
                    .prints(&format!("judge bundle {name}"));
                assert!(fixture
                    .read(&format!("{name}/Cargo.toml"))
                    .contains(&format!("judges = [\"{judge}\"]")));
                assert!(fixture.root.join("testdata").join(name).is_dir());
            });
        }
    });
    for (name, _) in problems {
        assert!(fixture
            .read("Cargo.toml")
            .contains(&format!("\n    \"{name}\",\n")));
    }
    fixture
        .judge(&["new", "uva1", "--judge=boj", "--stress"])
        .exits(0)
        .prints("for the judge `boj`");
    let checked =
        fixture.cargo("check --quiet --locked --all-targets --package=uva1 --package=abc-1");
    assert_eq!(checked.stderr, "");
}

#[test]
fn a_name_that_is_not_plain_or_not_free_changes_nothing() {
    let fixture = workspace("new-names");
    fixture.write("notes/mine.txt", "mine");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", fixture.root.join("link")).unwrap();
    let (before, long) = (fixture.snapshot(), "a".repeat(65));
    let not_plain = [
        "", "../x", "/a", "a//b", "a/../b", "1/a", "a b", "1a", "_a", "a.b", "a\"\n[b]", "한",
        "$(x)",
    ];
    for (name, message) in not_plain
        .map(|name| (name, "is not a plain crate name"))
        .into_iter()
        .chain([
            (&*long, "may have 64 characters"),
            ("con", "means a device to Windows"),
            ("COM1/a", "means a device to Windows"),
            ("fn", "means something else"),
            ("testdata", "means something else"),
            ("target/a", "means something else"),
            ("p/a", "lies within the crate p"),
            ("P", "already has a crate named `p`"),
            ("common_io", "already has a crate named `common-io`"),
            ("notes", "notes already exists"),
            #[cfg(unix)]
            ("link", "link already exists"),
        ])
    {
        fixture.judge(&["new", name]).exits(2).notes(message);
    }
    fixture.judge(&["new"]).exits(2).notes("one name is needed");
    fixture
        .judge(&["new", "q", "--judge=spoj"])
        .exits(2)
        .notes("unknown judge");
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_failure_at_any_step_is_rolled_back() {
    let fixture = workspace("new-rollback");
    let fails = |arguments: &[&str], message: &str| {
        let before = fixture.snapshot();
        fixture.judge(arguments).exits(2).notes(message);
        assert_eq!(fixture.snapshot(), before);
    };
    let root = "\u{feff}[workspace]\r\nresolver = '2'\r\nmembers = ['p']";
    fixture.write(
        "Cargo.toml",
        format!("{root}\r\ndependencies.x.path = 'x'\r\nexclude = ['q']"),
    );
    fails(&["new", "q"], "does not take `q` as a member");
    fixture.write(
        "Cargo.toml",
        format!("{root}\r\n[workspace.dependencies]\r\ntestkit.path = '../lost'"),
    );
    fails(&["new", "q", "--stress"], "lost");
    fails(&["new", "p", "--stress"], "lost");

    for library in ["common-io", "testkit"] {
        fixture.write(
            "Cargo.toml",
            format!("{root}\r\ndependencies.{library} = '0.1'"),
        );
        fails(
            &["new", "q", "--stress"],
            &format!("{library} needs a `git` or a `path`"),
        );
    }

    fixture.write("Cargo.toml", root);
    let manifest = fixture.read("p/Cargo.toml");
    fixture.edit("p/Cargo.toml", ".judge]\n", "]\njudge.");
    fails(
        &["new", "p", "--stress"],
        "has the header [package.metadata.judge]",
    );
    fixture.write("p/Cargo.toml", manifest);
    fixture.write("p/judge/naive.rs", "mine");
    fails(&["new", "p", "--stress"], "naive.rs already exists");
    fs::remove_dir_all(fixture.root.join("testdata")).unwrap();
    fixture.write("testdata", "a file");
    fails(&["new", "q"], "testdata/q");
    fixture.package("p", "");
    fails(&["new", "q"], "nothing says where common-io is");
}

#[test]
fn a_problem_that_exists_gets_what_it_lacks_for_stress_and_keeps_the_rest() {
    let fixture = Fixture::problem("new-extend", "judges = ['uva'] # mine\nnaive = 'slow'", SUM);
    fixture.write("p/examples/slow.rs", SUM);
    let manifest = format!(
        "\u{feff}{}",
        fixture.read("p/Cargo.toml").replace('\n', "\r\n")
    );
    fixture.write("p/Cargo.toml", manifest.trim_end());
    fixture
        .judge(&["new", "p/", "--stress"])
        .exits(0)
        .prints("write   p/judge/generator.rs\n");
    assert!(fixture
        .read("p/Cargo.toml")
        .starts_with(&format!("{manifest}generator = \"p-generator\"\r\n")));
    assert_eq!(fixture.read("p/src/main.rs"), SUM);
    fixture
        .judge(&["new", "p", "--stress"])
        .exits(2)
        .notes("already has its `generator` and `naive`");

    let before = fixture.snapshot();
    fixture.remove("p/judge");
    fixture
        .judge(&["stress"])
        .exits(2)
        .notes("p has no p/judge/generator.rs");
    fixture.judge(&["new", "p", "--stress"]).exits(0);
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_deleted_problem_is_explained_and_the_cases_that_it_left_are_pointed_out() {
    let fixture = workspace("new-again");
    fixture.judge(&["new", "q"]).exits(0);
    fixture.write("testdata/q/old.in", "");
    fixture.remove("q");
    fixture
        .judge(&["test"])
        .exits(2)
        .notes("take it out of `members`");
    fixture.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['p']");
    fixture
        .judge(&["new", "q"])
        .exits(0)
        .prints("the 1 case already in testdata/q");
}

#[test]
fn a_problem_goes_beside_the_others_and_takes_its_libraries_from_the_workspace() {
    let fixture = Fixture::empty("new-elsewhere");
    let common_io = repository().join("common-io");
    let root = |members| {
        format!("[workspace]\nresolver = '2'\nmembers = {members}\n[workspace.dependencies]\ncommon-io.path = {common_io:?}\n")
    };
    fixture.write("Cargo.toml", root("[]"));
    fixture.judge(&["new", "first", "--stress"]).exits(0);
    assert_eq!(fixture.read("Cargo.toml"), root("[\"first\"]"));
    assert!(fixture
        .read("first/Cargo.toml")
        .contains("common-io = { workspace = true }"));

    fixture.rename("first", "problems/first");
    let moved = fixture.read("problems/first/Cargo.toml");
    fixture.write(
        "problems/first/Cargo.toml",
        moved.replace("path = \"..", "path = \"../.."),
    );
    fixture.write("Cargo.toml", root("['problems/*']"));
    fixture
        .judge(&["new", "second", "--stress"])
        .exits(0)
        .prints("problems/second/src/main.rs");
    assert_eq!(fixture.read("Cargo.toml"), root("['problems/*']"));
}

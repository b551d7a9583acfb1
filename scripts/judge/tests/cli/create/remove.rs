//! `judge remove`

use crate::support::{run, Fixture, SUM};

#[test]
#[cfg(target_os = "linux")]
fn it_asks_first_and_then_undoes_all_that_new_did() {
    let fixture = Fixture::problem("remove", "judges = ['uva']", SUM);
    fixture.write(
        "Cargo.toml",
        "\u{feff}[workspace]\r\nresolver = '2'\r\nmembers = [\r\n    \"p\", # mine\r\n]\r\n",
    );
    fixture.cargo("generate-lockfile");
    let before = fixture.snapshot();
    fixture.judge(&["new", "abc300/a"]).exits(0);
    fixture.write("testdata/abc300-a/one.in", "");
    fixture.write("target/submit/abc300-a.rs", "");
    let made = fixture.snapshot();

    let remove = ["remove", "abc300/a"];
    fixture
        .judge(&remove)
        .exits(2)
        .prints("testdata/abc300-a, with 1 case")
        .notes("pass --yes");
    for reply in ["\n", "n\n", "\x04"] {
        fixture
            .judge_typing(&remove, &[("[y/N]", reply)])
            .exits(0)
            .prints("nothing was removed");
    }
    assert_eq!(fixture.snapshot(), made);
    fixture
        .judge_typing(&remove, &[("[y/N]", "y\n")])
        .exits(0)
        .prints("abc300/a and all that is in it");
    assert_eq!(fixture.snapshot(), before);
    assert!(fixture.submitted().is_empty());
}

#[test]
fn it_spares_what_is_not_the_problems_own() {
    let fixture = Fixture::workspace(
        "remove-guards",
        "
-- p/Cargo.toml --
-- p/src/main.rs --
-- p/src/lib.rs --
-- user/Cargo.toml --
[dependencies]
p = { path = '../p' }
-- user/src/lib.rs --
-- elsewhere/one.in --
",
    );
    let refuses = |name: &str, message: &str| {
        let before = fixture.snapshot();
        fixture
            .judge(&["remove", name, "--yes"])
            .exits(2)
            .notes(message);
        assert_eq!(fixture.snapshot(), before);
    };
    for name in ["user", "..", "elsewhere"] {
        refuses(name, "unknown problem");
    }
    refuses("p", "user depends on p");
    fixture.package("user", "");
    fixture.rename("user", "p/user");
    fixture.edit("Cargo.toml", "\"user\"", "\"p/user\"");
    refuses("p", "the crate user lies within p");
    fixture.write("Cargo.toml", "workspace = { members = ['p'] }");
    refuses("p", "under the header [workspace]");
}

#[test]
#[cfg(unix)]
fn it_empties_both_lists_and_does_not_follow_a_link_to_the_cases() {
    let fixture = Fixture::workspace(
        "remove-link",
        "\n-- p/Cargo.toml --\n-- p/src/main.rs --\n-- elsewhere/one.in --",
    );
    fixture.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['./p/']\ndefault-members = ['p']\n",
    );
    fixture
        .shell("mkdir testdata && ln -s ../elsewhere testdata/p")
        .exits(0);
    let mut judge = fixture.judge_command();
    run(judge
        .args(["remove", ".", "--yes"])
        .current_dir(fixture.root.join("p")))
    .exits(0);
    assert_eq!(
        fixture.read("Cargo.toml"),
        "[workspace]\nmembers = []\ndefault-members = []\n"
    );
    assert!(fixture.root.join("elsewhere/one.in").exists() && !fixture.root.join("p").exists());
}

#[test]
fn it_mends_members_whose_folders_are_gone() {
    let fixture = Fixture::problem("remove-gone", "judges = ['uva']", SUM);
    let manifest = fixture.read("Cargo.toml");
    fixture.edit("Cargo.toml", "'p'", "'q', 'old/p', 'p', 'abc/a'");
    fixture.write("testdata/q/one.in", "");
    fixture.write("testdata/abc-a/one.in", "");
    fixture.write("target/submit/abc-a.rs", "");
    let remove = |name| fixture.judge(&["remove", name, "--yes"]);

    remove("r").exits(2).notes("`judge remove FOLDER`");
    remove("p").exits(2).notes("`judge remove FOLDER`");
    remove("q").exits(0).prints("testdata/q, with 1 case");
    remove("abc-a").exits(0).prints("target/submit/abc-a.rs");
    assert!(fixture.submitted().is_empty());
    remove("old/p/").exits(0);
    assert_eq!(fixture.read("Cargo.toml"), manifest + "\n");
    assert_eq!(
        std::fs::read_dir(fixture.root.join("testdata"))
            .unwrap()
            .count(),
        1
    );
    fixture.judge(&["test"]).exits(0);
}

#[test]
#[cfg(unix)]
fn it_refuses_to_take_what_another_problem_uses() {
    let fixture = Fixture::problem("remove-shared", "judges = ['uva']", SUM);
    fixture.edit("Cargo.toml", "'p'", "'p', 'q'");
    let table = "[package.metadata.judge]\njudges = ['uva']";
    for (keys, script) in [
        ("[[bin]]\nname = 'q'\npath = '../p/src/main.rs'", ":"),
        ("checker = '../p/check.py'", "touch p/check.py"),
        ("", "ln -s p testdata/q"),
        ("", "mkdir testdata/q; ln -s ../p/one.in testdata/q"),
        (
            "",
            "ln -s ../../elsewhere p/src/hop; mkdir elsewhere; ln -s ../p/src/hop q/link",
        ),
        (
            "",
            "echo '#[path = \"../../p/src/main.rs\"] mod shared;' >> q/src/main.rs",
        ),
        (
            "",
            "mkdir q/src/a; echo 'mod a { #[path = \"../../../p/src/main.rs\"] mod b; }' >> q/src/main.rs",
        ),
        (
            "",
            "mkdir lib; echo 'mod a;' > lib/mod.rs; echo '#[path = \"../p/src/main.rs\"] mod b;' > lib/a.rs
            echo '#[path = \"../../lib/mod.rs\"] mod lib;' >> q/src/main.rs",
        ),
    ] {
        fixture.shell("rm -rf q testdata/q").exits(0);
        fixture.package("q", &format!("{table}\n{keys}"));
        fixture.write("q/src/main.rs", "fn main() {}\n");
        fixture.shell(script).exits(0);
        let before = fixture.snapshot();
        fixture
            .judge(&["remove", "p", "--yes"])
            .exits(2)
            .notes("error: q uses ");
        assert_eq!(fixture.snapshot(), before);
    }
    fixture.judge(&["remove", "q", "--yes"]).exits(0);
    fixture.judge(&["remove", "p", "--yes"]).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn it_removes_nothing_if_some_of_it_is_read_only() {
    let fixture = Fixture::problem("remove-read-only", "judges = ['uva']", SUM);
    fixture.write("testdata/p/more/two.in", "");
    let before = fixture.snapshot();
    // Without this capability, root obeys permissions as any other user does.
    let script = "chmod a-w testdata/p/more
        if [ $(id -u) = 0 ]; then set -- setpriv --bounding-set=-dac_override --inh-caps=-dac_override; fi
        \"$@\" \"$JUDGE\" remove p --yes; status=$?
        chmod u+w testdata/p/more; exit $status";
    fixture
        .shell(script)
        .exits(2)
        .notes("testdata/p/more: nothing was removed");
    assert_eq!(fixture.snapshot(), before);
}

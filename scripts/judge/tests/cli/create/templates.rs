//! What the user chooses for a new problem: its judges, its folder, its template and its libraries.

use crate::support::extension::{page, Listener};
use crate::support::{repository, Fixture, SUM};

const OWN_TEMPLATE: &str = "#![allow(unused)]\nfn main() { println!(\"{}\", mine::SEVEN) }";

/// A workspace with no problems, with the library `mine`, and with this `[workspace.metadata.judge]` table.
fn with_workspace_keys(name: &str, table: &str) -> Fixture {
    let (fixture, testkit) = (Fixture::empty(name), repository().join("scripts/testkit"));
    let root = "[workspace]\nresolver = '2'\nmembers = ['problems/*']\n[workspace.lints.rust]\nmissing_docs = 'deny'";
    let libraries =
        format!("[workspace.dependencies]\nmine.path = 'mine'\ntestkit.path = {testkit:?}");
    fixture.write(
        "Cargo.toml",
        format!("{root}\n{libraries}\n[workspace.metadata.judge]\n{table}"),
    );
    fixture.package("mine", "");
    fixture.write("mine/src/lib.rs", "pub const SEVEN: u8 = 7;");
    fixture.write("my template.rs", format!("\u{feff}{OWN_TEMPLATE}"));
    fixture
}

#[test]
fn a_new_problem_gets_the_workspaces_libraries_and_none_of_its_lints() {
    let fixture = with_workspace_keys("own-libraries", "dependencies = ['mine']");
    fixture.judge(&["list"]).exits(2).notes("no problems yet");
    fixture
        .judge(&["new", "a", "--stress"])
        .exits(0)
        .prints("problems/a/src/main.rs");
    fixture
        .judge(&["stress", "a", "--runs=3"])
        .exits(0)
        .notes("naive.rs is still the template");
    let manifest = fixture.read("problems/a/Cargo.toml");
    assert!(
        !manifest.contains("common-io") && !manifest.contains("lints"),
        "{manifest}"
    );
}

#[test]
fn new_and_listen_copy_the_workspaces_template_unless_a_flag_names_another() {
    let fixture = with_workspace_keys(
        "own-template",
        "dependencies = ['mine']\ntemplate = 'my template.rs'",
    );
    fixture.write("other.rs", "fn main() {}");
    fixture.judge(&["new", "b", "--template=other.rs"]).exits(0);
    assert_eq!(fixture.read("problems/b/src/main.rs"), "fn main() {}");
    let listener = Listener::start(fixture.judge_command());
    assert_eq!(listener.post(&page("Seven", "", &[("", "7")])), "200 seven");
    assert_eq!(fixture.read("problems/seven/src/main.rs"), OWN_TEMPLATE);
    fixture.judge(&["test", "seven"]).exits(0);
}

#[test]
fn a_judges_own_defaults_come_first() {
    let table =
        "dependencies = []\natcoder = { template = 'my template.rs', site-crates = ['mine'] }";
    let fixture = with_workspace_keys("judges-defaults", table);
    fixture
        .judge_words("new a --judge rust --judge atcoder")
        .exits(0);
    assert_eq!(fixture.read("problems/a/src/main.rs"), OWN_TEMPLATE);
    fixture.judge_words("run a").exits(0).prints("7");
    assert!(fixture.file_has("problems/a/Cargo.toml", "site-crates = [\"mine\"]"));
    fixture.judge_words("new b").exits(0);
    assert!(
        !fixture.file_has("problems/b/Cargo.toml", "mine")
            && !fixture.file_has("problems/b/src/main.rs", "mine")
    );
}

#[test]
fn a_wrong_workspace_key_is_named_and_nothing_is_made() {
    for (table, message) in [
        (
            "dependencies = ['lost']",
            "names \"lost\", which is not in [workspace.dependencies]",
        ),
        ("dependencies = ['mine.path']", "which is not in"),
        ("dependencies = 'mine'", "`dependencies` must be a list"),
        (
            "template = 'lost.rs'\ndependencies = []",
            "lost.rs: cannot read the template",
        ),
        ("templat = 'other.rs'", "did you mean `template`?"),
        ("atcodr.dependencies = []", "did you mean `atcoder`?"),
        (
            "rust.judges = []",
            "[workspace.metadata.judge.rust]: unknown key",
        ),
    ] {
        let fixture = with_workspace_keys("wrong-workspace-keys", table);
        fixture.write("problems/.gitkeep", "");
        let before = fixture.snapshot();
        fixture.judge(&["new", "c"]).exits(2).notes(message);
        assert_eq!(fixture.snapshot(), before);
    }
}

#[test]
fn a_workspace_still_loads_when_the_last_problem_of_a_pattern_is_removed() {
    let fixture = with_workspace_keys("last-of-pattern", "dependencies = []");
    fixture.judge(&["new", "a"]).exits(0);
    fixture.remove("problems/.gitkeep");
    fixture.judge(&["remove", "a", "--yes"]).exits(0);
    fixture.cargo("metadata --no-deps --format-version=1");
}

#[test]
fn a_problem_may_have_several_judges_and_a_folder_of_its_contest() {
    let fixture = Fixture::problem("contest-folders", "judges = ['uva']", SUM);
    fixture
        .judge_words("new abc300/a --judge zerojudge --judge=uva --judge uva")
        .exits(0)
        .prints("write   abc300/a/src/main.rs");
    assert!(fixture
        .read("abc300/a/Cargo.toml")
        .contains("judges = [\"zerojudge\", \"uva\"]"));
    fixture
        .judge_words("new abc301/a/")
        .exits(0)
        .prints("testdata/abc301-a");
    fixture
        .judge_words("new abc301/a --stress")
        .exits(0)
        .prints("abc301/a/judge/generator.rs");
    fixture
        .judge_words("new abc300-a")
        .exits(2)
        .notes("already has a crate named `abc300-a`");
    fixture
        .judge_in("abc300", "new b", "")
        .exits(0)
        .prints("judges `zerojudge`, `uva`")
        .prints("write   b/src/main.rs");
    let ran = fixture.judge_in("abc300", "stress", "").exits(2);
    ran.notes("name one of abc300-a, abc300-b\n");

    fixture.judge_words("remove p --yes").exits(0);
    fixture.judge_words("remove abc301-a --yes").exits(0);
    fixture
        .judge_words("new uva1")
        .exits(0)
        .prints("write   uva1/src/main.rs");
    fixture
        .judge_in("uva1", "run abc300/a", "2 3 4\n")
        .exits(0)
        .prints("7\n");
}

#[test]
fn the_untouched_template_bundles_for_every_judge() {
    let fixture = Fixture::problem("every-judge", "judges = ['uva']", SUM);
    fixture.write(
        "Cargo.toml",
        fixture.read("Cargo.toml") + "\npackage.rust-version = '1.70'\n",
    );
    for (judge, language) in [
        ("uva", "ANSI C"),
        ("zerojudge", "C "),
        ("boj", "Rust 2021"),
        ("atcoder", "Rust 2024"),
        ("codeforces", "Rust 2021"),
        ("rust", "Rust 2021"),
    ] {
        let name = &format!("for-{judge}");
        fixture.judge(&["new", name, "--judge", judge]).exits(0);
        assert_eq!(
            fixture.file_has(&format!("{name}/Cargo.toml"), "rust-version"),
            judge == "rust"
        );
        fixture.write(&format!("testdata/{name}/one.in"), "2\n1 2\n");
        fixture.write(&format!("testdata/{name}/one.out"), "3\n");
        let ran = fixture
            .judge(&["bundle", name])
            .exits(0)
            .prints(&format!("  {language}"));
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
    // The edition of an unknown site may be any.
    fixture.compile(
        "RUSTC",
        "rustc",
        "--edition=2024 --emit=metadata target/submit/for-rust.rs",
    );
}

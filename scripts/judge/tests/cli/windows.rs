//! What only Windows has: cmd, text mode, files that are locked while open, and its clipboard.

use crate::support::{Fixture, SUM_ON_STD};

#[test]
fn a_helper_and_a_command_may_write_crlf_but_the_solution_may_not() {
    let table = "judges = ['uva']\ngenerator = 'gen.exe'\nnaive = 'naive.exe'";
    let fixture = Fixture::problem("crlf", table, &SUM_ON_STD.replace("a + b", "a + b % 3"));
    fixture.helper("p/gen.exe", r"print 1 {1}\r\n");
    fixture.helper("p/naive.exe", r"read; print {sum}\r\n");
    fixture.judge(&["test", "--run=echo 3"]).exits(0);
    fixture.judge(&["stress"]).exits(1);
    assert_eq!(fixture.read("testdata/p/stress-3.in"), "1 3\n");
    assert_eq!(fixture.read("testdata/p/stress-3.out"), "4\n");

    fixture.write("p/src/main.rs", r#"fn main() { print!("3\r\n") }"#);
    assert_eq!(fixture.judge_words("test --only=one").verdicts(), "PE:one");
}

#[test]
fn an_interactor_and_a_next_pass_may_have_crlf() {
    let main = r#"fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.len())
    }"#;
    let fixture = Fixture::problem(
        "crlf-talk",
        "judges = ['uva']\ninteractor = 'talk.exe'",
        main,
    );
    fixture.helper(
        "p/talk.exe",
        r"print a\r\n; read; if {} = 2 exit 42; exit 43",
    );
    fixture.judge(&["test"]).exits(0);

    fixture.set_table("judges = ['uva']\nchecker = 'check.exe'");
    let check = r"read; if {} = 2 exit 42; if {} = 3 exit 43; save {3}nextpass.in a\r\n; exit 42";
    fixture.helper("p/check.exe", check);
    fixture.judge(&["test"]).exits(0);
}

#[test]
fn a_path_may_have_backslashes_and_any_letter_case() {
    let fixture = Fixture::problem("backslashes", "judges = ['uva']", SUM_ON_STD);
    fixture.case("deep/two", "2 2\n", "4\n");
    let absolute = fixture.root.join("p/src/main.rs").display().to_string();
    for problem in [r".\p\", r"P\SRC\Main.rs", &absolute.to_lowercase()] {
        let ran = fixture
            .judge(&["test", problem, r"--only=deep\two"])
            .exits(0);
        assert_eq!(ran.prints("p: 1 of 1").verdicts(), "AC:deep/two");
    }
    fixture.write(
        "Cargo.toml",
        fixture.read("Cargo.toml") + "\nmetadata.judge.dependencies = []",
    );
    fixture
        .judge(&["new", r"abc\a\"])
        .exits(0)
        .prints("abc-a: made");
    assert!(fixture.file_has("Cargo.toml", "\"abc/a\""));
    fixture.judge(&["remove", r"abc\a\", "--yes"]).exits(0);
    fixture
        .judge_in("", "add p --name a:b", "1 1")
        .exits(2)
        .notes("is no name for a case");
}

#[test]
fn a_problem_whose_folder_is_in_use_is_left_whole() {
    let fixture = Fixture::problem("in-use", "judges = ['uva']", SUM_ON_STD);
    let before = fixture.snapshot();
    fixture
        .judge_in("testdata/p", "remove p --yes", "")
        .exits(2)
        .notes("testdata/p: nothing was removed");
    assert_eq!(fixture.snapshot(), before);
}

#[test]
#[ignore = "overwrites the clipboard; .ci/run runs it"]
fn the_clipboard_keeps_text_in_any_script() {
    let main = format!("// 한글 範例 🦀\n{SUM_ON_STD}\n");
    let fixture = Fixture::problem("clipboard", "judges = ['boj']", &main);
    fixture.write("answer", "3");
    let paste = "add --clipboard --answer=answer --name=pasted";
    fixture
        .judge_words("bundle --copy")
        .exits(0)
        .prints("copied p.rs");
    fixture
        .judge_in("", paste, "\n")
        .prints("saved testdata/p/pasted.in");
    assert_eq!(fixture.read("testdata/p/pasted.in"), main);
}

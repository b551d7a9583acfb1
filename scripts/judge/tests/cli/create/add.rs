//! `judge add`

use crate::support::{Fixture, SUM_ON_STD};

#[test]
#[cfg(target_os = "linux")]
fn a_pasted_case_is_saved_and_run() {
    let fixture = Fixture::problem("add-paste", "judges = ['uva']", SUM_ON_STD);
    let paste = |input: &str, answer: &str| {
        fixture.judge_typing(
            &["add"],
            &[("Paste the input", input), ("Paste the answer", answer)],
        )
    };
    paste("4\n\n5\n\x04", "9\x04\x04")
        .exits(0)
        .prints("AC   sample-1")
        .prints("1 of 1 passed");
    assert_eq!(fixture.read("testdata/p/sample-1.in"), "4\n\n5\n");
    assert_eq!(fixture.read("testdata/p/sample-1.out"), "9\n");

    paste("6 6\n\x04", "\x04")
        .exits(0)
        .prints("cannot pass until")
        .prints("output      12");
    paste("6 6\n\x04", "13\n\x04")
        .exits(1)
        .prints("WA   sample-2");
    assert_eq!(fixture.read("testdata/p/sample-2.out"), "13\n");

    let before = fixture.snapshot();
    paste("\x04", "\x04").exits(2).prints("no case was saved");
    let long = "1".repeat(5000) + "\n\x04";
    fixture
        .judge_typing(&["add"], &[("Paste the input", &long)])
        .exits(2)
        .prints("use --input");
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn files_are_copied_as_they_are_and_a_case_is_saved_once() {
    let fixture = Fixture::problem("add-files", "judges = ['uva']", SUM_ON_STD);
    fixture.write("i", "2 2\r\n");
    fixture.write("four", "\u{feff}4");
    fixture.write("five", "5\n");
    let add = |flags: &[&str]| fixture.judge(&[&["add", "p", "--input=i"], flags].concat());
    add(&["--answer=four"])
        .exits(0)
        .prints("saved testdata/p/sample-1.in");
    assert_eq!(fixture.read("testdata/p/sample-1.in"), "2 2\r\n");
    add(&["--answer=four"])
        .exits(0)
        .prints("already has testdata/p/sample-1.in");
    add(&["--answer=five"])
        .exits(1)
        .prints("WA   sample-2")
        .notes("but another answer");
    assert_eq!(fixture.read("testdata/p/sample-1.out"), "\u{feff}4");
    for name in ["n=1.5 $(x) 한", "input", "out"] {
        let ran = add(&["--answer=four", "--name", name]).exits(0);
        assert_eq!(ran.verdicts(), format!("AC:{name}"));
    }
    fixture
        .judge_in("", "add --answer five", "7 -2\n")
        .exits(0)
        .prints("AC   sample-3");
}

#[test]
fn a_name_that_is_taken_or_is_no_name_is_refused() {
    let fixture = Fixture::problem("add-names", "judges = ['uva']", SUM_ON_STD);
    fixture.write("i", "2 2\r\n");
    fixture.write("testdata/p/stray.ans", "");
    fixture.cargo("generate-lockfile");
    let before = fixture.snapshot();
    for (flag, message) in [
        ("--name=one", "already has a case named `one`"),
        ("--name=stray", "already has a case named `stray`"),
        ("--name=../x", "is no name for a case"),
        ("--name=Aux", "means a device to Windows"),
        ("--name=", "is no name for a case"),
        ("--answer=lost", "lost: "),
    ] {
        fixture
            .judge(&["add", "--input=i", flag])
            .exits(2)
            .notes(message);
    }
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_case_is_saved_even_if_the_solution_does_not_build() {
    let fixture = Fixture::problem("add-broken", "judges = ['uva']", SUM_ON_STD);
    fixture.write("i", "2 2\r\n");
    fixture.write("p/src/main.rs", "fn main() { 1 }");
    fixture
        .judge_words("add --input=i --name=kept")
        .exits(2)
        .notes("p does not build");
    assert_eq!(fixture.read("testdata/p/kept.in"), "2 2\r\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_paste_with_no_final_line_break_ends_at_one_key_or_two() {
    for (number, input) in ["4\n5\x04", "4\n5\x04\x04"].into_iter().enumerate() {
        let fixture = Fixture::problem(
            &format!("add-unfinished-{number}"),
            "judges = ['uva']",
            SUM_ON_STD,
        );
        fixture
            .judge_typing(
                &["add"],
                &[("Paste the input", input), ("Paste the answer", "9\x04")],
            )
            .exits(0);
        assert_eq!(fixture.read("testdata/p/sample-1.in"), "4\n5\n");
        assert_eq!(fixture.read("testdata/p/sample-1.out"), "9\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_clipboard_gives_the_input_and_then_the_answer() {
    let fixture = Fixture::problem("add-clipboard", "judges = ['uva']", SUM_ON_STD);
    // The user forgets to copy the answer at first.
    let texts = r#"case $(wc -l < "$ROOT/reads") in 1|2) printf '4\r\n5';; *) printf 9;; esac"#;
    fixture.script("bin/wl-paste", &format!("echo >> \"$ROOT/reads\"; {texts}"));
    let add = |keys: &str| {
        fixture.shell(&format!(
            r#"printf '{keys}' | ROOT=$PWD PATH="$PWD/bin:$PATH" "$JUDGE" add --clipboard"#
        ))
    };
    add("").exits(2).notes("no case was saved");
    add(r"\n\n\n")
        .exits(0)
        .notes("still holds the input")
        .prints("AC   sample-1");
    assert_eq!(fixture.read("testdata/p/sample-1.in"), "4\n5\n");
    assert_eq!(fixture.read("testdata/p/sample-1.out"), "9\n");
}

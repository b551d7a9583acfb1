//! Files that are in no package.

use super::with_solution;
use crate::support::{run, SUM_ON_STD};

#[test]
fn every_command_takes_a_file_of_any_name_beside_a_broken_one() {
    let (file, stem) = (
        "boj/1000 - [A+B] 한글 $$ 'x'.rs",
        "1000 - [A+B] 한글 $$ 'x'",
    );
    let fixture = with_solution("loose", file, &format!("boj/testdata/{stem}"));
    fixture.write("boj/broken.rs", "// judge: ?\nfn main( {");
    fixture.write("input", "4 5\n");
    fixture.write("answer", "8\n");
    let judge = |arguments: &[&str]| {
        run(fixture
            .judge_command()
            .env_remove("CARGO_TARGET_DIR")
            .args(arguments))
    };

    let before = fixture.snapshot();
    judge(&["run", file, "--input=input"])
        .exits(0)
        .prints("9\n");
    judge(&["test", file]).exits(0).prints("1 of 1 passed");
    judge(&["bundle", file]).exits(0).prints("Rust 2021");
    let bundle = fixture.read(&format!("boj/target/submit/{stem}.rs"));
    assert_eq!(bundle.trim_end(), SUM_ON_STD);
    let mut after = fixture.snapshot();
    after.retain(|path, _| !path.starts_with("boj/target"));
    assert_eq!(after, before);

    let added = judge(&["add", file, "--input=input", "--answer=answer"]).exits(1);
    let (_, rerun) = added.stdout.split_once("rerun").unwrap();
    let mut pasted = fixture.paste(rerun.lines().next().unwrap());
    assert_eq!(run(&mut pasted).exits(1).verdicts(), "WA:sample-1");
}

#[test]
fn a_folders_files_are_listed_and_those_with_cases_are_tested() {
    let fixture = with_solution("loose-folder", "uva10.rs", "testdata/uva10");
    fixture.write("9.rs", "fn main( {");
    let table = "problem   judges  cases\n9.rs      rust    0\nuva10.rs  uva     1\n";
    assert_eq!(fixture.judge(&["list"]).exits(0).stdout, table);
    for call in [
        "test",
        "test uva10",
        "test testdata/uva10",
        "test ./uva10.rs",
    ] {
        fixture.judge_words(call).exits(0).prints("uva10: 1 of 1");
    }
    for (call, message) in [
        ("test 9.rs", "judge add 9.rs`"),
        ("run 9.rs", "9.rs:1:"),
        ("test 8.rs", "8.rs: "),
        ("stress uva10.rs", "// judge: generator ="),
        ("remove uva10.rs --yes", "there is no workspace"),
    ] {
        fixture.judge_words(call).exits(2).notes(message);
    }

    fixture.judge_words("init").exits(0);
    fixture.judge_words("test").exits(0).prints("uva10: 1 of 1");
    fixture
        .judge_words("new uva10.rs")
        .exits(2)
        .notes("go in comments");
    fixture.write("Cargo.toml", "[workspace]\nmembers = ['lost']");
    fixture.judge_words("test uva10.rs").exits(0);
}

#[test]
fn files_of_one_name_are_never_mixed_up_and_an_older_one_is_built_again() {
    let fixture = with_solution("loose-namesakes", "x/a.rs", "x/testdata/a");
    fixture.write(
        "y/a.rs",
        "mod number;\nfn main() { print!(\"{}\", number::N) }",
    );
    fixture.write("y/number.rs", "pub const N: u8 = 7;");
    fixture.write("y/old.rs", "pub const N: u8 = 8;");
    fixture.write("x/old.rs", "fn main() { print!(\"4\") }");
    fixture.judge_words("test x/a.rs").exits(0);
    fixture.judge_words("run y/a.rs").exits(0).prints("7");
    fixture.rename("x/old.rs", "x/a.rs");
    fixture.judge_words("test x/a.rs").exits(1);
    fixture.judge_words("run y/a.rs").exits(0).prints("7");
    fixture.rename("y/old.rs", "y/number.rs");
    fixture.judge_words("run y/a.rs").exits(0).prints("8");
}

#[test]
fn stress_takes_helpers_that_are_loose_too() {
    let fixture = with_solution("loose-stress", "helpers/slow sum.rs", "x/testdata/a");
    let settings = "// judge: generator = 'gen.rs'\n// judge: naive = '../helpers/slow sum.rs'\n";
    fixture.write(
        "x/a.rs",
        settings.to_owned() + &SUM_ON_STD.replace("a + b", "a + b % 3"),
    );
    fixture.write(
        "x/gen.rs",
        r#"fn main() { println!("1 {}", std::env::args().nth(1).unwrap()) }"#,
    );
    fixture
        .judge_words("stress x/a.rs")
        .exits(1)
        .prints("seed 3 fails");
    assert_eq!(fixture.read("x/testdata/a/stress-3.out"), "4\n");

    fixture.write("x/gen.rs", "broken");
    fixture.judge_words("test x/a.rs --only one").exits(0);
}

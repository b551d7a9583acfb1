//! `test --show`, the note on stderr, and the width of reports.

use crate::support::{Fixture, SUM_ON_STD};

#[test]
fn the_stderr_of_a_passing_case_is_counted_and_shown_only_on_request() {
    let fixture = Fixture::problem("show", "judges = ['rust']", SUM_ON_STD);
    for number in 0..40 {
        fixture.case(&format!("n{number}"), "", "3\n");
    }
    let judge = |script: &str, flags: &str| fixture.test_puppet(script, flags);

    let noisy = "echo 3; stderr echo trace";
    let ran = judge(noisy, "").exits(0).fits_the_screen();
    assert_eq!(ran.stderr.lines().count(), 1);
    assert!(!ran
        .notes("41 passing cases wrote to stderr")
        .stdout
        .contains("trace"));
    assert_eq!(judge("echo 3", "").exits(0).stderr, "");
    let ran = judge(noisy, "--show").exits(0);
    assert_eq!(
        ran.stdout
            .matches("output      3\n       stderr      trace\n")
            .count(),
        41
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn show_prints_all_that_a_case_wrote_up_to_a_bound() {
    let fixture = Fixture::problem("show-much", "judges = ['rust']", SUM_ON_STD);
    let judge = |script: &str| fixture.test_puppet(script, "--show");
    let ran = judge(r"seq 1 9000; stderr seq 10001 19000; zeros 199; print 7\e; exit 1").exits(1);
    let numbers = ran
        .stdout
        .lines()
        .filter_map(|line| line.split(' ').next_back()?.parse::<u32>().ok());
    assert!(numbers
        .skip(1)
        .take(18_000)
        .eq((1..=9000).chain(10_001..=19_000)));
    ran.prints(&format!("\n{:0200}\\x1b\n", 7));

    fixture.write("flood", format!("{:070}\n", 1).repeat(125_000));
    let ran = judge("cat flood; stderr cat flood").exits(1);
    assert!(ran.stdout.len() < 600 << 10);
    ran.prints("only the first 256 KB")
        .prints("only the last 256 KB");
}

#[test]
fn reports_fit_eighty_columns_whatever_the_names_and_lines() {
    let name = "codeforces-104114-d2";
    let fixture = Fixture::empty("narrow");
    fixture.write(
        "Cargo.toml",
        format!("[workspace]\nresolver = '2'\nmembers = ['{name}']"),
    );
    let rest = format!(
        "description = '{}'\n[package.metadata.judge]\njudges = ['boj', 'rust']",
        "A title ".repeat(20)
    );
    fixture.package(name, &rest);
    let main = format!("{name}/src/main.rs");
    fixture.write(&main, SUM_ON_STD);
    let case = |case: &str, input: &str, answer: &str| {
        fixture.write(&format!("testdata/{name}/{case}.in"), input);
        fixture.write(&format!("testdata/{name}/{case}.out"), answer);
    };
    case(&"long-".repeat(20), "1 2\n", "3\n");
    case(&"wide-".repeat(20), "1 2\n", "3\n");
    fixture.judge(&["test"]).exits(0).fits_the_screen();
    fixture
        .judge(&["bundle"])
        .exits(0)
        .fits_the_screen()
        .prints(&format!(" MB\n  target/submit/{name}.rs  (slowest on "));

    case("wa", &"1 ".repeat(50), &"2 ".repeat(90));
    case("re", &"word".repeat(40), "");
    for command in ["test", "bundle"] {
        let ran = fixture.judge(&[command]).exits(1).fits_the_screen();
        let is_contradiction =
            |line: &&str| line.contains("not written") && line.contains("passed");
        assert_eq!(
            ran.prints("ParseIntError")
                .stdout
                .lines()
                .find(is_contradiction),
            None
        );
    }
    fixture
        .judge(&["list"])
        .exits(0)
        .fits_the_screen()
        .prints("A title A title");
    #[cfg(target_os = "linux")]
    fixture
        .judge_typing(&["test", name, "--judge=spoj"], &[])
        .exits(2)
        .fits_the_screen()
        .prints("unknown judge `spoj`");
}

#[test]
fn ignore_case_forgives_the_case_of_ascii_letters_and_nothing_else() {
    let fixture = Fixture::problem("ignore-case", "judges = ['uva']", SUM_ON_STD);
    fixture.case("one", "", "Yes É\n");
    let verdict = |output: &str| {
        fixture
            .test_puppet(&format!("echo {output}"), "")
            .verdicts()
    };
    let ran = fixture.test_puppet("echo YES É", "").exits(1);
    ran.prints("// judge: ignore-case = true");
    fixture.set_table("judges = ['uva']\nignore-case = true");
    assert_eq!(
        ["YES É", r"yes\s É", "yes é", "no É"].map(verdict),
        ["AC:one", "PE:one", "WA:one", "WA:one"]
    );
}

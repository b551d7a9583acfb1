//! `judge stress`

use std::fs;
use std::sync::{LazyLock, Mutex};

use crate::support::{repository, run, Fixture, Ran};

/// The repository, with a uva340 that has bugs on request. Runs take turns, since they save cases.
static HINTS: LazyLock<Mutex<Fixture>> = LazyLock::new(|| {
    let fixture = Fixture::repository("stress-hints");
    fixture.write("uva340/src/main.rs", include_str!("programs/hints.rs"));
    fixture.into()
});

/// The input that is saved for a bug, and the report.
fn find(bug: &str, flags: &[&str]) -> (String, Ran) {
    let fixture = HINTS
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    let judge = |words: &[&str]| run(fixture.judge_command().args(words).env("BUG", bug));
    let ran = judge(&[&["stress", "uva340"], flags].concat()).exits(1);
    let path = ran.stdout.split_whitespace().last().unwrap();
    judge(&["test", "uva340", "--only", path]).exits(1);
    fixture.judge(&["test", "uva340", "--only", path]).exits(0);
    let input = fixture.read(path);
    for file in [path, &path.replace(".in", ".out")] {
        fs::remove_file(fixture.root.join(file)).unwrap();
    }
    (input, ran)
}

#[test]
fn a_wrong_uva340_shrinks_to_a_dozen_tokens_from_any_seed() {
    for bug in ["leading-zero", "repeated-digits"] {
        for seed in ["0", "1000", "18446744073709551615"] {
            let (input, _) = find(bug, &["--seed", seed]);
            assert!(
                input.split_whitespace().count() <= 12,
                "{bug} from {seed}:\n{input}"
            );
        }
    }
}

#[test]
fn a_bug_that_needs_a_long_code_is_found_at_its_threshold() {
    let (input, _) = find("one-word", &[]);
    assert!(
        input.starts_with("65\n") && input.lines().count() == 5,
        "{input}"
    );
}

#[test]
fn the_report_has_the_case_both_answers_and_a_seed_that_gives_the_same_again() {
    let (input, ran) = find("leading-zero", &["--seed=40", "--jobs=8"]);
    assert_eq!(input, "2\n0 0\n0 1\n0 0\n0\n");
    let sheet = "input       2/            0 0/            0 1/            0 0/            0/\
        answer      Game 1:/                (1,0)/output      Game 1:/rerun";
    let ran = ran.prints(&sheet.replace('/', "\n       "));
    let seed = ran
        .stdout
        .split("uva340: seed ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    for flags in [
        &["--seed=40", "--jobs=1"],
        &["--runs=1", &format!("--seed={seed}")],
    ] {
        let (again, ran) = find("leading-zero", flags);
        assert_eq!(again, input);
        ran.prints(&format!("saved as testdata/uva340/stress-{seed}.in"));
    }
}

#[test]
fn both_problems_pass_and_a_checker_finds_a_wrong_strategy() {
    let fixture = Fixture::repository("stress-right");
    for problem in ["uva340", "boj20093"] {
        fixture
            .judge(&["stress", problem, "--runs=50"])
            .exits(0)
            .prints("50 of 50 passed")
            .prints("--seed 51");
    }
    fixture
        .judge(&["stress"])
        .exits(2)
        .notes("`stress` needs one problem");
    fixture.edit(
        "boj20093/src/strategy.rs",
        "xor_of_cells(board) ^ cursed",
        "xor_of_cells(board & !(1 << 63)) ^ cursed",
    );
    let smallest = format!("1\n0\n{}00000001\n", "00000000\n".repeat(7));
    let ran = fixture.judge(&["stress", "boj20093"]).exits(1);
    assert_eq!(
        fixture.read(ran.stdout.split_whitespace().last().unwrap()),
        smallest
    );
}

/// Runs the script in the variable that is named for the program.
const SCRIPTED: &str = r#"use std::{env, os::unix::process::CommandExt, process::Command};
    fn main() {
        let script = env::var(env!("CARGO_CRATE_NAME")).unwrap();
        panic!("{}", Command::new("sh").args(["-c", &script, "sh"]).args(env::args().skip(1)).exec())
    }"#;

/// Prints one number, unless it has a script.
const GENERATOR: &str = r#"fn main() {
    if std::env::var("generator").is_ok() { scripted::run() }
    let noise = std::env::var("noise").map_or(0, |_| std::process::id());
    testkit::generator::run(|rng| println!("{}", rng.range(0..1000) + noise));
}"#;

fn scripted(name: &str) -> Fixture {
    let fixture = Fixture::problem(name, "", SCRIPTED);
    set_helpers(&fixture, "generator = 'generator'\nnaive = 'naive'");
    let module = SCRIPTED.replace("fn main", "pub fn run");
    fixture.write(
        "p/examples/generator.rs",
        format!("{GENERATOR} mod scripted {{ {module} }}"),
    );
    fixture.write("p/examples/naive.rs", SCRIPTED);
    fixture.write("p/examples/validator.rs", SCRIPTED);
    fixture.case("one", "1\n", "1\n");
    fixture
}

fn set_helpers(fixture: &Fixture, keys: &str) {
    let testkit = repository().join("scripts/testkit");
    fixture.set_table(&format!("judges = ['uva']\ntime-limit-ms = 500\n{keys}\n[dev-dependencies]\ntestkit.path = {testkit:?}"));
}

/// The solution `p` and the naive one echo their input, unless `scripts` says otherwise.
fn stress(fixture: &Fixture, scripts: &[(&str, &str)]) -> Ran {
    let mut command = fixture.judge_command();
    command
        .args(["stress", "--runs=20"])
        .env("p", "cat")
        .env("naive", "cat");
    run(command.envs(scripts.iter().copied()))
}

#[test]
fn any_verdict_is_a_find_and_no_case_is_overwritten_or_repeated() {
    let fixture = scripted("stress-verdicts");
    let above =
        |least: u32, action: &str| format!("read n; [ $n -lt {least} ] || {action}; echo $n");
    for (least, action, verdict, name) in [
        (10, "exit 3", "RE", "stress-1"),
        (20, "echo", "PE", "stress-1-2"),
        (1, "while :; do :; done", "TLE", "one"),
    ] {
        let ran = stress(&fixture, &[("p", &above(least, action))]).exits(1);
        assert_eq!(ran.verdicts(), format!("{verdict}:{name}"));
        for extension in ["in", "out"] {
            assert_eq!(
                fixture.read(&format!("testdata/p/{name}.{extension}")),
                format!("{least}\n")
            );
        }
    }
    fixture.case("stress-1", "\u{feff}10\r\n", "11");
    stress(&fixture, &[("p", &above(10, "exit 3"))])
        .prints("already there as testdata/p/stress-1.in, but not with");
    assert_eq!(fixture.read("testdata/p/stress-1.out"), "11");
    assert_eq!(
        fs::read_dir(fixture.root.join("testdata/p"))
            .unwrap()
            .count(),
        6
    );
}

#[test]
fn a_helper_that_goes_wrong_is_never_held_against_the_solution() {
    let fixture = scripted("stress-helpers");
    stress(&fixture, &[("generator", "echo no >&2; [ $1 != 7 ]")])
        .exits(2)
        .notes("seed 7: the generator ended with exit status: 1")
        .notes("stderr      no")
        .notes("stress p --seed 7");
    stress(
        &fixture,
        &[("generator", "echo $1"), ("naive", "grep -v 5")],
    )
    .exits(2)
    .notes("seed 5, kept as target/judge/p-5.in: the naive solution ended");
    assert_eq!(fixture.read("target/judge/p-5.in"), "5\n");
    assert_eq!(
        fs::read_dir(fixture.root.join("testdata/p"))
            .unwrap()
            .count(),
        2
    );

    stress(&fixture, &[("naive", "echo 0")])
        .exits(1)
        .notes("the naive solution itself gets WA on testdata/p/one.in");
    let ran = stress(&fixture, &[("p", "echo"), ("generator", "echo $1 $1")])
        .exits(1)
        .prints("needs a generator on testkit");
    assert!(!ran.stderr.contains("naive"), "{}", ran.stderr);
    stress(&fixture, &[("p", "echo"), ("noise", "1")])
        .exits(1)
        .prints("another input for the same seed");
}

#[test]
fn a_checker_or_an_interactor_needs_no_naive_solution() {
    let fixture = scripted("stress-validators");
    for (keys, missing) in [
        ("naive = 'naive'", "`generator`"),
        ("generator = 'generator'", "`naive`"),
    ] {
        set_helpers(&fixture, keys);
        stress(&fixture, &[])
            .exits(2)
            .notes(&format!("p has no {missing}"))
            .notes("new p --stress");
    }
    for (role, script, smallest) in [
        (
            "checker",
            "read n; [ $n -lt 30 ] && exit 42; exit 43",
            "30\n",
        ),
        (
            "interactor",
            "cat \"$1\"; read n; [ $n -lt 40 ] && exit 42; exit 43",
            "40\n",
        ),
    ] {
        set_helpers(
            &fixture,
            &format!("generator = 'generator'\n{role} = 'validator'"),
        );
        let ran = stress(&fixture, &[("validator", script)])
            .exits(1)
            .prints("  WA ");
        let path = ran.stdout.split_whitespace().last().unwrap();
        assert_eq!(fixture.read(path), smallest);
        assert!(!fixture.root.join(path).with_extension("out").exists());
    }
}

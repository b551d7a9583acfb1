//! `judge stress` with scripted programs: each kind of failure, and each way for a helper to go
//! wrong.

use std::fs;

use crate::support::{repository, run, Fixture, Ran};

/// Has the puppet obey the script in the variable that is named for the program.
const SCRIPTED: &str = r#"use std::{env, process::{exit, Command}};
    fn main() {
        let script = env::var(env!("CARGO_CRATE_NAME")).unwrap();
        exit(Command::new("puppet").arg(script).args(env::args().skip(1)).status().unwrap().code().unwrap())
    }"#;

/// Prints one number, unless it has a script.
const GENERATOR: &str = r#"fn main() {
    if std::env::var("generator").is_ok() { scripted::run() }
    let noise = std::env::var("noise").map_or(0, |_| std::process::id());
    let padding = std::env::var("padding").unwrap_or_default();
    testkit::generator::run(|rng| println!("{}{padding}", rng.range(0..1000) + noise));
}"#;

const BUILT_GENERATOR: &str = "target/judge/cargo/release/examples/generator";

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
fn any_verdict_is_saved_and_no_case_is_overwritten_or_repeated() {
    let fixture = scripted("stress-verdicts");
    let above = |least: u32, action: &str| format!("read; if {{}} >= {least} {action}; echo {{}}");
    for (least, action, verdict, name) in [
        (10, "exit 3", "RE", "stress-1"),
        (20, "echo", "PE", "stress-1-2"),
        (1, "spin 1000", "TLE", "one"),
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
    fixture.case("stress-1", "\u{feff}10\r\n", "10");
    let scripts = [("p", &*above(10, "exit 3")), ("naive", "read; echo {sum}")];
    stress(&fixture, &scripts).prints("already there as testdata/p/stress-1.in\n");
    assert_eq!(fixture.read("testdata/p/stress-1.out"), "10");
    fs::remove_file(fixture.root.join("testdata/p/stress-1.out")).unwrap();
    stress(&fixture, &scripts).prints("saved as testdata/p/stress-1.in");
    assert_eq!(fixture.read("testdata/p/stress-1.out"), "10\n");
    assert_eq!(
        fs::read_dir(fixture.root.join("testdata/p"))
            .unwrap()
            .count(),
        6
    );
}

/// Echoes a number. Any costs it 40 MB; the variable `p` says what a large one does.
const HUNGRY: &str = r#"use std::hint::black_box;
    fn main() {
        common_io::run(|input, output| {
            let n: usize = input.read()?;
            let megabytes = match &*std::env::var("p")? {
                "runaway" if n >= 30 => 400,
                "growing" => 40 + n,
                _ => 40,
            };
            black_box(vec![1_u8; megabytes << 20]);
            Ok(output.line(n))
        })
    }"#;

#[test]
fn a_failure_at_a_limit_is_shrunk_only_to_an_input_that_is_well_past_it() {
    let fixture = scripted("stress-limits");
    fixture.write("p/src/main.rs", HUNGRY);
    set_helpers(&fixture, "generator = 'generator'\nnaive = 'naive'");
    let stress_on = |kind| {
        let mut command = fixture.judge_command();
        command.args(["stress", "--memory-limit=200", "--time-limit=20000"]);
        let ran = run(command.env("p", kind).env("naive", "cat"))
            .exits(1)
            .prints("  MLE ");
        (
            fixture.read(ran.stdout.split_whitespace().last().unwrap()),
            ran,
        )
    };
    let (input, ran) = stress_on("runaway");
    assert_eq!(input, "30\n");
    ran.prints("test p --time-limit 20000 --memory-limit 200 --only");
    let (input, ran) = stress_on("growing");
    assert_eq!(
        input,
        run(fixture.command(fixture.root.join(BUILT_GENERATOR)).arg("1")).stdout
    );
    ran.prints("memory grows with its input");
}

#[test]
fn a_helper_that_goes_wrong_is_never_held_against_the_solution() {
    let fixture = scripted("stress-helpers");
    stress(
        &fixture,
        &[("generator", "stderr echo no; if {1} = 7 exit 1")],
    )
    .exits(2)
    .notes("seed 7: the generator ended with exit status: 1")
    .notes("stderr      no")
    .notes("stress p --seed 7");
    stress(
        &fixture,
        &[
            ("generator", "echo {1}"),
            ("naive", "read; if {} = 5 exit 1; echo {}"),
        ],
    )
    .exits(2)
    .notes("seed 5, kept as target/judge/p-5.in: the naive solution ended")
    .notes("or the generator's")
    .notes("input       5");
    stress(&fixture, &[("naive", "echo 0")])
        .exits(2)
        .notes("the naive solution gets WA on testdata/p/one.in");
    stress(&fixture, &[("naive", "read; if {} = 1 exit 1; echo {}")])
        .exits(0)
        .notes("warning: the naive solution gets RE on");
    stress(&fixture, &[("generator", "echo 3")])
        .exits(0)
        .notes("the same for every seed");
    let ran = stress(&fixture, &[]).exits(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    let (_, without_reader) = std::io::pipe().unwrap();
    let mut generator = fixture.command(fixture.root.join(BUILT_GENERATOR));
    let errors = run(generator.arg("1").stdout(without_reader)).stderr;
    // Windows has no signal that would end it quietly.
    assert!(errors.is_empty() || cfg!(windows), "{errors}");
    assert_eq!(fixture.read("target/judge/p-5.in"), "5\n");
    assert_eq!(
        fs::read_dir(fixture.root.join("testdata/p"))
            .unwrap()
            .count(),
        2
    );
}

#[test]
fn an_input_that_cannot_be_shrunk_is_saved_whole_with_the_reason() {
    let fixture = scripted("stress-unshrunk");
    stress(&fixture, &[("p", "echo"), ("generator", "seq 1 30")])
        .exits(1)
        .prints("answer      in testdata/p/stress-1.out")
        .prints("does not use testkit");
    stress(&fixture, &[("p", "echo"), ("noise", "1")])
        .exits(1)
        .prints("another input for the same seed");
}

#[test]
fn a_checker_or_an_interactor_needs_no_naive_solution() {
    let fixture = scripted("stress-validators");
    set_helpers(&fixture, "naive = 'naive'");
    let ran = stress(&fixture, &[]).exits(2);
    ran.notes("p has no `generator`").notes("new p --stress");
    for (role, script, smallest) in [
        ("checker", "read; if {} >= 30 exit 43; exit 42", "30\n"),
        (
            "interactor",
            "cat {1}; read; if {} >= 40 exit 43; exit 42",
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

#[test]
fn a_generator_alone_names_the_seeds_with_the_most_cpu_time_and_memory() {
    let fixture = scripted("stress-alone");
    set_helpers(&fixture, "generator = 'generator'");
    let uneven = "read; echo wrong; if {} = 7 hog 30; if {} = 13 spin 2";
    let mut judge = fixture.judge_command();
    judge.args(["stress", "--runs=20", "--time-limit=20000"]);
    let ran = run(judge.envs([("generator", "echo {1}"), ("p", uneven)]))
        .exits(0)
        .fits_the_screen()
        .prints("p: 20 of 20 ran within the limits")
        .prints("MB, seed 7\n")
        .prints("ms, seed 13\n")
        .prints("no output was checked");
    assert!(!ran.stdout.contains("passed"));
}

#[test]
fn a_generator_alone_finds_crashes_and_limits() {
    let fixture = scripted("stress-alone-failing");
    set_helpers(&fixture, "generator = 'generator'");
    for (least, action, verdict) in [(10, "exit 3", "RE"), (20, "spin 1000", "TLE")] {
        let script = format!("read; if {{}} >= {least} {action}");
        let ran = stress(&fixture, &[("p", &script)]).exits(1);
        assert!(ran.verdicts().starts_with(verdict), "{ran:?}");
        let ran = ran.prints("the case has no answer");
        let path = ran.stdout.split_whitespace().last().unwrap();
        assert_eq!(fixture.read(path), format!("{least}\n"));
    }

    let scripts = [("p", "spin 1000"), ("padding", &" 1".repeat(1000))];
    let ran = stress(&fixture, &scripts).exits(1);
    ran.prints("not shrunk, because even the generator's simplest input is large");
}

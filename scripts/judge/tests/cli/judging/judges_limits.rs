//! A judge's limits and rules, in every command that runs its problem.

use crate::support::Fixture;

/// Recurses as deep as its input says, with a kilobyte for each call.
const DEEP: &str = "fn depth(n: u32) -> u32 { let frame = std::hint::black_box([n; 250]); if n == 0 { 3 } else { depth(n - 1) + frame[9] - n } }
    fn main() { println!(\"{}\", depth(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())) }";

fn deep(name: &str, judges: &str) -> Fixture {
    let fixture = Fixture::problem(
        name,
        &format!("judges = {judges}\ngenerator = 'gen.exe'"),
        DEEP,
    );
    fixture.helper("p/gen.exe", "echo 20000");
    fixture.case("one", "20000\n", "3\n");
    fixture
}

#[test]
fn the_strictest_stack_holds_for_cargos_build() {
    let fixture = deep("strictest-stack", "['boj', 'zerojudge', 'uva']");
    for command in ["test", "stress --runs=1"] {
        fixture
            .judge_words(command)
            .exits(1)
            .prints("  RE ")
            .prints("overflowed the judge's stack of 8 MB");
    }
    fixture
        .judge_words("run --input=testdata/p/one.in")
        .exits(1)
        .notes("RE, ");

    fixture.edit("p/Cargo.toml", "'zerojudge', ", "");
    for (command, input) in [
        ("test --only=one", "the case one"),
        ("stress --runs=1", "seed 1"),
    ] {
        fixture
            .judge_words(command)
            .exits(0)
            .notes(&format!("{input} needs over 8 MB of stack, which uva"));
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn run_and_stress_take_any_judges_very_file() {
    let fixture = deep("very-file", "['boj']");
    fixture
        .judge_words("run --judge=zerojudge --input=testdata/p/one.in")
        .exits(1)
        .notes("p.c: compiling as C")
        .notes("RE, overflowed the judge's stack of 8 MB");
    fixture
        .judge_words("stress --runs=1 --judge=zerojudge")
        .exits(1)
        .prints("test p --judge zerojudge --only");
    fixture.write(
        "p/src/main.rs",
        "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)) }",
    );
    fixture
        .judge_words("run --judge=codeforces")
        .exits(0)
        .prints("true");
}

#[test]
fn zerojudge_gives_less_than_the_whole_cpu_time() {
    let fixture = Fixture::problem(
        "time-share",
        "judges = ['boj', 'zerojudge']\ntime-limit-ms = 200",
        "fn main() { loop {} }",
    );
    let ran = fixture
        .judge(&["test"])
        .exits(1)
        .prints("over 190 ms of CPU time: zerojudge gives TLE from 95%");
    assert_eq!(ran.verdicts(), "TLE:one");
    fixture
        .judge(&["test", "--judge=boj"])
        .exits(1)
        .prints("over the limit of 200 ms");
}

#[test]
#[cfg(not(target_os = "macos"))]
fn memory_that_is_never_touched_counts_for_zerojudge_but_a_threads_heap_does_not() {
    let main = "fn main() {
        let solve = || println!(\"{}\", std::hint::black_box(vec![0_u8; 200 << 20])[0] + 3);
        std::thread::spawn(solve).join().unwrap()
    }";
    let fixture = Fixture::problem("reserved", "judges = ['zerojudge']", main);
    fixture.judge(&["test"]).exits(0);
    fixture
        .judge(&["test", "--memory-limit=100"])
        .exits(1)
        .prints("100 MB on address space");
}

#[test]
fn an_output_must_pass_the_comparison_of_every_judge() {
    let fixture = Fixture::problem(
        "comparisons",
        "judges = ['boj', 'zerojudge']",
        "fn main() {}",
    );
    fixture.case("one", "", "1\n\n2\n");
    let verdict = |output: &str, judge: &str| {
        fixture
            .test_puppet(&format!("print {output}"), judge)
            .verdicts()
    };
    for (output, verdicts) in [
        (r"1\n\s\n2\n", ["AC:one", "WA:one", "WA:one"]),
        (r"1\n2\n", ["PE:one", "AC:one", "PE:one"]),
    ] {
        assert_eq!(
            ["--judge=boj", "--judge=zerojudge", ""].map(|judge| verdict(output, judge)),
            verdicts
        );
    }
}

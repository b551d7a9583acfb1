//! Times `judge stress` on uva340 beside a shell loop over the same three programs, and its shrinking.

mod support;

use std::fs;
use std::path::Path;

use support::{median, seconds, Result, Workspace, JUDGE};

const ROUNDS: usize = 7;
const RUNS: &str = "1000";
const SEEDS: u64 = 20;

/// The usual loop at its quickest: it has built programs, and runs `cmp` alongside the solution.
const LOOP: &str = r#"for seed in $(seq "$1"); do
        target/release/examples/generator "$seed" > input
        target/release/examples/naive < input > answer
        target/release/p < input | cmp - answer || exit
    done"#;

fn main() -> Result {
    if !support::is_requested() {
        return Ok(());
    }
    let workspace = Workspace::new("stress-speed")?;
    set_solution(&workspace, "uva340/src/main.rs")?;
    seconds(
        workspace
            .command("cargo")
            .args(["build", "--release", "--bins", "--examples"]),
        0,
    )?;
    race(&workspace)?;

    set_solution(
        &workspace,
        "scripts/judge/tests/cli/judging/programs/hints.rs",
    )?;
    seconds(workspace.command(JUDGE).args(["stress", "--runs=1"]), 0)?;
    println!("\nTo find a bug and shrink its input, from each of {SEEDS} seeds");
    for bug in ["leading-zero", "repeated-digits", "one-word"] {
        shrink(&workspace, bug)?;
    }
    Ok(())
}

/// Makes `p` a copy of uva340, with the solution at this path of the repository.
fn set_solution(workspace: &Workspace, solution: &str) -> Result {
    let path = |path: &str| {
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(path)
    };
    let manifest = format!(
        "bin = [{{ name = 'p', path = {:?} }}]
        example = [{{ name = 'generator', path = {:?} }}, {{ name = 'naive', path = {:?} }}]
        dependencies.common-io.path = {:?}
        dev-dependencies.testkit.path = {:?}
        [package]
        name = 'p'
        edition = '2021'
        metadata.judge = {{ judges = ['uva'], generator = 'generator', naive = 'naive' }}",
        path(solution),
        path("uva340/judge/generator.rs"),
        path("uva340/judge/naive.rs"),
        path("common-io"),
        path("scripts/testkit"),
    );
    workspace.write("p/Cargo.toml", &manifest)
}

fn race(workspace: &Workspace) -> Result {
    let runners: [(&str, &str, &[&str]); 3] = [
        ("judge stress", JUDGE, &["stress", "--runs", RUNS]),
        (
            "judge stress --jobs 1",
            JUDGE,
            &["stress", "--jobs=1", "--runs", RUNS],
        ),
        ("shell loop", "sh", &["-c", LOOP, "sh", RUNS]),
    ];
    let medians @ [.., shell_loop] = workspace.race(
        ROUNDS,
        runners.map(|(_, program, words)| (program, words.to_vec())),
        0,
    )?;
    println!("Runs a second over {RUNS} seeds, by the median of {ROUNDS} interleaved rounds, and their ratio to the loop's.");
    for ((name, ..), median) in runners.into_iter().zip(medians) {
        println!(
            "  {name:30}{:6.0}{:7.2}x",
            RUNS.parse::<f64>()? / median,
            shell_loop / median
        );
    }
    Ok(())
}

fn shrink(workspace: &Workspace, bug: &str) -> Result {
    let (cases, mut times, mut most_tokens) = (workspace.root.join("testdata/p"), Vec::new(), 0);
    for seed in 0..SEEDS {
        let mut stress = workspace.command(JUDGE);
        stress
            .args(["stress", &format!("--seed={}", seed * 1000)])
            .env("BUG", bug);
        times.push(seconds(&mut stress, 1)?);
        let mut files = fs::read_dir(&cases)?.flatten().map(|entry| entry.path());
        let input = files.find(|file| file.extension() == Some("in".as_ref()));
        let input = fs::read_to_string(input.ok_or("no case was saved")?)?;
        most_tokens = input.split_whitespace().count().max(most_tokens);
        fs::remove_dir_all(&cases)?;
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("  {bug:18}at most {most_tokens:3} tokens, in {:.1} s as a rule and {slowest:.1} s at worst", median(times));
    Ok(())
}

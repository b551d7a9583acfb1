//! Times `judge test` on A+B beside a shell loop with `cmp`, and from an edit to a verdict. It also
//! measures the tool's own memory.

mod support;

use std::path::Path;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use support::{Result, Workspace, JUDGE};

const ROUNDS: usize = 31;

/// The quickest loop there is: it has a built program, needs no file, and runs `cmp` alongside.
const LOOP: &str = r#"status=0
    for input in "$1"/*.in; do
        target/release/p < "$input" | cmp - "${input%.in}.out" || status=1
    done
    exit $status"#;

const SUM_ON_STD: &str = r#"// judge: time-limit-ms = 1000
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().flat_map(str::parse::<i64>).sum::<i64>());
}
"#;

fn main() -> Result {
    if !support::is_requested() {
        return Ok(());
    }
    let workspace = Workspace::new("judging-speed")?;
    workspace.write_solution()?;
    support::seconds(workspace.command("cargo").args(["build", "--release"]), 0)?;
    println!("Wall time, the median of {ROUNDS} interleaved runs, and its ratio to the loop's.");

    for number in 0..200 {
        workspace.write(&format!("tiny/{number}.in"), &format!("{number} 1\n"))?;
        workspace.write(&format!("tiny/{number}.out"), &format!("{}\n", number + 1))?;
    }
    race(&workspace, "200 tiny cases", "tiny", 0)?;

    let lines = |line: fn(u64) -> String| (1..=1_000_000).map(line).collect::<String>();
    workspace.write("long/case.in", &lines(|n| format!("{n} {n}\n")))?;
    workspace.write(
        "long/case.out",
        &lines(|n| format!("{}\n", 2 * n + n / 1_000_000)),
    )?;
    race(
        &workspace,
        "A million lines, of which the last is wrong",
        "long",
        1,
    )?;

    println!("\nFrom an edit to a verdict on one tiny case, beside `cargo build --release` alone");
    for count in [10, 1000] {
        edit_to_verdict(count)?;
    }

    println!("\nThe same for a solution on std, beside `rustc -O` alone");
    for layout in [
        Layout::Loose,
        Layout::Package,
        Layout::PackageWithNoLockFile,
    ] {
        for count in [10, 5000] {
            beside_rustc(layout, count)?;
        }
    }

    println!(
        "\nThe peak memory of the tool and its launcher, for 200 MB of output that ends wrong"
    );
    for (title, piece) in [
        ("in short lines", "123456789\n"),
        ("in one line", "1234567890"),
    ] {
        let output = piece.repeat(20 << 20);
        workspace.write("huge/case.in", &output)?;
        workspace.write("huge/case.out", &(output + "x"))?;
        println!(
            "  {title:30}{:6.1} MB",
            peak_kilobytes(&workspace, "huge")? as f64 / 1024.0
        );
    }
    Ok(())
}

/// Every run must end with `status`.
fn race(workspace: &Workspace, title: &str, cases: &str, status: i32) -> Result {
    // What the alias `cargo judge` stands for, pointed at this very build of the tool.
    let target = Path::new(JUDGE)
        .ancestors()
        .nth(2)
        .ok_or("no target folder")?;
    let manifest = concat!("--manifest-path=", env!("CARGO_MANIFEST_PATH"));
    let target = format!("--target-dir={}", target.display());
    let alias = [
        "run",
        "--quiet",
        "--release",
        manifest,
        &target,
        "--",
        "test",
        "--cases",
    ];
    let runners: [(&str, &str, &[&str]); 4] = [
        ("cargo judge test", "cargo", &alias),
        ("judge test", JUDGE, &["test", "--cases"]),
        (
            "judge test --jobs 1",
            JUDGE,
            &["test", "--jobs=1", "--cases"],
        ),
        ("shell loop", "sh", &["-c", LOOP, "sh"]),
    ];
    let calls = runners.map(|(_, program, arguments)| (program, [arguments, &[cases]].concat()));
    let medians @ [.., shell_loop] = workspace.race(ROUNDS, calls, status)?;
    println!("\n{title}");
    for ((name, ..), median) in runners.into_iter().zip(medians) {
        println!(
            "  {name:30}{:6.1} ms{:7.2}x",
            median * 1000.0,
            median / shell_loop
        );
    }
    Ok(())
}

/// A shell that adds a line to `file`, and then runs `program` with the words of `arguments`.
fn edit_and_run(workspace: &Workspace, file: &str, program: &str, arguments: &str) -> Command {
    let mut shell = workspace.command("sh");
    shell.args([
        "-c",
        r#"echo >> "$2"; exec "$0" $1"#,
        program,
        arguments,
        file,
    ]);
    shell
}

fn edit_to_verdict(count: usize) -> Result {
    let workspace = with_problems(count)?;
    let commands = [(JUDGE, "test p"), ("cargo", "build --release --package=p")]
        .map(|(program, arguments)| edit_and_run(&workspace, "p/src/main.rs", program, arguments));
    let [judge, cargo] = support::race(ROUNDS, commands, 0)?;
    println!(
        "  among {count:4} problems{:17.1} ms{:7.2}x",
        judge * 1000.0,
        judge / cargo
    );
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Loose,
    Package,
    PackageWithNoLockFile,
}

/// A+B compiles as fast as any solution can, so the tool's share is the largest here.
fn beside_rustc(layout: Layout, count: usize) -> Result {
    // The folder lies outside this repository, so that Cargo finds no workspace above it.
    let workspace = Workspace {
        root: env::temp_dir().join(format!("judge-bench-{}", process::id())),
    };
    let folder = if layout == Layout::Loose {
        "."
    } else {
        "src/bin"
    };
    for number in 0..count {
        workspace.write(&format!("{folder}/p{number}.rs"), SUM_ON_STD)?;
    }
    workspace.write("testdata/p0/tiny.in", "1 2\n")?;
    workspace.write("testdata/p0/tiny.out", "3\n")?;
    if layout != Layout::Loose {
        workspace.write("Cargo.toml", "package = { name = 'all', edition = '2021' }")?;
    }
    if layout == Layout::Package {
        support::seconds(workspace.command("cargo").arg("generate-lockfile"), 0)?;
    }
    let file = format!("{folder}/p0.rs");
    let commands = [(JUDGE, "test"), ("rustc", "--edition=2021 -O")].map(|(program, flags)| {
        let mut shell = edit_and_run(&workspace, &file, program, &format!("{flags} {file}"));
        // An installed tool does not have this, and calls Cargo through rustup.
        shell.env_remove("CARGO");
        shell
    });
    let [judge, rustc] = support::race(ROUNDS, commands, 0)?;
    let title = format!("{layout:?}, {count}");
    println!(
        "  {title:30}{:6.1} ms{:7.2}x",
        judge * 1000.0,
        judge / rustc
    );
    Ok(())
}

fn with_problems(count: usize) -> Result<Workspace> {
    let workspace = Workspace::new(&format!("judging-among-{count}"))?;
    workspace.write_solution()?;
    workspace.write("testdata/p/tiny.in", "1 2\n")?;
    workspace.write("testdata/p/tiny.out", "3\n")?;
    let manifest = fs::read_to_string(workspace.root.join("p/Cargo.toml"))?;
    let mut members = vec!["p".to_owned()];
    for name in (1..count).map(|number| format!("p{number}")) {
        let own = manifest.replace("'p'", &format!("'{name}'"));
        workspace.write(&format!("{name}/Cargo.toml"), &own)?;
        workspace.write(&format!("{name}/src/main.rs"), "fn main() {}")?;
        members.push(name);
    }
    let root = format!("workspace = {{ resolver = '2', members = {members:?} }}");
    workspace.write("Cargo.toml", &root).map(|()| workspace)
}

/// `wait4` would count Cargo and the solution too, so the kernel's high-water marks are polled.
fn peak_kilobytes(workspace: &Workspace, cases: &str) -> Result<u64> {
    let read = |pid: &str, name: &str| {
        fs::read_to_string(format!("/proc/{pid}/{name}")).unwrap_or_default()
    };
    let peak_of = |pid: &str| -> Option<u64> {
        read(pid, "status")
            .split_once("VmHWM:")?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let mut command = workspace.command(JUDGE);
    command.args(["test", "--run=cat", "--cases", cases]);
    let mut tool = command.stdout(Stdio::piped()).spawn()?;
    let (pid, mut peak) = (tool.id().to_string(), 0);
    while tool.try_wait()?.is_none() {
        let children = read(&pid, &format!("task/{pid}/children"));
        let launchers = children
            .split_whitespace()
            .filter(|pid| read(pid, "cmdline").contains("--as-launcher"));
        peak = peak.max(launchers.chain([&*pid]).filter_map(peak_of).sum());
        thread::sleep(Duration::from_millis(1));
    }
    let report = io::read_to_string(tool.stdout.ok_or("no stdout")?)?;
    if report.contains("  WA ") && peak > 0 {
        Ok(peak)
    } else {
        Err(format!("no measurement; the tool said:\n{report}").into())
    }
}

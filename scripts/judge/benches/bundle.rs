//! Measures what a C file costs, for solutions that use only std: its bytes, the CPU time to bundle it
//! beside one fat-LTO run of rustc, and its own CPU time beside that of Cargo's build.
//!
//! It also measures the wait from an edit to a tested C file, for solutions on common-io.
//!
//! `cargo bench --bench bundle -- FOLDER` measures the first two for each `.rs` file in FOLDER.

mod support;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use support::{cpu_seconds, median, seconds, Result, Workspace, JUDGE};

const ROUNDS: usize = 11;
const FAT_LTO: &str = "--edition=2021 -O -Clto=fat -Cpanic=abort -Ccodegen-units=1 -Awarnings";
const ZEROJUDGE_LIMIT: usize = 10_240;

/// Each program's path in this package, and the numbers on each line of its input.
const PROGRAMS: [(&str, usize); 9] = [
    ("benches/programs/println.rs", 1),
    ("benches/programs/sort.rs", 2),
    ("benches/programs/intervals.rs", 2),
    ("benches/programs/paths.rs", 3),
    ("benches/programs/knapsack.rs", 2),
    ("benches/programs/roots.rs", 1),
    ("tests/cli/bundle/programs/plain/sums.rs", 3),
    ("tests/cli/bundle/programs/plain/distinct.rs", 3),
    ("tests/cli/bundle/programs/plain/prices.rs", 2),
];

/// A solution on common-io in `benches/programs`, what it takes to fit ZeroJudge, and `bundle`'s status.
const WAITS: [(&str, &str, i32); 3] = [
    ("dijkstra", "opt-level s", 0),
    ("totals", "compression", 0),
    ("too_long", "refused", 1),
];

struct BundleCost {
    bytes: usize,
    is_compressed: bool,
    /// The CPU time of `bundle`, divided by that of rustc with fat LTO.
    against_rustc: f64,
}

fn main() -> Result {
    if !support::is_requested() {
        return Ok(());
    }
    let workspace = Workspace::new("bundle-speed")?;
    workspace.write("testdata/p/sample.in", "1 2\n")?;
    workspace.write("testdata/p/sample.out", "3\n")?;
    workspace.write_solution()?;
    for title in ["A+B, with the lean std to prepare", "A+B, unchanged"] {
        let (seconds, _) = cpu_seconds(workspace.command(JUDGE).arg("bundle"))?;
        println!("{title}: {seconds:.2} s of CPU");
    }
    let folder = env::args().skip(1).find(|word| !word.starts_with('-'));
    if folder.is_none() {
        print_waits(&workspace)?;
    }
    workspace.write(
        "p/Cargo.toml",
        "package = { name = 'p', edition = '2021', metadata.judge.judges = ['zerojudge'] }",
    )?;

    println!("\nAn asterisk marks a compressed file. Times are CPU times.");
    println!("solution          bytes  bundle / rustc  Cargo's build  C file / Cargo's");
    let (mut costs, mut run_ratios) = (Vec::new(), Vec::new());
    if let Some(folder) = folder {
        for source in rust_files(Path::new(&folder))? {
            costs.push(bundle(&workspace, &source)?);
            println!();
        }
    } else {
        for (path, columns) in PROGRAMS {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
            costs.push(bundle(&workspace, &source)?);
            let [cargo, c_file] = race_builds(&workspace, columns)?;
            println!("{:12.0} ms{:17.2}x", cargo * 1000.0, c_file / cargo);
            run_ratios.push(c_file / cargo);
        }
    }
    summarize(&costs, run_ratios);
    Ok(())
}

/// Times `bundle` after an edit, in turn with one `rustc -O` of the `.rs` file.
fn print_waits(workspace: &Workspace) -> Result {
    println!("\nsolution  takes          edit to file  / rustc -O, in wall time");
    workspace.write("testdata/p/sample.in", "0 0\n")?;
    workspace.write("testdata/p/sample.out", "")?;
    for (name, takes, status) in WAITS {
        let path = format!("{}/benches/programs/{name}.rs", env!("CARGO_MANIFEST_DIR"));
        let (mut waits, mut ratios) = (Vec::new(), Vec::new());
        for round in 0..5 {
            // The edit changes the machine code, or the judge's build would be in the cache.
            let edited = format!("std::hint::black_box({round}); Ok(())");
            workspace.write(
                "p/src/main.rs",
                &fs::read_to_string(&path)?.replace("Ok(())", &edited),
            )?;
            let bundle = |judge: &str, status: i32| {
                seconds(
                    workspace
                        .command(JUDGE)
                        .args(["bundle", "p", "--judge", judge]),
                    status,
                )
            };
            let wait = bundle("zerojudge", status)?;
            bundle("rust", 0)?;
            let flags = [
                "--edition=2021",
                "-O",
                "target/submit/p.rs",
                "-o",
                "target/from-rs",
            ];
            ratios.push(wait / seconds(workspace.command("rustc").args(flags), 0)?);
            waits.push(wait);
        }
        println!(
            "{name:10}{takes:15}{:10.1} s{:11.1}x",
            median(waits),
            median(ratios)
        );
    }
    Ok(())
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension() == Some("rs".as_ref()))
        .collect();
    files.sort();
    if files.is_empty() {
        Err(format!("{} has no .rs file", folder.display()).into())
    } else {
        Ok(files)
    }
}

/// Makes `source` the solution, bundles it, and starts its row of the table.
fn bundle(workspace: &Workspace, source: &Path) -> Result<BundleCost> {
    workspace.write("p/src/main.rs", &fs::read_to_string(source)?)?;
    let (seconds, output) = cpu_seconds(workspace.command(JUDGE).args(["bundle", "--no-test"]))?;
    let report = String::from_utf8(output.stdout)?;
    let (row, _) = (report.split_once(&format!(" of {ZEROJUDGE_LIMIT}")))
        .ok_or_else(|| String::from_utf8_lossy(&output.stderr))?;
    let mut rustc = workspace.command("rustc");
    rustc.args(FAT_LTO.split(' '));
    rustc.args(["p/src/main.rs", "-o", "target/with-lto"]);
    let cost = BundleCost {
        bytes: row.rsplit(' ').next().unwrap_or(row).parse()?,
        // Compression is tried only when the plain builds for speed do not fit.
        is_compressed: String::from_utf8(output.stderr)?.contains("compressing"),
        against_rustc: seconds / successful_seconds(&mut rustc)?,
    };
    print!(
        "{:16}{:7}{}{:14.2}x",
        source.file_stem().unwrap_or_default().display(),
        cost.bytes,
        if cost.is_compressed { '*' } else { ' ' },
        cost.against_rustc
    );
    Ok(cost)
}

/// The median CPU times of Cargo's build and of the C file, once they are seen to print the same.
fn race_builds(workspace: &Workspace, columns: usize) -> Result<[f64; 2]> {
    successful_seconds(workspace.command("cargo").args(["build", "--release"]))?;
    let flags = ["-O2", "target/submit/p.c", "-lm", "-o", "target/from-c"];
    successful_seconds(workspace.command("gcc").args(flags))?;
    workspace.write("input", &input(columns))?;
    let programs = ["target/release/p", "target/from-c"];
    let start = |program: &str| -> Result<Command> {
        let mut command = workspace.command(workspace.root.join(program));
        command.stdin(File::open(workspace.root.join("input"))?);
        Ok(command)
    };
    if start(programs[0])?.output()?.stdout != start(programs[1])?.output()?.stdout {
        return Err("the C file and Cargo's build print different things".into());
    }
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (program, times) in iter::zip(programs, &mut samples) {
            times.push(successful_seconds(start(program)?.stdout(Stdio::null()))?);
        }
    }
    Ok(samples.map(median))
}

/// Half a million lines of numbers. The first number is a million, and the others are below that.
fn input(columns: usize) -> String {
    let number = |index: usize| {
        let mut hasher = DefaultHasher::new();
        index.hash(&mut hasher);
        let value = match index {
            0 => 1_000_000,
            _ => hasher.finish() % 1_000_000,
        };
        let ends_line = index % columns == columns - 1;
        format!("{value}{}", if ends_line { '\n' } else { ' ' })
    };
    (0..500_000 * columns).map(number).collect()
}

fn successful_seconds(command: &mut Command) -> Result<f64> {
    match cpu_seconds(command)? {
        (seconds, output) if output.status.success() => Ok(seconds),
        (_, output) => Err(format!("{command:?} went wrong: {output:?}").into()),
    }
}

fn summarize(costs: &[BundleCost], run_ratios: Vec<f64>) {
    let fitting: Vec<_> = costs
        .iter()
        .filter(|cost| cost.bytes <= ZEROJUDGE_LIMIT)
        .collect();
    println!(
        "\n{} of {} fit ZeroJudge, {} without compression. The medians: {} bytes, {:.2}x to bundle",
        fitting.len(),
        costs.len(),
        fitting.iter().filter(|cost| !cost.is_compressed).count(),
        median(costs.iter().map(|cost| cost.bytes as f64).collect()),
        median(costs.iter().map(|cost| cost.against_rustc).collect()),
    );
    if !run_ratios.is_empty() {
        println!("and {:.2}x to run", median(run_ratios));
    }
}

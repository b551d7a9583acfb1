//! Times `judge bundle` on A+B beside one ordinary fat-LTO run of rustc on the same source.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 7;

fn main() -> Result {
    // `cargo test --all-targets` runs benchmarks too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let root = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("bundle-speed");
    make_workspace(root)?;
    let bundle = || {
        seconds(
            Command::new(env!("CARGO_BIN_EXE_judge")).arg("bundle"),
            root,
        )
    };
    let rustc = || {
        let flags =
            "--edition=2021 -O -Clto=fat -Cpanic=abort -Ccodegen-units=1 target/submit/p.rs";
        seconds(
            Command::new("rustc")
                .args(flags.split(' '))
                .args(["-o", "target/p"]),
            root,
        )
    };

    let mut samples = [(); 3].map(|()| Vec::new());
    for round in 0..ROUNDS {
        fs::write(root.join("p/src/main.rs"), solution(round))?;
        for (times, time) in samples.iter_mut().zip([bundle()?, bundle()?, rustc()?]) {
            times.push(time);
        }
    }
    let medians = samples.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("Wall time, the median of {ROUNDS} interleaved runs.\n");
    let titles = [
        "bundle, after an edit",
        "bundle, unchanged",
        "rustc with fat LTO",
    ];
    for (title, median) in titles.into_iter().zip(medians) {
        println!("{title:24}{median:6.2} s{:7.2}x", median / medians[2]);
    }
    Ok(fs::remove_dir_all(root)?)
}

/// Other code in each round, so that no cache has it.
fn solution(round: usize) -> String {
    format!(
        "fn main() {{
            common_io::run(|input, output| {{
                while let Some((a, b)) = input.try_read::<(i64, i64)>()? {{
                    output.line((a + b).max(-{round}));
                }}
                Ok(())
            }});
        }}"
    )
}

fn make_workspace(root: &Path) -> Result {
    let common_io = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../common-io");
    let manifest = format!(
        "package = {{ name = 'p', edition = '2021', metadata.judge.judges = ['uva', 'zerojudge'] }}
        dependencies.common-io.path = {common_io:?}"
    );
    for folder in ["p/src", "testdata/p"] {
        fs::create_dir_all(root.join(folder))?;
    }
    for (path, text) in [
        (
            "Cargo.toml",
            "workspace = { resolver = '2', members = ['p'] }",
        ),
        ("p/Cargo.toml", &manifest),
        ("testdata/p/sample.in", "1 2\n"),
        ("testdata/p/sample.out", "3\n"),
    ] {
        fs::write(root.join(path), text)?;
    }
    Ok(())
}

fn seconds(command: &mut Command, root: &Path) -> Result<f64> {
    let start = Instant::now();
    let output = command
        .current_dir(root)
        .env("CARGO_TARGET_DIR", root.join("target"))
        .output()?;
    match output.status.success() {
        true => Ok(start.elapsed().as_secs_f64()),
        false => Err(format!("{command:?} failed: {output:?}").into()),
    }
}

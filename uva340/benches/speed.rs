//! Times the submission, `uva340.c`, beside the textbook C++ solution and a program that only reads.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;

use testkit::bench::{self, check_agreement, compile, Input};
use testkit::Rng;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 15;
const GUESSES: RangeInclusive<usize> = 1..=20;
/// Megabytes of input, and the range of N.
const WORKLOADS: [(usize, RangeInclusive<usize>); 2] = [(40, 1..=1000), (20, 4..=10)];

fn main() -> Result {
    if !bench::is_requested() {
        return Ok(());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("uva340-speed");
    fs::create_dir_all(&folder)?;
    let bundle = folder.join("uva340.c");
    let mut judge = Command::new(env!("CARGO"));
    judge.args(["judge", "bundle", "uva340", "--judge", "uva", "--stdout"]);
    bench::run(judge.stdout(File::create(&bundle)?))?;

    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches");
    let submission = compile("gcc", &bundle, &folder)?;
    let textbook = compile("g++", &sources.join("textbook.cpp"), &folder)?;
    let floor = compile("gcc", &sources.join("floor.c"), &folder)?;

    println!(
        "CPU time, median of {ROUNDS} interleaved runs; input from a file, output discarded\n"
    );
    println!("input                 uva340.c   textbook  read-only  textbook/ours  ours/read-only  peak memory");
    for (megabytes, lengths) in WORKLOADS {
        let input = folder.join("input");
        generate(&input, megabytes * 1_000_000, lengths.clone())?;
        check_agreement([&submission, &textbook], &input)?;
        let costs = bench::interleaved(
            [&submission, &textbook, &floor],
            Input::File(&input),
            ROUNDS,
        )?;
        let [ours, textbook, floor] = costs.map(|cost| cost.median.as_secs_f64() * 1e3);
        println!(
            "{:20}{ours:7.1} ms{textbook:8.1} ms{floor:8.1} ms{:14.1}x{:15.1}x{:10.1} MB",
            format!("{megabytes} MB, N {} to {}", lengths.start(), lengths.end()),
            textbook / ours,
            ours / floor,
            costs[0].memory as f64 / 1e6,
        );
    }
    Ok(fs::remove_dir_all(&folder)?)
}

/// Writes games of random digits from 1 to 9 until there are `bytes` of them.
fn generate(path: &Path, bytes: usize, lengths: RangeInclusive<usize>) -> Result {
    let mut rng = Rng::new(340);
    let mut file = BufWriter::new(File::create(path)?);
    let mut written = 0;
    while written < bytes {
        let (length, guesses) = (rng.range(lengths.clone()), rng.range(GUESSES));
        let mut game = format!("{length}\n").into_bytes();
        for row in 0..guesses + 2 {
            for place in 1..=length {
                let digit = if row <= guesses { rng.range(1..=9) } else { 0 };
                game.extend([
                    b'0' + digit as u8,
                    if place < length { b' ' } else { b'\n' },
                ]);
            }
        }
        file.write_all(&game)?;
        written += game.len();
    }
    file.write_all(b"0\n")?;
    Ok(file.flush()?)
}

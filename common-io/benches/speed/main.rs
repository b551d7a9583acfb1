//! Times programs on common-io beside the same programs in the usual idiom of std.

mod build;
mod inputs;

use std::fs;
use std::io::Result;
use std::path::Path;

use testkit::bench::{self, Input};

use build::Workshop;
use inputs::Shape;

const ROUNDS: usize = 21;

struct Work {
    title: &'static str,
    shape: Shape,
    /// Its source in `programs/`.
    program: &'static str,
    /// The source in `idiom/` that prints the same.
    idiom: &'static str,
}

const fn work(
    title: &'static str,
    shape: Shape,
    program: &'static str,
    idiom: &'static str,
) -> Work {
    Work {
        title,
        shape,
        program,
        idiom,
    }
}

const WORKS: [Work; 6] = [
    work("pairs of u64", Shape::Pairs, "pairs", "pairs"),
    work("i32", Shape::Integers, "sum", "sum"),
    work("digits", Shape::Digits, "sum", "sum"),
    work("digits, in batches", Shape::Digits, "batches", "sum"),
    work("digits, one vector", Shape::Digits, "vector", "sum"),
    work("floats", Shape::Floats, "floats", "floats"),
];

fn main() -> Result<()> {
    if !bench::is_requested() {
        return Ok(());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("common-io-speed");
    let workshop = Workshop::build(&folder, WORKS.map(|work| work.program))?;
    let input = &folder.join("input");

    println!("CPU time, median of {ROUNDS} interleaved runs, and times as fast as the idiom; output discarded");
    println!("Peak memory is the highest of the three builds, on ten times the input\n");
    println!(
        "{:20}{:6}{:>10}{:>18}{:>18}{:>18}{:>13}",
        "work", "stdin", "idiom", "cargo", ".rs file", ".c file", "peak memory"
    );
    for work in WORKS {
        let idiom = &workshop.idiom(work.idiom)?;
        let ours = workshop.builds(work.program)?;
        let [cargo, rust, c] = [0, 1, 2].map(|index| ours[index].as_path());
        let ways = [("file", Input::File(input)), ("pipe", Input::Pipe(input))];

        work.shape.generate(input, 10)?;
        let mut peaks = Vec::new();
        for (_, way) in ways {
            let costs = bench::interleaved([cargo, rust, c], way, 1)?;
            peaks.push(costs.iter().map(|cost| cost.memory).fold(0, u64::max));
        }

        work.shape.generate(input, 1)?;
        for program in &ours {
            bench::check_agreement([program, idiom], input)?;
        }
        for ((name, way), peak) in ways.into_iter().zip(peaks) {
            let costs = bench::interleaved([idiom, cargo, rust, c], way, ROUNDS)?;
            let [idiom, ours @ ..] = costs.map(|cost| cost.cpu.as_secs_f64() * 1e3);
            let ours = ours
                .map(|time| format!("{time:9.1} ms{:5.1}x", idiom / time))
                .concat();
            println!(
                "{:20}{name:6}{idiom:7.1} ms{ours}{:10.1} MB",
                work.title,
                peak as f64 / 1e6
            );
        }
    }
    fs::remove_dir_all(&folder)
}

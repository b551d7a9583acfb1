//! Times programs on common-io beside the same programs in the usual idiom of std.

mod build;
mod inputs;

use std::fs;
use std::io::Result;
use std::path::Path;
use std::time::Duration;

use testkit::bench::{self, Cost, Input};

use build::Workshop;
use inputs::Shape;

const ROUNDS: usize = 21;

struct Work {
    title: &'static str,
    shape: Shape,
    /// The name of the program's source in `programs/`.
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

/// This many works at the start have the shapes that contests send most.
const CONTEST_WORKS: usize = 7;
const WORKS: [Work; 19] = [
    work("edges", Shape::Edges, "edges", "edges"),
    work("pairs up to 1000", Shape::SmallPairs, "pairs", "pairs"),
    work("counting sort", Shape::SmallNumbers, "counting", "counting"),
    work("words", Shape::Words, "words", "words"),
    work("commands", Shape::Commands, "commands", "commands"),
    work("digits, with CRLF", Shape::DigitLines, "sum", "sum"),
    work("grid", Shape::Grid, "grid", "grid"),
    work("pairs of u64", Shape::Pairs, "pairs", "pairs"),
    work("i32", Shape::Integers, "sum", "sum"),
    work("digits", Shape::Digits, "sum", "sum"),
    work("digits, in batches", Shape::Digits, "batches", "sum"),
    work("digits, one vector", Shape::Digits, "vector", "vector"),
    work("floats", Shape::Floats, "floats", "floats"),
    work("aligned columns", Shape::Columns, "sum", "sum"),
    work("queries, with CRLF", Shape::Queries, "edges", "edges"),
    work("words, as String", Shape::Words, "strings", "strings"),
    work("scan", Shape::Commas, "commas", "commas"),
    work("scan, own type", Shape::Commas, "newtypes", "commas"),
    work("handled errors", Shape::Gaps, "errors", "errors"),
];

fn main() -> Result<()> {
    if !bench::is_requested() {
        return Ok(());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("common-io-speed");
    let workshop = Workshop::build(&folder, WORKS.map(|work| work.program))?;
    let input = &folder.join("input");

    println!("CPU time of the fastest of {ROUNDS} interleaved runs, with output discarded. Then how many");
    println!(
        "times as fast as the idiom that is, and in brackets the same for the medians. Peak memory"
    );
    println!("is the highest of the three builds, on ten times the input.\n");
    let builds = ["cargo", ".rs file", ".c file"]
        .map(|name| format!("{name:>24}"))
        .concat();
    println!(
        "{:20}{:6}{:>10}{builds}{:>13}",
        "work", "stdin", "idiom", "peak memory"
    );
    let mut rust_ratios = Vec::new();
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
            let [idiom, ours @ ..] = bench::interleaved([idiom, cargo, rust, c], way, ROUNDS)?;
            if let Input::File(_) = way {
                rust_ratios.push(milliseconds(idiom.fastest) / milliseconds(ours[1].fastest));
            }
            let ours = ours.map(|cost| cell(cost, idiom)).concat();
            let (idiom, peak) = (milliseconds(idiom.fastest), peak as f64 / 1e6);
            println!(
                "{:20}{name:6}{idiom:7.1} ms{ours}{peak:10.1} MB",
                work.title
            );
        }
    }
    let product: f64 = rust_ratios[..CONTEST_WORKS].iter().product();
    let mean = product.powf(1.0 / CONTEST_WORKS as f64);
    println!("\nThe geometric mean of the first {CONTEST_WORKS} works, as .rs files reading a file: {mean:.1}x");
    fs::remove_dir_all(&folder)
}

fn cell(ours: Cost, idiom: Cost) -> String {
    let time = milliseconds(ours.fastest);
    let by_fastest = milliseconds(idiom.fastest) / time;
    let by_median = milliseconds(idiom.median) / milliseconds(ours.median);
    format!("{time:8.1} ms{by_fastest:5.1}x ({by_median:.1}x)")
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

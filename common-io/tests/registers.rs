//! A reader or writer whose place is in memory stores it after every token. So counting a program's
//! stores shows, without a clock, whether those places stay in registers.
#![cfg(all(target_os = "linux", target_arch = "x86_64", not(feature = "portable")))]

use std::fs;
use std::path::Path;
use std::process::Command;

use testkit::bench::{self, count_stores};

/// This is the figure in docs/performance.md.
const MAX_STORES_PER_VALUE: f64 = 0.16;
const LINES: usize = 200_000;

#[test]
#[ignore = "needs valgrind and a release build; .ci/run runs it"]
fn a_token_takes_no_store_but_for_the_output() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("registers");
    // Each is a program, the start of its input, a line, the values in that, and the texts written for it.
    for (program, header, line, values, texts) in [
        ("sum", "", "7\r\n", 1, 0),
        ("sum", "", "-1234567\n", 1, 0),
        ("edges", "", "12345 123456 123456789\n", 3, 0),
        ("words", "", "letters\n", 1, 0),
        ("grid", " 8", "#..#.##.\n", 8, 0),
        ("pairs", "", "123 456\n", 2, 2),
    ] {
        let example = format!("common-io-{program}");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--release", "--example", &example]);
        bench::run(cargo.arg("--target-dir").arg(&folder)).unwrap();
        let (example, input) = (
            folder.join("release/examples").join(example),
            folder.join("input"),
        );
        // The stores for no lines are those of starting and ending a process.
        let [fewer, more] = [0, LINES].map(|lines| {
            fs::write(&input, format!("{lines}{header}\n{}", line.repeat(lines))).unwrap();
            count_stores(&example, &input).unwrap() as f64
        });
        // Each text takes a store, and another notes its end in case the process exits.
        let per_value = ((more - fewer) / LINES as f64 - 2.0 * texts as f64) / values as f64;
        println!("{program}: {per_value:.2} stores for each value of {line:?}");
        assert!(per_value <= MAX_STORES_PER_VALUE);
    }
}

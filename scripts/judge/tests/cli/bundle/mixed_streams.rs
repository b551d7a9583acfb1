//! Solutions that use a standard stream both through common-io and past it.

use crate::support::{Fixture, SUM};

/// A problem whose `solve` has `body` on its second line, and whose module `other` has `function` as `f`.
fn write_solution(fixture: &Fixture, body: &str, function: &str) {
    let main =
        format!("mod other; fn main() {{ common_io::run(|input, output| {{\n{body}; Ok(()) }}) }}");
    fixture.write("p/src/main.rs", main);
    fixture.write(
        "p/src/other.rs",
        format!("\n\npub fn f() {{ {function}; }}"),
    );
}

#[test]
fn each_way_past_a_buffer_is_refused_with_its_line() {
    let fixture = Fixture::problem("mixed", "judges = ['rust']", SUM);
    for (body, function, message) in [
        (
            "output.line(1); other::f()",
            "println!()",
            "other.rs:3: this prints past",
        ),
        (
            "use std::io::{stdout as out, Write}; writeln!(output); out().flush()?",
            "",
            "main.rs:2: this prints past",
        ),
        (
            "input.token()?; other::f()",
            "std::iter::repeat_with(std::io::stdin).next()",
            "other.rs:3: this reads stdin past",
        ),
        (
            "output.line(1); other::f()",
            "std::thread::spawn(|| std::process::exit(0))",
            "other.rs:3: this thread calls `process::exit`",
        ),
        (
            "let f: fn() = other::f; output.line(1); std::thread::spawn(move || f())",
            "std::process::exit(0)",
            "main.rs:2: this thread calls `process::exit`",
        ),
        (
            "output.line(1); other::f()",
            "extern \"C\" { fn _exit(status: i32); } unsafe { _exit(0) }",
            "other.rs:3: `_exit` would lose",
        ),
        (
            "input.token()?; other::f()",
            "std::fs::read(\"/dev/stdin\").unwrap()",
            "other.rs:3: this reads stdin past",
        ),
    ] {
        write_solution(&fixture, body, function);
        fixture
            .judge(&["bundle", "--no-test"])
            .exits(2)
            .notes(message);
    }
}

#[test]
fn a_stream_that_has_one_user_is_no_mix() {
    let fixture = Fixture::problem("unmixed", "judges = ['rust']", SUM);
    for (body, function) in [
        (
            "println!(\"{}\", input.read::<u8>()? + 2); output.flush()",
            "",
        ),
        (
            "let stdout = output; stdout.line(3); eprintln!(); if false { println!() }",
            "println!()",
        ),
        (
            "other::f(); output.line(3); output.flush(); std::process::exit(0)",
            "std::io::stdin().lines().count()",
        ),
    ] {
        write_solution(&fixture, body, function);
        fixture.judge(&["bundle"]).exits(0);
    }
}

#[test]
fn an_exit_on_the_thread_that_runs_loses_nothing() {
    let main = "fn main() {
        let solve: fn() = || common_io::run(|_, output| { output.line(3); std::process::exit(0) });
        std::thread::Builder::new().stack_size(1 << 20).spawn(solve).unwrap().join().unwrap()
    }";
    let fixture = Fixture::problem("exit-in-thread", "judges = ['uva']", main);
    fixture.judge(&["bundle"]).exits(0);
}

#[test]
fn a_failed_test_points_at_the_mix() {
    let fixture = Fixture::problem("garbled", "judges = ['uva']", SUM);
    fixture.case("one", "", "A\nB\n");
    write_solution(&fixture, "output.line('A'); other::f()", "println!(\"B\")");
    fixture
        .judge(&["test"])
        .exits(1)
        .notes("hint: p/src/other.rs:3: this prints past");
    write_solution(&fixture, "output.line('A')", "println!(\"B\")");
    let ran = fixture.judge(&["test"]).exits(1);
    assert!(!ran.stderr.contains("prints past"), "{}", ran.stderr);
}

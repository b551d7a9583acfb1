//! A fault of the machine is a set-up error, and never a verdict.

use crate::support::{Fixture, Ran};

/// The solution is right, and prints a megabyte.
const SOURCES: &str = r#"
-- p/Cargo.toml --
[package.metadata.judge]
judges = ["rust"]
generator = "generator"
checker = "checker"
-- p/src/main.rs --
fn main() { print!("{}", "\n".repeat(1 << 20)) }
-- p/examples/generator.rs --
fn main() { println!("{}", std::env::args().nth(1).unwrap()) }
-- p/examples/checker.rs --
fn main() { std::process::exit(if std::io::read_to_string(std::io::stdin()).unwrap().len() == 1 << 20 { 42 } else { 43 }) }
"#;

const COMMANDS: [&str; 2] = ["test p", "stress p --runs=2"];

fn built(name: &str) -> Fixture {
    let fixture = Fixture::workspace(name, SOURCES);
    fixture.write("testdata/p/one.in", "");
    for command in COMMANDS {
        fixture.shell(&format!("\"$JUDGE\" {command}")).exits(0);
    }
    fixture
}

/// Returns whether the run has passed. If not, it must have named the `cause` and judged nothing.
#[track_caller]
fn passes_or_names(ran: Ran, cause: &str) -> bool {
    let has_passed = ran.status == Some(0);
    if !has_passed {
        assert_eq!(ran.exits(2).notes(cause).stdout, "");
    }
    has_passed
}

#[test]
fn a_disk_that_fills_while_the_solution_prints_gives_no_verdict() {
    let fixture = built("full-disk");
    let before = fixture.snapshot();
    for command in COMMANDS {
        let script = format!("\"$JUDGE\" {command}; status=$?; ls testdata/p >&2; exit $status");
        let Some(ran) = fixture.on_full_disk(500, &script) else {
            return;
        };
        assert!(ran.stderr.ends_with("\none.in\n"), "{}", ran.stderr);
        assert!(!passes_or_names(ran, "No space left on device"));
    }
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_limit_of_the_shell_gives_no_verdict() {
    let fixture = built("shell-limits");
    let before = fixture.snapshot();
    for command in COMMANDS {
        // Loading the tool needs one free file descriptor, so the shell closes 3 in case it is inherited.
        let under = |limit: &str| {
            fixture.shell(&format!("exec 3>&-; ulimit {limit}; \"$JUDGE\" {command}"))
        };
        assert!(!passes_or_names(under("-f 500"), "File too large"));
        let passes = |files| passes_or_names(under(&format!("-n {files}")), "Too many open files");
        assert!((4..100).position(passes).unwrap() > 0);
    }
    assert_eq!(fixture.snapshot(), before);
}

#[test]
fn a_program_that_does_not_start_gives_no_verdict() {
    let fixture = built("failed-start");
    fixture.write("not-executable", "");
    for (command, cause) in [
        ("./missing", "not found"),
        ("./not-executable", "Permission denied"),
    ] {
        assert!(!passes_or_names(
            fixture.judge(&["test", "--run", command]),
            cause
        ));
    }

    let main = "fn main() { print!(\"{}\", \"\\n\".repeat(unsafe { size() })) }
        #[link(name = \"size\")] extern \"C\" { fn size() -> usize; }";
    fixture.write("p/src/main.rs", main);
    fixture.write(
        "p/build.rs",
        "fn main() { println!(\"cargo:rustc-link-search=.\") }",
    );
    fixture.write("size.c", "long size(void) { return 1 << 20; }");
    fixture.compile("CC", "gcc", "-shared -fPIC size.c -o libsize.so");
    for command in COMMANDS {
        let ran = fixture.shell(&format!("\"$JUDGE\" {command}"));
        assert!(!passes_or_names(ran, "cannot be started"));
    }
}

//! common-io on real standard streams: natively, in the `.rs` file, and inside a C file.

use std::process::Command;
use std::sync::LazyLock;

use crate::support::{typing, Fixture, Ran};

const BUILDS: [&str; 3] = ["native", "from-rs", "embedded"];

static BUILT: LazyLock<Fixture> = LazyLock::new(|| {
    let fixture = Fixture::problem(
        "streams",
        "judges = ['uva']",
        include_str!("programs/streams.rs"),
    );
    fixture.cargo("build --release");
    fixture.shell("cp target/release/p native").exits(0);
    fixture.judge(&["bundle", "--no-test"]).exits(0);
    fixture.copy_compiled("Rust", "from-rs");
    fixture.compile("CC", "gcc", "-O2 target/submit/p.c -o embedded");
    fixture.write("interruptions.c", include_str!("programs/interruptions.c"));
    fixture.compile(
        "CC",
        "gcc",
        "-shared -fPIC interruptions.c -o interruptions.so",
    );
    fixture
});

/// Runs `script` with each build as `$P`.
fn with_each_build(script: &str) -> impl Iterator<Item = Ran> {
    BUILDS
        .map(|build| BUILT.shell(&format!("P=./{build}; {script}")))
        .into_iter()
}

#[test]
fn a_token_is_answered_as_soon_as_it_is_whole_and_no_sooner() {
    for build in BUILDS {
        // The first answer shows that `123` has been read, before `456` is sent.
        BUILT.converse(
            build,
            &[("21\n123", "21"), ("456\n", "123456"), ("7\n", "7")],
        );
    }
}

#[test]
fn what_is_typed_at_a_terminal_is_answered_at_once() {
    for build in BUILDS {
        // The program does not flush after a zero. The terminal echoes what is typed.
        let mut command = Command::new("timeout");
        command
            .args(["--foreground", "60"])
            .arg(BUILT.root.join(build));
        let ran = typing(command, &[("", "00\n"), ("\n0\r\n", "\x04")]);
        assert_eq!(ran.exits(0).stdout, "00\r\n0\r\n");
    }
}

#[test]
fn a_c_file_does_not_ask_a_judges_file_or_pipe_whether_it_is_a_terminal() {
    let was_asked = |input: &str| {
        let script = format!("echo 7 | LD_PRELOAD=./interruptions.so ./embedded {input}");
        BUILT.shell(&script).exits(0).stderr.contains("isatty")
    };
    BUILT.write("embedded.in", "7");
    assert!(!was_asked("") && !was_asked("< embedded.in"));
    assert!(was_asked("< /dev/null"));
}

#[test]
fn interrupted_and_partial_transfers_are_retried() {
    for ran in with_each_build("echo 1234567 0 89 | LD_PRELOAD=./interruptions.so $P") {
        assert_eq!(ran.exits(0).notes("!!!!!!!!").stdout, "1234567\n0\n89\n");
    }
}

#[test]
fn answers_before_an_error_come_out() {
    for ran in with_each_build("printf '0\\n1x2' | $P") {
        assert_eq!(
            ran.stderr,
            "input line 2: expected an integer, found \"1x2\"\n"
        );
        assert_eq!(ran.exits(1).stdout, "0\n");
    }
}

#[test]
fn answers_before_an_exit_come_out_once() {
    for ran in with_each_build("echo 5 0 99 1 | $P") {
        assert_eq!(ran.exits(9).stdout, "5\n0\n");
    }
    for ran in with_each_build("echo 0 99 | $P > /dev/full") {
        assert_ne!(ran.notes("cannot write output: No space").status, Some(9));
    }
}

#[test]
fn a_later_run_reads_on_and_its_exit_loses_nothing() {
    for ran in with_each_build("echo 0 77 00 77 0 99 | $P") {
        assert_eq!(ran.exits(9).stdout, "0\n0\n0\n");
    }
}

#[test]
fn a_run_within_a_run_fails_and_does_not_read_nothing() {
    for ran in with_each_build("echo nested | $P") {
        assert!(ran.status != Some(0) && ran.stdout.is_empty(), "{ran:?}");
    }
}

#[test]
fn answers_before_a_panic_come_out_natively() {
    assert_eq!(BUILT.shell("echo 0 13 | ./native").exits(101).stdout, "0\n");
}

#[test]
fn a_full_disk_is_reported() {
    for input in ["0", "flood"] {
        for ran in with_each_build(&format!("echo {input} | $P > /dev/full")) {
            ran.exits(1)
                .notes("cannot write output: No space left on device");
        }
    }
}

#[test]
fn a_failed_read_is_reported() {
    for ran in with_each_build("$P < .") {
        ran.exits(1).notes("cannot read input: Is a directory");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    // Where SIGPIPE is not ignored it ends a C program, just as quietly.
    for ran in with_each_build("trap '' PIPE; echo flood | { $P || echo failed >&2; } | head -n 1")
    {
        assert_eq!((&*ran.stdout, &*ran.stderr), ("flood\n", ""));
    }
}

#[test]
fn padding_and_long_text_cross_the_end_of_the_buffer() {
    let padded: String = (0..100_000).map(|n| format!("{n:7}")).collect();
    for ran in with_each_build("echo wide | $P") {
        assert!(ran.exits(0).stdout == padded.clone() + &"x".repeat(200_000));
    }
}

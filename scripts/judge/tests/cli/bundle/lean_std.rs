//! The lean std against std: one program, built by Cargo and as a C file, must do the same.

use std::os::unix::process::ExitStatusExt;
use std::process::Output;
use std::sync::LazyLock;

use crate::support::{repository, run, Builds, Fixture, SUM_ON_STD};

const PLAIN_STD: &str = "built against plain std";

static BUILT: LazyLock<Fixture> = LazyLock::new(|| {
    // Only under a tight limit are the sorts and the trees lean too.
    let fixture = Fixture::problem("lean", "judges = ['zerojudge']", SUM_ON_STD);
    let sources = repository().join("scripts/judge/tests/cli/bundle/programs/lean/.");
    run(fixture.command("cp").arg("-R").arg(sources).arg("p/src")).exits(0);
    fixture.cargo("build --release");
    fixture.shell("cp target/release/p on-std").exits(0);
    // Unlike `bundle`, this does not compile the .rs file.
    fixture.case("one", "echo 0\n", "ready\n");
    let notes = fixture
        .judge(&["test", "--judge=zerojudge"])
        .exits(0)
        .stderr;
    assert!(!notes.contains(PLAIN_STD), "{notes}");
    fixture.copy_compiled("C", "on-lean");
    fixture.write("interruptions.c", include_str!("programs/interruptions.c"));
    let flags = "-shared -fPIC interruptions.c -o interruptions.so";
    fixture.compile("CC", "gcc", flags);
    fixture
});

/// Runs `script` with each build as `$P`, on a first line of `exercise` and then `rest`. Requires the
/// same stdout and the same success or failure of both, and gives the run on the lean std.
///
/// `.ci/run` sets `LEAN_STD_RUNNER` to valgrind, and has it mark each error with `MEMCHECK`.
#[track_caller]
fn agree_in(script: &str, exercise: &str, rest: &[u8]) -> Output {
    let input = format!("{exercise}.in");
    BUILT.write(&input, [exercise.as_bytes(), b"\n", rest].concat());
    let runner = std::env::var("LEAN_STD_RUNNER").unwrap_or_default();
    let [std, lean] = ["./on-std", &format!("{runner} ./on-lean")].map(|program| {
        let mut shell = BUILT.command("sh");
        shell.args(["-c", &format!("exec <\"$INPUT\"; {script}")]);
        shell.envs([("P", program), ("INPUT", &input)]);
        shell.output().unwrap()
    });
    let stderr = String::from_utf8_lossy(&lean.stderr);
    assert!(!stderr.contains("MEMCHECK"), "{stderr}");
    let lines = |ran: &Output| {
        let lines = ran.stdout.split_inclusive(|&byte| byte == b'\n');
        lines
            .map(|line| line.escape_ascii().to_string())
            .collect::<Vec<_>>()
    };
    if std.stdout != lean.stdout {
        for (index, (std, lean)) in lines(&std).iter().zip(&lines(&lean)).enumerate() {
            assert_eq!(lean, std, "line {} of `{exercise}`", index + 1);
        }
        panic!("`{exercise}` has more lines on one of them");
    }
    assert_eq!(lean.status.success(), std.status.success(), "`{exercise}`");
    lean
}

#[track_caller]
fn agree(exercise: &str) -> String {
    let ran = agree_in("exec $P", exercise, b"");
    assert!(ran.status.success() && !ran.stdout.is_empty(), "{ran:?}");
    String::from_utf8(ran.stdout).unwrap()
}

#[test]
fn integers_and_strings_are_formatted_alike_with_every_flag() {
    agree("integers 1");
    agree("strings 1");
}

#[test]
fn floats_are_formatted_and_parsed_alike() {
    agree("floats 1");
    agree("parsing 1");
}

#[test]
fn sorts_give_the_same_order_in_n_log_n() {
    agree("sorts 1");
    assert_eq!(agree("adversary 0"), "true true\ntrue true\n");
}

#[test]
fn sorts_take_about_stds_comparisons_on_every_pattern_and_no_more_memory() {
    assert_eq!(agree("patterns 1"), "done\n");
    assert_eq!(agree("buffers 0"), "0 true\n10240000 true\n");
}

#[test]
fn ordered_maps_and_sets_hold_the_same() {
    // A method that the lean trees lack would silently bring std's back.
    assert_ne!(
        BUILT.feed("on-lean", "layout 0\n").stdout,
        BUILT.feed("on-std", "layout 0\n").stdout
    );
    agree("trees 1");
    agree("corners 0");
    agree("backwards 0");
    assert!(!agree_in("exec $P", "backwards 1", b"").status.success());
}

#[test]
fn where_the_limit_leaves_room_even_the_ties_of_a_sort_are_stds() {
    let main = "fn main() {
        let mut items = Vec::from_iter(0..std::hint::black_box(200_u32));
        items.sort_unstable_by_key(|item| item % 3);
        items.iter().for_each(|item| println!(\"{item}\"));
    }";
    Builds::of_main("ties", main).agree_on("").exits(0);
}

#[test]
fn hash_tables_hold_the_same() {
    agree("tables 1");
}

#[test]
fn the_program_has_none_of_the_code_that_was_replaced() {
    let has = |text| BUILT.file_has("on-lean", text);
    assert!(has("no such exercise"));
    // These are in SipHash, and in the text of an `io::Error`.
    assert!(!has("uespemos") && !has("(os error "));
}

/// Each line has a lead byte and up to four more, all from the edges of UTF-8's ranges.
fn lines_of_odd_bytes() -> Vec<u8> {
    let leads = b"a\x80\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xf8\xfc\xff";
    let mut lines = Vec::from(leads.map(|lead| vec![lead]));
    for length in 1..5 {
        let shorter: Vec<_> = lines
            .iter()
            .filter(|line| line.len() == length)
            .cloned()
            .collect();
        for next in if length < 4 {
            &b"\r\x80\x8f\x90\x9f\xa0\xbf\xc2"[..]
        } else {
            b"\x80"
        } {
            lines.extend(shorter.iter().map(|line| [line, &[*next][..]].concat()));
        }
    }
    let indented =
        |(index, line): (usize, &Vec<u8>)| [&b"indented"[..index % 9], line, b"\n"].concat();
    lines.iter().enumerate().flat_map(indented).collect()
}

#[test]
fn the_same_lines_are_not_utf8() {
    let ran = agree_in("$P", "utf8 0", &lines_of_odd_bytes());
    let text = String::from_utf8(ran.stdout).unwrap();
    assert!(text.contains("InvalidData") && text.contains('\u{10ffff}'));
}

#[test]
fn every_way_to_read_gives_the_same_even_if_it_is_interrupted() {
    let valid = "12 한 é\r\n\nword word\n".repeat(12_000);
    let spoilt = [b"\xff\n ".repeat(30), valid.clone().into(), vec![0xc2]].concat();
    for seed in 0..6 {
        let rest = [valid.as_bytes(), &spoilt][seed % 2];
        let ran = agree_in("cat | $P", &format!("reading {seed}"), rest);
        assert!(ran.status.success());
    }
    let script = "LD_PRELOAD=./interruptions.so $P";
    let ran = agree_in(script, "reading 6", valid.as_bytes());
    assert!(ran.status.success() && ran.stderr.starts_with(b"!!!!"));
}

#[test]
fn mixed_output_keeps_its_order() {
    for seed in 0..40 {
        let script = ["$P 2>&1", "$P 2>/dev/null"][seed % 2];
        let ran = agree_in(script, &format!("writing {seed}"), b"");
        assert!(ran.status.success());
    }
}

#[test]
fn a_line_is_out_before_the_program_waits_for_input() {
    BUILT.converse(
        "on-lean",
        &[("echo 0\n", "ready"), ("1\n", "1"), ("2\n", "2")],
    );
}

#[test]
fn a_stream_that_fails_does_so_in_the_same_call() {
    let status = |way| agree_in("exec $P >/dev/full", &format!("full {way}"), b"").status;
    let statuses = [0, 1, 2, 3].map(|way| status(way).code());
    assert_eq!(statuses, [Some(28), Some(28), None, Some(0)]);
    assert!(agree_in("$P >&-", "full 2", b"").status.success());
    assert!(!agree_in("$P <.", "echo 0", b"").status.success());
}

#[test]
fn every_ending_prints_the_same_and_has_the_same_status() {
    let status = |way| agree_in("exec $P", &format!("ending {way}"), b"").status;
    let statuses = [0, 1, 2, 3, 4].map(|way| status(way).code());
    assert_eq!(statuses, [Some(0), Some(3), None, Some(1), Some(1)]);
}

#[test]
fn a_joined_thread_has_its_own_variables_and_the_stack_that_it_asks_for() {
    assert_eq!(agree("thread 512"), "before\nunset[child]1000000\n[main]");
    let ran = agree_in("exec $P", "thread 16", b"");
    assert_eq!(ran.status.signal(), Some(11));
}

#[test]
fn what_the_lean_std_lacks_is_built_against_plain_std() {
    for (name, main, reason) in [
        (
            "lacking",
            "use std::io::IsTerminal; fn main() { print!(\"{}\", std::io::stdin().is_terminal()) }",
            "the lean std lacks",
        ),
        (
            "sleeping",
            "fn main() { println!(\"a\"); std::thread::sleep(std::time::Duration::from_nanos(1)) }",
            "it prints, and calls `",
        ),
        (
            "numbered",
            "fn main() { print!(\"{}\", std::io::Error::from_raw_os_error(2).raw_os_error().unwrap()) }",
            "`raw_os_error`",
        ),
    ] {
        let builds = Builds::of_main(name, main);
        let notes = &builds.notes;
        assert!(notes.contains(PLAIN_STD) && notes.contains(reason), "{notes}");
        builds.agree_on("").exits(0);
    }
}

#[test]
fn a_joined_thread_has_its_stack_on_either_std() {
    let program = |body: &str| {
        format!(
            "fn depth(n: u32) -> u32 {{ if n == 0 {{ 3 }} else {{ std::hint::black_box(depth(n - 1)) }} }}
            #[no_mangle] pub fn rust_main() {{ {body}; print!(\"{{}}\", depth(1_000_000)) }}
            fn main() {{ std::thread::Builder::new().stack_size(64 << 20).spawn(rust_main).unwrap().join().unwrap() }}"
        )
    };
    for (name, body, is_plain) in [
        (
            "thread-file",
            "let file: std::fs::File = unsafe { std::os::fd::FromRawFd::from_raw_fd(0) };
            println!(\"{}\", std::io::read_to_string(file).unwrap())",
            false,
        ),
        (
            "thread-plain",
            "println!(\"{}\", std::io::IsTerminal::is_terminal(&std::io::stdin()))",
            true,
        ),
    ] {
        let builds = Builds::of_main(name, &program(body));
        assert_eq!(
            builds.notes.contains(PLAIN_STD),
            is_plain,
            "{}",
            builds.notes
        );
        builds.agree_on("text").exits(0).prints("\n3");
    }
}

#[test]
fn what_the_lean_collections_lack_falls_back_to_stds_but_not_to_plain_std() {
    let table = "use std::collections::HashMap;
        fn main() { let table: HashMap<u8, u8> = [(1, 2)].into(); println!(\"{}\", table[&1]) }";
    // The trait's method must not take the place of the set's own.
    let tree = "use std::collections::BTreeSet;
        trait Bag { fn split_off(&mut self, _: &u8) -> [u8; 1] { [0] } }
        impl Bag for BTreeSet<u8> {}
        fn main() { println!(\"{}\", BTreeSet::from([2_u8]).split_off(&0).last().unwrap()) }";
    let fixture = Fixture::problem("tables", "judges = ['zerojudge']", "");
    fixture.case("one", "", "2\n");
    for main in [table, tree] {
        fixture.write("p/src/main.rs", main);
        let notes = fixture
            .judge(&["test", "--judge=zerojudge"])
            .exits(0)
            .stderr;
        assert!(!notes.contains(PLAIN_STD), "{notes}");
    }
}

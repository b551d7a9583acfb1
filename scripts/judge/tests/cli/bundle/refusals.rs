//! What a judge would turn away.

use crate::support::{run, Fixture, SUM};

#[test]
fn a_huge_table_is_refused_after_one_build() {
    let main = "static TABLE: &[u8] = include_bytes!(\"table\");
        fn main() { println!(\"{}\", std::hint::black_box(TABLE)[0]) }";
    let fixture = Fixture::problem("table", "judges = ['uva']", main);
    let bytes = (0..1_u64 << 20).map(|place| (place * place % 65_521) as u8);
    fixture.write("p/src/table", bytes.collect::<Vec<_>>());
    let ran = fixture
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("uva would refuse p.c: it has ");
    assert_eq!(ran.stderr.matches("opt-level").count(), 1, "{}", ran.stderr);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_symbol_that_zerojudge_bars_is_refused_and_an_unknown_one_gets_a_warning() {
    let main = "extern \"C\" { fn getenv(name: *const u8) -> usize; fn getppid() -> i32; }
        fn main() { unsafe { getenv(c\"A\".as_ptr().cast()); getppid(); } }";
    Fixture::problem("symbols", "judges = ['zerojudge']", main)
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("error: zerojudge would refuse p.c: it uses the symbol `getenv")
        .notes("warning: zerojudge may refuse p.c: it needs `getppid`, which is not known");
}

#[test]
#[cfg(unix)]
fn a_call_of_stds_that_no_old_system_is_known_to_have_is_refused() {
    let main =
        "fn main() { let socket = std::os::unix::net::UnixDatagram::unbound(); drop(socket) }";
    Fixture::problem("imports", "judges = ['uva']", main)
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("error: uva would refuse p.c: it needs `socket`, which is not known");
}

#[test]
fn a_thread_beside_its_parent_is_refused_in_c_and_runs_in_rust() {
    let main = "fn main() {
        let child = std::thread::spawn(|| 3);
        std::hint::black_box(());
        println!(\"{}\", child.join().unwrap())
    }";
    let fixture = Fixture::problem("threads", "judges = ['uva', 'boj']", main);
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("error: uva would refuse p.c: it uses threads");
    fixture
        .judge(&["test", "--judge=uva"])
        .exits(2)
        .notes("it uses threads");
    fixture
        .judge(&["bundle", "--judge=boj"])
        .exits(0)
        .prints("1 of 1 passed");
}

#[test]
fn text_that_bojs_form_rejects_gets_a_warning_with_its_line() {
    let main = "fn main() {\n    let base = 4;\n    if 3 < base { println!(\"3\") }\n}";
    let fixture = Fixture::problem("form", "judges = ['boj']", SUM);
    fixture.write("p/src/main.rs", main);
    let ran = fixture
        .judge(&["bundle"])
        .exits(0)
        .notes("warning: boj may refuse p.rs: line 3 (p/src/main.rs:3) has `< base`");
    assert_eq!(
        ran.stderr.matches("warning").count(),
        1,
        "common-io has none"
    );
}

#[test]
fn a_file_over_uvas_unconfirmed_limit_gets_a_warning() {
    let main = "fn main() { println!(\"{}\", std::hint::black_box(include_bytes!(\"table\"))[0]) }";
    let fixture = Fixture::problem("long-for-uva", "judges = ['uva']", main);
    fixture.write(
        "p/src/table",
        (0..25_000_u64)
            .map(|place| (place * place % 65_521) as u8)
            .collect::<Vec<_>>(),
    );
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(0)
        .notes("warning: uva may refuse p.c: it has ")
        .prints(" of 20000");
}

#[test]
fn a_c_file_that_could_outlive_a_panic_is_refused() {
    let fixture = Fixture::problem("survivors", "judges = ['uva']", "");
    for (statement, message) in [
        (
            "let _ = std::thread::spawn(|| {}).join();",
            "can let the program survive a thread's panic",
        ),
        (
            "use std::panic::catch_unwind as guard; let _ = guard(|| {});",
            "calls `catch_unwind`",
        ),
        (
            "std::panic::set_hook(Box::new(|_| std::process::exit(0)));",
            "calls `set_hook`",
        ),
        (
            "if std::thread::panicking() { std::process::exit(0) }",
            "calls `panicking`",
        ),
    ] {
        fixture.write("p/src/main.rs", format!("fn main() {{\n{statement}\n}}"));
        fixture
            .judge(&["bundle", "--no-test"])
            .exits(1)
            .notes(&format!("p/src/main.rs:2 {message}"));
    }
    fixture
        .judge(&["bundle", "p", "--no-test", "--judge=boj"])
        .exits(0);
}

#[test]
fn a_file_is_opened_on_no_judge_that_forbids_it() {
    let main = "fn unused() { std::fs::read(\"a\"); }
        fn main() { let _ = std::fs::File::open(\"input.txt\"); }";
    Fixture::problem("opens", "judges = ['uva']", main)
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("uva would refuse p.c: p/src/main.rs:2 opens a file");
}

#[test]
#[cfg(unix)]
fn codeforces_has_its_own_option_and_runs_windows() {
    let main = "fn main() {\n#[cfg(ONLINE_JUDGE)] let _: u8 = \"\";\nprintln!(\"3\") }";
    let fixture = Fixture::problem("codeforces", "judges = ['boj', 'codeforces']", main);
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("p/src/main.rs:2: error[E0308]");
    fixture.edit(
        "p/src/main.rs",
        "#[cfg(ONLINE_JUDGE)] let _: u8 = \"\"",
        "use std::os::unix::io::*",
    );
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("codeforces would refuse p.rs: p/src/main.rs:2 uses `unix`");
    fixture.judge(&["bundle", "--judge=boj"]).exits(0);
}

#[test]
fn codeforces_gets_a_minified_file_only_on_request() {
    let library = format!("pub fn three() -> u8 {{{}3 }}", " ".repeat(70_000));
    let fixture = Fixture::on_library(
        "obfuscation",
        &library,
        "fn main() { println!(\"{}\", shared::three()) }",
    );
    fixture.case("one", "", "3");
    let bundle = |flags: &str| fixture.judge_words(&format!("bundle p --judge=codeforces {flags}"));
    bundle("")
        .exits(1)
        .notes("ban obfuscated code")
        .notes("--smallest");
    bundle("--smallest").exits(0).prints("p.rs  (minified");
}

#[test]
fn a_function_of_std_must_be_in_the_judges_rust_and_in_the_crates() {
    // The two functions came with Rust 1.82 and 1.87.
    let main = "fn main() {
        let is_three = Some(3).is_none_or(|n| n == 3);
        println!(\"{}\", if is_three && 6_u8.is_multiple_of(3) { 3 } else { 0 })
    }";
    let fixture = Fixture::problem("new-std", "judges = ['boj', 'codeforces']", main);
    let ran = fixture.judge(&["bundle"]).exits(1);
    let ran = ran.notes("boj would refuse p.rs: p/src/main.rs:3 uses `is_multiple_of`, which is newer than Rust 1.85");
    assert!(!ran.stderr.contains("codeforces would"), "{}", ran.stderr);

    fixture.edit("p/Cargo.toml", "edition", "rust-version = '1.80'\nedition");
    let mut bundle = fixture.judge_command();
    bundle.args(["bundle", "--judge=codeforces"]);
    run(&mut bundle)
        .exits(1)
        .notes("p/src/main.rs:2 uses `is_none_or`")
        .notes("`rust-version`");
    run(bundle.env("CLIPPY_DRIVER", "no-such-clippy")).exits(0);
}

//! What a judge would turn away.

use crate::support::Fixture;

#[test]
fn a_long_file_fails_or_warns_and_says_where_its_bytes_went() {
    let main = "#[inline(never)]
        fn tabulate(x: f64) { println!(\"{x}\") }
        fn main() { tabulate(std::hint::black_box(3.0)) }";
    let fixture = Fixture::problem("long", "judges = ['uva', 'zerojudge']", main);
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("warning: uva may refuse p.c: it has ")
        .notes("error: zerojudge would refuse p.c: it has ")
        .notes("  core::num::")
        .notes("advice: formatting floats costs about ")
        .notes("bytes: use Writer")
        .prints("refused");
    assert_eq!(fixture.submitted(), [""; 0]);
    fixture
        .judge(&["bundle", "--judge=uva"])
        .exits(0)
        .notes("warning: uva may refuse");
}

#[test]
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
fn a_call_of_stds_that_no_old_system_is_known_to_have_is_refused() {
    let main = "fn main() { std::hint::black_box(std::os::unix::net::UnixDatagram::unbound as fn() -> _); }";
    Fixture::problem("imports", "judges = ['uva']", main)
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("error: uva would refuse p.c: it needs `socket`, which is not known");
}

#[test]
fn threads_are_refused_in_c_and_run_in_rust() {
    let main = "fn main() { std::thread::spawn(|| println!(\"3\")).join().unwrap() }";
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
    let ran = Fixture::problem("form", "judges = ['boj']", main)
        .judge(&["bundle"])
        .exits(0)
        .notes("warning: boj may refuse p.rs: line 5 (p/src/main.rs:3) has `< base`");
    assert_eq!(
        ran.stderr.matches("warning").count(),
        1,
        "common-io has none"
    );
}

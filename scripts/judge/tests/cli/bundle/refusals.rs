//! What a judge would turn away.

use crate::support::{Fixture, SUM};

#[test]
fn a_huge_table_is_refused_after_one_build() {
    let main = "static TABLE: &[u8] = include_bytes!(\"table\");
        fn main() { println!(\"{}\", std::hint::black_box(TABLE)[0]) }";
    let fixture = Fixture::problem("table", "judges = ['uva']", main);
    let bytes = (0..1_u64 << 20).map(|place| (place * place % 65_521) as u8);
    fixture.write("p/src/table", Vec::from_iter(bytes));
    let ran = fixture
        .judge(&["bundle", "--no-test"])
        .exits(1)
        .notes("uva would refuse p.c: it has ");
    assert_eq!(ran.stderr.matches("opt-level").count(), 1, "{}", ran.stderr);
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

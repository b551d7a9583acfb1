//! Compiled Rust inside a C file.

use crate::support::Fixture;

#[test]
fn statics_pointers_imports_panics_and_the_exit_status_survive() {
    let fixture = Fixture::problem(
        "embedding",
        "judges = ['zerojudge']",
        include_str!("programs/features.rs"),
    );
    fixture.judge(&["bundle", "--no-test"]).exits(0);
    for linking in ["-fPIE -pie", "-static"] {
        fixture.compile(
            "CC",
            "gcc",
            &format!("-O2 {linking} target/submit/p.c -lm -o program"),
        );
        assert_eq!(
            fixture.feed("program", "2").exits(7).stdout,
            "two\n-1\n42\nlibrary/core/src/a.rs79\n485\n909\n0\n"
        );
        assert_eq!(
            fixture.feed("program", "3").status,
            None,
            "a panic must be a crash"
        );
    }
}

#[test]
fn thread_local_storage_is_refused_with_its_causes() {
    let fixture = Fixture::problem(
        "println",
        "judges = ['uva']",
        "fn main() { print!(\"3\"); }",
    );
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("cannot embed thread-local storage")
        .notes("println!");
}

#[test]
fn a_constructor_is_refused_rather_than_dropped() {
    let main = "extern \"C\" fn early() {}
        #[used] #[link_section = \".init_array\"] static EARLY: extern \"C\" fn() = early;
        fn main() {}";
    let fixture = Fixture::problem("constructor", "judges = ['uva']", main);
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("cannot embed .init_array");
}

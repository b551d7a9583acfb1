//! Compiled Rust inside a C file.

use crate::support::{Builds, Fixture};

#[test]
fn statics_pointers_imports_and_the_exit_status_survive() {
    let builds = Builds::of_main("embedding", include_str!("programs/features.rs"));
    let answer = "two\n-1\n9223372036854775807\n42\nlibrary/core/src/a.rs79\n1\n485\n909\n0\n";
    assert_eq!(builds.agree_on("2").exits(7).stdout, answer);
    for linking in ["-fPIE -pie", "-static"] {
        builds.fixture.compile(
            "CC",
            "gcc",
            &format!("-O2 {linking} target/submit/p.c -lm -o from-c"),
        );
        builds.agree_on("2");
    }
    // The statics hold 1.6 MB.
    builds.fixture.check_size("p.c", 20_000);
    assert!(builds.file("p.c").contains("__udivti3"));
}

#[test]
fn plain_std_runs_as_under_cargo_however_it_ends() {
    let builds = Builds::of_main("standard", include_str!("programs/standard.rs"));
    for linking in ["-fPIE -pie", "-static"] {
        builds.fixture.compile(
            "CC",
            "gcc",
            &format!("-O2 {linking} target/submit/p.c -lm -o from-c"),
        );
        builds
            .agree_on("return 20 3 -7 3")
            .exits(0)
            .prints("no newline byeRETURN");
        builds
            .agree_on("exit 12 5")
            .exits(12)
            .prints("no newline byeEXIT");
        builds
            .agree_on("error 4")
            .exits(1)
            .prints("no newline byeERROR");
        builds.agree_on("return x").exits(1);
    }
    assert!(!builds.notes.contains("glibc"), "{}", builds.notes);
    for import in [
        "pthread_",
        "getrandom",
        "__cxa_thread_atexit_impl",
        "__tls_get_addr",
    ] {
        assert!(!builds.file("p.c").contains(import), "{import} is imported");
    }
}

#[test]
fn every_panic_is_a_crash_and_what_only_it_needs_is_gone() {
    let builds = Builds::of_main("panics", include_str!("programs/panics.rs"));
    builds.agree_on("0").exits(0).prints("0");
    for way in 1..=14 {
        assert_ne!(
            builds.agree_on(&way.to_string()).status,
            Some(0),
            "way {way}"
        );
    }
    assert!(builds.c_program_has("short"));
    for text in [
        "OnlyPrintedByAPanic",
        "submission.rs",
        "library/",
        "called `",
    ] {
        assert!(!builds.c_program_has(text), "`{text}` is kept");
    }
    builds.fixture.check_size("p.c", 20_000);
}

#[test]
fn a_short_program_on_stdin_and_println_fits_and_keeps_its_last_words() {
    let main = "fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        print!(\"{}\", line.split(' ').map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
    }";
    let builds = Builds::of_main("println", main);
    assert_eq!(builds.agree_on("1 2").exits(0).stdout, "3");
    builds.fixture.check_size("p.c", 10_240);
}

#[test]
fn an_error_is_formatted_with_debug_under_any_name() {
    let main = "use std::fmt::{Debug as D, Display, Formatter, Result};
        struct Shown(Box<dyn std::error::Error>);
        impl Display for Shown { fn fmt(&self, f: &mut Formatter) -> Result { D::fmt(&*self.0, f) } }
        fn main() { println!(\"{}\", std::hint::black_box(Shown(\"x\".parse::<u8>().unwrap_err().into()))) }";
    Builds::of_main("debug-alias", main)
        .agree_on("")
        .exits(0)
        .prints("InvalidDigit");
}

#[test]
fn a_main_that_is_cs_own_gets_its_arguments_and_gives_its_status() {
    let main = "#![no_main]
        extern \"C\" { fn puts(text: *const std::ffi::c_char) -> i32; }
        #[no_mangle] unsafe extern \"C\" fn main(count: i32) -> i32 { puts(c\"3\".as_ptr()); count + 4 }";
    Builds::of_main("no-main", main)
        .agree_on("")
        .exits(5)
        .prints("3");
    let main = "#![no_main] #[no_mangle] pub fn main() -> i32 { print!(\"kept\\nlost\"); 0 }";
    assert_eq!(
        Builds::of_main("no-flush", main).agree_on("").stdout,
        "kept\n"
    );
}

#[test]
fn what_cannot_be_embedded_is_an_error_that_names_it() {
    let fixture = Fixture::problem("not-embedded", "judges = ['uva']", "");
    for (main, message) in [
        (
            "extern \"C\" fn early() {}
            #[used] #[link_section = \".init_array\"] static EARLY: extern \"C\" fn() = early;
            fn main() {}",
            "cannot embed .init_array",
        ),
        (
            "#[link_section = \".odd\"] static ODD: u8 = 1;
            fn main() { std::hint::black_box(&ODD); }",
            "cannot embed the section .odd",
        ),
        (
            "fn main() { unsafe { std::arch::asm!(\".quad environ@GOTOFF\") } }",
            "it has a relocation of type 25",
        ),
    ] {
        fixture.write("p/src/main.rs", main);
        fixture.judge(&["bundle"]).exits(2).notes(message);
    }
}

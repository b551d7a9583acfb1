//! Crates of several editions in one file.

use crate::support::{Builds, Fixture};

/// A solution of edition 2021 that prints what `shared::f` gives, on a library of `edition`.
fn on_library(name: &str, edition: &str, library: &str) -> Fixture {
    let fixture = Fixture::on_library(name, library, "fn main() { println!(\"{}\", shared::f()) }");
    fixture.edit("shared/Cargo.toml", "2021", edition);
    fixture
}

/// Requires the crate and its bundle for `judge` to print `answer`.
#[track_caller]
fn assert_both_print(fixture: &Fixture, judge: &str, answer: &str) {
    fixture.case("one", "", answer);
    fixture.judge(&["test", "p"]).exits(0);
    let ran = fixture.judge(&["bundle", "p", "--judge", judge]).exits(0);
    assert!(!ran.stderr.contains("edition"), "{}", ran.stderr);
}

#[test]
fn each_crates_macros_match_as_in_its_own_edition() {
    for (edition, answer) in [("2018", "earlier earlier"), ("2024", "2024 2021 or later")] {
        let fixture = Fixture::workspace(
            &format!("edition-{edition}"),
            include_str!("workspaces/editions.txt"),
        );
        fixture.edit("p/Cargo.toml", "2021", edition);
        Builds::new(fixture)
            .agree_on("-1")
            .exits(0)
            .prints("-1 2.50 10\n")
            .prints(answer);
    }
}

#[test]
fn the_file_has_the_latest_edition_of_its_crates_and_judges() {
    let fixture = Fixture::problem(
        "judge-edition",
        "judges = ['boj']",
        "fn main() { println!(\"3\") }",
    );
    for (edition, judge, language) in [
        ("2015", "boj", "2018"),
        ("2018", "codeforces", "2021"),
        ("2021", "atcoder", "2024"),
    ] {
        fixture.set_table(&format!("judges = ['rust', '{judge}']"));
        fixture.edit("p/Cargo.toml", "2021", edition);
        let ran = fixture.judge(&["bundle"]).exits(0);
        assert_eq!(
            ran.stdout.matches(&format!("Rust {language}")).count(),
            2,
            "{ran:?}"
        );
    }
    fixture.set_table("judges = ['boj']");
    fixture.edit("p/Cargo.toml", "2021", "2024");
    fixture.write(
        "p/src/main.rs",
        "fn main() { if let [a] = [3] && a > 0 { println!(\"{a}\") } }",
    );
    fixture.judge(&["bundle"]).exits(0).prints("Rust 2024");
}

#[test]
fn a_newer_library_keeps_its_meaning_and_the_solution_is_raised() {
    let library = "pub fn f() -> u8 {
        let cell = std::cell::RefCell::new(vec![]);
        if let Some(&first) = cell.borrow().first() { first } else { cell.borrow_mut().push(1); 7 }
    }";
    let fixture = on_library("newer-library", "2024", library);
    // Edition 2024 takes none of the first four lines as they are, and the fifth means something else.
    let main = "\u{feff}static mut SEEN: Vec<u8> = Vec::new();\r
        fn main() { let gen = unsafe { SEEN.len() };\r
        std::env::set_var(\"RUST_BACKTRACE\", \"1\");\r
        let last = [4, 5].iter().enumerate().max_by_key(|(_, &value)| value).unwrap().0;\r
        let size = std::mem::size_of_val(&Box::<[u8]>::from([1]).into_iter().next().unwrap());\r
        println!(\"{} {gen} {last} {size}\", shared::f()) }";
    fixture.write("p/src/main.rs", main);
    assert_both_print(&fixture, "boj", "7 0 1 8");
    assert_eq!(fixture.read("p/src/main.rs"), main);
}

#[test]
fn an_older_library_is_raised_with_rustcs_fixes() {
    let library = r#"use std::cell::RefCell;
        thread_local!(static LOG: RefCell<String> = Default::default());
        struct Noisy(char);
        impl Drop for Noisy { fn drop(&mut self) { log(self.0) } }
        impl Noisy { fn none(&self) -> Option<u8> { None } }
        fn log(mark: char) { LOG.with(|log| log.borrow_mut().push(mark)) }
        trait Own { fn try_into(self) -> Result<u8, ()>; }
        impl Own for &u32 { fn try_into(self) -> Result<u8, ()> { Ok(9) } }
        pub fn f() -> String {
            if let Some(_) = Noisy('b').none() {} else { log('a') }
            { let pair = (Noisy('c'), Noisy('d')); (move || { let _first = pair.0; })(); log('e'); }
            let size = std::mem::size_of_val(&[1_u8].into_iter().next().unwrap());
            let message = std::panic::catch_unwind(|| panic!("{size}")).unwrap_err();
            let text = message.downcast_ref::<String>().cloned().or(message.downcast_ref::<&str>().map(|text| text.to_string()));
            format!("{} {} {} {}", LOG.with(|log| log.take()), size, (&1_u32).try_into().unwrap(), text.unwrap())
        }"#;
    assert_both_print(
        &on_library("older-library", "2018", library),
        "atcoder",
        "abcde 8 9 {size}",
    );
}

const NOISY: &str = "pub struct Noisy(pub u8); impl Noisy { pub fn get(&self) -> u8 { self.0 } } \
    impl Drop for Noisy { fn drop(&mut self) { println!(\"{}\", self.0) } }";

#[test]
fn a_difference_that_has_no_fix_is_refused_with_its_line() {
    for line in [
        "pub fn f() -> u8 { let _local = Noisy(1); Noisy(2).get() }",
        "pub fn f() -> usize { let r = std::rc::Rc::new(0_usize); usize::max({ r.clone().pow(2) }, std::rc::Rc::strong_count(&r)) }",
        "pub fn f() -> u8 { u8::max({ Noisy(2).get() }, { println!(); 0 }) }",
        "pub fn f() -> bool { let cell = std::cell::RefCell::new([0; 0]); \
         if let Some(_) = cell.borrow().first() { return true } else { return cell.try_borrow_mut().is_ok() }; }",
        "macro_rules! m { () => { if let 0 = Noisy(2).get() { 0 } else { println!(); 1 } } } pub fn f() -> u8 { let n = m!(); n }",
    ] {
        let fixture = on_library("drop-order", "2021", &format!("{NOISY}\n{line}"));
        fixture
            .judge(&["bundle", "p", "--judge=atcoder", "--no-test"])
            .exits(2)
            .notes("shared/src/lib.rs:2: `shared` is of edition 2021, and this means something else in 2024")
            .notes("Set `edition = \"2024\"` in shared/Cargo.toml");
    }
}

#[test]
fn an_exported_macro_is_checked_where_it_is_called() {
    let library = "#[macro_export] macro_rules! size {\n($array:expr) => { std::mem::size_of_val(&$array.into_iter().next().unwrap()) } }";
    let fixture = on_library("exported-macro", "2018", library);
    fixture.edit("p/Cargo.toml", "2021", "2024");
    for main in [
        "fn main() { println!(\"{}\", shared::size!([1_u8])) }",
        "fn main() { if let [n] = [0] && n > 0 {} else { println!(\"{}\", shared::size!([1_u8])) } }",
    ] {
        fixture.write("p/src/main.rs", main);
        fixture.judge(&["bundle", "--no-test"]).exits(2).notes("shared/src/lib.rs:2: `shared` is of edition 2018");
    }
}

#[test]
fn the_lints_decide_if_the_solution_needs_its_own_edition() {
    let library = format!("{NOISY}\npub fn f() -> u8 {{ let _local = Noisy(1); Noisy(2).get() }}\npub fn g() -> u8 {{ Noisy(4); 3 }}");
    let fixture = on_library("lints-alone", "2021", &library);
    fixture.edit("p/Cargo.toml", "2021", "2024");
    fixture.write(
        "p/src/main.rs",
        "fn main() { let n = std::cell::RefCell::new(shared::f()); (|n: &u8| println!(\"{n}\"))(&n.borrow()) }",
    );
    fixture
        .judge(&["bundle", "--no-test"])
        .exits(2)
        .notes("shared/src/lib.rs:2: `shared` is of edition 2021");
    fixture.edit("p/src/main.rs", "::f", "::g");
    assert_both_print(&fixture, "rust", "4 3");
}

#[test]
fn a_temporary_that_nothing_can_tell_from_another_bundles_without_a_word() {
    let library = "use std::{cell::RefCell, collections::HashMap, io::{self, BufRead, Write}};
        fn fib(memo: &RefCell<HashMap<u64, u64>>, n: u64) -> u64 {
            if let Some(&known) = memo.borrow().get(&n) { return known; }
            let value = if n < 3 { 1 } else { fib(memo, n - 1) + fib(memo, n - 2) };
            memo.borrow_mut().insert(n, value);
            value
        }
        pub fn f() -> usize {
            let mut out = io::BufWriter::new(io::stdout().lock());
            if let Some(Ok(line)) = io::stdin().lock().lines().next() { panic!(\"{}\", line) } else { out.flush().unwrap() }
            let text = fib(&Default::default(), 10).to_string();
            match writeln!(out, \"{}\", text) { Ok(()) => text.clone().len(), Err(_) => 0 }
        }";
    assert_both_print(&on_library("harmless", "2018", library), "atcoder", "55 2");
}

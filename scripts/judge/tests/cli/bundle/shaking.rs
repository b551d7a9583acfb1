//! A `.rs` file has only what the solution uses, and behaves as if it had everything.

use std::sync::LazyLock;

use crate::support::{program, Builds, Fixture, SUM, SUM_ON_STD};

const FILE: &str = "target/submit/p.rs";

const TRAPS_OUTPUT: &str =
    "dropped:\nby Drop\ndefault: bark! 5\nhidden: inherent trait's\nderef: 99 4\n\
    inferred: 4\nautoref: special general\nconstants: 4 square its own\n\
    shown: Point { abscissa: 1 } variable + 1 005\nindirect: + 2 3\nsymbol: 42 here\n";

/// What the `.rs` file prints if it is compiled with `flags`, which must give no warning.
#[track_caller]
fn output_with(fixture: &Fixture, flags: &str, input: &str) -> String {
    let arguments = format!("--edition=2021 {flags} {FILE} -o {}", program("flagged"));
    fixture.compile("RUSTC", "rustc", &arguments);
    fixture.feed("flagged", input).exits(0).stdout
}

/// Requires the file of a workspace to print `answer`, and to have nothing that is marked as unused.
#[track_caller]
fn assert_only_the_used_stays(name: &str, archive: &str, answer: &str) {
    let fixture = Fixture::workspace(name, archive);
    fixture.case("one", "", answer);
    fixture.judge(&["bundle"]).exits(0).prints("1 of 1 passed");
    let file = fixture.read(FILE);
    assert!(!file.to_lowercase().contains("unused"), "{file}");
}

#[test]
fn a_contest_library_loses_its_other_trees_numbers_and_tuples() {
    assert_only_the_used_stays(
        "contest-library",
        include_str!("workspaces/contest_library.txt"),
        "30",
    );
}

#[test]
fn a_library_of_operators_keeps_those_that_are_called_or_required() {
    assert_only_the_used_stays("operators", include_str!("workspaces/operators.txt"), "144");
}

#[test]
fn an_extension_trait_keeps_only_the_adaptors_that_are_called() {
    assert_only_the_used_stays("adaptors", include_str!("workspaces/adaptors.txt"), "3");
}

static TRAPS: LazyLock<Builds> = LazyLock::new(|| {
    Builds::new(Fixture::workspace(
        "traps",
        include_str!("workspaces/traps.txt"),
    ))
});

/// Cargo warns of neither the last arm of the `match`, nor the spare import in `kind!`.
const ALLOWED_IN_TRAPS: &str = "#![allow(unreachable_patterns, unused_imports)]\n";

#[test]
fn no_call_finds_another_function_once_the_unused_ones_are_gone() {
    assert_eq!(TRAPS.agree_on("").exits(0).stdout, TRAPS_OUTPUT);
}

#[test]
fn the_solution_is_as_written_and_the_unused_items_and_impls_are_gone() {
    let file = TRAPS.file("p.rs");
    let start = ALLOWED_IN_TRAPS.to_owned() + &TRAPS.fixture.read("p/src/main.rs");
    let libraries = file.strip_prefix(&start).expect(&file);
    assert!(!libraries.to_lowercase().contains("unused"), "{file}");
    assert!(
        libraries.contains("impl Guard {\n    pub fn new() -> Guard { Guard(()) }\n}"),
        "{file}"
    );
}

#[test]
fn code_for_another_target_keeps_what_it_needs() {
    let elsewhere = TRAPS_OUTPUT.replace("42 here", "42 elsewhere");
    assert_eq!(
        output_with(&TRAPS.fixture, "--cfg=elsewhere", ""),
        elsewhere
    );
}

#[test]
fn code_for_debugging_or_for_the_judge_keeps_what_it_needs_and_no_more() {
    let library = "pub trait Show { fn show(self) -> &'static str; }
        impl Show for u8 { fn show(self) -> &'static str { \"always\" } }
        impl Show for u16 { fn show(self) -> &'static str { \"debug\" } }
        impl Show for u32 { fn show(self) -> &'static str { \"judge\" } }
        impl Show for u64 { fn show(self) -> &'static str { \"unused\" } }
        pub fn cannot_be_inlined() -> &'static str { env!(\"CARGO_MANIFEST_DIR\") }";
    let main = "use shared::Show;
        fn main() {
            #[cfg(debug_assertions)] println!(\"{}\", 0_u16.show());
            #[cfg(ONLINE_JUDGE)] println!(\"{}\", 0_u32.show());
            println!(\"{}\", 0_u8.show());
        }";
    let fixture = Fixture::on_library("switches", library, main);
    fixture.judge_words("bundle --no-test").exits(0);
    assert!(!fixture.file_has(FILE, "unused"), "{}", fixture.read(FILE));
    let flags = "-Cdebug-assertions=on --cfg=ONLINE_JUDGE";
    assert_eq!(output_with(&fixture, flags, ""), "debug\njudge\nalways\n");
}

#[test]
fn minifying_changes_neither_the_solution_nor_what_it_prints() {
    let fixture = Fixture::workspace("minified-traps", include_str!("workspaces/traps.txt"));
    fixture
        .judge_words("bundle p --judge=rust --smallest --no-test")
        .exits(0);
    let (file, main) = (fixture.read(FILE), fixture.read("p/src/main.rs"));
    assert!(
        file.contains(&main) && file.contains("impl Guard{"),
        "{file}"
    );
    assert_eq!(output_with(&fixture, "", ""), TRAPS_OUTPUT);
}

#[test]
fn an_impl_that_only_decides_a_type_or_meets_a_bound_stays_and_an_unused_one_goes() {
    let library = "#[derive(Clone, Copy)] pub struct Big(pub u64);
        impl From<u8> for Big { fn from(n: u8) -> Big { Big(n.into()) } }
        impl From<i32> for Big { fn from(n: i32) -> Big { Big(n as u64) } }
        impl std::ops::Rem<u64> for Big { type Output = u64; fn rem(self, n: u64) -> u64 { self.0 % n } }
        impl std::ops::Neg for Big { type Output = Big; fn neg(self) -> Big { Big(!self.0) } }
        impl std::ops::Not for Big { type Output = &'static str; fn not(self) -> &'static str { \"unused\" } }
        pub fn needs_default<T: Default>(_: T) {}
        impl Default for Big { fn default() -> Big { Big(0) } }
        pub fn pick<const IS_ON: bool>(big: Big) -> u64 { if IS_ON { -big % 2 } else { big.0 } }";
    let main = "fn main() {
        let literal = 1;
        if false { let _ = shared::Big::from(literal); }
        let big = shared::Big::from(2_u8);
        shared::needs_default(big);
        println!(\"{} {}\", std::mem::size_of_val(&literal), shared::pick::<false>(big));
    }";
    let fixture = Fixture::on_library("idle-impls", library, main);
    fixture.case("one", "", "4 2");
    let ran = fixture.judge(&["bundle"]).exits(0).prints("1 of 1 passed");
    assert!(!ran.stderr.contains("whole"), "{}", ran.stderr);
    assert!(!fixture.file_has(FILE, "unused"), "{}", fixture.read(FILE));
}

#[test]
fn a_method_that_only_a_vtable_has_stays_even_if_a_macro_hides_the_object() {
    let library = "pub trait Pair { fn uncalled(&self) -> u8 { 1 } fn second(&self) -> u8 { 3 } }
        impl Pair for () {}
        macro_rules! object { ($name:ident) => { &() as &dyn $name } }
        pub fn second() -> u8 { (object!(Pair)).second() }
        pub fn unused() {}";
    let fixture = Fixture::on_library(
        "vtable",
        library,
        "fn main() { println!(\"{}\", shared::second()) }",
    );
    fixture.case("one", "", "3");
    fixture.judge(&["bundle"]).exits(0);
    assert!(!fixture.file_has(FILE, "unused"));
}

#[test]
fn a_library_stays_whole_if_the_rest_does_not_compile() {
    // The tool does not know which methods this trait brings.
    let library = "use std::net::ToSocketAddrs; pub fn unused() {}
        pub fn port() -> u16 { (std::net::Ipv4Addr::LOCALHOST, 3).to_socket_addrs().unwrap().next().unwrap().port() }";
    let fixture = Fixture::on_library(
        "whole",
        library,
        "fn main() { println!(\"{}\", shared::port()) }",
    );
    fixture.case("one", "", "3");
    fixture
        .judge(&["bundle"])
        .exits(0)
        .notes("the libraries are kept whole")
        .notes("no method named `to_socket_addrs`")
        .prints("1 of 1 passed");
    assert!(fixture.file_has(FILE, "pub fn unused"));
}

#[test]
fn an_unreached_item_that_cannot_be_inlined_does_not_turn_off_the_check() {
    // Without the import of std's trait, which names do not lead to, `count` would call the fallback.
    let library = "pub fn unreached() -> &'static str { env!(\"CARGO_MANIFEST_DIR\") }
        pub fn calls_it() { unreached(); }
        pub mod again { pub use crate::{calls_it, Plain}; }
        pub struct Plain;
        pub trait Fallback { fn to_socket_addrs(&self) -> Result<[u8; 0], ()> { Ok([]) } }
        impl<T> Fallback for &T {}
        use std::net::ToSocketAddrs;
        pub fn count() -> usize { (&(std::net::Ipv4Addr::LOCALHOST, 3_u16)).to_socket_addrs().unwrap().into_iter().count() }";
    let main = "fn main() { let _ = shared::again::Plain; println!(\"{}\", shared::count()) }";
    let fixture = Fixture::on_library("unreached", library, main);
    fixture.case("one", "", "1");
    fixture.judge(&["bundle"]).exits(0);
    assert!(!fixture.file_has(FILE, "unreached"));
}

#[test]
fn a_solution_that_uses_no_library_is_its_own_source() {
    let main = format!("//! A sum.\n\n/// It reads.\n{SUM_ON_STD}\n");
    let fixture = Fixture::on_library("own-source", "compile_error!(\"unreached\");", &main);
    fixture.judge(&["bundle", "--no-test"]).exits(0);
    assert_eq!(fixture.read(FILE), main);
}

/// A problem with this limit on its file. That has over 5,000 bytes as written, and under 3,000 minified.
fn with_source_limit(name: &str, bytes: usize) -> Fixture {
    let steps = "                              total += 1;\n".repeat(125);
    let library = format!("pub fn count() -> u8 {{\n    let mut total = 0;\n{steps}    total\n}}");
    let fixture = Fixture::on_library(
        name,
        &library,
        "fn main() { println!(\"{}\", shared::count()) }",
    );
    fixture.case("one", "", "125");
    fixture.edit(
        "p/Cargo.toml",
        "judges",
        &format!("source-limit-bytes = {bytes}\njudges"),
    );
    fixture
}

#[test]
fn a_file_over_its_limit_is_minified() {
    let fixture = with_source_limit("minified-to-fit", 3000);
    fixture
        .judge(&["bundle"])
        .exits(0)
        .prints(" of 3000")
        .prints("(minified; ");
    fixture.check_size("p.rs", 3000);
}

#[test]
fn a_file_that_is_too_long_even_minified_is_refused() {
    let fixture = with_source_limit("too-long-minified", 1000);
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("error: the site would refuse p.rs: it has ");
    assert_eq!(fixture.submitted(), [""; 0]);
}

#[test]
fn a_judge_whose_limit_is_known_takes_no_other() {
    let fixture = with_source_limit("known-limit", 1000);
    fixture.edit("p/Cargo.toml", "'rust'", "'boj'");
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("`source-limit-bytes` is for the judge `rust`");
}

#[test]
fn a_file_over_64_kb_is_warned_of_if_the_limit_is_not_known() {
    let long = format!("fn main() {{ println!(\"3\") }} // {}", "x".repeat(1 << 16));
    let fixture = Fixture::problem("unknown-limit", "judges = ['rust']", &long);
    fixture
        .judge(&["bundle"])
        .exits(0)
        .notes("warning: the site may refuse p.rs")
        .notes("set `source-limit-bytes`");
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn a_plus_b_is_small_and_keeps_its_code_for_other_machines() {
    let fixture = Fixture::problem("small-sum", "judges = ['rust']", SUM);
    for (command, limit) in [
        (&["bundle"][..], 39_000),
        (&["bundle", "--smallest"], 32_000),
    ] {
        fixture.judge(command).exits(0);
        fixture.check_size("p.rs", limit);
        assert!(!fixture.file_has(FILE, "extern \"C\" {"));
        fixture.edit(FILE, "\"x86_64\"", "\"aarch64\"");
        assert_eq!(output_with(&fixture, "", "-40 2"), "-38\n");
    }
}

#[test]
#[ignore = "compiles 400 KB; .ci/run runs it"]
fn one_type_of_many_with_the_same_methods_costs_only_itself() {
    let of_type = |n: usize| {
        format!(
            "#[derive(Clone, Default)]\npub struct List{n}(Vec<usize>);\nimpl List{n} {{\n    \
             pub fn add(&mut self, x: usize) {{ self.0.push(x + {n}) }}\n    \
             pub fn get(&self) -> usize {{ self.0.iter().sum() }}\n}}\n\
             impl crate::Size for List{n} {{\n    fn size(&self) -> usize {{ self.0.len() }}\n}}\n"
        )
    };
    let library =
        (0..1600).map(of_type).collect::<String>() + "pub trait Size { fn size(&self) -> usize; }";
    assert!(library.len() > 400_000);
    let main = "use shared::*;
        fn main() { let mut list = List7::default(); list.add(1); println!(\"{}\", list.get() + list.size()) }";
    let fixture = Fixture::on_library("many-types", &library, main);
    fixture.case("one", "", "9");
    fixture.judge(&["bundle"]).exits(0);
    fixture.check_size("p.rs", of_type(7).len() + 1000);
}

//! A `.rs` file has only what the solution uses, and behaves as if it had everything.

use crate::support::{Builds, Fixture, SUM, SUM_ON_STD};

const FILE: &str = "target/submit/p.rs";

const TRAPS_OUTPUT: &str =
    "dropped:\nby Drop\ndefault: bark! 5\nhidden: inherent trait's\nderef: 99 4\n\
    inferred: 4\nautoref: special general\nconstants: 4 square its own\n\
    shown: Point { abscissa: 1 } variable + 1 005\nindirect: + 2 3\nsymbol: 42 here\n";

/// What the `.rs` file prints if it is compiled with `flags`, which must give no warning.
#[track_caller]
fn output_with(fixture: &Fixture, flags: &str, input: &str) -> String {
    let arguments = format!("--edition=2021 {flags} {FILE} -o flagged");
    fixture.compile("RUSTC", "rustc", &arguments);
    fixture.feed("flagged", input).exits(0).stdout
}

#[test]
fn what_is_unused_goes_and_no_call_finds_another_function() {
    let builds = Builds::new(Fixture::workspace(
        "traps",
        include_str!("workspaces/traps.txt"),
    ));
    assert_eq!(builds.agree_on("").exits(0).stdout, TRAPS_OUTPUT);
    let (fixture, file) = (&builds.fixture, builds.file("p.rs"));
    // Cargo warns of neither the last arm of the `match`, nor the spare import in `kind!`.
    let start = format!(
        "#![allow(unreachable_patterns, unused_imports)]\n{}",
        fixture.read("p/src/main.rs")
    );
    let libraries = file.strip_prefix(&start).expect(&file);
    assert!(
        !libraries.to_lowercase().contains("unused") && !libraries.contains("< base"),
        "{file}"
    );
    assert!(
        file.contains("impl Guard {\n    pub fn new() -> Guard { Guard(()) }\n}"),
        "{file}"
    );
    let elsewhere = TRAPS_OUTPUT.replace("42 here", "42 elsewhere");
    assert_eq!(output_with(fixture, "--cfg=elsewhere", ""), elsewhere);

    fixture.edit("p/Cargo.toml", "'uva'", "'rust'");
    fixture
        .judge(&["bundle", "--smallest", "--no-test"])
        .exits(0);
    let minified = fixture.read(FILE);
    assert!(minified.starts_with(&start), "{minified}");
    assert!(
        minified.contains("impl Guard{") && !minified.contains("sound"),
        "{minified}"
    );
    assert_eq!(output_with(fixture, "--cfg=elsewhere", ""), elsewhere);
}

#[test]
fn an_impl_that_only_decides_a_type_or_meets_a_bound_stays() {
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

#[test]
fn a_file_over_its_limit_is_minified_and_then_refused_or_warned_of() {
    let steps = "    running_total = running_total.wrapping_add(1);\n".repeat(100);
    let library = format!(
        "pub fn count() -> u8 {{\n    let mut running_total = 0_u8;\n{steps}    running_total\n}}"
    );
    let fixture = Fixture::on_library(
        "source-limit",
        &library,
        "fn main() { println!(\"{}\", shared::count()) }",
    );
    fixture.case("one", "", "100");
    fixture.edit(
        "p/Cargo.toml",
        "judges",
        "source-limit-bytes = 3000\njudges",
    );
    fixture
        .judge(&["bundle"])
        .exits(0)
        .prints(" of 3000")
        .prints("(minified; ");
    fixture.check_size("p.rs", 3000);

    fixture.edit("p/Cargo.toml", "3000", "1000");
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("error: the site would refuse p.rs: it has ");
    assert_eq!(fixture.submitted(), [""; 0]);
    fixture.edit("p/Cargo.toml", "'rust'", "'boj'");
    fixture
        .judge(&["bundle"])
        .exits(2)
        .notes("`source-limit-bytes` is for the judge `rust`");

    let long = format!(
        "fn main() {{ println!(\"100\") }} // {}",
        "x".repeat(1 << 16)
    );
    fixture.write("p/src/main.rs", long);
    fixture.set_table("judges = ['rust']");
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
        (&["bundle", "--smallest"], 27_000),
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
        String::from_iter((0..1600).map(of_type)) + "pub trait Size { fn size(&self) -> usize; }";
    assert!(library.len() > 400_000);
    let main = "use shared::*;
        fn main() { let mut list = List7::default(); list.add(1); println!(\"{}\", list.get() + list.size()) }";
    let fixture = Fixture::on_library("many-types", &library, main);
    fixture.case("one", "", "9");
    fixture.judge(&["bundle"]).exits(0);
    fixture.check_size("p.rs", of_type(7).len() + 1000);
}

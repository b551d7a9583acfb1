//! The stages that need no compiler, each on a few lines of a library.

use super::diagnostic::Diagnostic;
use super::evidence::Evidence;
use super::graph::Graph;
use super::ir::ProgramIr;
use super::items::{ItemId, Kind, ROOT};
use super::{compiled, emit, reach, repair};
use crate::bundle::inline::tokens::{parse, print};
use crate::bundle::inline::JoinedCrate;
use crate::bundle::probe::lines;
use crate::project::Edition;

/// A solution whose `main` has this body, on the library `lib`.
fn joined(library: &str, body: &str) -> JoinedCrate {
    let mut library = parse(&format!("mod lib {{ {library} }}"), None).unwrap();
    library.pop();
    let solution = parse(&format!("fn main() {{ {body} }}"), Some("main.rs")).unwrap();
    let mut versions = [JoinedCrate::new(
        solution,
        library,
        Edition::Rust2021,
        Vec::new(),
    )];
    lines::number(&mut versions);
    let [source] = versions;
    source
}

#[test]
fn only_the_switches_that_the_source_names_are_tried_both_ways() {
    let (debug, judge) = ("-Cdebug-assertions=on", "--cfg=ONLINE_JUDGE");
    assert!(compiled::other_settings(&[judge], &joined("", "")).is_empty());
    let source = joined("#[cfg(ONLINE_JUDGE)] fn f() {}", "cfg!(debug_assertions);");
    assert_eq!(
        compiled::other_settings(&[judge], &source),
        [&[judge, debug][..], &[], &[debug]]
    );
}

/// The marks such as `M1` that are left of a library. With `called`, the program has code from just the
/// functions that have those marks.
fn marks_left(library: &str, body: &str, called: Option<&[&str]>) -> String {
    let source = joined(library, body);
    let graph = Graph::new(&source);
    let mut is_kept = reach::reach(&graph, &Evidence::of_use(&graph, None));
    if let Some(called) = called {
        let functions = graph
            .items
            .iter()
            .filter(|item| item.kind == Kind::Function);
        let functions: Vec<_> = functions
            .filter(|item| {
                item.is_own || called.iter().any(|mark| print(item.tokens).contains(mark))
            })
            .collect();
        let program = ProgramIr {
            fingerprint: 0,
            function_lines: functions
                .iter()
                .map(|item| item.tokens[0].probe_line)
                .collect(),
            function_words: functions
                .iter()
                .map(|item| item.name().to_owned())
                .collect(),
            lints: Default::default(),
        };
        is_kept = reach::reach(&graph, &Evidence::new(&graph, &program, &is_kept));
    }
    let text = print(&emit::emit(&source, &graph.items, &is_kept).libraries);
    let marks: Vec<&str> = text
        .match_indices('M')
        .map(|(at, _)| &text[at..at + 2])
        .collect();
    marks.join(" ")
}

#[test]
fn a_path_resolves_through_renamings_and_globs_to_one_of_two_namesakes() {
    let library = "pub mod a { pub struct Node(M1); } pub mod b { pub struct Node(M2); }
        pub mod prelude { pub use super::b::*; } pub use self::prelude::Node as Vertex;";
    let source = joined(library, "");
    let graph = Graph::new(&source);
    let targets = graph.resolve(ROOT, &["lib", "Vertex", "new"]).targets;
    let texts: Vec<String> = targets
        .iter()
        .map(|&id| print(graph.items[id].tokens))
        .collect();
    assert_eq!(texts, [" pub struct Node(M2);"]);
}

#[test]
fn an_own_item_hides_a_glob_and_a_glob_brings_nothing_private() {
    let library = "mod a { pub struct Node(M1); struct Edge(M2); } mod b { pub struct Edge(M3); }
        pub use self::{a::*, b::*}; pub struct Node(M4);";
    assert_eq!(marks_left(library, "lib::Node; lib::Edge;", None), "M3 M4");
}

#[test]
fn a_method_needs_both_its_type_and_its_name() {
    let library = "pub struct Dsu; impl Dsu { pub fn len() { M1 } pub fn clear() { M2 } }
        pub struct Heap; impl Heap { pub fn len() { M3 } } impl Drop for Dsu { fn drop() { M4 } }";
    assert_eq!(marks_left(library, "lib::Dsu.len();", None), "M1 M4");
}

#[test]
fn the_names_in_a_macro_count_only_if_it_is_called() {
    let library =
        "macro_rules! used { () => { first() } } macro_rules! unused { () => { second() } }
        fn first() { M1 } fn second() { M2 } pub fn run() { used!() }";
    assert_eq!(marks_left(library, "lib::run();", None), "M1");
}

#[test]
fn an_unexpanded_call_stays_with_the_type_that_it_names() {
    let library = "macro_rules! show { ($t:ty, $m:tt) => { impl Show for $t {} } }
        pub struct A; pub struct B; show!(A, M1); show!(B, M2);";
    assert_eq!(marks_left(library, "lib::A;", None), "M1");
}

const READERS: &str = "pub trait Read { fn read(); } impl Read for u8 { fn read() { M1 } } impl Read for u16 { fn read() { M2 } }
    pub fn other() { #[cfg(windows)] <u16 as Read>::read(); M3 }";

#[test]
fn an_impl_that_names_reach_goes_if_the_program_has_no_code_from_it() {
    let body = "<u8 as lib::Read>::read();";
    assert_eq!(marks_left(READERS, body, None), "M1 M2");
    assert_eq!(marks_left(READERS, body, Some(&["M1"])), "M1");
}

#[test]
fn code_for_another_target_keeps_every_impl_that_it_could_use() {
    assert_eq!(
        marks_left(READERS, "lib::other();", Some(&["M3"])),
        "M1 M2 M3"
    );
}

/// The impls that an error with this code, message and marked text brings back.
fn repaired(code: &str, message: &str, marked: &str) -> Vec<String> {
    let library = "pub struct Big; pub struct Small; impl Default for Big {} impl Default for Small {}
        impl Neg for Big {} impl Rem<u8> for Big {} impl Rem<u8> for &Big {} impl Rem<u16> for Big {}";
    let source = joined(library, "");
    let graph = Graph::new(&source);
    let text = format!(r#"{{"text": "{marked}", "highlight_start": 1, "highlight_end": 9}}"#);
    let json = format!(
        r#"{{"level": "error", "code": {{"code": "{code}"}}, "message": "{message}", "spans": [{{"text": [{text}]}}]}}"#
    );
    let impls: Vec<ItemId> = (0..graph.items.len())
        .filter(|id| graph.headers.contains_key(id))
        .collect();
    let missed = repair::missed_items(&graph, &impls, &[Diagnostic::parse(&json).unwrap()]);
    missed
        .iter()
        .map(|&id| print(graph.items[id].header()).trim().to_owned())
        .collect()
}

#[test]
fn an_error_brings_back_the_impl_that_it_quotes_in_whatever_words() {
    assert_eq!(
        repaired("E0277", "`lib::Big: Default`", ""),
        ["impl Default for Big"]
    );
    assert_eq!(
        repaired("E0277", "`Rem<u8>`, `&Big`", ""),
        ["impl Rem<u8> for Big", "impl Rem<u8> for &Big"]
    );
    assert_eq!(repaired("E0277", "`Other: Clone`", ""), [""; 0]);
}

#[test]
fn an_error_about_an_operator_brings_back_the_impl_of_its_trait() {
    assert_eq!(repaired("E0600", "`-`, `Big`", ""), ["impl Neg for Big"]);
    assert_eq!(
        repaired("E0369", "`Big`, `u16`", "%"),
        ["impl Rem<u16> for Big"]
    );
}

//! The stack that a judge gives a C file.

use crate::support::Fixture;

/// Prints 3 after a million nested calls.
const SOLVE: &str = "
    fn depth(n: u32) -> u32 { if n == 0 { 3 } else { std::hint::black_box(depth(n - 1)) } }
    fn solve() { println!(\"{}\", depth(1_000_000)) }";

#[test]
fn deep_recursion_fails_for_zerojudge_and_warns_for_uva_until_it_has_a_thread() {
    let main = format!("{SOLVE} fn main() {{ solve() }}");
    let fixture = Fixture::problem("stack", "judges = ['uva', 'zerojudge']", &main);
    let ran = fixture.judge(&["bundle"]).exits(1);
    ran.prints("overflowed the judge's stack of 8 MB")
        .prints("stack_size(");
    let ran = fixture.judge(&["test", "--judge=zerojudge"]).exits(1);
    assert!(ran.verdicts().starts_with("RE:one"));
    let ran = fixture.judge(&["test", "--judge=uva"]).exits(0);
    ran.notes("one needs over 8 MB of stack, which uva may not give")
        .notes("stack_size(");

    let remedy =
        "std::thread::Builder::new().stack_size(64 << 20).spawn(solve).unwrap().join().unwrap()";
    fixture.write("p/src/main.rs", format!("{SOLVE} fn main() {{ {remedy} }}"));
    let ran = fixture.judge(&["bundle"]).exits(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

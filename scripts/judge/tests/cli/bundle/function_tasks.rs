//! Function tasks in general. Coins has tests of its own.

use crate::support::Fixture;

#[test]
fn another_task_needs_only_its_own_files_and_each_of_them_counts() {
    let fixture = Fixture::workspace("functions", include_str!("workspaces/functions.txt"));
    fixture.judge(&["bundle"]).exits(0).prints("C++17");
    assert_eq!(fixture.submitted(), ["p.cpp", "p.rs"]);

    fixture.edit(
        "p/scale.h",
        "void finish();",
        "void finish();\n#define fixed scientific",
    );
    fixture
        .judge(&["test", "--judge=boj"])
        .exits(1)
        .prints("1.50e");

    // Rust's calls would go to its own, and the adapter's to the other.
    fixture.edit(
        "p/adapter.cpp",
        "void finish",
        "extern \"C\" double local_ask(long long) { return 0; }\nvoid finish",
    );
    fixture
        .judge(&["test", "--judge=boj"])
        .exits(2)
        .notes("local_ask");
}

#[test]
fn a_stand_in_for_one_of_the_judges_functions_must_not_have_its_name() {
    let fixture = Fixture::workspace("stand-in", include_str!("workspaces/functions.txt"));
    fixture.edit(
        "p/grader.cpp",
        "int main",
        "extern \"C\" void local_ask() {}\nint main",
    );
    fixture
        .judge(&["bundle"])
        .exits(1)
        .notes("the crate exports `local_ask`, so it would never call the judge's");
}

//! Function tasks in general. Coins has tests of its own.

use crate::support::Fixture;

#[test]
fn another_task_needs_only_its_own_files_and_is_rebuilt_when_a_header_changes() {
    let fixture = Fixture::workspace("functions", include_str!("workspaces/functions.txt"));
    for judge in ["--judge=boj", "--judge=zerojudge"] {
        fixture.judge(&["test", judge]).exits(0);
    }
    fixture.edit(
        "p/scale.h",
        "double ask(",
        "#define printf(...) puts(\"other\")\ndouble ask(",
    );
    fixture.judge(&["test", "--judge=boj"]).exits(1);
}

//! `judge list`

use crate::support::{Fixture, SUM_ON_STD};

#[test]
fn each_problem_has_a_row_in_natural_order_even_a_broken_one() {
    let fixture = Fixture::problem("list", "judges = ['uva', 'zerojudge']", SUM_ON_STD);
    fixture.write("testdata/p/open.in", "");
    for (name, table) in [("a10", "judges = ['boj']"), ("a9", "judges = ['spoj']")] {
        fixture.package(name, &format!("[package.metadata.judge]\n{table}"));
        fixture.write(&format!("{name}/src/main.rs"), "");
    }
    fixture.edit("Cargo.toml", "'p'", "'p', 'a10', 'a9'");
    let ran = fixture
        .judge(&["list"])
        .exits(2)
        .notes("unknown judge `spoj`");
    let table = "\
        problem  judges          cases\n\
        a9       ?               ?\n\
        a10      boj             0\n\
        p        uva, zerojudge  2 (1 with no answer)\n";
    assert_eq!(ran.stdout, table);

    fixture.write("Cargo.toml", "[workspace]");
    fixture.judge(&["list"]).exits(0).notes("no problems yet");
}

//! `--bin`, which judges another binary of the crate on the same cases.

use crate::support::{Fixture, SUM_ON_STD};

/// A problem whose answer is a sum, with a second binary that multiplies.
fn with_product(name: &str) -> Fixture {
    let table = "judges = ['rust']\ngenerator = 'gen.exe'\nnaive = 'naive.exe'";
    let fixture = Fixture::problem(name, table, SUM_ON_STD);
    fixture.write("p/src/bin/product.rs", SUM_ON_STD.replace("a + b", "a * b"));
    fixture.helper("p/gen.exe", "echo 5 {1}");
    fixture.helper("p/naive.exe", "read; echo {sum}");
    fixture
}

#[test]
fn test_and_run_take_the_chosen_binary() {
    let fixture = with_product("attempts-test");
    fixture.judge_words("test").exits(0);
    fixture
        .judge_words("test --bin product")
        .exits(1)
        .prints("test p --bin product --only one");
    let ran = fixture.judge_words("run --bin product --input testdata/p/one.in");
    assert_eq!(ran.exits(0).stdout, "2\n");
}

#[test]
fn bundle_takes_the_chosen_binary_in_place_of_the_first() {
    let fixture = with_product("attempts-bundle");
    fixture.write("twos/a.in", "2 2");
    fixture.write("twos/a.out", "4");
    fixture
        .judge_words("bundle --bin product")
        .exits(1)
        .prints("--judge rust --bin product --only one")
        .prints("1 of 1 failed");
    fixture
        .judge_words("bundle --bin product --cases twos")
        .exits(0)
        .prints("1 of 1 passed");
    assert!(fixture.file_has("target/submit/p.rs", "a * b"));
    fixture.judge_words("bundle").exits(0);
    assert!(fixture.file_has("target/submit/p.rs", "a + b"));
}

#[test]
fn stress_takes_the_chosen_binary() {
    let fixture = with_product("attempts-stress");
    fixture.judge_words("stress --runs 5").exits(0);
    fixture
        .judge_words("stress --bin product")
        .exits(1)
        .prints("--bin product --only stress-1");
}

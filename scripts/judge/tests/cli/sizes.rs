//! What common-io costs in a submission.

use crate::support::{Fixture, SUM};

#[test]
fn the_smallest_build_of_a_plus_b_fits_6000_bytes() {
    let fixture = Fixture::problem("smallest", "judges = ['uva']", SUM);
    fixture.judge(&["bundle", "--smallest"]).exits(0);
    fixture.check_size("p.c", 6000);
    // Some sites take only 64 KB of Rust, and the solution needs its share.
    fixture.check_size("p.rs", 54_000);
}

#[test]
fn the_fastest_build_with_floats_fits_10000_bytes_and_has_the_slow_paths() {
    let main = include_str!("../../../../common-io/benches/programs/floats.rs");
    let fixture = Fixture::problem("floats", "judges = ['uva', 'zerojudge']", main);
    fixture.case(
        "one",
        "5\n-2.5 123456789.123456789 0.0078125 1e22 25e-7\n",
        "-2.500000\n123456789.123457\n0.007812\n10000000000000000000000.000000\n0.000003\n",
    );
    let ran = fixture.judge(&["bundle"]).exits(0).notes("opt-level 3");
    assert!(!ran.stderr.contains("opt-level s"), "{}", ran.stderr);
    fixture.check_size("p.c", 10_000);
}

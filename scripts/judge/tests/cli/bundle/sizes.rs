//! What common-io and std cost in a submission. Most of these tests try several builds of a
//! program, so they run only with `cargo test -- --ignored`, as in `.ci/run`.

use crate::support::{Fixture, SUM};

/// Requires `main` to pass its case from a file that ZeroJudge takes.
#[track_caller]
fn assert_fits(name: &str, main: &str, input: &str, answer: &str) {
    let fixture = Fixture::problem(name, "judges = ['zerojudge']", main);
    fixture.case("one", input, answer);
    fixture.judge(&["bundle"]).exits(0).prints(" of 10240");
}

macro_rules! fits {
    ($($name:ident: $input:literal => $answer:literal;)*) => {$(
        #[test]
        #[ignore = "several builds of one program; .ci/run runs it"]
        fn $name() {
            let main = include_str!(concat!("programs/short/", stringify!($name), ".rs"));
            assert_fits(stringify!($name), main, $input, $answer);
        }
    )*};
}

fits! {
    sort: "3 5 -1 2" => "-1 2 5\n6\n";
    heap: "3 1 2 3" => "9\n";
    hash_map: "6 4 9 4 4 9 1" => "3\n9\n";
    btree_map: "6 4 9 4 4 9 1" => "3\n9\n";
    ranking: "1 5 2 7 3 6 2 1 4 9" => "-1\n-1\n2\n1\n-1\n2\n1\n3\n4\n";
    uva10055: "3 4294967296" => "4294967293\n";
    uva10189: "2 3 *.. ..* 1 1 . 0 0" => "Field #1:\n*21\n12*\n\nField #2:\n0\n";
    uva10226: "2\n\nOak\nRed Ash\nOak\n\nElm\n" => "Oak 66.6667\nRed Ash 33.3333\n\nElm 100.0000\n";
    uva10370: "1 3 1 2 9" => "33.333%\n";
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn plain_std_fits_uncompressed_and_all_its_costly_parts_together_fit_zerojudge() {
    let fixture = Fixture::problem("plain", "judges = ['zerojudge']", "");
    let notes_on = |main, input, answer| {
        fixture.write("p/src/main.rs", main);
        fixture.case("one", input, answer);
        fixture.judge(&["bundle"]).exits(0).stderr
    };
    for (main, input, answer) in [
        (include_str!("programs/plain/distinct.rs"), "abba", "2"),
        (include_str!("programs/plain/mean.rs"), "1 2 2", "1.667"),
        (include_str!("programs/plain/median.rs"), "9 -1 2.5e1", "9"),
        (include_str!("programs/plain/sums.rs"), "1 2\n3", "3\n3"),
    ] {
        let notes = notes_on(main, input, answer);
        assert!(!notes.contains("compressing"), "{notes}");
    }
    let main = include_str!("programs/plain/prices.rs");
    notes_on(main, "tea 1.5 jam 2 tea 1.125", "tea 2.62\njam 2.00");
}

#[test]
fn the_template_fits_uncompressed_at_full_speed() {
    let main = include_str!("../../../src/create/scaffold/templates/main.rs");
    let fixture = Fixture::problem("template", "judges = ['uva']", main);
    let notes = fixture.judge(&["bundle", "--no-test"]).exits(0).stderr;
    assert_eq!(notes.matches("opt-level").count(), 1, "{notes}");
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn the_smallest_build_of_a_plus_b_stays_small() {
    let fixture = Fixture::problem("smallest", "judges = ['uva']", SUM);
    let ran = fixture.judge(&["bundle", "--smallest"]).exits(0);
    assert!(!ran.stderr.contains("compressing"), "{}", ran.stderr);
    fixture.check_size("p.c", 7_500);
    // An import that is only called needs no pointer, and std's stdout is not flushed where nothing wrote to it.
    let file = fixture.read("target/submit/p.c");
    assert!(
        !file.contains(".quad calloc") && !file.contains("syscall"),
        "{file}"
    );
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn the_fastest_build_with_floats_is_plain_for_uva_and_has_the_slow_paths() {
    let main = include_str!("../../../../../common-io/benches/programs/floats.rs");
    let fixture = Fixture::problem("floats", "judges = ['uva']", main);
    fixture.case(
        "one",
        "5\n-2.5 123456789.123456789 0.0078125 1e22 25e-7\n",
        "-2.500000\n123456789.123457\n0.007812\n10000000000000000000000.000000\n0.000003\n",
    );
    let ran = fixture.judge(&["bundle"]).exits(0).notes("opt-level 3");
    assert_eq!(ran.stderr.matches("opt-level").count(), 1, "{}", ran.stderr);
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn a_long_file_fails_and_its_advice_is_true() {
    let main = |values: &str| {
        format!("fn main() {{ let s = std::hint::black_box(\"a\"); println!({values}) }}")
    };
    let costly = "\"{s:?} {} {}\", s.len() as f64,
        s.bytes().collect::<std::collections::HashSet<_>>().len() + s.to_lowercase().len()";
    let fixture = Fixture::problem("long", "judges = ['uva', 'zerojudge']", &main(costly));
    let ran = fixture.judge(&["bundle", "--no-test"]).exits(1);
    let ran = ran
        .notes("error: zerojudge would refuse p.c: it has ")
        .notes("  the function `main`")
        .notes("advice: Unicode costs")
        .prints("refused");
    assert_eq!(fixture.submitted(), [""; 0]);
    let number_after = |words: &str| -> usize {
        let (_, rest) = ran.stderr.split_once(words).expect(&ran.stderr);
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    let costs = ["`HashSet`", "printing floats", "`{:?}`"]
        .map(|name| number_after(&format!("{name} costs at least ")));

    let cheap = "\"{s} {}\", s.len() + s.to_lowercase().len()";
    fixture.write("p/src/main.rs", main(cheap));
    fixture
        .judge(&["bundle", "--judge=uva", "--no-test"])
        .exits(0);
    fixture.check_size("p.c", number_after("it has ") - costs.iter().sum::<usize>());
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn advice_names_the_static_and_the_crate_and_nothing_that_only_the_crate_uses() {
    let main = "static SQUARES: [u32; 4000] = {
        let (mut table, mut n) = ([0; 4000], 0);
        while n < 4000 { table[n] = (n * n) as u32; n += 1 }
        table
    };
    fn main() { println!(\"{}\", big_lib::show(SQUARES[std::hint::black_box(3)])) }";
    let library = "#[inline(never)] pub fn show(n: u32) -> String {
        unsafe { std::arch::asm!(\"syscall\", inout(\"rax\") 39 => _, out(\"rcx\") _, out(\"r11\") _) };
        format!(\"{:?}\", (f64::from(n), n.to_string()))
    }";
    let fixture = Fixture::problem("advice", "judges = ['zerojudge']", main);
    fixture.write(
        "big-lib/Cargo.toml",
        "package = { name = 'big-lib', edition = '2021' }",
    );
    fixture.write("big-lib/src/lib.rs", library);
    let manifest =
        "package = { name = 'p', edition = '2021', metadata.judge.judges = ['zerojudge'] }
        dependencies.big-lib.path = '../big-lib'";
    fixture.write("p/Cargo.toml", manifest);
    let ran = fixture.judge(&["bundle", "--no-test"]).exits(1);
    let ran = ran
        .notes("  the static `SQUARES`")
        .notes("  the crate `big-lib`");
    let notes = ran.notes("the crate `big-lib` has inline assembly").stderr;
    assert!(
        !notes.contains("{:?}") && !notes.contains("floats") && !notes.contains("::"),
        "{notes}"
    );
}

#[test]
#[ignore = "several builds of one program; .ci/run runs it"]
fn loops_that_opt_level_3_unrolls_far_past_the_limit_still_fit() {
    let step = |n: usize| {
        format!("for i in 0..24 {{ v[i] = (v[i] ^ v[i + {}]).wrapping_mul(v[i + 7] | {n}).rotate_left(i as u32) }}", n % 30)
    };
    let steps: Vec<String> = (1..150).map(step).collect();
    let main = format!(
        "fn main() {{ let mut v = std::hint::black_box([0_u32; 64]); {} println!(\"{{}}\", v[0]) }}",
        steps.join("\nstd::hint::black_box(&mut v);")
    );
    assert_fits("unrolled", &main, "", "0\n");
}

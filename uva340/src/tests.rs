use testkit::{Rng, Trickle};

use super::*;

#[allow(dead_code)] // Its `main`.
#[path = "../judge/naive.rs"]
mod naive;

/// What `solve` prints, then its error if it has one.
fn transcript(mut input: Reader) -> String {
    let mut output = Writer::in_memory();
    if let Err(error) = solve(&mut input, &mut output) {
        output.write(error.to_string());
    }
    String::from_utf8_lossy(output.as_bytes()).into_owned()
}

/// `/` is a line break in both texts.
#[track_caller]
fn check(input: &str, expected: &str) {
    let input = Reader::from_bytes(input.replace('/', "\n"));
    assert_eq!(transcript(input), expected.replace('/', "\n"));
}

/// Valid games in which each token is followed by one of `gaps`.
fn random_games(rng: &mut Rng, longest: usize, gaps: &[&str]) -> String {
    let mut numbers = Vec::new();
    for _ in 0..rng.range(1..=4) {
        let (length, highest) = (rng.range(1..=longest), rng.range(1..=9));
        numbers.push(length);
        for row in 0..rng.range(1..=6) {
            let code: Vec<usize> = (0..length).map(|_| rng.range(0..=highest)).collect();
            if row == 0 || code.iter().any(|&digit| digit != 0) {
                numbers.extend(code);
            }
        }
        numbers.resize(numbers.len() + length, 0);
    }
    numbers.push(0);
    let tokens = numbers
        .iter()
        .map(|number| number.to_string() + rng.pick(gaps));
    tokens.collect()
}

#[test]
fn any_spacing_and_any_chunks_give_the_naive_answers() {
    let mostly_plain = [&[" "; 40][..], &["\r\n", "  ", " 0", " +"]].concat();
    let spacings: [&[&str]; 4] = [&[" "], &[" ", "\n", "\t"], &["  ", " \r\n"], &mostly_plain];
    for seed in 0..1500 {
        let mut rng = Rng::new(seed);
        let (longest, gaps) = (rng.pick(&[3, 18, 70, 300]), rng.pick(&spacings));
        let input = random_games(&mut rng, longest, gaps);
        let source = Trickle::new(input.clone(), rng.pick(&[1, 50, 100_000]), seed);
        assert_eq!(
            transcript(Reader::new(source)),
            naive::hints(&input),
            "seed {seed}"
        );
    }
}

#[test]
fn zero_is_a_digit_unless_the_guess_has_no_other() {
    check(
        "3/0 1 2/1 0 2/0 2 1/0 0 0/0",
        "Game 1:/    (1,2)/    (1,2)/",
    );
    check("2/0 0/0 5/0 0/1/7/0/0", "Game 1:/    (1,0)/Game 2:/");
}

#[test]
fn counts_outgrow_a_byte_lane_and_the_buffer() {
    for length in [4079, 4080, 4081, 4096, 70_000] {
        let row = |last| format!("{}{last}/", "7 ".repeat(length - 1));
        check(
            &format!("{length}/{}{}{}", row(1), row(1), row(7)),
            &format!("Game 1:/    ({length},0)/    ({},0)/", length - 1),
        );
    }
}

#[test]
fn the_input_may_end_between_any_two_rows() {
    check("", "");
    check("2/", "Game 1:/");
    check("2/1 2/", "Game 1:/");
    check("2/1 2/2 1", "Game 1:/    (0,2)/");
    check("2/1 2/2 1/0 0//", "Game 1:/    (0,2)/");
}

#[test]
fn a_bad_token_anywhere_in_a_row_names_its_line_and_keeps_earlier_hints() {
    for length in [1, 5, 16, 17, 40] {
        let good = "1 ".repeat(length) + "/";
        for place in 0..length {
            for token in ["10", "-1", "+", ":", "1x", "é", "18446744073709551617"] {
                let mut bad = vec!["1"; length];
                bad[place] = token;
                check(
                    &format!("{length}/{good}{good}{}/{}", bad.join(" "), good.repeat(20)),
                    &format!("Game 1:/    ({length},0)/input line 4: expected a digit, found \"{token}\""),
                );
            }
        }
    }
}

#[test]
fn a_row_cut_short_names_its_line() {
    let error = "expected a digit, found the end of input";
    check(
        "3/1 2 3/3 2 1/1 2/",
        &format!("Game 1:/    (1,2)/input line 4: {error}"),
    );
    check("20/1 2 3", &format!("Game 1:/input line 2: {error}"));
}

#[test]
fn an_absurd_length_is_an_error_and_no_allocation() {
    let error = "expected a digit, found the end of input";
    check(
        "4000000000/1 2 3/",
        &format!("Game 1:/input line 2: {error}"),
    );
    check("4000000000/", &format!("Game 1:/input line 1: {error}"));
    check("-4/", "input line 1: expected a code length, found \"-4\"");
}

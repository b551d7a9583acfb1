use super::*;

const EMPTY_ROW: &str = "00000000\n";

/// A board whose first row is `first_row`.
fn board(first_row: &str) -> String {
    format!("{first_row}\n{}", EMPTY_ROW.repeat(7))
}

/// What `solve` prints, then its error if it has one.
fn transcript(input: &str) -> String {
    let mut output = Writer::in_memory();
    if let Err(error) = solve(&mut Reader::from_bytes(input), &mut output) {
        output.write(error.to_string());
    }
    String::from_utf8(output.as_bytes().to_vec()).unwrap()
}

#[test]
fn it_is_the_sample_grader() {
    let input = format!("2\n63\n{}0\n{}", board("01100000"), board("11111111"));
    assert_eq!(transcript(&input), "test #1: ok\ntest #2: ok\n");
}

#[test]
fn it_plays_either_player_alone() {
    // Cells 1 and 2 name 3, and flipping cell 6 makes that 5.
    assert_eq!(
        transcript(&format!("flip 1 5 {}", board("01100000"))),
        "6\n"
    );
    assert_eq!(transcript(&format!("find 1 {}", board("01100010"))), "5\n");
}

#[test]
fn every_row_parses_to_its_bits() {
    for row in 0..=u8::MAX {
        let text = format!("{:08b}", row.reverse_bits());
        assert_eq!(parse_row(text.as_bytes()), Some(row));
    }
}

#[test]
fn a_bad_row_names_its_line() {
    for row in ["0000000", "000000000", "00200000", "0000000!", "abcdefgh"] {
        assert_eq!(
            transcript(&format!("1\n5\n{}", board(row))),
            format!("input line 3: expected a row of eight binary digits, found \"{row}\"")
        );
    }
    assert_eq!(
        transcript("1\n5\n00000000\n"),
        "input line 3: expected a row of eight binary digits, found the end of input"
    );
}

#[test]
fn a_cell_off_the_board_names_its_line() {
    for cell in ["64", "-1", "4294967296"] {
        assert_eq!(
            transcript(&format!("1\n{cell}\n{}", board("00000000"))),
            format!("input line 2: expected a cell from 0 to 63, found \"{cell}\"")
        );
    }
}

#[test]
fn a_missing_scenario_names_the_last_line_and_keeps_earlier_results() {
    assert_eq!(
        transcript(&format!("2\n5\n{}", board("00000000"))),
        "test #1: ok\ninput line 10: the input ends before scenario 2"
    );
}

#[test]
fn an_unknown_role_lists_the_known_ones() {
    assert_eq!(
        transcript("flop 1"),
        "input line 1: expected a count of scenarios, `flip` or `find`, found \"flop\""
    );
}

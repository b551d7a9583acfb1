use std::io::Cursor;

use super::Comparison::*;
use super::*;
use crate::base::{Scratch, TestRng};

const FLOATS: Comparison = Floats { tolerance: 1e-6 };

fn difference_by(window: usize, answer: &str, output: &str, by: Comparison) -> Option<Difference> {
    let open = |text| Window::with_size(Cursor::new(text), window);
    compare(&mut open(answer), &mut open(output), by, false)
}

fn code(difference: Option<Difference>) -> &'static str {
    difference.map_or("AC", |difference| {
        if difference.is_presentation {
            "PE"
        } else {
            "WA"
        }
    })
}

fn verdict(answer: &str, output: &str, comparison: Comparison) -> &'static str {
    code(difference_by(100, answer, output, comparison))
}

/// The comparisons as the manual words them, on whole texts.
fn plain_verdict(answer: &str, output: &str, comparison: Comparison) -> &'static str {
    let lines = |text: &str, trim: fn(&str) -> &str| -> Vec<String> {
        let lines = text.split_terminator('\n');
        let lines = lines.map(|line| line.strip_suffix('\r').unwrap_or(line));
        lines.map(trim).map(str::to_owned).collect()
    };
    let units = |text: &str| match comparison {
        Exact | Lines => lines(text, |line| line),
        TrailingSpace => {
            let mut lines = lines(text, |line| line.strip_suffix(' ').unwrap_or(line));
            while lines.pop_if(|line| line.is_empty()).is_some() {}
            lines
        }
        Trimmed => lines(text, |line| line)
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| line.trim().to_owned())
            .collect(),
        Tokens | Floats { .. } => text.split_whitespace().map(str::to_owned).collect(),
    };
    let are_equal =
        |(a, b): (&String, &String)| match (comparison, a.parse::<f64>(), b.parse::<f64>()) {
            (Floats { tolerance }, Ok(a), Ok(b)) => are_close(a, b, tolerance),
            _ => a == b,
        };
    let (expected, found) = (units(answer), units(output));
    let is_right = match comparison {
        Exact => {
            expected
                .iter()
                .map(|line| format!("{line}\n"))
                .collect::<String>()
                == output
        }
        _ => expected.len() == found.len() && expected.iter().zip(&found).all(are_equal),
    };
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    match comparison {
        _ if is_right => "AC",
        Exact | TrailingSpace if squeezed(answer) == squeezed(output) => "PE",
        _ => "WA",
    }
}

#[test]
fn every_comparison_agrees_with_its_plain_definition_through_any_window() {
    let pieces = [
        "1",
        "0",
        ".",
        "1.0000001",
        "한",
        " ",
        "  ",
        "\t",
        "\n",
        "\n",
        "\r",
        "\r\n",
    ];
    let mut seen = Vec::new();
    for seed in 0..10_000 {
        let mut random = TestRng::new(seed);
        let answer = random.pieces(&pieces, 24);
        let mut output = answer.clone();
        for _ in 0..random.below(3) {
            let position = random.below(output.len() + 1);
            let end = output.len().min(position + random.below(2));
            output.splice(position..end, random.pieces(&pieces, 1));
        }
        let (answer, output, window) = (answer.concat(), output.concat(), 1 + random.below(50));
        for comparison in [Exact, Lines, TrailingSpace, Trimmed, Tokens, FLOATS] {
            let found = code(difference_by(window, &answer, &output, comparison));
            let wanted = plain_verdict(&answer, &output, comparison);
            assert_eq!(found, wanted, "{output:?} for {answer:?} by {comparison:?}");
            seen.push(found);
        }
    }
    for code in ["AC", "PE", "WA"] {
        let count = seen.iter().filter(|&&seen| seen == code).count();
        assert!(count > 5000, "{code}");
    }
}

#[test]
fn a_changed_character_is_found_at_its_line_and_column() {
    for seed in 0..2000 {
        let mut random = TestRng::new(seed);
        let [start, rest] = [(); 2].map(|()| random.pieces(&["a", "한", " ", "\n"], 40).concat());
        // In UTF-8, `나` and `너` differ only after their first byte.
        let answer = format!("\u{feff}{start}나{rest}").replace('\n', random.pick(&["\n", "\r\n"]));
        let output = format!("{start}너{rest}");
        let comparison = random.pick(&[Exact, Lines, TrailingSpace, Trimmed, Tokens]);
        let difference = difference_by(1 + random.below(50), &answer, &output, comparison).unwrap();
        let (expected, context) = (difference.expected, difference.context);

        let lines: Vec<_> = start.split('\n').collect();
        let (before, earlier) = lines.split_last().unwrap();
        for excerpt in [&expected, &difference.found] {
            assert_eq!(excerpt.line as usize, lines.len());
            assert_eq!(excerpt.column as usize, before.chars().count() + 1);
            assert_eq!(excerpt.before, before.as_bytes());
        }
        let rest_of_line = format!("나{}", rest.split_inclusive('\n').next().unwrap_or(""));
        assert_eq!(expected.after, rest_of_line.as_bytes());
        assert_eq!(context.len(), earlier.len().min(CONTEXT));
        for excerpt in context {
            let line = format!("{}\n", earlier[excerpt.line as usize - 1]);
            assert_eq!(excerpt.after, line.as_bytes());
        }
    }
}

#[test]
fn a_wrong_number_is_shown_from_its_start() {
    let difference = difference_by(100, "1.0 2.5 3\n", "1\n\n 2.6 3", FLOATS).unwrap();
    let positions =
        [difference.expected, difference.found].map(|excerpt| (excerpt.line, excerpt.column));
    assert_eq!(positions, [(1, 5), (3, 2)]);
}

#[test]
fn each_comparison_forgives_what_its_judge_does_however_the_answer_was_saved() {
    for (output, verdicts) in [
        ("  a\n8 9\n", "AC AC AC AC AC"),
        ("  a\n8 9", "PE AC AC AC AC"),
        ("  a\r\n8 9\r\n", "PE AC AC AC AC"),
        ("  a \n8 9\n", "PE WA AC AC AC"),
        ("  a \r\n8 9 ", "PE WA AC AC AC"),
        ("  a  \n8 9\n", "PE WA PE AC AC"),
        ("  a\t\n8 9\n", "PE WA PE AC AC"),
        ("a\n8 9\n", "PE WA PE AC AC"),
        ("  a\n\n8 9\n\n", "PE WA PE AC AC"),
        ("  a\n8 9\n\n\n", "PE WA AC AC AC"),
        ("  a\n \n8 9\n", "PE WA PE WA AC"),
        ("  a\n8\n9\n", "PE WA PE WA AC"),
        ("  a\n89\n", "PE WA PE WA WA"),
        ("  a\n8 9\n0\n", "WA WA WA WA WA"),
        ("\u{feff}  a\n8 9\n", "WA WA WA WA WA"),
        ("  a\n", "WA WA WA WA WA"),
        ("", "WA WA WA WA WA"),
    ] {
        for answer in ["  a\n8 9\n", "\u{feff}  a\r\n8 9\r\n", "  a\n8 9"] {
            let found = [Exact, Lines, TrailingSpace, Trimmed, Tokens]
                .map(|by| verdict(answer, output, by));
            assert_eq!(found.join(" "), verdicts, "{output:?} for {answer:?}");
        }
    }
    assert_eq!(verdict("\u{feff}", "", Exact), "AC");
}

#[test]
fn a_copy_of_the_answer_is_right_unless_uva_misses_its_final_line_break() {
    let folder = Scratch::for_test();
    for (text, is_finished) in [
        ("1\r\n2\r\n", true),
        ("\u{feff}1\n", true),
        ("\u{feff}", true),
        ("1\n\x1a", true),
        ("1\n2", false),
        ("\u{feff}1\r\n2\x1a", false),
    ] {
        let answer = folder.write("answer", text).unwrap();
        let output = File::open(&answer).unwrap();
        for comparison in [Exact, Lines, TrailingSpace, Trimmed, Tokens, FLOATS] {
            let difference = files(&answer, &output, comparison, false).unwrap();
            let found = difference
                .map(|difference| difference.is_presentation && difference.lacks_final_line_break);
            let wanted = (comparison == Exact && !is_finished).then_some(true);
            assert_eq!(found, wanted, "{text:?} by {comparison:?}");
        }
    }
}

#[test]
fn floats_may_be_off_by_an_absolute_or_a_relative_tolerance() {
    for (answer, output, expected) in [
        ("2e9", "2000000000.5", "AC"),
        ("x 0", "x 0.0000005", "AC"),
        ("0.1 7", "0.100001\n7.0", "AC"),
        ("0.1", "0.1000011", "WA"),
        ("1", "1.00001", "WA"),
        ("10", "1", "WA"),
        ("1 2", "1", "WA"),
        ("1", "nan", "WA"),
        ("inf", "1", "WA"),
        ("x", "y", "WA"),
    ] {
        assert_eq!(verdict(answer, output, FLOATS), expected, "{output}");
    }
}

#[test]
fn ignoring_case_is_comparing_in_ascii_lower_case() {
    let pieces = [
        "yes", "YES", "Yes", "É", "é", "1E3", "1e3", "1000", " ", "\n",
    ];
    for seed in 0..3000 {
        let mut random = TestRng::new(seed);
        let [answer, output] = [(); 2].map(|()| random.pieces(&pieces, 3).concat());
        let by = random.pick(&[Exact, Lines, TrailingSpace, Trimmed, Tokens, FLOATS]);
        let open = |text| Window::with_size(Cursor::new(text), 4);
        let found = code(compare(&mut open(&answer), &mut open(&output), by, true));
        let [answer, output] = [&answer, &output].map(|text| text.to_ascii_lowercase());
        assert_eq!(
            found,
            verdict(&answer, &output, by),
            "{answer:?} {output:?}"
        );
    }
}

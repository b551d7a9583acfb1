//! Guesses what a mistyped name was meant to be.

/// The known name that is a few edits away from `typed`, or else the shortest that contains it.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = letters(typed);
    let max_edits = (typed.len() / 3).max(1);
    let ranked = known.iter().filter_map(|&name| {
        let letters = letters(name);
        let is_part = typed.len() > 1 && letters.windows(typed.len()).any(|part| part == typed);
        let is_alike = typed.len().abs_diff(letters.len()) <= max_edits;
        let edits = (is_part || is_alike).then(|| distance(&typed, &letters))?;
        let is_typo = edits <= max_edits && edits < typed.len();
        (is_part || is_typo).then_some((edits, name))
    });
    ranked.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// Letter case and a flag's dashes make no difference.
fn letters(name: &str) -> Vec<char> {
    name.trim_start_matches('-')
        .to_lowercase()
        .chars()
        .collect()
}

/// The edit distance, in which swapping two neighbours is one edit.
fn distance(a: &[char], b: &[char]) -> usize {
    let mut table: Vec<_> = (0..=a.len())
        .map(|i| (i..=i + b.len()).collect::<Vec<_>>())
        .collect();
    for (i, j) in (1..=a.len()).flat_map(|i| (1..=b.len()).map(move |j| (i, j))) {
        let replaced = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
        table[i][j] = replaced.min(1 + table[i - 1][j].min(table[i][j - 1]));
        if i > 1 && j > 1 && a[i - 2..i] == [b[j - 1], b[j - 2]] {
            table[i][j] = table[i][j].min(1 + table[i - 2][j - 2]);
        }
    }
    table[a.len()][b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typos_and_parts_are_matched_but_other_words_are_not() {
        let known = [
            "test",
            "bundle",
            "uva340",
            "uva3400",
            "--jobs",
            "--judge",
            "--fail-fast",
        ];
        for (typed, meant) in [
            ("tset", Some("test")),
            ("bundel", Some("bundle")),
            ("UVa340", Some("uva340")),
            ("uva304", Some("uva340")),
            ("340", Some("uva340")),
            ("-jobs", Some("--jobs")),
            ("--job", Some("--jobs")),
            ("--failfast", Some("--fail-fast")),
            ("--fail", Some("--fail-fast")),
            ("submit", None),
            ("-x", None),
            ("--", None),
        ] {
            assert_eq!(nearest(typed, &known), meant, "{typed}");
        }
    }
}

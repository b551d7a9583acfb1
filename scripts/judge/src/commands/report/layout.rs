//! Fits sentences and tables to a narrow terminal.

use std::iter;

use crate::base::text;

pub const COLUMNS: usize = 80;

/// Breaks `line` at spaces into lines of at most `columns`. A longer word stays whole, because it may be a
/// path that the user wants to copy.
pub fn wrap(line: &str, columns: usize) -> Vec<String> {
    fill(line.split(' '), columns)
}

/// A sentence with its line break. One that is too wide is broken after a semicolon if possible, and its
/// further lines are indented.
pub fn paragraph(sentence: &str) -> String {
    if text::width(sentence) <= COLUMNS {
        return format!("{sentence}\n");
    }
    let clauses = sentence
        .split_inclusive("; ")
        .map(|clause| clause.strip_suffix(' ').unwrap_or(clause));
    let pieces: Vec<_> = clauses
        .flat_map(|clause| wrap(clause, COLUMNS - 2))
        .collect();
    fill(pieces.iter().map(String::as_str), COLUMNS - 2).join("\n  ") + "\n"
}

/// Joins `pieces` with spaces, and starts a new line for each that does not fit.
fn fill<'a>(pieces: impl Iterator<Item = &'a str>, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(last)
                if last.trim().is_empty() || text::width(last) + text::width(piece) < columns =>
            {
                last.extend([" ", piece]);
            }
            _ => lines.push(piece.to_owned()),
        }
    }
    lines
}

/// Lines up the columns of `rows`, the first of which has the headings. If that is too wide, each cell of
/// the `long_column` moves to a line of its own, under its row.
pub fn table(rows: &[Vec<String>], long_column: usize) -> String {
    let lines = aligned(rows);
    if lines.iter().all(|line| text::width(line) <= COLUMNS) {
        return lines.join("\n") + "\n";
    }
    let mut rows = rows.to_vec();
    let long_cells: Vec<_> = rows.iter_mut().map(|row| row.remove(long_column)).collect();
    table_with_lines(&rows, &long_cells[1..])
}

/// Lines up the columns of `rows`. Each but the first, which has the headings, gets one of `lines` under it.
pub fn table_with_lines(rows: &[Vec<String>], lines: &[String]) -> String {
    let mut rows = aligned(rows);
    for (row, line) in iter::zip(&mut rows[1..], lines) {
        *row += &format!("\n  {line}");
    }
    rows.join("\n") + "\n"
}

/// The width that a further column can have, if the table of `rows` is to fit.
pub fn room_beside(rows: &[Vec<String>]) -> usize {
    COLUMNS.saturating_sub(column_widths(rows).iter().sum())
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widths = column_widths(rows);
    let lines = rows.iter().map(|row| {
        let cells = iter::zip(row, &widths).map(|(cell, &width)| text::padded(cell, width));
        cells.collect::<String>().trim_end().to_owned()
    });
    lines.collect()
}

/// Each width includes the gap after its column.
fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let width = |column: usize| rows.iter().map(|row| text::width(&row[column]) + 2).max();
    (0..rows[0].len()).filter_map(width).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    #[test]
    fn wrapping_loses_nothing_and_overflows_only_for_a_single_word() {
        for seed in 0..500 {
            let line = TestRng::new(seed)
                .pieces(&["a", "한글", "word", " ", " "], 40)
                .concat();
            let lines = wrap(&line, 12);
            assert_eq!(lines.join(" "), line);
            assert!(lines
                .iter()
                .all(|wrapped| text::width(wrapped) <= 12 || !wrapped.trim_start().contains(' ')));
        }
    }
}

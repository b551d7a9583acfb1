//! Adds lines to a manifest, and leaves the rest as it was typed. This is no TOML parser: it sees only
//! `[table]` and `key =` at the starts of lines. Cargo has the last word on the result.

use std::ops::Range;

use crate::base::{bail, text, Result};

const BOM: &str = "\u{feff}";

pub struct Manifest {
    lines: Vec<String>,
    /// How the file was saved.
    mark: &'static str,
    line_end: &'static str,
}

impl Manifest {
    pub fn new(text: &str) -> Manifest {
        Manifest {
            lines: text
                .trim_start_matches(BOM)
                .lines()
                .map(str::to_owned)
                .collect(),
            mark: if text.starts_with(BOM) { BOM } else { "" },
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    pub fn text(&self) -> String {
        let Manifest {
            lines,
            mark,
            line_end,
        } = self;
        format!("{mark}{}{line_end}", lines.join(line_end))
    }

    /// Also as a table of its own, or as part of a dotted key.
    pub fn has(&self, table: &str, key: &str) -> bool {
        let wanted = format!("{table}.{key}.");
        self.keys()
            .any(|(header, key)| (header + &key).starts_with(&wanted))
    }

    /// `value` is TOML. A missing table is added at the end.
    pub fn set(&mut self, table: &str, key: &str, value: &str) -> Result {
        let line = format!("{key} = {value}");
        match (self.line_of(table, key), self.body_of(table)) {
            (Some(index), _) => self.lines[index] = line,
            (None, Some(body)) => self.lines.insert(body.end, line),
            _ if self.is_in_another_table(table) => {
                bail!("`{key}` can be added only if its table has the header [{table}]")
            }
            _ => self.append(&[format!("[{table}]"), line]),
        }
        Ok(())
    }

    /// After a blank line.
    pub fn append(&mut self, lines: &[String]) {
        if self.lines.last().is_some_and(|last| !last.is_empty()) {
            self.lines.push(String::new());
        }
        self.lines.extend_from_slice(lines);
    }

    /// Takes on `edited`, which is this manifest after `cargo new` has listed `member`. Cargo squeezes
    /// that onto its neighbour's line even where each member has its own, and forgets CRLF.
    pub fn take_member(&mut self, edited: &str, member: &str) {
        let mut lines = Manifest::new(edited).lines;
        let entry = format!("\"{member}\",");
        let squeezed = lines.windows(2).enumerate().find_map(|(index, pair)| {
            let (rest, comment) = pair[0].split_once(&entry)?;
            let rest = rest.trim_end();
            if !comment.trim_start().starts_with('#') && !comment.is_empty() {
                return None;
            }
            let is_entry =
                |line: &&str| line.trim_start().starts_with('"') && line.split('"').count() == 3;
            let neighbour = [rest, &pair[1]].into_iter().find(is_entry)?;
            let indent = &neighbour[..neighbour.len() - neighbour.trim_start().len()];
            (!rest.is_empty()).then(|| {
                (
                    index,
                    [rest.to_owned() + comment, format!("{indent}{entry}")],
                )
            })
        });
        if let Some((index, apart)) = squeezed {
            lines.splice(index..=index, apart);
        }
        self.lines = lines;
    }

    /// As an inline table, or in dotted keys. It cannot then have a header too.
    fn is_in_another_table(&self, table: &str) -> bool {
        let wanted = format!("{table}.");
        self.keys().any(|(header, key)| {
            header.len() < wanted.len() && (header + &key).starts_with(&wanted)
        })
    }

    /// Each key and the header above it, bare and with a dot at its end.
    fn keys(&self) -> impl Iterator<Item = (String, String)> + '_ {
        let bare = |name: &str| name.replace([' ', '\t', '"', '\'', '[', ']'], "") + ".";
        let mut header = String::new();
        (0..self.lines.len()).filter_map(move |index| {
            let code = self.code(index);
            if code.starts_with('[') {
                header = bare(code);
            }
            code.split_once('=')
                .map(|(key, _)| (header.clone(), bare(key)))
        })
    }

    /// A line without its comment.
    fn code(&self, index: usize) -> &str {
        self.lines[index]
            .split('#')
            .next()
            .unwrap_or_default()
            .trim()
    }

    fn line_of(&self, table: &str, key: &str) -> Option<usize> {
        self.body_of(table)?.find(|&index| {
            let own = self.lines[index].split(['=', '.']).next();
            own.is_some_and(|own| own.trim().trim_matches(['"', '\'']) == key)
        })
    }

    /// The lines after a table's header, up to its last key.
    fn body_of(&self, table: &str) -> Option<Range<usize>> {
        let code = |index| self.code(index);
        let header = format!("[{table}]");
        let start =
            1 + (0..self.lines.len()).find(|&index| code(index).replace(' ', "") == header)?;
        let body = (start..self.lines.len()).take_while(|&index| !code(index).starts_with('['));
        let last = body.filter(|&index| !code(index).is_empty()).last();
        Some(start..last.map_or(start, |last| last + 1))
    }
}

/// A TOML string on one line. What cannot be seen is spelled out, since Cargo hands it on to programs.
pub fn quoted(text: &str) -> String {
    let escaped = text::printable(text)
        .replace('\\', r"\\")
        .replace('"', "\\\"");
    format!("\"{escaped}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_lands_in_its_table_however_the_file_was_saved() {
        let before = "[a] # first\nx.workspace = true\ny = [\n  1,\n]\n\n# About b.\n[ b ]";
        let after =
            "[a] # first\nx = 1\ny = [\n  1,\n]\nz = 2\n\n# About b.\n[ b ]\nx = 3\n\n[c]\nx = 4\n";
        for save in [str::to_owned, |text: &str| {
            BOM.to_owned() + &text.replace('\n', "\r\n")
        }] {
            let mut manifest = Manifest::new(&save(before));
            assert!(manifest.has("a", "x") && !manifest.has("b", "x"));
            for (table, key, value) in [
                ("a", "x", "1"),
                ("a", "z", "2"),
                ("b", "x", "3"),
                ("c", "x", "4"),
            ] {
                manifest.set(table, key, value).unwrap();
            }
            assert_eq!(manifest.text(), save(after));
        }
    }

    #[test]
    fn a_table_without_a_header_is_seen_and_not_repeated() {
        for text in ["a.b.x = 1", "[a]\n'b' . x.y = 1", "[a.b.x]\ny = 1"] {
            let manifest = Manifest::new(text);
            assert!(
                manifest.has("a.b", "x") && !manifest.has("a.b", "y"),
                "{text}"
            );
        }
        for (text, is_open) in [
            ("a.b.x = 1", false),
            ("[a]\nb = { x = 1 }", false),
            ("[a]\nbc = 1\n[a.b.x]\ny = 1", true),
        ] {
            assert_eq!(
                Manifest::new(text).set("a.b", "z", "2").is_ok(),
                is_open,
                "{text}"
            );
        }
    }

    #[test]
    fn a_new_member_gets_a_line_only_where_the_others_have_one() {
        for (edited, expected) in [
            ("m = [/\t'a', 'n',/]/", "m = [/\t'a',/\t'n',/]/"),
            ("m = ['n',/  'z',/]/", "m = [/  'n',/  'z',/]/"),
            ("m = [/ 'a', 'n', # a/]/", "m = [/ 'a', # a/ 'n',/]/"),
            ("m = ['a', 'n']/", "m = ['a', 'n']/"),
            ("m = [/  'a', 'b', 'n',/]/", "m = [/  'a', 'b', 'n',/]/"),
            (
                "m = [/  'a',/  'n',/  'z',/]/",
                "m = [/  'a',/  'n',/  'z',/]/",
            ),
        ] {
            let spelled = |text: &str, end| text.replace('/', end).replace('\'', "\"");
            let mut manifest = Manifest::new("m = []\r\n");
            manifest.take_member(&spelled(edited, "\n"), "n");
            assert_eq!(manifest.text(), spelled(expected, "\r\n"));
        }
    }
}

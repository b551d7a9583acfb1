//! Adds and removes lines of a manifest, and leaves the rest as it was typed. This is no TOML parser: it
//! sees only `[table]` and `key =` at the starts of lines, and Cargo has the last word on the result.
//!
//! `cargo add` would drop CRLF and a BOM, pin the version of a path dependency, and turn to a registry.

mod lists;

use std::fs;
use std::path::Path;

use crate::base::text::{self, BOM};
use crate::base::{bail, At, Json, Result};

pub struct Manifest {
    lines: Vec<String>,
    bom: &'static str,
    line_end: &'static str,
}

/// A line that is neither blank nor a comment. Its names have no quotes or spaces, and end with a dot.
struct CodeLine {
    index: usize,
    /// The header of the table that the line is in, as in `package.metadata.`.
    header: String,
    /// The key's full name, as in `package.metadata.judge.`. It is empty if the line sets no key.
    key: String,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Manifest> {
        Ok(Manifest::new(&fs::read_to_string(path).at(path)?))
    }

    pub fn new(text: &str) -> Manifest {
        Manifest {
            lines: text
                .trim_start_matches(BOM)
                .lines()
                .map(str::to_owned)
                .collect(),
            bom: if text.starts_with(BOM) { BOM } else { "" },
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    pub fn text(&self) -> String {
        [self.bom, &self.lines.join(self.line_end), self.line_end].concat()
    }

    /// Whether `table` has `key`, be that as a plain key, as part of a dotted one, or as a table.
    pub fn has(&self, table: &str, key: &str) -> bool {
        self.code_lines()
            .any(|line| line.key.starts_with(&format!("{table}.{key}.")))
    }

    pub fn has_table(&self, table: &str) -> bool {
        !self.text_of(table).is_empty()
    }

    /// The lines that make up `table`, with the tables within it.
    pub fn text_of(&self, table: &str) -> String {
        let name = format!("{table}.");
        let own = self
            .code_lines()
            .filter(|line| line.header.starts_with(&name) || line.key.starts_with(&name));
        own.flat_map(|line| [&self.lines[line.index], "\n"])
            .collect()
    }

    /// Removes a table that has a header, and the blank lines after it.
    pub fn remove_table(&mut self, table: &str) {
        let header = format!("{table}.");
        let Some(start) = self.code_lines().find(|line| line.header == header) else {
            return;
        };
        let next = self
            .code_lines()
            .find(|line| line.index > start.index && line.header != header);
        self.lines
            .drain(start.index..next.map_or(self.lines.len(), |line| line.index));
        self.lines.pop_if(|last| last.is_empty());
    }

    /// Removes the line that sets `key`, or a part of it.
    pub fn remove_key(&mut self, table: &str, key: &str) {
        let name = format!("{table}.{key}.");
        let found = self.code_lines().find(|line| line.key.starts_with(&name));
        if let Some(index) = found.map(|line| line.index) {
            self.lines.remove(index);
        }
    }

    /// Sets `key` to `value`, which is TOML. A missing table is added at the end.
    pub fn set(&mut self, table: &str, key: &str, value: &str) -> Result {
        let (text, header) = (format!("{key} = {value}"), format!("{table}."));
        let body: Vec<_> = self
            .code_lines()
            .filter(|line| line.header == header)
            .collect();
        let old = body
            .iter()
            .find(|line| line.key.starts_with(&format!("{header}{key}.")));
        // A table that is inline, or written in dotted keys, cannot have a header too.
        let is_inline =
            |line: CodeLine| line.header.len() < header.len() && line.key.starts_with(&header);
        match (old, body.last()) {
            (Some(old), _) => self.lines[old.index] = text,
            (None, Some(last)) => self.lines.insert(last.index + 1, text),
            _ if self.code_lines().any(is_inline) => {
                bail!("`{key}` can be added only if its table has the header [{table}]")
            }
            _ => self.append(&[format!("[{table}]"), text]),
        }
        Ok(())
    }

    /// Adds `lines` at the end, after a blank line.
    pub fn append(&mut self, lines: &[String]) {
        if self.lines.last().is_some_and(|last| !last.is_empty()) {
            self.lines.push(String::new());
        }
        self.lines.extend_from_slice(lines);
    }

    /// Adopts `edited`, which is this manifest after `cargo new` has listed `member`. Cargo squeezes
    /// the member onto its neighbour's line even where each has its own, and forgets CRLF.
    pub fn adopt_new_member(&mut self, edited: &str, member: &str) {
        self.lines = Manifest::new(edited).lines;
        let entry = format!("\"{member}\",");
        let is_lone_member =
            |line: &&str| line.trim().starts_with('"') && line.split('"').count() == 3;
        let squeezed = self.lines.windows(2).enumerate().find_map(|(index, pair)| {
            let (rest, comment) = pair[0].split_once(&entry)?;
            let rest = rest.trim_end();
            let neighbour = [rest, &pair[1]].into_iter().find(is_lone_member)?;
            let indent = &neighbour[..neighbour.find('"')?];
            let apart = [rest.to_owned() + comment, format!("{indent}{entry}")];
            let is_last = comment.is_empty() || comment.trim_start().starts_with('#');
            (is_last && !rest.is_empty()).then_some((index, apart))
        });
        if let Some((index, apart)) = squeezed {
            self.lines.splice(index..=index, apart);
        }
    }

    fn code_lines(&self) -> impl Iterator<Item = CodeLine> + '_ {
        let bare = |name: &str| name.replace([' ', '\t', '"', '\'', '[', ']'], "") + ".";
        let mut header = String::new();
        self.lines
            .iter()
            .enumerate()
            .filter_map(move |(index, line)| {
                let code = line.split('#').next()?.trim();
                if code.starts_with('[') {
                    header = bare(code);
                }
                let key = code
                    .split_once('=')
                    .map(|parts| header.clone() + &bare(parts.0));
                let (header, key) = (header.clone(), key.unwrap_or_default());
                (!code.is_empty()).then_some(CodeLine { index, header, key })
            })
    }
}

/// Makes a TOML string on one line. Invisible characters are spelled out, as Cargo passes them on.
pub fn quoted(text: &str) -> String {
    let escaped = text::printable(text).replace('\\', r"\\");
    format!("\"{}\"", escaped.replace('"', "\\\""))
}

/// Like [`quoted`], but every character is kept, as a path needs. A string in JSON is one in TOML too.
pub fn quoted_exactly(text: impl ToString) -> String {
    Json::String(text.to_string()).to_string()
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
            for ((table, key), value) in [("a", "x"), ("a", "z"), ("b", "x"), ("c", "x")]
                .iter()
                .zip(1..)
            {
                manifest.set(table, key, &value.to_string()).unwrap();
            }
            assert_eq!(manifest.text(), save(after));
        }
    }

    #[test]
    fn a_table_without_a_header_is_seen_and_not_repeated() {
        for text in ["a.b.x = 1", "[a]\n'b' . x.y = 1", "[a.b.x]\ny = 1"] {
            let manifest = Manifest::new(text);
            let has = |key| manifest.has("a.b", key);
            assert!(has("x") && !has("y"), "{text}");
        }
        for (text, is_open) in [
            ("a.b.x = 1", false),
            ("[a]\nb = { x = 1 }", false),
            ("[a]\nbc = 1\n[a.b.x]\ny = 1", true),
        ] {
            let result = Manifest::new(text).set("a.b", "z", "2");
            assert_eq!(result.is_ok(), is_open, "{text}");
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
            manifest.adopt_new_member(&spelled(edited, "\n"), "n");
            assert_eq!(manifest.text(), spelled(expected, "\r\n"));
        }
    }
}

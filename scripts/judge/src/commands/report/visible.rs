//! Shows part of a line of output with nothing in it hidden, cut to fit a screen.

use crate::base::text;
use crate::commands::console::{Palette, Style};

/// The columns that are left of eighty, after a row's label.
pub const WIDTH: usize = 60;

const SPACE: char = '·';
const LINE_BREAK: char = '↵';
const CUT: char = '…';

/// Makes `text` safe to show, and keeps as much of its start as fits in `columns`.
pub fn cut(text: impl AsRef<[u8]>, columns: usize) -> String {
    Visible::prose(text.as_ref()).start(columns).text()
}

/// The symbol that is shown for each character.
pub struct Visible(Vec<String>);

impl Visible {
    /// Shows spaces and line breaks as marks, for text that is compared.
    pub fn new(bytes: &[u8]) -> Visible {
        let symbols = text::characters(bytes).map(|character| match character {
            Ok(' ') => SPACE.into(),
            Ok('\n') => LINE_BREAK.into(),
            Ok(mark @ (SPACE | LINE_BREAK)) => mark.escape_unicode().to_string(),
            _ => text::escape(character),
        });
        Visible(symbols.collect())
    }

    /// Leaves spaces and tabs blank, for text that is only read.
    pub fn prose(bytes: &[u8]) -> Visible {
        let symbols = text::characters(bytes).map(|character| match character {
            Ok('\t') => "    ".to_owned(),
            _ => text::escape(character),
        });
        Visible(symbols.collect())
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|symbol| text::width(symbol)).sum()
    }

    /// Keeps the start of a text that is wider than `columns`.
    pub fn start(mut self, columns: usize) -> Visible {
        if self.width() > columns {
            let mut used = 1;
            self.0.retain(|symbol| {
                used += text::width(symbol);
                used <= columns
            });
            self.0.push(CUT.into());
        }
        self
    }

    /// Keeps the end of a text that is wider than `columns`.
    pub fn end(self, columns: usize) -> Visible {
        self.reversed().start(columns).reversed()
    }

    pub fn text(&self) -> String {
        self.0.concat()
    }

    /// The text with its marks in a faint colour.
    pub fn painted(&self, palette: Palette) -> String {
        let is_mark = |symbol: &String| symbol.starts_with([SPACE, LINE_BREAK, CUT]);
        let runs = self.0.chunk_by(|a, b| is_mark(a) == is_mark(b));
        let painted = runs.map(|run| {
            if is_mark(&run[0]) {
                palette.paint(Style::Faint, &run.concat())
            } else {
                run.concat()
            }
        });
        painted.collect()
    }

    fn reversed(mut self) -> Visible {
        self.0.reverse();
        self
    }
}

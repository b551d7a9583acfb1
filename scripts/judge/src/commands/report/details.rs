//! The lines under a case's heading: sentences, and rows of a label and a text.

use super::layout::{self, COLUMNS};
use super::visible::WIDTH;
use crate::base::text;
use crate::commands::console::{Palette, Style};

const INDENT: &str = "       ";
const LABEL_WIDTH: usize = 10;

pub struct Details {
    pub palette: Palette,
    pub text: String,
}

impl Details {
    pub fn new(palette: Palette) -> Details {
        let text = String::new();
        Details { palette, text }
    }

    pub fn sentence(&mut self, sentence: &str) {
        for line in layout::wrap(sentence, COLUMNS - INDENT.len()) {
            self.text += &format!("{INDENT}{line}\n");
        }
    }

    /// Adds a row whose `content` is at most [`WIDTH`] columns wide.
    pub fn row(&mut self, label: &str, content: &str) {
        let label = self.faint(&text::padded(label, LABEL_WIDTH));
        self.text += format!("{INDENT}{label}  {content}").trim_end();
        self.text.push('\n');
    }

    /// Adds a row for each of `contents`. Only the first row gets the label.
    pub fn rows(&mut self, mut label: &str, contents: impl IntoIterator<Item = impl AsRef<str>>) {
        for content in contents {
            self.row(std::mem::take(&mut label), content.as_ref());
        }
    }

    /// Like [`rows`](Self::rows), but breaks the `sentences` that are too wide.
    pub fn wrapped_rows(&mut self, label: &str, sentences: impl IntoIterator<Item = String>) {
        self.rows(
            label,
            sentences
                .into_iter()
                .flat_map(|sentence| layout::wrap(&sentence, WIDTH)),
        );
    }

    /// Adds a command or a path. It is never broken, so that it can be copied, and a long one is indented
    /// less.
    pub fn unbroken_row(&mut self, label: &str, content: &str) {
        if text::width(content) <= WIDTH {
            self.row(label, content)
        } else {
            self.text += &format!("  {}  {content}\n", self.faint(label))
        }
    }

    /// Adds lines that must be shown whole. If any is too wide for a row, all start at the left edge.
    pub fn block(&mut self, label: &str, lines: &[String]) {
        if lines.iter().all(|line| text::width(line) <= WIDTH) {
            return self.rows(label, lines);
        }
        self.text += &format!("{INDENT}{}\n{}\n", self.faint(label), lines.join("\n"));
    }

    fn faint(&self, label: &str) -> String {
        self.palette.paint(Style::Faint, label)
    }
}

//! The lines under a case's heading: sentences, and rows of a label and a text.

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
        self.text += &format!("{INDENT}{sentence}\n");
    }

    pub fn row(&mut self, label: &str, content: &str) {
        let label = self
            .palette
            .paint(Style::Faint, &text::padded(label, LABEL_WIDTH));
        self.sentence(format!("{label}  {content}").trim_end());
    }

    /// Adds a row for each of `contents`. Only the first row gets the label.
    pub fn rows(&mut self, mut label: &str, contents: impl IntoIterator<Item = impl AsRef<str>>) {
        for content in contents {
            self.row(std::mem::take(&mut label), content.as_ref());
        }
    }
}

//! Text that is put together from the user's files, and knows where each line came from.

use std::fmt::{self, Display};
use std::sync::Arc;

/// A line in one of the user's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Default)]
pub struct Listing {
    text: String,
    /// For each finished line, where it came from.
    places: Vec<Option<Place>>,
    /// The same for the line that is being written.
    open_line: Option<Place>,
}

impl Listing {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds text that starts at `place`, or that the tool made up.
    pub fn push(&mut self, text: &str, place: Option<&Place>) {
        for (offset, line) in text.split_inclusive('\n').enumerate() {
            if let (None, Some(place), false) = (&self.open_line, place, line.trim().is_empty()) {
                self.open_line = Some(Place {
                    file: place.file.clone(),
                    line: place.line + offset,
                });
            }
            if line.ends_with('\n') {
                self.places.push(self.open_line.take());
            }
        }
        self.text += text;
    }

    pub fn append(&mut self, other: &Listing) {
        for (index, line) in other.text.split_inclusive('\n').enumerate() {
            self.push(line, other.place(index + 1));
        }
    }

    /// Where a line came from. The first is line 1.
    pub fn place(&self, line: usize) -> Option<&Place> {
        self.places
            .get(line.checked_sub(1)?)
            .unwrap_or(&self.open_line)
            .as_ref()
    }
}

/// A source file as its compiler sees it: without a byte-order mark, and with LF for CRLF.
pub fn normalize(source: &str) -> String {
    source.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

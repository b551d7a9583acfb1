//! Text that is put together from the user's files, and knows where each line came from.

use std::fmt::{self, Display};
use std::sync::Arc;

/// A line in one of the user's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub file: Arc<str>,
    pub line: usize,
}

impl Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Default)]
pub struct Listing {
    text: String,
    /// For each finished line, where it came from.
    locations: Vec<Option<Location>>,
    /// Where the line that is being written came from.
    open_line: Option<Location>,
}

impl Listing {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds text that starts at `location`, or that the tool generated.
    pub fn push(&mut self, text: &str, location: Option<&Location>) {
        for (offset, line) in text.split_inclusive('\n').enumerate() {
            if let (None, Some(location), false) =
                (&self.open_line, location, line.trim().is_empty())
            {
                let (file, line) = (location.file.clone(), location.line + offset);
                self.open_line = Some(Location { file, line });
            }
            if line.ends_with('\n') {
                self.locations.push(self.open_line.take());
            }
        }
        self.text += text;
    }

    pub fn append(&mut self, other: &Listing) {
        for (index, line) in other.text.split_inclusive('\n').enumerate() {
            self.push(line, other.location(index + 1));
        }
    }

    /// Where a line came from. The first is line 1.
    pub fn location(&self, line: usize) -> Option<&Location> {
        let finished = self.locations.get(line.checked_sub(1)?);
        finished.unwrap_or(&self.open_line).as_ref()
    }
}

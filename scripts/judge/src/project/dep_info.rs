//! Reads the rules for `make` in which Cargo, rustc and the C compiler list what went into an output.
//!
//! ```text
//! main: src/main.rs my\ library/src/lib.rs
//! # env-dep:LOCAL=1
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::text;

#[derive(Debug, Default, PartialEq)]
pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// The variables that were set when the source read them. Only rustc lists these.
    pub variables: Vec<String>,
}

impl DepInfo {
    /// A compiler that has failed may have written no file, which reads as an empty one.
    pub fn read(file: &Path) -> DepInfo {
        DepInfo::parse(&String::from_utf8_lossy(
            &fs::read(file).unwrap_or_default(),
        ))
    }

    fn parse(text: &str) -> DepInfo {
        // No path has a zero byte, so that can stand for an escaped space while the words are split.
        let text = text::normalize(text)
            .replace("\\\n", " ")
            .replace("\\ ", "\0");
        let unescape = |word: &str| {
            word.replace('\0', " ")
                .replace("\\#", "#")
                .replace("$$", "$")
                .into()
        };
        let (_, files) = text
            .lines()
            .next()
            .and_then(|rule| rule.split_once(": "))
            .unwrap_or_default();
        let settings = text
            .lines()
            .filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='));
        DepInfo {
            files: files.split_ascii_whitespace().map(unescape).collect(),
            variables: settings.map(|(name, _)| name.to_owned()).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_read() {
        let text = "a\\ b: x\\ y.c \\\n $$\\#.h\n\nx\\ y.c:\n# env-dep:UNSET\n# env-dep:SET=1\n";
        let expected = DepInfo {
            files: vec!["x y.c".into(), "$#.h".into()],
            variables: vec!["SET".into()],
        };
        assert_eq!(DepInfo::parse(text), expected);
    }
}

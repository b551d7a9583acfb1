//! Where a manifest says that a dependency comes from.

use std::path::PathBuf;

use crate::base::Json;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Folder(PathBuf),
    Git {
        url: String,
        /// `branch`, `tag` or `rev`, and its value.
        reference: Option<(String, String)>,
    },
    Registry,
}

impl Origin {
    /// From an entry of a package's `dependencies` in the output of `cargo metadata`.
    pub fn of(dependency: &Json) -> Origin {
        let git = dependency["source"]
            .as_str()
            .and_then(|source| source.strip_prefix("git+"));
        match (dependency["path"].as_str(), git) {
            (Some(path), _) => Origin::Folder(path.into()),
            (None, Some(source)) => {
                let (url, query) = source.split_once('?').unwrap_or((source, ""));
                let reference = query.split_once('=');
                Origin::Git {
                    url: url.to_owned(),
                    reference: reference.map(|(key, value)| (key.to_owned(), unescape(value))),
                }
            }
            (None, None) => Origin::Registry,
        }
    }
}

/// Undoes a URL's `%2F`.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let code = piece
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(code.unwrap_or(b'%'));
        bytes.extend(piece.bytes().skip(if code.is_some() { 2 } else { 0 }));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

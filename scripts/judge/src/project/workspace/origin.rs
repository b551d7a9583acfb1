//! Where a manifest says that a dependency comes from.

use std::path::{Path, PathBuf};

use crate::base::{relative_path, with_slashes, Json};
use crate::project::manifest::quoted_exactly;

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
    /// Reads an entry of a package's `dependencies` in the output of `cargo metadata`.
    pub fn of(dependency: &Json) -> Origin {
        let source = dependency["source"].as_str().unwrap_or_default();
        match (dependency["path"].as_str(), source.strip_prefix("git+")) {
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

    /// The value of a dependency with this origin, in the manifest in `folder`.
    pub fn inline_table(&self, folder: &Path) -> String {
        format!("{{ {} }}", self.keys(folder).join(", "))
    }

    /// The keys that give this origin in the manifest in `folder`, each as `key = value`.
    pub fn keys(&self, folder: &Path) -> Vec<String> {
        let key = |name: &str, value: &str| format!("{name} = {}", quoted_exactly(value));
        match self {
            Origin::Folder(own) => vec![key("path", &with_slashes(relative_path(folder, own)))],
            Origin::Git { url, reference } => {
                let reference = reference.iter().map(|(name, value)| key(name, value));
                [key("git", url)].into_iter().chain(reference).collect()
            }
            Origin::Registry => Vec::new(),
        }
    }
}

/// Decodes a URL's escapes, such as `%2F`.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let code = u8::from_str_radix(piece.get(..2).unwrap_or_default(), 16).ok();
        bytes.push(code.unwrap_or(b'%'));
        bytes.extend(piece.bytes().skip(if code.is_some() { 2 } else { 0 }));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

//! Finds the legal notices that must go with a library's code.

use std::collections::HashSet;
use std::fs;

use super::tokens::{self, Token};
use crate::base::text;
use crate::project::Package;

/// How the names of the files that hold a package's notices start, in upper case.
const NOTICE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
/// A line that has one of these is part of a licence's own text, and names no holder.
const BOILERPLATE: [&str; 3] = ["yyyy", "<year>", "Copyright and Related Rights"];

/// The comments that introduce a downloaded package: its name, version and licence, and the
/// copyright lines of its licence files.
pub fn heading(package: &Package) -> String {
    if !package.is_downloaded {
        return String::new();
    }
    let license = package.license.as_deref().unwrap_or("see the package");
    let mut lines = vec![format!(
        "{} {}, licence: {license}",
        package.name, package.version
    )];
    let entries = fs::read_dir(&package.folder)
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| {
            let name = entry.file_name().to_string_lossy().to_uppercase();
            NOTICE_FILES.iter().any(|start| name.starts_with(start))
        })
        .collect();
    files.sort_by_key(fs::DirEntry::file_name);
    for contents in files.iter().flat_map(|file| fs::read(file.path())) {
        for line in text::normalize(&String::from_utf8_lossy(&contents)).lines() {
            let line = line.trim();
            if names_holder(line) && !lines.iter().any(|known| known == line) {
                lines.push(line.to_owned());
            }
        }
    }
    lines.iter().map(|line| as_comment(line)).collect()
}

/// The notices among the comments in a token's space, each ended by a line break.
pub fn in_comments(space: &str) -> String {
    let (docs, plain): (Vec<&str>, Vec<&str>) =
        tokens::comments(space).partition(|comment| tokens::is_doc_comment(comment));
    let plain: String = plain.iter().flat_map(|comment| [comment, "\n"]).collect();
    let lower_case = plain.to_lowercase();
    let is_legal = ["copyright", "licen", "©"]
        .iter()
        .any(|word| lower_case.contains(word));
    // Documentation can be long, so only the lines that name a holder are taken from it.
    let doc_lines = docs
        .iter()
        .flat_map(|doc| doc.lines())
        .map(|line| line.trim_matches(['/', '*', '!', ' ']));
    let holders: String = doc_lines
        .filter(|line| names_holder(line))
        .map(as_comment)
        .collect();
    if is_legal {
        plain + &holders
    } else {
        holders
    }
}

/// Leaves only the first of a library's equal notices, since most repeat theirs in every file.
pub fn drop_repeats(library: &mut [Token], seen: &mut HashSet<String>) {
    for token in library {
        let notice = token.space.trim();
        if !notice.is_empty() && !seen.insert(notice.to_owned()) {
            token.space.drain(..token.space.trim_end().len());
        }
        drop_repeats(&mut token.inner, seen);
    }
}

fn names_holder(line: &str) -> bool {
    let starts = ["Copyright ", "Copyright:", "COPYRIGHT (", "©"];
    starts.iter().any(|start| line.starts_with(start))
        && !BOILERPLATE.iter().any(|phrase| line.contains(phrase))
}

/// Control characters are escaped, so that no text can end the comment.
fn as_comment(line: &str) -> String {
    format!("// {}\n", text::printable(line))
}

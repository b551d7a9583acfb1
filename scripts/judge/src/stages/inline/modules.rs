//! Replaces each `mod name;` by its file, found as rustc finds it.

use std::fs;
use std::path::{Path, PathBuf};

use super::Unit;
use crate::base::error::{bail, At, Result};
use crate::base::tokens::{self, Kind, Token};

/// Deeper than this, a `#[path]` must be leading in a circle.
const DEEPEST: usize = 64;

/// Where the module being read looks for its children.
struct Scope<'a> {
    unit: &'a Unit<'a>,
    file: &'a Path,
    /// Holds `name.rs` or `name/mod.rs`.
    folder: PathBuf,
    /// What a `#[path]` is relative to.
    path_base: PathBuf,
    depth: usize,
}

/// All of a crate's source as one list of tokens.
pub fn load_crate(unit: &Unit) -> Result<Vec<Token>> {
    let root = &unit.target.source;
    load_file(unit, root, parent(root), 0)
}

/// Turns a file's tokens into the inside of braces that open on a line indented by `margin`.
pub fn make_block(body: &mut [Token], margin: &str) {
    if let Some(first) = body.first_mut() {
        first.space = format!("\n{}", first.space.trim_start());
    }
    indent(body, &format!("{margin}    "));
    if let Some(end) = body.last_mut() {
        end.space = format!("{}\n{margin}", end.space.trim_end());
        end.text = "}".to_owned();
    }
}

/// Drops indentation, empty lines and comments, but no legal notice. They would be half of a library's
/// text, and some sites take only 64 KB.
pub fn compact(tokens: &mut [Token]) {
    for token in tokens {
        let space = token.space.to_lowercase();
        if space.contains('\n') && !space.contains("copyright") && !space.contains("licen") {
            token.space = "\n".to_owned();
        }
        compact(&mut token.inner);
    }
}

fn load_file(unit: &Unit, file: &Path, folder: PathBuf, depth: usize) -> Result<Vec<Token>> {
    if depth > DEEPEST {
        bail!(
            "{}: modules are nested more than {DEEPEST} deep",
            file.display()
        );
    }
    let mut tokens = tokens::parse(&fs::read_to_string(file).at(file)?).at(file)?;
    unit.adapt(&mut tokens).at(file)?;
    Scope {
        unit,
        file,
        folder,
        path_base: parent(file),
        depth,
    }
    .expand(&mut tokens)?;
    Ok(tokens)
}

impl Scope<'_> {
    fn expand(&self, tokens: &mut [Token]) -> Result {
        for place in 0..tokens.len() {
            let (before, [token, ..]) = tokens.split_at_mut(place) else {
                break;
            };
            match &*before {
                [attributes @ .., keyword, name]
                    if keyword.is("mod") && name.kind == Kind::Word =>
                {
                    let path = path_attribute(attributes).at(self.file)?;
                    let path = path.map(|path| self.path_base.join(path));
                    self.expand_module(name, path, token, &margin(before))?;
                }
                _ => self.expand(&mut token.inner)?,
            }
        }
        Ok(())
    }

    /// `body` is the module's `;` or its braces.
    fn expand_module(
        &self,
        name: &Token,
        path: Option<PathBuf>,
        body: &mut Token,
        margin: &str,
    ) -> Result {
        let folder = self.folder.join(name.text.trim_start_matches("r#"));
        if !body.is(";") {
            let folder = path.unwrap_or(folder);
            return Scope {
                path_base: folder.clone(),
                folder,
                ..*self
            }
            .expand(&mut body.inner);
        }
        let (file, folder) = match path {
            Some(path) => (path.clone(), parent(&path)),
            None => (self.find_file(name, &folder)?, folder),
        };
        body.inner = load_file(self.unit, &file, folder, self.depth + 1)?;
        make_block(&mut body.inner, margin);
        (body.kind, body.text) = (Kind::Group, "{".to_owned());
        body.space.push(' ');
        Ok(())
    }

    fn find_file(&self, name: &Token, folder: &Path) -> Result<PathBuf> {
        let (flat, nested) = (folder.with_extension("rs"), folder.join("mod.rs"));
        match (flat.is_file(), nested.is_file()) {
            (true, false) => Ok(flat),
            (false, true) => Ok(nested),
            _ => bail!(
                "{}: line {}: the module `{}` needs exactly one of {} and {}",
                self.file.display(),
                name.line,
                name.text,
                flat.display(),
                nested.display()
            ),
        }
    }
}

/// The `#[path = "..."]` among the attributes and visibility that end `before`.
fn path_attribute(before: &[Token]) -> Result<Option<&str>> {
    let is_prefix = |token: &&Token| ["#", "[", "pub", "("].contains(&token.text.as_str());
    for token in before.iter().rev().take_while(is_prefix) {
        match &token.inner[..] {
            [key, _equals, path, _end] if key.is("path") && path.plain_string().is_some() => {
                return Ok(path.plain_string())
            }
            other if sets_path(other) => bail!(
                "line {}: only a plain `#[path = \"...\"]` can be inlined",
                token.line
            ),
            _ => {}
        }
    }
    Ok(None)
}

fn sets_path(attribute: &[Token]) -> bool {
    attribute
        .windows(2)
        .any(|pair| pair[0].is("path") && pair[1].is("=") || sets_path(&pair[0].inner))
}

/// The indentation of the line on which `before` ends.
fn margin(before: &[Token]) -> String {
    let line = before
        .iter()
        .rev()
        .find_map(|token| token.space.rsplit_once('\n'));
    line.map_or("", |(_, start)| start)
        .chars()
        .take_while(|c| c.is_whitespace())
        .collect()
}

/// Only the space between tokens moves, so a literal over several lines keeps its text.
fn indent(tokens: &mut [Token], margin: &str) {
    for token in tokens {
        let indented = token.space.replace('\n', &format!("\n{margin}"));
        token.space = indented.replace(&format!("\n{margin}\n"), "\n\n");
        indent(&mut token.inner, margin);
    }
}

fn parent(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).to_owned()
}

//! Finds the names that a piece of code could refer to. It may find too many, but never too few.

use std::collections::{BTreeSet, HashMap};

use super::compiled::SWITCHES;
use super::imports::{self, Import};
use crate::bundle::inline::conditions::NEVER_SET;
use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::{Token, TokenKind};

/// What a path can refer to, by where it stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A lone word that is not called, which is most often a variable.
    Word,
    /// A lone word in a macro's input.
    Argument,
    /// A call, or a path of several segments.
    Path,
    /// The name of a macro or of an attribute.
    Macro,
    /// An import, which brings whatever has its name.
    Import,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path<'a> {
    pub segments: Vec<&'a str>,
    pub role: Role,
}

#[derive(Default)]
pub struct Mentions<'a> {
    pub paths: BTreeSet<Path<'a>>,
    /// The words after `.` or `::`, which can name methods and other associated items.
    pub members: Vec<&'a str>,
    /// The functions, types and constants that the code declares, at any depth.
    pub declared: Vec<&'a str>,
    /// The structs, enums and traits among them.
    pub declared_types: BTreeSet<&'a str>,
    /// The imports within the code.
    pub imports: Vec<Import<'a>>,
    /// Whether a macro uses an argument as a member, a module or a macro, as in `self.$method()`.
    pub has_open_names: bool,
    /// Whether the code declares a module, from which `super` means the code's own module.
    pub has_module: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    MacroInput,
    Attribute,
}

impl<'a> Mentions<'a> {
    pub fn add(&mut self, tokens: &'a [Token]) {
        self.scan(tokens, Context::Code);
    }

    /// The paths, and also each that starts with an import of the code's own, written out in full.
    pub fn full_paths(&self) -> Vec<Path<'a>> {
        let mut imported: HashMap<&str, BTreeSet<&[&'a str]>> = HashMap::new();
        for import in &self.imports {
            imported
                .entry(import.name)
                .or_default()
                .insert(&import.path);
        }
        let mut paths: Vec<_> = self.paths.iter().cloned().collect();
        for path in &self.paths {
            for start in imported.get(path.segments[0]).into_iter().flatten() {
                let segments = [start, &path.segments[1..]].concat();
                paths.push(Path {
                    segments,
                    role: Role::Import,
                });
            }
        }
        paths
    }

    /// The words in the input of macros.
    pub fn arguments(&self) -> impl Iterator<Item = &'a str> + '_ {
        let paths = self.paths.iter().filter(|path| path.role == Role::Argument);
        paths.map(|path| path.segments[0])
    }

    fn scan(&mut self, tokens: &'a [Token], context: Context) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let before = &tokens[..index];
            index += 1;
            match token.kind {
                TokenKind::Word if token.is("use") => self.add_imports(&tokens[index..]),
                TokenKind::Word => index += self.add_word(before, &tokens[index - 1..], context),
                TokenKind::Quoted if context == Context::MacroInput => {
                    self.add_captures(&token.text)
                }
                TokenKind::Group => {
                    let inner = match before {
                        [.., hash] if hash.is("#") => Context::Attribute,
                        _ if syntax::macro_name(before).is_some() => Context::Code,
                        _ if syntax::is_macro_text(before) => Context::MacroInput,
                        _ => context,
                    };
                    self.scan(&token.inner, inner);
                }
                _ => {}
            }
        }
    }

    fn add_imports(&mut self, tree: &'a [Token]) {
        for import in imports::parse(tree)
            .into_iter()
            .filter(|import| !import.path.is_empty())
        {
            let segments = import.path.clone();
            self.paths.insert(Path {
                segments,
                role: Role::Import,
            });
            self.imports.push(import);
        }
    }

    /// Adds the word that starts `rest`. Returns how many more tokens its path has.
    fn add_word(&mut self, before: &[Token], rest: &'a [Token], context: Context) -> usize {
        let (word, next) = (rest[0].identifier(), text_at(rest, 1));
        let previous = |back: usize| text_at(before, before.len().wrapping_sub(back));
        self.has_module |= word == "mod";
        match previous(1) {
            _ if !word.starts_with(|first: char| first.is_alphabetic() || first == '_') => {}
            "$" if word != "crate" => {
                self.has_open_names |=
                    [".", "::", "fn"].contains(&previous(2)) || ["::", "!"].contains(&next);
            }
            // A word after one point is a field, unless it is called.
            "." if previous(2) != "." => self
                .members
                .extend(["(", "::", "$"].contains(&next).then_some(word)),
            "::" => self.members.push(word),
            // A macro's variable may be named like a keyword, as in `$trait for`.
            _ if previous(2) == "$" => return self.add_path(rest, context),
            "fn" | "type" => self.declared.push(word),
            "struct" | "enum" | "trait" => {
                self.declared.push(word);
                self.declared_types.insert(word);
            }
            "const" if next == ":" => self.declared.push(word),
            _ => return self.add_path(rest, context),
        }
        0
    }

    fn add_path(&mut self, tokens: &'a [Token], context: Context) -> usize {
        let (mut segments, mut last) = (vec![tokens[0].identifier()], 0);
        while let [colons, word, ..] = &tokens[last + 1..] {
            if !colons.is("::") || word.kind != TokenKind::Word {
                break;
            }
            segments.push(word.identifier());
            last += 2;
        }
        self.members.extend(&segments[1..]);
        let role = match (text_at(tokens, last + 1), context) {
            (_, Context::Attribute) => Role::Macro,
            ("!", _) if text_at(tokens, last + 2) != "=" => Role::Macro,
            ("::", _) if text_at(tokens, last + 2) == "$" => Role::Import,
            // This is the stem of a tree of imports, which have been added one by one.
            ("::", Context::Code) if text_at(tokens, last + 2) == "{" => return last,
            _ if last > 0 => Role::Path,
            ("(" | "::", _) => Role::Path,
            (_, Context::MacroInput) => Role::Argument,
            (_, Context::Code) => Role::Word,
        };
        self.paths.insert(Path { segments, role });
        last
    }

    fn add_captures(&mut self, literal: &'a str) {
        let path = |word| Path {
            segments: vec![word],
            role: Role::Word,
        };
        self.paths.extend(captures(literal).map(path));
    }
}

/// The words that a format string may use as names, as in `"{LIMIT:WIDTH$}"`.
pub fn captures(literal: &str) -> impl Iterator<Item = &str> {
    let placeholders = literal
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split_once('}'));
    placeholders.flat_map(|(placeholder, _)| syntax::split_words(placeholder))
}

/// Whether `tokens` have a `cfg` whose value could differ on a judge. Every judge has 64-bit pointers.
pub fn has_target_condition(tokens: &[Token]) -> bool {
    has_condition_beyond(&[], tokens)
}

/// Whether `tokens` have a `cfg` that could differ on a judge, other than the [`SWITCHES`], which rustc tries both ways.
pub fn has_untried_condition(tokens: &[Token]) -> bool {
    has_condition_beyond(&SWITCHES.map(|(name, _)| name), tokens)
}

fn has_condition_beyond(ignored: &[&str], tokens: &[Token]) -> bool {
    tokens
        .iter()
        .enumerate()
        .any(|(index, token)| match &tokens[..index] {
            [.., name] if name.is("cfg") => is_open(&token.inner, ignored),
            _ => has_condition_beyond(ignored, &token.inner),
        })
}

fn is_open(condition: &[Token], ignored: &[&str]) -> bool {
    let known = ["all", "any", "not", "target_pointer_width"];
    condition.iter().any(|token| {
        let is_known = [&known[..], &NEVER_SET, ignored]
            .iter()
            .any(|words| words.contains(&token.text.as_str()));
        token.kind == TokenKind::Word && !is_known || is_open(&token.inner, ignored)
    })
}

fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

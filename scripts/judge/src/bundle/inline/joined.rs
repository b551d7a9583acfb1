//! A solution and its libraries as the tokens of one crate, and how they are laid out as a file.

use std::collections::HashSet;

use super::crate_info::CrateInfo;
use super::tokens::{self, Token};
use super::{cfg, condense, conditions, edit, minify, notices, syntax};
use crate::bundle::listing::Listing;
use crate::project::Edition;

/// A library that is longer than this is [condensed](condense).
const MAX_BYTES_AS_WRITTEN: usize = 16 << 10;

/// Each of the three lists ends as a file does.
#[derive(Clone)]
pub struct JoinedCrate {
    /// The solution's inner attributes.
    pub attributes: Vec<Token>,
    /// A module for each library, and one for their preludes.
    pub libraries: Vec<Token>,
    pub solution: Vec<Token>,
    pub edition: Edition,
    /// The crates that were joined. The solution comes last.
    pub crates: Vec<CrateInfo>,
}

impl JoinedCrate {
    pub fn new(
        mut solution: Vec<Token>,
        mut libraries: Vec<Token>,
        edition: Edition,
        crates: Vec<CrateInfo>,
    ) -> JoinedCrate {
        // The result must not depend on whether the source was saved with a final newline.
        solution[0].space = solution[0].space.trim_start().to_owned();
        if let Some(end) = solution.last_mut() {
            end.space = end.space.trim_end().to_owned();
        }
        let length: usize = syntax::inner_attributes(&solution)
            .map(|(_, attribute)| attribute.length())
            .sum();
        let mut attributes: Vec<_> = solution.drain(..length).collect();
        attributes.push(Token::end());
        libraries.push(Token::end());
        debug_assert!(solution.iter().chain(&libraries).all(Token::is_single));
        JoinedCrate {
            attributes,
            libraries,
            solution,
            edition,
            crates,
        }
    }

    /// The three lists, in an order in which they always compile.
    pub fn parts(&self) -> [&[Token]; 3] {
        [&self.attributes, &self.libraries, &self.solution]
    }

    pub fn parts_mut(&mut self) -> [&mut Vec<Token>; 3] {
        [
            &mut self.attributes,
            &mut self.libraries,
            &mut self.solution,
        ]
    }

    /// Allows `lints` in the whole file.
    pub fn allow(&mut self, lints: &str) {
        let next = match &mut self.attributes[..] {
            [first, _, ..] => first,
            _ => &mut self.solution[0],
        };
        next.space.insert(0, '\n');
        self.attributes
            .splice(0..0, tokens::generated("", &format!("#![allow({lints})]")));
    }

    /// The crate without what its libraries have only for one of the `unset` options.
    pub fn without_code_for(&self, unset: &[&str]) -> JoinedCrate {
        let mut source = self.clone();
        conditions::replace_unset(&mut source.libraries, unset, false);
        cfg::resolve(&mut source.libraries, &[]);
        source
    }

    pub fn has_libraries(&self) -> bool {
        self.libraries.len() > 1
    }

    /// Whether the solution has `#![no_main]`, and a `main` that C's runtime calls.
    pub fn has_c_main(&self) -> bool {
        syntax::inner_attributes(&self.attributes).any(|(_, attribute)| attribute.is("no_main"))
    }

    /// Each crate that is still in the file, with its tokens.
    pub fn kept_crates(&self) -> impl Iterator<Item = (&CrateInfo, &[Token])> {
        self.crates.iter().filter_map(|info| {
            let Some(module) = &info.module else {
                return Some((info, &self.solution[..]));
            };
            let mut headers = self.libraries.windows(3);
            let header = headers.find(|header| header[0].is("mod") && header[1].is(module))?;
            Some((info, &header[2].inner[..]))
        })
    }

    pub fn listing(&self) -> Listing {
        self.clone().into_listing()
    }

    /// The file with no more white space in its libraries than they need.
    pub fn into_minified_listing(mut self) -> Listing {
        minify::minify(&mut self.libraries);
        self.into_listing()
    }

    fn into_listing(mut self) -> Listing {
        for module in &mut self.libraries {
            notices::drop_repeats(&mut module.inner, &mut HashSet::new());
            if tokens::print(&module.inner).len() > MAX_BYTES_AS_WRITTEN {
                condense::condense(&mut module.inner);
            }
        }
        let order = if self.must_open_with_libraries() {
            // An inner doc comment cannot follow an item.
            edit::remove_doc_comments(&mut self.solution[0]);
            self.solution[0].space.insert(0, '\n');
            [&self.attributes, &self.libraries, &self.solution]
        } else {
            [&self.attributes, &self.solution, &self.libraries]
        };
        let mut listing = Listing::default();
        order
            .iter()
            .for_each(|part| tokens::print_to(&mut listing, part));
        listing.push("\n", None);
        listing
    }

    /// A macro holds for all the text after it. So the libraries cannot follow the solution if that
    /// defines one which they call, such as `println`.
    fn must_open_with_libraries(&self) -> bool {
        let is_called = |name: &Token| syntax::has_words(&self.libraries, &[&name.text, "!"]);
        syntax::any_group(&self.solution, &|before| {
            syntax::macro_name(before).is_some_and(is_called)
        })
    }
}

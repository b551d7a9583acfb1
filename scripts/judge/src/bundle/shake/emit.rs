//! Copies the items that stay into a new crate.

use std::iter::Peekable;
use std::slice;

use super::imports;
use super::items::{Item, ItemId, Kind, ROOT};
use crate::bundle::inline::tokens::Token;
use crate::bundle::inline::JoinedCrate;

/// `items` are those of `whole`, and `is_kept` has an answer for each.
pub fn emit(whole: &JoinedCrate, items: &[Item], is_kept: &[bool]) -> JoinedCrate {
    let emitter = Emitter { items, is_kept };
    let mut top_level = items[ROOT].children.iter().peekable();
    let [attributes, libraries, solution] = whole
        .parts()
        .map(|part| emitter.list(part, &mut top_level, ROOT));
    JoinedCrate {
        attributes,
        libraries,
        solution,
        edition: whole.edition,
        crates: whole.crates.clone(),
    }
}

struct Emitter<'a> {
    items: &'a [Item<'a>],
    is_kept: &'a [bool],
}

impl Emitter<'_> {
    /// What stays of `list`, whose items come next in `ids`, and are in the item `holder`.
    fn list(
        &self,
        list: &[Token],
        ids: &mut Peekable<slice::Iter<ItemId>>,
        holder: ItemId,
    ) -> Vec<Token> {
        let (mut kept, mut notices, mut done) = (Vec::new(), String::new(), 0);
        while let Some(&id) = ids.next_if(|_| done + 1 < list.len()) {
            let item = &self.items[id];
            done += item.tokens.len();
            if self.is_kept[id] {
                let mut tokens = self.item(id);
                if kept.is_empty() && !self.items[holder].is_own {
                    // No empty line follows a brace.
                    if tokens[0].space.starts_with("\n\n") {
                        tokens[0].space.remove(0);
                    }
                }
                tokens[0].space.insert_str(0, &std::mem::take(&mut notices));
                kept.append(&mut tokens);
            } else if holder != ROOT || !matches!(item.kind, Kind::Module) {
                // A file's notice stands before its first item, but is about all of them.
                notices += item.tokens[0].space.trim_end();
            }
        }
        kept.extend(list.last().map(|end| Token {
            space: notices + &end.space,
            ..end.clone()
        }));
        kept
    }

    fn item(&self, id: ItemId) -> Vec<Token> {
        let item = &self.items[id];
        let mut keeps_import = item.children.iter().map(|&child| self.is_kept[child]);
        match item.tokens.split_last() {
            Some((body, header)) if item.is_container() => {
                let inner = self.list(&body.inner, &mut item.children.iter().peekable(), id);
                let mut tokens = header.to_vec();
                tokens.push(body.with_inner(inner));
                tokens
            }
            _ if item.kind == Kind::Use && !keeps_import.clone().all(|keeps| keeps) => {
                imports::retain(item.tokens, &mut keeps_import)
                    .unwrap_or_else(|| item.tokens.to_vec())
            }
            _ => item.tokens.to_vec(),
        }
    }
}

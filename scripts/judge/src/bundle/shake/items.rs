//! Splits a crate into the items that can be dropped one by one.

use std::ops::RangeInclusive;

use super::imports::{self, Import};
use super::mentions;
use crate::bundle::inline::syntax::{self, Attribute};
use crate::bundle::inline::tokens::{Token, TokenKind};
use crate::bundle::inline::JoinedCrate;

/// An index into the list of all items.
pub type ItemId = usize;

/// The module at the bundle's root.
pub const ROOT: ItemId = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Module,
    /// A `use` declaration, whose children are its imports.
    Use,
    /// One name or one glob of a `use` declaration.
    Import,
    ExternCrate,
    ExternBlock,
    Function,
    /// A constant or a static.
    Value,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    Impl,
    Macro,
    /// A call of a macro, in the place of an item.
    Call,
    /// An inner attribute, or anything else that stays as long as what holds it.
    Other,
}

pub struct Item<'a> {
    pub kind: Kind,
    /// The item's tokens, from its first attribute on.
    pub tokens: &'a [Token],
    /// Where in `tokens` the keyword is, or the path of a call.
    pub keyword: usize,
    /// The names that the item declares. Only a call can have several.
    pub names: Vec<&'a str>,
    /// The path that an import stands for.
    pub path: Vec<&'a str>,
    pub parent: ItemId,
    pub children: Vec<ItemId>,
    /// The module that the item is in.
    pub module: ItemId,
    /// The module outside which the item is private.
    pub visible_in: ItemId,
    /// Whether the item is the solution's own code, which is never dropped.
    pub is_own: bool,
    /// Whether the item, or one that holds it, is under a condition on the target.
    pub is_conditional: bool,
}

impl<'a> Item<'a> {
    pub fn name(&self) -> &'a str {
        self.names.first().copied().unwrap_or_default()
    }

    /// Whether the item's braces hold other items.
    pub fn is_container(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Module | ExternBlock | Trait | Impl) && self.has_body()
    }

    /// Whether the item is a type or a trait, or a call that may declare one.
    pub fn may_be_type(&self) -> bool {
        matches!(
            self.kind,
            Kind::Type | Kind::Trait | Kind::Alias | Kind::Call
        )
    }

    pub fn has_body(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.is("{"))
    }

    /// The tokens before the body of a container or a function.
    pub fn header(&self) -> &'a [Token] {
        self.tokens.split_last().map_or(&[], |(_, header)| header)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        let mut attributes = self.tokens[..self.keyword]
            .chunks(2)
            .map_while(Attribute::leading);
        attributes.any(|attribute| attribute.is(name))
    }

    pub fn is_const_function(&self) -> bool {
        self.kind == Kind::Function
            && self.tokens[..self.keyword]
                .iter()
                .any(|token| token.is("const"))
    }

    pub fn probe_lines(&self) -> Option<RangeInclusive<usize>> {
        let last = self.tokens.last()?;
        Some(self.tokens[0].probe_line..=last.inner.last().unwrap_or(last).probe_line)
    }
}

/// Lists the root, then every item in the order of the source.
pub fn list(source: &JoinedCrate) -> Vec<Item<'_>> {
    let mut items = vec![Item {
        kind: Kind::Module,
        tokens: &[],
        keyword: 0,
        names: Vec::new(),
        path: Vec::new(),
        parent: ROOT,
        children: Vec::new(),
        module: ROOT,
        visible_in: ROOT,
        is_own: true,
        is_conditional: false,
    }];
    for part in source.parts() {
        add_children(&mut items, ROOT, part);
    }
    items
}

/// Adds an import to the `use` declaration or the call that has it.
pub fn add_import<'a>(items: &mut Vec<Item<'a>>, parent: ItemId, import: Import<'a>) -> ItemId {
    let item = Item {
        kind: Kind::Import,
        tokens: &[],
        keyword: 0,
        names: vec![import.name],
        path: import.path,
        parent,
        children: Vec::new(),
        ..items[parent]
    };
    push(items, item)
}

fn add_children<'a>(items: &mut Vec<Item<'a>>, parent: ItemId, mut rest: &'a [Token]) {
    while rest.len() > 1 {
        let item = leading_item(items, parent, rest);
        let (tokens, keyword, kind, is_container) =
            (item.tokens, item.keyword, item.kind, item.is_container());
        rest = &rest[tokens.len()..];
        let id = push(items, item);
        if is_container {
            add_children(items, id, &tokens[tokens.len() - 1].inner);
        } else if kind == Kind::Use {
            for import in imports::parse(&tokens[keyword + 1..]) {
                add_import(items, id, import);
            }
        }
    }
}

fn push<'a>(items: &mut Vec<Item<'a>>, item: Item<'a>) -> ItemId {
    let id = items.len();
    items[item.parent].children.push(id);
    items.push(item);
    id
}

/// The kind of the item that starts `list`, where its keyword is, and how many tokens it has.
pub fn extent(list: &[Token]) -> (Kind, usize, usize) {
    let start = attributes_length(list);
    let after = &list[start..];
    let (kind, keyword, length) = match (Attribute::leading(after), syntax::item_length(after)) {
        (Some(inner), _) => (Kind::Other, 0, inner.length()),
        (None, Some(length)) if syntax::call_length(after).is_some() => (Kind::Call, 0, length),
        (None, Some(length)) => {
            let keyword = syntax::keyword_index(after).unwrap_or_default();
            (kind_of(&after[keyword..]), keyword, length)
        }
        (None, None) => (Kind::Other, 0, after.len().min(2) - 1),
    };
    (kind, start + keyword, start + length)
}

/// The tokens of each item in a list.
pub fn split(mut list: &[Token]) -> impl Iterator<Item = &[Token]> {
    std::iter::from_fn(move || {
        let item;
        (item, list) = list.split_at((list.len() > 1).then(|| extent(list).2)?);
        Some(item)
    })
}

/// How many tokens the outer attributes that start `tokens` have.
pub fn attributes_length(tokens: &[Token]) -> usize {
    2 * tokens.chunks(2).map_while(Attribute::leading).count()
}

fn leading_item<'a>(items: &[Item<'a>], parent: ItemId, list: &'a [Token]) -> Item<'a> {
    let (kind, keyword, length) = extent(list);
    let (tokens, start) = (&list[..length], attributes_length(list));
    let holder = &items[parent];
    let module = if holder.kind == Kind::Module {
        parent
    } else {
        holder.module
    };
    let own_conditions = match tokens.last().filter(|_| kind == Kind::Module) {
        Some(body) => &body.inner[..3 * syntax::inner_attributes(&body.inner).count()],
        None => &[],
    };
    Item {
        kind,
        tokens,
        keyword,
        names: name_of(kind, &tokens[keyword..]).into_iter().collect(),
        path: Vec::new(),
        parent,
        children: Vec::new(),
        module,
        visible_in: if kind == Kind::Call {
            ROOT
        } else {
            visibility(items, module, &tokens[start..])
        },
        // What the tool has added to the solution has no location.
        is_own: holder.is_own && tokens.iter().any(|token| token.location.is_some()),
        is_conditional: holder.is_conditional
            || mentions::has_target_condition(&tokens[..start])
            || mentions::has_target_condition(own_conditions),
    }
}

fn kind_of(from_keyword: &[Token]) -> Kind {
    match from_keyword[0].text.as_str() {
        "mod" => Kind::Module,
        "use" => Kind::Use,
        "extern" if from_keyword[1].is("crate") => Kind::ExternCrate,
        "extern" => Kind::ExternBlock,
        "fn" => Kind::Function,
        "const" | "static" => Kind::Value,
        "struct" | "enum" | "union" => Kind::Type,
        "type" => Kind::Alias,
        "trait" => Kind::Trait,
        "impl" => Kind::Impl,
        "macro_rules" => Kind::Macro,
        _ => Kind::Other,
    }
}

fn name_of(kind: Kind, from_keyword: &[Token]) -> Option<&str> {
    let mut words = from_keyword
        .iter()
        .filter(|token| token.kind == TokenKind::Word && !token.is("mut"));
    let name = match kind {
        Kind::Use | Kind::Import | Kind::ExternBlock | Kind::Impl | Kind::Call | Kind::Other => {
            None
        }
        Kind::ExternCrate => words.next_back(),
        _ => words.nth(1),
    };
    name.map(Token::identifier).filter(|&name| name != "_")
}

/// The module outside which an item of `module` is private. `tokens` start with its visibility.
fn visibility(items: &[Item], module: ItemId, tokens: &[Token]) -> ItemId {
    let restriction = match tokens {
        [keyword, group, ..] if keyword.is("pub") && group.is("(") => group.inner[0].text.as_str(),
        [keyword, ..] if keyword.is("pub") => "crate",
        _ => "self",
    };
    match restriction {
        "self" => module,
        "super" => items[module].module,
        _ => ROOT,
    }
}

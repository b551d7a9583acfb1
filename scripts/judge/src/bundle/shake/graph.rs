//! All that can be told about a crate's items from their tokens alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::expansion::Expansion;
use super::impls::ImplHeader;
use super::imports::{self, GLOB};
use super::items::{self, Item, ItemId, Kind};
use super::opaque::{self, OpaqueItem};
use super::scopes::{Resolution, Scopes, UNNAMED};
use super::{std_traits, supertraits};
use crate::bundle::inline::syntax;
use crate::bundle::inline::tokens::Token;
use crate::bundle::inline::JoinedCrate;

/// An item with one of these attributes has an effect even if nothing names it.
const EFFECTS: [&str; 6] = [
    "no_mangle",
    "export_name",
    "link_section",
    "global_allocator",
    "panic_handler",
    "used",
];

pub struct Graph<'a> {
    pub items: Vec<Item<'a>>,
    pub scopes: Scopes<'a>,
    pub headers: HashMap<ItemId, ImplHeader<'a>>,
    required_impls: HashMap<ItemId, Vec<ItemId>>,
    /// The names of the traits that may be made into objects.
    pub object_traits: HashSet<&'a str>,
    /// What is known of each call, and of each other item that has an impl inside.
    pub opaque: HashMap<ItemId, OpaqueItem>,
    /// The solution's own items, and those that have an effect of their own.
    pub roots: Vec<ItemId>,
    /// For each item, the impls and opaque items that it can make necessary.
    pub dependents: HashMap<ItemId, Vec<ItemId>>,
    /// The members of impls and of traits, by name.
    pub members: HashMap<&'a str, Vec<ItemId>>,
    /// For each method's name, the members of traits that declare it, and the calls that may.
    pub trait_members: HashMap<&'a str, Vec<ItemId>>,
    /// The traits of std that the bundle imports.
    pub std_traits: BTreeSet<&'a str>,
    /// For each name, the others that imports give it.
    pub renamings: HashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> Graph<'a> {
    pub fn new(source: &'a JoinedCrate) -> Graph<'a> {
        let mut graph = Graph {
            items: items::list(source),
            scopes: Scopes::default(),
            headers: HashMap::new(),
            required_impls: HashMap::new(),
            object_traits: HashSet::new(),
            opaque: HashMap::new(),
            roots: Vec::new(),
            dependents: HashMap::new(),
            members: HashMap::new(),
            trait_members: HashMap::new(),
            std_traits: BTreeSet::new(),
            renamings: HashMap::new(),
        };
        let written = 0..graph.items.len();
        written.clone().for_each(|id| graph.declare(id));
        graph.scopes.resolve_imports(&graph.items);
        // What a call declares is known only once its macro can be found.
        let calls: Vec<_> = written
            .filter(|&id| graph.items[id].kind == Kind::Call)
            .collect();
        let names: Vec<_> = calls.iter().map(|&id| graph.outline_call(id)).collect();
        for (id, names) in calls.into_iter().zip(names) {
            graph.items[id].names = names;
            graph.declare(id);
        }
        graph.scopes.resolve_imports(&graph.items);
        (0..graph.items.len()).for_each(|id| graph.index(id));
        graph.object_traits = supertraits::object_traits(&graph.items, source);
        graph.required_impls = supertraits::required_impls(&graph.items, &graph.headers);
        graph
    }

    pub fn expansion(&self, id: ItemId, code: &'a [Token]) -> Expansion<'a> {
        Expansion::of(&self.items, &self.scopes, self.items[id].module, code)
    }

    /// Resolves a path that is written in `module`.
    pub fn resolve(&self, module: ItemId, path: &[&'a str]) -> Resolution {
        self.scopes.resolve(&self.items, module, module, path)
    }

    /// Whether the item is in an impl or a trait.
    pub fn is_member(&self, id: ItemId) -> bool {
        let holder = &self.items[self.items[id].parent];
        matches!(holder.kind, Kind::Impl | Kind::Trait)
    }

    /// Whether an import brings something from outside the bundle, such as from std.
    pub fn is_foreign(&self, import: ItemId) -> bool {
        let targets = self.scopes.targets_of(&import);
        targets
            .iter()
            .all(|&target| self.items[target].kind == Kind::ExternCrate)
    }

    /// If the item is an impl, those of its trait's supertraits for the same type.
    pub fn supertrait_impls(&self, id: ItemId) -> &[ItemId] {
        self.required_impls.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The members of a trait that a member of one of its impls defines.
    pub fn declarations_of(&self, member: ItemId) -> Vec<ItemId> {
        let Item { parent, names, .. } = &self.items[member];
        let Some(header) = self.headers.get(parent) else {
            return Vec::new();
        };
        let members = header
            .traits
            .iter()
            .flat_map(|&id| &self.items[id].children);
        let has_name = |&id: &ItemId| self.items[id].names.iter().any(|name| names.contains(name));
        members.copied().filter(has_name).collect()
    }

    fn declare(&mut self, id: ItemId) {
        let (item, is_member) = (&self.items[id], self.is_member(id));
        for &name in &item.names {
            if is_member {
                self.members.entry(name).or_default().push(id);
                if self.items[item.parent].kind == Kind::Trait {
                    self.trait_members.entry(name).or_default().push(id);
                }
                continue;
            }
            self.scopes.declare(&self.items, id, name);
            if matches!(item.kind, Kind::Macro | Kind::Call) {
                self.scopes.declare_macro(&self.items, id, name);
            }
        }
    }

    /// Adds a call's imports to its module, and returns the names that it may declare.
    fn outline_call(&mut self, id: ItemId) -> Vec<&'a str> {
        let expansion = self.expansion(id, self.items[id].tokens);
        let (outline, mentions) = (expansion.outline(), &expansion.mentions);
        let names = opaque::names_of_call(self, id, &outline.declarations);
        if outline
            .declarations
            .iter()
            .any(|declaration| declaration.0 == "trait")
        {
            for method in mentions.arguments().chain(mentions.declared.clone()) {
                self.trait_members.entry(method).or_default().push(id);
            }
        }
        for import in outline.use_trees.into_iter().flat_map(imports::parse) {
            let import = items::add_import(&mut self.items, id, import);
            self.declare(import);
        }
        names
    }

    fn index(&mut self, id: ItemId) {
        let item = &self.items[id];
        let is_code = !item.is_container() && item.kind != Kind::Macro;
        let mut is_root = item.is_own || is_code && has_effect(item.tokens);
        match item.kind {
            Kind::Import => self.index_import(id),
            Kind::Impl => {
                let header = ImplHeader::of(&self.items, &self.scopes, item);
                for &owner in header.owners.iter().flatten() {
                    self.dependents.entry(owner).or_default().push(id);
                }
                self.headers.insert(id, header);
            }
            // A constant with no name is there only for the impls that it has, or that its macros write.
            Kind::Function | Kind::Value
                if !item.names.is_empty() && !syntax::has_word(item.tokens, "impl") => {}
            Kind::Function | Kind::Value | Kind::Call => {
                let expansion = self.expansion(id, item.tokens);
                is_root |= expansion.texts.iter().any(|text| has_effect(text));
                let opaque = OpaqueItem::of(self, id, &expansion);
                for &owner in &opaque.owners {
                    self.dependents.entry(owner).or_default().push(id);
                }
                self.opaque.insert(id, opaque);
            }
            _ => {}
        }
        if is_root {
            self.roots.push(id);
        }
    }

    fn index_import(&mut self, id: ItemId) {
        let (item, targets) = (&self.items[id], self.scopes.targets_of(&id));
        let (name, original) = (item.name(), item.path.last().copied().unwrap_or_default());
        let is_searchable =
            |&target: &ItemId| matches!(self.items[target].kind, Kind::Module | Kind::Type);
        let (is_foreign, is_known) = (self.is_foreign(id), std_traits::is_known(original));
        let is_unnamed = match name {
            GLOB => !targets.iter().any(is_searchable),
            _ => is_foreign && !is_known && std_traits::may_be_unknown(&item.path),
        };
        if is_unnamed {
            self.scopes.declare(&self.items, id, UNNAMED);
        } else if is_foreign && is_known {
            self.std_traits.insert(original);
        }
        if name != original && name != GLOB {
            self.renamings.entry(original).or_default().insert(name);
        }
    }
}

fn has_effect(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| match (&tokens[..index], &tokens[index].inner) {
        ([.., hash], inner) if hash.is("#") => {
            EFFECTS.iter().any(|effect| syntax::has_word(inner, effect))
        }
        (before, inner) => syntax::is_call_of("global_asm", before) || has_effect(inner),
    })
}

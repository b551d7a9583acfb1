//! Resolves paths to items, through modules, imports and globs. Where Rust would pick one of several
//! items, by namespace or by a condition, all of them are found.
//!
//! ```text
//! mod graph { pub mod dsu { pub struct Dsu; }  pub use self::dsu::*; }
//! use graph::Dsu as Sets;
//! ```
//!
//! At the root, `Sets::new` has the *target* `struct Dsu`. Its *route* is the import `Sets`, whose own route
//! is `mod graph`, the glob and the struct. All on a route must stay for the path to compile.

use std::collections::{HashMap, HashSet};

use super::imports::GLOB;
use super::items::{Item, ItemId, Kind, ROOT};
use crate::bundle::inline::syntax;

/// A module lists under this name the imports that code may need without naming them, such as a trait of
/// a site's crate, or `use std::io::*`.
pub const UNNAMED: &str = "";

#[derive(Default)]
pub struct Scopes<'a> {
    /// What each module declares or imports, by name.
    names: HashMap<(ItemId, &'a str), Vec<ItemId>>,
    /// Every name in `names`. Most words are not among them, and need no search through globs.
    known: HashSet<&'a str>,
    /// The macros that a module's code can call with no import.
    textual_macros: HashMap<(ItemId, &'a str), Vec<ItemId>>,
    /// What each import stands for. One from std or from a site's crate stands for nothing.
    targets: HashMap<ItemId, Vec<ItemId>>,
}

#[derive(Default)]
pub struct Resolution {
    /// The modules and imports that the path passes through, and what its last name finds.
    pub route: Vec<ItemId>,
    /// What the path means, once imports are followed. For a type's member, that is the type.
    pub targets: Vec<ItemId>,
}

/// The search for one segment of a path.
struct Lookup<'a> {
    /// The module that the path is written in.
    origin: ItemId,
    name: &'a str,
    is_last: bool,
    /// The modules searched so far, each with the conditional glob that led to it.
    visited: HashSet<(ItemId, Option<ItemId>)>,
    globs: Vec<ItemId>,
    found: Vec<ItemId>,
}

impl<'a> Scopes<'a> {
    pub fn declare(&mut self, items: &[Item<'a>], id: ItemId, name: &'a str) {
        self.names
            .entry((items[id].module, name))
            .or_default()
            .push(id);
        self.known.insert(name);
        if items[id].kind == Kind::Type {
            // A glob can import an enum's variants.
            let body = items[id].tokens.iter().flat_map(|token| &token.inner);
            self.known.extend(body.map(|token| token.identifier()));
        }
    }

    /// Puts a macro in scope for its module, and for each outer one that `macro_use` passes it to.
    pub fn declare_macro(&mut self, items: &[Item<'a>], id: ItemId, name: &'a str) {
        let mut module = items[id].module;
        while items[module].has_attribute("macro_use") {
            module = items[module].module;
        }
        self.textual_macros
            .entry((module, name))
            .or_default()
            .push(id);
    }

    /// Finds what each import stands for. Imports can depend on each other in any order, so this
    /// repeats until nothing changes.
    pub fn resolve_imports(&mut self, items: &[Item<'a>]) {
        let imports: Vec<_> = (0..items.len())
            .filter(|&id| items[id].kind == Kind::Import)
            .collect();
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for &id in &imports {
                let found = self.resolve_import(items, id).targets;
                let known = self.targets.entry(id).or_default();
                let count = known.len();
                known.extend(found);
                known.sort_unstable();
                known.dedup();
                has_changed |= known.len() > count;
            }
        }
    }

    pub fn resolve_import(&self, items: &[Item<'a>], id: ItemId) -> Resolution {
        let Item { module, path, .. } = &items[id];
        let mut resolution = self.resolve(items, *module, *module, path);
        let macros = self.textual_macros(items, *module, path);
        resolution.route.extend(&macros);
        resolution.targets.extend(macros);
        resolution
    }

    /// The macros that `path` could mean in `module`, other than imported ones.
    pub fn textual_macros(
        &self,
        items: &[Item<'a>],
        mut module: ItemId,
        path: &[&'a str],
    ) -> Vec<ItemId> {
        let mut macros = Vec::new();
        while let [name] = path {
            macros.extend(
                self.textual_macros
                    .get(&(module, name))
                    .into_iter()
                    .flatten(),
            );
            if module == ROOT {
                break;
            }
            module = items[module].module;
        }
        macros
    }

    /// Resolves a path that is written in the module `origin`, starting in the module `start`.
    pub fn resolve(
        &self,
        items: &[Item<'a>],
        origin: ItemId,
        start: ItemId,
        path: &[&'a str],
    ) -> Resolution {
        let (mut route, mut targets) = (Vec::new(), vec![start]);
        for (index, &name) in path.iter().enumerate() {
            let mut lookup = Lookup {
                origin,
                name,
                is_last: index + 1 == path.len(),
                visited: HashSet::new(),
                globs: Vec::new(),
                found: Vec::new(),
            };
            let mut next = Vec::new();
            for scope in targets {
                // The name may come from a glob of one of std's modules.
                if index > 0 {
                    let unnamed = self.names.get(&(scope, UNNAMED)).into_iter().flatten();
                    route.extend(unnamed.filter(|&&id| items[id].name() == GLOB));
                }
                match name {
                    _ if items[scope].kind != Kind::Module => next.push(scope),
                    "crate" => next.push(ROOT),
                    "self" => next.push(scope),
                    "super" => next.push(items[scope].module),
                    _ if self.known.contains(name) => {
                        self.search(items, &mut lookup, scope, origin, None)
                    }
                    _ => {}
                }
            }
            next.extend(lookup.found.iter().flat_map(|found| self.targets_of(found)));
            next.retain(|&target| lookup.is_last || can_have_members(&items[target]));
            next.sort_unstable();
            next.dedup();
            targets = next;
            route.extend(lookup.globs.into_iter().chain(lookup.found));
        }
        Resolution { route, targets }
    }

    /// What an import stands for. Any other item stands for itself.
    pub fn targets_of<'b>(&'b self, id: &'b ItemId) -> &'b [ItemId] {
        self.targets
            .get(id)
            .map_or(std::slice::from_ref(id), Vec::as_slice)
    }

    /// Looks in `module`, which `importer` has a glob of, and then through the module's own globs.
    fn search(
        &self,
        items: &[Item<'a>],
        lookup: &mut Lookup<'a>,
        module: ItemId,
        importer: ItemId,
        condition: Option<ItemId>,
    ) {
        if !lookup.visited.insert((module, condition)) {
            return;
        }
        let origin = lookup.origin;
        let visible = |name: &'a str| {
            let declared = self
                .names
                .get(&(module, name))
                .into_iter()
                .flatten()
                .copied();
            declared.filter(move |&id| {
                [origin, importer]
                    .iter()
                    .all(|&viewer| is_within(items, viewer, items[id].visible_in))
            })
        };
        let mut are_globs_hidden = false;
        for id in visible(lookup.name).filter(|&id| lookup.is_last || can_have_members(&items[id]))
        {
            are_globs_hidden |= hides_globs(&items[id], lookup.is_last);
            lookup.found.push(id);
        }
        for glob in visible(GLOB).filter(|_| !are_globs_hidden) {
            let count = lookup.found.len();
            let condition = items[glob].is_conditional.then_some(glob).or(condition);
            for &target in self.targets.get(&glob).into_iter().flatten() {
                match items[target].kind {
                    Kind::Module => self.search(items, lookup, target, module, condition),
                    Kind::Type if syntax::has_word(items[target].tokens, lookup.name) => {
                        lookup.found.push(target)
                    }
                    _ => {}
                }
            }
            lookup
                .globs
                .extend((lookup.found.len() > count).then_some(glob));
        }
    }
}

fn can_have_members(item: &Item) -> bool {
    !matches!(item.kind, Kind::Function | Kind::Value | Kind::Macro)
}

/// Whether an item surely hides what globs bring under its name. A module, a function and a macro
/// often share a lower-case name, and then none hides another.
fn hides_globs(item: &Item, is_last: bool) -> bool {
    let hides = match item.kind {
        Kind::Call | Kind::Macro => false,
        Kind::Module | Kind::ExternCrate => !is_last,
        Kind::Import => {
            item.name().starts_with(char::is_uppercase)
                || !is_last && item.path == ["crate", item.name()]
        }
        _ => true,
    };
    hides && !item.is_conditional
}

fn is_within(items: &[Item], mut module: ItemId, outer: ItemId) -> bool {
    while module != outer && module != ROOT {
        module = items[module].module;
    }
    module == outer
}

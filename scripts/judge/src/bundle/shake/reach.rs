//! Finds the items that the solution reaches.
//!
//! An item is reached when reached code names it. A member must also belong to a type or trait that is
//! reached, and an impl comes with its type and trait. Neither counts if it is
//! [probably unused](Evidence::is_probably_unused).
//!
//! ```text
//! fn main() { Dsu::new().len(); }     reaches `Dsu`, and the member names `new` and `len`
//! impl Dsu  { fn len(&self) {} }      reached: its type and its name both are
//! impl Heap { fn len(&self) {} }      not reached: nothing names `Heap`
//! impl Drop for Dsu { .. }            reached with `Dsu`
//! ```

use std::collections::{HashMap, HashSet};

use super::evidence::Evidence;
use super::graph::Graph;
use super::items::{ItemId, Kind};
use super::references::References;

/// How an item is reached. Each level keeps all that the one before it keeps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Unreached,
    /// From code that rustc compiles on this machine, so the evidence holds.
    Compiled,
    /// From a function that is never called, but must still compile. The functions that it names stay,
    /// although the program has no code from them.
    TypeCheckedOnly,
    /// From code such as that under `#[cfg(windows)]`. rustc says nothing about what that code needs, so
    /// all that it names stays, with all impls.
    OtherTarget,
}

struct Traversal<'a> {
    graph: &'a Graph<'a>,
    evidence: &'a Evidence,
    levels: Vec<Level>,
    /// The level of each name that follows a `.` or a `::` in reached code.
    member_names: HashMap<&'a str, Level>,
    /// The methods for which a module's traits have been looked up.
    looked_up: HashSet<(ItemId, &'a str, Level)>,
    pending: Vec<(ItemId, Level)>,
}

/// Tells for each item whether it is reached.
pub fn reach<'a>(graph: &'a Graph<'a>, evidence: &'a Evidence) -> Vec<bool> {
    let instantiated = (0..graph.items.len()).filter(|&id| evidence.is_instantiated[id]);
    let roots = graph.roots.iter().copied().chain(instantiated);
    let mut traversal = Traversal {
        graph,
        evidence,
        levels: vec![Level::Unreached; graph.items.len()],
        member_names: HashMap::new(),
        looked_up: HashSet::new(),
        pending: roots.map(|id| (id, Level::Compiled)).collect(),
    };
    while let Some((id, level)) = traversal.pending.pop() {
        if level > traversal.levels[id] {
            traversal.levels[id] = level;
            traversal.visit(id, level);
        }
    }
    let levels = traversal.levels.into_iter();
    levels.map(|level| level > Level::Unreached).collect()
}

impl<'a> Traversal<'a> {
    fn add(&mut self, ids: &[ItemId], level: Level) {
        self.pending.extend(ids.iter().map(|&id| (id, level)));
    }

    fn visit(&mut self, id: ItemId, level: Level) {
        let (graph, item) = (self.graph, &self.graph.items[id]);
        let parent_level = if graph.is_member(id) {
            level
        } else {
            Level::Compiled
        };
        self.add(&[item.parent], parent_level);
        self.add(&graph.declarations_of(id), Level::Compiled);
        self.add(graph.supertrait_impls(id), Level::Compiled);
        match item.kind {
            Kind::Import => self.add(&graph.scopes.resolve_import(&graph.items, id).route, level),
            // A macro's rules count for each item that calls it.
            Kind::Module | Kind::Use | Kind::ExternCrate | Kind::Macro => {}
            Kind::Trait | Kind::Impl | Kind::ExternBlock => {
                self.follow(References::of(graph, id, item.header()), level)
            }
            _ => self.visit_code(id, level),
        }

        let dependents = graph.dependents.get(&id).into_iter().flatten();
        for &holder in dependents.chain([&id]) {
            self.reconsider(holder);
            for &child in &graph.items[holder].children {
                self.reconsider(child);
            }
        }
        if graph.items[item.parent].kind == Kind::Trait {
            for name in &item.names {
                self.reconsider_members(name);
            }
        }
    }

    fn visit_code(&mut self, id: ItemId, level: Level) {
        let (graph, item) = (self.graph, &self.graph.items[id]);
        let references = References::of(graph, id, item.tokens);
        let is_instantiated = self.evidence.is_instantiated[id];
        let can_run = matches!(item.kind, Kind::Function | Kind::Value | Kind::Call);

        if can_run && (references.has_untried_condition || item.is_conditional && !is_instantiated)
        {
            self.follow(references, Level::OtherTarget);
            self.add(&[id], Level::OtherTarget);
        } else if item.kind == Kind::Function && item.has_body() {
            // rustc checks the body whoever calls it, but a caller must meet the signature.
            let body_level = if is_instantiated && !references.has_optional_code {
                Level::Compiled
            } else {
                Level::TypeCheckedOnly
            };
            self.follow(references, body_level);
            if level == Level::OtherTarget {
                self.follow(References::of(graph, id, item.header()), level);
            }
        } else {
            self.follow(references, level);
        }
    }

    fn follow(&mut self, references: References<'a>, level: Level) {
        let evidence = self.evidence;
        let is_probably_unused =
            |id: ItemId| level == Level::Compiled && evidence.is_probably_unused[id];
        self.add(&references.named_items(is_probably_unused), level);
        for &name in &references.members {
            for &scope in &references.scopes {
                if self.looked_up.insert((scope, name, level)) {
                    self.add(
                        &references.traits_in_scope(scope, name, is_probably_unused),
                        level,
                    );
                }
            }
            if self.member_names.get(name) < Some(&level) {
                self.member_names.insert(name, level);
                self.reconsider_members(name);
            }
        }
    }

    fn reconsider_members(&mut self, name: &str) {
        let members = self.graph.members.get(name).into_iter().flatten();
        members.for_each(|&member| self.reconsider(member));
    }

    fn reconsider(&mut self, id: ItemId) {
        let level = self.level_without_path(id);
        if level > self.levels[id] {
            self.pending.push((id, level));
        }
    }

    /// The level of an item that no path names, such as a method or an impl. It comes from the item's owners.
    fn level_without_path(&self, id: ItemId) -> Level {
        let (graph, item) = (self.graph, &self.graph.items[id]);
        let (holder, opaque) = (self.levels[item.parent], graph.opaque.get(&id));
        let parent = &graph.items[item.parent];
        let as_member = match (item.kind, parent.kind) {
            (Kind::Other, _) => holder.min(Level::Compiled),
            (Kind::Impl, _) if graph.headers[&id].trait_name.is_some() => {
                let level = self.unless_unused(id, self.level_of_owners(id));
                level.min(Level::Compiled)
            }
            (Kind::Alias | Kind::Call, Kind::Trait) => holder,
            // A vtable has every method, called or not.
            (_, Kind::Trait) if graph.object_traits.contains(parent.name()) => holder
                .min(Level::Compiled)
                .max(self.level_by_name(id, holder)),
            (_, Kind::Trait) => self.level_by_name(id, holder),
            (_, Kind::Impl) => self.level_in_impl(id),
            _ if opaque.is_some_and(|opaque| opaque.is_unknown) => holder.min(Level::Compiled),
            _ => Level::Unreached,
        };
        let owners = opaque.into_iter().flat_map(|opaque| &opaque.owners);
        let by_owners = owners.map(|&owner| self.levels[owner]).max();
        as_member.max(by_owners.map_or(Level::Unreached, |level| self.unless_unused(id, level)))
    }

    fn level_in_impl(&self, member: ItemId) -> Level {
        let item = &self.graph.items[member];
        let holder = self.levels[item.parent];
        if self.graph.headers[&item.parent].trait_name.is_none() && !item.names.is_empty() {
            return self.level_by_name(member, self.level_of_owners(item.parent));
        }
        // Another version of std may call other methods of its traits, so such an impl stays whole.
        let declarations = self.graph.declarations_of(member);
        let declared = declarations.iter().map(|&id| self.levels[id]).max();
        declared.map_or(holder, |level| level.min(holder))
    }

    /// An impl can apply once all its owners are reached, and then it has the highest of their levels.
    fn level_of_owners(&self, id: ItemId) -> Level {
        let level_of =
            |choices: &Vec<ItemId>| choices.iter().map(|&choice| self.levels[choice]).max();
        let levels: Vec<_> = self.graph.headers[&id]
            .owners
            .iter()
            .filter_map(level_of)
            .collect();
        if levels.contains(&Level::Unreached) {
            Level::Unreached
        } else {
            levels.into_iter().max().unwrap_or(Level::Compiled)
        }
    }

    /// The level of a member, whose type or trait has the level `owner`.
    fn level_by_name(&self, member: ItemId, owner: Level) -> Level {
        let names = self.graph.items[member].names.iter();
        let levels = names.filter_map(|name| self.member_names.get(name).copied());
        self.unless_unused(member, levels.max().unwrap_or(Level::Unreached).min(owner))
    }

    fn unless_unused(&self, id: ItemId, level: Level) -> Level {
        let highest = match self.graph.items[id].kind {
            Kind::Impl => Level::TypeCheckedOnly,
            _ => Level::Compiled,
        };
        if self.evidence.is_probably_unused[id] && level <= highest {
            Level::Unreached
        } else {
            level
        }
    }
}

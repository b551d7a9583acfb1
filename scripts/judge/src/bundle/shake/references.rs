//! Turns the names in one item's code into the items that they need.

use std::collections::HashSet;

use super::graph::Graph;
use super::imports::GLOB;
use super::items::{ItemId, Kind};
use super::mentions::{self, Path, Role};
use super::scopes::{Resolution, UNNAMED};
use super::std_traits;
use crate::bundle::inline::tokens::Token;

pub struct References<'a> {
    graph: &'a Graph<'a>,
    module: ItemId,
    paths: HashSet<Path<'a>>,
    /// The names that the code may define in an impl of a trait.
    declared: HashSet<&'a str>,
    /// The names that the code may use as methods or other associated items.
    pub members: Vec<&'a str>,
    /// The code's module, and the others in which its names may be found.
    pub scopes: Vec<ItemId>,
    pub has_target_condition: bool,
    /// Whether the code has a branch that only another target would take.
    pub has_optional_code: bool,
}

impl<'a> References<'a> {
    /// The references of `code`, which is all or part of the item `id`, and of the macros that it calls.
    pub fn of(graph: &'a Graph<'a>, id: ItemId, code: &'a [Token]) -> References<'a> {
        let (module, expansion) = (graph.items[id].module, graph.expansion(id, code));
        let mentions = &expansion.mentions;
        let mut references = References {
            graph,
            module,
            paths: HashSet::new(),
            declared: HashSet::new(),
            members: mentions.members.clone(),
            scopes: vec![module],
            has_target_condition: expansion
                .texts
                .iter()
                .any(|text| mentions::has_target_condition(text)),
            has_optional_code: mentions
                .paths
                .iter()
                .any(|it| it.role == Role::Macro && it.segments == ["cfg"]),
        };
        let mut paths = mentions.full_paths();
        let mut globs = Vec::from_iter(
            mentions
                .imports
                .iter()
                .filter(|it| it.name == GLOB)
                .map(|it| it.path.clone()),
        );
        // `write!` calls a method that its input does not show.
        if paths.iter().any(|it| {
            it.role == Role::Macro && matches!(it.segments.last(), Some(&"write" | &"writeln"))
        }) {
            references.members.push("write_fmt");
        }
        if mentions.has_open_names {
            references.members.extend(mentions.arguments());
            for path in paths
                .iter_mut()
                .filter(|it| matches!(it.role, Role::Argument | Role::Import))
            {
                path.role = Role::Import;
                globs.push(path.segments.clone());
            }
        }
        if mentions.has_module {
            let from_inside =
                |segments: &[&'a str]| Some(segments.strip_prefix(&["super"])?.to_vec());
            globs.extend(Vec::from_iter(
                globs.iter().filter_map(|it| from_inside(it)),
            ));
            let outer = paths.iter().filter_map(|it| {
                Some(Path {
                    segments: from_inside(&it.segments)?,
                    ..*it
                })
            });
            paths.extend(Vec::from_iter(outer));
        }
        for glob in globs {
            let targets = references.resolve(module, &glob).targets;
            references.scopes.extend(
                targets
                    .into_iter()
                    .filter(|&it| graph.items[it].kind == Kind::Module),
            );
        }
        references.scopes.sort_unstable();
        references.scopes.dedup();
        if mentions.has_open_names && references.scopes.len() > 1 {
            // In `$module::name`, the name is an item of that module.
            paths.extend(references.members.iter().map(|&name| Path {
                segments: vec![name],
                role: Role::Path,
            }));
        }
        if expansion.has_word("impl") {
            references.declared.extend(&mentions.declared);
            references
                .declared
                .extend(mentions.arguments().filter(|_| mentions.has_open_names));
        }
        references.paths.extend(paths);
        references
    }

    /// The items that the code's paths lead to or pass through.
    pub fn named_items(&self, is_idle: impl Fn(ItemId) -> bool) -> Vec<ItemId> {
        let (items, mut named) = (&self.graph.items, Vec::new());
        for &scope in &self.scopes {
            named.extend(self.resolve(scope, &[UNNAMED]).route);
            for path in &self.paths {
                let Resolution { route, mut targets } = self.resolve(scope, &path.segments);
                let is_lone_word = matches!(path.role, Role::Word | Role::Argument);
                let fits = |id: ItemId| match items[id].kind {
                    _ if path.role == Role::Import => true,
                    Kind::Macro => path.role == Role::Macro,
                    Kind::Call | Kind::ExternCrate => true,
                    _ if path.role == Role::Macro => false,
                    Kind::Module => !is_lone_word,
                    Kind::Function => !(is_lone_word && is_idle(id)),
                    _ => true,
                };
                let is_foreign = targets.is_empty();
                targets.retain(|&id| fits(id));
                if is_foreign || !targets.is_empty() {
                    let is_on_the_way =
                        |id: ItemId| matches!(items[id].kind, Kind::Import | Kind::Module);
                    named.extend(
                        route
                            .into_iter()
                            .filter(|&id| is_on_the_way(id) || fits(id)),
                    );
                }
                // An impl that is not split into members needs its trait to declare all that it defines.
                let traits = targets.iter().filter(|&&id| items[id].kind == Kind::Trait);
                let members = traits.flat_map(|&id| &items[id].children);
                named.extend(members.filter(|&&id| self.declared.contains(items[id].name())));
                if matches!(path.role, Role::Macro | Role::Import) {
                    named.extend(
                        self.graph
                            .scopes
                            .textual_macros(items, scope, &path.segments),
                    );
                }
            }
        }
        named
    }

    /// The traits that `scope` has in sight and that have `method`, with the imports that bring them.
    pub fn traits_in_scope(
        &self,
        scope: ItemId,
        method: &'a str,
        is_idle: impl Fn(ItemId) -> bool,
    ) -> Vec<ItemId> {
        let (graph, mut found) = (self.graph, Vec::new());
        for &name in graph
            .std_traits
            .iter()
            .filter(|name| std_traits::provides(name, method))
        {
            found.extend(self.routes_to(scope, name, None));
        }
        for &member in graph
            .trait_members
            .get(method)
            .into_iter()
            .flatten()
            .filter(|&&it| !is_idle(it))
        {
            let owner = if graph.is_member(member) {
                graph.items[member].parent
            } else {
                member
            };
            for name in &graph.items[owner].names {
                found.extend(self.routes_to(scope, name, Some(owner)));
            }
        }
        found
    }

    /// How `scope` sees a trait, under its own name or any other. A trait of std is no item.
    fn routes_to(&self, scope: ItemId, name: &'a str, item: Option<ItemId>) -> Vec<ItemId> {
        let (graph, mut names, mut routes) = (self.graph, vec![name], Vec::new());
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            let renamings = graph.renamings.get(name).into_iter().flatten();
            names.extend(Vec::from_iter(renamings.filter(|it| !names.contains(it))));
            let mut route = self.resolve(scope, &[name]).route;
            let is_glob = |id: ItemId| graph.items[id].name() == GLOB;
            route.retain(|&id| {
                let (targets, path) = (graph.scopes.targets_of(&id), &graph.items[id].path);
                is_glob(id)
                    || match item {
                        Some(item) => targets.contains(&item),
                        None => {
                            path.last().is_some_and(|last| names.contains(last))
                                && targets
                                    .iter()
                                    .all(|&it| graph.items[it].kind == Kind::ExternCrate)
                        }
                    }
            });
            if !route.iter().all(|&id| is_glob(id)) {
                routes.extend(route);
            }
            next += 1;
        }
        routes
    }

    fn resolve(&self, scope: ItemId, path: &[&'a str]) -> Resolution {
        self.graph
            .scopes
            .resolve(&self.graph.items, self.module, scope, path)
    }
}

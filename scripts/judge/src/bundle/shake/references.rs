//! Turns the names in one item's code into the items that they need.
//!
//! `io::Input::new().read()` needs the module `io`, each `use` on the way to `Input`, and that type. It also
//! needs the members named `new` and `read`, and the import of any trait in scope that declares one of them.

use std::collections::{BTreeSet, HashSet};

use super::graph::Graph;
use super::imports::GLOB;
use super::items::{ItemId, Kind};
use super::mentions::{self, Mentions, Path, Role};
use super::scopes::{Resolution, UNNAMED};
use super::std_traits;
use crate::bundle::inline::tokens::Token;

pub struct References<'a> {
    graph: &'a Graph<'a>,
    module: ItemId,
    paths: BTreeSet<Path<'a>>,
    /// The names that the code may define in an impl of a trait.
    declared: HashSet<&'a str>,
    /// The names that the code may use as methods or other associated items.
    pub members: Vec<&'a str>,
    /// The code's module, and the others in which its names may be found.
    pub scopes: BTreeSet<ItemId>,
    pub has_untried_condition: bool,
    /// Whether the code calls `cfg!`, so that it may have a branch which only another target takes.
    pub has_optional_code: bool,
}

impl<'a> References<'a> {
    /// The references of `code`, which is all or part of the item `id`, and of the macros that it calls.
    pub fn of(graph: &'a Graph<'a>, id: ItemId, code: &'a [Token]) -> References<'a> {
        let (module, expansion) = (graph.items[id].module, graph.expansion(id, code));
        let (mentions, mut texts) = (&expansion.mentions, expansion.texts.iter());
        let (mut paths, globs) = paths_and_globs(mentions);
        let calls = |name: &str| {
            paths
                .iter()
                .any(|path| path.role == Role::Macro && path.segments.last() == Some(&name))
        };
        let has_optional_code = calls("cfg");

        let open_names: Vec<_> = mentions
            .arguments()
            .filter(|_| mentions.has_open_names)
            .collect();
        let mut members = [&mentions.members[..], &open_names].concat();
        // `write!` calls a method that its input does not show.
        members.extend((calls("write") || calls("writeln")).then_some("write_fmt"));

        let searched = globs
            .iter()
            .flat_map(|glob| graph.resolve(module, glob).targets);
        let modules = searched.filter(|&target| graph.items[target].kind == Kind::Module);
        let scopes: BTreeSet<_> = modules.chain([module]).collect();
        if mentions.has_open_names && scopes.len() > 1 {
            // In `$module::name`, the name is an item of that module.
            paths.extend(members.iter().map(|&name| Path {
                segments: vec![name],
                role: Role::Path,
            }));
        }
        let declared = if expansion.has_word("impl") {
            mentions
                .declared
                .iter()
                .copied()
                .chain(open_names)
                .collect()
        } else {
            HashSet::new()
        };
        References {
            graph,
            module,
            paths: paths.into_iter().collect(),
            declared,
            members,
            scopes,
            has_untried_condition: texts.any(|text| mentions::has_untried_condition(text)),
            has_optional_code,
        }
    }

    /// The items that the code's paths lead to or pass through.
    pub fn named_items(&self, is_probably_unused: impl Fn(ItemId) -> bool) -> Vec<ItemId> {
        let mut named = Vec::new();
        for &scope in &self.scopes {
            named.extend(self.resolve(scope, &[UNNAMED]).route);
            for path in &self.paths {
                named.extend(self.items_on(scope, path, &is_probably_unused));
            }
        }
        named
    }

    fn items_on(
        &self,
        scope: ItemId,
        path: &Path<'a>,
        is_probably_unused: impl Fn(ItemId) -> bool,
    ) -> Vec<ItemId> {
        let Graph { items, scopes, .. } = self.graph;
        let is_lone_word = matches!(path.role, Role::Word | Role::Argument);
        let fits = |id: ItemId| match items[id].kind {
            _ if path.role == Role::Import => true,
            Kind::Macro => path.role == Role::Macro,
            Kind::Call | Kind::ExternCrate => true,
            _ if path.role == Role::Macro => false,
            Kind::Module => !is_lone_word,
            Kind::Function => !(is_lone_word && is_probably_unused(id)),
            _ => true,
        };
        let Resolution { mut route, targets } = self.resolve(scope, &path.segments);
        if !targets.is_empty() && !targets.iter().any(|&id| fits(id)) {
            route.clear();
        }
        route.retain(|&id| matches!(items[id].kind, Kind::Import | Kind::Module) || fits(id));

        // An impl inside this code stays whole, so its trait must keep each member that the impl defines.
        let traits = targets
            .iter()
            .filter(|&&id| items[id].kind == Kind::Trait && fits(id));
        let members = traits.flat_map(|&id| &items[id].children);
        route.extend(members.filter(|&&id| self.declared.contains(items[id].name())));
        if matches!(path.role, Role::Macro | Role::Import) {
            route.extend(scopes.textual_macros(items, scope, &path.segments));
        }
        route
    }

    /// The traits in `scope` that have `method`, with the imports that bring them.
    pub fn traits_in_scope(
        &self,
        scope: ItemId,
        method: &'a str,
        is_probably_unused: impl Fn(ItemId) -> bool,
    ) -> Vec<ItemId> {
        let (graph, mut found) = (self.graph, Vec::new());
        for &name in &graph.std_traits {
            if std_traits::provides(name, method) {
                found.extend(self.routes_to(scope, name, None));
            }
        }
        let members = graph.trait_members.get(method).into_iter().flatten();
        for &member in members.filter(|&&member| !is_probably_unused(member)) {
            // A call that may declare the trait stands for it.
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

    /// The imports by which `scope` sees a trait, under any name. For a trait of std, `item` is `None`.
    fn routes_to(&self, scope: ItemId, name: &'a str, item: Option<ItemId>) -> Vec<ItemId> {
        let (graph, names) = (self.graph, self.all_names(name));
        let is_glob = |id: ItemId| graph.items[id].name() == GLOB;
        let is_trait = |id: ItemId| match (item, graph.items[id].path.last()) {
            (Some(item), _) => graph.scopes.targets_of(&id).contains(&item),
            (None, last) => last.is_some_and(|last| names.contains(last)) && graph.is_foreign(id),
        };
        let routes = names.iter().map(|name| self.resolve(scope, &[name]).route);
        let routes = routes.filter(|route| route.iter().any(|&id| !is_glob(id) && is_trait(id)));
        routes
            .flatten()
            .filter(|&id| is_glob(id) || is_trait(id))
            .collect()
    }

    /// `name`, and each that an import gives it, however indirectly.
    fn all_names(&self, name: &'a str) -> Vec<&'a str> {
        let (mut names, mut next) = (vec![name], 0);
        while let Some(&name) = names.get(next) {
            let renamings = self.graph.renamings.get(name).into_iter().flatten();
            names.extend(
                renamings
                    .filter(|renaming| !names.contains(renaming))
                    .collect::<Vec<_>>(),
            );
            next += 1;
        }
        names
    }

    fn resolve(&self, scope: ItemId, path: &[&'a str]) -> Resolution {
        let Graph { items, scopes, .. } = self.graph;
        scopes.resolve(items, self.module, scope, path)
    }
}

/// The paths of some code, and those of the modules in which its names may be found too.
fn paths_and_globs<'a>(mentions: &Mentions<'a>) -> (Vec<Path<'a>>, Vec<Vec<&'a str>>) {
    let mut paths = mentions.full_paths();
    let globs = mentions.imports.iter().filter(|import| import.name == GLOB);
    let mut globs: Vec<_> = globs.map(|glob| glob.path.clone()).collect();
    for path in &mut paths {
        if mentions.has_open_names && matches!(path.role, Role::Argument | Role::Import) {
            path.role = Role::Import;
            globs.push(path.segments.clone());
        }
    }
    if mentions.has_module {
        let from_inside = |segments: &[&'a str]| Some(segments.strip_prefix(&["super"])?.to_vec());
        globs.extend(globs.clone().iter().filter_map(|glob| from_inside(glob)));
        for Path { segments, role } in paths.clone() {
            paths.extend(from_inside(&segments).map(|segments| Path { segments, role }));
        }
    }
    (paths, globs)
}

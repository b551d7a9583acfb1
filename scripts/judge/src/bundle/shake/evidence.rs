//! What rustc has shown about a crate's items: which it makes code for, and which it cannot do without.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::diagnostic::Diagnostic;
use super::graph::Graph;
use super::ir::Program;
use super::items::{ItemId, Kind};
use super::suspects::{self, Likeness};

pub struct Evidence {
    /// For each item, whether the program has code from it.
    pub is_instantiated: Vec<bool>,
    /// For each item, whether it can go although names lead to it. The program has no code from it, and
    /// is likely to have some if it used the item.
    pub is_idle: Vec<bool>,
}

impl Evidence {
    /// Nothing is idle, so an item stays whenever names lead to it, or `program` has code from it.
    pub fn of_use(graph: &Graph, program: Option<&Program>) -> Evidence {
        let starts = program.map_or(&[][..], |it| &it.function_lines);
        let has_function = |lines: RangeInclusive<usize>| {
            let first = starts.partition_point(|start| start < lines.start());
            starts.get(first).is_some_and(|start| lines.contains(start))
        };
        Evidence {
            is_instantiated: graph
                .items
                .iter()
                .map(|item| item.probe_lines().is_some_and(has_function))
                .collect(),
            is_idle: vec![false; graph.items.len()],
        }
    }

    /// `program` is what the items in `were_compiled` give.
    pub fn new(graph: &Graph, program: &Program, were_compiled: &[bool]) -> Evidence {
        let is_instantiated = Evidence::of_use(graph, Some(program)).is_instantiated;
        let mut is_called = is_instantiated.clone();
        for id in (0..graph.items.len()).filter(|&id| is_instantiated[id]) {
            graph
                .declarations_of(id)
                .into_iter()
                .for_each(|it| is_called[it] = true);
        }
        let may_be_idle = |id: ItemId| {
            let item = &graph.items[id];
            were_compiled[id] && !is_called[id] && !item.is_conditional && !item.is_own
        };
        let shows =
            Vec::from_iter((0..graph.items.len()).map(|id| {
                may_be_idle(id) && would_show_if_used(graph, id, program, &is_instantiated)
            }));
        // An impl that would not show, such as that of `Eq`, is idle along with those that it requires.
        let is_idle = |id: ItemId| {
            shows[id] || may_be_idle(id) && graph.supertrait_impls(id).iter().any(|&it| shows[it])
        };
        Evidence {
            is_idle: (0..graph.items.len()).map(is_idle).collect(),
            is_instantiated,
        }
    }

    /// Takes back the idle items that each error seems to miss. An impl may be needed only to meet a
    /// bound, and a function may be called only in a branch that is never taken.
    pub fn restore_missing(&mut self, graph: &Graph, errors: &[Diagnostic]) {
        let (functions, impls) = self.idle_items(graph);
        let mut found = Vec::new();
        for error in HashSet::<&Diagnostic>::from_iter(errors) {
            found.extend(suspects::find(graph, &functions, error));
            found.extend(suspects::find(graph, &impls, error));
        }
        // One missing item often causes other errors too, so guesses wait until nothing else is left.
        let has_match = found
            .iter()
            .any(|&(likeness, _)| likeness >= Likeness::Named);
        for (_, id) in found
            .into_iter()
            .filter(|&(likeness, _)| !has_match || likeness >= Likeness::Named)
        {
            self.is_idle[id] = false;
            graph
                .declarations_of(id)
                .into_iter()
                .for_each(|it| self.is_idle[it] = false);
        }
    }

    /// Takes back every idle impl, or if there is none, every idle item. Returns whether there was any.
    pub fn restore_more(&mut self, graph: &Graph) -> bool {
        let (functions, impls) = self.idle_items(graph);
        let restored = if impls.is_empty() { functions } else { impls };
        restored.iter().for_each(|&id| self.is_idle[id] = false);
        !restored.is_empty()
    }

    /// The idle functions, and the idle impls.
    fn idle_items(&self, graph: &Graph) -> (Vec<ItemId>, Vec<ItemId>) {
        let idle = (0..graph.items.len()).filter(|&id| self.is_idle[id]);
        idle.partition(|&id| graph.items[id].kind == Kind::Function)
    }
}

/// Whether a program that uses the item is likely to have code from it.
fn would_show_if_used(
    graph: &Graph,
    id: ItemId,
    program: &Program,
    is_instantiated: &[bool],
) -> bool {
    let item = &graph.items[id];
    let has = |kind: Kind| item.children.iter().any(|&it| graph.items[it].kind == kind);
    match item.kind {
        Kind::Function
            if item.is_const_function() || graph.items[item.parent].kind == Kind::ExternBlock =>
        {
            false
        }
        // If no function at all has a method's name, then a call of that name is in a dead branch.
        Kind::Function => !graph.is_member(id) || program.has_function(item.name()),
        Kind::Impl => match &graph.headers[&id] {
            header if matches!(header.trait_name, None | Some("Drop")) => false,
            // The program may use a blanket impl only for the methods that its trait provides.
            header if header.is_blanket && header.traits.iter().any(|&it| is_instantiated[it]) => {
                false
            }
            // An impl for a type of std is not held back by its type, and would bring the types that it names.
            header => has(Kind::Function) || has(Kind::Alias) && header.owners.len() == 1,
        },
        _ => false,
    }
}

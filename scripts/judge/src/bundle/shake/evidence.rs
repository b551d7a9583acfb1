//! What rustc has shown about a crate's items: which it makes code for, and which it cannot do without.
//!
//! If the solution prints a `u64`, names lead to `impl Writable for u8` too. But the program has no code from
//! the lines of that impl, so it is probably unused. The impl is restored if dropping it causes an error.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::diagnostic::Diagnostic;
use super::graph::Graph;
use super::ir::ProgramIr;
use super::items::{ItemId, Kind};
use super::repair;

pub struct Evidence {
    /// For each item, whether the program has code from it.
    pub is_instantiated: Vec<bool>,
    /// For each item, whether it can go although names lead to it: the program has no code from it, and
    /// would most likely have some if it used the item.
    pub is_probably_unused: Vec<bool>,
}

impl Evidence {
    /// Marks nothing as unused, so an item stays whenever names lead to it, or `program` has code from it.
    pub fn of_use(graph: &Graph, program: Option<&ProgramIr>) -> Evidence {
        let starts = program.map_or(&[][..], |program| &program.function_lines);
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
            is_probably_unused: vec![false; graph.items.len()],
        }
    }

    /// `program` is what rustc has made of the items that `were_compiled` marks.
    pub fn new(graph: &Graph, program: &ProgramIr, were_compiled: &[bool]) -> Evidence {
        let is_instantiated = Evidence::of_use(graph, Some(program)).is_instantiated;
        let mut is_called = is_instantiated.clone();
        for id in (0..graph.items.len()).filter(|&id| is_instantiated[id]) {
            graph
                .declarations_of(id)
                .into_iter()
                .for_each(|declaration| is_called[declaration] = true);
        }
        let may_be_unused = |id: ItemId| {
            let item = &graph.items[id];
            were_compiled[id] && !is_called[id] && !item.is_conditional && !item.is_own
        };
        let lacks_code: Vec<_> = (0..graph.items.len())
            .map(|id| may_be_unused(id) && would_show_if_used(graph, id, program, &is_instantiated))
            .collect();
        // `impl Eq` has no code to show, so it counts as unused if the same type's `impl PartialEq` does.
        let is_probably_unused = |id: ItemId| {
            lacks_code[id]
                || may_be_unused(id)
                    && graph
                        .supertrait_impls(id)
                        .iter()
                        .any(|&required| lacks_code[required])
        };
        Evidence {
            is_probably_unused: (0..graph.items.len()).map(is_probably_unused).collect(),
            is_instantiated,
        }
    }

    /// Restores the items whose absence seems to cause the `errors`. An impl may be needed only to meet a
    /// bound, and a function may be called only in a branch that is never taken.
    pub fn restore_missing(&mut self, graph: &Graph, errors: &[Diagnostic]) {
        for id in repair::missed_items(graph, &self.probably_unused_items(), errors) {
            self.is_probably_unused[id] = false;
            graph
                .declarations_of(id)
                .into_iter()
                .for_each(|declaration| self.is_probably_unused[declaration] = false);
        }
    }

    /// Restores more items, when no error tells which. Returns whether there were any.
    ///
    /// First come the impls whose type has another impl of that trait in use: without `From<i32>`, the `1` in `Big::from(1)`
    /// silently becomes a `u8`. Then come all other impls, and then the functions.
    pub fn restore_more(&mut self, graph: &Graph) -> bool {
        let (functions, impls): (Vec<ItemId>, Vec<ItemId>) = self
            .probably_unused_items()
            .into_iter()
            .partition(|&id| graph.items[id].kind == Kind::Function);
        let in_use = graph
            .headers
            .iter()
            .filter(|(&id, _)| self.is_instantiated[id]);
        let in_use: HashSet<_> = in_use
            .map(|(_, header)| (header.trait_name, header.type_name))
            .collect();
        let has_rival = |id: &ItemId| {
            in_use.contains(&(graph.headers[id].trait_name, graph.headers[id].type_name))
        };
        let rivals = impls.iter().copied().filter(has_rival).collect();
        let restored = [rivals, impls, functions]
            .into_iter()
            .find(|items| !items.is_empty())
            .unwrap_or_default();
        restored
            .iter()
            .for_each(|&id| self.is_probably_unused[id] = false);
        !restored.is_empty()
    }

    fn probably_unused_items(&self) -> Vec<ItemId> {
        (0..self.is_probably_unused.len())
            .filter(|&id| self.is_probably_unused[id])
            .collect()
    }
}

/// Whether a program that uses the item is likely to have code from it.
fn would_show_if_used(
    graph: &Graph,
    id: ItemId,
    program: &ProgramIr,
    is_instantiated: &[bool],
) -> bool {
    let item = &graph.items[id];
    let has = |kind: Kind| {
        item.children
            .iter()
            .any(|&child| graph.items[child].kind == kind)
    };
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
            header
                if header.is_blanket
                    && header
                        .traits
                        .iter()
                        .any(|&own_trait| is_instantiated[own_trait]) =>
            {
                false
            }
            // `impl Trait for u32` always looks reachable, and would keep every type that it mentions.
            header => has(Kind::Function) || has(Kind::Alias) && header.owners.len() == 1,
        },
        _ => false,
    }
}

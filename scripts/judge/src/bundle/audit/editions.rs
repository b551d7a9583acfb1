//! Checks that each crate which was raised to the bundle's edition still means the same.
//!
//! rustc's lints have fixed most differences by now, but they miss those in a macro, and some temporaries.
//! So the bundle is also compiled in the crate's own edition, and the order of its calls is compared.
//!
//! ```text
//! fn f() -> u8 { let _local = First; Second.get() }
//! 2021    get, drop First, drop Second
//! 2024    get, drop Second, drop First
//! ```
//!
//! Dropping what only frees memory does not count. If the bundle does not compile in the older edition,
//! even without its [let chains](let_chains), the lints have the last word.

use std::collections::{BTreeSet, HashMap};

use super::call_graph::{Call, CallGraph, Function};
use super::{let_chains, Audit};
use crate::base::{error, Error, Result};
use crate::bundle::inline::CrateInfo;
use crate::project::Edition;

/// These lints take any destructor for one that matters, even that of a type parameter.
const DROP_ORDER_LINTS: [&str; 3] = [
    "if_let_rescope",
    "rust_2021_incompatible_closure_captures",
    "tail_expr_drop_order",
];
/// `panic!` and `assert!` call other functions in each edition.
const PANIC_PATHS: [&str; 4] = [
    "core::panicking::",
    "std::panicking::",
    "std::rt::",
    "core::fmt::",
];
/// The destructors of std's that do more than free memory or release a lock.
const EFFECTFUL_TYPES: [&str; 3] = ["::BufWriter ", "::Drain ", "::PeekMut "];
/// Only a program that calls one of these can tell when an `Rc` or an `Arc` was dropped.
const COUNTER_PATHS: [&str; 2] = ["alloc::rc::", "alloc::sync::"];
const COUNTING_METHODS: [&str; 5] = [
    "::get_mut",
    "::into_inner",
    "::strong_count",
    "::try_unwrap",
    "::upgrade",
];
/// Only a later attempt to take the same lock can tell when one of these was dropped.
const GUARD_PATHS: [&str; 2] = ["core::cell::", "std::sync::"];
const LOCKING_METHODS: [&str; 6] = [
    "::try_borrow",
    "::try_borrow_mut",
    "::borrow_mut",
    "::lock",
    "::try_lock",
    "::write",
];

pub fn require_same_meaning(audit: &Audit) -> Result {
    let older: Vec<&CrateInfo> = audit
        .source
        .crates
        .iter()
        .filter(|info| info.edition < audit.source.edition)
        .collect();
    let Some(graph) = (!older.is_empty())
        .then(|| audit.graph())
        .transpose()?
        .flatten()
    else {
        return Ok(());
    };
    let mut source = audit.source.clone();
    let had_chains = source
        .parts_mut()
        .map(|part| let_chains::unchain(part))
        .contains(&true);
    let graph_in = |edition: Edition| audit.graph_of("unchained-ir", &source, edition);
    let unchained = had_chains
        .then(|| graph_in(source.edition))
        .transpose()?
        .flatten();
    let bundled = EditionBuild::new(audit, unchained.as_ref().unwrap_or(graph));
    // The paths of edition 2015 have been rewritten, and nothing else sets it apart from 2018.
    let compiled_as = |info: &CrateInfo| info.edition.max(Edition::Rust2018);
    for edition in older
        .iter()
        .map(|info| compiled_as(info))
        .collect::<BTreeSet<_>>()
    {
        let graph = graph_in(edition)?;
        let original = graph.as_ref().map(|graph| EditionBuild::new(audit, graph));
        for info in older.iter().filter(|info| compiled_as(info) == edition) {
            if let Some(line) = original
                .as_ref()
                .and_then(|original| bundled.first_difference(original, info))
            {
                return Err(refusal(
                    audit,
                    info,
                    &audit.place(line),
                    "it calls or drops things in another order",
                ));
            }
            let trusts_drop_lints = original.is_none() && bundled.has_effectful_drop(info);
            require_migrated(audit, info, trusts_drop_lints)?;
        }
    }
    Ok(())
}

/// Fails if the bundle has code that a lint has found no fix for.
fn require_migrated(audit: &Audit, info: &CrateInfo, trusts_drop_lints: bool) -> Result {
    let counts = |lint: &str| trusts_drop_lints || !DROP_ORDER_LINTS.contains(&lint);
    for found in info.unmigrated.iter().filter(|found| counts(&found.lint)) {
        let root = &audit.problem.workspace.root;
        let kept = audit
            .origins
            .values()
            .map(|(location, _)| location)
            .find(|location| {
                location.line == found.line
                    && root
                        .join(&*location.file)
                        .canonicalize()
                        .is_ok_and(|file| file == found.file)
            });
        if let Some(location) = kept {
            return Err(refusal(audit, info, &location.to_string(), &found.message));
        }
    }
    Ok(())
}

fn refusal(audit: &Audit, info: &CrateInfo, place: &str, difference: &str) -> Error {
    let (package, own, edition) = (
        &info.package,
        info.edition.name(),
        audit.source.edition.name(),
    );
    let remedy = match &info.manifest {
        Some(_) if info.module.is_none() && !audit.problem.is_crate => {
            format!("Start the file with `// judge: edition = \"{edition}\"`, and test again")
        }
        Some(manifest) => format!(
            "Set `edition = \"{edition}\"` in {}, and test again",
            audit.problem.workspace.name_of(manifest)
        ),
        None => {
            format!("Do without this part of it, or keep all crates and judges to edition {own}")
        }
    };
    error!("{place}: `{package}` is of edition {own}, and this means something else in {edition}, which the bundle needs: {difference}. {remedy}")
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event<'a> {
    Entry,
    Call {
        line: usize,
        name: &'a str,
    },
    /// A drop has no line, since an edition may move it harmlessly.
    Drop {
        glue: &'a str,
        variable: &'a str,
    },
}

/// The bundle as it compiles in one edition.
struct EditionBuild<'a> {
    audit: &'a Audit<'a>,
    graph: &'a CallGraph,
    /// For each function, whether a call of it has an effect. A drop that only frees memory has none.
    has_effect: Vec<bool>,
    /// For each function, whether it takes or releases a lock. Such calls are compared only with each other.
    is_locking: Vec<bool>,
}

impl<'a> EditionBuild<'a> {
    fn new(audit: &'a Audit, graph: &'a CallGraph) -> EditionBuild<'a> {
        let is_destructor = |function: &Function| function.name.ends_with("::Drop::drop");
        let is_of = |paths: &[&str], function: &Function| {
            paths.iter().any(|path| function.name.starts_with(path))
        };
        let is_one_of = |methods: &[&str], function: &Function| {
            methods.iter().any(|method| function.name.ends_with(method))
        };
        let counts_references = graph.calls().any(|(caller, _, callee)| {
            caller.line.is_some()
                && is_of(&COUNTER_PATHS, callee)
                && is_one_of(&COUNTING_METHODS, callee)
        });
        let drop_has_effect = graph.leads_to(|function| {
            let is_own = function.line.is_some() && !audit.is_of_common_io(function);
            is_destructor(function)
                && (is_own
                    || counts_references && is_of(&COUNTER_PATHS, function)
                    || EFFECTFUL_TYPES
                        .iter()
                        .any(|name| function.name.contains(name)))
        });
        let unlocks =
            graph.leads_to(|function| is_destructor(function) && is_of(&GUARD_PATHS, function));
        let locks = graph.leads_to(|function| {
            is_of(&GUARD_PATHS, function) && is_one_of(&LOCKING_METHODS, function)
        });
        let kinds = graph.functions.iter().enumerate().map(|(id, function)| {
            if is_drop_glue(function) {
                return (drop_has_effect[id], unlocks[id]);
            }
            // LLVM's intrinsics and the constants have no path, and are not numbered alike in each edition.
            let is_function = function.line.is_some() || function.path.contains("::");
            (is_function && !is_of(&PANIC_PATHS, function), locks[id])
        });
        let (has_effect, is_locking) = kinds.unzip();
        EditionBuild {
            audit,
            graph,
            has_effect,
            is_locking,
        }
    }

    fn has_effectful_drop(&self, info: &CrateInfo) -> bool {
        self.graph.calls().any(|(_, call, callee)| {
            self.is_in(call, info) && is_drop_glue(callee) && self.has_effect[call.callee]
        })
    }

    /// A line of the crate at which a function that both programs have does things in another order.
    fn first_difference(&self, other: &EditionBuild, info: &CrateInfo) -> Option<usize> {
        let twins: HashMap<&str, &Function> = other
            .graph
            .functions
            .iter()
            .map(|function| (&*function.symbol, function))
            .collect();
        self.graph.functions.iter().find_map(|function| {
            let (start, twin) = (function.line?, twins.get(&*function.symbol)?);
            let filters = [
                (&self.has_effect, &other.has_effect),
                (&self.is_locking, &other.is_locking),
            ];
            filters.into_iter().find_map(|(own_filter, other_filter)| {
                let (own, others) = (
                    self.successions(function, info, own_filter),
                    other.successions(twin, info, other_filter),
                );
                let changed: Vec<&[Event; 2]> = own.symmetric_difference(&others).collect();
                let lines = changed
                    .iter()
                    .copied()
                    .flatten()
                    .filter_map(|event| match event {
                        Event::Call { line, .. } => Some(*line),
                        _ => None,
                    });
                (!changed.is_empty()).then(|| lines.min().unwrap_or(start))
            })
        })
    }

    /// Each pair of events in the crate's lines of which the second can come right after the first.
    fn successions(
        &self,
        function: &'a Function,
        info: &CrateInfo,
        is_event: &[bool],
    ) -> BTreeSet<[Event<'a>; 2]> {
        let counts = |call: &&Call| is_event[call.callee] && self.is_in(call, info);
        let mut pairs = BTreeSet::new();
        // Each block is entered once for each event that can be the last before it.
        let (mut seen, mut pending) = (BTreeSet::new(), vec![(0, Event::Entry)]);
        while let Some((index, mut last)) = pending.pop() {
            let block = &function.blocks[index];
            for next in block
                .calls
                .iter()
                .filter(counts)
                .map(|call| self.event(call))
            {
                pairs.insert([last, next]);
                last = next;
            }
            let entries = block.successors.iter().map(|&successor| (successor, last));
            pending.extend(entries.filter(|&entry| seen.insert(entry)));
        }
        pairs
    }

    fn event(&self, call: &'a Call) -> Event<'a> {
        let callee = &self.graph.functions[call.callee];
        if !is_drop_glue(callee) {
            return Event::Call {
                line: call.line,
                name: &callee.name,
            };
        }
        // Each edition numbers the temporaries in its own way.
        let variable = call
            .argument
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        Event::Drop {
            glue: &callee.path,
            variable,
        }
    }

    fn is_in(&self, call: &Call, info: &CrateInfo) -> bool {
        self.audit
            .crate_at(call.line)
            .is_some_and(|owner| owner.module == info.module)
    }
}

/// Whether rustc has written `function` to drop a value and all its parts.
fn is_drop_glue(function: &Function) -> bool {
    function.path.starts_with("core::ptr::drop_")
}

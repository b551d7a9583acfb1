//! Looks for the fewest items that compile to the same program as the whole crate.

use std::thread;

use super::baseline::Baseline;
use super::compiled::{self, compile, Compiled};
use super::evidence::Evidence;
use super::graph::Graph;
use super::ir::ProgramIr;
use super::selection::{Kept, Selection};
use super::{emit, reach};
use crate::base::{threads, Result};
use crate::bundle::inline::JoinedCrate;
use crate::bundle::probe::Probe;

/// After this many failed compiles, errors are no longer read for what they miss.
const MAX_REPAIRS: usize = 12;

/// Called with each crate that may be the result, while rustc checks it. The judge's build can start then.
pub type OnCandidate<'a> = &'a (dyn Fn(&JoinedCrate) + Sync);

/// `versions` are the crate as it is written, and perhaps with its macros expanded. The last is tried first.
pub fn select(
    versions: &[JoinedCrate],
    probe: &Probe,
    on_candidate: OnCandidate,
) -> Result<Selection> {
    let settings = compiled::other_settings(probe.flags, &versions[0]);
    let mut probes = vec![*probe];
    for other in settings.iter().map(|flags| Probe { flags, ..*probe }) {
        // A setting under which the bundle cannot compile anyway, as with local debugging code, is left out.
        if Baseline::of(&versions[0], &[other])?.compiles() {
            probes.push(other);
        }
    }
    let search_in = |version: usize, known: Option<&ProgramIr>| {
        Search::new(&versions[version], known, &probes, on_candidate)
    };
    let last = versions.len() - 1;
    let (baseline, first_try) = both(
        || Baseline::of(&versions[0], &probes),
        || search_in(last, None).run(),
    )?;
    let (whole, compiling_part) = match baseline? {
        Baseline::Whole(program) => (program, None),
        Baseline::Part(compiled, is_kept) => {
            let kept = Kept::Items {
                version: 0,
                is_kept,
            };
            // The judge's compile will report any errors, at their places in the user's files.
            let Ok(program) = compiled else {
                return Ok(Selection {
                    kept,
                    lints: String::new(),
                });
            };
            (program, Some(kept))
        }
    };

    let is_same = |program: &ProgramIr| program.fingerprint == whole.fingerprint;
    let kept = match first_try? {
        (Ok(program), is_kept) if is_same(&program) => Kept::Items {
            version: last,
            is_kept,
        },
        // Names may have missed a function that the whole program has.
        _ => match search_in(0, Some(&whole)).run()? {
            (Ok(program), is_kept) if is_same(&program) => Kept::Items {
                version: 0,
                is_kept,
            },
            (outcome, _) => compiling_part.unwrap_or_else(|| Kept::Whole {
                reason: why_whole(&outcome),
            }),
        },
    };
    let lints = whole.lints.into_iter().collect::<Vec<_>>().join(", ");
    Ok(Selection { kept, lints })
}

fn why_whole(pruned: &Compiled) -> String {
    let Err(errors) = pruned else {
        return "it compiles to another program without them".to_owned();
    };
    let first = errors
        .first()
        .map_or("rustc failed", |error| &error.message);
    format!("it does not compile without them: {first}")
}

/// The search in one version of the crate.
struct Search<'a> {
    source: &'a JoinedCrate,
    graph: Graph<'a>,
    /// The items that names alone lead to.
    by_name: Vec<bool>,
    probes: &'a [Probe<'a>],
    on_candidate: OnCandidate<'a>,
}

impl<'a> Search<'a> {
    /// Names are followed from the solution, and from each function of the `known` program.
    fn new(
        source: &'a JoinedCrate,
        known: Option<&ProgramIr>,
        probes: &'a [Probe],
        on_candidate: OnCandidate<'a>,
    ) -> Search<'a> {
        let graph = Graph::new(source);
        let by_name = reach::reach(&graph, &Evidence::of_use(&graph, known));
        Search {
            source,
            graph,
            by_name,
            probes,
            on_candidate,
        }
    }

    /// Compiles the items that names lead to. Returns that program, and the fewest items that give the same.
    fn run(self) -> Result<(Compiled, Vec<bool>)> {
        let compiled = compile(self.probes, &self.emit(&self.by_name))?;
        let is_kept = match &compiled {
            Ok(program) => self.fewest_items(program)?,
            Err(_) => self.by_name,
        };
        Ok((compiled, is_kept))
    }

    /// Drops all that `program` probably does not use, and puts back what rustc then reports as missing.
    fn fewest_items(&self, program: &ProgramIr) -> Result<Vec<bool>> {
        let mut evidence = Evidence::new(&self.graph, program, &self.by_name);
        let (mut is_kept, mut repairs) = (reach::reach(&self.graph, &evidence), 0);
        while is_kept != self.by_name {
            let candidate = self.emit(&is_kept);
            let ((), compiled) = both(
                || (self.on_candidate)(&candidate),
                || compile(self.probes, &candidate),
            )?;
            match compiled? {
                Ok(smaller) if smaller.fingerprint == program.fingerprint => break,
                Err(errors) if repairs < MAX_REPAIRS => {
                    evidence.restore_missing(&self.graph, &errors)
                }
                _ => {}
            }
            repairs += 1;
            is_kept = self.more_than(&is_kept, &mut evidence);
        }
        Ok(is_kept)
    }

    /// What `evidence` now keeps. If that is just what has `failed` to compile, more items are restored.
    fn more_than(&self, failed: &[bool], evidence: &mut Evidence) -> Vec<bool> {
        loop {
            let is_kept = reach::reach(&self.graph, evidence);
            if is_kept != failed {
                return is_kept;
            }
            if !evidence.restore_more(&self.graph) {
                return self.by_name.clone();
            }
        }
    }

    fn emit(&self, is_kept: &[bool]) -> JoinedCrate {
        emit::emit(self.source, &self.graph.items, is_kept)
    }
}

/// Does two things at once.
fn both<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> Result<(A, B)> {
    thread::scope(|scope| {
        let (worker, second) = (threads::spawn(scope, first)?, second());
        Ok((threads::unwrap(worker.join()), second))
    })
}

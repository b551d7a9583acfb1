//! Looks for the fewest items that compile to the same program as the whole crate.

use std::thread;

use super::evidence::Evidence;
use super::graph::Graph;
use super::ir::Program;
use super::probe::{Compiled, Probe};
use super::{emit, reach};
use crate::base::Result;
use crate::bundle::inline::JoinedCrate;

/// After this many failed compiles, errors are no longer read for what they miss.
const MAX_REPAIRS: usize = 12;

pub enum Selection {
    /// For each item of one version of the crate, whether it stays.
    Items {
        version: usize,
        is_kept: Vec<bool>,
    },
    Whole {
        reason: String,
    },
}

/// The first of `versions` is the crate as it is written. The last one that works is used.
pub fn select(versions: &[JoinedCrate], probe: &Probe) -> Result<Selection> {
    let (written, last) = (&versions[0], versions.len() - 1);
    let (whole, first_try) = thread::scope(|scope| {
        let whole = scope.spawn(|| probe.compile(written));
        let first_try = Search::new(&versions[last], probe).run();
        (whole.join().expect("a probe does not panic"), first_try)
    });
    let reference = match whole? {
        Ok(program) => program,
        // What does not compile may be unused, such as a call of a procedural macro.
        Err(_) => {
            let search = Search::new(written, probe);
            match search.compile(&search.by_name)? {
                Ok(program) => program,
                // The judge's compile will report the errors, at their places in the user's files.
                Err(_) => {
                    return Ok(Selection::Items {
                        version: 0,
                        is_kept: search.by_name,
                    })
                }
            }
        }
    };

    let later_tries = (0..last)
        .rev()
        .map(|version| (version, Search::new(&versions[version], probe).run()));
    let mut reason = String::new();
    for (version, outcome) in [(last, first_try)].into_iter().chain(later_tries) {
        reason = match outcome? {
            (Ok(program), is_kept) if program.fingerprint == reference.fingerprint => {
                return Ok(Selection::Items { version, is_kept });
            }
            (Ok(_), _) => "it compiles to another program without them".to_owned(),
            (Err(errors), _) => {
                let first = errors
                    .first()
                    .map_or("rustc failed", |error| &error.message);
                format!("it does not compile without them: {first}")
            }
        };
    }
    Ok(Selection::Whole { reason })
}

/// The search in one version of the crate.
struct Search<'a> {
    source: &'a JoinedCrate,
    graph: Graph<'a>,
    /// The items that names alone lead to.
    by_name: Vec<bool>,
    probe: &'a Probe<'a>,
}

impl<'a> Search<'a> {
    fn new(source: &'a JoinedCrate, probe: &'a Probe) -> Search<'a> {
        let graph = Graph::new(source);
        let by_name = reach::reach(&graph, &Evidence::none(&graph));
        Search {
            source,
            graph,
            by_name,
            probe,
        }
    }

    /// What the items that names lead to compile to, and the fewest of them that give the same.
    fn run(self) -> Result<(Compiled, Vec<bool>)> {
        let compiled = self.compile(&self.by_name)?;
        let is_kept = match &compiled {
            Ok(program) => self.fewest_items(program)?,
            Err(_) => self.by_name,
        };
        Ok((compiled, is_kept))
    }

    /// Drops all that is idle in `program`, and puts back what rustc then misses.
    fn fewest_items(&self, program: &Program) -> Result<Vec<bool>> {
        let mut evidence = Evidence::new(&self.graph, program, &self.by_name);
        let (mut is_kept, mut repairs) = (reach::reach(&self.graph, &evidence), 0);
        while is_kept != self.by_name {
            match self.compile(&is_kept)? {
                Ok(smaller) if smaller.fingerprint == program.fingerprint => break,
                Err(errors) if repairs < MAX_REPAIRS => {
                    evidence.restore_missing(&self.graph, &errors)
                }
                _ => {}
            }
            repairs += 1;
            let failed = is_kept;
            is_kept = reach::reach(&self.graph, &evidence);
            while is_kept == failed {
                is_kept = match evidence.restore_more(&self.graph) {
                    true => reach::reach(&self.graph, &evidence),
                    false => self.by_name.clone(),
                };
            }
        }
        Ok(is_kept)
    }

    fn compile(&self, is_kept: &[bool]) -> Result<Compiled> {
        self.probe
            .compile(&emit::emit(self.source, &self.graph.items, is_kept))
    }
}

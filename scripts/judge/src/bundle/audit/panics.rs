//! In a C or C++ file a panic is a crash at once, so a program that goes on after one cannot be embedded.

use super::Audit;
use crate::base::Result;
use crate::bundle::embed;

/// With `thread::panicking`, a destructor can tell that it runs for a panic.
const HANDLERS: [&str; 3] = ["catch_unwind", "set_hook", "panicking"];
const CAUSE: &str = "but in a C or C++ file a panic is a crash";

/// Why the program could outlive a panic, if it could.
pub fn objection(audit: &Audit) -> Result<Option<String>> {
    if let Some(join) = audit
        .source
        .parts()
        .into_iter()
        .find_map(embed::unchecked_join)
    {
        return Ok(Some(format!(
            "{} can let the program survive a thread's panic, {CAUSE}. Write `.join().unwrap()`, and handle \
             whatever panicked",
            audit.place(join.probe_line)
        )));
    }
    let graph = audit.graph_if_any_of(&HANDLERS)?;
    let mut calls = graph.into_iter().flat_map(|graph| graph.calls());
    Ok(calls.find_map(|(caller, call, callee)| {
        let name = &callee.name;
        let handler = HANDLERS
            .iter()
            .find(|&handler| name.starts_with("std::") && name.ends_with(handler))?;
        // std's own threads catch panics too.
        caller.line.map(|_| {
            let place = audit.place(call.line);
            format!("{place} calls `{handler}`, {CAUSE}. Remove it, and handle whatever panicked")
        })
    }))
}

//! common-io has a buffer of its own for each standard stream, so any other use of that stream goes wrong.
//!
//! ```text
//! output.line("yes"); println!("zero");         prints `zero` first
//! input.read::<u8>()?; stdin().read_line(..)    finds that `input` has taken the rest
//! ```

use super::call_graph::{Call, CallGraph, Function};
use super::Audit;
use crate::base::{bail, Result};

/// Without one of these words, a program can neither use a standard stream nor exit.
const WORDS: [&str; 8] = [
    "fs",
    "print",
    "println",
    "stdin",
    "stdout",
    "from_raw_fd",
    "extern",
    "exit",
];

/// These functions of the C library run no destructor.
const ABRUPT_EXITS: [&str; 3] = ["_exit", "_Exit", "quick_exit"];

struct Stream {
    name: &'static str,
    descriptor: &'static str,
    /// How the names of std's functions for the stream end.
    endings: &'static [&'static str],
    /// The C library's functions for the stream, and its file.
    other_names: &'static [&'static str],
    /// The type and the trait whose methods use common-io's buffer.
    types: [&'static str; 2],
    complaint: &'static str,
}

const STREAMS: [Stream; 2] = [
    Stream {
        name: "stdin",
        descriptor: "0",
        endings: &["::stdin"],
        other_names: &["getchar", "getchar_unlocked", "read", "scanf", "/dev/stdin"],
        types: ["::Reader::", "::Readable::"],
        complaint: "reads stdin past common-io's `input`, and each would miss what the other has buffered. \
            Read everything with `input`, or nothing",
    },
    Stream {
        name: "stdout",
        descriptor: "1",
        endings: &["::stdout", "_print"],
        other_names: &["printf", "putchar", "putchar_unlocked", "puts", "write", "/dev/stdout"],
        types: ["::Writer::", "::Writable::"],
        complaint: "prints past common-io's `output`, and could come out before what that still holds. \
            Write `writeln!(output, ...)` instead, or for debugging `eprintln!`",
    },
];

pub fn require_unmixed(audit: &Audit) -> Result {
    let graph = audit
        .has_common_io()
        .then(|| audit.graph_if_any_of(&WORDS))
        .transpose()?
        .flatten();
    let Some(graph) = graph.filter(|graph| {
        graph
            .functions
            .iter()
            .any(|function| is_run(audit, function))
    }) else {
        return Ok(());
    };
    for stream in &STREAMS {
        let calls = || {
            graph
                .calls()
                .filter(|(caller, ..)| !audit.is_of_common_io(caller))
        };
        let is_buffered = calls()
            .any(|(.., callee)| audit.is_of_common_io(callee) && stream.is_buffered_by(callee));
        let direct = calls().find(|(_, call, callee)| stream.is_used_by(call, callee));
        if let Some((_, call, _)) = direct.filter(|_| is_buffered) {
            bail!("{}: this {}", audit.place(call.line), stream.complaint);
        }
    }
    require_flush_at_exit(audit, graph)
}

/// Only `process::exit` on the thread that has called `common_io::run` flushes the output.
fn require_flush_at_exit(audit: &Audit, graph: &CallGraph) -> Result {
    let is_exit = |function: &Function| function.path == "std::process::exit";
    let exits = |function: &Function| {
        !audit.is_of_common_io(function)
            && function
                .calls()
                .any(|call| is_exit(&graph.functions[call.callee]))
    };
    let (leads_to_exit, leads_to_run) = (
        graph.leads_to(exits),
        graph.leads_to(|function| is_run(audit, function)),
    );
    let only_exits = |call: &Call| leads_to_exit[call.callee] && !leads_to_run[call.callee];
    // A thread may be handed a pointer to any function.
    let exits_by_pointer = graph
        .calls()
        .any(|(caller, call, _)| caller.line.is_some() && !call.is_direct && only_exits(call));
    for (caller, call, callee) in graph.calls() {
        if ABRUPT_EXITS.contains(&callee.name.as_str()) {
            let (place, name) = (audit.place(call.line), &callee.name);
            bail!("{place}: `{name}` would lose what common-io's `output` holds. Call `std::process::exit`");
        }
        let is_spawn = caller.line.is_some()
            && callee.name.starts_with("std::thread::")
            && callee.name.contains("::spawn");
        if is_spawn && (only_exits(call) || exits_by_pointer && !leads_to_run[call.callee]) {
            bail!(
                "{}: this thread calls `process::exit`, which would lose what common-io's `output` holds on \
                 another thread. Call `common_io::run` inside the thread, or return from it",
                audit.place(call.line)
            );
        }
    }
    Ok(())
}

fn is_run(audit: &Audit, function: &Function) -> bool {
    audit.is_of_common_io(function) && function.name.ends_with("::run")
}

impl Stream {
    fn is_buffered_by(&self, function: &Function) -> bool {
        let name = &function.name;
        // A closure is called from within std, on behalf of common-io.
        let is_own_work = name.ends_with("::flush") || name.contains("{closure");
        self.types.iter().any(|path| name.contains(path)) && !is_own_work
    }

    fn is_used_by(&self, call: &Call, callee: &Function) -> bool {
        let name = &callee.name;
        name.starts_with("std::io::") && self.endings.iter().any(|ending| name.ends_with(ending))
            || callee.line.is_none() && self.is_opened_by_site_crate(name)
            || name.ends_with("::from_raw_fd") && call.argument == self.descriptor
            || self.other_names.contains(&name.as_str())
    }

    /// rustc shows no calls within a crate that the site provides, so a name has to tell, as that of
    /// `proconio::__acquire_global_stdin_lock` does.
    fn is_opened_by_site_crate(&self, name: &str) -> bool {
        let is_path = name.contains("::") && !name.contains(" as ");
        is_path && !name.starts_with("std::") && name.contains(self.name)
    }
}

//! The functions that a program reaches, and what each of them calls, by rustc's unoptimised LLVM IR.
//!
//! ```text
//! ; probed_bundle::main                       a function with this path,
//! define internal void @_Rmain() !dbg !5 {
//! start:                                      a block of it,
//!   call void @_Rprint(ptr %0), !dbg !8       a call, on the line that node 8 has,
//!   br label %bb1                             and the block's successor
//! ```

use std::collections::HashMap;

use crate::bundle::probe::ir::{definitions, is_entry_point, line_in, pieces};
use crate::bundle::probe::SOURCE_FILE;

/// An index into [`CallGraph::functions`].
pub type FunctionId = usize;

pub struct CallGraph {
    pub functions: Vec<Function>,
}

/// A vtable or a static counts as a function too, which calls all that it points to.
pub struct Function {
    pub symbol: String,
    /// A path such as `<alloc::vec::Vec<u8>>::push`, the name of a C function, or a string such as `/dev/stdin`.
    pub path: String,
    /// The path with no generic arguments and no brackets, which is the same in either of rustc's manglings:
    /// `alloc::vec::Vec::push`, or `std::io::stdio::Stdin as std::io::Read::read`.
    pub name: String,
    /// The function's first line, if it is in the bundle.
    pub line: Option<usize>,
    pub blocks: Vec<Block>,
}

#[derive(Default)]
pub struct Block {
    pub calls: Vec<Call>,
    /// Indices into [`Function::blocks`].
    pub successors: Vec<usize>,
}

/// A call of a function, or any other use of its address.
pub struct Call {
    pub callee: FunctionId,
    /// The call's line in the bundle. For a call within std, it is a line that leads there.
    pub line: usize,
    /// Otherwise only the address is taken, and the call may come from anywhere.
    pub is_direct: bool,
    /// The first argument: a constant such as `1`, a variable such as `%memo`, or a temporary such as `%_7`.
    pub argument: String,
}

/// The path and the text of each function and variable, by its symbol.
type Bodies<'a> = HashMap<&'a str, (&'a str, &'a str)>;

impl CallGraph {
    pub fn read(ir: &str) -> CallGraph {
        let definitions = definitions(ir);
        let bodies = bodies(ir, &definitions);
        let entry_points = definitions
            .iter()
            .filter(|(symbol, text)| is_entry_point(symbol, text));
        // Each reached symbol, with the line that first leads to it. The list grows as it is walked.
        let mut reached: Vec<(&str, usize)> =
            entry_points.map(|(&symbol, _)| (symbol, 0)).collect();
        reached.sort_unstable();
        let mut ids: HashMap<&str, FunctionId> =
            reached.iter().map(|entry| entry.0).zip(0..).collect();

        let mut functions = Vec::new();
        while let Some(&(symbol, origin)) = reached.get(functions.len()) {
            let (path, text) = bodies[symbol];
            let own_line = line_in(SOURCE_FILE, text, &definitions);
            let blocks = read_blocks(text, |instruction, callee| {
                bodies.get(callee).filter(|_| callee != symbol)?;
                let line = line_in(SOURCE_FILE, instruction, &definitions)
                    .or(own_line)
                    .unwrap_or(origin);
                let id = *ids.entry(callee).or_insert_with(|| {
                    reached.push((callee, line));
                    reached.len() - 1
                });
                let (_, arguments) = instruction.split_once(callee)?;
                Some(Call {
                    callee: id,
                    line,
                    is_direct: arguments.starts_with('('),
                    argument: first_argument(arguments).to_owned(),
                })
            });
            functions.push(Function {
                symbol: symbol.to_owned(),
                path: path.to_owned(),
                name: without_generics(path),
                line: own_line,
                blocks,
            });
        }
        CallGraph { functions }
    }

    /// Each call, with its caller and its callee.
    pub fn calls(&self) -> impl Iterator<Item = (&Function, &Call, &Function)> {
        self.functions.iter().flat_map(move |caller| {
            caller
                .calls()
                .map(move |call| (caller, call, &self.functions[call.callee]))
        })
    }

    /// For each function, whether it is a target or calls one, however indirectly.
    pub fn leads_to(&self, is_target: impl Fn(&Function) -> bool) -> Vec<bool> {
        let mut callers = vec![Vec::new(); self.functions.len()];
        for (id, function) in self.functions.iter().enumerate() {
            function
                .calls()
                .for_each(|call| callers[call.callee].push(id));
        }
        let mut leads: Vec<bool> = self.functions.iter().map(is_target).collect();
        let mut pending: Vec<FunctionId> = (0..leads.len()).filter(|&id| leads[id]).collect();
        while let Some(id) = pending.pop() {
            for &caller in &callers[id] {
                if !std::mem::replace(&mut leads[caller], true) {
                    pending.push(caller);
                }
            }
        }
        leads
    }
}

impl Function {
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.blocks.iter().flat_map(|block| &block.calls)
    }
}

fn without_generics(path: &str) -> String {
    let (mut name, mut depth) = (String::new(), 0);
    // The brackets around the type of a method hold no arguments.
    for character in path
        .strip_prefix('<')
        .unwrap_or(path)
        .replace("->", "")
        .chars()
    {
        match character {
            '<' => depth += 1,
            '>' => depth = 0.max(depth - 1),
            _ if depth == 0 => name.push(character),
            _ => {}
        }
    }
    name.replace("::::", "::").trim_end_matches(':').to_owned()
}

/// `arguments` is such as `(ptr align 8 %a, i32 1) #3`.
fn first_argument(arguments: &str) -> &str {
    let first = arguments.split([',', ')']).next().unwrap_or_default();
    first.rsplit(' ').next().unwrap_or_default()
}

/// rustc puts each function's path in a comment before it, also where it is only declared.
fn bodies<'a>(ir: &'a str, definitions: &HashMap<&'a str, &'a str>) -> Bodies<'a> {
    let (mut bodies, mut comment) = (Bodies::new(), None);
    for line in ir
        .lines()
        .filter(|line| !line.starts_with("; Function Attrs"))
    {
        let has_symbol = ["define ", "declare ", "@"]
            .iter()
            .any(|start| line.starts_with(start));
        if let Some(symbol) = has_symbol
            .then(|| pieces(line).find(|piece| piece.starts_with('@')))
            .flatten()
        {
            let text = definitions.get(symbol).copied().unwrap_or_default();
            let device = line
                .split('"')
                .nth(1)
                .filter(|string| string.starts_with("/dev/"));
            bodies.insert(symbol, (device.or(comment).unwrap_or(&symbol[1..]), text));
        }
        comment = line.strip_prefix("; ");
    }
    bodies
}

/// `call` gets each instruction with each symbol in it.
fn read_blocks<'a>(
    text: &'a str,
    mut call: impl FnMut(&'a str, &'a str) -> Option<Call>,
) -> Vec<Block> {
    let label_of = |line: &'a str| {
        pieces(line)
            .next()
            .filter(|_| pieces(line).nth(1) == Some(":"))
    };
    let labels: HashMap<&str, usize> = text.lines().filter_map(label_of).zip(1..).collect();
    // The first block holds the line that defines the symbol, and leads to the first label.
    let mut blocks: Vec<Block> = (0..=labels.len()).map(|_| Block::default()).collect();
    blocks[0]
        .successors
        .extend((!labels.is_empty()).then_some(1));
    let mut current = 0;
    for line in text.lines() {
        current = label_of(line).map_or(current, |label| labels[label]);
        let mut previous = "";
        for piece in pieces(line) {
            if previous == "label" {
                blocks[current].successors.extend(labels.get(&piece[1..]));
            } else if piece.starts_with('@') {
                blocks[current].calls.extend(call(line, piece));
            }
            previous = piece;
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    const IR: &str = r#"@vtable = private constant <{ ptr }> <{ ptr @_Rexit }>
; Function Attrs: nounwind
define i32 @main() !dbg !2 {
start:
; call <a::File as a::FromRawFd>::from_raw_fd
  call void @_Ropen(i32 1), !dbg !3
  br i1 %0, label %bb1, label %start
bb1: ; preds = %start
  store ptr @vtable, ptr %1
}
; <a::File<fn() -> u8> as a::FromRawFd>::from_raw_fd::<u8>
; Function Attrs: nounwind
declare void @_Ropen(i32)
; std::process::exit
declare void @_Rexit(i32)
declare void @unused()
!1 = !DIFile(filename: "probed_bundle.rs", directory: "")
!2 = distinct !DISubprogram(name: "main", file: !1, line: 5)
!3 = !DILocation(line: 7, column: 1, scope: !2)
"#;

    #[test]
    fn calls_have_their_lines_and_lead_through_vtables() {
        let graph = CallGraph::read(IR);
        let calls: Vec<_> = graph
            .calls()
            .map(|(_, call, callee)| (&*callee.name, call.line))
            .collect();
        assert_eq!(
            calls,
            [
                ("a::File as a::FromRawFd::from_raw_fd", 7),
                ("vtable", 5),
                ("std::process::exit", 5)
            ]
        );
        assert_eq!(graph.functions[0].blocks[1].calls[0].argument, "1");
        assert_eq!(graph.functions[0].blocks[1].successors, [2, 1]);
        let leads_to_exit = graph.leads_to(|function| function.path.ends_with("exit"));
        assert_eq!(leads_to_exit, [true, false, true, true]);
    }
}

//! Reads rustc's unoptimised LLVM IR, to tell which functions a program has, and whether two programs
//! are the same.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::base;
use crate::bundle::inline::syntax;
use crate::bundle::probe::ir::{definitions, is_entry_point, line_in, pieces};

#[derive(Default)]
pub struct ProgramIr {
    /// A hash of all the code and data that the entry points reach. Symbols and variables count by the
    /// order in which they are reached, not by name. The positions that panics report do not count.
    pub fingerprint: u64,
    /// The first line of each reached function that comes from the source file, in order.
    pub function_lines: Vec<usize>,
    /// The words in the paths of all functions, those of std too.
    pub function_words: HashSet<String>,
    /// The lints that the solution sets off only because it is in one crate with its libraries.
    pub lints: BTreeSet<String>,
}

impl ProgramIr {
    /// Adds the IR that rustc made, with line tables, of the source file `file`.
    pub fn add(&mut self, ir: &str, file: &str) {
        let definitions = definitions(ir);
        let (hash, reached) = fingerprint(&definitions, &positions_in(file, &definitions));
        self.fingerprint = base::fingerprint((self.fingerprint, hash));
        self.function_lines.extend(
            reached
                .iter()
                .filter_map(|text| line_in(file, text, &definitions)),
        );
        self.function_lines.sort_unstable();

        // rustc puts each function's path in a comment before it.
        let paths = ir
            .lines()
            .filter(|line| line.starts_with("; ") && !line.starts_with("; call "));
        let words: HashSet<&str> = paths.flat_map(syntax::split_words).collect();
        self.function_words
            .extend(words.into_iter().map(str::to_owned));
    }

    /// Whether `word` is in the path of any function.
    pub fn has_function(&self, word: &str) -> bool {
        self.function_words.contains(word)
    }
}

/// Hashes all that the entry points reach, except for the `ignored` symbols. Also returns its definitions.
fn fingerprint<'a>(
    definitions: &HashMap<&'a str, &'a str>,
    ignored: &HashSet<&str>,
) -> (u64, Vec<&'a str>) {
    let entry_points = definitions
        .iter()
        .filter(|(name, text)| is_entry_point(name, text));
    let mut order: Vec<_> = entry_points.map(|(&name, _)| name).collect();
    order.sort_unstable();
    let mut symbols: HashMap<&str, usize> = order.iter().copied().zip(0..).collect();
    let (mut hasher, mut reached) = (DefaultHasher::new(), Vec::new());
    order.hash(&mut hasher);

    while let Some(name) = order.get(reached.len()) {
        let (text, mut locals) = (definitions[name], HashMap::new());
        reached.push(text);
        let mut pieces = pieces(text)
            .filter(|piece| !piece.starts_with(['!', '#', ';']) && !ignored.contains(piece))
            .peekable();
        while let Some(piece) = pieces.next() {
            if definitions.contains_key(piece) {
                let number = symbols.entry(piece).or_insert_with(|| {
                    order.push(piece);
                    order.len() - 1
                });
                ('@', number).hash(&mut hasher);
            } else if piece.starts_with('%') || pieces.peek() == Some(&":") {
                // A block's label has no sigil where it is defined.
                let count = locals.len();
                (
                    '%',
                    locals.entry(piece.trim_start_matches('%')).or_insert(count),
                )
                    .hash(&mut hasher);
            } else {
                piece.hash(&mut hasher);
            }
        }
    }
    (hasher.finish(), reached)
}

/// The constants that hold a position in `file`: a pointer to its name, the name's length, a line and
/// a column.
fn positions_in<'a>(file: &str, definitions: &HashMap<&'a str, &'a str>) -> HashSet<&'a str> {
    let name = format!("c\"{file}");
    let is_name = |piece: &str| {
        definitions
            .get(piece)
            .is_some_and(|text| text.contains(&name))
    };
    let constants = definitions
        .iter()
        .filter(|(_, text)| text.contains("constant <{ ptr, [16 x i8] }>"));
    constants
        .filter(|(_, text)| pieces(text).any(is_name))
        .map(|(&symbol, _)| symbol)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::ProgramIr;

    const IR: &str = r#"@text = private constant [3 x i8] c"@_R"
@file = private constant [4 x i8] c"a.rs"
@at = private constant <{ ptr, [16 x i8] }> <{ ptr @file, [16 x i8] c"line 6" }>
define internal void @_Runused() !dbg !3 {
  ret void
}
; a::used
define internal i8 @"_Rused 1"() #1 !dbg !2 {
  start:
  %sum = add i8 7, 1
  br label %start
  ret i8 %sum, !dbg !9 ; A comment.
}
define i32 @main() {
  call i8 @"_Rused 1"(ptr @text, ptr @at)
}
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = distinct !DISubprogram(name: "used<u8>", file: !1, line: 5)
!3 = distinct !DISubprogram(name: "unused", file: !1, line: 9)
"#;

    fn read(ir: &str, file: &str) -> ProgramIr {
        let mut program = ProgramIr::default();
        program.add(ir, file);
        program
    }

    #[test]
    fn only_what_main_reaches_counts_and_its_names_do_not() {
        let program = read(IR, "a.rs");
        assert_eq!(program.function_lines, [5]);
        assert!(program.has_function("used") && !program.has_function("sum"));
        assert!(read(IR, "b.rs").function_lines.is_empty());

        for (old, new, is_same) in [
            ("ret void", "unreachable", true),
            ("_Rused 1", "_Rused 2", true),
            ("!9 ; A", "!10 ; Another", true),
            ("line 6", "line 7", true),
            ("%sum", "%a", true),
            ("start", "start1", true),
            ("ret i8 %sum", "ret i8 %other", false),
            ("start:", "other:", false),
            ("i8 7", "i8 8", false),
            ("c\"@_R\"", "c\"@_S\"", false),
            ("call i8 @\"_Rused 1\"", "call i8 @_Runused", false),
        ] {
            let changed = read(&IR.replace(old, new), "a.rs");
            assert_eq!(changed.fingerprint == program.fingerprint, is_same, "{old}");
        }
    }
}

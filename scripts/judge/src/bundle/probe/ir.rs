//! Reads the text of LLVM IR.

use std::collections::HashMap;

/// The text of each function, variable, type and metadata node, by its name with the sigil.
pub fn definitions(ir: &str) -> HashMap<&str, &str> {
    let (mut definitions, mut rest) = (HashMap::new(), ir);
    while !rest.is_empty() {
        let is_function = rest.starts_with("define ");
        let text;
        (text, rest) = rest
            .split_once(if is_function { "\n}\n" } else { "\n" })
            .unwrap_or((rest, ""));
        let name = pieces(text).find(|piece| !is_function || piece.starts_with('@'));
        definitions.extend(
            name.filter(|name| name.starts_with(['@', '%', '!']))
                .map(|name| (name, text)),
        );
    }
    definitions
}

/// Whether something outside the program can refer to a symbol, as to `main` or to an allocator.
pub fn is_entry_point(name: &str, text: &str) -> bool {
    let symbol = name.trim_start_matches(['@', '"']);
    let is_mangled = symbol.starts_with("_ZN") || symbol.starts_with("_R");
    let is_local = pieces(text)
        .take(3)
        .any(|word| ["private", "internal", "external"].contains(&word));
    name.starts_with('@') && !is_local && (!is_mangled || symbol.contains("__rust_"))
}

/// The source line of the function or instruction that starts `text`, if that is in `file`.
pub fn line_in(file: &str, text: &str, definitions: &HashMap<&str, &str>) -> Option<usize> {
    let (_, after) = text.lines().next()?.rsplit_once(" !dbg ")?;
    let node = definitions.get(pieces(after).next()?)?;
    let node_of = |node: &str, key: &str| definitions.get(field(node, key)?);
    // An instruction has its file from its scope.
    let file_node = node_of(node, "file").or_else(|| node_of(node_of(node, "scope")?, "file"))?;
    let line = field(node, "line")?.parse().ok();
    line.filter(|_| file_node.contains(&format!("{file}\",")))
}

/// The value of `key` in a metadata node, such as `!DILocation(line: 7, scope: !3)`.
fn field<'a>(node: &'a str, key: &str) -> Option<&'a str> {
    pieces(node).skip_while(|&word| word != key).nth(2)
}

/// Splits IR into names, words, strings, comments and single marks.
pub fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let sigil = usize::from(['@', '%', '!', '#'].contains(&first));
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || ['_', '.', '$', '-'].contains(&c);
        let length = match text[sigil..].strip_prefix('"') {
            _ if first == ';' => text.find('\n'),
            Some(string) => string.find('"').map(|end| sigil + end + 2),
            None => text[sigil..]
                .find(|c| !is_in_word(c))
                .map(|end| sigil + end),
        };
        let piece;
        (piece, text) = text.split_at(length.unwrap_or(text.len()).max(first.len_utf8()));
        Some(piece)
    })
}

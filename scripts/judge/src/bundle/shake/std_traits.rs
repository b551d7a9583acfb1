//! The traits of std that must be imported before their methods can be called, and those of operators.

/// Each trait, and how the names of its methods start.
const TRAITS: [(&str, &[&str]); 26] = [
    ("Any", &["type_id"]),
    ("Binary", &["fmt"]),
    ("Borrow", &["borrow"]),
    ("BorrowMut", &["borrow_mut"]),
    (
        "BufRead",
        &[
            "fill_buf",
            "consume",
            "read_",
            "skip_until",
            "split",
            "lines",
        ],
    ),
    ("BuildHasher", &["build_hasher", "hash_one"]),
    ("Debug", &["fmt"]),
    ("Display", &["fmt"]),
    ("Error", &["source", "description", "cause"]),
    ("FromIterator", &["from_iter"]),
    ("FromStr", &["from_str"]),
    ("GlobalAlloc", &["alloc", "dealloc", "realloc"]),
    ("Hash", &["hash"]),
    ("Hasher", &["finish", "write"]),
    ("IsTerminal", &["is_terminal"]),
    ("LowerHex", &["fmt"]),
    ("Product", &["product"]),
    ("RangeBounds", &["start_bound", "end_bound", "contains"]),
    ("Read", &["read", "bytes", "chain", "take", "by_ref"]),
    ("Seek", &["seek", "rewind", "stream_position"]),
    ("Sum", &["sum"]),
    ("Termination", &["report"]),
    ("TryFrom", &["try_from"]),
    ("TryInto", &["try_into"]),
    ("UpperHex", &["fmt"]),
    ("Write", &["write", "flush", "by_ref"]),
];

/// Each trait has one method, which is named after it. So has its twin with `Assign` or `Mut`.
const BINARY_OPERATORS: [(&str, &str); 11] = [
    ("+", "Add"),
    ("-", "Sub"),
    ("*", "Mul"),
    ("/", "Div"),
    ("%", "Rem"),
    ("&", "BitAnd"),
    ("|", "BitOr"),
    ("^", "BitXor"),
    ("<<", "Shl"),
    (">>", "Shr"),
    ("[]", "Index"),
];
const UNARY_OPERATORS: [(&str, &str); 3] = [("-", "Neg"), ("!", "Not"), ("*", "Deref")];

/// The trait that an operator calls.
pub fn of_operator(operator: &str, is_unary: bool) -> Option<String> {
    let (table, symbol, suffix) = match operator {
        "==" | "!=" => return Some("PartialEq".to_owned()),
        "<" | "<=" | ">" | ">=" => return Some("PartialOrd".to_owned()),
        _ if is_unary => (&UNARY_OPERATORS[..], operator, ""),
        _ => match operator.strip_suffix('=') {
            Some(symbol) => (&BINARY_OPERATORS[..], symbol, "Assign"),
            None => (&BINARY_OPERATORS[..], operator, ""),
        },
    };
    let (_, name) = table.iter().find(|(known, _)| *known == symbol)?;
    Some(format!("{name}{suffix}"))
}

/// Whether std's item `name` is a trait that has `method`.
pub fn provides(name: &str, method: &str) -> bool {
    match TRAITS.iter().find(|(known, _)| *known == name) {
        Some((_, starts)) => starts.iter().any(|start| method.starts_with(start)),
        None => is_operator(name) && method.replace('_', "").eq_ignore_ascii_case(name),
    }
}

pub fn is_known(name: &str) -> bool {
    TRAITS.iter().any(|(known, _)| *known == name) || is_operator(name)
}

/// Whether an import from outside the bundle could be a trait that is not listed here.
pub fn may_be_unknown(path: &[&str]) -> bool {
    let is_portable_std = matches!(path, ["std" | "core" | "alloc", module, ..] if *module != "os");
    !is_portable_std
        && path
            .last()
            .is_some_and(|name| name.starts_with(char::is_uppercase))
}

fn is_operator(name: &str) -> bool {
    let name = name.trim_end_matches("Assign").trim_end_matches("Mut");
    BINARY_OPERATORS
        .iter()
        .chain(&UNARY_OPERATORS)
        .any(|(_, known)| *known == name)
}

//! The functions of std whose symbols the lean std takes over.
//!
//! Each is a public method, so its signature is fixed. If a later std has no symbol for one, std's own
//! code is used, which costs bytes and nothing else.

use crate::bundle::embed::mangling::demangle;

#[derive(Hash)]
pub struct Replacement {
    /// The function's path, in which `TYPE` stands for each of `types`.
    path: &'static str,
    types: &'static str,
    signature: &'static str,
    /// The body can use the modules of the lean std's `text`.
    body: &'static str,
}

const UNSIGNED: &str = "u8 u16 u32 u64 usize";
const SIGNED: &str = "i8 i16 i32 i64 isize";
const INTEGERS: &str = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";
const FLOATS: &str = "f32 f64";

/// The method of a formatting trait, which `body` implements for `value` and the formatter `f`.
macro_rules! formatting {
    ($trait:ident for $types:expr, $body:expr) => {
        Replacement {
            path: concat!("<TYPE as core::fmt::", stringify!($trait), ">::fmt"),
            types: $types,
            signature: "(value: &TYPE, f: &mut Formatter<'_>) -> Result",
            body: $body,
        }
    };
}

/// A negative number is shown in two's complement, in the width of its own type.
macro_rules! in_radix {
    ($trait:ident, $letter:literal) => {
        formatting!($trait for INTEGERS, concat!(
            "integer::in_radix(f, *value as u128 & u128::MAX >> (128 - TYPE::BITS), b'", $letter, "')"
        ))
    };
}

pub const REPLACEMENTS: &[Replacement] = &[
    formatting!(Display for UNSIGNED, "integer::decimal(f, true, *value as u64)"),
    formatting!(Display for SIGNED, "integer::decimal(f, *value >= 0, value.unsigned_abs() as u64)"),
    formatting!(Display for "u128", "integer::wide_decimal(f, true, *value)"),
    formatting!(Display for "i128", "integer::wide_decimal(f, *value >= 0, value.unsigned_abs())"),
    in_radix!(Binary, "b"),
    in_radix!(Octal, "o"),
    in_radix!(LowerHex, "x"),
    in_radix!(UpperHex, "X"),
    formatting!(Display for FLOATS, "float::display(f, (*value).into())"),
    formatting!(Debug for FLOATS,
        "float::debug(f, (*value).into(), *value == 0.0 || (1e-4..1e16).contains(&value.abs()))"),
    formatting!(Display for "str", "padding::pad(f, value)"),
    formatting!(Display for "char", "padding::pad_character(f, *value)"),
    formatting!(Display for "bool", r#"padding::pad(f, if *value { "true" } else { "false" })"#),
    formatting!(Display for "std::io::error::Error core::io::error::Error", "io_error::display(f, value)"),
    formatting!(Debug for "std::io::error::Error core::io::error::Error", "io_error::debug(f, value)"),
    Replacement {
        path: "core::fmt::Formatter::pad",
        types: "",
        signature: "(f: &mut Formatter<'_>, text: &str) -> Result",
        body: "padding::pad(f, text)",
    },
    Replacement {
        path: "core::fmt::Formatter::pad_integral",
        types: "",
        signature: "(f: &mut Formatter<'_>, sign: bool, prefix: &str, digits: &str) -> Result",
        body: "padding::pad_integral(f, sign, prefix, digits)",
    },
    Replacement {
        path: "<TYPE as core::str::traits::FromStr>::from_str",
        types: FLOATS,
        signature: "(text: &str) -> std::result::Result<TYPE, std::num::ParseFloatError>",
        body: "parse::float(text)",
    },
];

pub fn is_replaced(symbol: &str) -> bool {
    find(&demangle(symbol)).is_some()
}

/// Source for the root of the lean std, which replaces `symbol` and is exported as `name`.
pub fn definition(symbol: &str, name: &str) -> Option<String> {
    let path = demangle(symbol);
    let (replacement, own_type) = find(&path)?;
    let public_type = if own_type.contains("::io::") {
        "std::io::Error"
    } else {
        own_type
    };
    let (signature, body) = (replacement.signature, replacement.body);
    let function = format!("fn replacement{signature} {{ {body} }}");
    // A section of its own keeps the function from being merged with an equal one, and names it in
    // reports.
    Some(format!(
        "const _: () = {{
            use {{crate::text::*, std::fmt::{{Formatter, Result}}}};
            #[export_name = {name:?}] #[link_section = \".text.{path}\"] {}
        }};\n",
        function.replace("TYPE", public_type)
    ))
}

/// The replacement for the function at `path`, and the type that it is for.
fn find(path: &str) -> Option<(&'static Replacement, &'static str)> {
    REPLACEMENTS.iter().find_map(|replacement| {
        let (before, after) = replacement
            .path
            .split_once("TYPE")
            .unwrap_or((replacement.path, ""));
        let named = path.strip_prefix(before)?.strip_suffix(after)?;
        let mut types = replacement.types.split(' ');
        Some((replacement, types.find(|&known| known == named)?))
    })
}

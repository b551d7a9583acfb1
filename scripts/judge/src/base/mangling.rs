//! Reads the path out of a mangled Rust symbol.

/// The path of a free function, such as `core::panicking::panic`, in the legacy or the v0 mangling.
/// Generic arguments are left out. Methods and closures give `None` or a path that is no function's.
pub fn function_path(symbol: &str) -> Option<String> {
    let segments = match symbol.strip_prefix("_ZN") {
        Some(rest) => legacy_segments(rest),
        None => v0_segments(symbol.strip_prefix("_R")?),
    };
    Some(segments?.join("::"))
}

fn legacy_segments(mut rest: &str) -> Option<Vec<&str>> {
    let mut segments = Vec::new();
    while !rest.starts_with('E') {
        let length = take_length(&mut rest)?;
        segments.push(take(&mut rest, length)?);
    }
    // The last one is a hash.
    segments.pop()?;
    Some(segments)
}

fn v0_segments(symbol: &str) -> Option<Vec<&str>> {
    // `I` marks generic arguments, each `Nv` or `Nt` one more segment, and `C` the crate.
    let mut rest = symbol.strip_prefix('I').unwrap_or(symbol);
    let mut count = 1;
    while let Some(inner) = rest.strip_prefix("Nv").or(rest.strip_prefix("Nt")) {
        (rest, count) = (inner, count + 1);
    }
    rest = rest.strip_prefix('C')?;
    let segments = (0..count).map(|_| {
        if rest.starts_with('s') {
            (_, rest) = rest.split_once('_')?;
        }
        let length = take_length(&mut rest)?;
        rest = rest.strip_prefix('_').unwrap_or(rest);
        take(&mut rest, length)
    });
    segments.collect()
}

fn take_length(rest: &mut &str) -> Option<usize> {
    take(rest, rest.find(|c: char| !c.is_ascii_digit())?)?
        .parse()
        .ok()
}

fn take<'a>(rest: &mut &'a str, length: usize) -> Option<&'a str> {
    let taken;
    (taken, *rest) = rest.split_at_checked(length)?;
    Some(taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_manglings_give_the_path_and_no_part_of_a_symbol_gives_another() {
        for (symbol, path) in [
            (
                "_ZN4core9panicking5panic17h0ead933cb8f56d66E",
                "core::panicking::panic",
            ),
            (
                "_RNvNtCsgEmfK2I1SDS_4core9panicking5panic",
                "core::panicking::panic",
            ),
            (
                "_RINvNtCs1_4core9panicking13assert_failedjjEB4_",
                "core::panicking::assert_failed",
            ),
            (
                "_RNvCsfLfy6EI15iL_7___rustc10rust_panic",
                "__rustc::rust_panic",
            ),
        ] {
            assert_eq!(function_path(symbol).as_deref(), Some(path));
            for cut in 0..symbol.len() {
                assert!(function_path(&symbol[..cut]).is_none_or(|found| found == path));
            }
        }
    }

    #[test]
    fn closures_methods_and_c_names_have_no_path() {
        for symbol in [
            "_RNCNvNtCs1_3std9panicking4hook0B5_",
            "_RNvMs_NtCs1_5alloc3vec3new",
            "malloc",
            "_ZN1éE",
        ] {
            assert_eq!(function_path(symbol), None);
        }
    }
}

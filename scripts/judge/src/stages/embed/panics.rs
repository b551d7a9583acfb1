//! Finds what only a panic needs. A judge sees any panic as a crash, so one `ud2` can stand for all
//! of it, which cuts off formatting and backtraces. A miss here costs bytes, never correctness.

use std::collections::BTreeSet;

use super::object::SOURCE_FILE;
use crate::base::elf::{Elf, Home, Section};
use crate::base::mangling::function_path;

/// Every function in this module of std panics.
const PANIC_MODULE: &str = "core::panicking::";
/// So do these, in the versions of std that have them.
const PANIC_FUNCTIONS: &[&str] = &[
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_already_borrowed",
    "core::cell::panic_already_mutably_borrowed",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::result::unwrap_failed",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::index::slice_end_index_len_fail",
    "core::slice::index::slice_end_index_overflow_fail",
    "core::slice::index::slice_index_fail",
    "core::slice::index::slice_index_order_fail",
    "core::slice::index::slice_start_index_len_fail",
    "core::slice::index::slice_start_index_overflow_fail",
    "core::slice::sort::shared::smallsort::panic_on_ord_violation",
    "core::str::slice_error_fail",
    "std::panicking::begin_panic",
];

pub struct PanicOnly {
    sections: BTreeSet<usize>,
}

impl PanicOnly {
    pub fn find(elf: &Elf, source: &str) -> PanicOnly {
        let mut sections = BTreeSet::new();
        for symbol in elf.symbols.iter().filter(|symbol| symbol.is_function()) {
            if let (Home::Section(index), true) = (symbol.home, always_panics(symbol.name)) {
                sections.insert(index);
            }
        }
        // A program that says one of these words may read a location, or build a constant like one.
        if !source.contains("Location") && !source.contains("file!") {
            sections.extend(
                (0..elf.sections.len())
                    .filter(|&index| is_location(elf, &elf.sections[index], source)),
            );
        }
        PanicOnly { sections }
    }

    pub fn has_section(&self, index: usize) -> bool {
        self.sections.contains(&index)
    }

    /// Nothing unwinds once a panic is a crash.
    pub fn has_import(&self, name: &str) -> bool {
        name == "_Unwind_Resume"
    }
}

fn always_panics(symbol: &str) -> bool {
    function_path(symbol).is_some_and(|path| {
        path.starts_with(PANIC_MODULE) || PANIC_FUNCTIONS.contains(&path.as_str())
    })
}

/// Whether `section` is a `core::panic::Location` in the submission or in std. A file name that the
/// source spells out is the user's own data.
fn is_location(elf: &Elf, section: &Section, source: &str) -> bool {
    let std_folders = [
        "library/core/src/",
        "library/alloc/src/",
        "library/std/src/",
        "/rust/deps/",
    ];
    location_file(elf, section).is_some_and(|file| {
        let is_in_std = std_folders.iter().any(|folder| file.contains(folder));
        (file == SOURCE_FILE || is_in_std) && !source.contains(file)
    })
}

/// The file name in a constant that is laid out as a location: a `&str` and two `u32`.
fn location_file<'a>(elf: &Elf<'a>, section: &Section) -> Option<&'a str> {
    let ([pointer], 24, true) = (
        &section.relocations[..],
        section.size,
        section.name.starts_with(".data.rel.ro"),
    ) else {
        return None;
    };
    let symbol = &elf.symbols[pointer.symbol];
    let (Home::Section(home), 0) = (symbol.home, pointer.offset) else {
        return None;
    };
    let start = symbol.offset.checked_add_signed(pointer.addend as isize)?;
    let length = u64::from_le_bytes(section.bytes?[8..16].try_into().ok()?) as usize;
    let name = elf.sections[home].bytes?.get(start..)?.get(..length)?;
    Some(std::str::from_utf8(name).ok()?.trim_end_matches('\0'))
}

#[cfg(test)]
mod tests {
    use super::always_panics;

    #[test]
    fn only_whole_paths_of_std_count() {
        assert!(always_panics(
            "_ZN5alloc7raw_vec17capacity_overflow17h8d9d2d758dbb1dcfE"
        ));
        assert!(always_panics(
            "_RNvNtNtCs1_4core9panicking11panic_const23panic_const_div_by_zero"
        ));
        assert!(!always_panics(
            "_ZN10submission17capacity_overflow17h8d9d2d758dbb1dcfE"
        ));
        assert!(!always_panics(
            "_RNvNtNtCs1_10submission4core9panicking5panic"
        ));
    }
}

//! Turns each panic into a crash, which is all that a judge sees of one.
//!
//! std's panic functions are renamed in a copy of std, and the submission defines their old names as
//! a crash. The optimiser then sees that nothing reads a panic's message or location, and drops the
//! code that makes them. A function missed here costs bytes, never correctness.

use super::elf::{Elf, Relocation, Section, SymbolSection};
use super::mangling::demangle;

/// Every function in this module of std panics.
const PANIC_MODULE: &str = "core::panicking::";
/// These functions always panic too, in the versions of std that have them.
pub const PANIC_FUNCTIONS: &[&str] = &[
    "__rustc::__rust_alloc_error_handler",
    "__rustc::rust_begin_unwind",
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
    "rust_begin_unwind",
    "std::panic::resume_unwind",
    "std::panicking::panic_with_hook",
    "std::panicking::resume_unwind",
    "std::panicking::rust_panic_with_hook",
    "std::thread::local::panic_access_error",
];

/// The symbol of the lean std's `crash`.
pub const CRASH: &str = "__crash";

/// What a renamed symbol starts with, in place of its first character. No name in Rust or C does.
pub const RENAMED: u8 = b'-';

/// Whether a symbol of std's is a function that only panics.
pub fn always_panics(symbol: &str) -> bool {
    // Each crate gets its own copy of a generic function, which calls one that is not generic.
    let (path, is_generic) = (demangle(symbol), symbol.starts_with("_RI"));
    !is_generic && (path.starts_with(PANIC_MODULE) || PANIC_FUNCTIONS.contains(&path.as_str()))
}

/// Whether a function in the submission's object is needed only by a panic. std's calls within one
/// of its crates still go to the renamed functions, and nothing unwinds once a panic is a crash.
pub fn is_panic_only(function: &str) -> bool {
    function.as_bytes().first() == Some(&RENAMED) || function == "_Unwind_Resume"
}

/// Whether `pointer` is the `Debug` method in the vtable of a `dyn Error`. Unless the solution itself
/// formats with `Debug`, only a panic would call it, but the optimiser keeps whole vtables.
pub fn is_debug_of_error(elf: &Elf, pointer: &Relocation, vtable: &Section) -> bool {
    /// The first method comes after the destructor, the size and the alignment.
    const FIRST_METHOD: usize = 24;
    let is_method =
        |pointer: &Relocation, method: &str| match elf.symbols[pointer.symbol].defined_in {
            SymbolSection::Section(index) => elf.sections[index]
                .function()
                .is_some_and(|symbol| demangle(symbol).ends_with(method)),
            _ => false,
        };
    let mut methods = vtable.relocations.iter();
    pointer.offset == FIRST_METHOD
        && !vtable.is_code()
        && is_method(pointer, " as core::fmt::Debug>::fmt")
        && methods.any(|method| is_method(method, " as core::error::Error>::type_id"))
}

/// Rust source that defines each of `symbols` as a call of the lean std's `crash`.
pub fn stand_ins(symbols: &[String]) -> String {
    // Functions in one section would be merged into aliases, which LTO does not look through.
    let stand_in = |(index, symbol)| {
        format!(
            "#[export_name = {symbol:?}] #[link_section = \".text.panic_{index}\"]
            fn panic_{index}() -> ! {{ crash() }}"
        )
    };
    symbols.iter().enumerate().map(stand_in).collect()
}

#[cfg(test)]
mod tests {
    use super::always_panics;

    #[test]
    fn only_whole_paths_of_std_count() {
        let of_std = [
            "_ZN5alloc7raw_vec17capacity_overflow17h8d9d2d758dbb1dcfE",
            "_RNvNtNtCs1_4core9panicking11panic_const23panic_const_div_by_zero",
        ];
        let of_the_solution = [
            "_ZN10submission17capacity_overflow17h8d9d2d758dbb1dcfE",
            "_RNvNtNtCs1_10submission4core9panicking5panic",
        ];
        assert_eq!(of_std.map(always_panics), [true; 2]);
        assert_eq!(of_the_solution.map(always_panics), [false; 2]);
    }
}

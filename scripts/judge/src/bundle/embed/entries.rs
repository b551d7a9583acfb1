//! Chooses the functions of an object that the C side starts.

use super::elf::{Elf, Section, Symbol};
use super::names::mentions;
use crate::base::{bail, Result};

/// Runs the crate's `main`, and gives its exit status.
pub const MAIN: &str = "__rust_main";
/// Flushes plain std's stdout, for a function task, whose `main` is the judge's.
pub const FLUSH: &str = "__rust_flush";

/// std's own constructor, which notes the arguments for `env::args`.
const ARGUMENTS: &str = ".init_array.00099";
const LISTS_OF_CALLS: [&str; 5] = [
    ".preinit_array",
    ".init_array",
    ".fini_array",
    ".ctors",
    ".dtors",
];

/// What the C side calls.
#[derive(Clone, Copy)]
pub enum Caller<'a> {
    /// The crate's `main`, as `int` [`MAIN`]`(void)`.
    Main,
    /// Each exported function whose name appears in this C++ source.
    Adapter(&'a str),
}

/// How an entry point is reached.
#[derive(Clone, Copy)]
pub enum EntryKind<'a> {
    Named(&'a str),
    /// The C library calls it before `main`.
    Constructor,
    /// The C library calls it after `main`.
    Destructor,
}

/// std's constructor is kept if the source `reads_arguments`, and [`FLUSH`] if the object has it.
pub fn choose<'a>(
    elf: &'a Elf<'a>,
    caller: Caller,
    reads_arguments: bool,
) -> Result<Vec<(EntryKind<'a>, Symbol<'a>)>> {
    let is_called = |symbol: &Symbol| match caller {
        Caller::Main => symbol.name == MAIN,
        Caller::Adapter(adapter) => mentions(adapter, symbol.name),
    };
    let called = elf.exported_functions().filter(is_called);
    let mut entries = Vec::from_iter(called.map(|symbol| (EntryKind::Named(symbol.name), symbol)));
    if entries.is_empty() {
        bail!("the adapter names none of the crate's `#[no_mangle] pub extern \"C\"` functions");
    }
    let flush = elf.exported_function(FLUSH);
    entries.extend(flush.map(|flush| (EntryKind::Destructor, flush)));
    let constructors = constructors_of_std(elf)?.into_iter();
    let constructors = constructors.filter(|_| reads_arguments);
    entries.extend(constructors.map(|constructor| (EntryKind::Constructor, constructor)));
    Ok(entries)
}

/// Any other call outside `main` is refused.
fn constructors_of_std<'a>(elf: &Elf<'a>) -> Result<Vec<Symbol<'a>>> {
    let is_list = |section: &&Section| {
        LISTS_OF_CALLS
            .iter()
            .any(|list| section.name.starts_with(list))
    };
    let lists = || elf.sections.iter().filter(is_list);
    if let Some(list) = lists().find(|list| list.name != ARGUMENTS) {
        bail!(
            "cannot embed {}: only code that is called is kept",
            list.name
        );
    }
    let constructors = lists().flat_map(|list| &list.relocations).map(|pointer| {
        let mut symbol = elf.symbols[pointer.symbol];
        symbol.offset = symbol.offset.wrapping_add_signed(pointer.addend as isize);
        symbol
    });
    Ok(constructors.collect())
}

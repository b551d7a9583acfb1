//! Chooses the functions of an object that the C side starts.

use super::elf::{Elf, Section, Symbol};
use super::names::mentions;
use crate::base::{bail, Result};

/// Runs the crate's `main`, and returns its exit status.
pub const MAIN: &str = "__rust_main";
/// Flushes plain std's stdout, for a function task, whose `main` is the judge's.
pub const FLUSH: &str = "__rust_flush";

/// std's own constructor, which notes the arguments for `env::args`.
const ARGUMENTS: &str = ".init_array.00099";
/// The sections that list functions for the C library to call before or after `main`.
const INIT_SECTIONS: [&str; 5] = [
    ".preinit_array",
    ".init_array",
    ".fini_array",
    ".ctors",
    ".dtors",
];

/// The C or C++ code that calls into the Rust code.
#[derive(Clone, Copy)]
pub enum Caller<'a> {
    /// A generated `main` calls the crate's, as `int` [`MAIN`]`(void)`.
    Main,
    /// An adapter, with this source, calls each exported function whose name appears in it.
    Adapter(&'a str),
}

/// How an entry point is reached.
#[derive(Clone, Copy)]
pub enum EntryKind<'a> {
    Named(&'a str),
    /// The C library calls the function before `main`.
    Constructor,
    /// The C library calls the function after `main`.
    Destructor,
}

/// Returns the entry points. std's constructor is one if the source `reads_arguments`, and
/// [`FLUSH`] is one if the object has it.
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
    let mut entries: Vec<_> = called
        .map(|symbol| (EntryKind::Named(symbol.name), symbol))
        .collect();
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

/// Returns std's constructors. Fails if anything else is to run before or after `main`.
fn constructors_of_std<'a>(elf: &Elf<'a>) -> Result<Vec<Symbol<'a>>> {
    let is_list = |section: &&Section| {
        INIT_SECTIONS
            .iter()
            .any(|list| section.name.starts_with(list))
    };
    let lists = || elf.sections.iter().filter(is_list);
    if let Some(Section { name, .. }) = lists().find(|list| list.name != ARGUMENTS) {
        bail!("cannot embed {name}: only code that is called is kept");
    }
    let constructors = lists().flat_map(|list| &list.relocations).map(|pointer| {
        let mut symbol = elf.symbols[pointer.symbol];
        symbol.offset = symbol.offset.wrapping_add_signed(pointer.addend as isize);
        symbol
    });
    Ok(constructors.collect())
}

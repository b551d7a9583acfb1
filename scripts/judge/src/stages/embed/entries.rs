//! Chooses the functions of an object that the C side starts.

use super::object::{EXIT, FLUSH, MAIN, MAIN_THEN_EXIT};
use super::prune::prune;
use crate::base::elf::{Elf, Home, Section, Symbol};
use crate::base::error::{bail, Result};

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
pub enum Entry<'a> {
    /// The crate's `main`, as `int` [`MAIN`]`(void)`.
    Main,
    /// Each exported function whose name appears in this C++ source.
    NamedIn(&'a str),
}

/// How an entry point is reached.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Named(&'a str),
    /// The C library calls it before `main`.
    Constructor,
    /// The C library calls it after `main`.
    Destructor,
}

/// What std does before and after `main` is kept only if it touches a variable that the program does.
pub fn choose<'a>(elf: &'a Elf<'a>, entry: Entry) -> Result<Vec<(Role<'a>, Symbol<'a>)>> {
    let is_exported = |symbol: &Symbol| {
        symbol.is_global() && symbol.is_function() && symbol.home != Home::Undefined
    };
    let exported = || elf.symbols.iter().copied().filter(is_exported);
    let is_called = |symbol: &Symbol| match entry {
        Entry::Main => symbol.name == MAIN,
        Entry::NamedIn(adapter) => mentions(adapter, symbol.name),
    };
    let called = Vec::from_iter(exported().filter(is_called));
    if called.is_empty() {
        bail!("the adapter names none of the crate's `#[no_mangle] pub extern \"C\"` functions");
    }
    let program = prune(elf, &called)?;
    let is_needed = |symbol| prune(elf, &[symbol]).map(|kept| kept.shares_state_with(&program));
    let find = |name| exported().find(|symbol| symbol.name == name);

    let mut entries = Vec::from_iter(
        called
            .iter()
            .map(|&symbol| (Role::Named(symbol.name), symbol)),
    );
    match (find(EXIT), find(MAIN_THEN_EXIT), find(FLUSH)) {
        (Some(exit), Some(both), _) if is_needed(exit)? => entries[0].1 = both,
        (_, _, Some(flush)) if is_needed(flush)? => entries.push((Role::Destructor, flush)),
        _ => {}
    }
    for constructor in constructors_of_std(elf)? {
        if is_needed(constructor)? {
            entries.push((Role::Constructor, constructor));
        }
    }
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

/// Whether `name` is a whole word of `source`.
pub fn mentions(source: &str, name: &str) -> bool {
    source
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word == name)
}

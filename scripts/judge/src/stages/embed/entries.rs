//! Chooses the functions of an object that the C side starts.

use super::object::{EXIT, MAIN, MAIN_THEN_EXIT};
use super::prune::prune;
use crate::base::elf::{Elf, Home, Section, Symbol};
use crate::base::error::{bail, error, Result};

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
}

/// What std does before and after `main` is kept only if it touches a variable that the program does.
pub fn choose<'a>(elf: &'a Elf<'a>, entry: Entry) -> Result<Vec<(Role<'a>, Symbol<'a>)>> {
    let is_list = |section: &&Section| {
        LISTS_OF_CALLS
            .iter()
            .any(|list| section.name.starts_with(list))
    };
    let (arguments, others): (Vec<_>, Vec<_>) = elf
        .sections
        .iter()
        .filter(is_list)
        .partition(|list| list.name == ARGUMENTS);
    if let Some(list) = others.first() {
        bail!(
            "cannot embed {}: only code that is called is kept",
            list.name
        );
    }
    let exported = || {
        let is_exported = |symbol: &&Symbol| {
            symbol.is_global() && symbol.is_function() && symbol.home != Home::Undefined
        };
        elf.symbols.iter().filter(is_exported)
    };
    if let Entry::NamedIn(adapter) = entry {
        let named = exported().filter(|symbol| mentions(adapter, symbol.name));
        let named: Vec<_> = named
            .map(|&symbol| (Role::Named(symbol.name), symbol))
            .collect();
        if named.is_empty() {
            bail!(
                "the adapter names none of the crate's `#[no_mangle] pub extern \"C\"` functions"
            );
        }
        return Ok(named);
    }

    let find = |name| {
        exported()
            .find(|symbol| symbol.name == name)
            .copied()
            .ok_or(error!("the object has no `{name}`"))
    };
    let program = prune(elf, &[find(MAIN)?])?;
    let is_needed = |symbol| prune(elf, &[symbol]).map(|kept| kept.shares_state_with(&program));
    let main = if is_needed(find(EXIT)?)? {
        MAIN_THEN_EXIT
    } else {
        MAIN
    };
    let mut entries = vec![(Role::Named(MAIN), find(main)?)];
    for pointer in arguments.iter().flat_map(|list| &list.relocations) {
        let mut constructor = elf.symbols[pointer.symbol];
        constructor.offset = constructor
            .offset
            .wrapping_add_signed(pointer.addend as isize);
        if is_needed(constructor)? {
            entries.push((Role::Constructor, constructor));
        }
    }
    Ok(entries)
}

/// Whether `name` is a whole word of `source`.
pub fn mentions(source: &str, name: &str) -> bool {
    source
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word == name)
}

//! The same collections, with an ordered map and set in a fraction of the code of std's B-trees.
//!
//! They have the methods that solutions mostly use. A solution that needs another, such as `split_off` or
//! `union`, fails to compile here, and keeps std's.

/// Gives each name a method that no call can match, with the receiver that std's has. Otherwise a call
/// could fall to a method of that name in one of the solution's traits.
macro_rules! lacking {
    ($receiver:ty: $($name:ident)*) => {$(
        #[allow(clippy::needless_arbitrary_self_type)]
        pub fn $name(self: $receiver, _: super::Lacking, _: super::Lacking) {}
    )*};
}

pub enum Lacking {}

pub mod btree_map;
pub mod btree_set;
mod chunks;
mod entry;
mod iterators;

pub use super::*;
pub use btree_map::BTreeMap;
pub use btree_set::BTreeSet;

//! The same collections, with an ordered map and set in a sixth of the code of std's B-trees.
//!
//! They have the methods that solutions mostly use. A solution that needs another, such as `split_off` or
//! `union`, fails to compile here, and keeps std's.

pub mod btree_map;
pub mod btree_set;
mod chunks;
mod entry;
mod iterators;

pub use super::*;
pub use btree_map::BTreeMap;
pub use btree_set::BTreeSet;

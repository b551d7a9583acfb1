//! A place in a map that has been searched for.

use std::mem;

use super::chunks::{Chunks, Place};

pub enum Entry<'a, K, V> {
    Vacant(VacantEntry<'a, K, V>),
    Occupied(OccupiedEntry<'a, K, V>),
}

pub struct VacantEntry<'a, K, V>(
    pub(super) &'a mut Chunks<(K, V)>,
    pub(super) Place,
    pub(super) K,
);

pub struct OccupiedEntry<'a, K, V>(pub(super) &'a mut Chunks<(K, V)>, pub(super) Place);

impl<'a, K, V> Entry<'a, K, V> {
    lacking!(&Self: key);
    lacking!(Self: insert_entry or_insert_with_key);

    pub fn or_insert(self, default: V) -> &'a mut V {
        self.or_insert_with(|| default)
    }

    pub fn or_insert_with<F: FnOnce() -> V>(self, default: F) -> &'a mut V {
        match self {
            Entry::Vacant(entry) => entry.insert(default()),
            Entry::Occupied(entry) => entry.into_mut(),
        }
    }

    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    pub fn and_modify<F: FnOnce(&mut V)>(mut self, modify: F) -> Self {
        if let Entry::Occupied(entry) = &mut self {
            modify(entry.get_mut());
        }
        self
    }
}

impl<'a, K, V> VacantEntry<'a, K, V> {
    lacking!(&Self: key);
    lacking!(Self: insert_entry into_key);

    pub fn insert(self, value: V) -> &'a mut V {
        &mut self.0.insert(self.1, (self.2, value)).1
    }
}

impl<'a, K, V> OccupiedEntry<'a, K, V> {
    pub fn key(&self) -> &K {
        &self.0.get(self.1).0
    }

    pub fn get(&self) -> &V {
        &self.0.get(self.1).1
    }

    pub fn get_mut(&mut self) -> &mut V {
        &mut self.0.get_mut(self.1).1
    }

    pub fn into_mut(self) -> &'a mut V {
        &mut self.0.get_mut(self.1).1
    }

    pub fn insert(&mut self, value: V) -> V {
        mem::replace(self.get_mut(), value)
    }

    pub fn remove(self) -> V {
        self.remove_entry().1
    }

    pub fn remove_entry(self) -> (K, V) {
        self.0.remove(self.1)
    }
}

//! The ordered map.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt::{self, Debug, Formatter};
use std::hash::{Hash, Hasher};
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::{Index, RangeBounds};

use super::chunks::{Chunks, Place};
pub use super::entry::*;
use super::iterators::Owned;
pub use super::iterators::{Iter as Range, *};
use crate::sort::Sort;

#[derive(Clone)]
pub struct BTreeMap<K, V>(Chunks<(K, V)>);

impl<K, V> BTreeMap<K, V> {
    lacking!(&mut Self: append extract_if range_mut split_off);

    pub const fn new() -> Self {
        BTreeMap(Chunks::new())
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    pub fn len(&self) -> usize {
        self.0.length
    }

    pub fn is_empty(&self) -> bool {
        self.0.length == 0
    }

    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(self.0.span(Place::START, self.0.end()), Some(self.len()))
    }

    pub fn keys(&self) -> Keys<'_, K, V> {
        Keys(self.iter().0, Some(self.len()))
    }

    pub fn values(&self) -> Values<'_, K, V> {
        Values(self.iter().0, Some(self.len()))
    }

    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        IterMut(self.0.chunks.iter_mut().flatten(), Some(self.0.length))
    }

    pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
        ValuesMut(self.0.chunks.iter_mut().flatten(), Some(self.0.length))
    }

    pub fn into_keys(self) -> IntoKeys<K, V> {
        IntoKeys(Owned::new(self.0.chunks), Some(self.0.length))
    }

    pub fn into_values(self) -> IntoValues<K, V> {
        IntoValues(Owned::new(self.0.chunks), Some(self.0.length))
    }

    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next()
    }

    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        self.iter().next_back()
    }

    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        (!self.is_empty()).then_some(OccupiedEntry(&mut self.0, Place::START))
    }

    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        self.0.last().map(|place| OccupiedEntry(&mut self.0, place))
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        self.first_entry().map(OccupiedEntry::remove_entry)
    }

    pub fn pop_last(&mut self) -> Option<(K, V)> {
        self.last_entry().map(OccupiedEntry::remove_entry)
    }

    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        self.0.retain(|(key, value)| keep(key, value));
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.get_key_value(key).map(|(_, value)| value)
    }

    pub fn get_key_value<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        let (key, value) = self.0.get(self.search(key).ok()?);
        Some((key, value))
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let place = self.search(key).ok()?;
        Some(&mut self.0.get_mut(place).1)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.search(key).is_ok()
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.remove_entry(key).map(|(_, value)| value)
    }

    pub fn remove_entry<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q>,
    {
        let place = self.search(key).ok()?;
        Some(self.0.remove(place))
    }

    pub fn range<Q: Ord + ?Sized, R: RangeBounds<Q>>(&self, range: R) -> Iter<'_, K, V>
    where
        K: Borrow<Q>,
    {
        let is_backwards = match (range.start_bound(), range.end_bound()) {
            (Excluded(start), Excluded(end)) if start == end => true,
            (Included(start) | Excluded(start), Included(end) | Excluded(end)) => start > end,
            _ => false,
        };
        // std checks the range only once the map has allocated.
        assert!(!is_backwards || self.0.chunks.capacity() == 0);
        let before = |key| self.search(key).unwrap_or_else(|place| place);
        let after = |key| {
            self.search(key)
                .map_or_else(|place| place, |place| self.0.after(place))
        };
        let start = match range.start_bound() {
            Included(key) => before(key),
            Excluded(key) => after(key),
            Unbounded => Place::START,
        };
        let end = match range.end_bound() {
            Included(key) => after(key),
            Excluded(key) => before(key),
            Unbounded => self.0.end(),
        };
        Iter(self.0.span(start, end), None)
    }

    /// The place of `key`, or else the one where it belongs.
    #[inline(never)]
    fn search<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Place, Place>
    where
        K: Borrow<Q>,
    {
        self.0.search(|(other, _)| key.cmp(other.borrow()))
    }
}

impl<K: Ord, V> BTreeMap<K, V> {
    /// As in std, duplicates are found with `==`, and the last of them stays.
    pub(super) fn from_sorted(pairs: Vec<(K, V)>) -> Self {
        let (mut pairs, mut list) = (pairs.into_iter(), Chunks::new());
        while let Some(pair) = pairs.next() {
            if pairs.as_slice().first().is_none_or(|next| next.0 != pair.0) {
                list.insert(list.end(), pair);
            }
        }
        BTreeMap(list)
    }

    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        match self.search(&key) {
            Ok(place) => Entry::Occupied(OccupiedEntry(&mut self.0, place)),
            Err(place) => Entry::Vacant(VacantEntry(&mut self.0, place, key)),
        }
    }

    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.entry(key) {
            Entry::Occupied(mut entry) => return Some(entry.insert(value)),
            Entry::Vacant(entry) => entry.insert(value),
        };
        None
    }
}

impl<K, V> Default for BTreeMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for BTreeMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut pairs: Vec<(K, V)> = pairs.into_iter().collect();
        pairs.lean_sort_by(|a, b| a.0.cmp(&b.0));
        Self::from_sorted(pairs)
    }
}

impl<K: Ord, V, const N: usize> From<[(K, V); N]> for BTreeMap<K, V> {
    fn from(pairs: [(K, V); N]) -> Self {
        pairs.into_iter().collect()
    }
}

impl<K: Ord, V> Extend<(K, V)> for BTreeMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        for (key, value) in pairs {
            self.insert(key, value);
        }
    }
}

impl<K: Borrow<Q>, Q: Ord + ?Sized, V> Index<&Q> for BTreeMap<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

impl<K, V> IntoIterator for BTreeMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter(Owned::new(self.0.chunks), Some(self.0.length))
    }
}

impl<'a, K, V> IntoIterator for &'a BTreeMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, K, V> IntoIterator for &'a mut BTreeMap<K, V> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for BTreeMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other)
    }
}

impl<K: Eq, V: Eq> Eq for BTreeMap<K, V> {}

impl<K: PartialOrd, V: PartialOrd> PartialOrd for BTreeMap<K, V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other)
    }
}

impl<K: Ord, V: Ord> Ord for BTreeMap<K, V> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other)
    }
}

impl<K: Hash, V: Hash> Hash for BTreeMap<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.iter().for_each(|pair| pair.hash(state));
    }
}

impl<K: Debug, V: Debug> Debug for BTreeMap<K, V> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self).finish()
    }
}

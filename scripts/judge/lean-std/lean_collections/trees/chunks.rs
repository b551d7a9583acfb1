//! A sorted list that is cut into chunks, so that an insertion moves only the items of one.
//!
//! ```text
//! [[2, 3, 5], [7], [11, 13]]      7 is at the place (1, 0), and the end at (3, 0)
//! ```
//!
//! Two binary searches find an item. A change moves O(√n) bytes, which `memmove` does in less time than a
//! search waits for memory.

use std::cmp::Ordering;

/// A chunk is split when its bytes reach this plus the number of chunks. So the chunks' size and their
/// number both grow as the square root of the length.
const MIN_SPLIT_BYTES: usize = 1024;

#[derive(Clone)]
pub struct Chunks<T> {
    /// No chunk is empty.
    pub chunks: Vec<Vec<T>>,
    pub length: usize,
}

/// Where an item is, or else the end.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Place {
    chunk: usize,
    index: usize,
}

/// The items from one place up to another.
pub struct Span<'a, T> {
    chunks: &'a [Vec<T>],
    start: Place,
    end: Place,
}

impl Place {
    pub const START: Place = Place { chunk: 0, index: 0 };
}

impl<T> Chunks<T> {
    pub const fn new() -> Self {
        Chunks {
            chunks: Vec::new(),
            length: 0,
        }
    }

    pub fn end(&self) -> Place {
        let chunk = self.chunks.len();
        Place { chunk, index: 0 }
    }

    /// The place of the last item, if there is one.
    pub fn last(&self) -> Option<Place> {
        before(&self.chunks, self.end())
    }

    /// The place of the item that is looked for, or else the one where it belongs. `compare` says how that
    /// relates to another.
    pub fn search(&self, compare: impl Fn(&T) -> Ordering) -> Result<Place, Place> {
        let is_before = |item: &T| compare(item).is_gt();
        let chunk = (self.chunks).partition_point(|items| items.last().is_some_and(is_before));
        let Some([items @ .., last]) = self.chunks.get(chunk).map(Vec::as_slice) else {
            return Err(self.end());
        };
        let index = items.partition_point(is_before);
        if compare(items.get(index).unwrap_or(last)).is_eq() {
            Ok(Place { chunk, index })
        } else {
            Err(Place { chunk, index })
        }
    }

    pub fn after(&self, place: Place) -> Place {
        after(&self.chunks, place)
    }

    pub fn get(&self, place: Place) -> &T {
        &self.chunks[place.chunk][place.index]
    }

    pub fn get_mut(&mut self, place: Place) -> &mut T {
        &mut self.chunks[place.chunk][place.index]
    }

    pub fn span(&self, start: Place, end: Place) -> Span<'_, T> {
        let chunks = &self.chunks;
        Span { chunks, start, end }
    }

    /// Puts `item` before the one at `place`.
    pub fn insert(
        &mut self,
        Place {
            mut chunk,
            mut index,
        }: Place,
        item: T,
    ) -> &mut T {
        let count = self.chunks.len();
        if chunk == count && count > 0 {
            (chunk, index) = (count - 1, self.chunks[count - 1].len());
        }
        let upper_half = match self.chunks.get_mut(chunk) {
            None => {
                // A program may have a million small sets, and `Vec` would make room for four chunks in each.
                self.chunks.reserve_exact(1);
                Some((chunk, Vec::new()))
            }
            Some(items) if items.len() > 1 && size_of_val(&**items) >= MIN_SPLIT_BYTES + count => {
                let (half, next) = (items.len() / 2, chunk + 1);
                if index > half {
                    (chunk, index) = (next, index - half);
                }
                Some((next, items.split_off(half)))
            }
            Some(_) => None,
        };
        if let Some((chunk, items)) = upper_half {
            self.chunks.insert(chunk, items);
        }
        self.length += 1;
        let items = &mut self.chunks[chunk];
        items.insert(index, item);
        &mut items[index]
    }

    pub fn remove(&mut self, place: Place) -> T {
        self.length -= 1;
        let items = &mut self.chunks[place.chunk];
        let item = items.remove(place.index);
        if items.is_empty() {
            self.chunks.remove(place.chunk);
        } else if items.len() < items.capacity() / 8 {
            // Otherwise a few survivors could each hold the memory of a whole chunk.
            items.shrink_to_fit();
        }
        item
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.length = 0;
        self.chunks.retain_mut(|items| {
            items.retain_mut(&mut keep);
            items.shrink_to_fit();
            self.length += items.len();
            !items.is_empty()
        });
    }
}

fn after<T>(
    chunks: &[Vec<T>],
    Place {
        mut chunk,
        mut index,
    }: Place,
) -> Place {
    index += 1;
    if index == chunks[chunk].len() {
        (chunk, index) = (chunk + 1, 0);
    }
    Place { chunk, index }
}

fn before<T>(
    chunks: &[Vec<T>],
    Place {
        mut chunk,
        mut index,
    }: Place,
) -> Option<Place> {
    if index == 0 {
        chunk = chunk.checked_sub(1)?;
        index = chunks[chunk].len();
    }
    index -= 1;
    Some(Place { chunk, index })
}

impl<'a, T> Iterator for Span<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        if self.start >= self.end {
            return None;
        }
        let Place { chunk, index } = self.start;
        self.start = after(self.chunks, self.start);
        self.chunks[chunk].get(index)
    }
}

impl<T> DoubleEndedIterator for Span<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.start >= self.end {
            return None;
        }
        self.end = before(self.chunks, self.end)?;
        self.chunks[self.end.chunk].get(self.end.index)
    }
}

impl<T> Clone for Span<'_, T> {
    fn clone(&self) -> Self {
        Span { ..*self }
    }
}

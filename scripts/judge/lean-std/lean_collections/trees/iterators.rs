//! The iterators of the map and the set. As in std, `last` takes one step, and so do `min` and `max` of keys.

use std::iter::Flatten;
use std::{mem, slice, vec};

use super::chunks::Span;

type Shared<'a, K, V> = Span<'a, (K, V)>;
type Unique<'a, K, V> = Flatten<slice::IterMut<'a, Vec<(K, V)>>>;

/// This drops the pairs that are left in their order, which `Flatten` alone would not.
pub(super) struct Owned<K, V>(Flatten<vec::IntoIter<Vec<(K, V)>>>);

impl<K, V> Owned<K, V> {
    pub fn new(chunks: Vec<Vec<(K, V)>>) -> Self {
        Owned(chunks.into_iter().flatten())
    }

    fn next(&mut self) -> Option<(K, V)> {
        self.0.next()
    }

    fn next_back(&mut self) -> Option<(K, V)> {
        self.0.next_back()
    }
}

impl<K, V> Drop for Owned<K, V> {
    fn drop(&mut self) {
        while mem::needs_drop::<(K, V)>() && self.next().is_some() {}
    }
}

macro_rules! iterators {
    ($(
        $(#[$derive:meta])? $name:ident $(<$a:lifetime>)? of $pairs:ident: $item:ty = $pick:expr
        $(, $min:ident and $max:ident)?;
    )*) => {$(
        /// The pairs, and how many are left. As in std, a range does not know that.
        $(#[$derive])?
        pub struct $name<$($a,)? K, V>(pub(super) $pairs<$($a,)? K, V>, pub(super) Option<usize>);

        impl<$($a,)? K, V> ExactSizeIterator for $name<$($a,)? K, V> {}

        impl<$($a,)? K, V> Iterator for $name<$($a,)? K, V> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                self.1 = self.1.map(|count| count.saturating_sub(1));
                self.0.next().map($pick)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.1.unwrap_or(0), self.1)
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
            $(
                fn $min(mut self) -> Option<$item> {
                    self.next()
                }

                fn $max(mut self) -> Option<$item> {
                    self.next_back()
                }
            )?
        }

        impl<$($a,)? K, V> DoubleEndedIterator for $name<$($a,)? K, V> {
            fn next_back(&mut self) -> Option<$item> {
                self.1 = self.1.map(|count| count.saturating_sub(1));
                self.0.next_back().map($pick)
            }
        }
    )*};
}

iterators! {
    #[derive(Clone)] Iter<'a> of Shared: (&'a K, &'a V) = |(key, value)| (key, value), min and max;
    #[derive(Clone)] Keys<'a> of Shared: &'a K = |(key, _)| key, min and max;
    #[derive(Clone)] Values<'a> of Shared: &'a V = |(_, value)| value;
    IterMut<'a> of Unique: (&'a K, &'a mut V) = |(key, value)| (&*key, value), min and max;
    ValuesMut<'a> of Unique: &'a mut V = |(_, value)| value;
    IntoIter of Owned: (K, V) = |pair| pair, min and max;
    IntoKeys of Owned: K = |(key, _)| key, min and max;
    IntoValues of Owned: V = |(_, value)| value;
}

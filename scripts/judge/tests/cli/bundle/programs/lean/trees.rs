//! Ordered maps and sets.

use std::cmp::Ordering;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{self, Excluded, Included, Unbounded};

use crate::random::Random;

/// The tag has no part in the order, and so shows which of two equal keys is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key {
    number: usize,
    tag: usize,
}

impl Ord for Key {
    fn cmp(&self, other: &Key) -> Ordering {
        self.number.cmp(&other.number)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Key) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn any_range(low: Key, random: &mut Random) -> (Bound<Key>, Bound<Key>) {
    let number = low.number + 1 + random.below(40);
    let mut bound = |key| random.pick(&[Included(key), Excluded(key), Unbounded]);
    (bound(low), bound(Key { number, tag: 0 }))
}

/// Grows a map and a set to dozens of chunks, and empties them again.
pub fn churn(random: &mut Random) {
    let (mut map, mut set): (BTreeMap<Key, Box<usize>>, BTreeSet<Key>) = Default::default();
    for tag in 0..40_000 {
        let number = random.below([6, 3000][tag / 10_000 % 2]);
        let (key, value) = (Key { number, tag }, Box::new(tag));
        let is_growing = tag % 10_000 < 5000;
        match random.below(11) + usize::from(!is_growing) * 3 {
            0 | 1 => print!("{:?} {}", map.insert(key, value), set.insert(key)),
            2 => print!(
                "{}",
                map.entry(key).and_modify(|old| **old += 1).or_default()
            ),
            3 => match map.entry(key) {
                Entry::Vacant(entry) => print!("{} {}", entry.insert(value), set.insert(key)),
                Entry::Occupied(entry) => print!("{:?}", entry.remove_entry()),
            },
            4 => print!("{:?} {:?}", map.get_key_value(&key), set.get(&key)),
            5 => print!("{:?} {}", map.get_mut(&key), set.contains(&key)),
            6 => print!("{:?} {:?}", map.last_key_value(), set.first()),
            7 => {
                let mut range = map.range(any_range(key, random));
                for _ in 0..30 {
                    let is_front = random.below(2) == 0;
                    let pair = if is_front {
                        range.next()
                    } else {
                        range.next_back()
                    };
                    print!("{:?} ", pair.map(|(key, _)| key.number));
                }
            }
            8 => {
                let range = set.range(any_range(key, random));
                print!(
                    "{:?}",
                    [range.clone().min(), range.clone().max(), range.last()]
                );
            }
            9 if tag % 100 == 0 => {
                map.retain(|key, _| key.tag % 7 != tag % 7);
                set.retain(|key| key.number % 11 != tag % 11);
                map.values_mut().rev().take(3).for_each(|value| **value = 0);
                map.iter_mut().for_each(|(key, value)| **value += key.tag);
                whole(&map, &set);
            }
            9..=11 => print!("{:?} {:?}", map.remove(&key), set.take(&key)),
            12 => print!("{:?} {:?}", map.pop_first(), set.pop_last()),
            _ => print!("{:?} {:?}", map.pop_last(), set.pop_first()),
        }
        println!(" {} {}", map.len(), set.len());
    }
}

fn whole(map: &BTreeMap<Key, Box<usize>>, set: &BTreeSet<Key>) {
    let keys: BTreeSet<Key> = map.clone().into_keys().rev().collect();
    println!(
        "{map:?} {set:?} {:?} {}",
        keys.cmp(set),
        keys == keys.clone()
    );
    println!("{:?} {:?}", map.values().max(), map.values().last());
    let mut last_tags: BTreeMap<usize, usize> =
        set.iter().map(|key| (key.number % 50, key.tag)).collect();
    last_tags.extend(BTreeMap::from([(7, 0), (7, 1)]));
    println!("{last_tags:?} {}", last_tags[&7]);
    // Collecting tells equal keys by `==`, so those with different tags all stay.
    let coarse = set.iter().map(|key| Key {
        number: key.number / 9,
        tag: key.tag % 2,
    });
    println!("{:?}", BTreeSet::from_iter(coarse));
}

/// The order contradicts `<`, as it does where only one of them is written by hand.
#[derive(Debug, PartialEq, Eq, PartialOrd)]
struct Loud(u8);

#[allow(clippy::derive_ord_xor_partial_ord)]
impl Ord for Loud {
    fn cmp(&self, other: &Loud) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        println!("{}", self.0);
    }
}

pub fn corners() {
    let set: BTreeSet<Loud> = [2, 1, 3].map(Loud).into();
    println!("{set:?} {:?}", set.iter().enumerate().next_back());
    println!(
        "{:?} {:?}",
        set.iter().size_hint(),
        set.range(..).size_hint()
    );
    let map: BTreeMap<u64, Loud> = (0..=u8::MAX).map(|n| (n.into(), Loud(n))).collect();
    let mut values = map.into_values();
    println!(
        "{:?} {:?} {}",
        values.next(),
        values.next_back(),
        values.len()
    );
}

/// This panics, but only if the set has had an item.
pub fn backwards_range(count: u64) {
    let mut set = BTreeSet::from_iter(0..count);
    set.pop_first();
    println!("{}", set.range(count + 1..count).count());
}

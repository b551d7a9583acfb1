//! Times the lean std's sorts and ordered map beside std's, on the patterns that contest data has.

// A benchmark uses only a part of each of these.
#[path = "../lean-std/lean_collections/mod.rs"]
#[allow(unused)]
mod lean_collections;
#[path = "../lean-std/sort/mod.rs"]
#[allow(unused)]
mod sort;
mod support;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::Instant;

use sort::Sort;

const ROUNDS: usize = 5;
/// Short slices are sorted one after another, until there are this many items.
const MIN_ITEMS: usize = 100_000;

/// A pattern's name, and the key at an index, given the length and a random number.
type Pattern = (&'static str, fn(usize, usize, usize) -> usize);

const PATTERNS: [Pattern; 19] = [
    ("random", |_, _, random| random),
    ("sorted", |index, _, _| index),
    ("reversed", |index, length, _| length - index),
    ("reversed, with ties", |index, length, _| {
        (length - index) / 3
    }),
    ("all equal", |_, _, _| 7),
    ("1% out of place", |index, length, random| {
        if random % 100 == 0 {
            random % length
        } else {
            index
        }
    }),
    ("each within 10 places", |index, _, random| {
        index + random % 10
    }),
    ("one appended", |index, length, random| {
        if index + 1 < length {
            index
        } else {
            random % length
        }
    }),
    ("1% appended", |index, length, random| {
        if index < length / 100 * 99 {
            index
        } else {
            random % length
        }
    }),
    ("1% prepended", |index, length, random| {
        if index > length / 100 {
            index
        } else {
            random % length
        }
    }),
    ("2 values", |_, _, random| random % 2),
    ("10 values", |_, _, random| random % 10),
    ("95% one value", |_, _, random| {
        if random % 20 == 0 {
            random
        } else {
            1 << 29
        }
    }),
    ("saw-tooth of period 4", |index, _, _| index % 4),
    ("saw-tooth of period 64", |index, _, _| index % 64),
    ("saw-tooth of period 1000", |index, _, _| index % 1000),
    ("saw-tooth of period 4096", |index, _, _| index % 4096),
    ("saw-tooth of 8 teeth", |index, length, _| {
        index % (length / 8)
    }),
    ("organ pipe", |index, length, _| index.min(length - index)),
];

/// The fastest seconds to insert the keys, to replace each by way of `range`, and to pop them all.
macro_rules! time_map {
    ($map:ty, $keys:expr) => {{
        let mut fastest = [f64::INFINITY; 3];
        for _ in 0..ROUNDS {
            let (mut map, mut start) = (<$map>::new(), Instant::now());
            let mut end_phase = |phase: usize| {
                fastest[phase] = fastest[phase].min(start.elapsed().as_secs_f64());
                start = Instant::now();
            };
            for &key in $keys {
                map.insert(2 * key + 1, key);
            }
            end_phase(0);
            for &key in $keys {
                let next = map.range(2 * key..).next().map(|(&next, _)| next);
                next.and_then(|next| map.remove(&next));
                map.insert(2 * key, key);
            }
            end_phase(1);
            while black_box(map.pop_first()).is_some() {}
            end_phase(2);
        }
        fastest
    }};
}

fn main() {
    if !support::is_requested() {
        return;
    }
    for length in [100, 10_000, 1_000_000] {
        println!("\nThe lean sort's time / std's, on {length} items");
        println!("{:26}{:>16}{:>16}{:>16}", "", "u64", "(u32, u32)", "String");
        println!("{:26}{}", "", " stable unstable".repeat(3));
        for (name, key_at) in PATTERNS {
            let key = |index: usize| key_at(index % length, length, random(index));
            let keys: Vec<usize> = (0..length.max(MIN_ITEMS)).map(key).collect();
            print!("{name:26}");
            race(&keys, length, |key| key as u64);
            race(&keys, length, |key| (key as u32 / 16, key as u32 % 16));
            race(&keys, length, |key| format!("{key:010}"));
            println!();
        }
    }
    println!("\nThe lean `BTreeMap`'s time / std's, on 200000 keys");
    println!("{:26} insert  replace  pop_first", "");
    for (name, key_at) in &PATTERNS[..3] {
        let keys: Vec<usize> = (0..200_000)
            .map(|index| key_at(index, 200_000, random(index)))
            .collect();
        let lean = time_map!(lean_collections::trees::BTreeMap<usize, usize>, &keys);
        let std = time_map!(std::collections::BTreeMap<usize, usize>, &keys);
        let [insert, replace, pop] = [0, 1, 2].map(|phase| lean[phase] / std[phase]);
        println!("{name:26}{insert:7.2}{replace:9.2}{pop:11.2}");
    }
}

fn random(seed: usize) -> usize {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish() as usize % (1 << 30)
}

/// Prints the ratios of both kinds of sort, each by the fastest rounds.
fn race<T: Clone + Ord>(keys: &[usize], length: usize, item: fn(usize) -> T) {
    let items: Vec<T> = keys.iter().copied().map(item).collect();
    let sorts: [fn(&mut [T]); 4] = [
        <[T]>::lean_sort,
        <[T]>::sort,
        <[T]>::lean_sort_unstable,
        <[T]>::sort_unstable,
    ];
    let mut seconds = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        for (sort, fastest) in sorts.iter().zip(&mut seconds) {
            let mut items = items.clone();
            let start = Instant::now();
            items.chunks_mut(length).for_each(sort);
            *fastest = fastest.min(start.elapsed().as_secs_f64());
            assert!(items.chunks(length).all(<[T]>::is_sorted));
        }
    }
    print!(
        "{:7.2}{:9.2}",
        seconds[0] / seconds[1],
        seconds[2] / seconds[3]
    );
}

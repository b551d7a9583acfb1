//! The slice sorts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cmp::{Ordering, Reverse};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::random::Random;

fn any_keys(random: &mut Random) -> Vec<usize> {
    let most = random.pick(&[4, 45, 45, 300, 3000]);
    let (length, range) = (random.below(most), random.pick(&[1, 2, 10, 1 << 40]));
    keys(random.below(SHAPES + 2), length, range, random)
}

const SHAPES: usize = 9;

fn keys(shape: usize, length: usize, range: usize, random: &mut Random) -> Vec<usize> {
    let period = random.pick(&[2, 17, 64, 1000, length / 8 + 1]);
    Vec::from_iter((0..length).map(|place| match shape {
        0 => place,
        1 => length - place,
        2 => (length - place) / 2,
        3 => place.min(length - place),
        4 => place % period,
        5 if place % 100 > 0 => place,
        6 if place + 3 < length => place,
        7 if (place / period).is_multiple_of(2) => length - place,
        _ => random.below(range),
    }))
}

/// Prints each pattern that takes over half as many comparisons again as std's sort. The tool renames only
/// calls with a dot, so both can be in one program.
pub fn on_patterns(random: &mut Random) {
    for round in 0..8 * SHAPES {
        let (shape, range) = (round % SHAPES, random.pick(&[3, 100, 1 << 40]));
        let keys = keys(shape, 16_000, range, random);
        let [stable, std_stable, unstable, std_unstable] = [0, 1, 2, 3].map(|sort| {
            let (mut keys, mut count) = (keys.clone(), 0);
            let compare = |a: &usize, b: &usize| {
                count += 1;
                a.cmp(b)
            };
            match sort {
                0 => keys.sort_by(compare),
                1 => <[usize]>::sort_by(&mut keys, compare),
                2 => keys.sort_unstable_by(compare),
                _ => <[usize]>::sort_unstable_by(&mut keys, compare),
            }
            count
        });
        if 2 * stable > 3 * std_stable || 2 * unstable > 3 * std_unstable {
            println!("{shape}: {stable} for {std_stable}, {unstable} for {std_unstable}");
        }
    }
    println!("done");
}

struct Measuring;

#[global_allocator]
static ALLOCATOR: Measuring = Measuring;
static LARGEST_BLOCK: AtomicUsize = AtomicUsize::new(0);

unsafe impl GlobalAlloc for Measuring {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST_BLOCK.fetch_max(layout.size(), Relaxed);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(block, layout)
    }
}

/// The items are too large for a buffer that holds them all, and the first run is longer than half of them.
pub fn peak_memory() {
    for is_stable in [false, true] {
        let key = |place: usize| {
            if place < 15_000 {
                place
            } else {
                place * 7919 % 20_000
            }
        };
        let mut items = Vec::from_iter((0..20_000).map(|place| (key(place), [place; 127])));
        LARGEST_BLOCK.store(0, Relaxed);
        if is_stable {
            items.sort_by_key(|item| item.0)
        } else {
            items.sort_unstable()
        }
        println!("{} {}", LARGEST_BLOCK.load(Relaxed), items.is_sorted());
    }
}

pub fn against_std(random: &mut Random) {
    for _ in 0..300 {
        let keys = any_keys(random);
        // The boxes show an item that is lost or doubled, and their numbers the order of ties.
        let mut items = Vec::from_iter(keys.iter().copied().zip((0..).map(Box::<u32>::new)));
        match random.below(7) {
            0 => items.sort(),
            1 => items.sort_by(|a, b| a.0.cmp(&b.0).reverse()),
            2 => items.sort_by_key(|item| item.0),
            3 => items.sort_by_cached_key(|item| item.0.to_string()),
            4 => items.sort_unstable(),
            5 => items.sort_unstable_by(|a, b| b.cmp(a)),
            _ => items.sort_unstable_by_key(|item| (Reverse(item.0), *item.1)),
        }
        let mut keys = keys;
        keys.sort_unstable();
        println!("{items:?} {keys:?}");
    }
    let mut units = [(); 50];
    units.sort();
    units.sort_unstable();
}

/// McIlroy's adversary: it settles an item's value as late as it can, so that every pivot is small.
pub fn against_adversary() {
    const LENGTH: usize = 1 << 14;
    for is_stable in [false, true] {
        let mut values = vec![usize::MAX; LENGTH];
        let (mut settled, mut pivot, mut comparisons) = (0, 0, 0);
        let compare = |&a: &usize, &b: &usize| -> Ordering {
            comparisons += 1;
            if values[a] == usize::MAX && values[b] == usize::MAX {
                values[if a == pivot { a } else { b }] = settled;
                settled += 1;
            }
            pivot = [a, b]
                .into_iter()
                .find(|&item| values[item] == usize::MAX)
                .unwrap_or(pivot);
            values[a].cmp(&values[b])
        };
        let mut items = Vec::from_iter(0..LENGTH);
        if is_stable {
            items.sort_by(compare)
        } else {
            items.sort_unstable_by(compare)
        }
        let is_quick = comparisons < 5 * LENGTH * LENGTH.ilog2() as usize;
        println!(
            "{is_quick} {}",
            items.is_sorted_by_key(|&item| values[item])
        );
    }
}

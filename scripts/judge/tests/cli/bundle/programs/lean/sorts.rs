//! The slice sorts.

use std::cmp::{Ordering, Reverse};

use crate::random::Random;

fn any_keys(random: &mut Random) -> Vec<usize> {
    let most = random.pick(&[4, 45, 45, 300, 3000]);
    let (length, range) = (random.below(most), random.pick(&[1, 2, 10, 1 << 40]));
    let shape = random.below(7);
    Vec::from_iter((0..length).map(|place| match shape {
        0 => place,
        1 => (length - place) / 2,
        2 => place.min(length - place),
        3 => place % 17,
        _ => random.below(range),
    }))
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

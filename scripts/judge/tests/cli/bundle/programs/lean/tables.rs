//! Hash tables.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use crate::random::Random;

pub fn churn(random: &mut Random) {
    let mut counts: HashMap<String, u32> = HashMap::new();
    let mut pairs = HashSet::with_capacity(4);
    for _ in 0..20_000 {
        let word = String::from_iter((0..random.below(11)).map(|_| random.pick(&['a', '\0'])));
        let pair = ((random.below(50) as u128) << 100, random.below(50) as i8);
        let has_changed = match (random.below(3), counts.entry(word)) {
            (0, Entry::Occupied(entry)) => entry.remove() > 1 && pairs.remove(&pair),
            (_, entry) => {
                *entry.or_default() += 1;
                pairs.insert(pair)
            }
        };
        println!("{has_changed} {} {}", counts.len(), pairs.len());
    }
    let copy: HashSet<_> = pairs.iter().copied().collect();
    println!("{} {}", copy == pairs, counts.values().sum::<u32>());
}

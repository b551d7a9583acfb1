//! After each new score, prints who is next above it. In the end, prints all from the lowest.

use std::collections::{BTreeMap, BTreeSet};

fn main() {
    common_io::run(|input, output| {
        let (mut scores, mut ranking) = (BTreeMap::new(), BTreeSet::new());
        while let Some((player, score)) = input.try_read::<(i64, i64)>()? {
            if let Some(old) = scores.remove(&player) {
                ranking.remove(&(old, player));
            }
            scores.insert(player, score);
            ranking.insert((score, player));
            let mut above = ranking.range((score + 1, 0)..);
            output.line(above.next().map_or(-1, |next| next.1));
        }
        while let Some((_, player)) = ranking.pop_first() {
            output.line(player);
        }
        Ok(())
    });
}

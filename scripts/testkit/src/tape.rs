//! Records a generator's choices, and replays them after the judge has edited them.
//!
//! A choice is a line of three numbers: its site, its value, and the simplest value that it could have had.
//! A site stands for a place in the generator's source, and each replays its own values in their order. So
//! when an edit makes one loop shorter, its spare values do not spill into whatever is chosen next.
//!
//! A generator in any language can take part. Called as `GENERATOR SEED RECORD`, it first replays the lines
//! `SITE VALUE SIMPLEST` on its stdin, each value clamped to the range that its site now allows. When a site
//! has none left, it draws from the seed. It writes the choices that it makes to the file `RECORD`.

use std::collections::hash_map::DefaultHasher;
use std::collections::{HashMap, VecDeque};
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::panic::Location;

use crate::Result;

/// An edit can leave a loop waiting for a value that cannot come. So a replay may make only this many
/// choices for each that it was given.
const MAX_GROWTH: usize = 1000;

pub struct Tape {
    /// What is still to be replayed, by site.
    waiting: HashMap<u32, VecDeque<i128>>,
    /// How many more choices may be made.
    allowance: usize,
    pub record: String,
}

impl Tape {
    /// A tape that replays `record`, which may be empty.
    pub fn new(record: &str) -> Result<Tape> {
        let mut waiting = HashMap::<_, VecDeque<_>>::new();
        for (number, line) in (1..).zip(record.lines()) {
            let (site, value) = parse(line).ok_or_else(|| {
                format!("line {number} of the choices is not `SITE VALUE SIMPLEST`")
            })?;
            waiting.entry(site).or_default().push_back(value);
        }
        Ok(Tape {
            waiting,
            allowance: match record.lines().count() {
                0 => usize::MAX,
                count => count.saturating_mul(MAX_GROWTH),
            },
            record: String::new(),
        })
    }

    /// The site's next value, brought into `range`. When it has none left, `drawn`.
    pub fn choose(
        &mut self,
        location: &Location,
        range: RangeInclusive<i128>,
        drawn: i128,
    ) -> i128 {
        assert!(self.allowance > 0, "the replay does not come to an end");
        self.allowance -= 1;
        let (site, (low, high)) = (site_of(location), range.into_inner());
        let replayed = self.waiting.get_mut(&site).and_then(VecDeque::pop_front);
        let value = replayed.unwrap_or(drawn).clamp(low, high);
        self.record += &format!("{site} {value} {}\n", 0.clamp(low, high));
        value
    }
}

fn site_of(location: &Location) -> u32 {
    let mut hasher = DefaultHasher::new();
    location.hash(&mut hasher);
    hasher.finish() as u32
}

fn parse(line: &str) -> Option<(u32, i128)> {
    let mut words = line.split_whitespace();
    Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// A count, so many numbers from 1 to the count, and one more number. Also the record of that.
    fn generate(seed: u64, replay: &str) -> (Vec<i32>, String) {
        let mut rng = Rng::new(seed);
        rng.tape = Some(Tape::new(replay).unwrap());
        (draw(&mut rng), rng.tape.unwrap().record)
    }

    fn draw(rng: &mut Rng) -> Vec<i32> {
        let mut numbers = vec![rng.range(3..=9)];
        for _ in 0..numbers[0] {
            numbers.push(rng.range(1..=numbers[0]));
        }
        numbers.push(rng.range(-1000..=1000));
        numbers
    }

    /// `record`, with another first value.
    fn with_count(record: &str, count: i32) -> String {
        let (site, _) = record.split_once(' ').unwrap();
        format!("{site} {count} 3\n{}", record.split_once('\n').unwrap().1)
    }

    #[test]
    fn recording_changes_nothing_and_a_record_replays_under_any_seed() {
        for seed in 0..100 {
            let (numbers, record) = generate(seed, "");
            assert_eq!(numbers, draw(&mut Rng::new(seed)));
            assert!(record.ends_with(&format!(" {} 0\n", numbers[numbers.len() - 1])));
            assert_eq!(generate(seed + 1, &record), (numbers, record));
        }
    }

    #[test]
    fn an_edited_count_keeps_the_input_valid_and_the_other_choices_in_place() {
        for seed in 0..100 {
            let (old, record) = generate(seed, "");
            for (asked, count) in [(-5, 3), (4, 4), (99, 9)] {
                let (new, _) = generate(seed, &with_count(&record, asked));
                assert_eq!(
                    (new[0], new.len(), new.last()),
                    (count, count as usize + 2, old.last())
                );
                for index in 1..=count.min(old[0]) as usize {
                    assert_eq!(new[index], old[index].min(count));
                }
            }
        }
    }

    #[test]
    #[should_panic(expected = "the replay does not come to an end")]
    fn a_loop_that_an_edit_has_made_endless_is_stopped() {
        let mut rng = Rng::new(1);
        rng.tape = Some(Tape::new("1 1 1").unwrap());
        while rng.range(1..=1) == 1 {}
    }

    #[test]
    fn a_bad_record_names_its_line() {
        let error = Tape::new("1 2 0\r\n1 x 0").err().unwrap();
        assert!(error.to_string().starts_with("line 2 of the choices"));
    }
}

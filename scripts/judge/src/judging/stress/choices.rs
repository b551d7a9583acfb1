//! The random choices that make an input, in the form in which testkit records and replays them.

use crate::base::{error, Result};

/// A call site in the generator's source. Each site replays its own choices in their order, and
/// draws new ones when it has none left.
pub type Site = u32;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Choice {
    pub site: Site,
    pub value: i128,
    /// The value that shrinking aims for.
    pub simplest: i128,
}

impl Choice {
    /// How far the value is from the simplest one.
    pub fn distance(self) -> u64 {
        u64::try_from(self.value.abs_diff(self.simplest)).unwrap_or(u64::MAX)
    }

    /// Moves the value up to `steps` towards the simplest one.
    pub fn lower(&mut self, steps: u64) {
        let steps = i128::from(steps.min(self.distance()));
        self.value += steps * self.simplest.cmp(&self.value) as i128;
    }
}

pub fn parse(record: &str) -> Result<Vec<Choice>> {
    let parse_line = |line: &str| {
        let mut words = line.split_whitespace();
        Some(Choice {
            site: words.next()?.parse().ok()?,
            value: words.next()?.parse().ok()?,
            simplest: words.next()?.parse().ok()?,
        })
    };
    let choices = (1..).zip(record.lines()).map(|(number, line)| {
        parse_line(line).ok_or_else(|| error!("line {number} is not `SITE VALUE SIMPLEST`"))
    });
    choices.collect()
}

pub fn format(choices: &[Choice]) -> String {
    let line = |choice: &Choice| format!("{} {} {}\n", choice.site, choice.value, choice.simplest);
    choices.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::TestRng;

    #[test]
    fn any_choice_reads_back_and_is_lowered_no_further_than_its_simplest() {
        let values = [i64::MIN.into(), -3, 0, 2, i64::MAX.into()];
        for seed in 0..200 {
            let mut random = TestRng::new(seed);
            let mut choice = Choice {
                site: random.pick(&[0, Site::MAX]),
                value: random.pick(&values),
                simplest: random.pick(&values),
            };
            assert_eq!(parse(&format(&[choice; 2])), Ok(vec![choice; 2]));
            let (distance, steps) = (choice.distance(), random.pick(&[0, 1, 4, u64::MAX]));
            choice.lower(steps);
            assert_eq!(choice.distance(), distance.saturating_sub(steps));
        }
        let error = parse("1 2 3\n1 2").unwrap_err();
        assert_eq!(error.0, "line 2 is not `SITE VALUE SIMPLEST`");
    }
}

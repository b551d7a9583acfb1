//! Makes a failing input small. It never edits the input, only the choices that made it: the generator
//! turns those into the next candidate, which is therefore valid.

mod contest;
mod items;

use std::collections::{BTreeSet, HashMap};

use super::choices::{Choice, Site};
use contest::Contest;
pub use contest::{count_tokens, Draft, Step, Stop, Subject};
use items::{Count, Item};

/// For the choices that an edit leaves open.
const SEED: u64 = 0;
/// Each probe is a run of the generator. After so many that found no count, a site is taken to have none.
const MOST_PROBES: usize = 4;
/// After so many failures in a row, a sweep goes on to narrower pieces.
const MOST_MISSES: usize = 100;
/// New inputs that are tried for each smaller count, when nothing else helps.
const REDRAWS: u64 = 40;

/// The last input on which `subject` is seen to fail is the smallest.
pub fn shrink(subject: &mut impl Subject, failing: Draft) -> Step {
    let mut shrinker = Shrinker {
        contest: Contest::new(subject, failing),
        count_sites: BTreeSet::new(),
    };
    loop {
        let wins = shrinker.contest.wins;
        shrinker.shorten_lists()?;
        shrinker.reset_values()?;
        shrinker.drop_turns()?;
        shrinker.lower_values()?;
        if shrinker.contest.wins == wins && !shrinker.redraw()? {
            return Ok(());
        }
    }
}

struct Shrinker<'a, S> {
    contest: Contest<'a, S>,
    /// Those that are known to choose a count.
    count_sites: BTreeSet<Site>,
}

impl<S: Subject> Shrinker<'_, S> {
    /// Lowers each count: alone, which cuts off the last items, and then together with other items.
    fn shorten_lists(&mut self) -> Step {
        let mut misses = HashMap::<Site, usize>::new();
        let mut next = 0;
        while let Some(&choice) = self.contest.best().get(next) {
            let (place, misses) = (next, misses.entry(choice.site).or_default());
            next += 1;
            if choice.distance() == 0 || *misses == MOST_PROBES {
                continue;
            }
            let Some(count) = self.probe(place)? else {
                *misses += 1;
                continue;
            };
            // A value that is drawn until it fits changes how often it is drawn, but counts nothing.
            if !count.governs(choice.site) {
                self.count_sites.insert(choice.site);
            }
            self.lower(&[place])?;
            let Some(count) = self.probe(place)? else {
                continue;
            };
            let remove = |choices: &[Choice], items: &[Item], _| count.remove(choices, items);
            self.sweep(|choices| count.rows(choices), remove)?;
            self.sweep(|choices| count.columns(choices), remove)?;
            let renumber = |choices: &[Choice], items: &[Item], first| {
                let mut rest = count.remove(choices, items)?;
                count.renumber(&mut rest, first, items.len());
                Some(rest)
            };
            self.sweep(|choices| count.columns(choices), renumber)?;
        }
        Ok(())
    }

    /// Gives whole runs of choices their simplest values.
    fn reset_values(&mut self) -> Step {
        for site in self.sites() {
            let unsettled = |choices: &[Choice]| {
                let is_open = |choice: Choice| choice.site == site && choice.distance() > 0;
                let places = (0..choices.len()).filter(|&place| is_open(choices[place]));
                places.map(|place| vec![place]).collect()
            };
            let reset = |choices: &[Choice], items: &[Item], _| {
                Some(lowered(choices, &items.concat(), u64::MAX))
            };
            self.sweep(unsettled, reset)?;
        }
        Ok(())
    }

    /// For loops that toss a coin to go on, and for values that were drawn and rejected.
    fn drop_turns(&mut self) -> Step {
        for site in self.sites() {
            let remove =
                |choices: &[Choice], items: &[Item], _| Some(items::without(choices, items));
            self.sweep(|choices| items::turns(choices, site), remove)?;
        }
        Ok(())
    }

    /// Together first, since a failure may hang on two values being equal, or on their difference.
    fn lower_values(&mut self) -> Step {
        self.lower_alike(|choice| choice.site.into())?;
        self.lower_alike(|choice| choice.value)?;
        let length = self.contest.best().len();
        (0..length).try_for_each(|place| self.lower(&[place]))?;
        (1..length).try_for_each(|place| self.lower(&[place - 1, place]))
    }

    fn lower_alike(&mut self, key: fn(&Choice) -> i128) -> Step {
        let mut groups = HashMap::<i128, Vec<usize>>::new();
        for (place, choice) in self.contest.best().iter().enumerate() {
            if choice.distance() > 0 && !self.count_sites.contains(&choice.site) {
                groups.entry(key(choice)).or_default().push(place);
            }
        }
        // By their first places, since the numbers of sites mean nothing.
        let groups = BTreeSet::from_iter(groups.into_values());
        groups.iter().try_for_each(|places| self.lower(places))
    }

    /// A shorter list may fail only with other values than the longer one has. Gives whether one did.
    fn redraw(&mut self) -> Step<bool> {
        let mut counts = self.contest.best().to_vec();
        counts.retain(|choice| self.count_sites.contains(&choice.site));
        for seed in 1..=REDRAWS {
            for (place, count) in counts.iter().enumerate() {
                let steps = if seed % 2 == 0 {
                    count.distance().div_ceil(2)
                } else {
                    1
                };
                if count.distance() > 0
                    && self
                        .contest
                        .enter(seed, &lowered(&counts, &[place], steps))?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tries `edit` on all of the items that `find` gives, then on each half, and so on down to each one.
    /// It is told how many come before them.
    fn sweep(
        &mut self,
        find: impl Fn(&[Choice]) -> Vec<Item>,
        edit: impl Fn(&[Choice], &[Item], usize) -> Option<Vec<Choice>>,
    ) -> Step {
        let mut items = find(self.contest.best());
        let mut width = items.len();
        while width > 0 {
            // From the end, so that what is still to be tried keeps its place.
            let (mut end, mut misses) = (items.len(), 0);
            while end > 0 && misses < MOST_MISSES {
                let start = end.saturating_sub(width);
                misses += 1;
                if let Some(edited) = edit(self.contest.best(), &items[start..end], start) {
                    if self.contest.enter(SEED, &edited)? {
                        (items, misses) = (find(self.contest.best()), 0);
                    }
                }
                end = start.min(items.len());
            }
            width = if width == 1 { 0 } else { width.div_ceil(2) };
        }
        Ok(())
    }

    /// Lowers the choices at `places` by the same amount, as far as the failure allows.
    fn lower(&mut self, places: &[usize]) -> Step {
        let distance_of =
            |&place: &usize| self.contest.best().get(place).map_or(0, |it| it.distance());
        let Some(full @ 1..) = places.iter().map(distance_of).min() else {
            return Ok(());
        };
        let choices = self.contest.best().to_vec();
        // The least distance that fails is in `low..=high`. It is mostly tiny, so the search starts there.
        let (mut low, mut high) = (0, full);
        while low < high {
            let middle = low + (high - low) / 2;
            let distance = if low < 4 {
                low
            } else {
                middle.min(low.saturating_mul(low))
            };
            match self
                .contest
                .enter(SEED, &lowered(&choices, places, full - distance))?
            {
                true => high = distance,
                false => low = distance + 1,
            }
        }
        Ok(())
    }

    /// Whether the choice at `place` is a count that can be lowered, and of what.
    fn probe(&mut self, place: usize) -> Step<Option<Count>> {
        if self
            .contest
            .best()
            .get(place)
            .is_none_or(|choice| choice.distance() == 0)
        {
            return Ok(None);
        }
        let candidate = lowered(self.contest.best(), &[place], 1);
        let probed = self.contest.generate(SEED, &candidate)?;
        Ok(probed.and_then(|probed| Count::infer(place, self.contest.best(), &probed.choices)))
    }

    /// In the order of their first choices. Their numbers change with each edit of the generator.
    fn sites(&self) -> Vec<Site> {
        let mut seen = BTreeSet::new();
        let sites = self.contest.best().iter().map(|choice| choice.site);
        sites.filter(|&site| seen.insert(site)).collect()
    }
}

fn lowered(choices: &[Choice], places: &[usize], steps: u64) -> Vec<Choice> {
    let mut choices = choices.to_vec();
    for &place in places {
        choices[place].lower(steps);
    }
    choices
}

#[cfg(test)]
mod tests;

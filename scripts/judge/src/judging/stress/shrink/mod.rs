//! Makes a failing input small. It never edits the input, only the choices that made it: the generator
//! turns those into the next candidate, which is therefore valid.
//!
//! A candidate replaces the failing input if it fails too and is smaller: first by its tokens, then by its
//! bytes, and then by how simple its choices are. A *count* is found by trial: it is a choice that makes the
//! generator draw less when it is lowered.
//!
//! | Edit | Example |
//! |---|---|
//! | lower a count, and remove items with it | a test case, an edge, a row or column of a grid |
//! | renumber what may be indices | a query's bounds, after elements before them have gone |
//! | remove iterations of a loop that has no count | `while rng.chance(0.9)` |
//! | lower values, alone or together | all zeros; two equal values that must stay equal |
//! | lower a count, and draw the rest anew | a failure that vanishes whenever anything is removed |

mod items;
mod search;

use std::collections::{BTreeSet, HashMap};

use super::choices::{Choice, Site};
use items::{Count, ListItem};
use search::ShrinkSearch;
pub use search::{count_tokens, EarlyStop, GeneratedInput, ShrinkResult, ShrinkSubject};

/// The seed for the choices that an edit leaves open.
const SEED: u64 = 0;
/// Each probe runs the generator. After this many that find no count, a site is taken to have none.
const MAX_PROBES: usize = 4;
/// After this many edits in a row that do not help, the search goes on to narrower pieces.
const MAX_MISSES: usize = 100;
/// This many new inputs are tried for each smaller count, when nothing else helps.
const REDRAWS: u64 = 40;

/// Shrinks `failing`. The result is the last input on which `subject` was seen to fail.
pub fn shrink(subject: &mut impl ShrinkSubject, failing: GeneratedInput) -> ShrinkResult {
    let mut shrinker = Shrinker {
        search: ShrinkSearch::new(subject, failing),
        count_sites: BTreeSet::new(),
    };
    loop {
        let improvements = shrinker.search.improvements;
        shrinker.shorten_lists()?;
        shrinker.reset_values()?;
        shrinker.drop_iterations()?;
        shrinker.lower_values()?;
        if shrinker.search.improvements == improvements && !shrinker.redraw()? {
            return Ok(());
        }
    }
}

struct Shrinker<'a, S> {
    search: ShrinkSearch<'a, S>,
    /// The sites that are known to choose a count.
    count_sites: BTreeSet<Site>,
}

impl<S: ShrinkSubject> Shrinker<'_, S> {
    /// Lowers each count: alone, which cuts off the last items, and then together with other items.
    fn shorten_lists(&mut self) -> ShrinkResult {
        let mut misses = HashMap::<Site, usize>::new();
        let mut next = 0;
        while let Some(&choice) = self.search.best().get(next) {
            let (index, misses) = (next, misses.entry(choice.site).or_default());
            next += 1;
            if choice.distance() == 0 || *misses == MAX_PROBES {
                continue;
            }
            let Some(count) = self.probe(index)? else {
                *misses += 1;
                continue;
            };
            // A value that is drawn until it fits changes how often it is drawn, but counts nothing.
            if !count.governs(choice.site) {
                self.count_sites.insert(choice.site);
            }
            self.lower(&[index])?;
            let Some(count) = self.probe(index)? else {
                continue;
            };
            let remove = |choices: &[Choice], items: &[ListItem], _| count.remove(choices, items);
            self.edit_in_halves(|choices| count.rows(choices), remove)?;
            self.edit_in_halves(|choices| count.columns(choices), remove)?;
            let renumber = |choices: &[Choice], items: &[ListItem], first| {
                let mut rest = count.remove(choices, items)?;
                count.renumber(&mut rest, first, items.len());
                Some(rest)
            };
            self.edit_in_halves(|choices| count.columns(choices), renumber)?;
        }
        Ok(())
    }

    /// Gives whole runs of choices their simplest values.
    fn reset_values(&mut self) -> ShrinkResult {
        for site in self.sites() {
            let unsettled = |choices: &[Choice]| {
                let is_open = |choice: Choice| choice.site == site && choice.distance() > 0;
                let indices = (0..choices.len()).filter(|&index| is_open(choices[index]));
                indices.map(|index| vec![index]).collect()
            };
            let reset = |choices: &[Choice], items: &[ListItem], _| {
                Some(lowered(choices, &items.concat(), u64::MAX))
            };
            self.edit_in_halves(unsettled, reset)?;
        }
        Ok(())
    }

    /// Drops iterations of loops that toss a coin to go on, and values that were drawn and
    /// rejected.
    fn drop_iterations(&mut self) -> ShrinkResult {
        for site in self.sites() {
            let remove =
                |choices: &[Choice], items: &[ListItem], _| Some(items::without(choices, items));
            self.edit_in_halves(|choices| items::iterations(choices, site), remove)?;
        }
        Ok(())
    }

    /// Lowers values in groups first, since a failure may need two to be equal, or a fixed distance
    /// apart.
    fn lower_values(&mut self) -> ShrinkResult {
        self.lower_alike(|choice| choice.site.into())?;
        self.lower_alike(|choice| choice.value)?;
        let length = self.search.best().len();
        (0..length).try_for_each(|index| self.lower(&[index]))?;
        (1..length).try_for_each(|index| self.lower(&[index - 1, index]))
    }

    fn lower_alike(&mut self, key: fn(&Choice) -> i128) -> ShrinkResult {
        let mut groups = HashMap::<i128, Vec<usize>>::new();
        for (index, choice) in self.search.best().iter().enumerate() {
            if choice.distance() > 0 && !self.count_sites.contains(&choice.site) {
                groups.entry(key(choice)).or_default().push(index);
            }
        }
        // The groups are ordered by their first indices, since the numbers of sites mean nothing.
        let groups: BTreeSet<_> = groups.into_values().collect();
        groups.iter().try_for_each(|indices| self.lower(indices))
    }

    /// Draws new values for shorter lists, which may fail only with other values. Returns whether
    /// one did.
    fn redraw(&mut self) -> ShrinkResult<bool> {
        let mut counts = self.search.best().to_vec();
        counts.retain(|choice| self.count_sites.contains(&choice.site));
        for seed in 1..=REDRAWS {
            for (index, count) in counts.iter().enumerate() {
                let half = count.distance().div_ceil(2);
                let candidate = lowered(&counts, &[index], if seed % 2 == 0 { half } else { 1 });
                if count.distance() > 0 && self.search.try_candidate(seed, &candidate)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tries `edit` on all of the items that `find` returns, then on each half, and so on down to
    /// single items. `edit` also gets the number of items before those that it edits.
    fn edit_in_halves(
        &mut self,
        find: impl Fn(&[Choice]) -> Vec<ListItem>,
        edit: impl Fn(&[Choice], &[ListItem], usize) -> Option<Vec<Choice>>,
    ) -> ShrinkResult {
        let mut items = find(self.search.best());
        let mut width = items.len();
        while width > 0 {
            // The search starts at the end, so that the items still to be tried keep their indices.
            let (mut end, mut misses) = (items.len(), 0);
            while end > 0 && misses < MAX_MISSES {
                let start = end.saturating_sub(width);
                misses += 1;
                if let Some(edited) = edit(self.search.best(), &items[start..end], start) {
                    if self.search.try_candidate(SEED, &edited)? {
                        (items, misses) = (find(self.search.best()), 0);
                    }
                }
                end = start.min(items.len());
            }
            width = if width == 1 { 0 } else { width.div_ceil(2) };
        }
        Ok(())
    }

    /// Lowers the choices at `indices` by the same amount, as far as the failure allows.
    fn lower(&mut self, indices: &[usize]) -> ShrinkResult {
        let distance_of = |&index: &usize| {
            self.search
                .best()
                .get(index)
                .map_or(0, |choice| choice.distance())
        };
        let Some(full @ 1..) = indices.iter().map(distance_of).min() else {
            return Ok(());
        };
        let choices = self.search.best().to_vec();
        // The least distance that fails is in `low..=high`. It is mostly tiny, so the search starts there.
        let (mut low, mut high) = (0, full);
        while low < high {
            let middle = low + (high - low) / 2;
            let distance = match low {
                ..4 => low,
                _ => middle.min(low.saturating_mul(low)),
            };
            let candidate = lowered(&choices, indices, full - distance);
            if self.search.try_candidate(SEED, &candidate)? {
                high = distance
            } else {
                low = distance + 1
            }
        }
        Ok(())
    }

    /// Returns the count that the choice at `index` is, if it is one and can be lowered.
    fn probe(&mut self, index: usize) -> ShrinkResult<Option<Count>> {
        if self
            .search
            .best()
            .get(index)
            .is_none_or(|choice| choice.distance() == 0)
        {
            return Ok(None);
        }
        let candidate = lowered(self.search.best(), &[index], 1);
        let probed = self.search.generate(SEED, &candidate)?;
        Ok(probed.and_then(|probed| Count::infer(index, self.search.best(), &probed.choices)))
    }

    /// The sites in the order of their first choices, as their numbers change with each edit of the
    /// source.
    fn sites(&self) -> Vec<Site> {
        let mut seen = BTreeSet::new();
        let sites = self.search.best().iter().map(|choice| choice.site);
        sites.filter(|&site| seen.insert(site)).collect()
    }
}

fn lowered(choices: &[Choice], indices: &[usize], steps: u64) -> Vec<Choice> {
    let mut choices = choices.to_vec();
    for &index in indices {
        choices[index].lower(steps);
    }
    choices
}

#[cfg(test)]
mod tests;

//! Finds the lists in a flat record of choices. A generator declares none: it has only loops.

use std::collections::BTreeMap;

use crate::judging::stress::choices::{Choice, Site};

/// The indices of the choices that make one element of a list.
pub type ListItem = Vec<usize>;

/// A choice that says how long something is.
pub struct Count {
    index: usize,
    /// How many choices fewer each site makes when the count is one less.
    per_item: BTreeMap<Site, usize>,
}

impl Count {
    /// Tells whether the choice at `index` is a count. It is if `probed`, the choices that were
    /// made with that one lowered by one, are fewer.
    pub fn infer(index: usize, choices: &[Choice], probed: &[Choice]) -> Option<Count> {
        let remaining = by_site(probed, 0..probed.len());
        let losses = by_site(choices, 0..choices.len())
            .into_iter()
            .map(|(site, indices)| {
                let kept = remaining.get(&site).map_or(0, Vec::len);
                (site, indices.len().saturating_sub(kept))
            });
        let per_item: BTreeMap<_, _> = losses.filter(|&(_, lost)| lost > 0).collect();
        (!per_item.is_empty()).then_some(Count { index, per_item })
    }

    /// Whether `site` makes fewer choices for a lower count.
    pub fn governs(&self, site: Site) -> bool {
        self.per_item.contains_key(&site)
    }

    /// The list's items if they follow one another, as test cases, edges or the rows of a grid do.
    pub fn rows(&self, choices: &[Choice]) -> Vec<ListItem> {
        let counted = self.counted(choices);
        let Some(leader) = counted.first().map(|&index| choices[index].site) else {
            return Vec::new();
        };
        let leaders = counted
            .iter()
            .copied()
            .filter(|&index| choices[index].site == leader);
        let starts: Vec<_> = leaders.step_by(self.per_item[&leader]).collect();
        let last = counted
            .into_iter()
            .filter(|index| Some(index) >= starts.last());
        between(&starts).chain([last.collect()]).collect()
    }

    /// The list's items if each has a part in several loops, as in parallel arrays or a grid's
    /// columns.
    pub fn columns(&self, choices: &[Choice]) -> Vec<ListItem> {
        let mut items = Vec::new();
        for (site, indices) in by_site(choices, self.counted(choices)) {
            let width = indices.len().div_ceil(self.per_item[&site]);
            items.resize(width.max(items.len()), ListItem::new());
            for (rank, index) in indices.into_iter().enumerate() {
                items[rank % width].push(index);
            }
        }
        items
    }

    /// Removes `items` from `choices` and lowers the count to match, if it can go that low.
    pub fn remove(&self, choices: &[Choice], items: &[ListItem]) -> Option<Vec<Choice>> {
        let steps = items.len() as u64;
        (steps <= choices[self.index].distance()).then(|| {
            let mut rest = without(choices, items);
            rest[self.index].lower(steps);
            rest
        })
    }

    /// Lowers what may be indices into the list, such as a query's, after `removed` items from
    /// `first` on have gone. A site is taken to choose indices if its values never exceed the
    /// count.
    pub fn renumber(&self, choices: &mut [Choice], first: usize, removed: usize) {
        let (first, removed) = (first as i128, removed as i128);
        let length = choices[self.index].value.saturating_add(removed);
        for indices in by_site(choices, self.index + 1..choices.len()).values() {
            let could_be_index = |&index: &usize| (0..=length).contains(&choices[index].value);
            if indices.iter().all(could_be_index) {
                for &index in indices {
                    choices[index].value -= (choices[index].value - first).clamp(0, removed);
                }
            }
        }
    }

    /// The indices of the choices that depend on this count, up to the next count from the same
    /// site.
    fn counted(&self, choices: &[Choice]) -> Vec<usize> {
        let own_site = choices.get(self.index).map(|choice| choice.site);
        let is_counted = |index: &usize| self.governs(choices[*index].site);
        (self.index + 1..choices.len())
            .take_while(|index| Some(choices[*index].site) != own_site || is_counted(index))
            .filter(is_counted)
            .collect()
    }
}

/// The iterations of a loop that has no count, and starts each with a choice at `site`.
pub fn iterations(choices: &[Choice], site: Site) -> Vec<ListItem> {
    let starts = (0..choices.len()).filter(|&index| choices[index].site == site);
    between(&starts.collect::<Vec<_>>()).collect()
}

pub fn without(choices: &[Choice], items: &[ListItem]) -> Vec<Choice> {
    let mut kept: Vec<_> = choices.iter().copied().map(Some).collect();
    for &index in items.iter().flatten() {
        kept[index] = None;
    }
    kept.into_iter().flatten().collect()
}

/// Groups `indices` by the sites of their choices.
fn by_site(
    choices: &[Choice],
    indices: impl IntoIterator<Item = usize>,
) -> BTreeMap<Site, Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for index in indices {
        groups.entry(choices[index].site).or_default().push(index);
    }
    groups
}

fn between(starts: &[usize]) -> impl Iterator<Item = ListItem> + '_ {
    starts.windows(2).map(|pair| (pair[0]..pair[1]).collect())
}

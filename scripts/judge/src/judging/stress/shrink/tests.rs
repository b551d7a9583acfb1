//! Generators of the usual shapes, each with a bug whose smallest input is known.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::panic::Location;

use super::*;
use crate::base::{Result, TestRng};

/// Replays choices as testkit does, and prints numbers.
struct ReplayRng {
    random: TestRng,
    waiting: BTreeMap<Site, VecDeque<i128>>,
    choices: Vec<Choice>,
    printed: Vec<i128>,
}

impl ReplayRng {
    #[track_caller]
    fn draw(&mut self, range: RangeInclusive<i128>) -> i128 {
        let site = Location::caller().line() << 8 | Location::caller().column();
        let (low, high) = range.into_inner();
        let drawn = low + self.random.below((high - low + 1) as usize) as i128;
        let replayed = self.waiting.get_mut(&site).and_then(VecDeque::pop_front);
        let (value, simplest) = (
            replayed.unwrap_or(drawn).clamp(low, high),
            0.clamp(low, high),
        );
        self.choices.push(Choice {
            site,
            value,
            simplest,
        });
        value
    }

    #[track_caller]
    fn print(&mut self, range: RangeInclusive<i128>) -> i128 {
        let value = self.draw(range);
        self.printed.push(value);
        value
    }

    #[track_caller]
    fn print_many(&mut self, count: i128, range: RangeInclusive<i128>) {
        for _ in 0..count {
            self.print(range.clone());
        }
    }
}

struct FakeSubject {
    generator: fn(&mut ReplayRng),
    has_bug: fn(&[i128]) -> bool,
    smallest: String,
}

impl ShrinkSubject for FakeSubject {
    fn generate(&mut self, seed: u64, replayed: &[Choice]) -> Result<Option<GeneratedInput>> {
        let mut rng = ReplayRng {
            random: TestRng::new(seed),
            waiting: BTreeMap::new(),
            choices: Vec::new(),
            printed: Vec::new(),
        };
        for choice in replayed {
            let waiting = rng.waiting.entry(choice.site).or_default();
            waiting.push_back(choice.value);
        }
        (self.generator)(&mut rng);
        let words: Vec<_> = rng.printed.iter().map(i128::to_string).collect();
        Ok(Some(GeneratedInput {
            input: words.join(" ").into(),
            choices: rng.choices,
        }))
    }

    fn fails_on(&mut self, input: &[u8]) -> ShrinkResult<bool> {
        let text = str::from_utf8(input).unwrap();
        let numbers = text.split_whitespace().map(|word| word.parse().unwrap());
        let fails = (self.has_bug)(&numbers.collect::<Vec<_>>());
        if fails {
            self.smallest = text.to_owned();
        }
        Ok(fails)
    }

    fn is_out_of_time(&self) -> bool {
        false
    }
}

/// What each of the first failing inputs shrinks to, and whether that was within the budget.
fn shrunk(
    generator: fn(&mut ReplayRng),
    has_bug: fn(&[i128]) -> bool,
) -> impl Iterator<Item = (String, bool)> {
    (0..100_000).filter_map(move |seed| {
        let mut subject = FakeSubject {
            generator,
            has_bug,
            smallest: String::new(),
        };
        let generated = subject.generate(seed, &[]).unwrap()?;
        subject.fails_on(&generated.input).unwrap().then_some(())?;
        let is_done = shrink(&mut subject, generated).is_ok();
        Some((subject.smallest, is_done))
    })
}

/// Requires each of twenty failing inputs to shrink to one of `smallest`.
#[track_caller]
fn check(generator: fn(&mut ReplayRng), has_bug: fn(&[i128]) -> bool, smallest: &[&str]) {
    let results: Vec<_> = shrunk(generator, has_bug).take(20).collect();
    let is_smallest =
        |(input, is_done): &(String, bool)| *is_done && smallest.contains(&input.as_str());
    assert!(
        results.len() == 20 && results.iter().all(is_smallest),
        "{results:?}"
    );
}

fn array(rng: &mut ReplayRng) {
    let n = rng.print(1..=200);
    rng.print_many(n, -1000..=1000);
}

#[test]
fn an_array_keeps_only_the_elements_that_matter() {
    check(array, |input| input[1..].contains(&-777), &["1 -777"]);
    check(
        array,
        |input| input[1..].iter().any(|&x| x > 900),
        &["1 901"],
    );
    let has_twins =
        |input: &[i128]| (2..input.len()).any(|i| input[i] > 5 && input[1..i].contains(&input[i]));
    check(array, has_twins, &["2 6 6"]);
    let has_a_step = |input: &[i128]| {
        input[1..]
            .windows(2)
            .any(|pair| pair[0] > 9 && pair[1] == pair[0] + 3)
    };
    check(array, has_a_step, &["2 10 13"]);
    let zeros = format!("65{}", " 0".repeat(65));
    check(array, |input| input[0] > 64, &[&zeros]);
}

#[test]
fn the_result_does_not_depend_on_where_the_calls_stand_in_the_source() {
    let in_order = |rng: &mut ReplayRng| {
        rng.print(0..=99);
        rng.print(0..=99);
    };
    let hoisted = |rng: &mut ReplayRng| {
        let second = |rng: &mut ReplayRng| rng.print(0..=99);
        rng.print(0..=99);
        second(rng);
    };
    let is_heavy = |input: &[i128]| input[0] + input[1] > 150;
    let results = |generator| shrunk(generator, is_heavy).take(20);
    assert!(results(in_order).eq(results(hoisted)));
}

#[test]
fn parallel_arrays_and_grids_lose_whole_columns_and_rows() {
    let arrays = |rng: &mut ReplayRng| {
        let n = rng.print(1..=100);
        rng.print_many(n, 0..=30);
        rng.print_many(n, 0..=30);
    };
    let has_pair = |input: &[i128]| {
        let (a, b) = input[1..].split_at(input[0] as usize);
        a.iter().zip(b).any(|pair| pair == (&17, &23))
    };
    check(arrays, has_pair, &["1 17 23"]);

    let grid = |rng: &mut ReplayRng| {
        let (rows, columns) = (rng.print(1..=20), rng.print(1..=20));
        rng.print_many(rows * columns, 0..=50);
    };
    let has_stack = |input: &[i128]| {
        let cells = &input[2..];
        cells
            .iter()
            .zip(&cells[input[1] as usize..])
            .any(|pair| pair == (&41, &42))
    };
    check(grid, has_stack, &["2 1 41 42"]);
}

#[test]
fn a_query_follows_its_elements_as_those_before_them_go() {
    let queries = |rng: &mut ReplayRng| {
        let n = rng.print(1..=50);
        rng.print_many(n, 0..=200);
        for _ in 0..rng.draw(1..=50) {
            let left = rng.print(1..=n);
            rng.print(left..=n);
        }
    };
    let has_bad_query = |input: &[i128]| {
        let mut queries = input[1 + input[0] as usize..].chunks(2);
        queries.any(|query| query[1] == query[0] + 2 && input[query[0] as usize] > 195)
    };
    check(queries, has_bad_query, &["3 196 0 0 1 3"]);
}

#[test]
fn values_that_are_drawn_until_they_differ_are_lowered_together() {
    let distinct = |rng: &mut ReplayRng| {
        let (n, mut values) = (rng.print(1..=50), BTreeSet::new());
        while (values.len() as i128) < n {
            values.insert(rng.draw(1..=100));
        }
        rng.printed.extend(values);
    };
    let has_run = |input: &[i128]| {
        input[1..]
            .windows(3)
            .any(|three| three[0] > 20 && three[2] == three[0] + 2)
    };
    check(distinct, has_run, &["3 21 22 23"]);
}

#[test]
fn one_test_case_is_left_of_many_of_different_lengths() {
    let cases = |rng: &mut ReplayRng| (0..rng.print(1..=30)).for_each(|_| array(rng));
    check(cases, |input| input.contains(&555), &["1 1 555"]);
}

#[test]
fn a_graph_loses_edges_and_then_vertices() {
    let graph = |rng: &mut ReplayRng| {
        let n = rng.print(2..=40);
        for _ in 0..rng.print(0..=60) {
            let from = rng.print(1..=n);
            let to = std::iter::repeat_with(|| rng.draw(1..=n)).find(|&to| to != from);
            rng.printed.extend(to);
        }
    };
    let has_return = |input: &[i128]| {
        let edges = || input[2..].chunks(2);
        edges().any(|edge| edges().any(|other| other == [edge[1], edge[0]]))
    };
    check(graph, has_return, &["2 2 1 2 2 1", "2 2 2 1 1 2"]);
}

#[test]
fn loops_need_neither_a_count_nor_sites_of_their_own() {
    let tossing = |rng: &mut ReplayRng| {
        while rng.draw(0..=30) > 0 {
            rng.print(0..=100);
        }
    };
    check(tossing, |input| input.contains(&77), &["77"]);

    let through_one_helper = |rng: &mut ReplayRng| {
        let mut number = |max| rng.print(1..=max);
        for _ in 0..number(100) {
            number(500);
        }
    };
    check(
        through_one_helper,
        |input| input[1..].contains(&333),
        &["1 333"],
    );
}

#[test]
fn a_failure_that_no_part_keeps_is_sought_among_new_values() {
    fn hash(hash: i128, x: &i128) -> i128 {
        (hash * 31 + x * x + 1) % 11
    }
    let is_multiple = |input: &[i128]| input[1..].iter().fold(0, hash) == 4;
    for (input, _) in shrunk(array, is_multiple).take(20) {
        assert!(count_tokens(input.as_bytes()) <= 3, "{input}");
    }
}

#[test]
fn a_huge_failure_finds_its_threshold_before_the_budget_ends() {
    let huge = |rng: &mut ReplayRng| {
        let n = rng.print(1..=20_000);
        rng.print_many(n, 0..=9);
    };
    let (input, _) = shrunk(huge, |input| input[0] > 4096).next().unwrap();
    assert_eq!(input, format!("4097{}", " 0".repeat(4097)));
}

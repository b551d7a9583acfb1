// Plain std, with no common-io. The first word of the input says how the program ends.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet, VecDeque};
use std::error::Error;
use std::fmt::Debug;
use std::hint::black_box;
use std::io::{self, BufRead};
use std::rc::Rc;
use std::sync::{Mutex, OnceLock};

struct Farewell(String);

impl Drop for Farewell {
    fn drop(&mut self) {
        print!(" {}", self.0);
    }
}

thread_local! {
    static LAST: RefCell<Farewell> = RefCell::new(Farewell("bye".to_owned()));
    static COUNTS: RefCell<[u8; 100_000]> = const { RefCell::new([0; 100_000]) };
}

static LISTS: Mutex<[Vec<i64>; 10_000]> = Mutex::new([const { Vec::new() }; 10_000]);
static TOTAL: OnceLock<i64> = OnceLock::new();

fn depth(n: u32) -> u32 {
    if n == 0 {
        0
    } else {
        black_box(depth(n - 1)) + 1
    }
}

fn collections(numbers: &[i64]) {
    let mut sorted = numbers.to_vec();
    sorted.sort_by_key(|&number| Reverse(number));
    let mut queue = VecDeque::from(sorted);
    queue.rotate_left(1);
    let heap = BinaryHeap::from_iter(numbers.iter().map(|n| n.to_string()));
    let mut counts = HashMap::new();
    for number in numbers {
        *counts.entry(number % 3).or_insert(0) += 1;
    }
    let distinct: HashSet<_> = numbers.iter().collect();
    let values: [Rc<dyn Debug>; 4] = [
        Rc::new(queue),
        Rc::new(heap.into_sorted_vec()),
        Rc::new(BTreeMap::from_iter(counts)),
        Rc::new(distinct.len()),
    ];
    println!("{:?}", black_box(values));
}

fn arithmetic(n: i64) {
    let (wide, x) = (u128::MAX / n as u128, n as f64 / 8.0);
    println!(
        "{wide} {} {}",
        -(wide as i128) % i128::from(n + 2),
        wide as f64
    );
    println!(
        "{:.9?}",
        [
            x.sin(),
            x.cos(),
            x.exp(),
            x.ln(),
            x.asinh(),
            (x + 1.0).acosh(),
            x.powf(1.5),
            x.powi(n as i32),
            x.atan2(2.0)
        ]
    );
    println!(
        "{:?}",
        [
            x.floor(),
            x.round(),
            x.round_ties_even(),
            x % 0.25,
            x.max(black_box(1.0)),
            x.mul_add(x, x)
        ]
    );
}

/// Cubes, and numbers of every size.
fn cube_roots() {
    let cubes = (0..2000_u64).map(|n| n.pow(3) as f64);
    let others = (0..20_000_u64).map(|n| f64::from_bits(n.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let all = cubes
        .chain(others)
        .chain([5e-324, f64::MAX, f64::INFINITY, -0.0])
        .filter(|x| !x.is_nan());
    let roots = all.flat_map(|x| [black_box(x).cbrt(), f64::from(black_box(x as f32).cbrt())]);
    println!(
        "{}",
        roots.fold(0_u64, |sum, root| sum
            .wrapping_mul(31)
            .wrapping_add(root.to_bits()))
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let line = io::stdin().lock().lines().next().ok_or("no input")??;
    let (ending, numbers) = line.split_once(' ').ok_or("no numbers")?;
    let numbers: Vec<i64> = numbers
        .split(' ')
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let first = numbers[0] as usize;

    collections(&numbers);
    arithmetic(numbers[0]);
    cube_roots();
    LISTS.lock()?[first].extend(&numbers);
    COUNTS.with_borrow_mut(|counts| counts[first] += 1);
    LAST.with_borrow_mut(|last| last.0 += &ending.to_uppercase());
    let total = TOTAL.get_or_init(|| LISTS.lock().unwrap().concat().iter().sum());
    println!(
        "{total} {} {}",
        COUNTS.with_borrow(|counts| counts[first]),
        depth(50_000)
    );
    let (start, id) = (std::time::Instant::now(), std::thread::current().id());
    println!(
        "{} {}",
        std::env::args().len(),
        start.elapsed().as_secs() < 60 && id == std::thread::current().id()
    );
    print!("no newline");

    match ending {
        "exit" => std::process::exit(first as i32),
        "error" => Err("an error".into()),
        _ => Ok(()),
    }
}

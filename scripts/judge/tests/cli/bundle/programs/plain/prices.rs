//! Adds up the price of each item, and lists the dearest first.

use std::collections::HashMap;
use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut totals: HashMap<String, f64> = HashMap::new();
    let mut words = text.split_whitespace();
    while let (Some(name), Some(price)) = (words.next(), words.next()) {
        *totals.entry(name.to_string()).or_insert(0.0) += price.parse::<f64>().unwrap();
    }
    let mut rows: Vec<(String, f64)> = totals.into_iter().collect();
    rows.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap().then(a.0.cmp(&b.0)));
    for (name, total) in rows {
        println!("{name} {total:.2}");
    }
}

//! Finds where bytes repeat, as in `[i64::MAX; N]`, so that a large static costs one statement.

use super::{base64, Item};

/// The largest element of an array that is seen to repeat.
const LONGEST_PERIOD: usize = 256;

/// `bytes`, with a statement for each repeat that covers `shortest` bytes and pays for its pattern.
pub fn split(bytes: &[u8], shortest: usize) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    let (mut written, mut place) = (0, 0);
    while place < bytes.len() {
        let Some((pattern, count)) = leading_repeat(&bytes[place..], shortest) else {
            place += 1;
            continue;
        };
        items.extend((written < place).then(|| Item::Bytes(&bytes[written..place])));
        items.push(Item::Statement(statement(pattern, count)));
        place += pattern.len() * count;
        written = place;
    }
    items.extend((written < place).then(|| Item::Bytes(&bytes[written..])));
    items
}

/// How many of `bytes` have to be spelled out.
pub fn unrepeated_length(bytes: &[u8]) -> usize {
    let length = |item: &Item| match item {
        Item::Bytes(bytes) => bytes.len(),
        Item::Statement(statement) => statement.len(),
        Item::Distance(_) => 0,
    };
    split(bytes, base64::SHORTEST_REPEAT)
        .iter()
        .map(length)
        .sum()
}

/// The pattern whose repeats cover the most of the start of `bytes`, and their count.
fn leading_repeat(bytes: &[u8], shortest: usize) -> Option<(&[u8], usize)> {
    let mut best = None;
    let mut covered = 0;
    // Nearly all periods fail at their first byte, and a table of megabytes must not take long.
    let periods = 1..LONGEST_PERIOD.min(bytes.len() / 2) + 1;
    for period in periods.filter(|&period| bytes[period] == bytes[0]) {
        // A longer pattern can only win if the best one stops short of repeating within it.
        if covered >= 2 * LONGEST_PERIOD {
            break;
        }
        let same = bytes
            .iter()
            .zip(&bytes[period..])
            .take_while(|(a, b)| a == b)
            .count();
        let count = same / period + 1;
        // A pattern takes up to four characters a byte.
        if count * period >= shortest.max(covered) + 4 * (period - 1) {
            (best, covered) = (Some((&bytes[..period], count)), count * period);
        }
    }
    best
}

fn statement(pattern: &[u8], count: usize) -> String {
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |number, &byte| number << 8 | u64::from(byte))
    };
    let (width, directive) = match pattern.len() {
        // `.fill` takes no value of more than four bytes.
        size @ (1 | 2 | 4) => return format!(".fill {count},{size},{}", number(pattern)),
        size if size % 8 == 0 => (8, ".quad"),
        size if size % 4 == 0 => (4, ".long"),
        _ => (1, ".byte"),
    };
    let numbers: Vec<String> = pattern
        .chunks(width)
        .map(|bytes| (number(bytes) as i64).to_string())
        .collect();
    format!(".rept {count}\n{directive} {}\n.endr\n", numbers.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_of_any_small_element_costs_about_one_element() {
        let trie_node = [[0xff; 104].as_slice(), &[0; 4]].concat();
        for element in [
            &[0xff][..],
            &[1, 0, 0, 0],
            &i64::MAX.to_le_bytes(),
            &[1, 2, 3],
            &trie_node,
        ] {
            assert!(unrepeated_length(&element.repeat(10_000)) < 30 + 3 * element.len());
        }
    }
}

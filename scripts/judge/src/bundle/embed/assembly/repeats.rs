//! Finds where bytes repeat, as in `[i64::MAX; N]`, so that a large static costs one statement.

use super::{base85, Fragment};

/// The largest element of an array that is seen to repeat.
const MAX_PERIOD: usize = 256;

/// Splits `bytes`, with a statement for each repeat that covers `min_repeat` bytes and pays for
/// itself.
pub fn split(bytes: &[u8], min_repeat: usize) -> Vec<Fragment<'_>> {
    let mut fragments = Vec::new();
    let (mut written, mut index) = (0, 0);
    while index < bytes.len() {
        let Some((pattern, count)) = leading_repeat(&bytes[index..], min_repeat) else {
            index += 1;
            continue;
        };
        fragments.extend((written < index).then(|| Fragment::Bytes(&bytes[written..index])));
        fragments.push(Fragment::Statement(statement(pattern, count)));
        index += pattern.len() * count;
        written = index;
    }
    fragments.extend((written < index).then(|| Fragment::Bytes(&bytes[written..])));
    fragments
}

/// How many of `bytes` have to be spelled out.
pub fn unrepeated_length(bytes: &[u8]) -> usize {
    let length = |fragment: &Fragment| match fragment {
        Fragment::Bytes(bytes) => bytes.len(),
        Fragment::Statement(statement) => statement.len(),
        Fragment::Distance(_) => 0,
    };
    split(bytes, base85::MIN_REPEAT).iter().map(length).sum()
}

/// The pattern whose repeats cover the most of the start of `bytes`, and their count.
fn leading_repeat(bytes: &[u8], min_repeat: usize) -> Option<(&[u8], usize)> {
    let mut best = None;
    let mut covered = 0;
    // Nearly all periods fail at their first byte, and a table of megabytes must not take long.
    let periods = 1..MAX_PERIOD.min(bytes.len() / 2) + 1;
    for period in periods.filter(|&period| bytes[period] == bytes[0]) {
        // A longer pattern can only win if the best one stops short of repeating within it.
        if covered >= 2 * MAX_PERIOD {
            break;
        }
        let pairs = bytes.iter().zip(&bytes[period..]);
        let count = pairs.take_while(|(a, b)| a == b).count() / period + 1;
        // A pattern takes up to four characters a byte.
        if count * period >= min_repeat.max(covered) + 4 * (period - 1) {
            (best, covered) = (Some((&bytes[..period], count)), count * period);
        }
    }
    best
}

fn statement(pattern: &[u8], count: usize) -> String {
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (width, directive) = match pattern.len() {
        // `.fill` takes no value of more than four bytes.
        size @ (1 | 2 | 4) => return format!(".fill {count},{size},{}", number(pattern)),
        size if size % 8 == 0 => (8, ".quad"),
        size if size % 4 == 0 => (4, ".long"),
        _ => (1, ".byte"),
    };
    let numbers: Vec<_> = pattern
        .chunks(width)
        .map(|element| (number(element) as i64).to_string())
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

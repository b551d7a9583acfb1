//! Each answer against a plain loop, for every byte in every place.

use testkit::Rng;

use super::*;

fn variations<const N: usize>(text: &[u8]) -> impl Iterator<Item = [u8; N]> {
    let text: [u8; N] = std::array::from_fn(|index| text[index % text.len()]);
    (0..N * 256).map(move |choice| {
        let mut changed = text;
        changed[choice / 256] = choice as u8;
        changed
    })
}

#[test]
fn blanks_are_marked_and_nothing_else() {
    for span in [&b"!"[..], b" ", b"\xff\0\x80"]
        .into_iter()
        .flat_map(variations)
    {
        let plain = (0..SPAN).map(|index| u64::from(is_blank(span[index])) << index);
        assert_eq!(blanks(&span), plain.sum(), "{span:?}");
    }
}

#[test]
fn the_first_hit_is_found() {
    for block in [&b"/"[..], b"-\xae/./"].into_iter().flat_map(variations) {
        let plain = block.iter().position(|&byte| byte == b'.');
        assert_eq!(find(&block, b'.'), plain, "{block:?}");
    }
}

#[test]
fn digits_are_recognised_where_a_model_has_them() {
    for model in [b" 0 9\n5\x001 2 3 4 5", b"\r\n0\r\n9\r\n5\r\n1\r\n2\r"] {
        for block in variations(model) {
            let is_like = |(&byte, &model): (&u8, &u8)| {
                if is_blank(model) {
                    is_blank(byte)
                } else {
                    byte.is_ascii_digit()
                }
            };
            let plain = block.iter().zip(model).all(is_like);
            assert_eq!(has_digits_like(&block, model), plain, "{block:?}");
            // The first block of a run is its own model.
            let plain = block.iter().zip(&block).all(is_like);
            assert_eq!(has_digits_like(&block, &block), plain, "{block:?}");
        }
    }
}

#[test]
fn spaced_digits_are_read() {
    assert_eq!(
        spaced_digits(b" 0\n9\t8 7\x001 2 4\x1a6"),
        [0, 9, 8, 7, 1, 2, 4, 6]
    );
}

#[test]
fn blocks_are_spliced_at_every_place() {
    let (front, back) = (b"abcdefghijklmnop", b"ABCDEFGHIJKLMNOP");
    for index in 0..=BLOCK {
        let plain = [&front[..index], &back[index..]].concat();
        assert_eq!(splice(front, back, BLOCK - index), plain[..]);
    }
}

#[test]
fn the_last_digits_are_read_and_the_bytes_before_them_ignored() {
    for block in [&b"9"[..], b"1234567890"].into_iter().flat_map(variations) {
        for count in 0..=SPAN {
            let plain = block[BLOCK.saturating_sub(count)..]
                .iter()
                .try_fold(0, |value, &byte| {
                    Some(value * 10 + u64::from(char::from(byte).to_digit(10)?))
                });
            let digits = last_digits(&block, count);
            assert_eq!(digits, plain, "{count} of {block:?}");
        }
    }
}

#[test]
fn lines_are_counted_and_measured() {
    let mut rng = Rng::new(1);
    for length in 0..600 {
        let rarity = rng.pick(&[1, 3, 100]);
        let mut byte = || match rng.range(1..=rarity) {
            1 => b'\n',
            _ => rng.pick(b"\x0b\x8a\0a"),
        };
        let text: Vec<u8> = (0..length).map(|_| byte()).collect();

        let breaks = text.iter().filter(|&&byte| byte == b'\n');
        assert_eq!(count_line_breaks(&text), breaks.count() as u64);
        let line = text.iter().take_while(|&&byte| byte != b'\n');
        assert_eq!(line_length(&text), line.count());
    }
}

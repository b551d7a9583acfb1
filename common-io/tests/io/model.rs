//! Any calls in any order, against a reader that holds the whole input and has no fast path. The
//! real one remembers what it has seen ahead, and every call must leave that true for all the others.

use std::fmt::Debug;
use std::str::FromStr;

use common_io::{Readable, Reader};
use testkit::{Rng, Trickle};

struct Model<'a> {
    text: &'a [u8],
    position: usize,
}

impl<'a> Model<'a> {
    fn take_while(&mut self, is_taken: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.position..];
        let length = rest.iter().take_while(|&&byte| is_taken(byte)).count();
        self.position += length;
        &rest[..length]
    }

    fn at_end(&mut self) -> bool {
        self.take_while(|byte| byte <= b' ');
        self.position == self.text.len()
    }

    fn token(&mut self) -> Option<&'a [u8]> {
        (!self.at_end()).then(|| self.take_while(|byte| byte > b' '))
    }

    fn parse<T: FromStr>(&mut self) -> Option<T> {
        std::str::from_utf8(self.token()?).ok()?.parse().ok()
    }

    fn character(&mut self) -> Option<char> {
        self.at_end();
        let rest = &self.text[self.position..];
        let mut starts = (1..=4).filter_map(|length| std::str::from_utf8(rest.get(..length)?).ok());
        let Some(start) = starts.next() else {
            return self.token().and(None);
        };
        self.position += start.len();
        start.chars().next()
    }

    fn line(&mut self) -> Option<&'a [u8]> {
        let is_after_token = self.text[..self.position].last() > Some(&b' ');
        self.text.get(self.position)?;
        let line = self.take_while(|byte| byte != b'\n');
        self.position = self.text.len().min(self.position + 1);
        if is_after_token && line.iter().all(|&byte| byte <= b' ') {
            return (self.position < self.text.len()).then(|| self.line())?;
        }
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    fn line_number(&self) -> usize {
        let before = &self.text[..self.position.saturating_sub(1)];
        1 + before.iter().filter(|&&byte| byte == b'\n').count()
    }
}

fn check_value<T: Readable + FromStr + PartialEq + Debug>(
    input: &mut Reader,
    model: &mut Model,
    rng: &mut Rng,
) {
    match rng.range(0..=4) {
        0 => {
            let expected = if model.at_end() {
                Some(None)
            } else {
                model.parse().map(Some)
            };
            assert_eq!(input.try_read::<T>().ok(), expected);
        }
        1 => {
            let count = rng.range(0..=40);
            let expected: Option<Vec<T>> = (0..count).map(|_| model.parse()).collect();
            assert_eq!(input.read_vec(count).ok(), expected);
        }
        _ => assert_eq!(input.read::<T>().ok(), model.parse()),
    }
}

fn check_call(input: &mut Reader, model: &mut Model, rng: &mut Rng) {
    match rng.range(0..=15) {
        0..=3 => check_value::<i32>(input, model, rng),
        4 | 5 => check_value::<u64>(input, model, rng),
        6 => check_value::<i128>(input, model, rng),
        7 => check_value::<f64>(input, model, rng),
        8 => check_value::<String>(input, model, rng),
        9 => assert_eq!(input.try_token().unwrap(), model.token()),
        10 => assert_eq!(input.read().ok(), model.character()),
        11 => assert_eq!(input.line().unwrap(), model.line()),
        12 => assert_eq!(input.at_end().unwrap(), model.at_end()),
        13 => {
            let expected = model.line().map(std::str::from_utf8).transpose();
            assert_eq!(input.text_line().ok(), expected.ok());
        }
        14 => {
            let (buffer, rest) = (input.fill_buf().unwrap(), &model.text[model.position..]);
            assert!(rest.starts_with(buffer) && buffer.is_empty() == rest.is_empty());
            let count = rng.range(0..=3).min(buffer.len());
            input.consume(count);
            model.position += count;
        }
        _ if model.position > 20_000 && rng.range(1..=50) > 1 => {}
        _ => assert_eq!(
            input.error("").to_string(),
            format!("input line {}: ", model.line_number())
        ),
    }
}

fn text(rng: &mut Rng) -> Vec<u8> {
    let pieces = [
        "0", "7", "42", "-", "+", ".", "e", "x", "가", "12345678", " ", " ", " ", "\n", "\r\n",
        "\t",
    ];
    let (mut text, length) = (
        Vec::new(),
        rng.pick(&[0, 10, 300, 300, 3000, 3000, 140_000]),
    );
    while text.len() < length {
        match rng.range(1..=30) {
            1 => {
                let run = rng.pick(&["1 2\n3 ", "4\r\n5  ", "6 \r\n", "7 8\r\n", "9     "]);
                text.extend(run.repeat(rng.range(1..=30)).bytes())
            }
            2 => text.extend(rng.pick(&pieces).repeat(rng.range(1..=70)).bytes()),
            3 => text.push(rng.pick(b"\x80\xea\xf0")),
            _ => text.extend(rng.pick(&pieces).bytes()),
        }
    }
    text
}

#[test]
fn calls_in_any_order_agree_with_the_model() {
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let text = &text(rng);
        let saved = [rng.pick(&["", "\u{feff}"]).as_bytes(), text].concat();
        let input = &mut Reader::new(Trickle::new(saved, rng.pick(&[1, 40, 5000, 100_000]), seed));
        let model = &mut Model { text, position: 0 };
        let goal = rng.pick(&[text.len(), text.len() / 2]);
        while model.position < goal {
            check_call(input, model, rng);
        }
        (0..10).for_each(|_| check_call(input, model, rng));
        assert_eq!(input.rest().unwrap(), &text[model.position..]);
    }
}

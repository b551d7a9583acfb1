use common_io::{AlignLeft, AlignRight, Fixed, Join, Show, Writer, ZeroPad};
use testkit::Rng;

use crate::support::written;

#[test]
fn integers_agree_with_std() {
    let mut rng = Rng::new(4);
    let edges = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
    let random = (0..20_000).map(|_| rng.bits() >> rng.range(0..=63));
    for n in (0..=10_000)
        .chain(edges)
        .chain([u64::MAX, 1 << 63])
        .chain(random)
    {
        let (signed, byte) = (n as i64, n as i8);
        assert_eq!(
            written((n, ' ', signed, ' ', byte)),
            format!("{n} {signed} {byte}")
        );
    }
}

#[test]
fn text_comes_out_as_it_is() {
    let owned = (String::from("c"), vec![b'd']);
    assert_eq!(
        written(('한', "b", &owned, b"e", &b"f"[..], (), b'A')),
        "한bcdef65"
    );
}

#[test]
fn a_writer_in_memory_keeps_everything_past_a_flush() {
    let mut output = Writer::in_memory();
    for _ in 0..100_000 {
        output.line(7);
        output.flush();
    }
    assert!(output.as_bytes() == b"7\n".repeat(100_000));
}

#[test]
fn wide_integers_agree_with_std() {
    let mut rng = Rng::new(11);
    let edges = (0..39).flat_map(|power| [10_u128.pow(power) - 1, 10_u128.pow(power)]);
    let random = (0..5000)
        .map(|_| (u128::from(rng.bits()) << 64 | u128::from(rng.bits())) >> rng.range(0..=127));
    for n in edges.chain([u128::MAX, 1 << 127, 1 << 64]).chain(random) {
        let signed = n as i128;
        assert_eq!(written((n, ' ', signed)), format!("{n} {signed}"));
    }
}

#[test]
fn separators_stand_only_between_items() {
    assert_eq!(written(Join(0..0, ' ')), "");
    assert_eq!(written(Join([7], ", ")), "7");
    assert_eq!(written(Join(&vec![1_u8, 2], ())), "12");
    assert_eq!(
        written(Join(&[b"ab".to_vec(), b"cd".to_vec()], '\n')),
        "ab\ncd"
    );
    let rows = [[1, 2], [3, 4]];
    assert_eq!(
        written(Join(rows.iter().map(|row| Join(row, ' ')), '/')),
        "1 2/3 4"
    );
}

#[test]
fn padding_agrees_with_std() {
    let mut rng = Rng::new(12);
    let (mut output, mut expected) = (Writer::in_memory(), String::new());
    for _ in 0..5000 {
        let (n, width) = (rng.bits() as i32 >> rng.range(0..=31), rng.range(0..=14));
        let (x, text) = (f64::from(n) / 64.0, "가é".repeat(rng.range(0..=5)));
        output.write((
            AlignRight(n, width),
            AlignLeft(&text, width),
            ZeroPad(n, width),
        ));
        output.line(AlignRight(ZeroPad(Fixed(x, 2), width), 12));
        expected += &format!("{n:>width$}{text:<width$}{n:0width$}");
        expected += &format!("{:>12}\n", format!("{x:0width$.2}"));
    }
    assert!(output.as_bytes() == expected.as_bytes());
    assert!(written(AlignRight(1, 200_000)) == " ".repeat(199_999) + "1");
}

#[test]
fn anything_that_displays_can_be_shown_and_padded() {
    let shown = (
        Show(1.5_f32),
        AlignRight(Show(true), 6),
        Join([2.0, 0.1].map(Show), '/'),
    );
    assert_eq!(written(shown), "1.5  true2/0.1");
}

#[test]
fn a_writer_can_be_used_from_another_thread() {
    let mut output = Writer::in_memory();
    std::thread::scope(|scope| scope.spawn(|| output.line(12_345)).join().unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(output.as_bytes(), b"12345\n"));
    });
}

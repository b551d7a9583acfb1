use common_io::{Writable, Writer};
use testkit::Rng;

fn written(value: impl Writable) -> String {
    let mut output = Writer::in_memory();
    output.write(value);
    String::from_utf8(output.as_bytes().to_vec()).unwrap()
}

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

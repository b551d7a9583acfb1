use common_io::Fixed;
use testkit::Rng;

use crate::support::written;

/// Rust and C round alike. Each is the slow path of one build, and so checks the other build.
fn check(value: f64, decimals: usize) {
    let ours = written(Fixed(value, decimals));
    assert_eq!(ours, format!("{value:.decimals$}"), "{value:e}");
    #[cfg(unix)]
    assert_eq!(ours, printf(value, decimals), "{value:e}");
}

fn check_with_neighbours(value: f64, decimals: usize) {
    for bits in value.to_bits().saturating_sub(1)..=value.to_bits() + 1 {
        check(f64::from_bits(bits), decimals);
        check(-f64::from_bits(bits), decimals);
    }
}

#[cfg(unix)]
fn printf(value: f64, decimals: usize) -> String {
    use std::ffi::{c_char, c_int};

    extern "C" {
        fn snprintf(buffer: *mut c_char, size: usize, format: *const c_char, ...) -> c_int;
    }
    let mut text = vec![0_u8; 320 + decimals];
    let (start, format) = (text.as_mut_ptr().cast(), b"%.*f\0".as_ptr().cast());
    // SAFETY: the size is the buffer's, and the arguments are those that the format names.
    let length = unsafe { snprintf(start, text.len(), format, decimals as c_int, value) };
    text.truncate(length as usize);
    String::from_utf8(text).unwrap()
}

#[test]
fn edges_agree_with_printf() {
    let powers_of_two =
        [-1022, -76, -64, -63, -1, 26, 52, 53, 63, 64].map(|power| 2_f64.powi(power));
    let others = [
        0.0,
        1.5,
        2.5,
        0.045,
        0.95,
        9.5,
        99_999_999.5,
        99_999_999.999_999_99,
        1e8,
        1e308,
    ];
    for decimals in (0..=21).chain([330, 1074, 1075, 2000]) {
        for value in powers_of_two.into_iter().chain(others) {
            check_with_neighbours(value, decimals);
        }
        check(f64::MAX, decimals);
        check(f64::MIN, decimals);
    }
}

#[test]
fn values_of_every_size_agree_with_printf() {
    let mut rng = Rng::new(8);
    for _ in 0..30_000 {
        let exponents = rng.pick(&[(0, 2046), (950, 1090), (1010, 1055), (1010, 1055)]);
        let exponent = rng.range(exponents.0..=exponents.1) as u64;
        let value = f64::from_bits(rng.bits() & !(0x7ff << 52) | exponent << 52);
        check(value, rng.range(0..=20));
    }
}

#[test]
fn exact_ties_go_to_the_even_digit() {
    let mut rng = Rng::new(9);
    for _ in 0..3000 {
        let (odd, decimals) = (rng.bits() >> rng.range(11..=63) | 1, rng.range(0..=19));
        check_with_neighbours(odd as f64 / f64::from(2 << decimals), decimals);
    }
}

#[test]
fn what_only_looks_like_a_tie_goes_by_its_exact_value() {
    let mut rng = Rng::new(10);
    for _ in 0..5000 {
        let (units, decimals) = (rng.bits() >> rng.range(8..=63), rng.range(0..=18));
        let units = if rng.range(1..=4) == 1 {
            "9".repeat(rng.range(1..=17))
        } else {
            units.to_string()
        };
        check_with_neighbours(
            format!("{units}5e-{}", decimals + 1).parse().unwrap(),
            decimals,
        );
    }
}

#[test]
fn what_is_not_finite_has_no_decimals() {
    for decimals in [0, 6, usize::MAX] {
        let values = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN.abs()];
        assert_eq!(
            values.map(|value| written(Fixed(value, decimals))),
            ["inf", "-inf", "nan"]
        );
    }
}

// One of each thing that the embedding must lay out or relocate.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::{AtomicI32, AtomicI64, Ordering::Relaxed};

static ZEROS: [AtomicI32; 100_000] = [const { AtomicI32::new(0) }; 100_000];
static MINUS_ONES: [AtomicI32; 100_000] = [const { AtomicI32::new(-1) }; 100_000];
static INFINITIES: [AtomicI64; 100_000] = [const { AtomicI64::new(i64::MAX) }; 100_000];
static NAMES: [&str; 3] = ["zero", "one", "two"];

// Laid out like the place of a panic.
static PLACE: (&str, u32, u32) = ("library/core/src/a.rs", 7, 9);

extern "C" {
    static environ: *const *const u8;
}

// Named like one of std's panic functions.
#[inline(never)]
fn capacity_overflow(n: usize) -> usize {
    black_box(n) + 40
}

fn main() -> ExitCode {
    common_io::run(|input, output| {
        let n: usize = input.read()?;
        output.line(black_box(&NAMES)[n]);
        output.line(
            black_box(&ZEROS)[n].fetch_add(5, Relaxed) + black_box(&MINUS_ONES)[n].swap(7, Relaxed),
        );
        output.line(black_box(&INFINITIES)[99_999].swap(7, Relaxed));
        output.line(capacity_overflow(n));
        output.line(black_box(&PLACE));
        output.line(u8::from(
            black_box(std::panic::Location::caller())
                .file()
                .ends_with(".rs"),
        ));
        let closure: Box<dyn Fn(u128) -> u128> = Box::new(move |x| x / (n as u128 + 1));
        output.line((black_box(closure)(u128::MAX) % 1000) as u32);
        output.line(((n as f64).sin() * 1000.0) as i32);
        output.line(u8::from(unsafe { environ.is_null() }));
        Ok(())
    });
    ExitCode::from(7)
}

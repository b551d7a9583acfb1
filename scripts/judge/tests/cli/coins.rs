//! Wrong solutions to the two-player task, each run natively and as the C++ bundle.

use crate::support::Fixture;

const STRATEGY: &str = "boj20093/src/strategy.rs";

/// Requires the verdict WA, with one reason natively and one bundled.
fn assert_rejected(fixture: &Fixture, native: &str, bundled: &str) {
    let test = ["test", "boj20093", "--only", "single-coins"];
    fixture.judge(&test).exits(1).prints("WA").prints(native);
    fixture
        .judge(&[&test[..], &["--judge", "boj"]].concat())
        .exits(1)
        .prints("WA")
        .prints(bundled);
}

#[test]
fn a_strategy_that_only_the_sample_grader_would_pass_fails_in_the_last_pass() {
    let remembers_the_cell = "
        static CURSED: AtomicU32 = AtomicU32::new(0);
        fn first(_: u64, cursed: u32) -> u32 { CURSED.store(cursed, Relaxed); 0 }
        fn second(_: u64) -> u32 { CURSED.load(Relaxed) }";
    let depends_on_order = "
        static CALLS: [AtomicU32; 2] = [AtomicU32::new(0), AtomicU32::new(0)];
        fn xor(board: u64, player: usize) -> u32 {
            let key = CALLS[player].fetch_add(1, Relaxed) % 64;
            (0..64).filter(|cell| board >> cell & 1 == 1).fold(key, |xor, cell| xor ^ cell)
        }
        fn first(board: u64, cursed: u32) -> u32 { xor(board, 0) ^ cursed }
        fn second(board: u64) -> u32 { xor(board, 1) }";
    let exports = "
        use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
        #[no_mangle] pub extern \"C\" fn cell_to_flip(board: u64, cursed: u32) -> u32 { first(board, cursed) }
        #[no_mangle] pub extern \"C\" fn cursed_cell(board: u64) -> u32 { second(board) }";

    let fixture = Fixture::repository("coins-with-state");
    for cheat in [remembers_the_cell, depends_on_order] {
        fixture.write(STRATEGY, format!("{exports}{cheat}"));
        assert_rejected(&fixture, "pass 3: scenario", "pass 3: scenario");
    }
}

#[test]
fn a_move_must_be_exactly_one_cell_on_the_board() {
    let fixture = Fixture::repository("coins-with-bad-moves");
    let mut rust = "output.line(cell_to_flip(board, cursed))";
    let mut cpp = "return {int(cell_to_flip(board_bits(b), c))};";
    // Cell 0 adds nothing to the XOR, so only the count of flips gives the second one away.
    for (wrong_rust, wrong_cpp, native, bundled) in [
        (
            "output.line(())",
            "return {};",
            "pass 2: scenario 1: 0 flips",
            "0 turn overs",
        ),
        (
            "output.line((cell_to_flip(board, cursed), \" 0\"))",
            "return {int(cell_to_flip(board_bits(b), c)), 0};",
            "pass 2: scenario 1: 2 flips",
            "pass 2: scenario 1: 2 flips",
        ),
        (
            "output.line(64)",
            "return {64};",
            "pass 2: scenario 1: cell 64 is not on the board",
            "cell number out of range",
        ),
    ] {
        fixture.edit("boj20093/src/main.rs", rust, wrong_rust);
        fixture.edit("boj20093/judge/adapter.cpp", cpp, wrong_cpp);
        (rust, cpp) = (wrong_rust, wrong_cpp);
        assert_rejected(&fixture, native, bundled);
    }
}

//! Wrong solutions to the two-player task, each run natively and as the C++ bundle.

use std::fs;

use crate::support::{repository, Fixture};

const STRATEGY: &str = "boj20093/src/strategy.rs";

/// Requires the verdict WA, for `reason`, from `test` with these `flags`.
fn assert_rejected(fixture: &Fixture, flags: &[&str], reason: &str) {
    let test = [&["test", "boj20093", "--only", "single-coins"], flags].concat();
    fixture.judge(&test).exits(1).prints("WA").prints(reason);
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
        assert_rejected(&fixture, &[], "pass 3: scenario");
        assert_rejected(&fixture, &["--judge=boj"], "pass 3: scenario");
    }
}

/// Replaces `right` in the file at `path` by each wrong text in turn, which must be rejected.
fn assert_each_rejected(path: &str, right: &str, flags: &[&str], wrong: [(&str, &str); 3]) {
    let fixture = Fixture::repository(&format!("coins-{}", path.replace('/', "-")));
    for (text, reason) in wrong {
        fixture.edit(path, right, text);
        assert_rejected(&fixture, flags, reason);
        fixture.write(path, fs::read(repository().join(path)).unwrap());
    }
}

#[test]
fn a_native_move_must_be_exactly_one_cell_on_the_board() {
    // Cell 0 adds nothing to the XOR, so only the count of flips gives the second one away.
    let two_flips = "output.line((cell_to_flip(board, cursed), \" 0\"))";
    let wrong = [
        ("output.line(())", "pass 2: scenario 1: 0 flips"),
        (two_flips, "pass 2: scenario 1: 2 flips"),
        (
            "output.line(64)",
            "pass 2: scenario 1: cell 64 is not on the board",
        ),
    ];
    let right = "output.line(cell_to_flip(board, cursed))";
    assert_each_rejected("boj20093/src/main.rs", right, &[], wrong);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_bundled_move_must_be_exactly_one_cell_on_the_board() {
    let two_flips = "return {int(cell_to_flip(board_bits(b), c)), 0};";
    let wrong = [
        ("return {};", "0 turn overs"),
        (two_flips, "pass 2: scenario 1: 2 flips"),
        ("return {64};", "cell number out of range"),
    ];
    let right = "return {int(cell_to_flip(board_bits(b), c))};";
    assert_each_rejected("boj20093/judge/adapter.cpp", right, &["--judge=boj"], wrong);
}

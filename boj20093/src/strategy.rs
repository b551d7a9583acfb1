//! The two players. Bit `i` of a board is the coin on cell `i`.

/// Mask `k` selects the cells whose number has bit `k` set.
const CELLS_WITH_BIT: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The first player: the one cell to flip so that the board names `cursed`.
#[no_mangle]
pub extern "C" fn cell_to_flip(board: u64, cursed: u32) -> u32 {
    xor_of_cells(board) ^ cursed
}

/// The second player: the cell that the board names.
#[no_mangle]
pub extern "C" fn cursed_cell(board: u64) -> u32 {
    xor_of_cells(board)
}

/// The XOR of the cells that hold a 1. Its bit `k` is the parity of the ones under mask `k`.
fn xor_of_cells(board: u64) -> u32 {
    let parities = CELLS_WITH_BIT.map(|cells| (board & cells).count_ones() & 1);
    parities.iter().rfold(0, |xor, parity| xor << 1 | parity)
}

#[cfg(test)]
mod tests {
    use super::*;
    use testkit::Rng;

    fn boards() -> impl Iterator<Item = u64> {
        let mut rng = Rng::new(20093);
        let single_coins = (0..64).map(|cell| 1 << cell);
        let random = (0..1000).map(move |_| rng.bits());
        [0, u64::MAX].into_iter().chain(single_coins).chain(random)
    }

    #[test]
    fn the_masks_agree_with_a_loop_over_cells() {
        for board in boards() {
            let ones = (0..64).filter(|cell| board >> cell & 1 == 1);
            assert_eq!(xor_of_cells(board), ones.fold(0, |xor, cell| xor ^ cell));
        }
    }

    #[test]
    fn one_flip_names_every_cell() {
        for board in boards() {
            for cursed in 0..64 {
                let flip = cell_to_flip(board, cursed);
                assert!(flip < 64);
                assert_eq!(cursed_cell(board ^ 1 << flip), cursed);
            }
        }
    }
}

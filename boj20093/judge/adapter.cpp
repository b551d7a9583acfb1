#include <cstdint>
#include <vector>

#include "coins.h"

// The strategy, in Rust.
extern "C" std::uint32_t cell_to_flip(std::uint64_t board, std::uint32_t cursed);
extern "C" std::uint32_t cursed_cell(std::uint64_t board);

static std::uint64_t board_bits(const std::vector<int> &coins) {
    std::uint64_t board = 0;
    for (int cell = 0; cell < 64; ++cell) board |= std::uint64_t(coins[cell]) << cell;
    return board;
}

std::vector<int> coin_flips(std::vector<int> b, int c) {
    return {int(cell_to_flip(board_bits(b), c))};
}

int find_coin(std::vector<int> b) {
    return cursed_cell(board_bits(b));
}

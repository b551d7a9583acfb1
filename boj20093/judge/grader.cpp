// The local `main` for the two functions: the sample grader, or either player alone.
// It reads and prints what the Rust binary does; `src/main.rs` describes the format.
#include <cstdlib>
#include <iostream>
#include <string>

#include "coins.h"

namespace {

int line = 1;        // The line of the next character.
int token_line = 1;  // The line of the last token.

// Returns an empty string at the end of input.
std::string read_token() {
    std::string token;
    while (std::cin.peek() != EOF && std::cin.peek() <= ' ') line += std::cin.get() == '\n';
    while (std::cin.peek() > ' ') token += char(std::cin.get());
    if (!token.empty()) token_line = line;
    return token;
}

[[noreturn]] void expected(const char *what, const std::string &token) {
    std::cerr << "input line " << token_line << ": expected " << what << ", found "
              << (token.empty() ? "the end of input" : '"' + token + '"') << '\n';
    std::exit(1);
}

int parse_number(const std::string &token, long most, const char *what) {
    char *end = nullptr;
    long number = std::strtol(token.c_str(), &end, 10);
    if (token.empty() || *end || number < 0 || number > most) expected(what, token);
    return int(number);
}

std::vector<int> read_board() {
    std::vector<int> board;
    while (board.size() < 64) {
        std::string row = read_token();
        if (row.size() != 8 || row.find_first_not_of("01") != std::string::npos)
            expected("a row of eight binary digits", row);
        for (char coin : row) board.push_back(coin - '0');
    }
    return board;
}

const char *grade(std::vector<int> board, int cursed) {
    std::vector<int> flips = coin_flips(board, cursed);
    if (flips.empty()) return "0 turn overs";
    for (int cell : flips) {
        if (cell < 0 || cell > 63) return "cell number out of range";
        board[cell] ^= 1;
    }
    return find_coin(board) == cursed ? "ok" : "wrong coin";
}

}  // namespace

int main() {
    std::ios::sync_with_stdio(false);
    for (int byte_order_mark : {0xef, 0xbb, 0xbf})
        if (std::cin.peek() == byte_order_mark) std::cin.get();

    const std::string role = read_token();
    const bool alone = role == "flip" || role == "find";
    const int tests = parse_number(alone ? read_token() : role, 1000000000, "a count of scenarios");
    for (int test = 1; test <= tests; ++test) {
        if (role == "find") {
            std::cout << find_coin(read_board()) << '\n';
            continue;
        }
        const int cursed = parse_number(read_token(), 63, "a cell from 0 to 63");
        const std::vector<int> board = read_board();
        if (role == "flip") {
            std::string cells;
            for (int cell : coin_flips(board, cursed))
                cells += (cells.empty() ? "" : " ") + std::to_string(cell);
            std::cout << cells << '\n';
        } else {
            std::cout << "test #" << test << ": " << grade(board, cursed) << '\n';
        }
    }
}

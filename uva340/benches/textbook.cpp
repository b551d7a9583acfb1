// The usual C++ solution, as the baseline: cin with sync off, and a counting array per guess.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    for (int game = 1; std::cin >> n && n != 0; ++game) {
        std::cout << "Game " << game << ":\n";
        std::vector<int> secret(n);
        int in_secret[10] = {};
        for (int &digit : secret) {
            std::cin >> digit;
            ++in_secret[digit];
        }
        for (;;) {
            int in_guess[10] = {}, strong = 0, shared = 0;
            for (int place = 0; place < n; ++place) {
                int digit = 0;
                std::cin >> digit;
                ++in_guess[digit];
                strong += digit == secret[place];
            }
            if (in_guess[0] == n) break;
            for (int digit = 0; digit < 10; ++digit)
                shared += std::min(in_secret[digit], in_guess[digit]);
            std::cout << "    (" << strong << ',' << shared - strong << ")\n";
        }
    }
}

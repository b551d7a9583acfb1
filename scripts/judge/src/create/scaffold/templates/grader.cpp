// Replace this with the task's sample grader. It is not submitted.

#include <iostream>
#include <vector>

#include "task.h"

static std::vector<long long> numbers;

long long number_at(int index) { return numbers.at(index); }

int main() {
    int n;
    std::cin >> n;
    numbers.resize(n);
    for (long long &number : numbers) std::cin >> number;
    std::cout << sum_numbers(n) << "\n";
}

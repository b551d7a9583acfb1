#include "task.h"

extern "C" long long solve(int n, long long (*number_at)(int));

long long sum_numbers(int n) { return solve(n, number_at); }

// Replace this with the task's header.

// The solution defines this function.
long long sum_numbers(int n);

// The judge defines this one.
long long number_at(int index);

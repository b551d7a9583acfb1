/* The floor: read the input through a 64 KiB buffer, and do nothing with it. */
#include <unistd.h>

int main(void) {
    static char buffer[1 << 16];
    ssize_t count;
    while ((count = read(0, buffer, sizeof buffer)) > 0) {}
    return count < 0;
}

/* Preloaded, this interrupts every other read and write of the standard streams, and cuts the rest
   short. Each interruption leaves a `!` on stderr. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

static long transfer(long call, int fd, const void *bytes, size_t length, size_t most) {
    static int turn;
    if (fd < 2 && ++turn % 2) {
        syscall(SYS_write, 2, "!", 1);
        errno = EINTR;
        return -1;
    }
    return syscall(call, fd, bytes, fd < 2 && length > most ? most : length);
}

ssize_t read(int fd, void *bytes, size_t length) { return transfer(SYS_read, fd, bytes, length, 3); }

ssize_t write(int fd, const void *bytes, size_t length) { return transfer(SYS_write, fd, bytes, length, 2); }

/* Says that it was called, because the real one makes a system call that a judge may forbid. */
int isatty(int fd) {
    (void)fd;
    syscall(SYS_write, 2, "isatty", 6);
    return 0;
}

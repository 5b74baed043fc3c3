/* Loaded into each rank with LD_PRELOAD, this makes the disk misbehave.
 * A test chooses the fault by making a file of that name in the job's folder. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

static int is_chosen(const char *fault) {
    return access(fault, F_OK) == 0;
}

int open64(const char *path, int flags, ...) {
    if (flags & O_CREAT) {
        va_list rest;
        va_start(rest, flags);
        int mode = va_arg(rest, int);
        va_end(rest);
        return openat(AT_FDCWD, path, flags, mode);
    }
    /* As if each machine had a disk of its own: only its maker can open a temporary file. */
    if (is_chosen("unshared") && strstr(path, "/.gol-")) {
        errno = ENOENT;
        return -1;
    }
    return openat(AT_FDCWD, path, flags, 0600);
}

int fsync(int file) {
    static const char zeros[32];

    /* As NFS may, where two machines write one page. This place is in the snapshot's first row. */
    if (is_chosen("loses-bytes") && pwrite(file, zeros, sizeof zeros, 70) < 0) {
        return -1;
    }
    if (is_chosen("slow")) {
        usleep(600 * 1000);
    }
    /* The flush never ends, and only SIGKILL frees the rank. */
    while (is_chosen("stuck")) {
        usleep(10 * 1000);
    }
    if (is_chosen("killed")) {
        raise(SIGKILL);
    }
    return fdatasync(file);
}

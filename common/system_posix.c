/* system.h on Linux and macOS. */
#include "system.h"

#ifndef _WIN32

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

char *program_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? real_path(path) : NULL;
#else
    return real_path("/proc/self/exe");
#endif
}

char *real_path(const char *path) {
    return realpath(path, NULL);
}

bool move_path(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool flush_to_disk(FILE *stream) {
    return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

FILE *open_scratch_file(void) {
    return tmpfile();
}

void set_default_variable(const char *name, const char *value) {
    setenv(name, value, 0);
}

void *aligned_memory(size_t alignment, size_t bytes) {
    return aligned_alloc(alignment, bytes);
}

void free_aligned(void *memory) {
    free(memory);
}

#endif

/* system.h on Windows. Paths are UTF-8 here too: packaging/utf8.manifest asks for that. */
#include "system.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

static UINT users_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(users_code_page);
}

/* The steps draw bars and digits with UTF-8's block characters. */
__attribute__((constructor)) static void prepare_console(void) {
    users_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

char *program_path(void) {
    char path[4 * MAX_PATH];
    return GetModuleFileNameA(NULL, path, sizeof path) ? real_path(path) : NULL;
}

char *real_path(const char *path) {
    char *full = _fullpath(NULL, path, 0);
    for (char *at = full; at && *at; at++)
        if (*at == '\\')
            *at = '/';
    return full;
}

bool move_path(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

bool create_folder(const char *path) {
    return _mkdir(path) == 0;
}

bool flush_to_disk(FILE *stream) {
    return fflush(stream) == 0 && (_commit(_fileno(stream)) == 0 || errno == EBADF);
}

/* tmpfile() would use the drive's top folder, which few users may write to. */
FILE *open_scratch_file(void) {
    char folder[4 * MAX_PATH], path[4 * MAX_PATH];
    if (!GetTempPathA(sizeof folder, folder) || !GetTempFileNameA(folder, "ocl", 0, path))
        return NULL;
    return fopen(path, "w+bD");
}

void set_default_variable(const char *name, const char *value) {
    if (!getenv(name))
        _putenv_s(name, value);
}

void *aligned_memory(size_t alignment, size_t bytes) {
    return _aligned_malloc(bytes, alignment);
}

void free_aligned(void *memory) {
    _aligned_free(memory);
}

#endif

#include "files.h"

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Weights and scores are little-endian, and are read and written as they lie in memory."
#endif

static const char TOO_LARGE[] = "is larger than the limit of 1 GiB";

bool read_stream(FILE *stream, Bytes *file, Problem *problem) {
    /* A pipe does not know its size, so read until a block comes up short. */
    *file = (Bytes){0};
    size_t capacity = 0;
    do {
        capacity = capacity < MAX_FILE_BYTES / 2 ? 2 * capacity + 4096 : MAX_FILE_BYTES + 1;
        file->data = reallocate(file->data, capacity + 1);
        file->size += fread(file->data + file->size, 1, capacity - file->size, stream);
    } while (file->size == capacity && file->size <= MAX_FILE_BYTES);
    file->data[file->size] = 0;

    int error = ferror(stream) ? errno : 0;
    if (!error && file->size <= MAX_FILE_BYTES)
        return true;
    free(file->data);
    return REFUSE(problem, "%s", error ? strerror(error) : TOO_LARGE);
}

bool read_file(const char *path, Bytes *file, Problem *problem) {
    struct stat about;
    if (stat(path, &about) == 0 && about.st_size > MAX_FILE_BYTES)
        return REFUSE(problem, "%s", TOO_LARGE);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return REFUSE(problem, "%s", strerror(errno));
    bool read = read_stream(stream, file, problem);
    fclose(stream);
    return read;
}

Bytes load_file(const char *path) {
    Bytes file;
    Problem problem;
    if (!read_file(path, &file, &problem))
        fail(STATUS_USAGE, "%s: %s", path, problem.text);
    return file;
}

char *load_text(const char *path) {
    Bytes file = load_file(path);
    char *text = (char *)file.data;
    if (strlen(text) != file.size)
        fail(STATUS_USAGE, "%s: is UTF-16 or not text at all. Save it as UTF-8 text.", path);
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        memmove(text, text + 3, file.size - 2);
    return text;
}

static bool write_in_place(const char *path, const void *data, size_t size) {
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return false;
    /* The data must be on the disk before a rename makes it count. */
    bool written = fwrite(data, 1, size, stream) == size && flush_to_disk(stream);
    return fclose(stream) == 0 && written;
}

/* The old file stays until the new one is complete; a rename then swaps them in one step. */
static bool write_by_rename(const char *path, const void *data, size_t size) {
    char *linked = real_path(path);
    const char *target = linked ? linked : path;
    char *partial = format_text("%s.%ld.partial", target, (long)getpid());
    bool written = write_in_place(partial, data, size);
    struct stat old;
    if (written && stat(target, &old) == 0)
        chmod(partial, old.st_mode & 0777); /* A private file stays private. */
    written = written && move_path(partial, target);
    int error = errno;
    if (!written)
        remove(partial);
    free(partial);
    free(linked);
    errno = error;
    return written;
}

static _Noreturn void refuse_writing(const char *path, const char *cause) {
    fail(STATUS_USAGE, "%s: cannot be written: %s", path, cause);
}

/* A pipe or /dev/null is written to, never replaced. */
static bool is_special(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

void write_file_in_place(const char *path, const void *data, size_t size) {
    if (!write_in_place(path, data, size))
        refuse_writing(path, strerror(errno));
}

void write_file(const char *path, const void *data, size_t size) {
    if (is_special(path))
        write_file_in_place(path, data, size);
    else if (!write_by_rename(path, data, size))
        refuse_writing(path, strerror(errno));
}

/* A file is written beside its place and then renamed, so that is where we try. */
void require_writable(const char *path) {
    if (path_is_folder(path))
        refuse_writing(path, "it is a folder");
    if (is_special(path))
        return;
    char *trial = format_text("%s.trial.partial", path);
    FILE *stream = fopen(trial, "wb");
    if (!stream)
        refuse_writing(path, strerror(errno));
    fclose(stream);
    remove(trial);
    free(trial);
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static int alphabetical(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **names_in_folder(const char *path, const char *ending) {
    char **names = allocate(1, sizeof *names);
    size_t count = 0;
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const char *dot = strrchr(entry->d_name, '.');
        if (!dot || strcmp(dot, ending) != 0)
            continue;
        names = reallocate(names, (count + 2) * sizeof *names);
        names[count++] = format_text("%s", entry->d_name);
    }
    if (folder)
        closedir(folder);
    names[count] = NULL;
    qsort(names, count, sizeof *names, alphabetical);
    return names;
}

void make_folder(const char *path) {
    char *folder = format_text("%s/", path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (!path_exists(folder) && !create_folder(folder) && errno != EEXIST)
            fail(STATUS_USAGE, "%s: cannot be created: %s", folder, strerror(errno));
        *slash = '/';
    }
    if (access(folder, W_OK) != 0)
        fail(STATUS_USAGE, "%s: cannot be written to: %s", path, strerror(errno));
    free(folder);
}

/* An installed program lies in steps/ or exercises/, next to kernels/. One in a build folder does
 * not, and gets NULL. */
static char *installed_root(void) {
    char *root = program_path();
    if (!root)
        return NULL;
    for (int level = 0; level < 2 && strrchr(root, '/'); level++)
        *strrchr(root, '/') = 0;
    char *kernels = format_text("%s/kernels", root);
    bool installed = path_is_folder(kernels);
    free(kernels);
    if (installed)
        return root;
    free(root);
    return NULL;
}

char *course_path(const char *relative) {
    const char *chosen = getenv("OCL_STEPS_ROOT");
    if (chosen && *chosen)
        return format_text("%s/%s", chosen, relative);
    char *installed = installed_root();
    char *path = format_text("%s/%s", installed ? installed : SOURCE_FOLDER, relative);
    free(installed);
    return path;
}

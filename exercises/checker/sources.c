#include "sources.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void add_source(Sources *sources, const char *path, const char *text) {
    sources->list = reallocate(sources->list, (sources->count + 1) * sizeof *sources->list);
    sources->list[sources->count++] = (Source){format_text("%s", path), format_text("%s", text)};
}

const char *find_source(const Sources *sources, const char *path) {
    for (int i = 0; i < sources->count; i++)
        if (strcmp(sources->list[i].path, path) == 0)
            return sources->list[i].text;
    return NULL;
}

/* Code is ASCII, so what lies beyond it can only be in a comment or a string. */
static void narrow_utf16(Bytes *file) {
    int low = file->data[0] == 0xFE;
    size_t count = 0;
    for (size_t i = 2; i + 1 < file->size; i += 2) {
        int code = file->data[i + low] | file->data[i + !low] << 8;
        file->data[count++] = code == 0xA0 ? ' ' : code < 0x80 ? code : '?';
    }
    file->data[file->size = count] = 0;
}

char *read_source(const char *path, Problem *problem) {
    struct stat status;
    Bytes file;
    if (stat(path, &status) == 0 && status.st_size > MAX_SOURCE_BYTES) {
        describe_problem(problem, "has over %d bytes, too many for an answer", MAX_SOURCE_BYTES);
        return NULL;
    }
    if (!read_file(path, &file, problem))
        return NULL;
    char *text = (char *)file.data;
    if (!strncmp(text, "\xFF\xFE", 2) || !strncmp(text, "\xFE\xFF", 2))
        narrow_utf16(&file);
    if (strlen(text) != file.size || !strncmp(text, "{\\rtf", 5)) {
        describe_problem(problem, "is not plain text");
        return NULL;
    }

    char *to = text;
    for (const char *from = text + (strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3); *from; from++) {
        bool hard_space = strncmp(from, "\xC2\xA0", 2) == 0;
        from += hard_space || strncmp(from, "\r\n", 2) == 0;
        *to++ = hard_space ? ' ' : *from == '\r' ? '\n' : *from;
    }
    *to = 0;
    return text;
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

char **list_folder(const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_shown, alphasort);
    char **names = allocate(count + 2, sizeof *names);
    for (int i = 0; i < count; i++) {
        names[i] = format_text("%s", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return names;
}

void walk_files(const char *path, const char *prefix,
                void (*visit)(const char *path, const char *below, void *context), void *context) {
    for (char **name = list_folder(path); *name; name++) {
        char *inner = format_text("%s/%s", path, *name);
        char *below = format_text("%s%s%s", prefix, *prefix ? "/" : "", *name);
        struct stat status = {0};
        lstat(inner, &status);
        if (S_ISDIR(status.st_mode))
            walk_files(inner, below, visit, context);
        else if (S_ISREG(status.st_mode))
            visit(inner, below, context);
    }
}

void add_source_file(const char *path, const char *below, void *sources) {
    if (!ends_with(path, ".c") && !ends_with(path, ".h") && !ends_with(path, ".cl") &&
        !ends_with(path, ".c.txt") && !ends_with(path, ".cl.txt"))
        return;
    Problem problem;
    char *text = read_source(path, &problem);
    add_source(sources, below, text ? text : format_text("#error This file %s\n", problem.text));
    free(text);
}

void gather_sources(Sources *sources, const char *folder, const char *prefix) {
    walk_files(folder, prefix, add_source_file, sources);
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && strcasecmp(text + length - wanted, ending) == 0;
}

/* FNV-1a, with each string's final zero. */
unsigned long long fingerprint(const Sources *sources) {
    unsigned long long hash = 0xCBF29CE484222325U;
    for (int i = 0; i < 2 * sources->count; i++) {
        const char *text = i % 2 ? sources->list[i / 2].text : sources->list[i / 2].path;
        do
            hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
        while (*text++);
    }
    return hash;
}

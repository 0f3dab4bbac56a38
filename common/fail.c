#include "fail.h"

#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fail(int status, const char *format, ...) {
    fflush(stdout); /* Keeps the message last when both streams go to one file. */
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    exit(status);
}

void describe_problem(Problem *problem, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(problem->text, sizeof problem->text, format, values);
    va_end(values);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail(STATUS_FAILED, "out of host memory: %zu items of %zu bytes", count, size);
    return memory;
}

void *allocate_aligned(size_t bytes) {
    enum { PAGE = 4096 };
    void *memory = aligned_memory(PAGE, (bytes + PAGE - 1) / PAGE * PAGE);
    if (!memory)
        fail(STATUS_FAILED, "out of host memory: %zu bytes", bytes);
    return memory;
}

void *reallocate(void *memory, size_t bytes) {
    memory = realloc(memory, bytes ? bytes : 1);
    if (!memory)
        fail(STATUS_FAILED, "out of host memory: %zu bytes", bytes);
    return memory;
}

char *format_text(const char *format, ...) {
    char *text;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    if (length < 0)
        fail(STATUS_FAILED, "out of host memory");
    return text;
}

/** @file
 * How a program ends, and how a reader says what is wrong with its input.
 */
#ifndef FAIL_H
#define FAIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/** Lets the compiler check the arguments that follow a printf format. */
#ifdef __MINGW32__
#define PRINTF_LIKE(position)                                                                      \
    __attribute__((format(__MINGW_PRINTF_FORMAT, position, (position) + 1)))
#else
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#endif

/** The exit statuses of every program. */
enum {
    STATUS_OK = 0,       /**< Done. */
    STATUS_FAILED = 1,   /**< A wrong result, or an OpenCL call failed. */
    STATUS_USAGE = 2,    /**< A bad option or file. */
    STATUS_SKIPPED = 77, /**< This device or build lacks the feature. */
};

/** Prints a line on standard error and ends the program. */
_Noreturn void fail(int status, const char *format, ...) PRINTF_LIKE(2);

/** Why an input was refused, in words for the user. */
typedef struct {
    char text[400]; /**< Without the file's name, which the caller adds. */
} Problem;

/** Words a problem. */
void describe_problem(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

/** Words a problem and yields false: `return REFUSE(problem, "no pixels");`. */
#define REFUSE(problem, ...) (describe_problem(problem, __VA_ARGS__), false)

/** Zeroed memory, or the end of the program. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/** Memory that starts on a page boundary, as `CL_MEM_USE_HOST_PTR` wants it, or the end of the
 * program. It is not zeroed. Release it with free_aligned(). */
void *allocate_aligned(size_t bytes) __attribute__((returns_nonnull));

/** `realloc`, or the end of the program. */
void *reallocate(void *memory, size_t bytes) __attribute__((returns_nonnull));

/** printf into a new string; release it with `free`. */
char *format_text(const char *format, ...) PRINTF_LIKE(1);

#endif

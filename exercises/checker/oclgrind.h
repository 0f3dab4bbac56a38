/** @file
 * Reads what Oclgrind prints: its reports of faults, and its counts of instructions.
 */
#ifndef OCLGRIND_H
#define OCLGRIND_H

#include <stdbool.h>

typedef enum {
    DIVERGENCE,    /**< Not all of a group reached a barrier. */
    LOCAL_RACE,    /**< Two work-items, one value in local memory, and no barrier between. */
    GLOBAL_RACE,   /**< The same in global memory. */
    INVALID_WRITE, /**< Outside a buffer. */
    INVALID_READ,  /**< Likewise. */
    WRONG_FLAGS,   /**< A write to a read-only buffer, or the reverse. */
    OTHER_FAULT,   /**< Such as a misaligned access. */
    REPORT_KINDS
} ReportKind;

typedef struct {
    const char *text; /**< Shortened to what a learner can use; NULL if there was none. */
    int lines[2];     /**< The source lines that it names, or 0. */
    bool in_local;    /**< Whether it concerns local memory. */
    bool harmless; /**< A race of a plain read with `atomic_cmpxchg`, which checks what was read. */
} Report;

/** The first report of each kind. */
typedef struct {
    Report of[REPORT_KINDS];
    bool any;
} Reports;

/** Parses the standard error of one case. */
Reports read_reports(const char *log);

/** Whether Oclgrind met something that it cannot simulate. */
bool gave_up(const char *log);

/** A kernel's source with each asynchronous copy turned into loads, which Oclgrind counts. */
char *with_countable_copies(const char *source);

/** How many stores went to global memory, by the output of `--inst-counts`. */
double global_stores(const char *counts);

/** The bytes read from global and constant memory and images, by the output of `--inst-counts`. A
 * read whose size it does not give is named in @p uncountable, which else becomes NULL. */
double bytes_read(const char *counts, const char **uncountable);

#endif

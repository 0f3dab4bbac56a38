/** @file
 * The parts of the runner, the child process in which an answer runs. protocol.h gives its input
 * and output.
 */
#ifndef RUNNER_H
#define RUNNER_H

#include "driver.h"
#include "helper.h"
#include "protocol.h"

/** A case as the runner holds it: each buffer's words, between two guard zones. */
typedef struct {
    Case c;
    uint32_t *words[MAX_ARGUMENTS];
} Trial;

/** Where the results go. */
extern FILE *results;

/** Tells the checker why the answer cannot be run, and ends the runner. */
_Noreturn void refuse(const char *mistake, const char *format, ...) PRINTF_LIKE(2);

/** Runs a case's launches and leaves all its buffers, guard zones too, in Trial::words. */
CaseEnd run_kernels(const Job *job, const Setting *setting, Trial *trial);

/** Compiles and loads a host answer with its driver. */
void load_host_answer(const Job *job);

/** Has the driver call the host answer on Trial::words. */
CaseEnd run_host_answer(const Job *job, const Setting *setting, Trial *trial);

#endif

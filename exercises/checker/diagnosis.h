/** @file
 * From the evidence of an answer's runs to the name of its likely mistake.
 */
#ifndef DIAGNOSIS_H
#define DIAGNOSIS_H

#include "finding.h"
#include "run.h"

#include <stdbool.h>

/** Whether anything is wrong with what came back of a case. */
bool fails(const Outcome *outcome);

/** The smallest case of which something is true, or NULL. */
const Outcome *first_that(const Run *run, bool (*test)(const Outcome *outcome));

/** The most likely mistake of an answer, from its runs on the device and on Oclgrind. Either run
 * may be NULL. */
Finding diagnose(const Run *device, const Run *simulated);

#endif

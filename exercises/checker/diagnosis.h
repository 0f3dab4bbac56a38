/** @file
 * From the evidence of an answer's runs to its likely mistake, by name.
 */
#ifndef DIAGNOSIS_H
#define DIAGNOSIS_H

#include "run.h"

/** A mistake and where it shows. It has no name if there is none. */
typedef struct {
    Mistake mistake;
    const Run *run;
    const Outcome *outcome; /**< The smallest case that shows it, or NULL. */
    const Report *report;   /**< Oclgrind's word on it, or NULL. */
} Finding;

/** The likeliest mistake of an answer. @p simulated is its run on Oclgrind, or NULL. */
Finding diagnose(const Run *device, const Run *simulated);

/** The mistake that a host answer's calls show, even where its results are right. */
Mistake find_hazard(const Spec *spec, const Outcome *outcome);

/** The call that explains why a host answer's case went wrong, if one does. */
Mistake find_bad_call(const Outcome *outcome);

/** Why a run did not come to its end, if it did not. */
Finding find_ending(const Run *run);

/** The mistake that the pattern of wrong elements suggests, if any are wrong. */
Finding find_pattern(const Run *run);

#endif

/** @file
 * A hearing: all the runs that one part of an exercise gets, and what they found.
 */
#ifndef HEARING_H
#define HEARING_H

#include "diagnosis.h"

typedef struct {
    Run blank; /**< What all its runs share. */
    int part;
    Finding finding;
    const char *unchecked;  /**< What a pass does not cover, or NULL. */
    const char *impossible; /**< Why there can be no pass here, or NULL. */
    const char *remark;     /**< What to say with a pass. */
} Hearing;

/** Picks the sizes for a run. */
typedef bool Choice(Size size);

/** A hearing with no run yet. */
Hearing *new_hearing(const Exercise *exercise, const Answer *answer, const Conditions *conditions,
                     int part);

/** A run of the part's chosen sizes, not yet started. */
Run *plan_run(const Hearing *hearing, Choice *chosen, const char *oclgrind);

/** Makes all the runs that are needed, and returns the one on the device. */
const Run *hear(Hearing *hearing);

/** Looks for faults with Oclgrind. Returns NULL, and notes what is unchecked, if it cannot. */
Run *simulate(Hearing *hearing, const Run *device);

/** Holds a right answer to the exercise's budget of bytes, if it has one. */
void measure(Hearing *hearing);

#endif

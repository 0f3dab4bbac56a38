/** @file
 * The verdict on an answer: what the hearings of its parts add up to.
 *
 * A process judges one answer and ends, so the checker's code releases only its largest blocks.
 */
#ifndef JUDGE_H
#define JUDGE_H

#include "run.h"

/** The usual limit on each run of an answer, in seconds. */
enum { USUAL_SECONDS = 10 };

typedef struct {
    int status[MAX_PARTS]; /**< For each part: STATUS_OK, STATUS_FAILED or STATUS_SKIPPED. */
    int overall;           /**< Failed if a part is, else skipped if one is. */
    const char *reason;    /**< The first mistake's name, or what went unchecked; else "". */
} Verdict;

/** Judges an answer and writes why to @p report. find_device() and load_spec() come first. */
Verdict judge(const Exercise *exercise, const Answer *answer, const Conditions *conditions,
              FILE *report);

/** Whether the exercise has #TIMED sizes. */
bool is_timed(const Spec *spec);

/** How many times as fast as serial C an answer's whole call is; 0 if it is wrong when timed. */
double time_answer(const Exercise *exercise, const Answer *answer, const Conditions *conditions,
                   FILE *report);

#endif

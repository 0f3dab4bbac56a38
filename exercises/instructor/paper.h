/** @file
 * A paper: one student's answer to one exercise, and its stored verdict.
 *
 * Each verdict is a small file, written whole or not at all, so a run that is killed loses only the
 * papers in hand. docs/instructors.md gives the format.
 */
#ifndef PAPER_H
#define PAPER_H

#include "judge.h"
#include "points.h"
#include "submissions.h"

typedef struct {
    const Task *task;
    const char *folder; /**< Where its files go. */
    Presence presence;
    Answer answer;
    Conditions conditions; /**< With the student's own seed. */

    bool judged;      /**< Whether there is a verdict on this very answer. */
    bool provisional; /**< Whether it ran out of time while others ran beside it. */
    Verdict verdict;  /**< With no verdict, the reason says why. */
    double speed_up;  /**< Below 0 if it has not been timed. */
} Paper;

/** Finds a student's answer, and any verdict that is stored for it under @p student_folder. */
Paper open_paper(const Student *student, const Task *task, const char *student_folder,
                 Conditions conditions);

/** Reads the stored verdict, if it is for this answer, seed and version of the exercise. */
void load_verdict(Paper *paper);

/** Judges the answer and stores the verdict, the report and a copy of the files. */
void judge_paper(Paper *paper, bool alone);

/** Times the answer and stores the speed-up. */
void time_paper(Paper *paper);

/** The stored report, or "". */
const char *paper_report(const Paper *paper);

#endif

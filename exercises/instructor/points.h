/** @file
 * The points file: which exercises a lab has, and what each is worth.
 */
#ifndef POINTS_H
#define POINTS_H

#include "exercise.h"

/** What an exercise is worth with no points file. */
enum { USUAL_POINTS = 10 };

/** An exercise that is graded. */
typedef struct {
    Exercise *exercise;
    double points[MAX_PARTS];
    double speed_points, speed_target; /**< The points are full from that speed-up on. */
    const char *impossible;            /**< Why it cannot be judged on this machine, or NULL. */
} Task;

typedef struct {
    Task *list;
    int count;
} Lab;

/** Adds an exercise, unless it is there, and loads its spec. */
Task *add_task(Lab *lab, Exercise *exercise);

/** Spreads points evenly over a task's parts. */
void set_points(Task *task, double points);

/** Reads a points file, or ends the program with the line, the cause and status 2. */
Lab load_points(const char *path, Catalogue catalogue);

#endif

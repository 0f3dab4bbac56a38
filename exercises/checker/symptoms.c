#include "symptoms.h"

#include "answer.h"
#include "calls.h"
#include "child.h"
#include "exercise.h"
#include "fail.h"
#include "faults.h"
#include "protocol.h"
#include "reading.h"
#include "spec.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* ---- How the run ended ---- */

static const char *cause_of_crash(const Run *run) {
    if (!is_host_exercise(run->subject->exercise))
        return "The usual cause is an index that is far out of range.";
    const char *causes = "Look for a pointer or an index that is out of range, an event that was "
                         "never set, or an object that was released twice.";
    const Calls *calls = &run->outcomes[run->finished].calls;
    const Call *last = calls->count ? &calls->list[calls->count - 1] : NULL;
    if (!last || !last->line)
        return causes;
    return helper_format_text("%s The last recorded call that returned was %s at line %d.", causes,
                              last->name, last->line);
}

static Mistake cause_of_timeout(const Run *run) {
    bool is_host = is_host_exercise(run->subject->exercise);
    if (is_host && run->child.was_asleep)
        return (Mistake){"deadlock or endless loop",
                         helper_format_text("The answer waited for %d seconds. Look for a wait for "
                                            "an event that never completes, or for a kernel that "
                                            "never ends.",
                                            run->seconds)};
    const char *busy_wait = " Some drivers keep the processor busy while they wait, so look for a "
                            "deadlock too: a wait for an event that never completes.";
    return (Mistake){"endless loop",
                     helper_format_text("The answer was stopped after %d seconds of its own time. "
                                        "Look for a loop that never ends.%s On a very slow "
                                        "processor, raise --time-limit.",
                                        run->seconds, is_host ? busy_wait : "")};
}

static Mistake ending_of(const Run *run) {
    const Child *child = &run->child;
    switch (child->ending) {
    case TIMED_OUT: return cause_of_timeout(run);
    case FLOODED:
        return (Mistake){"flood of output",
                         helper_format_text("The answer printed more than %d MiB. Print from only "
                                            "one work-item, or not at all.",
                                            MAX_PRINTED_MIB)};
    case OUT_OF_MEMORY:
        return (Mistake){
            "too much memory",
            helper_format_text("The answer used more than %d MiB of memory.", MAX_MEMORY_MIB)};
    case TOO_MANY_PROCESSES:
        return (Mistake){"too many processes",
                         helper_format_text("The answer had more than %d processes or %d threads.",
                                            MAX_PROCESSES, MAX_THREADS)};
    case CRASHED:
        return (Mistake){"crash", helper_format_text("The answer crashed with signal %d (%s). %s",
                                                     child->code, strsignal(child->code),
                                                     cause_of_crash(run))};
    default:
        return (Mistake){"ended early", helper_format_text("The program ended with status %d "
                                                           "before it had given its results.",
                                                           child->code)};
    }
}

Finding find_ending(const Run *run) {
    if (run->finished == run->count && run->child.ending != FLOODED)
        return NO_FINDING;
    const Outcome *last = run->finished < run->count ? &run->outcomes[run->finished] : NULL;
    return (Finding){ending_of(run), .run = run, .outcome = last};
}

/* ---- Which elements are wrong ---- */

enum {
    /* A value that is off by less than so many tolerances is imprecise rather than wrong. */
    NEAR_TOLERANCES = 100,
    /* A right case shows that some local sizes work only if it has more elements than this. */
    CONVINCING_ELEMENTS = 64,
};

/* What all the wrong cases of a run have in common. */
typedef struct {
    const Outcome *first; /* The smallest of them, or NULL if no case is wrong. */
    bool only_unwritten;  /* Every wrong element was never written. */
    bool only_tails;      /* The unwritten elements are the last ones. */
    bool only_slightly;   /* Every wrong element is near its expected value. */
    bool only_zeros;      /* Every element is 0. */
    bool only_integers;   /* Every element is a whole number. */
    bool needs_fractions; /* Some expected value is not. */
    bool by_local_size;   /* No case with the same local size and several work-groups is right. */
    long largest_right;   /* The number of elements of the largest case that is right. */
} Survey;

/* Whether the unwritten elements are the last ones, or the last rows and columns. */
static bool only_tail_unwritten(const Outcome *outcome) {
    const Argument *output = outcome->faults.output;
    const uint32_t *words = outcome->words[output - outcome->c->arguments];
    size_t count = element_count(output);
    size_t width = output->width;
    bool to_the_end = true;
    bool to_the_sides = true;
    for (size_t i = 0; i + 1 < count; i++) {
        if (words[i] != POISON)
            continue;
        bool next_too = words[i + 1] == POISON;
        bool below_too = i + width >= count || words[i + width] == POISON;
        bool ends_row = (i + 1) % width == 0;
        to_the_end &= next_too;
        to_the_sides &= (ends_row || next_too) && below_too;
    }
    return to_the_end || to_the_sides;
}

static bool is_right(const Outcome *outcome) {
    return outcome->done && !outcome->faults.wrong;
}

static bool local_size_works(const Run *run, Size wanted) {
    FOR_EACH_OUTCOME(run) {
        Size size = outcome->c->size;
        if (is_right(outcome) && size.group_width == wanted.group_width &&
            size.group_height == wanted.group_height && size.width > size.group_width)
            return true;
    }
    return false;
}

static Survey survey(const Run *run) {
    Survey all = {.only_unwritten = true,
                  .only_tails = true,
                  .only_slightly = true,
                  .only_zeros = true,
                  .only_integers = true,
                  .by_local_size = true};
    FOR_EACH_OUTCOME(run) {
        const Faults *faults = &outcome->faults;
        if (is_right(outcome))
            all.largest_right = area(outcome->c->size);
        if (!faults->wrong)
            continue;
        if (!all.first)
            all.first = outcome;
        all.only_unwritten &= faults->unwritten == faults->wrong;
        all.only_tails &= only_tail_unwritten(outcome);
        all.only_slightly &= faults->largest < NEAR_TOLERANCES * faults->output->tolerance;
        const uint32_t *words = outcome->words[faults->output - outcome->c->arguments];
        for (size_t i = 0; i < element_count(faults->output); i++) {
            double value = value_of(faults->output, words[i]);
            all.only_zeros &= value == 0;
            all.only_integers &= value == trunc(value);
            double expected = expected_value(faults->output, i);
            all.needs_fractions |= expected != trunc(expected);
        }
        all.by_local_size &= !local_size_works(run, outcome->c->size);
    }
    return all;
}

static bool same_numbers(const Case *a, const Case *b) {
    for (int i = 0; i < a->argument_count; i++)
        if (a->arguments[i].number != b->arguments[i].number)
            return false;
    return true;
}

static Mistake pattern_of(const Run *run, Survey all) {
    const Case *c = all.first->c;
    bool is_host = c->launch_count == 0;
    if (area(c->size) > SHRT_MAX && all.largest_right > 0 && all.largest_right < area(c->size))
        return (Mistake){
            "large sizes fail",
            "Every small case is right. Look for a fixed limit, an array of a fixed size, an "
            "index that is kept in a short, or code that only many work-groups reach."};
    if (all.only_unwritten && all.only_tails)
        return (Mistake){"tail not written",
                         "The last elements get no value. Look for a bound that is too low, a "
                         "count that is rounded down, or a local id in place of a global id."};
    if (all.only_unwritten)
        return (Mistake){"elements not written",
                         "Some elements get no value, and the map shows which. An output buffer "
                         "does not start as zeros."};
    if (all.first->faults.nans)
        return (Mistake){"result is NaN", "Look for 0 / 0, for infinity minus infinity, or for a "
                                          "value that was never set."};
    if (all.only_zeros)
        return (Mistake){"every result is 0", "Look for a factor that is 0, such as a division of "
                                              "ints, or for a loop that never runs."};
    if (all.only_integers && all.needs_fractions && isfinite(all.first->faults.largest))
        return (Mistake){"fractions lost", "Every result is a whole number. Look for a value that "
                                           "is kept in an int, or converted to one."};
    if (!is_host && all.by_local_size && all.largest_right > CONVINCING_ELEMENTS &&
        has_likely_local_size(own_kernel(run->subject->answer)))
        return (Mistake){"group size assumed",
                         "The answer is right with some local sizes and wrong with others. Call "
                         "get_local_size() instead of assuming a size."};
    if (all.only_slightly)
        return (Mistake){"too imprecise", "The values are close, but the difference is larger than "
                                          "the rounding of floats can explain."};
    return (Mistake){0};
}

/* ---- How the wrong values relate to the right ones ---- */

enum {
    /* A relation that holds for so many values other than 0 is no accident. */
    CONVINCING_VALUES = 4,
    /* In a larger output, almost any value is close to some expected one. */
    MAX_SEARCHED_ELEMENTS = 200,
};

static double actual_value(const Outcome *outcome, size_t i) {
    const Argument *output = outcome->faults.output;
    return value_of(output, outcome->words[output - outcome->c->arguments][i]);
}

/* The number by which every expected value was multiplied, or 0 if there is none. */
static double common_factor(const Outcome *outcome) {
    const Argument *output = outcome->faults.output;
    size_t largest = 0;
    for (size_t i = 0; i < element_count(output); i++)
        if (fabs(expected_value(output, i)) > fabs(expected_value(output, largest)))
            largest = i;
    double factor = actual_value(outcome, largest) / expected_value(output, largest);
    for (size_t i = 0; i < element_count(output); i++)
        if (!(fabs(actual_value(outcome, i) - factor * expected_value(output, i)) <=
              2 * output->tolerance * fmax(1, fabs(factor))))
            return 0;
    return factor;
}

/* The place at which the value of element `i` is expected, or -1. */
static long right_place(const Outcome *outcome, size_t i) {
    const Argument *output = outcome->faults.output;
    for (size_t j = 0; j < element_count(output); j++)
        if (fabs(actual_value(outcome, i) - expected_value(output, j)) <= output->tolerance)
            return (long)j;
    return -1;
}

/* Whole numbers repeat, so they do not count as evidence. */
static Mistake misplaced(const Outcome *outcome) {
    const Argument *output = outcome->faults.output;
    const uint32_t *words = outcome->words[output - outcome->c->arguments];
    int count = 0;
    size_t first = 0;
    for (size_t i = 0; i < element_count(output); i++) {
        double value = actual_value(outcome, i);
        if (mark_element(output, words, i) != WRONG_ELEMENT || value == trunc(value))
            continue;
        if (right_place(outcome, i) < 0)
            return (Mistake){0};
        first = count++ ? first : i;
    }
    if (count < CONVINCING_VALUES)
        return (Mistake){0};
    return (Mistake){
        "right values in the wrong places",
        helper_format_text("In a case with %zu elements, your %s[%zu] holds the value "
                           "that belongs in %s[%ld], and the other wrong values belong "
                           "elsewhere too. Check which element each work-item computes, "
                           "and where it stores it.",
                           element_count(output), output->name, first, output->name,
                           right_place(outcome, first))};
}

static Mistake relation_of(const Run *run) {
    const Outcome *largest = NULL;
    FOR_EACH_OUTCOME(run) {
        if (outcome->faults.wrong >= CONVINCING_VALUES &&
            element_count(outcome->faults.output) <= MAX_SEARCHED_ELEMENTS)
            largest = outcome;
    }
    if (!largest)
        return (Mistake){0};
    double factor = common_factor(largest);
    if (factor == 0)
        return misplaced(largest);
    return (Mistake){"wrong by a constant factor",
                     helper_format_text("In a case with %zu elements, each result is %.4g times "
                                        "the right one. Look for a factor, a divisor or a sign "
                                        "that is wrong or missing.",
                                        element_count(largest->faults.output), factor)};
}

/* ---- What the wrong cases have that the right ones lack ---- */

enum {
    /* With fewer cases on either side, some argument would divide them by chance. */
    CONVINCING_CASES = 3,
    /* A small number often selects what the kernel does. A larger one is only a size. */
    LARGEST_MODE = 2,
};

static const char *telling_argument(const Run *run, const Case *wrong) {
    for (int a = 0; a < wrong->argument_count; a++) {
        const Argument *argument = &wrong->arguments[a];
        int counts[2] = {0, 0};
        bool divides = argument->kind == NUMBER && argument->number <= LARGEST_MODE;
        FOR_EACH_OUTCOME(run) {
            if (!outcome->done)
                continue;
            counts[is_right(outcome)]++;
            divides &= (outcome->c->arguments[a].number != argument->number) == is_right(outcome);
        }
        if (divides && counts[false] >= CONVINCING_CASES - 1 && counts[true] >= CONVINCING_CASES)
            return helper_format_text(" The results are wrong only when %s is %d.", argument->name,
                                      argument->number);
    }
    return "";
}

static const char *telling_kernel(const Run *run, const Calls *wrong) {
    for (int i = 0; i < wrong->count; i++) {
        const Call *call = &wrong->list[i];
        bool divides = call->kind == CALL_LAUNCH;
        bool any_right = false;
        FOR_EACH_OUTCOME(run) {
            any_right |= is_right(outcome);
            divides &= !outcome->done ||
                       (first_launch(&outcome->calls, call->kernel) < 0) == is_right(outcome);
        }
        if (divides && any_right)
            return helper_format_text(" The results are wrong in exactly those cases that launch "
                                      "`%s`. Look at that kernel, and at how its output is used.",
                                      call->kernel);
    }
    return "";
}

Finding find_pattern(const Run *run) {
    static const Mistake UNKNOWN = {"wrong values",
                                    "The values match no mistake that the checker knows. Work out "
                                    "the first wrong element by hand."};
    static const Mistake STALE = {"data kept from an earlier call",
                                  "The first call is right, but the next call with the same size "
                                  "is wrong. Each call has new values at the same addresses."};
    Survey all = survey(run);
    if (!all.first)
        return NO_FINDING;
    const Case *c = all.first->c;
    if (c->launch_count == 0 && all.first > run->outcomes && same_numbers(all.first[-1].c, c))
        return (Finding){STALE, .run = run, .outcome = all.first, .certainty = CERTAIN_CAUSE};
    Mistake mistake = pattern_of(run, all);
    if (!mistake.name)
        mistake = relation_of(run);
    Finding finding = {mistake.name ? mistake : UNKNOWN, .run = run, .outcome = all.first,
                       .certainty = mistake.name ? SYMPTOM : VAGUE_SYMPTOM};
    finding.mistake.advice =
        helper_format_text("%s%s%s", finding.mistake.advice, telling_argument(run, all.first->c),
                           telling_kernel(run, &all.first->calls));
    return finding;
}

#include "diagnosis.h"

#include "answer.h"
#include "bad_calls.h"
#include "fail.h"
#include "faults.h"
#include "hazards.h"
#include "instruction_counts.h"
#include "numbers.h"
#include "oclgrind/reports.h"
#include "protocol.h"
#include "reading.h"
#include "spec.h"
#include "symptoms.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static Finding found(const Run *run, const Outcome *outcome, const char *name, const char *advice) {
    return (Finding){{name, advice}, .run = run, .outcome = outcome};
}

/* A finding that comes with Oclgrind's report of this kind, if there is one. */
static Finding reported(const Run *run, const Outcome *outcome, ReportKind kind, Mistake mistake) {
    const Report *report = &outcome->reports.of[kind];
    return (Finding){mistake, run, outcome, report->text ? report : NULL, SYMPTOM};
}

static Mistake own_or(Mistake own, Mistake general) {
    return own.name ? own : general;
}

static bool has_report(const Outcome *outcome, ReportKind kind) {
    return outcome->reports.of[kind].text != NULL;
}

static bool goes_outside(const Outcome *outcome) {
    return outcome->faults.overrun || outcome->faults.from_guard ||
           has_report(outcome, INVALID_WRITE) || has_report(outcome, INVALID_READ);
}

bool fails(const Outcome *outcome) {
    return outcome->faults.wrong || outcome->faults.changed || outcome->reports.any ||
           goes_outside(outcome);
}

static bool has_wrong_values(const Outcome *outcome) {
    return outcome->faults.wrong > 0;
}

const Outcome *first_that(const Run *run, bool (*test)(const Outcome *outcome)) {
    FOR_EACH_OUTCOME(run) {
        if (test(outcome))
            return outcome;
    }
    return NULL;
}

static const char *source_of(const Run *run) {
    const char *source = own_kernel(run->subject->answer);
    return source ? source : "";
}

/* ---- Causes that are certain ---- */

static Finding refused(const Run *run) {
    if (!run->refusal.name)
        return NO_FINDING;
    Mistake explained = explain_errors(source_of(run), run->refusal.advice);
    return (Finding){own_or(explained, run->refusal), .run = run};
}

/* Only Oclgrind shows this, since on a device such a variable is often 0 by luck. A read out of
 * bounds can give any value, including the NaN that marks such a variable. */
static Finding uninitialised(const Run *run) {
    if (!run->oclgrind || first_that(run, goes_outside))
        return NO_FINDING;
    FOR_EACH_OUTCOME(run) {
        if (outcome->faults.from_unset)
            return found(run, outcome, "variable not initialised",
                         "A variable or a private array does not start at 0. It can hold any "
                         "value until you set it.");
    }
    return NO_FINDING;
}

static Finding divergent_barrier(const Run *run) {
    FOR_EACH_OUTCOME(run) {
        if (!has_report(outcome, DIVERGENCE))
            continue;
        int line = outcome->reports.of[DIVERGENCE].lines[0];
        Mistake mistake = {helper_format_text("divergent barrier at line %d", line),
                           "All work-items of a work-group must reach the same barrier, and "
                           "equally often. Look for an early return, or for an if or a loop "
                           "around the barrier that differs between work-items."};
        return reported(run, outcome, DIVERGENCE, mistake);
    }
    return NO_FINDING;
}

static Mistake local_race(const Spec *spec, const Report *report) {
    int early = min_int(report->lines[0], report->lines[1]);
    int late = max_int(report->lines[0], report->lines[1]);
    if (early == late && spec->collision.name)
        return spec->collision;
    if (early == late && strstr(report->text, "Write-write"))
        return (Mistake){helper_format_text("race in local memory at line %d", late),
                         "Several work-items store different values in the same element of local "
                         "memory. Give each its own element, or let only one of them store."};
    if (early == late)
        return (Mistake){helper_format_text("barrier missing at line %d", late),
                         "On that line a work-item reads a value in local memory that another one "
                         "writes. Read it into a variable, call barrier(CLK_LOCAL_MEM_FENCE), and "
                         "only then write."};
    const char *lines = helper_format_text("lines %d and %d", early, late);
    return (Mistake){helper_format_text("barrier missing at line %d", late),
                     helper_format_text("At %s, one work-item writes a value in local memory and "
                                        "another work-item uses it. There is no "
                                        "barrier(CLK_LOCAL_MEM_FENCE) between the two accesses, so "
                                        "they can happen in either order.",
                                        lines)};
}

static bool leaves_local_memory(const Outcome *outcome) {
    return outcome->reports.of[INVALID_READ].in_local ||
           outcome->reports.of[INVALID_WRITE].in_local;
}

/* An index that leaves local memory is wrong, and then no barrier would end the races. */
static Finding missing_barrier(const Run *run) {
    if (first_that(run, leaves_local_memory))
        return NO_FINDING;
    FOR_EACH_OUTCOME(run) {
        if (has_report(outcome, LOCAL_RACE))
            return reported(run, outcome, LOCAL_RACE,
                            local_race(spec_of(run), &outcome->reports.of[LOCAL_RACE]));
    }
    return NO_FINDING;
}

static Finding hazard(const Run *run) {
    FOR_EACH_OUTCOME(run) {
        Mistake mistake = {0};
        if (!outcome->done || fails(outcome))
            mistake = find_bad_call(run, outcome);
        if (!mistake.name && outcome->done)
            mistake = find_hazard(spec_of(run), outcome);
        if (mistake.name)
            return (Finding){mistake, .run = run, .outcome = outcome};
    }
    return NO_FINDING;
}

static bool wrote_something(const Outcome *outcome) {
    const Faults *faults = &outcome->faults;
    return outcome->done && (!faults->wrong || faults->unwritten < element_count(faults->output));
}

static Finding nothing_written(const Run *run) {
    const Outcome *first = first_that(run, has_wrong_values);
    if (!first || first_that(run, wrote_something) || goes_outside(first) || first->faults.changed)
        return NO_FINDING;
    return found(
        run, first, "nothing written",
        helper_format_text("No element of `%s` was given a value.", first->faults.output->name));
}

/* ---- The mistakes that a spec imitates ---- */

/* Imitating a large case costs time and tells nothing new, unless it is the first that is wrong. */
enum { MAX_IMITATED_ELEMENTS = 5000, MAX_IMITATED_ELEMENTS_IF_FIRST = 300000 };

/* An imitation that lets a region be anything says little if almost all of that region is right. */
static const double LEAST_FIT = 0.02;

/* How well a mistake fits, from 0 to 1. Its imitation must match every case, and at least half of
 * the cases that it would spoil must indeed be wrong. The result is then the share of wrong
 * elements among those that it changes or lets be anything. */
static double fit_of(const Run *run, const Outcome *first, int mistake, bool loosely) {
    int spoiled_and_wrong = 0;
    int spoiled_but_right = 0;
    double wrong = 0;
    double spoiled = 0;
    FOR_EACH_OUTCOME(run) {
        if (!outcome->done || (outcome != first && area(outcome->c->size) > MAX_IMITATED_ELEMENTS))
            continue;
        const Case *imitation = make_case(run, outcome->c->turn, mistake);
        if (!fits_mistake(imitation, outcome->words, loosely))
            return 0;
        size_t count = count_spoiled(imitation, outcome->c);
        if (count == 0)
            continue;
        spoiled_and_wrong += has_wrong_values(outcome);
        spoiled_but_right += !has_wrong_values(outcome);
        wrong += (double)outcome->faults.wrong;
        spoiled += (double)count;
    }
    if (spoiled == 0 || spoiled_and_wrong < spoiled_but_right)
        return 0;
    return loosely ? fmin(1, wrong / spoiled) : 1;
}

static Finding imitated(const Run *run, bool loosely) {
    const Outcome *first = first_that(run, has_wrong_values);
    if (!first || element_count(first->faults.output) > MAX_IMITATED_ELEMENTS_IF_FIRST)
        return NO_FINDING;
    const Mistake *mistakes = spec_of(run)->mistakes;
    Finding best = NO_FINDING;
    double best_fit = LEAST_FIT;
    for (int m = 0; m < MAX_MISTAKES && mistakes[m].name && best_fit < 1; m++) {
        double fit = fit_of(run, first, m + 1, loosely);
        if (fit > best_fit) {
            best = (Finding){mistakes[m], .run = run, .outcome = first};
            best_fit = fit;
        }
    }
    return best;
}

static Finding exactly_imitated(const Run *run) {
    return imitated(run, false);
}

static Finding loosely_imitated(const Run *run) {
    return imitated(run, true);
}

/* ---- Wrong indices ---- */

static bool is_transposed(const Outcome *outcome) {
    const Argument *output = outcome->faults.output;
    if (!output || output->width != output->height)
        return false;
    const uint32_t *words = outcome->words[output - outcome->c->arguments];
    for (int y = 0; y < output->height; y++)
        for (int x = 0; x < output->width; x++) {
            double actual = value_of(output, words[x * output->width + y]);
            double expected = expected_value(output, (size_t)y * output->width + x);
            if (!(fabs(actual - expected) <= output->tolerance))
                return false;
        }
    return true;
}

/* With swapped axes, a square case is right or transposed, and both wide and tall cases fail. */
static Finding axes_swapped(const Run *run) {
    const Case *any = run->outcomes[0].c;
    /* With several launches, the size of a case is not the size of each. */
    if (run->count == 0 || any->launch_count > 1 ||
        (any->launch_count && any->launches[0].dimensions == 1))
        return NO_FINDING;
    bool square_tried = false;
    bool wide_fails = false;
    bool tall_fails = false;
    int right_rectangles = 0;
    FOR_EACH_OUTCOME(run) {
        Size size = outcome->c->size;
        bool is_square = size.width == size.height;
        if (is_square && fails(outcome) && !is_transposed(outcome))
            return NO_FINDING;
        square_tried |= is_square && size.width > 1 && outcome->done;
        wide_fails |= size.width > size.height && fails(outcome);
        tall_fails |= size.width < size.height && fails(outcome);
        right_rectangles += !is_square && outcome->done && !fails(outcome);
    }
    /* One rectangle may be right by luck, such as a single row. */
    if (!square_tried || !wide_fails || !tall_fails || right_rectangles > 1)
        return NO_FINDING;
    return found(run, first_that(run, fails), "axes swapped",
                 "x and y, or the width and the height, have changed places. Dimension 0 is x, and "
                 "element (x, y) is at index y * width + x.");
}

static Finding padded_vectors(const Run *run) {
    FOR_EACH_OUTCOME(run) {
        ReportKind kind = has_report(outcome, INVALID_WRITE) ? INVALID_WRITE : INVALID_READ;
        int line = outcome->reports.of[kind].lines[0];
        if (line && uses_three_vectors(source_of(run), line))
            return reported(run, outcome, kind,
                            (Mistake){helper_format_text("pointer to float3 at line %d", line),
                                      "A vector of three elements takes the room of four, so such "
                                      "a pointer does not fit packed data. Use a pointer to "
                                      "float, with vload3() and vstore3()."});
    }
    return NO_FINDING;
}

/* In such a case no work-item lies past the data, so a missing bounds check cannot be the cause. */
static bool goes_outside_in_exact_fit(const Outcome *outcome) {
    const Case *c = outcome->c;
    return goes_outside(outcome) && (!c->launch_count || c->launches[0].fits_exactly);
}

static Mistake cause_of_bad_index(const Run *run, const Outcome *outcome, ReportKind kind) {
    const Spec *spec = spec_of(run);
    const Report *report = &outcome->reports.of[kind];
    const char *array = fixed_local_array(source_of(run), report->lines[0]);
    if (report->in_local && array)
        return (Mistake){"outside local memory",
                         helper_format_text("`%s` has a fixed length, and an index goes past it. "
                                            "Compare that length with the sizes of this case.",
                                            array)};
    if (report->in_local)
        return (Mistake){
            "outside local memory",
            "An index into local memory is too large or negative. Local memory holds "
            "the values of one work-group only. Work out the index by hand for the first "
            "and the last work-item of this case."};
    if (!goes_outside_in_exact_fit(outcome))
        return (Mistake){"no bounds guard",
                         "The global size is rounded up to a multiple of the local size, and the "
                         "extra work-items went past the end of the data. The bounds check is "
                         "missing, is off by one, or comes after the access."};
    if (!outcome->c->launch_count)
        return (Mistake){"kernel outside its buffer",
                         "A kernel went outside a buffer. Perhaps the buffer is too small (its "
                         "size is in bytes), an argument is wrong, or the kernel lacks a bounds "
                         "check or a test for the border."};
    bool spec_explains_it = spec->outside.name && has_report(outcome, INVALID_READ);
    if (kind == INVALID_WRITE && !spec_explains_it)
        return (Mistake){"write out of bounds",
                         "An index is negative or past the end of a buffer. Work out its largest "
                         "value for this case by hand."};
    return own_or(spec->outside,
                  (Mistake){"read out of bounds",
                            "An index is negative or past the end of a buffer. Work out its "
                            "smallest and its largest value for this case by hand."});
}

static Finding outside(const Run *run) {
    const Outcome *outcome = first_that(run, goes_outside_in_exact_fit);
    if (!outcome)
        outcome = first_that(run, goes_outside);
    if (!outcome)
        return NO_FINDING;
    bool writes = outcome->faults.overrun || has_report(outcome, INVALID_WRITE);
    ReportKind kind = writes ? INVALID_WRITE : INVALID_READ;
    Finding finding = reported(run, outcome, kind, cause_of_bad_index(run, outcome, kind));
    if (!goes_outside_in_exact_fit(outcome) || finding.mistake.name == spec_of(run)->outside.name)
        finding.certainty = LIKELY_CAUSE;
    return finding;
}

/* ---- Other misuse of memory ---- */

static Finding misused_buffer(const Run *run) {
    FOR_EACH_OUTCOME(run) {
        if (outcome->faults.changed)
            return found(run, outcome, "input overwritten",
                         helper_format_text("`%s` is an input, so the kernel must not write to it.",
                                            outcome->faults.changed->name));
        if (outcome->faults.from_poison)
            return found(run, outcome, "output read before it is written",
                         "An output buffer does not start as zeros. Add up the result in a "
                         "variable, and then store it.");
    }
    return NO_FINDING;
}

static Mistake cause_of_global_race(const Run *run, const Outcome *outcome) {
    static const Mistake RACE = {"race in global memory",
                                 "Two work-items use the same element, and at least one of them "
                                 "writes it. Let only one work-item write each output element."};
    const Report *report = &outcome->reports.of[GLOBAL_RACE];
    int early = min_int(report->lines[0], report->lines[1]);
    int late = max_int(report->lines[0], report->lines[1]);
    const char *source = source_of(run);
    const char *zeros = "";
    for (int i = 0; i < outcome->c->argument_count; i++)
        if (outcome->c->arguments[i].zeroed)
            zeros = helper_format_text(" `%s` already starts as zeros, so the kernel need not "
                                       "clear it.",
                                       outcome->c->arguments[i].name);
    if (early < late && has_barrier(source, early, late))
        return (Mistake){
            "barrier does not order work-groups",
            helper_format_text("Lines %d and %d use the same element of global memory. "
                               "The barrier between them holds back only one "
                               "work-group, while the others run at any time.%s",
                               early, late, zeros)};
    if (has_atomic(source, early) != has_atomic(source, late))
        return (Mistake){"plain access beside an atomic",
                         helper_format_text("Lines %d and %d use the same element, and only one of "
                                            "them is atomic. Work-groups run in any order.%s",
                                            early, late, zeros)};
    if (early == late && outcome->faults.unwritten > 0 && !spec_of(run)->collision.name)
        return (Mistake){helper_format_text("wrong output index at line %d", late),
                         "Several work-items store to the same element, while other elements get "
                         "no value. The index or the pointer must differ between them, so look for "
                         "a missing id or offset."};
    return own_or(spec_of(run)->collision, RACE);
}

/* An edit could end a race with an atomic by turning the other statement off, and that would not
 * name the cause. */
static Finding global_race(const Run *run, const Outcome *outcome) {
    const int *lines = outcome->reports.of[GLOBAL_RACE].lines;
    Finding finding = reported(run, outcome, GLOBAL_RACE, cause_of_global_race(run, outcome));
    if (has_atomic(source_of(run), lines[0]) || has_atomic(source_of(run), lines[1]))
        finding.certainty = CERTAIN_CAUSE;
    else if (spec_of(run)->collision.name)
        finding.certainty = LIKELY_CAUSE;
    return finding;
}

static Finding other_report(const Run *run) {
    static const Mistake FLAGS = {"wrong buffer flags",
                                  "CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY say what the kernel may "
                                  "do with a buffer, not what the host may do. A buffer that "
                                  "kernels both read and write needs CL_MEM_READ_WRITE."};
    static const Mistake UNDEFINED = {"undefined behaviour",
                                      "Oclgrind found something that OpenCL forbids, even though "
                                      "it may work on this device."};
    FOR_EACH_OUTCOME(run) {
        if (has_report(outcome, WRONG_FLAGS))
            return (Finding){FLAGS, run, outcome, &outcome->reports.of[WRONG_FLAGS], CERTAIN_CAUSE};
        if (has_report(outcome, GLOBAL_RACE))
            return global_race(run, outcome);
        if (has_report(outcome, OTHER_FAULT))
            return reported(run, outcome, OTHER_FAULT, UNDEFINED);
    }
    return NO_FINDING;
}

static Finding input_ignored(const Run *run) {
    const Outcome *first = first_that(run, has_wrong_values);
    const char *name = first ? unused_parameter(source_of(run)) : NULL;
    if (!name)
        return NO_FINDING;
    return found(run, first, helper_format_text("parameter %.40s is never used", name),
                 "The kernel never uses that parameter. The checker passes new values each time, "
                 "so they cannot be left out or written into the source.");
}

/* Oclgrind's local memory starts as zeros, and a device's holds what the last work-group left.
 * Nothing else differs in a case that Oclgrind has run without a report. */
static Finding dirty_local_memory(const Run *device, const Run *simulated) {
    if (!device || !simulated || !uses_local_memory(source_of(device)) ||
        first_that(simulated, fails))
        return NO_FINDING;
    FOR_EACH_OUTCOME(device) {
        for (int i = 0; i < simulated->count && has_wrong_values(outcome); i++)
            if (simulated->outcomes[i].done && simulated->outcomes[i].c->turn == outcome->c->turn)
                return found(device, outcome, "local memory not initialised",
                             "Local memory does not start as zeros. The results are right only "
                             "where it happens to. Store a value in every element that is read, "
                             "and then call barrier(CLK_LOCAL_MEM_FENCE).");
    }
    return NO_FINDING;
}

/* ---- Answers whose results are right ---- */

/* Oclgrind reports no race where work-items store the same value, which is harmless for a few. */
static Finding repeated_work(const Run *run) {
    enum { MAX_STORES_EACH = 150 }; /* Adding up an 11x11 filter in the output takes 122. */
    double elements = 0;
    FOR_EACH_OUTCOME(run) {
        const Case *c = outcome->c;
        if (!outcome->done || !c->launch_count)
            continue;
        double groups = (double)c->launches[0].global[0] / c->size.group_width;
        elements += fmax((double)area(c->size), groups);
    }
    if (!run->oclgrind || elements == 0 ||
        global_stores((char *)run->child.output.data) <= MAX_STORES_EACH * elements)
        return NO_FINDING;
    return found(run, NULL, "every work-item does everything",
                 "Each element is stored hundreds of times. The NDRange takes the place of the "
                 "loop, so each work-item should do only its own share.");
}

static Finding reviewed(const Run *run) {
    if (run->oclgrind || !spec_of(run)->review)
        return NO_FINDING;
    FOR_EACH_OUTCOME(run) {
        const Mistake *mistake = spec_of(run)->review(outcome->c, &outcome->calls);
        if (mistake)
            return (Finding){*mistake, .run = run, .outcome = outcome};
    }
    return NO_FINDING;
}

/* One fault has many symptoms, so the tests go from the surest cause to the vaguest symptom. */
static const struct {
    Finding (*find)(const Run *run);
    Certainty certainty; /* Unless the test itself gives a higher one. */
} TESTS[] = {
    {refused, CERTAIN_CAUSE},
    {uninitialised, CERTAIN_CAUSE},
    {divergent_barrier, CERTAIN_CAUSE},
    {missing_barrier, LIKELY_CAUSE},
    {hazard, CERTAIN_CAUSE},
    {nothing_written, CERTAIN_CAUSE},
    {exactly_imitated, CERTAIN_CAUSE},
    {padded_vectors, CERTAIN_CAUSE},
    {axes_swapped, SYMPTOM},
    {outside, SYMPTOM},
    {misused_buffer, CERTAIN_CAUSE},
    {other_report, SYMPTOM},
    {find_ending, CERTAIN_CAUSE},
    {input_ignored, SYMPTOM},
    {loosely_imitated, LIKELY_CAUSE},
    {find_pattern, SYMPTOM},
    {repeated_work, CERTAIN_CAUSE},
    {reviewed, CERTAIN_CAUSE},
};

Finding diagnose(const Run *device, const Run *simulated) {
    for (size_t i = 0; i < sizeof TESTS / sizeof *TESTS; i++) {
        Finding finding = NO_FINDING;
        if (TESTS[i].find == find_pattern)
            finding = dirty_local_memory(device, simulated);
        /* Oclgrind is asked first, since it survives what crashes a device and names the lines. */
        if (!finding.mistake.name && simulated)
            finding = TESTS[i].find(simulated);
        if (!finding.mistake.name && device)
            finding = TESTS[i].find(device);
        if (finding.certainty < TESTS[i].certainty)
            finding.certainty = TESTS[i].certainty;
        if (finding.mistake.name)
            return finding;
    }
    return NO_FINDING;
}

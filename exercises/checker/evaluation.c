#include "evaluation.h"

#include "answer.h"
#include "budget.h"
#include "calls.h"
#include "child.h"
#include "diagnosis.h"
#include "exercise.h"
#include "experiments.h"
#include "fail.h"
#include "job.h"
#include "numbers.h"
#include "protocol.h"
#include "simulation.h"
#include "sources.h"
#include "spec.h"
#include "trouble.h"

#include <stdbool.h>
#include <string.h>

static bool is_untimed(Size size) {
    return !(size.flags & TIMED);
}

/* The time limit of a run that may well be in an endless loop, which should not be waited for in
 * full twice. */
static int short_limit(const Subject *subject) {
    return max_int(1, subject->conditions.seconds / 3);
}

static const char *missing_feature(const Run *device) {
    const DeviceFacts *facts = &device->subject->conditions.facts;
    const Case *c = device->outcomes[0].c;
    for (int i = 0; i < c->argument_count; i++)
        if (c->arguments[i].kind == IMAGE && !facts->has_images)
            return "This device has no image objects.";
    if (spec_of(device)->out_of_order && !facts->has_out_of_order)
        return "This device has no out-of-order queues.";
    return NULL;
}

/* ---- Oclgrind ---- */

/* Oclgrind compiles a kernel many times faster than a device's runtime does. So a kernel answer
 * meets Oclgrind first, and one that fails there needs no run on the device. The exception is an
 * answer that prints, because the learner wants to see the output of that run. */
static bool can_fail_early(const Subject *subject) {
    const Sources *files = &subject->answer->files;
    for (int i = 0; i < files->count; i++)
        if (strstr(files->list[i].text, "printf"))
            return false;
    return !is_host_exercise(subject->exercise);
}

/* Only the device can tell an endless loop from a slow simulation, so a run that was cut short
 * proves nothing by itself. */
static Finding certain_finding(const Simulation *simulation) {
    const Run *run = simulation->run;
    if (!run || simulation->failed || run->child.ending != EXITED)
        return NO_FINDING;
    return diagnose(NULL, run);
}

/* Makes the simulation that goes with a run on the device, unless the early one will do. */
static Simulation complete_simulation(const Run *device, int part, const Simulation *early) {
    Subject *subject = device->subject;
    if (device->refusal.name || broke_a_limit(&device->child))
        return (Simulation){0};
    if (device->child.ending == TIMED_OUT) {
        Simulation simulation = early ? *early : simulate(subject, part, short_limit(subject));
        excuse_timeout(&simulation);
        return simulation;
    }
    if (early && !early->timed_out)
        return *early;
    return simulate(subject, part, subject->conditions.seconds);
}

/* ---- A second run without the device's optimiser ---- */

/* PoCL 3.1 miscompiles some right kernels, among them the textbook's interleaved reduction. So a
 * kernel that fails on the device but not on Oclgrind is run again without optimisation. Returns
 * that run if it passes, and otherwise NULL. */
static const Run *pass_unoptimised(const Run *device, int part, const Run *simulated) {
    Subject *subject = device->subject;
    bool came_to_an_end = device->child.ending == EXITED || device->child.ending == CRASHED;
    bool has_right_results = device->finished == device->count && !first_that(device, fails);
    if (!came_to_an_end || device->refusal.name || !own_kernel(subject->answer) ||
        has_right_results || diagnose(NULL, simulated).mistake.name)
        return NULL;

    Run *run = plan_run(subject, part, is_untimed, NULL);
    run->unoptimised = true;
    run->seconds = max_int(1, run->seconds / 2);
    start_run(run);
    return diagnose(run, NULL).mistake.name ? NULL : run;
}

/* ---- Did the device do the work? See runner/probe.h. ---- */

/* A probed case is too large to be left on the host for a good reason, and still quick to copy. */
enum { MIN_PROBED_ELEMENTS = 10000, MAX_PROBED_ELEMENTS = 300000 };

static bool is_probed(Size size) {
    return area(size) >= MIN_PROBED_ELEMENTS && area(size) <= MAX_PROBED_ELEMENTS;
}

/* With other inputs on the device, at least half of the results must become wrong, and at least
 * half must be values that a kernel wrote. */
static bool came_from_kernels(const Outcome *probed) {
    const Faults *faults = &probed->faults;
    bool changed = faults->wrong > 0 && 2 * faults->wrong >= element_count(faults->output);
    return changed && probed->end.device_made >= 0.5;
}

static void probe(Evaluation *evaluation, int part) {
    const Run *device = evaluation->device;
    Finding on_the_host = {{"computed on the host",
                            "The results are right, but they do not come from a kernel that works "
                            "on the inputs. The device must do the work."},
                           .run = device,
                           .certainty = CERTAIN_CAUSE};
    const Calls *calls = &device->outcomes[device->count - 1].calls;
    if (!count_named(calls, "clEnqueueNDRange") && !count_named(calls, "clEnqueueTask")) {
        evaluation->finding = on_the_host;
        return;
    }

    Run *run = plan_run(device->subject, part, is_probed, NULL);
    run->mode = RUN_PROBE;
    start_run(run);
    if (run->finished == 0)
        evaluation->unchecked = "that the results come from the kernels";
    if (run->finished == 0 && run->count > 0 && device->subject->conditions.for_marks)
        evaluation->impossible = "The results are right, but the run that tests whether they come "
                                 "from the kernels did not finish. Read the answer.";
    for (int i = 0; i < run->finished; i++)
        if (!came_from_kernels(&run->outcomes[i]))
            evaluation->finding = on_the_host;
}

/* ---- The evaluation ---- */

static void add_line(Evaluation *evaluation, const char *line) {
    evaluation->summary = helper_format_text("%s\n%s", evaluation->summary, line);
}

/* A case is skipped if the device does not allow the kernel a work-group of its size. */
static void count_cases(Evaluation *evaluation, const Run *simulated) {
    int done = 0;
    FOR_EACH_OUTCOME(evaluation->device) {
        done += outcome->done;
    }
    if (done == 0)
        evaluation->impossible = "This device cannot run the kernel with any of the local sizes.";
    if (done < evaluation->device->count)
        evaluation->unchecked = "the larger work-groups, which this device does not allow";
    evaluation->summary = helper_format_text("%d cases on the device, %d on Oclgrind.", done,
                                             simulated ? simulated->count : 0);
}

static Evaluation judge_results(const Run *device, int part, Simulation simulation) {
    Evaluation evaluation = {.device = device,
                             .simulated = simulation.failed ? NULL : simulation.run,
                             .finding = diagnose(device, simulation.run),
                             .unchecked = simulation.unchecked};
    if (evaluation.finding.mistake.name) {
        const Run *unoptimised = pass_unoptimised(device, part, simulation.run);
        if (!unoptimised)
            return evaluation;
        evaluation.device = unoptimised;
        evaluation.finding = NO_FINDING;
    }

    count_cases(&evaluation, simulation.run);
    if (evaluation.device->unoptimised)
        add_line(&evaluation, "On this device the answer is right only with -cl-opt-disable. That "
                              "is most likely a fault of the device's compiler, so it does not "
                              "count against you.");
    if (simulation.missing && device->subject->conditions.for_marks)
        evaluation.impossible = "Oclgrind is not installed or does not start. The results are "
                                "right, but races and reads out of bounds were not looked for.";
    if (simulation.failed && spec_of(device)->needs_oclgrind)
        evaluation.impossible = "The results are right, but this exercise needs Oclgrind, which is "
                                "missing or cannot run this answer.";
    return evaluation;
}

static void hold_to_budget(Evaluation *evaluation, int part) {
    BudgetCheck budget = check_budget(evaluation->device->subject, part);
    evaluation->finding = budget.finding;
    evaluation->finding.certainty = CERTAIN_CAUSE;
    if (budget.summary)
        add_line(evaluation, budget.summary);
    if (budget.impossible)
        evaluation->impossible =
            "The results are right, but this exercise needs Oclgrind to count the bytes that are "
            "read. Oclgrind is missing or cannot run this answer.";
}

static Evaluation make_runs(Subject *subject, int part) {
    bool early = can_fail_early(subject);
    Simulation simulation = {0};
    if (early) {
        simulation = simulate(subject, part, short_limit(subject));
        Finding finding = certain_finding(&simulation);
        if (finding.mistake.name)
            return (Evaluation){.simulated = simulation.run, .finding = finding};
    }

    Run *device = plan_run(subject, part, is_untimed, NULL);
    if (device->count == 0)
        helper_fail(STATUS_USAGE, "%s: a part of spec.c has no size", subject->exercise->folder);
    if (missing_feature(device))
        return (Evaluation){.impossible = missing_feature(device)};
    start_run(device);
    if (!device->ready)
        return (Evaluation){.impossible = helper_format_text("%s The device did not open.",
                                                             why_no_device(&device->child))};
    if (device->child.ending == STARVED)
        return (Evaluation){.impossible = device->child.hindrance};

    simulation = complete_simulation(device, part, early ? &simulation : NULL);
    Evaluation evaluation = judge_results(device, part, simulation);
    if (!evaluation.finding.mistake.name && is_host_exercise(subject->exercise))
        probe(&evaluation, part);
    if (!evaluation.finding.mistake.name)
        hold_to_budget(&evaluation, part);
    return evaluation;
}

/* A runtime or a compiler that cannot write its files ends the run early, in one of many ways. */
static bool may_lack_room(const Evaluation *evaluation) {
    const Run *run = evaluation->device;
    if (!evaluation->finding.mistake.name || !run || run->subject->conditions.sandbox)
        return false;
    return run->finished < run->count || is_host_exercise(run->subject->exercise);
}

Evaluation evaluate(Subject *subject, int part) {
    Evaluation evaluation = make_runs(subject, part);
    if (may_lack_room(&evaluation))
        test_folders();
    const char *trouble = take_trouble();
    if (trouble)
        return (Evaluation){.impossible = trouble};
    if (evaluation.finding.mistake.name && !subject->easier)
        evaluation.finding = name_by_experiments(evaluation.finding, evaluation.simulated);
    return evaluation;
}

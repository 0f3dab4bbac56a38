#include "judge.h"

#include "numbers.h"
#include "show.h"

#include <string.h>

enum { MAX_SIMULATED = 2000, LEAST_PROBED = 10000, MAX_PROBED = 300000 };

/* Unoptimised, since an optimiser may move a faulty read behind its guard, and uses instructions
 * that Oclgrind lacks. */
#define AS_WRITTEN ",--build-options,-cl-opt-disable -Wuninitialized"
#define FIND_FAULTS "--data-races,--max-errors,200"

/* One part of an exercise, as it is being judged. */
typedef struct {
    Run blank; /* What all its runs share. */
    int part;
    Finding finding;
    const char *unchecked;  /* What a pass does not cover. */
    const char *impossible; /* Why there can be no verdict here. */
    const char *remark;
} Hearing;

typedef bool Choice(Size size);

static bool on_device(Size size) {
    return !(size.flags & TIMED);
}

static bool on_oclgrind(Size size) {
    return size.width * size.height <= MAX_SIMULATED && !(size.flags & (DEVICE_ONLY | TIMED));
}

static bool at_corners(Size size) {
    return size.flags & CORNERS;
}

static bool measured(Size size) {
    return size.flags & MEASURED;
}

static bool timed(Size size) {
    return size.flags & TIMED;
}

/* Large enough that an answer cannot reasonably keep it on the host, and quick to copy. */
static bool probed(Size size) {
    return size.width * size.height >= LEAST_PROBED && size.width * size.height <= MAX_PROBED;
}

static Run *plan_run(const Hearing *hearing, Choice *chosen, const char *oclgrind) {
    Run *run = allocate(1, sizeof *run);
    *run = hearing->blank;
    run->oclgrind = oclgrind;
    const Size *sizes = run->exercise->spec->sizes;
    for (int turn = 0; sizes[turn].width; turn++)
        if (sizes[turn].part == hearing->part && chosen(sizes[turn]))
            add_case(run, turn);
    return run;
}

static bool cannot_simulate(const Run *run) {
    return !run->ready || gave_up((char *)run->child.errors.data) || run->child.ending == CRASHED;
}

/* Oclgrind's word on a host answer's kernels counts. Its results and queues differ from a device's
 * in ways that are no fault of the answer. */
static void keep_only_reports(Run *run) {
    run->finished = run->count;
    run->refusal = (Mistake){0};
    for (int i = 0; i < run->count; i++)
        run->outcomes[i] = (Outcome){.c = run->outcomes[i].c, .reports = run->outcomes[i].reports};
}

static Run *simulate(Hearing *hearing, const Run *device) {
    bool corners = plan_run(hearing, at_corners, "")->count > 0;
    Run *run = NULL;
    for (int try = 0; try < 2 && (!run || (run->ready && cannot_simulate(run))); try++) {
        run = plan_run(
            hearing, corners ? at_corners : on_oclgrind,
            format_text(FIND_FAULTS "%s%s", corners ? ",--quick" : "", try ? "" : AS_WRITTEN));
        if (device->child.ending == TIMED_OUT)
            run->conditions.seconds = max_int(1, run->conditions.seconds / 3);
        if (run->count)
            start_run(run);
    }

    const char *lost = "races, divergent barriers and reads out of bounds";
    if (cannot_simulate(run)) {
        hearing->unchecked =
            format_text("%s, since %s", lost,
                        !run->count   ? "no size is small enough for Oclgrind"
                        : !run->ready ? "Oclgrind is not installed or does not start"
                                      : "Oclgrind cannot run this answer");
        return NULL;
    }
    bool host = is_host_answer(run->exercise);
    bool merely_slow = run->child.ending == TIMED_OUT && 2 * run->finished >= run->count;
    if (merely_slow || (host && run->finished < run->count))
        hearing->unchecked = format_text("%s at some sizes, which Oclgrind did not finish", lost);
    if (merely_slow || device->child.ending == TIMED_OUT)
        run->count = min_int(run->count, run->finished + 1), run->finished = run->count;
    if (host || corners)
        keep_only_reports(run);
    return run;
}

/* PoCL 3.1 miscompiles some right kernels, among them the textbook's interleaved reduction. So a
 * failure that Oclgrind does not share gets a second run, with the device's optimiser off. */
static Run *second_opinion(Hearing *hearing, Run *device, const Run *simulated) {
    bool device_only = !simulated || !diagnose(simulated, NULL).mistake.name;
    bool has_kernel = false;
    for (int i = 0; i < device->answer->files.count; i++)
        has_kernel |= ends_with(device->answer->files.list[i].path, ".cl");
    if (!device_only || !has_kernel || device->refusal.name || device->child.ending > CRASHED)
        return device;

    Run *again = plan_run(hearing, on_device, NULL);
    again->unoptimised = true;
    again->conditions.seconds = max_int(1, again->conditions.seconds / 2);
    start_run(again);
    if (diagnose(again, NULL).mistake.name)
        return device;
    hearing->finding = (Finding){0};
    hearing->remark = "On this device it is right only with -cl-opt-disable. That is most likely a "
                      "fault of the device's compiler, and is not held against you.";
    return again;
}

static void probe(Hearing *hearing, const Run *device) {
    static const Mistake IN_C = {"computed on the host",
                                 "The results are right, but they do not come from a kernel that "
                                 "works on the inputs. The device must do the work."};
    const Outcome *largest = &device->outcomes[device->count - 1];
    if (count_named(&largest->calls, "clEnqueueNDRange") +
            count_named(&largest->calls, "clEnqueueTask") ==
        0) {
        hearing->finding = (Finding){IN_C, device, NULL, NULL};
        return;
    }
    Run *run = plan_run(hearing, probed, NULL);
    run->mode = RUN_PROBE;
    start_run(run);
    if (run->finished == 0)
        hearing->unchecked = "that the results come from the kernels";
    for (const Outcome *outcome = run->outcomes; outcome < run->outcomes + run->finished;
         outcome++) {
        const Faults *faults = &outcome->faults;
        if (!faults->wrong || 2 * faults->wrong < element_count(faults->output) ||
            outcome->end.device_made < 0.5)
            hearing->finding = (Finding){IN_C, device, NULL, NULL};
    }
}

static void measure(Hearing *hearing) {
    Run *run = plan_run(hearing, measured, "--inst-counts");
    double budget = 0;
    for (int i = 0; i < run->count; i++)
        budget += run->outcomes[i].c->budget;
    if (budget == 0)
        return;

    Answer countable = {.origins = run->answer->origins};
    for (const Source *file = run->answer->files.list;
         countable.files.count < run->answer->files.count; file++)
        add_source(&countable.files, file->path, with_countable_copies(file->text));
    run->answer = &countable;
    start_run(run);
    if (cannot_simulate(run)) {
        run = plan_run(hearing, measured, "--inst-counts" AS_WRITTEN);
        run->answer = &countable;
        start_run(run);
    }
    run->answer = hearing->blank.answer;
    if (cannot_simulate(run)) {
        hearing->impossible =
            "The results are right, but this exercise also counts the bytes read, "
            "which needs Oclgrind. It is missing, or cannot run this answer.";
        return;
    }

    const char *uncountable;
    double bytes = bytes_read((char *)run->child.output.data, &uncountable);
    Size size = run->outcomes[0].c->size;
    hearing->remark =
        format_text("At size %dx%d it reads %.0f bytes of device memory; %.0f are allowed.",
                    size.width, size.height, bytes, budget);
    Mistake own = run->exercise->spec->over_budget;
    hearing->finding = diagnose(run, NULL);
    if (!hearing->finding.mistake.name && uncountable)
        hearing->finding = (Finding){
            {"reads cannot be counted", format_text("Oclgrind gives no size for %s.", uncountable)},
            run,
            NULL,
            NULL};
    else if (!hearing->finding.mistake.name && bytes > budget)
        hearing->finding = (Finding){
            {"too many bytes read", format_text("The results are right. %s %s", hearing->remark,
                                                own.advice ? own.advice : "")},
            run,
            NULL,
            NULL};
}

static const char *missing_feature(const Run *run) {
    const Case *c = run->outcomes[0].c;
    for (int i = 0; i < c->argument_count; i++)
        if (c->arguments[i].kind == IMAGE && !run->conditions.facts.has_images)
            return "This device has no images.";
    if (run->exercise->spec->out_of_order && !run->conditions.facts.has_out_of_order)
        return "This device has no out-of-order queues.";
    return NULL;
}

static int cases_done(const Run *run) {
    int done = 0;
    for (int i = 0; i < run->count; i++)
        done += run->outcomes[i].done;
    return done;
}

/* Returns the run on the device. */
static const Run *hear(Hearing *hearing) {
    Run *device = plan_run(hearing, on_device, NULL);
    if (!device->count)
        fail(STATUS_USAGE, "%s: a part of spec.c has no size", device->exercise->folder);
    hearing->impossible = missing_feature(device);
    if (hearing->impossible)
        return device;
    start_run(device);
    if (!device->ready) {
        hearing->impossible =
            format_text("The device did not open. %s", (char *)device->child.errors.data);
        return device;
    }

    bool hopeless = device->refusal.name || device->child.ending >= FLOODED;
    const Run *simulated = hopeless ? NULL : simulate(hearing, device);
    hearing->finding = diagnose(device, simulated);
    if (hearing->finding.mistake.name)
        device = second_opinion(hearing, device, simulated);
    if (!hearing->finding.mistake.name && is_host_answer(device->exercise))
        probe(hearing, device);
    if (!hearing->finding.mistake.name)
        measure(hearing);

    int done = cases_done(device);
    if (done == 0)
        hearing->impossible = "This device allows the kernel none of the group sizes.";
    if (done < device->count)
        hearing->unchecked = "the larger groups, which this device does not allow the kernel";
    hearing->remark =
        format_text("%d cases on the device, %d on Oclgrind.\n%s", done,
                    simulated ? simulated->count : 0, hearing->remark ? hearing->remark : "");
    return device;
}

static int announce(const Hearing *hearing, const Run *device, FILE *report) {
    const char *part = device->exercise->spec->parts[hearing->part];
    fprintf(report, "%s%s%s: ", device->exercise->name, part ? ", " : "", part ? part : "");
    if (hearing->finding.mistake.name) {
        fputs("FAILED\n", report);
        show_finding(report, &hearing->finding);
        show_printed(report, device);
        return STATUS_FAILED;
    }
    fputs(hearing->impossible ? "cannot be judged here\n" : "passed\n", report);
    show_text(report, 2, hearing->impossible ? hearing->impossible : hearing->remark);
    if (hearing->impossible)
        return STATUS_SKIPPED;
    if (hearing->unchecked)
        show_text(report, 2, format_text("not checked: %s.", hearing->unchecked));
    show_results(report, device);
    show_printed(report, device);
    return STATUS_OK;
}

static Hearing *new_hearing(const Exercise *exercise, const Answer *answer,
                            const Conditions *conditions, int part) {
    Hearing *hearing = allocate(1, sizeof *hearing);
    hearing->blank = (Run){.exercise = exercise, .answer = answer, .conditions = *conditions};
    hearing->part = part;
    return hearing;
}

Verdict judge(const Exercise *exercise, const Answer *answer, const Conditions *conditions,
              FILE *report) {
    Verdict verdict = {.reason = ""};
    bool hopeless = false; /* The next part would only take as long to say the same. */
    for (int part = 0; part < part_count(exercise->spec); part++) {
        if (hopeless) {
            fprintf(report, "\n%s, %s: FAILED, not tried\n", exercise->name,
                    exercise->spec->parts[part]);
            verdict.status[part] = STATUS_FAILED;
            continue;
        }
        Hearing *hearing = new_hearing(exercise, answer, conditions, part);
        const Run *device = hear(hearing);
        fputs(part ? "\n" : "", report);
        int status = verdict.status[part] = announce(hearing, device, report);
        hopeless = device->refusal.name || device->child.ending == TIMED_OUT;

        if (status == STATUS_FAILED && verdict.overall != STATUS_FAILED)
            verdict.reason = hearing->finding.mistake.name;
        else if (status == STATUS_OK && !*verdict.reason && hearing->unchecked)
            verdict.reason = format_text("not checked: %s", hearing->unchecked);
        if (status != STATUS_OK && verdict.overall != STATUS_FAILED)
            verdict.overall = status;
    }
    return verdict;
}

bool is_timed(const Spec *spec) {
    for (const Size *size = spec->sizes; size->width; size++)
        if (timed(*size))
            return true;
    return false;
}

double time_answer(const Exercise *exercise, const Answer *answer, const Conditions *conditions,
                   FILE *report) {
    Run *run = plan_run(new_hearing(exercise, answer, conditions, 0), timed, NULL);
    run->mode = RUN_TIMED;
    start_run(run);
    Finding finding = diagnose(run, NULL);
    if (finding.mistake.name) {
        fprintf(report, "\nspeed-up: none, since the timed calls failed (%.80s)\n",
                finding.mistake.name);
        return 0;
    }
    double best = INFINITY, serial = INFINITY;
    for (int i = 0; i < run->count; i++) {
        best = fmin(best, fmax(run->outcomes[i].end.ms, 1e-3));
        serial = fmin(serial, run->outcomes[i].c->serial_ms);
    }
    Size size = run->outcomes[0].c->size;
    fprintf(report,
            "\nspeed-up: %.2fx over serial C (%.1f ms against %.1f ms; the whole call at "
            "%dx%d, best of %d)\n",
            serial / best, best, serial, size.width, size.height, run->count);
    return serial / best;
}

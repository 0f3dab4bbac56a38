/** @file
 * Step 07: tuning, one measured rung at a time.
 *
 * Each rung changes one thing, is checked against plain C, and only then is timed, by the device's
 * own clock. A rung that loses on this device is shown losing.
 *
 * Kernels: kernels/fast_convolution.cl. Lesson: docs/07_fast_convolution.md
 */
#include "filter_buffers.h"
#include "helper.h"
#include "ladder.h"
#include "numbers.h"
#include "program.h"
#include "results.h"
#include "timing.h"
#include "work_group.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHAPE_CPU, SHAPE_GPU, SHAPE_AUTO };

typedef struct {
    const char *name;
    cl_program program;
    const char *kernel;
    Block block;
    bool sweep; /* Whether it looks for its best group size, or takes naive's. */
} Rung;

typedef struct {
    size_t local[2];
    double median_ms, least_ms, most_ms;
} Timing;

typedef struct {
    Benchmark *bench;
    FilterBuffers buffers;
    Comparison tally;
    double transfer_ms;
    Timing naive;
} Climb;

/* An event stands for one command. If the queue was made with CL_QUEUE_PROFILING_ENABLE, the device
 * notes in it, in nanoseconds, when the command started and ended. */
static double elapsed_ms(cl_event event) {
    cl_ulong start, end;
    CHECK(clWaitForEvents(1, &event));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
    return (double)(end - start) * 1e-6;
}

/* The first launch is the warm-up, and the one that is checked. Of the others we take the median,
 * since noise only ever adds time and a mean would carry it along. */
static Timing measure(Climb *climb, cl_kernel kernel, Block block, const size_t group[2],
                      int runs) {
    const FilterBuffers *buffers = &climb->buffers;
    Timing timing = {.local = {group[0], group[1]}};
    fit_group(kernel, buffers->device.id, 2, timing.local);
    size_t global[2];
    cover_with_blocks(buffers->result, block, timing.local, global);

    spoil_filter_result(buffers);
    double times[1 + MAX_RUNS] = {0};
    for (int run = 0; run <= runs; run++) {
        cl_event done;
        CHECK(clEnqueueNDRangeKernel(buffers->device.queue, kernel, 2, NULL, global, timing.local,
                                     0, NULL, &done));
        times[run] = elapsed_ms(done);
        if (run == 0)
            check_filter_result(buffers, &climb->tally);
    }
    timing.median_ms = median(times + 1, runs);
    timing.least_ms = times[1];
    timing.most_ms = times[runs];
    return timing;
}

/* No rule gives the best group size, so try some. The winner is then measured afresh: its time in
 * the sweep is partly luck. */
static Timing sweep(Climb *climb, cl_kernel kernel, Block block) {
    Timing best = {0};
    for (int i = 0; i < GROUP_SIZES; i++) {
        Timing timing =
            measure(climb, kernel, block, SWEPT_GROUPS[i], min_int(3, climb->bench->runs));
        if (i == 0 || timing.median_ms < best.median_ms)
            best = timing;
    }
    return measure(climb, kernel, block, best.local, climb->bench->runs);
}

static void climb_rung(Climb *climb, Rung rung) {
    cl_kernel kernel = create_kernel(rung.program, rung.kernel);
    set_filter_arguments(kernel, &climb->buffers);
    size_t wrong_before = climb->tally.wrong;
    Timing timing =
        rung.sweep ? sweep(climb, kernel, rung.block)
                   : measure(climb, kernel, rung.block, climb->naive.local, climb->bench->runs);
    CHECK(clReleaseKernel(kernel));
    if (climb->naive.local[0] == 0)
        climb->naive = timing;

    printf("%-12s %3dx%-2d %7s", rung.name, rung.block.columns, rung.block.rows,
           size_text(2, timing.local).text);
    if (climb->tally.wrong > wrong_before) {
        printf("      WRONG\n");
        return;
    }
    printf(" %10.4f %6.0f%% %9.2fx\n", timing.median_ms,
           100 * (timing.most_ms - timing.least_ms) / timing.median_ms,
           climb->naive.median_ms / timing.median_ms);
    add_result(climb->bench, rung.name, timing.median_ms, timing.median_ms + climb->transfer_ms);
}

/* The copy is timed like a rung, but its right result is the picture itself. */
static void measure_floor(Climb *climb, cl_program ladder, int lanes) {
    Image convolved = climb->buffers.expected;
    climb->buffers.expected = climb->bench->task.input;
    climb_rung(climb, (Rung){"copy", ladder, "copy", {lanes, 1}, true});
    climb->buffers.expected = convolved;
}

static void climb_ladder(Climb *climb, bool for_gpu) {
    Device device = climb->buffers.device;
    Block block = for_gpu ? GPU_BLOCK : CPU_BLOCK, pixel = {1, 1}, aligned = {4, block.rows};
    double clock = now_ms();
    cl_program plain = build_program(device, "kernels/convolution.cl", "");
    cl_program ladder = build_ladder(device, climb->buffers.filter.width, block);
    printf("build: %.0f ms, transfers: %.3f ms, serial C: %.1f ms, shape: %s\n\n", lap_ms(&clock),
           climb->transfer_ms, climb->buffers.serial_ms, for_gpu ? "gpu" : "cpu");

    const Rung rungs[] = {
        {"naive", plain, "convolution", pixel, true},
        {"fixed_width", ladder, "fixed_width", pixel, false},
        {"interior", ladder, "interior", pixel, false},
        {"vectors", ladder, "vectors", {block.columns, 1}, false},
        {"rows", ladder, "rows", block, false},
        {"aligned", ladder, "aligned", aligned, false},
        {"tuned", ladder, for_gpu ? "aligned" : "rows", block, true},
    };
    printf("variant      pixels   group  kernel ms  spread  vs naive\n");
    for (size_t i = 0; i < sizeof rungs / sizeof rungs[0]; i++)
        climb_rung(climb, rungs[i]);
    Image tuned = climb->buffers.result; /* Keep it for -o. */
    climb->buffers.result = new_image(tuned.width, tuned.height);
    measure_floor(climb, ladder, block.columns);
    printf("\n");
    save_filter_result(&climb->bench->task, tuned);

    free(tuned.pixels);
    CHECK(clReleaseProgram(ladder));
    CHECK(clReleaseProgram(plain));
}

/* The picture's way there and back. The first round pays for setting memory aside. */
static double measure_transfers(const FilterBuffers *buffers, Image input) {
    cl_command_queue queue = buffers->device.queue;
    double times[4];
    for (int round = 0; round < 4; round++) {
        cl_event written, read;
        CHECK(clEnqueueWriteBuffer(queue, buffers->in, CL_FALSE, 0, image_bytes(input),
                                   input.pixels, 0, NULL, &written));
        CHECK(clEnqueueReadBuffer(queue, buffers->out, CL_FALSE, 0, image_bytes(input),
                                  buffers->result.pixels, 0, NULL, &read));
        times[round] = elapsed_ms(written) + elapsed_ms(read);
    }
    return median(times + 1, 3);
}

int main(int argc, char **argv) {
    Benchmark bench = {.runs = 9};
    int shape = SHAPE_AUTO;
    const Option options[] = {
        BENCHMARK_OPTIONS(bench),
        {"shape", "cpu|gpu|auto", "what to tune for (default: the device)", .choice = &shape},
        {0},
    };
    Step step = {"07_fast_convolution",
                 .summary = "Tunes the convolution, one measured rung at a time."};
    Arguments arguments = parse_options(argc, argv, step, options);
    Device device = open_device(arguments.device);
    load_benchmark_task(&bench);

    Climb climb = {&bench, .buffers = create_filter_buffers(device, &bench.task)};
    climb.transfer_ms = measure_transfers(&climb.buffers, bench.task.input);
    climb_ladder(&climb, shape == SHAPE_AUTO ? device_is(device.id, CL_DEVICE_TYPE_GPU)
                                             : shape == SHAPE_GPU);
    save_results(&bench, device.id);

    release_filter_buffers(&climb.buffers);
    free_filter_task(&bench.task);
    close_device(device);
    return report_check(climb.tally);
}

/** @file
 * Step 18: the recogniser, batched and fused.
 *
 * Step 16's six launches become two, written for this network's sizes and in two shapes, since a
 * CPU and a GPU want the work cut differently. The host side is the same for both.
 *
 * Kernels: kernels/digits_cpu.cl, kernels/digits_gpu.cl. Lesson: docs/18_fast_digits.md
 */
#include "buffer.h"
#include "digit_report.h"
#include "digit_task.h"
#include "helper.h"
#include "numbers.h"
#include "program.h"
#include "timing.h"
#include "work_group.h"

#include <stdio.h>

enum { FIND_FEATURES, CLASSIFY, STAGES };
enum { SHAPE_CPU, SHAPE_GPU, SHAPE_AUTO };
enum { MAX_RUNS = 99 };

/* How a kernel divides a batch: a group of so many work-items takes so many pictures. */
typedef struct {
    size_t work_items, pictures;
} Group;

typedef struct {
    const char *file;
    Group groups[STAGES];
    size_t local_bytes;
    int batch; /* A CPU wants a batch's features to stay in its cache; a GPU wants to be full. */
} KernelShape;

static const KernelShape SHAPES[] = {
    [SHAPE_CPU] = {.file = "kernels/digits_cpu.cl",
                   .groups[FIND_FEATURES] = {.work_items = 1, .pictures = 1},
                   .groups[CLASSIFY] = {.work_items = 1, .pictures = 32},
                   .batch = 2048},
    [SHAPE_GPU] = {.file = "kernels/digits_gpu.cl",
                   .groups[FIND_FEATURES] = {.work_items = 2 * 112, .pictures = 2},
                   .groups[CLASSIFY] = {.work_items = 128, .pictures = 32},
                   .local_bytes = 41 * 1024,
                   .batch = 16384},
};

typedef struct {
    const KernelShape *shape;
    cl_kernel kernels[STAGES];
    cl_mem parameters[LAYERS], pictures, features, scores;
    int count;
} Recogniser;

static void release_kernels(const Recogniser *net) {
    for (int stage = 0; stage < STAGES; stage++)
        CHECK(clReleaseKernel(net->kernels[stage]));
}

/* Builds a shape's kernels, unless the device has too little local memory or too small groups. */
static bool build_shape(Recogniser *net, Device device, const KernelShape *shape) {
    if (device_number(device.id, CL_DEVICE_LOCAL_MEM_SIZE) < shape->local_bytes)
        return false;
    char options[32]; /* -w: PoCL has a harmless warning for every float16 argument. */
    snprintf(options, sizeof options, "-w -D PICTURES=%zu", shape->groups[CLASSIFY].pictures);
    cl_program program = build_program(device, shape->file, options);
    net->shape = shape;
    net->kernels[FIND_FEATURES] = create_kernel(program, "find_features");
    net->kernels[CLASSIFY] = create_kernel(program, "classify");
    CHECK(clReleaseProgram(program));

    for (int stage = 0; stage < STAGES; stage++)
        if (group_limit(net->kernels[stage], device.id) < shape->groups[stage].work_items) {
            release_kernels(net);
            return false;
        }
    return true;
}

static void choose_shape(Recogniser *net, Device device, int choice) {
    bool want_gpu =
        choice == SHAPE_AUTO ? device_is(device.id, CL_DEVICE_TYPE_GPU) : choice == SHAPE_GPU;
    if (want_gpu && build_shape(net, device, &SHAPES[SHAPE_GPU]))
        return;
    if (want_gpu) {
        const KernelShape *gpu = &SHAPES[SHAPE_GPU];
        printf("The gpu shape needs groups of %zu and %zu KiB of local memory; this device has "
               "less.\n",
               gpu->groups[FIND_FEATURES].work_items, gpu->local_bytes >> 10);
        if (choice == SHAPE_GPU)
            fail(STATUS_SKIPPED, "skipped: try --shape cpu");
    }
    if (!build_shape(net, device, &SHAPES[SHAPE_CPU]))
        fail(STATUS_SKIPPED, "skipped: this device cannot run even a group of one");
}

static void upload(Recogniser *net, Device device, const Model *model, Dataset set) {
    for (int i = 0; i < LAYERS; i++)
        if (NETWORK[i].kind == CONV)
            net->parameters[i] =
                create_buffer(device, CL_MEM_READ_ONLY,
                              parameter_count(&NETWORK[i]) * sizeof(float), model->weights[i]);
    net->count = set.count;
    net->pictures = create_buffer(device, CL_MEM_READ_ONLY, set.count * sizeof(float[DIGIT_PIXELS]),
                                  set.pictures);
    net->scores =
        create_buffer(device, CL_MEM_WRITE_ONLY, set.count * sizeof(float[CLASSES]), NULL);

    /* One batch's features, rounded up so that classify may read whole tiles, and zeroed for that.
     */
    size_t pictures =
        round_up(min_int(set.count, net->shape->batch), net->shape->groups[CLASSIFY].pictures);
    size_t values = pictures * shape_size(NETWORK[FC1].in);
    net->features = create_buffer(device, CL_MEM_READ_WRITE, values * sizeof(float), NULL);
    fill_floats(device, net->features, 0, values);
}

/* All pictures through both kernels, a batch at a time. Returns the milliseconds on the host's
 * clock, so the cost of the launches counts too. */
static double run(const Recogniser *net, Device device) {
    double start = now_ms();
    for (cl_int first = 0; first < net->count; first += net->shape->batch) {
        cl_int count = min_int(net->shape->batch, net->count - first);
        SET_ARGS(net->kernels[FIND_FEATURES], ARG(net->pictures), ARG(first), ARG(count),
                 ARG(net->parameters[CONV1]), ARG(net->parameters[CONV2]), ARG(net->features));
        SET_ARGS(net->kernels[CLASSIFY], ARG(net->features), ARG(first), ARG(count),
                 ARG(net->parameters[FC1]), ARG(net->parameters[FC2]), ARG(net->scores));
        for (int stage = 0; stage < STAGES; stage++) {
            Group group = net->shape->groups[stage];
            size_t global = round_up(count, group.pictures) / group.pictures * group.work_items;
            CHECK(clEnqueueNDRangeKernel(device.queue, net->kernels[stage], 1, NULL, &global,
                                         &group.work_items, 0, NULL, NULL));
        }
    }
    CHECK(clFinish(device.queue));
    return now_ms() - start;
}

/* Returns the median time of some runs after the first. Their scores are the ones that we check. */
static double recognise(Recogniser *net, Device device, DigitTask *task, int timed_runs) {
    upload(net, device, &task->model, task->set);
    double times[MAX_RUNS] = {0};
    run(net, device);
    for (int i = 0; i < timed_runs; i++)
        times[i] = run(net, device);
    read_buffer(device, net->scores, net->count * sizeof(float[CLASSES]), task->scores);

    CHECK(clReleaseMemObject(net->features));
    CHECK(clReleaseMemObject(net->scores));
    CHECK(clReleaseMemObject(net->pictures));
    for (int i = 0; i < LAYERS; i++)
        if (NETWORK[i].kind == CONV)
            CHECK(clReleaseMemObject(net->parameters[i]));
    return median(times, timed_runs);
}

int main(int argc, char **argv) {
    DigitTask task = {0};
    int choice = SHAPE_AUTO, runs = 5;
    const Option options[] = {
        DIGIT_TASK_OPTIONS(task),
        {"shape", "cpu|gpu|auto", "which kernels to run (default: those that suit the device)",
         .choice = &choice},
        {"runs", "N", "timed runs with --mnist, after one to warm up (default 5)", .number = &runs,
         .least = 1, .most = MAX_RUNS},
        {0},
    };
    Step step = {"18_fast_digits", "Reads handwritten digits as step 16 does, with fused kernels.",
                 "[PICTURE...]"};
    Arguments arguments = parse_options(argc, argv, step, options);
    Device device = open_device(arguments.device);
    load_digit_task(&task, arguments);

    Recogniser net = {0};
    choose_shape(&net, device, choice);
    printf("kernels: %s\n", net.shape->file);
    double milliseconds = 0;
    if (task.set.count > 0)
        milliseconds = recognise(&net, device, &task, task.mnist_folder ? runs : 0);

    print_answers(&task, false);
    if (task.mnist_folder) {
        printf("time: %.3f ms, the median of %d runs\n", milliseconds, runs);
        print_throughput(&task, milliseconds);
    }
    release_kernels(&net);
    close_device(device);
    return finish_digit_task(&task);
}

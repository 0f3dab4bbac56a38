/** @file
 * Step 19: where the weights come from.
 *
 * A training step runs a batch forwards, measures the loss, carries its gradient backwards through
 * the layers, and moves every weight a little downhill. All four happen on the device. The host
 * picks the pictures, and watches the loss.
 *
 * Kernels: kernels/training_layer.cl, kernels/training_batch.cl. Lesson: docs/19_training.md
 */
#include "buffer.h"
#include "curve.h"
#include "gradient_check.h"
#include "helper.h"
#include "model_files.h"
#include "numbers.h"
#include "options.h"
#include "program.h"
#include "terminal.h"
#include "timing.h"
#include "training_plan.h"
#include "work_group.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_BATCH = 1024, CHECKED_PICTURES = 2 };

/* How much of Adam's two running means is kept at each step. */
static const double MEAN_KEPT = 0.9, SQUARE_KEPT = 0.999;

/* One layer on the device. A Pool has only the first two kernels, and no buffers. */
typedef struct {
    cl_kernel forward, backward, gradient, update;
    cl_mem parameters, parts, means;
    size_t lanes;  /* Output channels for one work-item. */
    cl_int slices; /* Into how many the batch is cut for the weights' gradients. */
} Stage;

/* Layer i turns features[i] into features[i + 1], and gradients[i + 1] into gradients[i]. */
typedef struct {
    Device device;
    int batch;
    Stage stages[LAYERS];
    cl_kernel augment, loss;
    cl_mem features[LAYERS + 1], gradients[LAYERS + 1], pictures, picks, losses;
} Trainer;

/* ---- One training step ---- */

static void launch(const Trainer *trainer, cl_kernel kernel, size_t columns, size_t rows) {
    size_t local[2] = {64, 1};
    fit_group(kernel, trainer->device.id, 2, local);
    size_t global[2] = {round_up(columns, local[0]), rows};
    CHECK(clEnqueueNDRangeKernel(trainer->device.queue, kernel, 2, NULL, global, local, 0, NULL,
                                 NULL));
}

static void read_floats(const Trainer *trainer, cl_mem buffer, size_t count, float *values) {
    read_buffer(trainer->device, buffer, count * sizeof *values, values);
}

static size_t output_vectors(const Trainer *trainer, int i) {
    return shape_size(layer_output(&NETWORK[i])) / trainer->stages[i].lanes;
}

/* The write does not wait, so the picks must stay as they are until the next read. */
static void forward(const Trainer *trainer, const Pick *picks, int count) {
    CHECK(clEnqueueWriteBuffer(trainer->device.queue, trainer->picks, CL_FALSE, 0,
                               count * sizeof *picks, picks, 0, NULL, NULL));
    launch(trainer, trainer->augment, DIGIT_PIXELS, count);
    for (int i = 0; i < LAYERS; i++)
        launch(trainer, trainer->stages[i].forward, output_vectors(trainer, i), count);
}

static void backward(const Trainer *trainer, cl_int count) {
    SET_ARGS(trainer->loss, ARG(trainer->features[LAYERS]), ARG(trainer->picks), ARG(count),
             ARG(trainer->gradients[LAYERS]), ARG(trainer->losses));
    launch(trainer, trainer->loss, count, 1);
    for (int i = LAYERS - 1; i >= 0; i--) {
        const Stage *stage = &trainer->stages[i];
        if (NETWORK[i].kind == POOL) {
            launch(trainer, stage->backward, output_vectors(trainer, i), count);
            continue;
        }
        SET_ARGS(stage->gradient, ARG(trainer->features[i]), ARG(trainer->gradients[i + 1]),
                 ARG(count), ARG(stage->parts));
        launch(trainer, stage->gradient, parameter_count(&NETWORK[i]) / stage->lanes,
               stage->slices);
        if (i > 0) /* Nothing asks for the gradient of the picture itself. */
            launch(trainer, stage->backward, shape_size(NETWORK[i].in), count);
    }
}

/* `step` counts from 1. */
static void update(const Trainer *trainer, int step, cl_float rate) {
    cl_float2 unbias = {
        {(float)(1 / (1 - pow(MEAN_KEPT, step))), (float)(1 / (1 - pow(SQUARE_KEPT, step)))}};
    for (int i = 0; i < LAYERS; i++) {
        const Stage *stage = &trainer->stages[i];
        if (NETWORK[i].kind == POOL)
            continue;
        SET_ARGS(stage->update, ARG(stage->parts), ARG(stage->slices), ARG(rate), ARG(unbias),
                 ARG(stage->means), ARG(stage->parameters));
        launch(trainer, stage->update, parameter_count(&NETWORK[i]) / stage->lanes, 1);
    }
}

/* ---- Setting up ---- */

static cl_mem create_floats(const Trainer *trainer, size_t count, const float *values) {
    return create_buffer(trainer->device, CL_MEM_READ_WRITE, count * sizeof(float), values);
}

/* One source file, a program for each layer: its sizes are constants to the compiler. The running
 * means of unused weights fade into denormal numbers, which would slow a CPU down. */
static cl_program build_layer(Device device, const Layer *layer, size_t lanes) {
    Shape out = layer_output(layer);
    char *options = format_text(
        "-D SIDE=%d -D CHANNELS=%d -D OUT_SIDE=%d -D OUT_CHANNELS=%d -D WINDOW=%d -D PAD=%d "
        "-D RELU=%d -D LANES=%zu -D VECTOR=float%zu -D MEAN_KEPT=%gf -D SQUARE_KEPT=%gf "
        "-cl-denorms-are-zero -w",
        layer->in.width, layer->in.channels, out.width, out.channels, layer->window_x,
        layer_padding(layer, layer->window_x), layer->relu, lanes, lanes, MEAN_KEPT, SQUARE_KEPT);
    cl_program program = build_program(device, "kernels/training_layer.cl", options);
    free(options);
    return program;
}

static Stage create_stage(const Trainer *trainer, int i, const float *parameters) {
    const Layer *layer = &NETWORK[i];
    /* A CPU wants its vectors full; a GPU wants many work-items. Ten scores make five pairs. */
    bool wide = device_is(trainer->device.id, CL_DEVICE_TYPE_CPU) && i != FC2;
    Stage stage = {.lanes = wide ? 16 : 2, .slices = i < FC1 ? trainer->batch : 1};
    cl_program program = build_layer(trainer->device, layer, stage.lanes);
    cl_mem in = trainer->features[i], in_gradient = trainer->gradients[i];
    cl_mem out = trainer->features[i + 1], out_gradient = trainer->gradients[i + 1];

    if (layer->kind == POOL) {
        stage.forward = create_kernel(program, "pool_forward");
        stage.backward = create_kernel(program, "pool_backward");
        SET_ARGS(stage.forward, ARG(in), ARG(out));
        SET_ARGS(stage.backward, ARG(in), ARG(out), ARG(out_gradient), ARG(in_gradient));
    } else {
        size_t count = parameter_count(layer);
        float *zeros = allocate(2 * count, sizeof *zeros);
        stage.parameters = create_floats(trainer, count, parameters);
        stage.parts = create_floats(trainer, stage.slices * count, NULL);
        stage.means = create_floats(trainer, 2 * count, zeros);
        free(zeros);
        stage.forward = create_kernel(program, "conv_forward");
        stage.backward = create_kernel(program, "conv_backward");
        stage.gradient = create_kernel(program, "conv_gradient");
        stage.update = create_kernel(program, "conv_update");
        SET_ARGS(stage.forward, ARG(in), ARG(stage.parameters), ARG(out));
        SET_ARGS(stage.backward, ARG(in), ARG(stage.parameters), ARG(out_gradient),
                 ARG(in_gradient));
    }
    CHECK(clReleaseProgram(program));
    return stage;
}

static Trainer create_trainer(Device device, const Model *model, Dataset all, int batch) {
    Trainer trainer = {device, .batch = batch};
    trainer.pictures = create_floats(&trainer, (size_t)all.count * DIGIT_PIXELS, all.pictures);
    trainer.picks = create_buffer(device, CL_MEM_READ_ONLY, batch * sizeof(Pick), NULL);
    trainer.losses = create_floats(&trainer, batch, NULL);
    for (int i = 0; i <= LAYERS; i++) {
        size_t count = batch * (i < LAYERS ? shape_size(NETWORK[i].in) : CLASSES);
        trainer.features[i] = create_floats(&trainer, count, NULL);
        trainer.gradients[i] = create_floats(&trainer, count, NULL);
    }
    for (int i = 0; i < LAYERS; i++)
        trainer.stages[i] = create_stage(&trainer, i, model->weights[i]);

    cl_program program = build_program(device, "kernels/training_batch.cl", "");
    trainer.augment = create_kernel(program, "augment");
    trainer.loss = create_kernel(program, "softmax_loss");
    CHECK(clReleaseProgram(program));
    SET_ARGS(trainer.augment, ARG(trainer.pictures), ARG(trainer.picks), ARG(trainer.features[0]));
    return trainer;
}

static void release_trainer(const Trainer *trainer) {
    for (int i = 0; i < LAYERS; i++) {
        const Stage *stage = &trainer->stages[i];
        CHECK(clReleaseKernel(stage->forward));
        CHECK(clReleaseKernel(stage->backward));
        if (NETWORK[i].kind == POOL)
            continue;
        CHECK(clReleaseKernel(stage->gradient));
        CHECK(clReleaseKernel(stage->update));
        CHECK(clReleaseMemObject(stage->parameters));
        CHECK(clReleaseMemObject(stage->parts));
        CHECK(clReleaseMemObject(stage->means));
    }
    for (int i = 0; i <= LAYERS; i++) {
        CHECK(clReleaseMemObject(trainer->features[i]));
        CHECK(clReleaseMemObject(trainer->gradients[i]));
    }
    CHECK(clReleaseKernel(trainer->augment));
    CHECK(clReleaseKernel(trainer->loss));
    CHECK(clReleaseMemObject(trainer->pictures));
    CHECK(clReleaseMemObject(trainer->picks));
    CHECK(clReleaseMemObject(trainer->losses));
}

/* ---- The whole training ---- */

/* A wrong gradient still lowers the loss, only less, so it has to be looked for. */
static Comparison test_gradients(const Trainer *trainer, Model *model, Dataset all,
                                 Random *random) {
    Pick picks[CHECKED_PICTURES];
    int count = min_int(CHECKED_PICTURES, trainer->batch);
    pick_in_order(picks, all, 0, count);
    forward(trainer, picks, count);
    backward(trainer, count);

    Model gradients = new_model();
    for (int i = 0; i < LAYERS; i++) {
        if (NETWORK[i].kind == POOL)
            continue;
        size_t size = parameter_count(&NETWORK[i]), total = size * trainer->stages[i].slices;
        float *parts = allocate(total, sizeof *parts);
        read_floats(trainer, trainer->stages[i].parts, total, parts);
        for (size_t n = 0; n < total; n++)
            gradients.weights[i][n % size] += parts[n];
        free(parts);
    }
    Comparison tally = check_gradients(model, &gradients, slice_dataset(all, 0, count), random);
    free_model(&gradients);
    return tally;
}

static int count_right(const Trainer *trainer, Dataset all, int first, int total) {
    static Pick picks[MAX_BATCH];
    static float scores[MAX_BATCH][CLASSES];
    int right = 0;
    for (int done = 0; done < total; done += trainer->batch) {
        int count = min_int(trainer->batch, total - done);
        pick_in_order(picks, all, first + done, count);
        forward(trainer, picks, count);
        read_floats(trainer, trainer->features[LAYERS], (size_t)count * CLASSES, scores[0]);
        for (int i = 0; i < count; i++)
            right += best_class(scores[i]) == picks[i].label;
    }
    return right;
}

/* The mean loss of each step so far. */
typedef struct {
    float *losses;
    int steps, planned_steps;
} History;

/* Returns the epoch's mean loss. */
static double train_epoch(const Trainer *trainer, const Pick *picks, int total, History *history) {
    double epoch_loss = 0;
    for (int done = 0; done < total; done += trainer->batch) {
        show_progress("training", done, total);
        int count = min_int(trainer->batch, total - done), step = history->steps++;
        forward(trainer, picks + done, count);
        backward(trainer, count);
        update(trainer, step + 1, learning_rate((step + 0.5) / history->planned_steps));

        float losses[MAX_BATCH], sum = 0;
        read_floats(trainer, trainer->losses, count, losses);
        for (int i = 0; i < count; i++)
            sum += losses[i];
        if (!isfinite(sum))
            fail(STATUS_FAILED, "The loss is %f at step %d. No weights were written.", sum,
                 step + 1);
        history->losses[step] = sum / (float)count;
        epoch_loss += sum;
    }
    show_progress("training", total, total);
    return epoch_loss / total;
}

typedef struct {
    const char *mnist, *out, *chart;
    int epochs, seed, batch, limit, drawn, bend_percent;
} Settings;

/* Leaves in `best` the weights of the epoch that read the held-out pictures best. The test
 * pictures have no say in that. */
static void train(const Trainer *trainer, const TrainingData *data, Settings settings,
                  Random *random, Model *best) {
    int steps = (data->training + trainer->batch - 1) / trainer->batch * settings.epochs;
    History history = {allocate(steps, sizeof(float)), 0, steps};
    Pick *picks = allocate(data->training, sizeof *picks);
    for (int epoch = 1, most_right = 0; epoch <= settings.epochs; epoch++) {
        double start = now_ms();
        pick_epoch(picks, data, (float)settings.bend_percent / 100, random);
        double loss = train_epoch(trainer, picks, data->training, &history);
        double seconds = (now_ms() - start) / 1000;
        int right = count_right(trainer, data->all, data->training, data->validation);
        printf("epoch %d: loss %.4f, validation %d/%d, %.1f s%s\n", epoch, loss, right,
               data->validation, seconds, right >= most_right ? ", the best so far" : "");
        fflush(stdout);
        most_right = max_int(most_right, right);
        for (int i = 0; i < LAYERS && right == most_right; i++)
            if (NETWORK[i].kind == CONV)
                read_floats(trainer, trainer->stages[i].parameters, parameter_count(&NETWORK[i]),
                            best->weights[i]);
    }
    if (settings.out) {
        save_model(settings.out, best);
        printf("wrote: %s\n", settings.out);
    }
    printf("loss, from the first step to the last:\n");
    print_curve(history.losses, steps);
    if (settings.chart)
        save_curve(settings.chart, "Training loss", history.losses, steps, "epochs",
                   settings.epochs);
    free(picks);
    free(history.losses);
}

static void print_test_score(const Trainer *trainer, const Model *model, const TrainingData *data) {
    for (int i = 0; i < LAYERS; i++)
        if (NETWORK[i].kind == CONV)
            CHECK(clEnqueueWriteBuffer(trainer->device.queue, trainer->stages[i].parameters,
                                       CL_TRUE, 0, parameter_count(&NETWORK[i]) * sizeof(float),
                                       model->weights[i], 0, NULL, NULL));
    int right = count_right(trainer, data->all, data->training + data->validation, data->test);
    printf("accuracy: %d/%d\n", right, data->test);
}

int main(int argc, char **argv) {
    Settings settings = {.epochs = 2, .seed = 1, .batch = 64, .bend_percent = 100};
    const Option options[] = {
        {"mnist", "DIR", "the four IDX files (default: generated digits)", .text = &settings.mnist},
        {"out", "DIR", "where the weights go (default: nowhere)", .text = &settings.out},
        {"epochs", "N", "passes over the pictures (default 2)", .number = &settings.epochs,
         .least = 1, .most = 1000},
        {"seed", "N", "decides every random choice (default 1)", .number = &settings.seed,
         .most = INT_MAX},
        {"batch", "N", "pictures in a step (default 64)", .number = &settings.batch, .least = 1,
         .most = MAX_BATCH},
        {"limit", "N", "use only N pictures", .number = &settings.limit, .least = 2,
         .most = 1000000},
        {"drawn", "N", "add N generated digits to learn from", .number = &settings.drawn,
         .most = 500000},
        {"augment", "PERCENT", "how much pictures are bent (default 100)",
         .number = &settings.bend_percent, .most = 300},
        {"chart", "FILE.svg", "write the loss curve", .text = &settings.chart},
        {0},
    };
    Step step = {"19_training", .summary = "Trains the recogniser by back-propagation."};
    Arguments arguments = parse_options(argc, argv, step, options);
    Device device = open_device(arguments.device);

    Random random = {settings.seed};
    TrainingData data = load_training_data(settings.mnist, settings.limit, settings.drawn, &random);
    printf("pictures: %d to learn from, %d for validation, %d for the test\n", data.training,
           data.validation, data.test);
    if (settings.out)
        make_folder(settings.out); /* A bad folder is better found now than after the training. */
    Model model = random_model(&random);
    Trainer trainer = create_trainer(device, &model, data.all, settings.batch);

    Comparison tally = test_gradients(&trainer, &model, data.all, &random);
    if (tally.wrong == 0) {
        train(&trainer, &data, settings, &random, &model);
        print_test_score(&trainer, &model, &data);
    }
    release_trainer(&trainer);
    free_model(&model);
    free_dataset(&data.all);
    close_device(device);
    return report_check(tally);
}

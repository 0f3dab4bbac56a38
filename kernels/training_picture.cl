/* One work-group takes one picture forwards through the network, and its gradients back. A gradient
 * says how fast the loss rises with a value. The host defines:
 *
 *   GROUP                                 the work-items in a group: 1 on a CPU, many on a GPU
 *   LANES, VECTOR                         how many channels a job takes at once, 16 or 4, and their
 * type CONV1_AT, CONV2_AT, FC2_AT, FC1_AT    where each layer's parameters start, in this order
 *   WORKSPACE_BYTES                       the room that it has made for a Workspace
 *
 * A layer's parameters are a row of weights for each input in its window, then a row of biases. */

#define INLINE static inline __attribute__((always_inline)) /* So that sizes become constants. */

/* The group shares out jobs that do not depend on each other. They talk through global memory, and
 * a barrier stands between the jobs that write a value and those that read it. */
#define EACH(job, count) for (uint job = get_local_id(0); job < (count); job += GROUP)
#define WAIT() barrier(CLK_GLOBAL_MEM_FENCE)

#define FEATURES (7 * 7 * 32)
#define HIDDEN 128
#define CLASSES 10

/* A long sum would keep one work-item busy and the rest idle, so it is cut into slices. */
#define FC1_SLICES 56
#define BACK_SLICES (16 / LANES)
#define CONV1_SLICES 14
#define CONV2_SLICES 2

/* A 3x3 Conv from [side + 2][side + 2][channels], which has a border of zeros, to so many vectors
 * of channels at side x side positions. */
typedef struct {
    int side, channels, vectors;
} Conv;

#define CONV1 ((Conv){28, 1, 16 / LANES})
#define CONV2 ((Conv){14, 16, 32 / LANES})
#define CONV2_BACKWARDS ((Conv){14, 32, 16 / LANES})

/* What a picture needs on its way. It starts as zeros, and no border is ever written. */
typedef struct {
    VECTOR pooled1[16 * 16 * 16 / LANES];
    VECTOR winners1[14 * 14 * 16 / LANES], winners2[FEATURES / LANES];
    VECTOR gradient1[30 * 30 * 16 / LANES], gradient2[16 * 16 * 32 / LANES]; /* Of a Conv's sums. */
    VECTOR turned[9 * 32 * 16 / LANES];
    VECTOR slices[(CONV1_SLICES * 10 * 16 + CONV2_SLICES * 145 * 32) / LANES]; /* Largest use. */
    VECTOR hidden[HIDDEN / LANES];
    float score_gradient[CLASSES];
} Workspace;

typedef char workspace_must_fit[sizeof(Workspace) <= WORKSPACE_BYTES ? 1 : -1];

INLINE float add_lanes(VECTOR vector) {
#if LANES == 16
    float4 four = vector.s0123 + vector.s4567 + vector.s89ab + vector.scdef;
#else
    float4 four = vector;
#endif
    return (four.x + four.z) + (four.y + four.w);
}

INLINE __global float *floats(__global VECTOR *vectors) {
    return (__global float *)vectors;
}

/* Where vector v of position (x, y) lies, if side x side positions have a border around them. */
INLINE int place(int side, int border, int vectors, int x, int y, int v) {
    return ((y + border) * (side + 2 * border) + x + border) * vectors + v;
}

INLINE VECTOR add_slices(__global const VECTOR *first, int slices, int floats_apart) {
    VECTOR sum = 0.0f;
#pragma unroll
    for (int slice = 0; slice < slices; slice++)
        sum += first[slice * floats_apart / LANES];
    return sum;
}

/* ---- Forwards ---- */

/* Adds four channels of one position, which a GPU fetches in one load, or conv1's only one. */
INLINE VECTOR add_channels(Conv conv, VECTOR sum, __global const float *in,
                           __global const VECTOR *weights) {
    if (conv.channels == 1)
        return sum + *in * *weights;
    float4 four = *(__global const float4 *)in;
    return sum + four.x * weights[0] + four.y * weights[conv.vectors] +
           four.z * weights[2 * conv.vectors] + four.w * weights[3 * conv.vectors];
}

/* Adds vector v of a Conv to four sums: those of the 2x2 positions from (x, y) on. */
INLINE void convolve(Conv conv, __global const float *in, __global const VECTOR *weights, int x,
                     int y, int v, VECTOR sums[4]) {
    int right = conv.channels, down = (conv.side + 2) * conv.channels;
    for (int j = 0; j < 3; j++) {
#pragma unroll 12
        for (int k = 0; k < 3 * conv.channels; k += conv.channels == 1 ? 1 : 4) {
            __global const float *values = in + (y + j) * down + x * right + k;
            __global const VECTOR *row = weights + (j * 3 * conv.channels + k) * conv.vectors + v;
            sums[0] = add_channels(conv, sums[0], values, row);
            sums[1] = add_channels(conv, sums[1], values + right, row);
            sums[2] = add_channels(conv, sums[2], values + down, row);
            sums[3] = add_channels(conv, sums[3], values + down + right, row);
        }
    }
}

/* A Conv, a ReLU and a 2x2 max pool. For the way back it notes which of the four sums won: of equal
 * ones the first, and -1 if none was above 0. */
INLINE void conv_pool(Conv conv, __global const float *in, __global const VECTOR *parameters,
                      __global VECTOR *out, int out_border, __global VECTOR *winners) {
    int side = conv.side / 2;
    EACH(job, side * side * conv.vectors) {
        int v = job % conv.vectors, x = job / conv.vectors % side, y = job / conv.vectors / side;
        VECTOR bias = parameters[9 * conv.channels * conv.vectors + v];
        VECTOR sums[4] = {bias, bias, bias, bias}, greatest = 0.0f, winner = -1.0f;
        convolve(conv, in, parameters, 2 * x, 2 * y, v, sums);
#pragma unroll
        for (int k = 0; k < 4; k++) {
            winner = sums[k] > greatest ? (float)k : winner;
            greatest = sums[k] > greatest ? sums[k] : greatest;
        }
        out[place(side, out_border, conv.vectors, x, y, v)] = greatest;
        winners[job] = winner;
    }
}

/* A job adds up one slice of the features for four vectors of hidden values. The time goes into
 * fetching the weights, so it skips those of the many features that are 0. */
INLINE void fc1_forward(__global const float *features, __global const VECTOR *fc1,
                        __global Workspace *work) {
    const int vectors = HIDDEN / LANES, apart = vectors / 4, length = FEATURES / FC1_SLICES;
    EACH(job, FC1_SLICES * apart) {
        int v = job % apart, slice = job / apart;
        VECTOR sums[4] = {(VECTOR)(0.0f)};
        for (int k = slice * length; k < (slice + 1) * length; k++) {
            if (features[k] == 0.0f)
                continue;
#pragma unroll
            for (int n = 0; n < 4; n++)
                sums[n] += features[k] * fc1[k * vectors + n * apart + v];
        }
#pragma unroll
        for (int n = 0; n < 4; n++)
            work->slices[slice * vectors + n * apart + v] = sums[n];
    }
    WAIT();
    EACH(v, vectors) {
        VECTOR sum = fc1[FEATURES * vectors + v] + add_slices(work->slices + v, FC1_SLICES, HIDDEN);
        work->hidden[v] = sum < 0.0f ? 0.0f : sum;
    }
}

INLINE void forward(__global const float *picture, __global const VECTOR *parameters,
                    __global Workspace *work, __global VECTOR *features, __global float *scores) {
    conv_pool(CONV1, picture, parameters + CONV1_AT / LANES, work->pooled1, 1, work->winners1);
    WAIT();
    conv_pool(CONV2, floats(work->pooled1), parameters + CONV2_AT / LANES, features, 0,
              work->winners2);
    WAIT();
    fc1_forward(floats(features), parameters + FC1_AT / LANES, work);
    WAIT();
    __global const float *fc2 = (__global const float *)parameters + FC2_AT;
    EACH(digit, CLASSES) {
        float sum = fc2[HIDDEN * CLASSES + digit];
#pragma unroll 32
        for (int k = 0; k < HIDDEN; k++)
            sum += floats(work->hidden)[k] * fc2[k * CLASSES + digit];
        scores[digit] = sum;
    }
}

/* ---- Backwards ---- */

/* The softmax turns scores into probabilities, and the loss is minus the logarithm of the right
 * class's. Its gradient is then just each probability less what it should have been. A picture has
 * only its share in the batch's mean loss. */
INLINE void softmax_loss(__global const float *scores, int label, __global float *gradient,
                         __global float *loss) {
    EACH(digit, CLASSES) {
        float greatest = scores[0], sum = 0.0f; /* Taking off the greatest keeps exp finite. */
        for (int other = 1; other < CLASSES; other++)
            greatest = fmax(greatest, scores[other]);
        for (int other = 0; other < CLASSES; other++)
            sum += exp(scores[other] - greatest);
        float probability = exp(scores[digit] - greatest) / sum;
        gradient[digit] = (probability - (digit == label)) / get_num_groups(0);
        if (digit == label)
            *loss = log(sum) + greatest - scores[label];
    }
}

/* Each term of a layer is out += in * weight. So the weight's gradient is `in` times the gradient
 * of `out`, and the input's gains `weight` times it, unless the ReLU before it was shut. */
INLINE void fc2_backward(__global const float *fc2, __global Workspace *work,
                         __global float *fc2_gradient, __global float *hidden_gradient) {
    EACH(job, (HIDDEN + 1) * CLASSES) {
        float in =
            job < HIDDEN * CLASSES ? floats(work->hidden)[job / CLASSES] : 1.0f; /* 1 for a bias. */
        fc2_gradient[job] = in * work->score_gradient[job % CLASSES];
    }
    EACH(k, HIDDEN) {
        float sum = 0.0f;
        for (int digit = 0; digit < CLASSES; digit++)
            sum += fc2[k * CLASSES + digit] * work->score_gradient[digit];
        hidden_gradient[k] = floats(work->hidden)[k] > 0.0f ? sum : 0.0f;
    }
}

/* A pool passed on one of four sums, so only that one gets the gradient. (x, y) is the first. */
INLINE void unpool(Conv conv, VECTOR gradient, VECTOR winner, int x, int y, int v,
                   __global VECTOR *out) {
#pragma unroll
    for (int k = 0; k < 4; k++)
        out[place(conv.side, 1, conv.vectors, x + k % 2, y + k / 2, v)] =
            winner == (float)k ? gradient : 0.0f;
}

/* A feature's gradient is its row of weights times the hidden gradients. Neighbouring jobs read
 * neighbouring vectors of the row, and a feature that is 0 needs none. */
INLINE void fc1_backward(__global const float *features, __global const VECTOR *fc1,
                         __global const VECTOR *hidden_gradient, __global Workspace *work) {
    EACH(job, FEATURES * BACK_SLICES) {
        int k = job / BACK_SLICES, slice = job % BACK_SLICES;
        VECTOR sum = 0.0f;
        if (features[k] > 0.0f) {
#pragma unroll
            for (int v = 0; v < HIDDEN / LANES; v += BACK_SLICES)
                sum += fc1[k * HIDDEN / LANES + v + slice] * hidden_gradient[v + slice];
        }
        floats(work->slices)[slice * FEATURES + k] = add_lanes(sum);
    }
    WAIT();
    EACH(job, FEATURES / LANES) {
        VECTOR sum = add_slices(work->slices + job, BACK_SLICES, FEATURES);
        int v = job % CONV2.vectors, x = job / CONV2.vectors % 7, y = job / CONV2.vectors / 7;
        unpool(CONV2, sum, work->winners2[job], 2 * x, 2 * y, v, work->gradient2);
    }
}

/* The way back through a Conv is a Conv too. Its filter is turned by half a circle, and its input
 * and output channels change places. */
INLINE void conv2_backward(__global const float *weights, __global Workspace *work) {
    EACH(job, 9 * 32 * 16) {
        int in = job % 16, out = job / 16 % 32, tap = job / 16 / 32;
        floats(work->turned)[job] = weights[((8 - tap) * 16 + in) * 32 + out];
    }
    WAIT();
    EACH(job, 7 * 7 * CONV1.vectors) {
        int v = job % CONV1.vectors, x = job / CONV1.vectors % 7, y = job / CONV1.vectors / 7;
        VECTOR sums[4] = {(VECTOR)(0.0f)};
        convolve(CONV2_BACKWARDS, floats(work->gradient2), work->turned, 2 * x, 2 * y, v, sums);
#pragma unroll
        for (int k = 0; k < 4; k++) {
            int column = 2 * x + k % 2, row = 2 * y + k / 2;
            VECTOR winner = work->winners1[place(14, 0, CONV1.vectors, column, row, v)];
            unpool(CONV1, sums[k], winner, 2 * column, 2 * row, v, work->gradient1);
        }
    }
}

/* A Conv's weight was used at every position, so its gradient is a sum over them. A job takes one
 * slice of the rows, and the three vectors of weights in row j of the filter for input channel c.
 * out is [slice][the layer's parameters]. */
INLINE void conv_gradient(Conv conv, __global const float *in, __global const VECTOR *gradient,
                          int slices, __global VECTOR *out) {
    int jobs = 3 * conv.channels * conv.vectors, rows = conv.side / slices;
    EACH(job, slices * jobs) {
        int v = job % conv.vectors, c = job / conv.vectors % conv.channels;
        int j = job / conv.vectors / conv.channels % 3, slice = job / jobs;
        VECTOR sums[3] = {(VECTOR)(0.0f)}, bias = 0.0f;
        for (int y = slice * rows; y < (slice + 1) * rows; y++) {
            __global const float *values = in + (y + j) * (conv.side + 2) * conv.channels + c;
            __global const VECTOR *gradients =
                gradient + place(conv.side, 1, conv.vectors, 0, y, v);
#pragma unroll 7
            for (int x = 0; x < conv.side; x++) {
                VECTOR here = gradients[x * conv.vectors];
                sums[0] += values[x * conv.channels] * here;
                sums[1] += values[(x + 1) * conv.channels] * here;
                sums[2] += values[(x + 2) * conv.channels] * here;
                bias += here;
            }
        }
        __global VECTOR *mine = out + slice * (3 * jobs + conv.vectors) + v;
#pragma unroll
        for (int i = 0; i < 3; i++)
            mine[((j * 3 + i) * conv.channels + c) * conv.vectors] = sums[i];
        if (j == 0 && c == 0)
            mine[3 * jobs] = bias;
    }
}

INLINE void conv_gradients(__global const float *picture, __global Workspace *work,
                           __global VECTOR *gradients) {
    const int size1 = CONV2_AT - CONV1_AT, size2 = FC2_AT - CONV2_AT;
    __global VECTOR *slices1 = work->slices, *slices2 = slices1 + CONV1_SLICES * size1 / LANES;
    conv_gradient(CONV1, picture, work->gradient1, CONV1_SLICES, slices1);
    conv_gradient(CONV2, floats(work->pooled1), work->gradient2, CONV2_SLICES, slices2);
    WAIT();
    EACH(v, size1 / LANES) {
        gradients[CONV1_AT / LANES + v] = add_slices(slices1 + v, CONV1_SLICES, size1);
    }
    EACH(v, size2 / LANES) {
        gradients[CONV2_AT / LANES + v] = add_slices(slices2 + v, CONV2_SLICES, size2);
    }
}

/* ---- The kernels. Group g takes picture first + g of the prepared ones. ----
 *
 *   pictures  [prepared][30][30]      labels, losses    [prepared]
 *   scores    [prepared][CLASSES]     work              [group]
 *   features  [group][FEATURES]       hidden_gradients  [group][HIDDEN]
 *   gradients [group][FC1_AT], of all parameters but fc1's, which training_update.cl finds */

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
recognise(int first, __global const float *pictures, __global const VECTOR *parameters,
          __global Workspace *work, __global VECTOR *features, __global float *scores) {
    int group = get_group_id(0), picture = first + group;
    forward(pictures + picture * 30 * 30, parameters, work + group,
            features + group * FEATURES / LANES, scores + picture * CLASSES);
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
learn(int first, __global const float *pictures, __global const VECTOR *parameters,
      __global Workspace *work, __global VECTOR *features, __global float *scores,
      __global const int *labels, __global float *losses, __global VECTOR *hidden_gradients,
      __global VECTOR *gradients) {
    int group = get_group_id(0), picture = first + group;
    pictures += picture * 30 * 30;
    scores += picture * CLASSES;
    work += group;
    features += group * FEATURES / LANES;
    hidden_gradients += group * HIDDEN / LANES;
    gradients += group * FC1_AT / LANES;
    __global const float *weights = (__global const float *)parameters;

    forward(pictures, parameters, work, features, scores);
    WAIT();
    softmax_loss(scores, labels[picture], work->score_gradient, &losses[picture]);
    WAIT();
    fc2_backward(weights + FC2_AT, work, floats(gradients) + FC2_AT, floats(hidden_gradients));
    WAIT();
    fc1_backward(floats(features), parameters + FC1_AT / LANES, hidden_gradients, work);
    conv2_backward(weights + CONV2_AT, work); /* It has a WAIT() of its own inside. */
    WAIT();
    conv_gradients(pictures, work, gradients);
}

/* convolution.cl and the last rung of fast_convolution.cl, in CUDA, with their host code. nvcc
 * compiles this file with the program, so an edit here needs a rebuild. */
#include "convolution_cuda.h"

#include <stdio.h>
#include <stdlib.h>

/* Constant memory is a global variable here, not an argument. */
__constant__ float filter[CUDA_MAX_FILTER_WIDTH * CUDA_MAX_FILTER_WIDTH];

/* One thread computes one pixel. in and out are [height][width]. */
__global__ void naive(const float *in, float *out, int width, int height, int filter_width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    int radius = filter_width / 2;
    float sum = 0.0f;
    for (int j = 0; j < filter_width; j++) {
        for (int i = 0; i < filter_width; i++) {
            int column = x + i - radius;
            int row = y + j - radius;
            if (column >= 0 && column < width && row >= 0 && row < height)
                sum += in[row * width + column] * filter[j * filter_width + i];
        }
    }
    out[y * width + x] = sum;
}

/* Four pixels from a column that is a multiple of 4; one float4 if the picture's width is one too.
 */
template <bool ALIGNED>
__device__ void load_four(const float *in, int width, int height, int x, int y, float *four) {
    bool in_rows = y >= 0 && y < height;
    if (ALIGNED) {
        float4 values =
            in_rows && x >= 0 && x < width ? *(const float4 *)&in[y * width + x] : float4{};
        four[0] = values.x, four[1] = values.y, four[2] = values.z, four[3] = values.w;
    } else {
        for (int lane = 0; lane < 4; lane++)
            four[lane] =
                in_rows && x + lane >= 0 && x + lane < width ? in[y * width + x + lane] : 0.0f;
    }
}

/* One thread computes 4 x ROWS pixels. What OpenCL gets by -D at run time is a template here. */
template <int WIDTH, bool ALIGNED>
__global__ void tuned(const float *in, float *out, int width, int height) {
    const int ROWS = CUDA_TUNED_ROWS, RADIUS = WIDTH / 2, MARGIN = (RADIUS + 3) / 4 * 4;
    int x = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    int y = (blockIdx.y * blockDim.y + threadIdx.y) * ROWS;
    if (x >= width || y >= height)
        return;

    float sums[ROWS][4] = {};
#pragma unroll
    for (int r = 0; r < ROWS + WIDTH - 1; r++) {
        float line[MARGIN + 4 + MARGIN];
#pragma unroll
        for (int n = 0; n < MARGIN + 4 + MARGIN; n += 4)
            load_four<ALIGNED>(in, width, height, x - MARGIN + n, y + r - RADIUS, &line[n]);
#pragma unroll
        for (int i = 0; i < WIDTH; i++)
#pragma unroll
            for (int k = 0; k < ROWS * 4; k++) {
                int row = k / 4, lane = k % 4;
                if (r - row >= 0 && r - row < WIDTH)
                    sums[row][lane] +=
                        line[MARGIN - RADIUS + lane + i] * filter[(r - row) * WIDTH + i];
            }
    }
#pragma unroll
    for (int row = 0; row < ROWS && y + row < height; row++) {
        float *target = &out[(y + row) * width + x];
        if (ALIGNED)
            *(float4 *)target = make_float4(sums[row][0], sums[row][1], sums[row][2], sums[row][3]);
#pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (!ALIGNED && x + lane < width)
                target[lane] = sums[row][lane];
    }
}

/* ---- The host. There is no platform, context, queue or program to create. ---- */

#define CUDA_CHECK(call) check((call), #call, __LINE__)

static void check(cudaError_t status, const char *call, int line) {
    if (status == cudaSuccess)
        return;
    fprintf(stderr, "kernels/convolution.cu:%d: %s failed: %s\n  %s\n", line, call,
            cudaGetErrorName(status), cudaGetErrorString(status));
    exit(1);
}

const char *cuda_select(int pci_bus) {
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess)
        return cudaGetErrorString(status);
    for (int device = 0; device < count; device++) {
        int bus;
        CUDA_CHECK(cudaDeviceGetAttribute(&bus, cudaDevAttrPciBusId, device));
        if (bus != pci_bus)
            continue;
        CUDA_CHECK(cudaSetDevice(device));
        cudaFuncAttributes attributes; /* Fails if this nvcc made no code that the GPU can run. */
        status = cudaFuncGetAttributes(&attributes, naive);
        return status == cudaSuccess ? NULL : cudaGetErrorString(status);
    }
    return "CUDA does not list the GPU that OpenCL uses";
}

CudaPicture cuda_create(int width, int height, const float *weights, int filter_width) {
    CudaPicture picture = {NULL, NULL, width, height, filter_width, sizeof(float) * width * height};
    CUDA_CHECK(cudaMalloc(&picture.in, picture.bytes));
    CUDA_CHECK(cudaMalloc(&picture.out, picture.bytes));
    CUDA_CHECK(cudaMemcpyToSymbol(filter, weights, sizeof(float) * filter_width * filter_width));
    return picture;
}

void cuda_write(CudaPicture picture, const float *pixels) {
    CUDA_CHECK(cudaMemcpy(picture.in, pixels, picture.bytes, cudaMemcpyHostToDevice));
}

void cuda_read(CudaPicture picture, float *pixels) {
    CUDA_CHECK(cudaMemcpy(pixels, picture.out, picture.bytes, cudaMemcpyDeviceToHost));
}

void cuda_spoil(CudaPicture picture) {
    CUDA_CHECK(cudaMemset(picture.out, 0xFF, picture.bytes));
}

typedef void Tuned(const float *in, float *out, int width, int height);

template <bool ALIGNED> static Tuned *tuned_for(int filter_width) {
    Tuned *const by_radius[] = {tuned<1, ALIGNED>, tuned<3, ALIGNED>, tuned<5, ALIGNED>,
                                tuned<7, ALIGNED>, tuned<9, ALIGNED>};
    return by_radius[filter_width / 2];
}

/* CUDA's grid counts blocks, where OpenCL's global size counts work-items. */
void cuda_launch(CudaPicture picture, bool is_tuned, const size_t global[2],
                 const size_t local[2]) {
    dim3 block(local[0], local[1]), grid(global[0] / local[0], global[1] / local[1]);
    if (is_tuned) {
        Tuned *kernel =
            (picture.width % 4 ? tuned_for<false> : tuned_for<true>)(picture.filter_width);
        kernel<<<grid, block>>>(picture.in, picture.out, picture.width, picture.height);
    } else {
        naive<<<grid, block>>>(picture.in, picture.out, picture.width, picture.height,
                               picture.filter_width);
    }
    CUDA_CHECK(cudaGetLastError());
}

void cuda_finish(void) {
    CUDA_CHECK(cudaDeviceSynchronize());
}

void cuda_release(CudaPicture picture) {
    CUDA_CHECK(cudaFree(picture.out));
    CUDA_CHECK(cudaFree(picture.in));
}

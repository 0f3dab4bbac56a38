/** @file
 * What step 08, which is C, calls in convolution.cu, which is C++.
 */
#ifndef CONVOLUTION_CUDA_H
#define CONVOLUTION_CUDA_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Sizes that are fixed when the CUDA kernels are compiled. */
enum {
    CUDA_MAX_FILTER_WIDTH = 127,  /**< What fits in 64 KiB of constant memory. */
    CUDA_MAX_TUNED_WIDTH = 9,     /**< The widest filter that has a tuned kernel. */
    CUDA_MAX_BLOCKS_DOWN = 65535, /**< CUDA's limit on a grid's height. */
    CUDA_TUNED_ROWS = 6,          /**< Rows that a thread of it computes. */
};

/** A picture on the GPU. */
typedef struct {
    float *in;        /**< A device address: the host must not follow it. */
    float *out;       /**< Likewise. */
    int width;        /**< The picture's. */
    int height;       /**< The picture's. */
    int filter_width; /**< The filter's. */
    size_t bytes;     /**< The size of each of the two. */
} CudaPicture;

/** Makes the GPU on this PCI bus the current one. Returns NULL, or why it cannot. */
const char *cuda_select(int pci_bus);

/** Sets memory aside, and uploads the filter. */
CudaPicture cuda_create(int width, int height, const float *weights, int filter_width);

/** Uploads the input. */
void cuda_write(CudaPicture picture, const float *pixels);

/** Downloads the output, when it is ready. */
void cuda_read(CudaPicture picture, float *pixels);

/** Fills the output with NaN. */
void cuda_spoil(CudaPicture picture);

/** Starts a kernel, with sizes as OpenCL counts them, and does not wait. */
void cuda_launch(CudaPicture picture, bool is_tuned, const size_t global[2], const size_t local[2]);

/** Waits for all that was started. */
void cuda_finish(void);

/** Releases the memory. */
void cuda_release(CudaPicture picture);

#ifdef __cplusplus
}
#endif

#endif

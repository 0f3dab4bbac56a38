/** @file
 * Work-group sizes: making a default fit a device, and saying why a chosen one does not.
 */
#ifndef WORK_GROUP_H
#define WORK_GROUP_H

#include "helper.h"

/** The smallest multiple of @p step that is at least @p value. */
size_t round_up(size_t value, size_t step);

/** The most work-items that a group of this kernel is sure to be allowed on this device. */
size_t group_limit(cl_kernel kernel, cl_device_id device);

/** Halves the longest side of @p local until the kernel can run in such groups. */
void fit_group(cl_kernel kernel, cl_device_id device, cl_uint dimensions, size_t *local);

/** The local size of a launch that has no wishes: NULL, which lets the runtime choose. PoCL 3
 * aborts when it must choose groups narrower than its vectors; there it is a single work-item. */
const size_t *any_group(cl_kernel kernel, cl_device_id device);

/** CHECK_STATUS() for a launch whose group size the user chose with `--local`. If that size is the
 * cause, it gives the limit and a size that fits, and ends the program with status 2.
 *
 * It asks afterwards, not before, since NVIDIA's driver reports a limit of 256 for kernels that it
 * runs in groups of 1,024. */
#define CHECK_LAUNCH(status, kernel, device, dimensions, global, local)                            \
    check_launch(status, kernel, device, dimensions, global, local, __FILE__, __LINE__)

/** What CHECK_LAUNCH() calls. */
void check_launch(cl_int status, cl_kernel kernel, cl_device_id device, cl_uint dimensions,
                  const size_t *global, const size_t *local, const char *file, int line);

/** Sizes as text, small enough to return by value. */
typedef struct {
    char text[64]; /**< Such as "16x16". */
} SizeText;

/** Words sizes as `--local` takes them. */
SizeText size_text(cl_uint dimensions, const size_t *sizes);

#endif

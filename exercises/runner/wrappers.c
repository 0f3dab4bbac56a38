/* The wrappers that trace.h puts in place of a host answer's OpenCL calls. Each makes the real
 * call and describes it to the recorder. */
#include "arguments.h"
#include "calls.h"
#include "device.h"
#include "fail.h"
#include "hash.h"
#include "probe.h"
#include "recorder.h"
#include "results.h"
#include "spec.h"
#include "trace.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The last three parameters of every command, and the arguments that pass them on. */
#define EVENTS cl_uint wait_count, const cl_event *waits, cl_event *event
#define PASS_EVENTS wait_count, waits, event

/* ---- Buffers ----
 *
 * A CPU works on the memory that CL_MEM_USE_HOST_PTR names, and so forgives a missing map. A GPU
 * works on a copy, which only a map and an unmap synchronise. The wrappers behave like the GPU. */

typedef struct {
    void *pointer;
    size_t offset, bytes;
    bool writes;
} Mapping;

static Mapping mappings[MAX_WAITS];
static int mapping_count;

static cl_mem_flags without_host_limits(cl_mem_flags flags) {
    return flags & ~(CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY);
}

cl_mem_flags trace_flags(cl_mem_flags flags) {
    return probing ? without_host_limits(flags) : flags;
}

static void *with_status(void *object, cl_int status, cl_int *destination) {
    if (destination)
        *destination = status;
    return object;
}

cl_mem traced_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                             cl_int *result) {
    cl_mem_flags origin = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR;
    bool borrows = (flags & origin) == CL_MEM_USE_HOST_PTR;
    if (borrows)
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, borrows || probing ? without_host_limits(flags) : flags,
                                   bytes, host, &status);
    note_memory((Memory){buffer, -1, 0, bytes, borrows ? host : NULL, host != NULL,
                         flags & CL_MEM_READ_ONLY});
    Call call = {.host_pointer = borrows, .bytes = bytes};
    note_object(&call, buffer);
    return with_status(buffer, end_call(&call, status, NULL), result);
}

cl_mem traced_clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *info, cl_int *result) {
    cl_int status;
    cl_mem buffer = clCreateSubBuffer(parent, without_host_limits(flags), type, info, &status);
    const cl_buffer_region *region = info;
    Memory whole = find_memory(parent);
    if (buffer)
        note_memory((Memory){buffer, whole.number, region->origin, region->size,
                             whole.host ? whole.host + region->origin : NULL, whole.is_filled,
                             whole.is_read_only});
    Call call = {0};
    note_object(&call, buffer);
    return with_status(buffer, end_call(&call, status, NULL), result);
}

void *traced_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                cl_map_flags flags, size_t offset, size_t bytes, EVENTS,
                                cl_int *result) {
    Call call = begin_call(CALL_READ, queue, blocking, wait_count, waits);
    touch(&call, buffer, offset, bytes, false);
    cl_int status;
    char *pointer = find_memory(buffer).host;
    if (pointer) {
        pointer += offset;
        status = clEnqueueReadBuffer(queue, buffer, blocking, offset, bytes, pointer, PASS_EVENTS);
    } else {
        pointer =
            clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, PASS_EVENTS, &status);
    }
    lock_recorder();
    if (status == CL_SUCCESS && mapping_count < MAX_WAITS)
        mappings[mapping_count++] = (Mapping){pointer, offset, bytes, flags != CL_MAP_READ};
    unlock_recorder();
    return with_status(status ? NULL : pointer, end_call(&call, status, event), result);
}

cl_int traced_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *pointer,
                                      EVENTS) {
    Mapping mapping = {0};
    lock_recorder();
    for (int i = mapping_count - 1; i >= 0 && !mapping.pointer; i--)
        if (mappings[i].pointer == pointer) {
            mapping = mappings[i];
            mappings[i] = mappings[--mapping_count];
        }
    unlock_recorder();
    Call call =
        begin_call(mapping.writes ? CALL_WRITE : CALL_COPY, queue, false, wait_count, waits);
    if (mapping.writes)
        touch(&call, memory, mapping.offset, mapping.bytes, true);
    cl_int status;
    if (!mapping.pointer || !find_memory(memory).host)
        status = clEnqueueUnmapMemObject(queue, memory, pointer, PASS_EVENTS);
    else if (mapping.writes)
        status = clEnqueueWriteBuffer(queue, memory, CL_FALSE, mapping.offset, mapping.bytes,
                                      pointer, PASS_EVENTS);
    else
        status = clEnqueueMarkerWithWaitList(queue, PASS_EVENTS);
    return end_call(&call, status, event);
}

/* ---- Transfers ---- */

enum { HASHED_BYTES = 64 }; /* Enough to tell two pieces of random data apart. */

static void describe_transfer(Call *call, cl_mem buffer, size_t offset, size_t bytes, bool writes) {
    touch(call, buffer, offset, bytes, writes);
    call->bytes = bytes;
    Memory memory = find_memory(buffer);
    if (memory.handle && offset + bytes > memory.bytes)
        snprintf(call->detail, sizeof call->detail,
                 "It asks for %zu bytes from byte %zu on, but the buffer has only %zu.", bytes,
                 offset, memory.bytes);
}

cl_int traced_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                   size_t offset, size_t bytes, const void *source, EVENTS) {
    Call call = begin_call(CALL_WRITE, queue, blocking, wait_count, waits);
    describe_transfer(&call, buffer, offset, bytes, true);
    call.host = (size_t)source;
    cl_int status =
        clEnqueueWriteBuffer(queue, buffer, blocking, offset, bytes, source, PASS_EVENTS);
    if (status == CL_SUCCESS)
        call.contents = hash_bytes(EMPTY_HASH, source, bytes < HASHED_BYTES ? bytes : HASHED_BYTES);
    if (end_call(&call, status, event) == CL_SUCCESS && !blocking)
        watch(source, bytes);
    return status;
}

cl_int traced_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                  size_t offset, size_t bytes, void *destination, EVENTS) {
    Call call = begin_call(CALL_READ, queue, blocking, wait_count, waits);
    describe_transfer(&call, buffer, offset, bytes, false);
    call.host = (size_t)destination;
    stop_watching(destination, bytes);
    return end_call(
        &call,
        clEnqueueReadBuffer(queue, buffer, blocking, offset, bytes, destination, PASS_EVENTS),
        event);
}

cl_int traced_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  size_t from_offset, size_t to_offset, size_t bytes, EVENTS) {
    Call call = begin_call(CALL_COPY, queue, false, wait_count, waits);
    touch(&call, from, from_offset, bytes, false);
    touch(&call, to, to_offset, bytes, true);
    return end_call(
        &call, clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, PASS_EVENTS),
        event);
}

cl_int traced_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                                  size_t pattern_bytes, size_t offset, size_t bytes, EVENTS) {
    Call call = begin_call(CALL_COPY, queue, false, wait_count, waits);
    touch(&call, buffer, offset, bytes, true);
    return end_call(
        &call,
        clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes, offset, bytes, PASS_EVENTS),
        event);
}

/* Of the following, only the place in the order is recorded, not the bytes that they touch. */
#define ORDERED(kind, blocking, real_call)                                                         \
    Call call = begin_call(kind, queue, blocking, wait_count, waits);                              \
    return end_call(&call, real_call, event)

#define RECTANGLE                                                                                  \
    const size_t *origin, const size_t *host_origin, const size_t *region, size_t row,             \
        size_t slice, size_t host_row, size_t host_slice
#define PASS_RECTANGLE origin, host_origin, region, row, slice, host_row, host_slice

cl_int traced_clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      RECTANGLE, void *host, EVENTS) {
    ORDERED(CALL_READ, blocking,
            clEnqueueReadBufferRect(queue, buffer, blocking, PASS_RECTANGLE, host, PASS_EVENTS));
}

cl_int traced_clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       RECTANGLE, const void *host, EVENTS) {
    ORDERED(CALL_WRITE, blocking,
            clEnqueueWriteBufferRect(queue, buffer, blocking, PASS_RECTANGLE, host, PASS_EVENTS));
}

cl_int traced_clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                 const size_t *origin, const size_t *region, size_t row,
                                 size_t slice, void *host, EVENTS) {
    ORDERED(
        CALL_READ, blocking,
        clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, host, PASS_EVENTS));
}

cl_int traced_clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                  const size_t *origin, const size_t *region, size_t row,
                                  size_t slice, const void *host, EVENTS) {
    ORDERED(
        CALL_WRITE, blocking,
        clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, host, PASS_EVENTS));
}

cl_int traced_clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *list,
                                         cl_mem_migration_flags flags, EVENTS) {
    ORDERED(CALL_COPY, false, clEnqueueMigrateMemObjects(queue, count, list, flags, PASS_EVENTS));
}

/* ---- Order ---- */

cl_int traced_clEnqueueMarkerWithWaitList(cl_command_queue queue, EVENTS) {
    ORDERED(CALL_MARKER, false, clEnqueueMarkerWithWaitList(queue, PASS_EVENTS));
}

cl_int traced_clEnqueueBarrierWithWaitList(cl_command_queue queue, EVENTS) {
    ORDERED(CALL_BARRIER, false, clEnqueueBarrierWithWaitList(queue, PASS_EVENTS));
}

cl_int traced_clEnqueueMarker(cl_command_queue queue, cl_event *event) {
    return traced_clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

cl_int traced_clEnqueueBarrier(cl_command_queue queue) {
    return traced_clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int traced_clFlush(cl_command_queue queue) {
    Call call = begin_call(CALL_FLUSH, queue, false, 0, NULL);
    return end_call(&call, clFlush(queue), NULL);
}

cl_int traced_clFinish(cl_command_queue queue) {
    Call call = begin_call(CALL_MARKER, queue, true, 0, NULL);
    return end_call(&call, clFinish(queue), NULL);
}

cl_int traced_clWaitForEvents(cl_uint count, const cl_event *events) {
    Call call = begin_call(CALL_WAIT, NULL, true, count, events);
    return end_call(&call, clWaitForEvents(count, events), NULL);
}

/* Asking until the answer is "complete" is a way to wait. */
cl_int traced_clGetEventInfo(cl_event event, cl_event_info what, size_t size, void *value,
                             size_t *size_result) {
    cl_int status = clGetEventInfo(event, what, size, value, size_result);
    if (status == CL_SUCCESS && what == CL_EVENT_COMMAND_EXECUTION_STATUS && value &&
        *(cl_int *)value == CL_COMPLETE)
        traced_clWaitForEvents(1, &event);
    return status;
}

/* A probe waits for every launch, so it cannot have commands held back by a user event. */
cl_event traced_clCreateUserEvent(cl_context context, cl_int *result) {
    cl_int status;
    cl_event event = clCreateUserEvent(context, &status);
    if (event && probing)
        clSetUserEventStatus(event, CL_COMPLETE);
    return with_status(event, end_call(&(Call){0}, status, &event), result);
}

cl_int traced_clSetUserEventStatus(cl_event event, cl_int state) {
    return trace_status(probing ? CL_SUCCESS : clSetUserEventStatus(event, state));
}

/* ---- Contexts ----
 *
 * A GPU's driver can need a large part of a second to create or release one. That time is not the
 * answer's, just as the time of a build is not. */

typedef void(CL_CALLBACK *ErrorCallback)(const char *, const void *, size_t, void *);

cl_context traced_clCreateContext(const cl_context_properties *properties, cl_uint count,
                                  const cl_device_id *devices, ErrorCallback notify, void *data,
                                  cl_int *status) {
    pause_clock(true);
    cl_context context = clCreateContext(properties, count, devices, notify, data, status);
    pause_clock(false);
    return trace_object(context);
}

cl_context traced_clCreateContextFromType(const cl_context_properties *properties,
                                          cl_device_type type, ErrorCallback notify, void *data,
                                          cl_int *status) {
    pause_clock(true);
    cl_context context = clCreateContextFromType(properties, type, notify, data, status);
    pause_clock(false);
    return trace_object(context);
}

cl_int traced_clReleaseContext(cl_context context) {
    trace_reference(context, -1);
    pause_clock(true);
    cl_int status = clReleaseContext(context);
    pause_clock(false);
    return trace_status(status);
}

/* ---- Kernels ---- */

cl_int traced_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                             void *data) {
    pause_clock(true);
    cl_int status = clBuildProgram(program, count, devices, options, notify, data);
    pause_clock(false);
    return trace_status(status);
}

cl_program traced_clCreateProgramWithBinary(cl_context context, cl_uint count,
                                            const cl_device_id *devices, const size_t *sizes,
                                            const unsigned char **binaries, cl_int *statuses,
                                            cl_int *result) {
    enum { SMALLEST_BINARY = 64 }; /* Every format's header is longer. */
    if (count > 0 && sizes && sizes[0] < SMALLEST_BINARY)
        doubt("wrong size of the binary",
              "It is given %zu bytes. Use the size that CL_PROGRAM_BINARY_SIZES gives. strlen() "
              "stops at the first zero byte, and sizeof gives the size of a pointer.",
              sizes[0]);
    cl_int status;
    cl_program program =
        clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, &status);
    Call call = {0};
    note_object(&call, program);
    return with_status(program, end_call(&call, status, NULL), result);
}

cl_kernel traced_clCreateKernel(cl_program program, const char *name, cl_int *result) {
    require_alive(program, "program");
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    Call call = {0};
    snprintf(call.kernel, sizeof call.kernel, "%s", name && !kernel ? name : "");
    note_object(&call, kernel);
    return with_status(kernel, end_call(&call, status, NULL), result);
}

/* Two ints, read as one size_t, give a number that no launch has. The launch would take hours. */
static void describe_sizes(Call *call, cl_uint dimensions, const size_t *global,
                           const size_t *local) {
    call->items = 1;
    for (cl_uint i = 0; global && i < dimensions && i < 3; i++) {
        call->dimensions = i + 1;
        call->global[i] = global[i];
        call->local[i] = local ? local[i] : 0;
        call->items *= global[i];
        uint64_t largest = global[i] > call->local[i] ? global[i] : call->local[i];
        if (largest > UINT32_MAX)
            refuse(helper_format_text("size is not a size_t at line %d", traced_line()),
                   "The launch was given %llu as its %s size in dimension %u. That happens when "
                   "the sizes are ints, or when there are fewer of them than dimensions. They "
                   "must be an array of size_t.",
                   (unsigned long long)largest, global[i] == largest ? "global" : "local", i);
    }
}

/* PoCL 3.1 aborts when it has to choose a local size and its limit is 1. */
static const size_t *usable_local_size(cl_command_queue queue, const size_t *local) {
    static const size_t ONES[3] = {1, 1, 1};
    cl_device_id device;
    if (local || clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL))
        return local;
    return helper_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE) == 1 ? ONES : NULL;
}

/* The ranges are those of an elementwise kernel; the checker ignores them for any other. */
cl_int traced_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, EVENTS) {
    Call call = begin_call(CALL_LAUNCH, queue, false, wait_count, waits);
    describe_sizes(&call, dimensions, global, local);
    require_alive(kernel, "kernel");
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof call.kernel, call.kernel, NULL);
    name_unset_argument(&call, kernel, count);

    if (probing) {
        lock_recorder();
        finish_queues();
    }
    for (cl_uint i = 0; i < count && i < MAX_ARGUMENTS; i++) {
        Memory memory = find_memory(bound_memory(kernel, i));
        if (!memory.handle)
            continue;
        size_t from = offset ? offset[0] * sizeof(float) : 0, bytes = call.items * sizeof(float);
        size_t rest = from < memory.bytes ? memory.bytes - from : 0;
        touch(&call, memory.handle, from, bytes < rest ? bytes : rest, false);
        if (probing)
            disguise(queue, memory.handle);
    }
    if (call.access_count)
        call.accesses[call.access_count - 1].writes = true;

    cl_int status = clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                           usable_local_size(queue, local), PASS_EVENTS);
    if (probing) {
        finish_queues();
        undo_disguises(queue);
        unlock_recorder();
    }
    return end_call(&call, status, event);
}

cl_int traced_clEnqueueTask(cl_command_queue queue, cl_kernel kernel, EVENTS) {
    size_t one = 1;
    return traced_clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, PASS_EVENTS);
}

/* ---- Threads ---- */

typedef struct {
    void *(*function)(void *argument);
    void *argument;
    int number;
} Start;

/* By their numbers. The number of a thread that has been joined is free again. */
static struct {
    pthread_t id;
    bool is_used;
} threads[MAX_HOST_THREADS];

static void *run_thread(void *pointer) {
    Start start = *(Start *)pointer;
    free(pointer);
    name_thread(start.number);
    return start.function(start.argument);
}

int traced_pthread_create(pthread_t *id, const pthread_attr_t *attributes,
                          void *(*function)(void *argument), void *argument) {
    lock_recorder();
    int number = MAX_HOST_THREADS - 1; /* If none is free, its calls count as the first thread's. */
    while (number > 0 && threads[number].is_used)
        number--;
    Start *start = helper_allocate(1, sizeof *start);
    *start = (Start){function, argument, number};
    end_call(&(Call){.kind = CALL_FORK, .other_thread = number}, CL_SUCCESS, NULL);
    int error = pthread_create(id, attributes, run_thread, start);
    threads[number].id = *id;
    threads[number].is_used = error == 0;
    unlock_recorder();
    return error;
}

int traced_pthread_join(pthread_t id, void **result) {
    int error = pthread_join(id, result);
    lock_recorder();
    for (int number = 1; error == 0 && number < MAX_HOST_THREADS; number++)
        if (threads[number].is_used && pthread_equal(threads[number].id, id)) {
            threads[number].is_used = false;
            end_call(&(Call){.kind = CALL_JOIN, .other_thread = number}, CL_SUCCESS, NULL);
        }
    unlock_recorder();
    return error;
}

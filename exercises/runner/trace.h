/** @file
 * Comes before a host answer's first line, and sends its OpenCL calls through the runner's
 * recorder. A call that bypasses the recorder counts as not made.
 */
#ifndef TRACE_H
#define TRACE_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <pthread.h>
#include <stdlib.h>

/** Says which call comes next. */
void trace_call(const char *name, int line);

/** Records a call that only needs counting. */
cl_int trace_status(cl_int status);

/** The same for one that returns an object. */
void *trace_object(void *object);

/** Records that the next call retains an object (1) or releases it (-1), and returns the object. */
void *trace_reference(void *object, int change);

/** The flags of a new image object, without those that would keep a probe from reading it. */
cl_mem_flags trace_flags(cl_mem_flags flags);

/** Notes that memory is freed, and keeps it, so that a pending write does not crash. */
void traced_free(void *memory);

/** The calls that have a wrapper of the same type, named traced_NAME. */
#define WRAPPER(name) extern __typeof__(name) traced_##name
WRAPPER(pthread_create);
WRAPPER(pthread_join);
WRAPPER(clCreateContext);
WRAPPER(clCreateContextFromType);
WRAPPER(clReleaseContext);
WRAPPER(clBuildProgram);
WRAPPER(clCreateProgramWithBinary);
WRAPPER(clCreateKernel);
WRAPPER(clCreateBuffer);
WRAPPER(clCreateSubBuffer);
WRAPPER(clCreateUserEvent);
WRAPPER(clSetUserEventStatus);
WRAPPER(clSetKernelArg);
WRAPPER(clEnqueueNDRangeKernel);
WRAPPER(clEnqueueTask);
WRAPPER(clEnqueueReadBuffer);
WRAPPER(clEnqueueWriteBuffer);
WRAPPER(clEnqueueReadBufferRect);
WRAPPER(clEnqueueWriteBufferRect);
WRAPPER(clEnqueueReadImage);
WRAPPER(clEnqueueWriteImage);
WRAPPER(clEnqueueCopyBuffer);
WRAPPER(clEnqueueFillBuffer);
WRAPPER(clEnqueueMapBuffer);
WRAPPER(clEnqueueUnmapMemObject);
WRAPPER(clEnqueueMigrateMemObjects);
WRAPPER(clEnqueueMarkerWithWaitList);
WRAPPER(clEnqueueBarrierWithWaitList);
WRAPPER(clFlush);
WRAPPER(clFinish);
WRAPPER(clWaitForEvents);
WRAPPER(clGetEventInfo);
cl_int traced_clEnqueueMarker(cl_command_queue queue, cl_event *event);
cl_int traced_clEnqueueBarrier(cl_command_queue queue);

/** Notes a new image, so that a probe finds it among a kernel's arguments. */
cl_mem trace_image(cl_mem image);

#ifndef TRACE_DECLARATIONS_ONLY
/* The driver's own calls are recorded too, but with no line of the answer. */
#define TRACE_LINE (__builtin_strcmp(__FILE__, "driver.c") ? __LINE__ : 0)
#define TRACED(name, ...) (trace_call(#name, TRACE_LINE), traced_##name(__VA_ARGS__))
#define COUNTED(name, change, ...)                                                                 \
    (trace_call(#name, TRACE_LINE), trace_status(name(trace_reference(__VA_ARGS__, change))))
#define CREATED(name, ...) (trace_call(#name, TRACE_LINE), trace_object(name(__VA_ARGS__)))

#define free(memory) (trace_call("free", TRACE_LINE), traced_free(memory))
#define clCreateBuffer(...) TRACED(clCreateBuffer, __VA_ARGS__)
#define clCreateSubBuffer(...) TRACED(clCreateSubBuffer, __VA_ARGS__)
#define clCreateUserEvent(...) TRACED(clCreateUserEvent, __VA_ARGS__)
#define clSetUserEventStatus(...) TRACED(clSetUserEventStatus, __VA_ARGS__)
#define clSetKernelArg(...) TRACED(clSetKernelArg, __VA_ARGS__)
#define clEnqueueNDRangeKernel(...) TRACED(clEnqueueNDRangeKernel, __VA_ARGS__)
#define clEnqueueTask(...) TRACED(clEnqueueTask, __VA_ARGS__)
#define clEnqueueReadBuffer(...) TRACED(clEnqueueReadBuffer, __VA_ARGS__)
#define clEnqueueWriteBuffer(...) TRACED(clEnqueueWriteBuffer, __VA_ARGS__)
#define clEnqueueReadBufferRect(...) TRACED(clEnqueueReadBufferRect, __VA_ARGS__)
#define clEnqueueWriteBufferRect(...) TRACED(clEnqueueWriteBufferRect, __VA_ARGS__)
#define clEnqueueReadImage(...) TRACED(clEnqueueReadImage, __VA_ARGS__)
#define clEnqueueWriteImage(...) TRACED(clEnqueueWriteImage, __VA_ARGS__)
#define clEnqueueCopyBuffer(...) TRACED(clEnqueueCopyBuffer, __VA_ARGS__)
#define clEnqueueFillBuffer(...) TRACED(clEnqueueFillBuffer, __VA_ARGS__)
#define clEnqueueMapBuffer(...) TRACED(clEnqueueMapBuffer, __VA_ARGS__)
#define clEnqueueUnmapMemObject(...) TRACED(clEnqueueUnmapMemObject, __VA_ARGS__)
#define clEnqueueMigrateMemObjects(...) TRACED(clEnqueueMigrateMemObjects, __VA_ARGS__)
#define clEnqueueMarkerWithWaitList(...) TRACED(clEnqueueMarkerWithWaitList, __VA_ARGS__)
#define clEnqueueBarrierWithWaitList(...) TRACED(clEnqueueBarrierWithWaitList, __VA_ARGS__)
#define clEnqueueMarker(...) TRACED(clEnqueueMarker, __VA_ARGS__)
#define clEnqueueBarrier(...) TRACED(clEnqueueBarrier, __VA_ARGS__)
#define clFlush(...) TRACED(clFlush, __VA_ARGS__)
#define clFinish(...) TRACED(clFinish, __VA_ARGS__)
#define clWaitForEvents(...) TRACED(clWaitForEvents, __VA_ARGS__)
#define clGetEventInfo(...) TRACED(clGetEventInfo, __VA_ARGS__)

#define pthread_create(...) TRACED(pthread_create, __VA_ARGS__)
#define pthread_join(...) TRACED(pthread_join, __VA_ARGS__)
#define clBuildProgram(...) TRACED(clBuildProgram, __VA_ARGS__)
#define clRetainContext(...) COUNTED(clRetainContext, 1, __VA_ARGS__)
#define clRetainCommandQueue(...) COUNTED(clRetainCommandQueue, 1, __VA_ARGS__)
#define clRetainProgram(...) COUNTED(clRetainProgram, 1, __VA_ARGS__)
#define clRetainKernel(...) COUNTED(clRetainKernel, 1, __VA_ARGS__)
#define clRetainMemObject(...) COUNTED(clRetainMemObject, 1, __VA_ARGS__)
#define clReleaseContext(...) TRACED(clReleaseContext, __VA_ARGS__)
#define clReleaseCommandQueue(...) COUNTED(clReleaseCommandQueue, -1, __VA_ARGS__)
#define clReleaseProgram(...) COUNTED(clReleaseProgram, -1, __VA_ARGS__)
#define clReleaseKernel(...) COUNTED(clReleaseKernel, -1, __VA_ARGS__)
#define clReleaseMemObject(...) COUNTED(clReleaseMemObject, -1, __VA_ARGS__)

#define clCreateContext(...) TRACED(clCreateContext, __VA_ARGS__)
#define clCreateContextFromType(...) TRACED(clCreateContextFromType, __VA_ARGS__)
#define clCreateCommandQueue(...) CREATED(clCreateCommandQueue, __VA_ARGS__)
#define clCreateCommandQueueWithProperties(...)                                                    \
    CREATED(clCreateCommandQueueWithProperties, __VA_ARGS__)
#define clCreateProgramWithSource(...) CREATED(clCreateProgramWithSource, __VA_ARGS__)
#define clCreateProgramWithBinary(...) TRACED(clCreateProgramWithBinary, __VA_ARGS__)
#define clCreateKernel(...) TRACED(clCreateKernel, __VA_ARGS__)
#define IMAGE_CREATED(name, context, flags, ...)                                                   \
    trace_image(CREATED(name, context, trace_flags(flags), __VA_ARGS__))
#define clCreateImage(...) IMAGE_CREATED(clCreateImage, __VA_ARGS__)
#define clCreateImage2D(...) IMAGE_CREATED(clCreateImage2D, __VA_ARGS__)
#define clCreateImage3D(...) IMAGE_CREATED(clCreateImage3D, __VA_ARGS__)
#endif

#endif

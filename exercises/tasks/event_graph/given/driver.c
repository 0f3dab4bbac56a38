#include "driver.h"
#include "graph.h"

static cl_mem new_buffer(const Setting *setting, int n) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(setting->context, 0, n * sizeof(float), NULL, &status);
    CHECK_STATUS(status, "clCreateBuffer");
    return buffer;
}

static cl_kernel bind(const Setting *setting, const char *name, int n, const cl_mem *buffers) {
    cl_kernel kernel = given_kernel(setting, name);
    cl_uint index = 0;
    for (; buffers[index]; index++)
        CHECK(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffers[index]));
    CHECK(clSetKernelArg(kernel, index, sizeof n, &n));
    return kernel;
}

void drive(const Setting *setting, const Value *v) {
    int n = v[3].number;
    Graph graph = {.queue = new_queue(setting, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                   .a = new_buffer(setting, n),
                   .b = new_buffer(setting, n),
                   .squares = new_buffer(setting, n),
                   .halves = new_buffer(setting, n),
                   .sum = new_buffer(setting, n)};
    graph.square = bind(setting, "square", n, (cl_mem[]){graph.a, graph.squares, NULL});
    graph.halve = bind(setting, "halve", n, (cl_mem[]){graph.b, graph.halves, NULL});
    graph.add = bind(setting, "add", n, (cl_mem[]){graph.squares, graph.halves, graph.sum, NULL});
    run_graph(&graph, v[0].floats, v[1].floats, v[2].floats, n);
}

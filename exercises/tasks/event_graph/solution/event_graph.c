#include "graph.h"

void run_graph(const Graph *graph, const float *a, const float *b, float *result, int n) {
    cl_command_queue queue = graph->queue;
    size_t bytes = n * sizeof(float), global = n;
    cl_event written[2], computed[2], added;
    CHECK(clEnqueueWriteBuffer(queue, graph->a, CL_FALSE, 0, bytes, a, 0, NULL, &written[0]));
    CHECK(clEnqueueWriteBuffer(queue, graph->b, CL_FALSE, 0, bytes, b, 0, NULL, &written[1]));
    CHECK(clEnqueueNDRangeKernel(queue, graph->square, 1, NULL, &global, NULL, 1, &written[0],
                                 &computed[0]));
    CHECK(clEnqueueNDRangeKernel(queue, graph->halve, 1, NULL, &global, NULL, 1, &written[1],
                                 &computed[1]));
    CHECK(clEnqueueNDRangeKernel(queue, graph->add, 1, NULL, &global, NULL, 2, computed, &added));
    CHECK(clEnqueueReadBuffer(queue, graph->sum, CL_TRUE, 0, bytes, result, 1, &added, NULL));

    for (int branch = 0; branch < 2; branch++) {
        CHECK(clReleaseEvent(written[branch]));
        CHECK(clReleaseEvent(computed[branch]));
    }
    CHECK(clReleaseEvent(added));
}

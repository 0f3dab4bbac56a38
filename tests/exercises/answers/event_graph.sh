# shellcheck shell=sh
wrong 'missing event' 's/NULL, 2, computed/NULL, 1, computed/'
wrong 'missing event' 's/result, 1, &added/result, 0, NULL/'
wrong 'missing event' 's/1, &written\[1\]/1, \&written[0]/'
wrong 'no overlap' 's/CHECK(clEnqueueNDRangeKernel(queue, graph->halve/clFinish(queue); &/'

right 's/2, computed/0, NULL/; s/CHECK(clEnqueueNDRangeKernel(queue, graph->add/clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL); &/'
right 's/1, &written\[.\]/0, NULL/; s/CL_FALSE/CL_TRUE/'
right 's/cl_event written/cl_context context; clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, \&context, NULL); cl_event gate = clCreateUserEvent(context, NULL); &/; s/a, 0, NULL/a, 1, \&gate/; s/CHECK(clEnqueueReadBuffer/clSetUserEventStatus(gate, CL_COMPLETE); &/'

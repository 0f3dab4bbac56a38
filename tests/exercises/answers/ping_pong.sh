# shellcheck shell=sh
wrong 'wrong buffer read' 's/buffers\[layer_count % 2\]/buffers[1]/'
wrong 'layer run in place' 's/buffers\[1 - l % 2\]/buffers[0]/; s/buffers\[l % 2\]/buffers[0]/; s/layer_count % 2/0/'
wrong 'round trips to the host' 's/CHECK(clEnqueueNDRangeKernel.*/& clEnqueueReadBuffer(queue, buffers[1 - l % 2], 1, 0, bytes, out, 0, 0, 0);/'

right 's/CL_MEM_READ_WRITE, bytes, NULL/CL_MEM_COPY_HOST_PTR, bytes, (void *)in/; /clEnqueueWriteBuffer/d'

/* A lab program with usual mistakes. The argument chooses one:
 *   size    gives 8 bytes for an int
 *   local   gives a __local argument no bytes, and then makes the mistake `size`
 *   name    asks a shared function for a kernel that does not exist
 *   leak    releases nothing */
#include "device.h"
#include "helper.h"
#include "host/arguments.h"
#include "host/buffer.h"
#include "host/program.h"

#include <string.h>

int main(int argc, char **argv) {
    const char *mistake = argv[argc - 1];
    Device device = helper_open_device(NULL, 0);
    const char *name = strcmp(mistake, "name") == 0 ? "vector_sum" : "vector_add";
    cl_kernel kernel = helper_build_kernel(device, "kernels/vector_add.cl", name, "");
    cl_long n = 4;
    cl_mem buffer = helper_create_buffer(device, CL_MEM_READ_WRITE, sizeof n, NULL);
    if (strcmp(mistake, "size") == 0)
        CHECK(clSetKernelArg(kernel, 3, sizeof n, &n));
    if (strcmp(mistake, "local") == 0)
        SET_ARGS(kernel, ARG(buffer), LOCAL_ARG(0), ARG(buffer), ARG(n));
    return 0;
}

# shellcheck shell=sh
wrong 'no overlap' 's/CL_FALSE/CL_TRUE/'
wrong 'offset missing' 's/in + starts\[w\]/in/'
wrong 'OpenCL call failed' 's/counts\[w\] == 0/0/'
wrong 'result not waited for' 's/clFinish(workers\[w\]/clFinish(workers[0]/'

right 's/for (int w = 0; w < 2; w++) {/for (int w = 1; w >= 0; w--) {/; s/CL_FALSE/w == 0/'
wrong 'flush missing' '/clFlush/d'

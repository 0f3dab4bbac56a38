# shellcheck shell=sh
# Machines that are set up badly, or are small. every_step.sh has what holds for each step.

# PoCL with no driver is a platform without a device. The loader takes a folder in no known order,
# so try both.
test_empty_platform_first() {
    simulator=/usr/lib/oclgrind/liboclgrind-rt-icd.so
    pocl=$(cat /etc/OpenCL/vendors/pocl.icd) || skip "no PoCL"
    if [ ! -f $simulator ]; then
        simulator=$SOURCE/oclgrind$simulator
        LD_LIBRARY_PATH=$(oclgrind printenv LD_LIBRARY_PATH) || skip "no Oclgrind"
        export LD_LIBRARY_PATH
    fi
    mkdir vendors
    POCL_DEVICES=none
    export POCL_DEVICES
    for order in a:b b:a; do
        echo "$pocl" >"vendors/${order%:*}.icd"
        echo "$simulator" >"vendors/${order#*:}.icd"
        exits 0 only_vendors 00_platforms
        head -n 1 "${out:?}" | grep -q Portable && break
    done
    head -n 3 "$out" | grep -q '^  no device' || fail "the empty platform is not listed first"
    says '^  device 0 .*Oclgrind'
    says '^found: 2 platforms, 1 device$'
    passes only_vendors 01_vector_add --count 9
    passes only_vendors 02_ndrange --device 0
    says '^device: Oclgrind'
}

test_nvidia_is_not_registered() {
    needs_layer ledger # Any library will do, under NVIDIA's name.
    mkdir vendors
    cp "$BUILD/tests/libledger.so" libnvidia-opencl.so.1
    exits 1 only_vendors LD_LIBRARY_PATH="$PWD" 00_platforms
    complains 'echo libnvidia-opencl.so.1 .*nvidia.icd'
}

test_no_gpu() {
    exits 0 00_platforms
    ! grep -q '(GPU)' "${out:?}" || skip "this machine has a GPU"
    refuses '^  0  .*CPU' 03_convolution --device gpu
}

test_argument_of_the_wrong_size() {
    exits 1 careless size
    complains '^tests/careless.c:[0-9]+: clSetKernelArg failed: CL_INVALID_ARG_SIZE'
    complains '^  The call was clSetKernelArg\(kernel, 3, sizeof n, &n\)\.$'
    edit_kernel queues.cl 's/int iterations/long iterations/'
    exits 1 10_queues --count 9
    complains '^  Argument 2 was given 4 bytes; the kernel takes 8\.$'
}

# NVIDIA's driver accepts it. The mistake in the last argument then shows that none was dropped.
test_a_local_argument_of_no_bytes() {
    exits 1 careless local
    if grep -q '^device: NVIDIA' "${out:?}"; then
        complains '^  Argument 3 was given 8 bytes; the kernel takes 4\.$'
    else
        complains '^  Argument 1 was given 0 bytes\.$'
    fi
}

test_a_shared_function_names_its_caller() {
    exits 1 careless name
    line=$(grep -n helper_build_kernel "$SOURCE/tests/careless.c" | cut -d : -f 1)
    complains "^tests/careless.c:$line: clCreateKernel for \"vector_sum\" failed"
}

test_ledger_notices_leaks() {
    needs_layer ledger
    exits 0 careless leak
    for kind in contexts queues 'memory objects' kernels; do
        complains "^ledger: 1 $kind not released"
    done
}

test_group_over_the_kernels_limit() {
    needs_layer small_device
    for step in 02_ndrange 03_convolution 04_local_memory; do
        refuses 'has 36 work-items; this kernel allows 12' $step --local 6x6
        passes $step --local "$(sed -n 's/.*Try --local \(.*\)\./\1/p' "${err:?}")"
    done
}

test_filter_over_constant_memory() {
    needs_layer small_device
    { echo 129 && yes 1 | head -n 16641; } >wide.txt
    for step in 03_convolution 06_images; do
        refuses 'needs 66564 bytes of constant memory; this device allows 65536' $step -f wide.txt
    done
    refuses 'needs 66564 bytes of local memory; this device allows 16384' 04_local_memory -f wide.txt
}

test_buffer_over_the_limit() {
    needs_layer small_device
    SMALL_BUFFER=4096
    export SMALL_BUFFER
    for step in "$BUILD"/steps/0[1-69]* "$BUILD"/steps/1[0-7]*; do
        refuses 'needs [0-9]+ bytes of global memory in one piece; this device allows 4096' "$step"
    done
}

test_no_kernel_needs_doubles() {
    ! grep -E '\<(double[0-9]*) +[a-z_*]+ *[=;,)([]|\(double|khr_fp64' "$SOURCE"/kernels/*.cl ||
        fail "many devices have no doubles"
}

# shellcheck shell=sh

# right_digits VARIANT: how many images that variant read correctly in the last run.
right_digits() {
    sed -n "s|^$1  *\([0-9]*\)/.*|\1|p" "${out:?}"
}

# emulate_mma [SED-SCRIPT]: later commands run the tensor-core kernels on any device. The one
# instruction is replaced by tests/emulated_mma.cl, which needs local memory from each kernel.
emulate_mma() {
    needs_layer nvidia_gpu
    export COMPUTE_CAPABILITY=8
    edit_kernel precision_nvidia.cl "${1:-}
        /^#define WARP /r $SOURCE/tests/emulated_mma.cl
        /^INLINE float4 mma(/,/^}/d
        /^#pragma unroll/d
        s/ mma(/&group, /
        s/void add_products(/&__local Fragments *group, /
        s/  add_products(/&group, /
        s/ int row = upper_row();/ __local Fragments group[128];&/"
}

test_formats() {
    passes 24_precision --limit 1 --runs 0
    says '^float32 +1/1 +830784 +23168 +correct$'
    says '^half_storage +1/1 +415776 +11584 +correct$'
    says '^int8 +1/1 +209040 +5792 +correct$'
}

# The last batch on a CPU has 272 images.
test_mnist() {
    needs_outside mnist
    needs_feature ZLIB
    passes 24_precision --mnist "$OUTSIDE/mnist" --runs 0
    says '^images: 10000 from the test set, after calibration on 200 from the training set$'
    least=$(($(right_digits float32) - 10))
    [ $least -ge 9930 ] || fail "float32 reads fewer than 9940 digits"
    for variant in half_storage half_arithmetic tensor_cores int8 int8_dot; do
        grep -q "^skipped: $variant," "$out" || [ "$(right_digits $variant)" -ge $least ] ||
            fail "$variant loses more than 10 digits"
    done
}

test_missing_features() {
    needs_layer nvidia_gpu
    export COMPUTE_CAPABILITY=7
    passes 24_precision --limit 5 --runs 0
    says '^skipped: half_arithmetic, since this device lacks cl_khr_fp16$'
    says '^skipped: tensor_cores, since .* compute capability is below 8.0$'
    says '^skipped: int8_dot, since this device lacks cl_khr_integer_dot_product$'
    exits 77 24_precision --variant tensor_cores
}

test_emulated_tensor_cores() {
    emulate_mma
    passes 24_precision --variant tensor_cores --limit 21 --runs 0
    emulate_mma 's/taps : taps.wxyz/taps : taps/'
    exits 1 24_precision --variant tensor_cores --limit 21 --runs 0
    says '^tensor_cores .* WRONG$'
}

test_weights_beyond_the_range_of_a_half() {
    cp -R "$SOURCE/data/weights" weights
    # These are the bytes of the float 131072.
    printf '\0\0\0\110' | dd of=weights/W_fc2.bin conv=notrunc
    passes 24_precision --weights weights --limit 5 --runs 0
    says '^skipped: half_storage, since .* too large for a half$'
    says '^int8 .* correct$'
}

test_bad_input() {
    refuses 'missing' 24_precision --mnist missing
    refuses 'int8_dot' 24_precision --variant int4
}

test_check_notices_wrong_rounding() {
    notices precision_int8.cl 's/_sat_rte(/_sat(/' 24_precision --variant int8 --limit 5 --runs 0
    says '^int8 .* WRONG$'
}

test_check_notices_a_lost_tap() {
    notices precision_float.cl 's/tap < TAPS;/tap < TAPS - 1;/' 24_precision --limit 5 --runs 0
    says '^float32 .* WRONG$'
    says '^half_storage .* WRONG$'
    says '^int8 .* correct$'
}

test_oclgrind() {
    is_clean 24_precision --limit 3 --runs 0
    says '^int8 .* correct$'
}

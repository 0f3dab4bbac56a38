# shellcheck shell=sh
# shellcheck source=tests/recogniser.sh
. "$SOURCE/tests/recogniser.sh"

test_cpu_shape() {
    reads_the_samples 18_fast_digits --shape cpu
    says '^kernels: kernels/digits_cpu.cl$'
}

test_gpu_shape() {
    reads_the_samples 18_fast_digits --shape gpu
    says '^kernels: kernels/digits_gpu.cl$'
}

test_outside_weights_cpu_shape() {
    matches_numpy 18_fast_digits --shape cpu --runs 1
}

test_outside_weights_gpu_shape_slow() {
    matches_numpy 18_fast_digits --shape gpu --runs 1
}

test_own_weights() {
    needs_outside mnist
    needs_feature ZLIB
    passes 18_fast_digits --mnist "$OUTSIDE/mnist" --runs 1
    at_least accuracy 9920
    says '^time: [0-9.]+ ms, with transfers [0-9.]+ ms'
    says '^throughput: [0-9]+ images/s$'
}

# Counts that end inside a team, a tile, a group and a batch. Every score is compared.
test_ragged_batches_slow() {
    count=16421
    {
        printf '\000\000\010\003\000\000\100\045\000\000\000\034\000\000\000\034'
        for _ in $(seq 54); do cat "$SOURCE/data/pictures/lighthouse.bmp"; done
    } | head -c $((16 + count * 784)) >t10k-images-idx3-ubyte
    {
        printf '\000\000\010\001\000\000\100\045'
        head -c $count /dev/zero
    } >t10k-labels-idx1-ubyte
    passes 18_fast_digits --mnist . --runs 1 --shape cpu --logits all
    for limit in 1 3 33 $count; do
        for shape in cpu gpu; do
            passes 18_fast_digits --mnist . --runs 1 --shape $shape --limit "$limit" --logits some
            passes same floats some all 1e-3
        done
    done
}

# The batch shrinks until its features fit in one buffer.
test_small_buffers() {
    needs_layer small_device
    needs_outside mnist
    needs_feature ZLIB
    passes env SMALL_BUFFER=900000 18_fast_digits --mnist "$OUTSIDE/mnist" --limit 999 --runs 1
    at_least accuracy 985
    refuses 'this device allows 4096' env SMALL_BUFFER=4096 18_fast_digits
}

test_bad_pictures() {
    goes_on_after_a_bad_file 18_fast_digits
}

test_check_can_fail() {
    notices digits_cpu.cl 's/c = c > d ? c : d;//' 18_fast_digits --shape cpu
    notices digits_cpu.cl 's/= d2 - d1/= d1 - d2/' 18_fast_digits --shape cpu
    notices digits_gpu.cl 's/bias.y/bias.x/' 18_fast_digits --shape gpu
}

test_oclgrind_gpu_shape() {
    is_clean --local-mem-size 49152 18_fast_digits --shape gpu --limit 3
}

test_oclgrind_small_device() {
    is_clean --local-mem-size 16384 --max-wgsize 12 18_fast_digits --limit 3
    says '^kernels: kernels/digits_cpu.cl$'
    grinds 77 --local-mem-size 49152 --max-wgsize 64 18_fast_digits --shape gpu
}

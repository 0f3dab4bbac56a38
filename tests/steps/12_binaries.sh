# shellcheck shell=sh

recompiles() {
    reason=$1
    shift
    passes 12_binaries "$@"
    says "compiling, because $reason"
    passes 12_binaries "$@"
    says '^convolution.clbin: matches'
}

test_stale_cache() {
    recompiles 'there is no such file'
    for line in device driver format; do
        LC_ALL=C sed "1,6s/^$line: /$line: 9/" convolution.clbin >edited
        mv edited convolution.clbin
        recompiles "its \"$line\" line"
    done
    recompiles 'its "options" line' --options -cl-mad-enable
    edit_kernel convolution.cl 's/One work-item/Each work-item/'
    recompiles 'its "source" line' --options -cl-mad-enable
}

test_damaged_cache() {
    passes 12_binaries
    size=$(wc -c <convolution.clbin)
    for kept in 0 10 $((size / 2)); do
        head -c $kept convolution.clbin >edited
        mv edited convolution.clbin
        recompiles 'it is damaged or cut short'
    done
    printf XXXX | dd of=convolution.clbin bs=1 seek=$((size / 2)) conv=notrunc
    recompiles 'it is damaged or cut short'
}

test_bare_binary() {
    passes 12_binaries --export bare.bin
    cp bare.bin kept.bin
    refuses 'not a bare binary' 12_binaries --binary convolution.clbin
    refuses 'is not a binary cache' 12_binaries --cache bare.bin
    cmp bare.bin kept.bin
    edit_kernel convolution.cl 's/radius/no longer compiles/'
    passes 12_binaries --binary bare.bin
}

test_check_can_fail() {
    notices convolution.cl 's/row >= 0/row > 0/' 12_binaries --export wrong.bin
    exits 1 env -u OCL_STEPS_ROOT 12_binaries --binary wrong.bin
    says '^check: FAILED'
}

test_oclgrind() {
    is_clean 12_binaries -i "$SOURCE/data/digits/1.bmp"
}

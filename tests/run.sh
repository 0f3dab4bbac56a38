#!/bin/sh
# run.sh SCRIPT FUNCTION STEP: runs one test of tests/steps/ in an empty folder, with the steps on
# PATH and the functions below at hand. CTest sets TEST_NAME and BUILD, and OUTSIDE if there is
# outside data.
set -eu
SOURCE=$(cd "$(dirname "$0")/.." && pwd)
STEP=$3
PATH="$BUILD/steps:$BUILD/tests:$PATH:$SOURCE/oclgrind/bin"
export SOURCE STEP
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/a földer 数字"
cd "$scratch/a földer 数字"
out=$scratch/out
err=$scratch/err

fail() {
    echo "FAILED: $*"
    exit 1
}

# skip REASON. CI knows what its machine lacks, and gives those reasons in OCL_STEPS_ALLOWED_SKIPS.
skip() {
    printf '%s\n' "$*" | grep -Eq -e "${OCL_STEPS_ALLOWED_SKIPS:-.}" ||
        fail "this machine should not need to skip: $*"
    echo "skipped: $*"
    exit 77
}

# A step may skip one of its parts. `ran PATTERN` makes that the test's skip.
ran() {
    reason=$(grep -E "^ *skipped: $1" "$out") || return 0
    skip "$reason"
}

# may_skip PATTERN: if a later command ends with status 77 and gives this reason, the test is
# skipped. Any other status 77 fails the test.
expected_skip=
may_skip() {
    expected_skip=${expected_skip:+$expected_skip|}$1
}

# exits STATUS COMMAND...: runs it and keeps its output for `says` and `complains`.
exits() {
    expected=$1
    shift
    echo "+ $*"
    status=0
    "$@" >"$out" 2>"$err" || status=$?
    cat "$out" "$err"
    [ "$status" != "$expected" ] || return 0
    if [ "$status" = 77 ] && [ -n "$expected_skip" ]; then
        ! reason=$(cat "$out" "$err" | grep -E -m 1 -e "$expected_skip") || skip "$reason"
    fi
    fail "status $status, expected $expected"
}

# says PATTERN, complains PATTERN: a line of the last standard output, or error, matches.
says() {
    grep -Eq -e "$1" "$out" || fail "no line of the output matches: $1"
}

complains() {
    grep -Eq -e "$1" "$err" || fail "no line of standard error matches: $1"
}

# passes COMMAND...: it ends with "check: ok".
passes() {
    exits 0 "$@"
    tail -n 1 "$out" | grep -q '^check: ok' || fail "the last line is not 'check: ok'"
}

# refuses PATTERN COMMAND...: bad usage or input, with this message.
refuses() {
    pattern=$1
    shift
    exits 2 "$@"
    complains "$pattern"
}

# at_least LABEL N: the line "LABEL: M..." has an M of at least N.
at_least() {
    figure=$(sed -n "s/^$1: \([0-9]*\).*/\1/p" "$out")
    [ "${figure:-0}" -ge "$2" ] || fail "$1 is '$figure', expected at least $2"
}

skip_unit() {
    skip "no cmocka"
}

needs_outside() {
    [ -d "${OUTSIDE:-/nowhere}/$1" ] || skip "OCL_STEPS_OUTSIDE_DATA has no $1"
}

needs_oclgrind() {
    command -v oclgrind >/dev/null || skip "no Oclgrind"
}

# needs_feature NAME: the build has HAVE_NAME.
needs_feature() {
    grep -q "HAVE_$1" "$BUILD/compile_commands.json" || skip "built without $1"
}

# A library that was built with a sanitizer cannot be linked by a plain cc line.
needs_plain_build() {
    ! grep -q fsanitize "$BUILD/compile_commands.json" || skip "built with a sanitizer"
}

# needs_layer NAME: later commands run through tests/layers/NAME.c.
needs_layer() {
    OPENCL_LAYERS=$BUILD/tests/lib$1.so
    export OPENCL_LAYERS
    00_platforms 2>&1 | grep -q "^$1:" || skip "this OpenCL loader has no layers"
}

# only_vendors COMMAND...: with the runtimes of the folder `vendors`, in the order found there.
only_vendors() {
    env -u OCL_STEPS_DEVICE -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$PWD/vendors" \
        OCL_ICD_PLATFORM_SORT=none "$@"
}

# edit_kernel FILE SED-SCRIPT: later commands use a copy of the course with this one change.
edit_kernel() {
    OCL_STEPS_ROOT=$scratch/course
    export OCL_STEPS_ROOT
    rm -rf "$OCL_STEPS_ROOT"
    mkdir "$OCL_STEPS_ROOT"
    cp -R "$SOURCE/kernels" "$OCL_STEPS_ROOT"
    ln -s "$SOURCE/data" "$OCL_STEPS_ROOT/data"
    sed "$2" "$SOURCE/kernels/$1" >"$OCL_STEPS_ROOT/kernels/$1"
    ! cmp -s "$SOURCE/kernels/$1" "$OCL_STEPS_ROOT/kernels/$1" || fail "$2 does not change $1"
}

# notices FILE SED-SCRIPT COMMAND...: with this fault in a kernel, the step's check fails.
notices() {
    edit_kernel "$1" "$2"
    shift 2
    exits 1 "$@"
    says '^check: FAILED'
}

# simulated COMMAND...: runs it on Oclgrind if there is one. Oclgrind compiles ten times faster than
# PoCL, so it suits a kernel that is edited for one small run whose subject is the host's code.
simulated() {
    if command -v oclgrind >/dev/null; then
        env -u OCL_STEPS_DEVICE oclgrind "$@"
    else
        "$@"
    fi
}

# small_image [WIDTH HEIGHT]: writes small.bmp, in colour. Each side must be less than 256.
small_image() {
    width=${1:-23}
    height=${2:-17}
    {
        printf 'BM\0\0\0\0\0\0\0\0\66\0\0\0\50\0\0\0'
        printf %b "\\0$(printf %o "$width")\\0\\0\\0\\0$(printf %o "$height")\\0\\0\\0"
        printf '\1\0\30\0'
        head -c 24 /dev/zero
        head -c $(((width * 3 + 3) / 4 * 4 * height)) "$SOURCE/data/weights/W_fc1.bin"
    } >small.bmp
}

# small_network: writes the folder `weights`, with a network that Oclgrind runs quickly. Its
# parameters are pieces of the course's weights, so it reads no digit.
small_network() {
    mkdir weights
    printf '%s\n' 'conv 3x3 2' 'pool 4x4' 'conv 3x3 3' 'pool 2x2' 'fc classes' >weights/network.txt
    printf 'class %s\n' a b c d >>weights/network.txt
    for tensor in W_conv1:18 b_conv1:2 W_conv2:54 b_conv2:3 W_fc1:108 b_fc1:4; do
        head -c $((4 * ${tensor#*:})) "$SOURCE/data/weights/W_conv2.bin" >"weights/${tensor%:*}.bin"
    done
}

# grinds STATUS [OCLGRIND-OPTION...] COMMAND...: runs it under Oclgrind, whose reports are kept.
grinds() {
    needs_oclgrind
    expected=$1
    shift
    : >"$scratch/reports"
    exits "$expected" env -u OCL_STEPS_DEVICE oclgrind --data-races --check-api --max-errors 5 \
        --log "$scratch/reports" "$@"
    says 'Oclgrind'
    cat "$scratch/reports"
}

# is_clean [OCLGRIND-OPTION...] COMMAND...: it succeeds, and Oclgrind has nothing to report.
is_clean() {
    grinds 0 "$@"
    [ ! -s "$scratch/reports" ] || fail "Oclgrind reported a fault"
}

oclgrind_reports() {
    grep -Eq -e "$1" "$scratch/reports" || fail "Oclgrind did not report: $1"
}

# PoCL compiles a kernel again for every local size, unless this is 0. One run of each step, and the
# slow tests, keep what a learner gets.
case ${TEST_NAME:-} in
*.no_arguments | *_slow) ;;
*) export POCL_WORK_GROUP_SPECIALIZATION=0 ;;
esac

# What a whole step needs, and a device or a build may lack.
case $STEP in
06_images) may_skip 'skipped: this device has no image' ;;
08_cuda) may_skip 'skipped: .*CUDA' ;;
11_devices) may_skip 'skipped: this machine has no OpenCL [CG]PU' ;;
12_binaries) may_skip 'skipped: this runtime does not give out binaries' ;;
18_fast_digits) may_skip 'skipped: try --shape cpu' ;;
esac

case ${TEST_NAME:-} in
*_slow) [ -n "${OCL_STEPS_SLOW_TESTS:-}" ] || skip "set OCL_STEPS_SLOW_TESTS=1 to run it" ;;
esac

# shellcheck source=/dev/null
. "$1"
"$2"

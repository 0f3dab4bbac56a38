#!/bin/sh
# bench_digits.sh MNIST-FOLDER [OPTION...]: steps 16 and 18 in turn on the same pictures, three
# times. A step's time counts only if its own check passed, and both must give the same scores.
set -eu
build=${BUILD:-$(dirname "$0")/../build}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

throughput() {
    sed -n 's/^throughput: \([0-9]*\) .*/\1/p' "$work/$1.txt"
}

for round in 1 2 3; do
    for step in 16_digits 18_fast_digits; do
        "$build/steps/$step" --logits "$work/$step.f32" --mnist "$@" >"$work/$step.txt"
    done
    "$build/tests/same" floats "$work/16_digits.f32" "$work/18_fast_digits.f32" 1e-3 >/dev/null
    [ $round != 1 ] || grep -E '^(device|kernels|accuracy):' "$work/18_fast_digits.txt"
    plain=$(throughput 16_digits) fast=$(throughput 18_fast_digits)
    awk "BEGIN { printf \"step 16: %d, step 18: %d images/s, %.1fx\n\", $plain, $fast, $fast / $plain }"
done

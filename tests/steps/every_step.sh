# shellcheck shell=sh
# What the interface promises of every step. $STEP is its name.

test_no_arguments() {
    exits 0 "$STEP"
    says 'device: .'
    [ "$STEP" = 00_platforms ] || says '^check: ok'
    ! grep -q "$(printf '[\033\r]')" "${out:?}" || fail "control codes in a pipe"
}

test_usage() {
    exits 0 "$STEP" --help
    says "^usage: $STEP"
    says '--device'
    says "^Lesson: docs/$STEP.md"
    [ -f "$SOURCE/docs/$STEP.md" ] || fail "it has no lesson"
    refuses 'Try .*--help' "$STEP" --no-such-option
    refuses '^  0  .' "$STEP" --device 99
    refuses 'No device matches "abacus"' env OCL_STEPS_DEVICE=abacus "$STEP"
}

test_no_runtime() {
    [ "$(uname)" = Linux ] || skip "needs the ICD loader"
    mkdir vendors
    exits 1 env -u OCL_STEPS_DEVICE -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$PWD/vendors" "$STEP"
    complains 'steps/00_platforms|apt-get install pocl'
}

# shellcheck shell=sh
# What every recogniser step must do. Each function takes the step's command.

reads_the_samples() {
    passes "$@"
    for digit in 0 1 2 3 4 5 6 7 8 9; do
        says "^data/digits/$digit.bmp: $digit \([0-9]+\.[0-9]%\)\$"
    done
}

# The outside weights' own scores, from NumPy.
matches_numpy() {
    needs_outside pynq-weights
    needs_outside mnist
    needs_feature ZLIB
    weights=$OUTSIDE/pynq-weights
    passes "$@" --weights "$weights" --mnist "$OUTSIDE/mnist" --logits logits
    says '^accuracy: 9810/10000$'
    [ "$(wc -c <logits)" -eq 400000 ] || fail "the file of scores has the wrong size"
    passes same floats logits "$weights/expected_test_logits.f32" 1e-3
    passes "$@" --weights "$weights" "$weights/two.bmp"
    says 'two.bmp: 2 \('
    ! grep warning "${err:?}" || fail "good weights got a warning"
}

goes_on_after_a_bad_file() {
    echo 0 >zero.txt
    passes 03_convolution -f zero.txt -o blank.bmp
    exits 0 "$@" blank.bmp
    says '^blank.bmp: no digit found$'
    refuses '^absent.png: No such file' "$@" absent.png blank.bmp "$SOURCE/data/digits/4.bmp"
    says '^blank.bmp: no digit found$'
    says '4.bmp: 4 \('
}

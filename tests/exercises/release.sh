# shellcheck shell=sh disable=SC2154
# What instructors and learners made with release 0.1 must keep working. The files in
# tests/release/grading/ were written by that release, or for it.
# shellcheck source=tests/exercises/words.sh
. "$SOURCE/tests/exercises/words.sh"

FIXTURES=$SOURCE/tests/release/grading
FIRST_RELEASE=264dc09

# Makes the folder `old`, with every exercise of the first release.
old_exercises() {
    git -C "$SOURCE" cat-file -e "$FIRST_RELEASE" 2>/dev/null || skip "no git history"
    git -C "$SOURCE" archive "$FIRST_RELEASE:exercises/tasks" --prefix=old/ | tar x
    set -- old/*
    [ $# = 33 ] || fail "the first release has 33 exercises, not $#"
}

nothing_was_judged() {
    ! grep -E '^(answers to judge|to try again|to time)' "$out" || fail "stored verdicts were lost"
}

test_a_private_exercise_of_its_own() {
    set -- check centre --exercises "$FIXTURES/private" --time-limit 120 --file
    passes "$@" "$FIXTURES/private/centre/solution"
    says '^  1 median, which is right$'
    exits 1 "$@" "$FIXTURES/private/centre/starter"
    says '^  likely mistake: not sorted$'
}

# `handout` compiles and loads the spec of each exercise that it is given.
test_all_its_specs_load() {
    old_exercises
    # shellcheck disable=SC2046
    exits 0 handout lab --exercises old $(ls old)
    says 'with 33 of'
}

# Only a driver that compiles and loads can call the answer, which ends the run with status 42.
test_all_its_drivers_load() {
    old_exercises
    for driver in old/*/given/driver.c; do
        name=$(basename "${driver%/given/*}")
        cp -R "old/$name/starter" "$name"
        printf '#include <stdlib.h>\n__attribute__((constructor)) static void loaded(void) { exit(42); }\n' |
            tee -a "$name"/*.c >/dev/null
        sed -i 's/3000, 3000/30, 30/g' "old/$name/spec.c" # They would only be thrown away.
        exits 1 check "$name" --exercises old --file "$name" --time-limit 120
        says 'ended with status 42'
    done
}

# The capstone uses more of the old names than any other exercise.
test_some_of_its_solutions_pass() {
    old_exercises
    passes check capstone --exercises old --file old/capstone/solution --time-limit 120
    says '7.bmp: your network reads 7'
    passes check first_host --exercises old --file old/first_host/solution --time-limit 120
    passes check reduction --file old/reduction/solution --time-limit 120
}

test_all_its_solutions_pass_with_oclgrind_slow() {
    old_exercises
    for folder in old/*; do
        set -- check "${folder#old/}" --time-limit 120 --file "$folder/solution"
        passes "$@"
        passes "$@" --exercises old
    done
}

# Alan's answer is wrong, and the instructor has overruled its verdict.
test_its_grades_are_kept() {
    cp -R "$FIXTURES/results" results
    exits 0 grade "$FIXTURES/class" --points "$FIXTURES/points.ini" \
        --exercises "$FIXTURES/private" --trust --time-limit 120
    nothing_was_judged
    cmp "$FIXTURES/results/scores.csv" results/scores.csv || fail "the scores changed"
    grep -q '^"alan",2.5,' results/scores.csv || fail "the overruling was lost"
    grep -q 'likely mistake: not sorted' results/students/grace/feedback.txt || fail "no report"
}

# The first release judged an answer of one line to each exercise. If this test fails, an edit to a
# spec or to given/ needs a new line in exercises/instructor/earlier_versions.ini.
test_its_verdicts_on_every_exercise_are_kept() {
    while read -r name fingerprint; do
        mkdir -p "class/everything/$name" "results/students/everything/$name"
        for file in "$TASKS/$name"/starter/*; do
            echo '#error' >"class/everything/$name/${file##*/}"
        done
        printf 'format = 1\nfingerprint = %s\nstatuses = 1 1\n' "$fingerprint" \
            >"results/students/everything/$name/verdict.ini"
    done <"$FIXTURES/fingerprints.txt"
    exits 0 grade class --trust
    says '^exercises: 33$'
    ! grep '^version' results/students/everything/*/verdict.ini ||
        fail "these versions are missing from earlier_versions.ini"
    nothing_was_judged

    # That release never tried the easier part of an exercise.
    needs_oclgrind
    printf 'sobel.interior = 3\nsobel.border = 1\nreduction = 4\n' >points.ini
    exits 0 grade class --trust --points points.ini
    says '^answers to judge: 1$'
}

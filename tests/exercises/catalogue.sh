# shellcheck shell=sh
# Tries answers to the exercise $STEP. The files in answers/ are made of `wrong`, `right` and
# `inefficient`.

# shellcheck source=tests/exercises/words.sh
. "$SOURCE/tests/exercises/words.sh"
task=$TASKS/$STEP

# A busy machine must not turn a slow run into an endless loop; the tests of that set their own.
patience=120

judge() {
    expected=$1
    exits "$expected" check "$STEP" --file "$2" --seed "${SEED:-1}" --time-limit "$patience"
}

# The last answer is efficient, if its exercise has a goal and this build can count.
meets_any_goal() {
    if has_plugin && grep -q '\.goal' "$task/spec.c"; then
        says '^efficient: yes$'
    fi
}

try_starter_and_solution() {
    judge 1 "$task/starter"
    says '^  likely mistake: '
    judge 0 "$task/solution"
    says '^check: ok'
    meets_any_goal
    if command -v oclgrind >/dev/null && grep 'not checked: races' "${out:?}"; then
        fail "Oclgrind did not run the solution"
    fi
}

# Makes the folder `answer`: the solution, edited by a sed script or with its first file replaced
# by standard input.
write_answer() {
    rm -rf answer
    cp -R "$task/solution" answer
    if [ $# = 0 ]; then
        cat >"$(find answer -name '*.c*' | sort | head -n 1)"
    else
        sed -i -e "$1" answer/*.c*
        ! diff -r "$task/solution" answer >/dev/null || fail "this changes nothing: $1"
    fi
}

# wrong DIAGNOSIS [SED-SCRIPT]: it is rejected, and the likely mistake matches the pattern.
wrong() {
    diagnosis=$1
    shift
    write_answer "$@"
    judge 1 answer
    says "^  likely mistake: ($diagnosis)\$"
}

passes_fully() {
    write_answer "$@"
    judge 0 answer
    ! grep 'not checked' "${out:?}" || fail "a part was not checked"
}

# right [SED-SCRIPT]: it passes, with nothing left unchecked, and meets the efficiency goal.
right() {
    passes_fully "$@"
    meets_any_goal
}

# inefficient REASON [SED-SCRIPT]: it passes, and misses the goal for a reason that starts so.
inefficient() {
    reason=$1
    shift
    passes_fully "$@"
    ! has_plugin || says "^efficient: no \\($reason: "
}

# wasteful_line N: the last inefficient answer was told that this line wastes the most.
wasteful_line() {
    ! has_plugin || says "^  Line $1 wastes the most"
}

try_catalogue() {
    needs_oclgrind
    # shellcheck source=/dev/null
    . "$SOURCE/tests/exercises/answers/$STEP.sh"
}

# shellcheck shell=sh disable=SC2154
# shellcheck source=tests/exercises/words.sh
. "$SOURCE/tests/exercises/words.sh"

test_every_step_has_a_complete_exercise() {
    for step in $(seq 20); do
        grep -qx "step = $step" "$TASKS"/*/exercise.ini || fail "step $step has no exercise"
    done
    for task in "$TASKS"/*; do
        for part in README.md figure.svg solution/README.md; do
            [ -s "$task/$part" ] || fail "$task has no $part"
        done
        [ "$(grep -c '^## ' "$task/hints.md")" -ge 3 ] || fail "$task has too few hints"
        for page in exercises syllabus; do
            grep -q "tasks/${task##*/}/" "$SOURCE/docs/$page.md" || fail "$page.md lacks $task"
        done
    done
    [ "$(cat "$SOURCE"/tests/exercises/answers/* | grep -c '^wrong ')" -ge 80 ] || fail "few wrong"
    [ "$(cat "$SOURCE"/tests/exercises/answers/* | grep -cE '^(right|inefficient) ')" -ge 24 ] || fail "few right"
}

test_a_learners_first_day() {
    exits 0 check --work work
    says '^next: vector_add$'
    says '^0 of [0-9]+ passed'
    exits 1 check vector_add --work work --time-limit 120
    says 'edit  work/vector_add/vector_add.cl'
    refuses 'nothing to pack' check --pack --work work

    exits 0 check --hint --work work
    says 'Hint 1'
    ! grep 'Hint 2' "$out" || fail "not just the first hint"
    exits 0 check vector_add --hint --work work
    says 'Hint 2'
    exits 0 check vector_add --solution --work work
    says 'c\[i\] = a\[i\] \+ b\[i\]'

    solved vector_add work/vector_add/vector_add.cl
    exits 0 check vector_add --work work --time-limit 120
    exits 0 check --work work
    says 'vector_add +passed'
    says '^next: first_host$'
    echo '/* mine */' >>work/vector_add/vector_add.cl
    exits 0 check --work work
    says 'vector_add +started'
    grep -q mine work/vector_add/vector_add.cl || fail "the learner's file was overwritten"

    needs_feature ARCHIVES
    exits 0 check --pack --work work
    exits 0 cmake -E tar tf work/answers.zip
    says '^vector_add/vector_add.cl$'
    ! grep first_host "$out" || fail "an untouched starter was packed"
}

test_watch_moves_on_after_a_pass() {
    check --watch --work work --time-limit 120 >log &
    watcher=$!
    for awaited in 'Waiting for you' '== first_host'; do
        until grep -q "$awaited" log; do
            kill -0 "$watcher" || fail "it ended"
            if [ "$(grep -c 'Waiting for you' log)" -ge 2 ] && ! grep -q '== first_host' log; then
                kill "$watcher"
                fail "the solution did not pass"
            fi
            sleep 0.2
        done
        solved vector_add work/vector_add/vector_add.cl
    done
    until [ "$(grep -c 'Waiting for you' log)" -ge 2 ]; do sleep 0.2; done
    kill "$watcher"
    grep -q '^check: ok' log || fail "no pass was shown"
}

test_a_failure_shows_its_case() {
    solved convolution a.cl 's/y >= height/y >= height - (height > 2)/'
    exits 1 check convolution --file a.cl --seed 7 --time-limit 120
    says 'width=5, height=3'
    says 'The first is out\[10\] \(x=0, y=2\)'
    says 'work-item \(0, 2\): local id \(0, 2\) in group \(0, 0\)'
    says 'out\[10\].* -?[0-9.]+ +not written'
    says '^    \?{5}$'
    needs_oclgrind
    says 'likely mistake: one term too many at line 7'
}

test_the_seed_decides_the_report() {
    solved vector_add a.cl 's/ + b\[i\]//'
    set -- check vector_add --file a.cl --time-limit 120 --seed
    exits 1 "$@" 7
    cp "$out" first
    exits 1 "$@" 7
    cmp first "$out" || fail "one seed gave two reports"
    exits 1 "$@" 8
    [ "$(grep '^ *c\[0\]' first)" != "$(grep '^ *c\[0\]' "$out")" ] || fail "the seed is not used"
}

test_files_as_editors_save_them() {
    solved vector_add crlf.cl 's/$/\r/; 1s/^/\xEF\xBB\xBF/; s/ = /\xC2\xA0= /'
    solved vector_add plain.cl
    iconv -f UTF-8 -t UTF-16 plain.cl >wide.cl
    for file in crlf.cl wide.cl; do
        exits 0 check vector_add --file "$file" --time-limit 120
    done
    solved vector_add 'my answer.cl' '7s/c\[/d[/; s/$/\r/; 1s/^/\xEF\xBB\xBF/; 7s/(i < n)/(i < m)/'
    exits 1 check vector_add --file 'my answer.cl' --time-limit 120
    says 'my answer.cl:7:'
    solved first_host first_host.c '7s/^/nonsense /; s/$/\r/'
    exits 1 check --file ./first_host.c --time-limit 120
    says '\./first_host.c:7:'
    printf '{\\rtf1 __kernel}' >rich.cl
    refuses 'rich.cl: is not plain text' check vector_add --file rich.cl
}

test_bad_usage() {
    refuses 'There is no exercise "sum"' check sum
    complains ' reduction'
    refuses 'nothing.cl: no such file' check vector_add --file nothing.cl
    solved vector_add mine.cl
    refuses 'which exercise is it for' check --file nothing.cl
    exits 0 check --file mine.cl --time-limit 120
    says '^vector_add: passed'
    refuses 'has no hostFE.c' check host_fe --file mine.cl
    refuses 'No device matches "99"' check vector_add --file mine.cl --device 99
    refuses 'no exercise here' check --exercises .
    mkdir vendors
    exits 77 only_vendors check vector_add --file mine.cl
    complains 00_platforms
}

test_an_endless_loop_is_stopped() {
    solved vector_add loop.cl 's/if (i < n)/while (i < n \&\& *(volatile __global float *)a != 9)/'
    exits 1 check vector_add --file loop.cl --time-limit 3
    says 'likely mistake: endless loop'
}

test_a_deadlock_is_stopped() {
    solved first_host stuck.c 's/size_t global = n;/& cl_event never = clCreateUserEvent(context, NULL); clWaitForEvents(1, \&never);/'
    hide_program oclgrind
    exits 1 check first_host --file stuck.c --time-limit 1
    if grep -q '^device: NVIDIA' "$out"; then
        says 'deadlock' # That driver waits in a busy loop, so only the advice can name the cause.
    else
        says 'likely mistake: deadlock'
    fi
}

# The solution creates a context in each of its four cases.
test_creating_a_context_is_not_the_answers_time() {
    needs_layer nvidia_gpu
    hide_program oclgrind
    passes env SLOW_CONTEXTS=1 check first_host --file "$TASKS/first_host/solution" --time-limit 1
}

# The answer sends the signals, so that they come while it runs. Its parent is the checker.
test_a_hindered_run_is_never_a_failure() {
    hide_program oclgrind
    signals() {
        solved first_host a.c "1s/^/#include <signal.h>\\n#include <unistd.h>\\n/; s/size_t global = n;/& if (n == 1) { $1; }/"
    }
    set -- check first_host --file a.c --time-limit 1
    signals 'raise(SIGSTOP)'
    exits 77 "$@"
    says 'The run was suspended'
    signals 'raise(SIGKILL)'
    exits 77 "$@"
    says 'ended from outside'
    signals 'kill(getppid(), SIGSTOP); sleep(2); kill(getppid(), SIGCONT)'
    passes "$@"
}

# The folder is PoCL's cache, so the test uses PoCL whatever the default runtime is.
test_a_full_folder_is_not_the_answers_fault() {
    mkdir home vendors
    cp /etc/OpenCL/vendors/pocl.icd vendors || skip "no PoCL"
    unshare -rm mount -t tmpfs -o size=4k none home || skip "no user namespaces"
    hide_program oclgrind
    # shellcheck disable=SC2016
    exits 77 only_vendors unshare -rm sh -c 'mount -t tmpfs -o size=4k none home &&
        POCL_CACHE_DIR=$PWD/home check vector_add --file "$TASKS/vector_add/solution" 2>&1'
    says 'cache folder .* No space left'
}

test_many_seeds_find_a_faulty_spec() {
    private_exercise own
    passes check negate --exercises own --seeds 1
    sed -i 's/int n = c->size.width;/int n = c->size.width - 1;/' own/negate/spec.c
    exits 1 check negate --exercises own --seeds 2 --seed 5
    says '^With --seed 6, the solution should pass'
    says "spec.c is at fault: with seed 6 it makes .in. empty"
    says 'with 0 of 2 seeds'
    refuses 'needs the name of an exercise' check --seeds 2
}

test_a_timed_kernel_has_a_time() {
    private_exercise own
    sed -i 's/ROW_SIZES/(const Size[]){{8, 1, 4, 1, 0, 0}, {2000000, 1, 64, 1, TIMED, 0}, {0}}/
        s/launch_1d.*/& c->serial_ms = 1;/' own/negate/spec.c
    passes check negate --exercises own --file own/negate/solution
    says '^speed-up: [0-9]{1,2}\.[0-9]+x .* the launches at 2000000x1'
}

test_without_oclgrind() {
    hide_program oclgrind
    exits 0 check reduction --file "$TASKS/reduction/solution" --time-limit 120
    says 'not checked: races, divergent barriers and reads out of bounds'
    says '^efficient: not counted'
    exits 77 check tiled_blur --file "$TASKS/tiled_blur/starter" --time-limit 120
    says 'needs Oclgrind'
    exits 77 check race --file "$TASKS/race/solution" --time-limit 120
    solved vector_add unguarded.cl '/if (i < n)/d'
    exits 1 check vector_add --file unguarded.cl --time-limit 120
    says 'likely mistake: no bounds guard'
    says 'c\[1\] was written, but its last element is c\[0\]'
}

test_small_devices() {
    for limit in 1 12; do
        for name in group_max tiled_product first_host; do
            exits 0 env POCL_MAX_WORK_GROUP_SIZE=$limit check $name --file "$TASKS/$name/solution" \
                --time-limit 120 --seed 1
        done
    done
}

test_a_private_exercise() {
    private_exercise 'my own'
    exits 0 check --exercises 'my own' --work work
    says '^  01  negate +Negate a vector'
    exits 1 check negate --exercises 'my own' --work work --time-limit 120
    exits 0 check negate --exercises 'my own/negate' --file 'my own/negate/solution' --time-limit 120
    sed 's/-in/in/' 'my own/negate/solution/negate.cl' >copy.cl
    exits 1 check negate --exercises 'my own' --file copy.cl --time-limit 120
    says 'likely mistake: sign kept'
    echo 'stpe = 2' >>'my own/negate/exercise.ini'
    refuses 'exercise.ini:3: stpe is none of' check --exercises 'my own' --work work
}

test_ints_bytes_in_place_and_three_dimensions() {
    mkdir -p own/stack
    echo 'step = 1' >own/stack/exercise.ini
    cat >own/stack/spec.c <<'END'
#include "spec.h"
static const Size SIZES[] = {{3, 2, 2, 2, 0, 0}, {21, 13, 2, 2, 0, 0}, {0}};
static void describe(Case *c) {
    int width = c->size.width, height = c->size.height, n = width * height * 3;
    int32_t *before = input_ints(c, "keys", n, 1), *after = in_place(c, 0);
    uint8_t *in = input_bytes(c, "in", n, 1), *out = output_bytes(c, "out", n, 1);
    number(c, "width", width);
    number(c, "height", height);
    launch_3d(c, "stack", width, height, 3, 2);
    for (int i = 0; i < n; i++) {
        before[i] = 2000000000 + i;
        after[i] = before[i] + 1;
        in[i] = i;
        out[i] = 255 - in[i];
    }
}
const Spec SPEC = {.sizes = SIZES, .describe = describe};
END
    cat >right.cl <<'END'
kernel void stack(global int *keys, global uchar *in, global uchar *out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x >= width || y >= height || z >= 3)
        return;
    int i = (z * height + y) * width + x;
    keys[i] += 1;
    out[i] = ~in[i];
}
END
    set -- check stack --exercises own --file
    passes "$@" right.cl
    sed 's/+= 1/+= 2/' right.cl >wrong.cl
    exits 1 "$@" wrong.cl
    says 'keys\[0\] +2000000001 +2000000002'
    hide_program oclgrind
    sed 's/~in\[i\];/& if (i == 17) out[18] = ~in[18 % (3 * width * height)];/' right.cl >wrong.cl
    exits 1 "$@" wrong.cl
    says 'out\[18\] was written, but its last element is out\[17\]'
}

test_a_spec_may_use_any_name_of_its_own() {
    private_exercise own
    sed -i 's/-in\[i\];/fail(median(in[i]));/
        1s/$/\n#include "layer_case.h"\n#include "files.h"\n#include "timing.h"/
        1s/$/\nfloat fail(float x) { return -x; }\nstatic float median(float x) { return x; }/' \
        own/negate/spec.c
    grep -q 'fail(median' own/negate/spec.c || fail "the spec was not edited"
    passes check negate --exercises own --file own/negate/solution --time-limit 120
}

test_a_cached_spec_follows_every_edit() {
    private_exercise own
    sed -i 's/"sign kept"/NAME/; 1s|$|\n#include "../../name.h"|' own/negate/spec.c
    sed 's/-in/in/' own/negate/solution/negate.cl >copy.cl
    set -- check negate --exercises own --file copy.cl --time-limit 120
    export XDG_CACHE_HOME="$PWD/cache"
    for name in first second first; do
        echo "#define NAME \"$name\"" >name.h
        exits 1 "$@"
        says "likely mistake: $name"
    done
    [ "$(find cache -path '*specs/*' | wc -l)" = 2 ] || fail "not one library for each version"

    # A cache that is damaged, or that cannot be created, only costs time.
    truncate -s 0 cache/*specs/*
    exits 1 "$@"
    says 'likely mistake: first'
    exits 1 env XDG_CACHE_HOME="$PWD/copy.cl" POCL_CACHE_DIR="$PWD/cache" "$@"
    says 'likely mistake: first'
}

# A runtime that brings a newer C++ library, as Intel's does, cannot start after the system's.
test_the_runner_loads_no_cpp_library() {
    command -v ldd >/dev/null || skip "there is no ldd"
    exits 0 ldd "$BUILD/exercises/run_answer"
    says libOpenCL
    ! grep 'libstdc++' "${out:?}" || fail "run_answer loads the C++ library"
}

test_a_broken_runner_is_never_a_skip() {
    mkdir -p broken/exercises class/a
    cp "$BUILD/exercises/check" "$BUILD/exercises/grade" broken/exercises
    solved vector_add class/a/vector_add.cl
    export OCL_STEPS_ROOT="$SOURCE"
    refuses 'run_answer ended with status 127' broken/exercises/check vector_add --file class/a

    # The last one works once, for the name of the device, and then crashes.
    for fault in 'exit 0' 'exit 1' 'exit 77' 'kill -SEGV $$' \
        "mkdir '$PWD/ran' && exec '$BUILD/exercises/run_answer'; kill -SEGV \$\$"; do
        printf '#!/bin/sh\n%s\n' "$fault" >broken/exercises/run_answer
        chmod +x broken/exercises/run_answer
        refuses 'run_answer .* before it ran any answer' \
            broken/exercises/check vector_add --file class/a
    done
    refuses 'run_answer crashed' broken/exercises/grade class --trust

    # So the test of an exercise fails.
    exits 1 env BUILD="$PWD/broken" sh "$SOURCE/tests/run.sh" \
        "$SOURCE/tests/exercises/catalogue.sh" try_starter_and_solution vector_add
    says '^FAILED: status 2, expected 1'
}

test_what_a_kernel_prints_is_shown() {
    solved vector_add loud.cl 's/c\[i\] = a/if (n == 1) printf("a is here\\n"); c[i] = b/'
    sed -i 's/if (i < n)/if (i >= n) return;/' loud.cl
    exits 1 check vector_add --file loud.cl --time-limit 120
    says '^    a is here$'
}

test_the_progress_list_shows_the_efficiency_goal() {
    has_plugin || skip "no Oclgrind plugin"
    solved vector_add work/vector_add/vector_add.cl "$SERIAL_LOOP"
    passes check vector_add --work work --time-limit 120
    says '^efficient: no \(one work-item does too much: [0-9]+ instructions in one work-item, and'
    exits 0 check --work work
    says 'vector_add +passed .*\[not efficient yet\]$'

    # The user's settings for the profiler do not change the counts.
    solved vector_add work/vector_add/vector_add.cl
    passes env OCL_STEPS_WARP=1 check vector_add --work work --time-limit 120
    says '^efficient: yes$'
    says '^    sectors of global memory +384 '
    exits 0 check --work work
    says 'vector_add +passed .*\[efficient\]$'
    echo '/* An edit. */' >>work/vector_add/vector_add.cl
    exits 0 check --work work
    ! grep efficient "$out" || fail "an edited answer is still called efficient"
}

test_a_private_exercise_may_set_a_goal() {
    has_plugin || skip "no Oclgrind plugin"
    private_exercise own
    set -- check negate --exercises own --file own/negate/solution --time-limit 120
    sed -i 's/^ *.describe = describe,/& .goal.sectors = {255, "Our own advice."},/' own/negate/spec.c
    passes "$@"
    says '^efficient: no \(.*: 256 sectors of global memory, and the goal is at most 255\)$'
    says '^  Our own advice'
    sed -i 's/{255,/{256,/' own/negate/spec.c
    passes "$@"
    says '^efficient: yes$'
    sed -i 's/ROW_SIZES/(const Size[]){{8, 1, 4, 1}, {0}}/' own/negate/spec.c
    refuses 'must be MEASURED' "$@"
}

test_without_the_plugin() {
    without_plugin
    passes bare/exercises/check vector_add --file "$TASKS/vector_add/solution" --time-limit 120
    says '^efficient: not counted \(.*plugin.* is not built\)$'
    says 'liboclgrind-dev'
}

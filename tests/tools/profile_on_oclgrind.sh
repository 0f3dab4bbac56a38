# shellcheck shell=sh
# tools/profile. Unless a comment says otherwise, the expected counts are worked out from the
# definitions in docs/profiler.md.

PATH=$BUILD/tools:$PATH
PATTERNS=$SOURCE/tests/tools/patterns.cl
may_skip 'Oclgrind (was not built|cannot be started)'

# counts [OPTION...] -- FILE LAUNCH...: profiles launches of run_kernels into counts.json.
counts() {
    options=
    while [ "$1" != -- ]; do
        options="$options $1"
        shift
    done
    file=$2
    shift 2
    # shellcheck disable=SC2086 # One word for each option.
    exits 0 profile --json counts.json $options run_kernels "$file" "" "$@"
}

# launch N: the JSON of the N-th launch, without its findings and lines.
launch() {
    grep '^  {"kernel"' counts.json | sed -n "$1p"
}

# line TEXT: the JSON of the first source line that holds TEXT.
line() {
    grep '^    {"line"' counts.json | grep -F -e "$1" | sed -n 1p
}

# has JSON FIELD=VALUE...
has() {
    json=$1
    shift
    for pair; do
        case $json in
        *"\"${pair%%=*}\": ${pair#*=}"[,\}]*) ;;
        *) fail "expected $pair in: $json" ;;
        esac
    done
}

# ncu_h100.csv holds what a GPU's counters said. docs/profiler.md explains the two that differ.
test_patterns_agree_with_a_gpu() {
    sed -n 's|^tests/tools/patterns.cl ||p' "$SOURCE/tests/tools/twins.txt" |
        grep -Ev '^(tiled_product|ragged_rows) ' >launches
    [ "$(wc -l <launches)" -ge 25 ] || fail "too few launches"
    set --
    while read -r words; do set -- "$@" "$words"; done <launches
    counts -- "$PATTERNS" "$@"
    n=0
    for words; do
        n=$((n + 1))
        grep "^$words," "$SOURCE/tests/tools/ncu_h100.csv" >row
        IFS=, read -r _ loads stores local_loads local_stores <row
        has "$(launch $n)" faults=0 global_load_sectors="$loads" global_store_sectors="$stores" \
            local_load_passes="$local_loads" local_store_passes="$local_stores"
    done
}

test_lanes_in_loops_and_calls() {
    counts -- "$PATTERNS" "every_fourth 256 64 16" "calls 32 32 64" "nested 32 32 3"
    has "$(line 'in[k * 256 + i]')" active_lanes=8.00 global_load_requests=128
    has "$(line 'if ((i + k) % 4')" active_lanes=32.00
    has "$(launch 2)" global_load_requests=6 global_store_requests=1
    has "$(launch 3)" global_load_requests=6 global_store_requests=1
    says '^finding 1: divergence, at line [0-9]+ of every_fourth'
    says '^      if \(\(i \+ k\) % 4 == 0\)'
    ! grep uncoalesced "${out:?}" || fail "idle lanes were taken for bad addresses"
}

test_other_warps() {
    counts --warp 16 -- "$PATTERNS" "strided 128 64 1 1" "banks 64 64 2 1"
    has "$(launch 1)" global_load_requests=8 global_load_sectors=24 active_lanes=16.00
    has "$(launch 2)" local_load_passes=4
    counts --warp 64 -- "$PATTERNS" "strided 128 64 1 1" "banks 64 64 1 1" "strided 96 96 1 0"
    has "$(launch 1)" global_load_requests=2 global_load_sectors=18 active_lanes=64.00
    has "$(launch 2)" local_load_passes=2 local_load_passes_ideal=2
    has "$(launch 3)" active_lanes=48.00
    says '^finding 1: partly filled warps, in strided'
    refuses 'from 1 to 64' profile --warp 65 true
}

test_good_kernels_have_no_finding() {
    counts -- "$PATTERNS" "strided 1024 any 1 3" "strided 256 64 0 0" "bytes 256 64 1" \
        "quads 256 64" "banks 32 32 33 1" "bank_quads 64 64 1 1" "tiled_product 32x32 16x16 32"
    says '^findings: none$'
    has "$(launch 1)" 'local_size=[256]'
    has "$(launch 7)" flops=65536 global_bytes=20480 arithmetic_intensity=3.2 barriers=16
    counts -- "$SOURCE/kernels/reduction.cl" "reduce_sum 1024 64 1001" "reduce_sum 64 64 16"
    says '^findings: none$'
}

test_the_three_costliest_findings() {
    counts -- "$PATTERNS" "points 32 32" "banks 256 32 32 1" "strided 4096 64 8 0"
    says '^finding 1: uncoalesced loads, at line 10 of strided'
    says 'touches 32 sectors. The ideal is 4\.'
    says '^finding 2: bank conflicts in (loads|stores), .* of banks'
    says '^finding 3: bank conflicts'
    says '^  Cure: .'
    says '^  Lesson: docs/20_memory_access.md'
    ! grep '^finding 4' "${out:?}" || fail "more than three findings"
}

# The bank conflicts of any one line cost more than the uncoalesced load.
test_one_problem_does_not_hide_another() {
    cat >columns.cl <<'END'
__kernel void columns(__global float *data) {
    __local float tile[32][32];
    int i = get_local_id(0);
    tile[i][0] = data[i * 8];
    tile[i][1] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = tile[31 - i][0];
    sum += tile[31 - i][1];
    data[1024 + i] = sum;
}
END
    counts -- columns.cl "columns 32 32"
    says '^finding 1: bank conflicts'
    says '^finding 3: uncoalesced loads, at line 4 '
}

test_other_kinds_of_access() {
    cat >other.cl <<'END'
__kernel void vectors(__global float *in, __global float *out, int offset) {
    vstore4(vload4(get_global_id(0), in + offset), get_global_id(0), out);
}
__kernel void copies(__global float *data, __local float *tile) {
    event_t copied = async_work_group_strided_copy(tile, data, 64, 2, 0);
    wait_group_events(1, &copied);
}
__kernel void table(__constant float *weights, __global float *out) {
    out[get_global_id(0)] = weights[get_global_id(0) % 8];
}
__kernel void total(__global int *sum) {
    atomic_add(sum, get_global_id(0));
}
__kernel void serial(__global float *data, int n) {
    if (get_global_id(0) == 0)
        for (int i = 1; i < n; i++)
            data[i] += data[i - 1];
}
END
    counts -- other.cl "vectors 32 32 0" "vectors 32 32 1" "copies 32 32" "table 32 32" \
        "total 64 64" "serial 64 64 1000"
    has "$(launch 1)" global_load_requests=1 global_load_sectors=16 global_store_sectors=16
    has "$(launch 2)" global_load_requests=4 global_load_sectors=65
    has "$(launch 3)" global_load_sectors=16 global_load_sectors_ideal=8 local_store_passes=2
    has "$(launch 4)" global_load_sectors=0 constant_load_addresses=8
    has "$(launch 5)" atomics=64 global_atomic_turns=64 global_store_sectors=0
    for finding in 'scattered constant loads' 'contended atomics' divergence; do
        grep -q "\"name\": \"$finding\"" counts.json || fail "no finding $finding"
    done
    says 'at most [0-9]{4} by one work-item'
}

test_vectors_made_of_elements() {
    counts -- "$PATTERNS" "build_quad 32 32" "update_quad 32 32" "add_quad 32 32" "one_element 32 32"
    has "$(launch 1)" global_store_sectors=16 global_store_sectors_ideal=16
    has "$(launch 2)" global_load_sectors=16 global_store_sectors=16 global_store_sectors_ideal=16
    has "$(launch 3)" global_load_sectors=16 global_load_sectors_ideal=16
    has "$(launch 4)" global_load_sectors=16 global_load_sectors_ideal=4
}

# The optimiser turns each of these into something that Oclgrind alone refuses or gets wrong. A
# wrong value would store out of bounds.
test_optimised_code_runs_right() {
    cat >tricky.cl <<'END'
int twice(__global int *restrict a, __global const int *restrict b) { *a = *b; return 2 * *b; }
__kernel void tricky(__global int *out, int n, int minus, int big) {
    uint u = n;
    uint v = big;
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += i;
    int wrong = (minus < 0 ? -minus : minus) != 5;
    wrong += (v << 8 | v >> 24) != 0x34567812;
    wrong += (u > v ? u - v : 0) != 0;
    wrong += sum != 21;
    switch (n & 3) {
    case 0: out[1] = 1; wrong++; break;
    case 1: out[2] = 5; wrong++; break;
    case 2: out[5] = 2; wrong++; break;
    case 3: out[9] = twice(out + 3, out + 4); wrong--; break;
    }
    out[(wrong + 1) * 1000000] = 0;
}
END
    counts -- tricky.cl "tricky 32 32 7 -5 305419896" "tricky 32 32 7 -6 305419896"
    has "$(launch 1)" faults=0
    has "$(launch 2)" faults=32
    says '^faulty: .*tools/sanitize'
}

test_sampling() {
    counts -- "$PATTERNS" "bytes 65536 256 1" "bytes 262144 256 2"
    has "$(launch 1)" sampled=false counted_groups=256 global_load_sectors=2048
    has "$(launch 2)" sampled=true counted_groups=128 groups=1024 global_load_sectors=16384
    says '^sampled: 128 of 1024 work-groups'
    complains 'its own check may fail'
    exits 0 profile 01_vector_add --count 70000
    says '^check: FAILED'
    says '^The program ended with status 1. That is expected'
    exits 0 profile --all-groups 01_vector_add --count 70000
    says '^check: ok'
}

test_repeated_launches() {
    counts -- "$PATTERNS" "pairs 32 32" "quads 32 32" "pairs 32 32"
    says '^repeated: 2 launches'
    has "$(launch 3)" 'kernel="pairs"'
    counts --kernel quads -- "$PATTERNS" "pairs 32 32" "quads 32 32"
    has "$(launch 1)" 'kernel="quads"'
    refuses 'no kernel of this name' profile --kernel quad run_kernels "$PATTERNS" "" "quads 32 32"
}

test_kernel_text_stays_text() {
    printf '#define A\r\n#line 7\r\n%s\033[2J\377 */ *a = 1; }\r\n' \
        '__kernel void k(__global int *a) { /* </script> "\ ' >odd.cl
    counts --html page.html -- odd.cl "k 32 32"
    has "$(line __kernel)" line=7
    grep -qF '</script> \"\\ ?[2Jÿ */' counts.json || fail "the line is not escaped for JSON"
    [ "$(grep -c '</script>' page.html)" = 2 ] || fail "the kernel's text ends a script"
    ! grep "$(printf '[\033\r]')" "${out:?}" page.html || fail "control codes were passed on"
}

test_usage_and_failures() {
    exits 0 profile --help
    says '^usage: profile .*PROGRAM'
    refuses 'Name a program' profile
    exits 3 profile --json kept.json sh -c 'exit 3'
    says 'launched no kernel'
    [ ! -e kept.json ] || fail "a report was written for a program that failed at once"
    refuses 'no-such-program: no such program' profile no-such-program
    refuses 'cannot be written' profile --html missing/page.html touch ran
    [ ! -e ran ] || fail "the program ran although its report could not be written"
    exits 0 profile printf '%s|' --json 'two words'
    says '^--json\|two words\|'
}

test_says_what_is_missing() {
    mkdir tools
    cp "$BUILD/tools/profile" tools
    exits 77 tools/profile true
    complains 'liboclgrind-dev'
}

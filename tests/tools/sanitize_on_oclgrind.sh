# shellcheck shell=sh
# tools/sanitize.

PATH=$BUILD/tools:$PATH
may_skip 'Oclgrind cannot be started'

write_kernels() {
    cat >faulty.cl <<'END'
__kernel void no_barrier(__global float *data) {
    __local float tile[256];
    tile[get_local_id(0)] = data[get_global_id(0)];
    data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
__kernel void early_return(__global float *data) {
    if (get_local_id(0) == 3)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
}
__kernel void overrun(__global float *data, int offset) {
    data[get_global_id(0) + offset] = 1.0f;
}
__kernel void shared_total(__global float *data) {
    data[0] += get_global_id(0);
}
END
}

test_clean_program() {
    exits 0 sanitize 01_vector_add --count 100
    says '^check: ok'
    says '^sanitize: no fault found in 1 launch$'
    exits 0 sanitize --quick 01_vector_add --count 4096
    says 'first and last work-group'
}

# With no local size given, Oclgrind by itself would run work-groups of one, and see no race.
test_one_finding_for_a_missing_barrier() {
    write_kernels
    exits 1 sanitize run_kernels faulty.cl "" "no_barrier 256 any"
    says '^finding 1: data race in local memory, at lines 3 and 4 of no_barrier$'
    says '^ +line 3: tile\[get_local_id'
    says '^sanitize: 1 finding$'
    [ "$(cat "${out:?}" "${err:?}" | wc -l)" -lt 20 ] || fail "the report is long"
}

test_each_kind_of_fault() {
    write_kernels
    exits 1 sanitize sh -c 'exec "$@" 2>/dev/null' - run_kernels faulty.cl "" \
        "early_return 8 8" "overrun 8 8 262140" "shared_total 4 2"
    says '^finding 1: divergent barrier, at line 9 of early_return'
    says '^finding 2: write out of bounds, at line 12 of overrun'
    says '^finding 3: data race in global memory, at line 15 of shared_total'
    says '^sanitize: 3 findings$'
    exits 1 sanitize run_kernels faulty.cl "" "overrun 10 4 0"
    says '^finding 1: wrong OpenCL call'
    says 'CL_INVALID_WORK_GROUP_SIZE'
    complains 'run_kernels.c:[0-9]+'
}

test_one_finding_for_an_overrun_of_an_array() {
    cat >tile.cl <<'END'
__kernel void small_tile(__global float *data) {
    __local float tile[4];
    tile[get_local_id(0)] = 1.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[get_local_id(0) % 4];
}
END
    exits 1 sanitize run_kernels tile.cl "" "small_tile 8 8"
    says '^finding 1: write out of bounds, at line 3 of small_tile'
    says '^sanitize: 1 finding$'
}

test_a_flood_of_reports_is_stopped() {
    write_kernels
    exits 1 sanitize run_kernels faulty.cl "" "overrun 1000000 250 262144"
    says 'stopped after 20000 reports'
    says '^sanitize: 1 finding$'
}

test_usage_and_failures() {
    refuses 'Name a program' sanitize
    exits 3 sanitize sh -c 'echo own words >&2; exit 3'
    complains '^own words$'
    says 'launched no kernel'
    # shellcheck disable=SC2016 # The inner shell expands it.
    exits 1 sanitize sh -c 'kill -SEGV $$'
    says 'ended by a signal'
    mkdir -p far/tools # Away from the copy of Oclgrind that the course may hold.
    cp "$BUILD/tools/sanitize" far/tools
    cp -R "$BUILD/lib" far
    exits 77 env PATH=/nowhere far/tools/sanitize true
    complains 'install the package oclgrind'
}

# shellcheck shell=sh

test_any_size() {
    for size in 1x1 67x41 68x40; do
        passes 08_cuda --size $size --runs 1 --csv times.csv
        [ "$(grep -c '^cuda_tuned,' times.csv)" = 3 ] || fail "expected three filter widths"
    done
    passes 08_cuda --size 100x37 --filter-width 13 --runs 1
    says 'skipped: cuda_tuned'
}

test_check_can_fail() {
    passes 08_cuda --size 9x9 --filter-width 3 --runs 1
    notices convolution.cl 's/row >= 0/row > 0/' 08_cuda --size 9x9 --filter-width 3 --runs 1
}

test_oclgrind_is_not_nvidia() {
    grinds 77 08_cuda
    complains '^skipped: .*CUDA'
}

# shellcheck shell=sh
# Made-up pictures of every kind in tests/handwriting/. docs/handwriting.md has the full figures.

test_scenes_slow() {
    exits 0 read_scenes --count 6 --seed 7
    at_least all 163
    sed -n 's|: [0-9]*/6$||p' "${out:?}" >kinds
    while read -r kind; do
        at_least "$kind" 4
    done <kinds
}

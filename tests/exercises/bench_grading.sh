#!/bin/sh
# bench_grading.sh [COUNT [GRADE-OPTION...]]: grades a generated class, of 200 by default. Then it
# does so again, kills the grader half-way and resumes it. Both runs must give the scores that are
# due. BUILD names the build folder, if that is not build/.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
grade=${BUILD:-$here/../../build}/exercises/grade
count=${1:-200}
[ $# = 0 ] || shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sh "$here/make_class.sh" "$count" "$work/class"

verdicts() {
    find "$work/resumed" -name verdict.ini 2>/dev/null | wc -l
}

start=$(date +%s)
"$grade" "$work/class" --out "$work/unbroken" "$@"
echo "unbroken run: $(($(date +%s) - start)) s on $(nproc) cores"

start=$(date +%s)
"$grade" "$work/class" --out "$work/resumed" "$@" >/dev/null &
grader=$!
while [ "$(verdicts)" -le $((count / 2)) ]; do
    kill -0 "$grader"
    sleep 0.2
done
kill -KILL "$grader"
wait "$grader" || true
[ ! -e "$work/resumed/scores.csv" ]
echo "killed after $(verdicts) verdicts"
"$grade" "$work/class" --out "$work/resumed" "$@"
echo "killed and resumed: $(($(date +%s) - start)) s in all"

diff "$work/unbroken/scores.csv" "$work/resumed/scores.csv"
sort "$work/class.expected" >"$work/due"
tail -n +2 "$work/resumed/scores.csv" | cut -d , -f 1,2 | sort | diff "$work/due" -
echo "both runs gave all $count students the scores that are due"
tail -n +2 "$work/resumed/scores.csv" | sed 's/.*,"/"/' | sort | uniq -c | sort -rn

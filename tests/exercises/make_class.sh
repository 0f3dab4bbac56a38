#!/bin/sh
# make_class.sh COUNT FOLDER: generates submissions to convolution and first_host, in the layouts of
# several platforms. FOLDER.expected gets each student's name and the total that is due.
set -eu
tasks=$(cd "$(dirname "$0")/../../exercises/tasks" && pwd)
mkdir -p "$2"
: >"$2.expected"

# Sets the edits to the two solutions ("none": not handed in) and the total, by a student's number.
choose() {
    kernel=none host=none total=0
    before_launch='s/size_t global = n;/& '
    case $(($1 % 20)) in
    1) kernel='s/x >= width || y >= height/false/' ;;
    2) host="$before_launch*(volatile int *)8 = 0;/" ;;
    3) kernel='s/$/\r/; 1s/^/\xEF\xBB\xBF/' host=$kernel total=20 ;;
    4) host="${before_launch}for (;;) for (volatile char *p = malloc(1 << 26), *q = p; q < p + (1 << 26); q += 4096) *q = 1;/" ;;
    5) kernel=d host='/clReleaseKernel/d' ;;
    6) host="${before_launch}for (;;) puts(\"again\");/" ;;
    7) host="${before_launch}for (int i = 0; i < 40; i++) if (!fork()) pause(); pause();/" ;;
    8) host="${before_launch}for (volatile int i = 0; i < n;);/" ;;
    15) kernel='s/j \* filter_width + i/i * filter_width + j/' ;;
    10 | 12 | 14) host='' total=10 ;;
    *) kernel='' total=10 ;;
    esac
}

write_files() {
    mkdir -p "$(dirname "$1.")"
    [ "$kernel" = none ] ||
        sed "$kernel" "$tasks/convolution/solution/convolution.cl" >"${1}convolution.cl"
    [ "$host" = none ] ||
        sed "$host" "$tasks/first_host/solution/first_host.c" >"${1}first_host.c"
}

for number in $(seq "$1"); do
    choose "$number"
    case $((number % 3)) in
    0)
        name="Étudiant Nº ${number}_$((7000 + number))"
        write_files "$2/${name}_assignsubmission_file_/lab 2/src/"
        ;;
    1)
        name="student${number}_$((7000 + number))"
        write_files "$2/${name}_$((90000 + number))_"
        ;;
    2)
        name="学生 $number"
        write_files "$2/.packing/work/"
        (cd "$2/.packing" && cmake -E tar cf "../$name.zip" --format=zip work)
        rm -r "$2/.packing"
        ;;
    esac
    echo "\"$name\",$total" >>"$2.expected"
done

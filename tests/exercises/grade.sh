# shellcheck shell=sh disable=SC2154
# shellcheck source=tests/exercises/words.sh
. "$SOURCE/tests/exercises/words.sh"

# A runtime from conda-forge lies three folders above its .icd files.
runtime=/usr
[ -z "${OCL_ICD_VENDORS:-}" ] || runtime=$OCL_ICD_VENDORS/../../..

needs_bubblewrap() {
    bwrap --unshare-all --ro-bind / / --size 4096 --tmpfs /tmp true || skip "no working bubblewrap"
}

# grades STATUS ARGUMENT...: grades the folder `class`. Without Oclgrind, right answers stay open.
grades() {
    needs_bubblewrap
    needs_oclgrind
    wanted=$1
    shift
    exits "$wanted" grade class --share "$runtime" --time-limit 120 "$@"
    cat results/scores.csv
}

row() {
    grep -Eq -e "^$1" results/scores.csv || fail "no row matches: $1"
}

test_exports_of_platforms() {
    echo 'vector_add = 2,5' >points.ini
    solved vector_add 'class/Zoë Ünal_101_assignsubmission_file_/a/b/Vector_Add.cl' 's/$/\r/'
    solved vector_add 'class/canvas_LATE_102_555_vector_add-1.cl'
    solved vector_add 'class/Lab 1_board_attempt_2026-01-02-03-04-05_vector_add.cl.txt' 's/i < n/1/'
    solved vector_add 'class/=1+1/__MACOSX/vector_add.cl'
    solved vector_add "class/$(printf 'Latin \351 "q"')/other.cl"
    solved vector_add 'class/two/a/vector_add.cl'
    solved vector_add 'class/two/b/vector_add.cl' 's/i < n/1/'
    solved vector_add 'class/checkout/exercises/tasks/vector_add/solution/vector_add.cl'
    mkdir class/link
    ln -s "$TASKS/vector_add/solution/vector_add.cl" class/link/
    echo 'not an archive' >class/broken.zip
    touch class/index.html

    grades 1 --points points.ini
    complains 'passed over: index.html'
    row '"Zoë Ünal_101",2.5,2.5,2.5,'
    row '"canvas_LATE_102",2.5,'
    row '"board",0,2.5,0,"vector_add: no bounds guard"'
    row "\"'=1\\+1\",0,.*no vector_add.cl was handed in"
    row '"Latin é ""q""",0,.*only other.cl'
    row '"checkout",0,'
    row '"link",0,'
    row '"two",,2.5,,"vector_add: a/vector_add.cl and b/vector_add.cl differ'
    row '"broken",,2.5,,.*cannot be unpacked'
    for file in results/students/*/results.json; do
        printf 'file(READ [[%s]] text)\nstring(JSON name GET "$''{text}" tests 0 name)\n' "$file" >json.cmake
        cmake -P json.cmake || fail "$file is no JSON"
    done
    grep -q '^  "score": 2.5,' results/students/canvas*/results.json || fail "no total"
    ! grep '"score"' results/students/two/results.json || fail "an open score was given"

    # The feedback's command gives the stored report again.
    command=$(grep '^  check ' results/students/board/feedback.txt)
    exits 1 sh -c "cd results && $command --time-limit 120"
    grep -F -e "$(grep 'out\|c\[1\]\|likely' results/students/board/vector_add/report.txt | head -n 1)" "$out"
    [ "$(grep -ho -e '--seed [0-9]*' results/students/*/feedback.txt | sort -u | wc -l)" = 3 ] ||
        fail "the three students who were judged do not have three seeds"
}

test_names_and_archives() {
    needs_feature ARCHIVES
    mkdir class inner
    echo 'vector_add = 1' >points.ini
    for name in 'Lab 1_x_name_attempt_2026-01-02-03-04-05_a.cl' \
        'Lab 1_y_name_attempt_2026-01-02-03-04-05_a.cl' van_der_berg_7_70_a.cl \
        van_der_berg_LATE_7_71_b.cl LATE_anon_a1B2c_80_a.cl link_9_link.html near_10_90_vector_add_v2.cl; do
        touch "class/$name"
    done
    mkdir class/Typed_5_assignsubmission_onlinetext
    : >class/empty.zip
    solved vector_add 'inner/vector_add-1 (2).cl'
    (cd inner && cmake -E tar cf ../inner.zip --format=zip .)
    cmake -E tar cf class/nested.zip --format=zip inner.zip
    grades 1 --points points.ini --trust
    [ "$(wc -l <results/scores.csv)" = 10 ] || fail "not one row for each student"
    row '"x_name",0,'
    row '"y_name",0,.*,no'
    row '"van_der_berg_7",0,.*,yes'
    row '"LATE_anon_a1B2c",0,.*,yes'
    row '"Typed_5",,.*a text or a link'
    row '"link_9",,.*a text or a link'
    row '"near_10",,.*rename it vector_add.cl'
    row '"empty",,.*is an empty archive'
    row '"nested",1,'
}

test_open_scores_overruling_and_changes() {
    solved vector_add class/a_1_2_vector_add.cl d
    solved vector_add class/b/vector_add.cl d
    mkdir private
    cp -R "$TASKS/vector_add" private
    echo '#error' >private/vector_add/solution/vector_add.cl
    grades 1 --trust --exercises private
    verdict=results/students/a_1/vector_add/verdict.ini
    grep -q '^reason = its own solution does not pass' $verdict || fail "no reason is stored"
    solved vector_add private/vector_add/solution/vector_add.cl
    grades 0 --trust --exercises private
    says '^changed: a_1: total: open -> 0$'
    grep -q '^  passed: 0 of 2 judged (0%)$' results/summary.txt || fail "no pass rate"
    grep -q '^  mistake of 2: ' results/summary.txt || fail "no mistake in the summary"

    sed -i 's/^statuses = .*/statuses = 0/' $verdict
    echo '/* An upgrade. */' >>private/vector_add/spec.c
    grades 0 --trust --exercises private
    says '^answers to judge: 1'
    says '^changed: a_1: vector_add: 0 -> 10$'
    [ "$(grep -c 'a_1: total' results/changes.txt)" = 2 ] || fail "the changes were not kept"

    # Canvas renames the file when the deadline is moved.
    mv class/a_1_2_vector_add.cl class/a_LATE_1_2_vector_add.cl
    grades 0 --trust --exercises private
    says '^changed: a_1: total: 10 -> no row$'
    says '^changed: a_LATE_1: total: no row -> 10$'
}

test_the_total_is_rounded_once() {
    mkdir -p class/a
    echo 'host_fe = 7.25' >points.ini
    printf 'student,host_fe.lab_sizes,host_fe.odd_sizes\na,3.625,3.625\n' >marks.csv
    grades 0 --points points.ini --marks marks.csv --trust
    row '"a",7.25,7.25,'
}

# uploads LINE...: upload.csv has these lines below its titles.
uploads() {
    printf '%s\r\n' "$@" >expected.csv
    tail -n +2 results/upload.csv | diff expected.csv - || fail "upload.csv differs"
}

test_a_canvas_roster() {
    needs_feature ARCHIVES
    solved vector_add class/lovelaceada_LATE_1_50_vector_add.cl
    solved vector_add class/turingalan_2_51_vector_add.cl '1i // Mine.'
    printf 'vector_add = 4\nmanual.report = 6\n' >points.ini
    printf 'student;manual.report;comment\nlovelaceada_LATE_1;5,5;Clear figures.\n' >marks.csv
    printf '%s\r\n' 'Student;ID;Section;Lab 1 (11);Lab 10 (12);Current Score' \
        '    Points Possible;;;100,00;5,00;(read only)' 'Lovelace, Ada;1;A;;3;60' \
        'Turing, Alan;2;A;;3;60' '=Hopper, Grace;3;A;;;' 'Wirth, Niklaus;4;A;EX;;' >roster.csv
    set -- --points points.ini --marks marks.csv --roster roster.csv --trust
    refuses 'Name it with --column' grade class "$@"
    refuses 'needs a --roster' grade class --column 'lab 1'
    grades 1 "$@" --column 'lab 1' --scale
    uploads '"Points Possible",,,"100,00"' '"Lovelace, Ada",1,"A",95' '"Turing, Alan",2,"A",' \
        "\"'=Hopper, Grace\",3,\"A\",0" '"Wirth, Niklaus",4,"A","EX"'
    row '"turingalan_2",,10,4,,"manual.report: no mark yet",no'
    cmake -E tar xf results/feedback.zip
    grep -q 'Clear figures' lovelaceada_LATE_1_50_vector_add.cl || fail "no comment in the feedback"
    grep -q 'identical (right): lovelaceada_LATE_1 | turingalan_2' results/summary.txt ||
        fail "the copy was not noticed"

    # Only one member of a group has files in the export.
    touch class/team_a_4_52_notes.pdf
    grades 1 "$@" --column 'lab 1'
    complains 'The lab has 10 points, but 100'
    grep -q 'Grace",3,"A",.$' results/upload.csv || fail "a possible member of the group got 0"

    grades 0 --trust
    complains 'upload.csv is from an earlier run'
}

test_canvas_groups_in_other_scripts() {
    mkdir class
    echo 'vector_add = 1' >points.ini
    printf '%s\n' 'Student,ID,Section,Lab (11)' '"Иванов, Иван",1,A,' '王伟,2,A,' '李娜,3,A,' >roster.csv
    touch class/ивановиван_1_50_notes.pdf class/王伟_2_51_notes.pdf
    grades 0 --points points.ini --roster roster.csv --trust
    row '"李娜_3",0,'
    mv class/王伟_2_51_notes.pdf class/第一组_2_51_notes.pdf
    grades 1 --points points.ini --roster roster.csv --trust
    row '"李娜_3",,.*may belong to a group'
}

# shellcheck disable=SC1112 # The curly apostrophes are meant.
test_files_as_excel_saves_them() {
    mkdir -p "class/Šárka O'Neil_7_assignsubmission_file"
    echo 'vector_add = 4' >points.ini
    printf '%s\r\n' 'First name;Last name;Email address;Assignment: Lab (Real)' \
        'Šárka;O’Neil;s@example.org;-' | iconv -f UTF-8 -t WINDOWS-1252 >roster.csv
    printf '%s\r\n' 'student;vector_add;comment' "Šárka O'Neil_7;2,5;It’s late – see me." |
        iconv -f UTF-8 -t WINDOWS-1252 >marks.csv
    grades 0 --points points.ini --roster roster.csv --marks marks.csv --trust
    uploads '"Šárka","O’Neil","s@example.org",2.5'
    grep -q 'It’s late – see me' results/students/*/feedback.txt || fail "the comment is garbled"
}

test_names_and_comments_stay_text() {
    escape=$(printf '\033')
    for name in '@SUM(1)' "a${escape}[2J;=1" '<b>"q"'; do
        solved vector_add "class/$name/vector_add.cl" "1i #error ${escape}[2J"
    done
    printf '%s\n' 'student,comment' "'@SUM(1),${escape}[2J" >marks.csv
    touch "class/${escape}[2J"
    grades 0 --marks marks.csv --trust
    row "\"'@SUM\\(1\\)\",0,"
    row "\"a\\?\\[2J;'=1\",0,"
    row '"<b>""q""",0,'
    complains 'passed over: \?\[2J'
    ! grep -r --exclude='*.cl' "$escape" results "$out" "$err" || fail "a control character got out"
}

test_the_examples_of_the_manual() {
    # shellcheck disable=SC2016 # The backticks are those of Markdown.
    sed -n '/^```ini/,/^```$/p' "$SOURCE/docs/instructors.md" | grep '=' >points.ini
    sed -n '/^student,/,/^alan,/p' "$SOURCE/docs/instructors.md" >marks.csv
    mkdir -p class/ada class/alan
    grades 0 --points points.ini --marks marks.csv --trust
    row '"ada",4.5,29.5,'
    row '"alan",5,29.5,'
}

test_bad_marks() {
    mkdir -p class/a
    echo 'vector_add = 4' >points.ini
    while IFS='|' read -r text message; do
        printf 'student,vector_add,comment\n%b\n' "$text" >marks.csv
        refuses "$message" grade class --points points.ini --marks marks.csv --trust
    done <<'END'
nobody,1|marks.csv:2: there is no student "nobody"
a,5|"5" is not a number from 0 to 4
a,1\na,2|marks.csv:3: a has a second row
a,1\0000\nb,2|marks.csv: is not plain text
a,1,"Good\nb,2|marks.csv:2: a quotation mark is not closed
END
}

test_moodle_rosters() {
    needs_feature ARCHIVES
    solved vector_add 'class/Zoë Ünal_7_assignsubmission_file/vector_add.cl'
    printf '%s\n' 'Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"' \
        '"Participant 7","Zoë Ünal","Submitted for grading - 2 hours late",,10.00,-' \
        '"Participant 8","Alan Turing","No submission",,10.00,-' | iconv -f UTF-8 -t UTF-16 >sheet.csv
    grades 0 --roster sheet.csv --trust
    uploads '"Participant 7","Zoë Ünal","Submitted for grading - 2 hours late",10,10.00,-' \
        '"Participant 8","Alan Turing","No submission",0,10.00,-'
    row '"Zoë Ünal_7",10,.*,yes'
    exits 0 cmake -E tar tf results/feedback.zip
    says '^Participant_7_assignsubmission_file_/feedback.txt$'

    printf '%s\n' '"First name","Last name","Email address","Assignment: Lab (Real)","Course total (Real)"' \
        'Zoë,Ünal,z@example.org,-,-' 'Alan,Turing,a@example.org,-,-' >book.csv
    grades 0 --roster book.csv --trust
    uploads '"Zoë","Ünal","z@example.org",10' '"Alan","Turing","a@example.org",0'
}

test_only_what_changed_is_judged_again() {
    solved vector_add class/a/vector_add.cl
    solved vector_add class/b/vector_add.cl 's/i < n/1/'
    grades 0 --trust
    says '^answers to judge: 2'
    printf '\357\273\277# Lab 1\r\n\r\nVector_Add="4"  # now worth less\r\n' >points.ini
    solved vector_add class/b/vector_add.cl
    grades 0 --points points.ini --trust
    says '^answers to judge: 1'
    row '"a",4,4,4,'
    row '"b",4,4,4,'

    sed -i 's/^format = 1/format = 2/' results/students/a/vector_add/verdict.ini
    refuses 'is not of format 1' grade class --share "$runtime"
}

test_points_for_efficiency() {
    has_plugin || skip "no Oclgrind plugin"
    solved vector_add class/good/vector_add.cl
    solved vector_add class/serial/vector_add.cl "$SERIAL_LOOP"
    solved vector_add class/wrong/vector_add.cl 's/i < n/1/'

    # The goal is worth nothing unless it is named, and what cannot be counted is left open.
    without_plugin
    exits 0 bare/exercises/grade class --trust --time-limit 120
    row '"serial",10,10,10,""'
    printf 'vector_add = 8\nvector_add.efficient = 2\n' >points.ini
    exits 1 bare/exercises/grade class --trust --time-limit 120 --points points.ini
    row '"good",,10,8,,"vector_add: its efficiency could not be counted'
    row '"wrong",0,10,0,0,'

    grades 0 --points points.ini
    says '^to count for efficiency: 2'
    ! grep 'answers to judge' "$out" || fail "the answers were judged again"
    row '.*"student",total,out_of,vector_add,vector_add.efficient,"notes"'
    row '"good",10,10,8,2,'
    row '"serial",8,10,8,0,'
    grep -q '^efficient: no (one work-item' results/students/serial/feedback.txt || fail "no reason"
    ! grep 'not counted' results/students/*/feedback.txt || fail "the old report was kept"

    grep -q '^  rank 2, cost .*: serial$' results/summary.txt || fail "no ranking"

    # Another seed would have the answer judged again, if its verdict were not overruled.
    sed -i 's/^efficient = no/efficient = yes/' results/students/serial/vector_add/verdict.ini
    rm -r class/good class/wrong
    grades 0 --points points.ini --seed 2
    row '"serial",10,'
}

test_kill_and_resume_with_oclgrind_slow() {
    needs_bubblewrap
    exits 0 bash "$SOURCE/tests/exercises/bench_grading.sh" 7 --share "$runtime" --time-limit 120
    for reason in crash 'too much memory' 'flood of output' 'too many processes'; do
        says "first_host: $reason"
    done
}

test_the_sandbox_hides_what_it_should() {
    solved vector_add class/other/vector_add.cl
    export SECRET_OF_THE_INSTRUCTOR=1
    sights="if (!access(\"$TASKS/first_host/solution/first_host.c\", 0)) puts(\"saw a solution\");
        if (!access(\"$PWD/class/other/vector_add.cl\", 0)) puts(\"saw a student\");
        if (!access(\"$PWD/results/.lock\", 0)) puts(\"saw the scores\");
        if (getenv(\"SECRET_OF_THE_INSTRUCTOR\")) puts(\"saw a variable\");
        char net[64] = {0}; readlink(\"/proc/self/ns/net\", net, 63);
        if (!strcmp(net, \"$(readlink /proc/self/ns/net)\")) puts(\"saw the network\");"
    solved first_host class/curious/first_host.c '1s/^/void look(void);\n/; s/size_t global = n;/& if (n == 1) look();/'
    printf '#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nvoid look(void) { %s }\n' \
        "$sights" >>class/curious/first_host.c
    mkdir class/includer
    echo "#include \"$TASKS/first_host/solution/first_host.c\"" >class/includer/first_host.c
    echo 'first_host = 1' >points.ini

    # Sharing the whole course shows that what must be hidden is hidden even then.
    grades 0 --points points.ini --share "$runtime:$SOURCE:$PWD"
    row '"curious",1,'
    row '"includer",0,.*does not compile'
    ! grep ' saw ' results/students/curious/feedback.txt || fail "the sandbox leaks"

    rm -r results
    grades 0 --points points.ini --trust
    row '"includer",1,'
    [ "$(grep -c ' saw ' results/students/curious/feedback.txt)" = 5 ] || fail "the test is blind"
}

# stand_in NAME: later commands find a script of this name, whose lines are on standard input.
stand_in() {
    mkdir -p stand_ins
    { echo '#!/bin/sh' && cat; } >"stand_ins/$1"
    chmod +x "stand_ins/$1"
    PATH=$PWD/stand_ins:$PATH
}

# The stand-in is bubblewrap 0.6.1, which lacks --size. `rocm` is linked as /opt/rocm is.
test_an_old_bubblewrap_and_what_runtimes_need() {
    needs_bubblewrap
    stand_in bwrap <<END
case " \$* " in *' --size '*) echo 'bwrap: Unknown option --size' >&2 && exit 1 ;; esac
[ "\$1" = --help ] || exec $(command -v bwrap) "\$@"
END
    mkdir -p rocm-6/lib
    ln -s rocm-6 rocm
    echo '/* A header of the runtime. */' >rocm/lib/linked.h
    solved first_host first_host.c "1s|^|#include \"$PWD/rocm/lib/linked.h\"\n|
        s/size_t global = n;/& puts(getenv(\"RUSTICL_ENABLE\"));/"
    passes env RUSTICL_ENABLE=kept check --file first_host.c --sandbox --time-limit 120 \
        --share "$runtime:$PWD/rocm/lib:$PWD/rocm"
    says ' kept$'
}

test_it_names_the_cure_for_apparmor() {
    mkdir class
    stand_in bwrap <<'END'
echo 'bwrap: setting up uid map: Permission denied' >&2 && exit 1
END
    exits 77 grade class
    complains 'apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict'
}

test_packing_on_a_full_disk_keeps_the_old_archive() {
    needs_feature ARCHIVES
    needs_bubblewrap
    exits 0 check --work work
    solved vector_add work/vector_add/vector_add.cl
    exits 0 check --pack --work work
    mkdir small
    # shellcheck disable=SC2016
    refuses 'answers.zip.*No space left' bwrap --dev-bind / / --size 1048576 --tmpfs "$PWD/small" sh -c '
        cp -R work small
        cat /dev/zero >small/filler 2>/dev/null
        check --pack --work small/work
        status=$?
        cmp work/answers.zip small/work/answers.zip && exit "$status"'
    ! grep 'Hand in' "$out" || fail "it told the student to hand the file in"
}

test_it_refuses_without_bubblewrap() {
    solved vector_add class/vector_add.cl
    hide_program bwrap
    exits 77 grade class --student Someone
    complains 'give --trust'
    [ ! -e results ] || fail "something was written"
    needs_oclgrind
    exits 0 grade class --student Someone --trust --time-limit 120
    row '"Someone",10,10,10,'
    refuses 'whose is this' grade class --trust
}

test_a_score_without_oclgrind_is_open_until_it_is_installed() {
    needs_oclgrind
    solved reduction class/racy/reduction.cl 13d
    solved reduction class/right/reduction.cl
    hide_program oclgrind
    grades 1 --trust
    row '"right",,10,,"reduction: .*Oclgrind is not installed'
    grep -q 'reduction  *not graded' results/students/right/feedback.txt || fail "no word of it"
    ! grep '^"racy",10' results/scores.csv || fail "a race got the points"

    rm hidden/oclgrind
    grades 0 --trust
    says '^changed: right: total: open -> 10$'
    row '"racy",0,.*barrier missing'
}

# Root may read any file, but not from within a new user namespace.
test_an_unreadable_file_is_open() {
    unshare --user true || skip "no user namespaces"
    solved vector_add class/file/vector_add.cl
    solved vector_add class/folder/lab/vector_add.cl
    echo 'vector_add = 1' >points.ini
    chmod 0 class/file/vector_add.cl class/folder/lab
    exits 1 unshare --user grade class --points points.ini --trust
    chmod u+rwx class/folder/lab
    row '"file",,1,,"vector_add: vector_add.cl cannot be read: Permission denied'
    row '"folder",,1,,"vector_add: lab cannot be read: Permission denied'
}

test_partial_credit() {
    solved sobel class/edges/sobel.cl 's/0, height - 1/0, height/'
    solved reduction class/edges/reduction.cl 's/i < n ? in\[i\] : 0.0f/in[i]/'
    solved sobel class/wrong/sobel.cl 's/hypot(gx, gy)/fabs(gx) + fabs(gy)/'
    solved reduction class/wrong/reduction.cl 's/active > 0/active > 1/'
    printf '%s\n' 'sobel.interior = 3' 'sobel.border = 1' 'reduction.exact_sizes = 5' \
        'reduction.ragged_sizes = 2' >points.ini
    grades 0 --points points.ini --trust
    row '"edges",8,11,3,0,5,0,'
    row '"wrong",0,11,0,0,0,0,'

    # A points file that names no part still gives all or nothing.
    printf 'sobel = 4\nreduction = 7\n' >points.ini
    grades 0 --points points.ini --trust
    row '"edges",0,11,0,0,'
}

# Each answer is right only for the easier part.
test_partial_credit_in_the_other_exercises_with_oclgrind_slow() {
    for name in convolution dilation; do
        solved $name class/a/$name.cl '/if (column >= 0/d'
        printf '%s\n' "$name.interior = 1" "$name.border = 10" >>points.ini
    done
    solved transpose class/a/transpose.cl '/if (x < width/d'
    solved prefix_sum class/a/prefix_sum.cl '/if (i < n)/d'
    solved matrix_product class/a/matrix_product.cl 's/x >= columns || y >= rows/false/'
    solved tiled_product class/a/tiled_product.cl 's/ && start + [ij] < inner//'
    for name in transpose prefix_sum matrix_product tiled_product; do
        printf '%s\n' "$name.exact_sizes = 1" "$name.ragged_sizes = 10" >>points.ini
    done
    grades 0 --points points.ini --trust
    row '"a",6,66,'
}

# This spec has no time for the serial C, so the timing fails. The speed-ups are then put in.
test_a_failed_timing_is_open_and_speed_ups_are_ranked() {
    private_exercise own
    sed -i 's/ROW_SIZES/(const Size[]){{8, 1, 4, 1, 0, 0}, {4096, 1, 64, 1, TIMED, 0}, {0}}/' own/negate/spec.c
    mkdir class
    cp -R own/negate/solution class/fast
    cp -R own/negate/solution class/slow
    printf 'negate = 1\nnegate.speed = 3\nnegate.speed_target = 4\n' >points.ini
    grades 1 --points points.ini --exercises own --trust
    row '"fast",,4,1,,,"negate: it could not be timed .*serial_ms'

    sed -i 's/^speed_up = .*/speed_up = 8/' results/students/fast/negate/verdict.ini
    sed -i 's/^speed_up = .*/speed_up = 2/' results/students/slow/negate/verdict.ini
    grades 0 --points points.ini --exercises own --trust
    row '"fast",4,4,1,3,8,'
    row '"slow",2.5,4,1,1.5,2,'
    grep -q '^  rank 2, speed-up 2.00x: slow$' results/summary.txt || fail "no ranking"
}

# gradescope.sh builds and runs such an autograder.
test_an_autograder_holds_only_its_lab() {
    needs_feature ARCHIVES
    private_exercise own
    printf 'negate = 1\nvector_add = 1\n' >points.ini
    exits 0 gradescope lab.zip --points points.ini --exercises own --seed 5
    mkdir source
    (cd source && cmake -E tar xf ../lab.zip)
    for script in setup.sh run_autograder; do
        [ -x "source/$script" ] || fail "$script cannot be run"
    done
    [ "$(cd source/course/exercises/tasks && echo *)" = 'negate vector_add' ] || fail "other exercises"
    grep -qx 5 source/options.txt || fail "the seed is lost"
    echo 'manual.report = 1' >>points.ini
    refuses 'leave out manual.report' gradescope lab.zip --points points.ini --exercises own
}

test_parts_and_speed_with_oclgrind_slow() {
    mkdir class
    cp -R "$TASKS/host_fe/solution" class/a
    mv class/a/hostFE.c class/a/host_fe.c
    sed -i 's/local\[2\] = {64, 1}/local[2] = {25, 1}/; s/size_t global.*/size_t global[2] = {imageWidth, imageHeight};/' class/a/host_fe.c
    printf 'host_fe.lab_sizes = 8\nhost_fe.odd_sizes = 2\n' >points.ini
    grades 0 --points points.ini
    says '^to time, one by one: 1'
    row '.*"student",total,out_of,host_fe.lab_sizes,host_fe.odd_sizes,host_fe.speed_up,"notes"'
    if grep -q '^timing = .*too busy' results/students/a/host_fe/verdict.ini; then
        row '"a",8,10,8,0,,'
    else
        row '"a",8,10,8,0,[0-9.]+,'
    fi
    printf 'host_fe.speed = 3\nhost_fe.speed_target = 4\n' >>points.ini
    sed -i 's/^speed_up = .*/speed_up = 2/' results/students/a/host_fe/verdict.ini
    grades 0 --points points.ini
    row '"a",9.5,13,8,0,1.5,2,'
}

test_bad_points() {
    mkdir class
    while IFS='|' read -r text message; do
        printf '%b\n' "$text" >points.ini
        refuses "$message" grade class --points points.ini
    done <<'END'
vector_ad = 1|points.ini:1: there is no exercise "vector_ad"
\nvector_add = ten|points.ini:2: "ten" is no number
vector_add = nan|is no number
vector_add = 1,000|is no number
vector_add 10|expected a line such as
race = 1\nrace = 2|points.ini:2: race is set twice
race.speed = 1|race has no part "speed"
race.efficient = 1|race has no part "efficient"
host_fe = 1\nhost_fe.odd_sizes = 2|not to both
host_fe.speed = 1|speed_target
# nothing|names no exercise
END
}

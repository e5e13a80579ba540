# shellcheck shell=bash

# A copy in the test's own folder, so that its processes can be told from those of other tests.
own_contestant() {
    cp "$BUILD/tests/contestant" own
    put a.in "$ONE"
}

own_processes() {
    find /proc/[0-9]*/exe -maxdepth 0 -lname "$PWD/own" 2>/dev/null | wc -l || true
}

test_gives_each_vice_its_verdict_and_leaves_nothing_running() {
    own_contestant
    local mode limit verdict message
    while read -r mode limit verdict message; do
        expect "$([[ $verdict == ok ]] && echo 0 || echo 1)" \
            dokubatch run a.in --time-limit "$limit" --memory-limit 64 --output-limit 1 -- ./own "$mode"
        same "$mode $(cells 4)" "$mode $verdict"
        holds "$OUT" "${message:-,ok,0,,,}"
        same "$(own_processes)" 0
    done <<'EOF'
right 9 ok
litter 9 ok
spin 0.1 time-limit used over 0.1 s of CPU time
child-spins 0.1 time-limit used over 0.1 s of CPU time
sleep 0.1 time-limit still running after 1.2 s of wall time
hides-children 0.3 time-limit used over 0.3 s of CPU time
deep 9 ok
shares 9 ok
hoard 9 memory-limit used over 64 MiB
children-hoard 9 memory-limit used over 64 MiB
thread-hoards 9 memory-limit used over 64 MiB
orphan-hoards 9 memory-limit used over 64 MiB
babble 9 output-limit wrote over 1 MiB
grumble 9 output-limit wrote over 1 MiB
crash 9 runtime-error SIGABRT
exit-7 9 runtime-error exit status 7
quit 9 wrong-answer case 1: expected 24, found nothing
EOF
}

has_processes() {
    (($(own_processes) == $1))
}

test_nothing_outlives_a_signal() {
    own_contestant
    local signal
    for signal in INT TERM KILL; do
        dokubatch run a.in --time-limit 50 -o report.csv -- ./own litter-and-sleep &
        wait_until has_processes 3
        kill -s "$signal" $!
        wait $! || true
        [[ $signal != KILL ]] || wait_until has_processes 0
        has_processes 0
        [[ ! -e report.csv ]]
    done
}

test_accepts_a_grid_that_is_not_ours() {
    dokubatch gen -q -p ndoku --files 20 -o t
    expect 0 dokubatch run t -- contestant ndoku
    [[ $(contestant ndoku <t/02.in) != "$(<t/02.ans)" ]]
    expect 1 dokubatch run t -- contestant ndoku-bands
    holds "$OUT" 'column 1 has'
}

test_a_program_gets_legal_inputs_unless_raw() {
    random_input 10001 | sed 's/$/\r/' | gzip >a.in.gz
    expect 0 dokubatch run a.in.gz -j 1 -- sh -c 'tee -a seen | dokubatch solve -q --format judge'
    same "$(cells 3,4) $(grep -c $'\r' seen || true) $(grep -cx 5000 seen)" '10001,ok 0 2'
    expect 0 dokubatch run a.in.gz --raw -- sh -c 'tee raw | contestant'
    gzip -dc a.in.gz | cmp - raw
    same "$(cells 3,4)" 10001,ok
    printf '%b' "$ONE" | iconv -t UTF-16 >b.in
    expect 0 dokubatch run b.in --raw -- sh -c 'cmp - b.in && echo 24'
}

test_a_faulty_input_is_never_the_fault_of_the_program() {
    put a.in '1 17 ................' && put b.in '1 0 x'
    expect 1 dokubatch run a.in b.in -- touch started
    same "$(cells 4 | xargs)" 'bad-input bad-input'
    expect 1 dokubatch run b.in --raw -- touch started
    [[ $(cells 4) == bad-input && ! -e started ]]
    put c.in "$ONE"
    expect 2 dokubatch run c.in -- ./missing && holds "$ERR" 'cannot start ./missing: No such file'
    expect 2 dokubatch run c.in -- ./c.in && holds "$ERR" 'Permission denied'
}

test_lists_and_keeps_failures() {
    put t/s/1.in '2 0 12.............. 1 11..............' && put t/2.in "$ONE"
    expect 1 dokubatch run t --failures --keep kept --junit j.xml -- sh -c 'echo note >&2; exec contestant clash'
    same "$(cells 1-7)" 't/s/1.in,2,meta-sudoku,1,11..|....|....|....,144,0'
    same "$(cd kept && tail -qn 1 s-1.in s-1.out s-1.err && echo ./*)" .... 0 note './s-1.err ./s-1.in ./s-1.out'
    holds j.xml 'tests="2" failures="1"'
}

test_the_program_starts_clean_and_its_memory_is_its_own() {
    put a.in "$ONE"
    # shellcheck disable=SC2016 # the program's own shell expands these
    TZ=Asia/Tokyo expect 1 dokubatch run a.in -- sh -c \
        'exec >state; echo $TZ; test -f /dev/stdin && echo file; exec grep -E "^Sig(Blk|Ign)" /proc/self/status'
    same "$(xargs <state)" 'Asia/Tokyo file SigBlk: 0000000000000000 SigIgn: 0000000000000000'
    is_sanitized && return
    random_input 300000 | gzip -1 >large.in.gz
    expect 1 dokubatch run large.in.gz -- true
    (($(awk -F, 'END { print $NF }' "$OUT") < 3000))
}

test_a_file_reports_the_largest_of_its_starts() {
    put a.in "$BOX$BOX"
    expect 1 dokubatch run a.in -j 1 --memory-limit 64 -- sh -c 'mkdir once && exec contestant hoard; exec contestant ndoku'
    same "$(cells 3-6)" 2,memory-limit,1,1
    (($(awk -F, 'END { print $NF }' "$OUT") > 64 * 1024))
}

test_the_cases_around_a_fault_are_run() {
    put t.csv 'puzzle\n12..............\n1...............\nbad\n................\n'
    expect 1 dokubatch run t.csv --keep kept -- contestant
    holds "$ERR" '3 of 4 cases right'
    same "$(cells 3-6) $(ls kept)" '3,bad-input,1,3 '
    expect 1 dokubatch run t.csv --failures -- echo 24 0
    same "$(cells 2 | xargs)" '2 3 4'
    put cut.in '3 0 12.............. 0 1............... 0 ..'
    expect 1 dokubatch run cut.in -- contestant
    holds "$ERR" '2 of 2 cases right'
}

test_kept_files_are_named_in_the_order_of_the_tests() {
    put a/1.in "$ONE" && put b/1.in '2 0 12.............. 0 12..............'
    # shellcheck disable=SC2016 # the program's own shell expands it
    expect 1 dokubatch run a/1.in b/1.in -j 2 --keep kept -- sh -c 'read -r count; [ $count = 2 ] || sleep 0.2'
    same "$(head -qn 1 kept/1.in kept/1_2.in)" 1 2
}

test_rejects_an_output_that_a_judge_would_not_read() {
    put t/1.in "$ONE" && put t/1.ans '24\n'
    expect 1 dokubatch run t -- printf '\357\273\27724\n'
    holds "$OUT" 'wrong-answer,1,1,"found a BOM in the output, expected plain ASCII"'
    expect 1 dokubatch run t --failures -- printf '24\n\032'
    holds "$OUT" 't/1.in,1,meta-sudoku,,,,,"found a Ctrl-Z'
    expect 1 dokubatch run t --raw -- sh -c 'echo 24 | iconv -t UTF-16'
    holds "$OUT" 'found the BOM of UTF-16'
    expect 1 dokubatch run t -p external -- printf '\357\273\27724\n'
    holds "$OUT" 'which opens with a BOM'
    expect 1 dokubatch run t -p external -- sh -c 'echo 24 | iconv -t UTF-16'
    holds "$OUT" 'which opens with the BOM of UTF-16'
    expect 1 dokubatch stress -p meta-sudoku -- sh -c 'printf "\357\273\277"; contestant'
    holds "$ERR" 'found a BOM'
}

# The second test comes only once the row of the first has been seen.
test_a_row_is_written_before_the_next_test_is_read() {
    put a.in "$ONE" && mkfifo later.in
    dokubatch run a.in later.in -j 2 -- contestant | cat >rows &
    wait_until grep -q a.in,meta-sudoku,1,ok rows
    cat a.in >later.in
    wait $!
    holds rows later.in,meta-sudoku,1,ok
}

test_time_spent_waiting_for_a_cpu_is_not_the_programs() {
    local i cpu
    for i in {1..32}; do put "t/$i.in" "$ONE"; done
    cpu=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
    # Together they need 1.9 s of one CPU, and the wall limit of each is 1.3 s.
    expect 0 taskset -c "$cpu" dokubatch run t -j 32 --time-limit 0.15 -- contestant busy
}

test_shows_the_last_lines_of_the_first_crashes() {
    local i
    for i in 1 2 3 4; do put "t/$i.in" "$ONE"; done
    expect 1 dokubatch run -q t -- sh -c 'seq 1000 >&2; printf "\tlast\033[2J\n\n" >&2; exit 1'
    same "$(sed -n '1p; 8p' "$ERR")" 't/1.in: stderr: 994' 't/1.in: stderr:  last\x1B[2J'
    same "$(cut -d: -f1 "$ERR" | uniq | xargs)" 't/1.in t/2.in t/3.in'
    expect 1 dokubatch run -q t -- sh -c 'echo debugging >&2'
    same "$(<"$ERR")" ''
}

test_says_what_to_do_about_a_file_that_cannot_be_started() {
    put a.in "$ONE"
    put a.script 'print(24)\n'
    put crlf '#!/bin/sh\r\necho 24\r\n'
    put lost '#!/no/such/shell\n'
    put unready '#!/bin/sh\necho 24\n'
    chmod +x crlf lost
    local name advice
    while read -r name advice; do
        expect 2 dokubatch run a.in -- "$name"
        holds "$ERR" "$advice"
    done <<'EOF'
a.script dokubatch judge TESTS --solutions FILE
./a.script dokubatch judge TESTS --solutions FILE
./crlf not CRLF
./lost The interpreter on its #! line is missing
./unready chmod +x
unready Write ./ before
EOF
    ln -s "$BUILD/tests/contestant" java
    expect 1 dokubatch run a.in --memory-limit 64 -- ./java hoard
    holds "$ERR" "java -XX:+UseSerialGC -Xmx48m"
}

test_warns_if_the_stack_cannot_reach_the_memory_limit() {
    put a.in "$ONE"
    ulimit -s 8192
    expect 0 dokubatch run a.in -- contestant
    holds "$ERR" 'stack can grow only to 8192 KiB'
}

test_named_files_lie_in_a_fresh_folder() {
    put t/1.in "$ONE"
    put t/2.in "$ONE"
    put input.txt 'not the test'
    mkdir tmp
    # shellcheck disable=SC2016 # the program's own shell expands it
    put solve.sh '[ "$(ls -A)" = input.txt ] && [ -z "$(cat)" ] || exit 9
contestant <input.txt >output.txt; echo noise; mkdir -p a/b; chmod 0 a output.txt .'
    TMPDIR=$PWD/tmp expect 0 dokubatch run t -j 1 --io input.txt:output.txt -- sh solve.sh
    same "$(ls tmp)" ''
    expect 0 dokubatch run t --io input.txt:- -- sh -c 'contestant <input.txt'
    expect 0 dokubatch run t --io=-:out -- sh -c 'contestant >out'
    expect 1 dokubatch run t --io in:out --keep kept -- sh -c 'echo 5 >out'
    same "$(head -qn 1 kept/1.in kept/1.out)" 1 5
}

test_only_a_regular_file_within_the_limit_is_a_named_output() {
    put_pair a.in a.ans
    local command
    for command in 'echo 24' 'mkfifo out' 'mkdir out' "ln -s $PWD/a.ans out"; do
        expect 1 dokubatch run a.in --io in:out -- sh -c "$command"
        holds "$OUT" 'wrong-answer,1,1,"found no file named out, expected the answers in it"'
    done
    expect 1 dokubatch run a.in --io in:out --output-limit 1 -- sh -c 'exec yes >out'
    same "$(cells 4)" output-limit
    for command in in in: :out a:a a/b:c ..:out a:b:c; do
        expect 2 dokubatch run a.in --io "$command" -- true
        holds "$ERR" '--io takes two different file names'
    done
}

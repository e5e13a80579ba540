# shellcheck shell=bash
# Each thing that the sandbox must stop is first shown to work without it.

build_intruder() {
    mkdir bin
    cp "$BUILD/tests/intruder" bin
    put_pair t/1.in t/1.ans
}

# is_stopped MODE [OPTION...]
is_stopped() {
    expect 0 dokubatch run t "${@:2}" -- bin/intruder "$1"
    expect 1 dokubatch run t --sandbox "${@:2}" -- bin/intruder "$1"
}

test_a_program_reads_nothing_of_the_user() {
    build_intruder
    put home/key secret
    export HOME=$PWD/home SECRET=1
    is_stopped "read=$PWD/t/1.ans"
    is_stopped "read=$HOME/key"
    is_stopped "read=/proc/$$/cwd/t/1.ans"
    is_stopped variable=SECRET
    is_stopped descriptor=7 7<t/1.ans
    same "$(cells 4)" wrong-answer
    put key 24
    # shellcheck disable=SC2016 # the program's own shell expands it
    put show.sh 'cat "$1"'
    expect 0 dokubatch run t -- sh show.sh key
    expect 1 dokubatch run t --sandbox -- sh show.sh key
    holds "$ERR" 'key: No such file'
    expect 1 dokubatch run t --sandbox -- cat t/1.ans
    expect 2 dokubatch run t --sandbox -- ls .
    holds "$ERR" 'the sandbox cannot show the folder'
}

test_a_program_writes_only_to_its_own_folders_and_not_much() {
    build_intruder
    is_stopped "write=$PWD/t/victim"
    same "$(<t/victim)" x
    rm t/victim
    local place
    for place in /new /dev/new "$PWD/bin/intruder"; do
        expect 1 dokubatch run t --sandbox -- bin/intruder "write=$place"
    done
    expect 0 dokubatch run t --sandbox -- sh -c 'test -w /usr || test -w /usr/bin/env || echo 24'
    for place in . /tmp /dev/shm; do
        expect 0 dokubatch run t --sandbox -- bin/intruder "fill=$place"
        expect 1 dokubatch run t --sandbox --output-limit 2 -- bin/intruder "fill=$place"
    done
}

test_a_program_reaches_no_listener() {
    build_intruder
    bin/intruder listen=0 >port &
    # shellcheck disable=SC2064 # the number is wanted now
    trap "kill $!" EXIT
    wait_until test -s port
    is_stopped "connect=$(<port)"
}

test_a_program_has_only_so_many_processes() {
    build_intruder
    is_stopped fork=400
    holds "$OUT" 'runtime-error,1,1,had over 256 processes and threads'
    expect 0 dokubatch run t --sandbox -- bin/intruder fork=100
}

# has_sleepers COUNT: processes of the copy of the contestant that this test has made.
has_sleepers() {
    (($(cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\0' '\n' | grep -cx "$PWD/bin/ow[n]" || true) == $1))
}

test_nothing_outlives_the_run() {
    put t/1.in "$ONE"
    mkdir bin
    cp "$BUILD/tests/contestant" bin/own
    expect 0 dokubatch run t --sandbox -- bin/own litter
    has_sleepers 0
    local signal
    for signal in INT KILL; do
        dokubatch run t --sandbox --time-limit 50 -- bin/own litter-and-sleep >/dev/null &
        wait_until has_sleepers 5 # the three of the program, and bubblewrap, which names it twice
        kill -s "$signal" $!
        wait $! || true
        [[ $signal != KILL ]] || wait_until has_sleepers 0
        has_sleepers 0
    done
}

test_a_source_includes_neither_the_answers_nor_another_solution() {
    put_pair t/1.in t/1.ans
    put s/a.c '#include <stdio.h>\nint main(void) { puts("24"); }\n'
    put s/answers.c "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"$PWD/t/1.ans\"\n); }\n"
    put s/copy.c "#include \"$PWD/s/a.c\"\n"
    put s/neighbour.c '#include "../0/solution.c"\n'
    put s/runner.c '#include <stdlib.h>\n#include <unistd.h>\n#include <stdio.h>\nint main(int n, char **v) {
        char path[999]; sprintf(path, "%.*s0/program", (int)(__builtin_strlen(v[0]) - 9), v[0]); execv(path, v); }\n'
    expect 0 dokubatch judge t --solutions s -j 1 --no-sandbox
    expect 1 dokubatch judge t --solutions s -j 1 --sandbox
    same "$(cells 5 | xargs)" 'ok compile-error compile-error compile-error wrong-answer'
}

test_verdicts_and_measurements_agree_with_those_outside() {
    put t/1.in "$ONE"
    local mode limits outside
    for mode in right busy deep shares spin sleep hoard thread-hoards babble crash exit-7 quit; do
        limits=(--time-limit 9 --memory-limit 64 --output-limit 1)
        [[ $mode != spin && $mode != sleep ]] || limits[1]=0.1
        dokubatch run -q t "${limits[@]}" -o "$mode.out" -- contestant "$mode" || (($? == 1))
        dokubatch run -q t "${limits[@]}" -o "$mode.in" --sandbox -- contestant "$mode" || (($? == 1))
        expect 0 dokubatch diff "$mode.out" "$mode.in"
    done
    for mode in right busy deep; do
        outside=$(tail -n 1 "$mode.out")
        awk -F, -v outside="$outside" 'END {
            split(outside, other)
            exit ($8 - other[8]) ^ 2 > 25 ^ 2 || ($10 - other[10]) ^ 2 > 2048 ^ 2
        }' "$mode.in" || fail "$outside, but inside $(tail -n 1 "$mode.in")"
    done
    expect 1 dokubatch run t --sandbox -- sh -c 'exit 139'
    holds "$OUT" 'exit status 139'
    expect 0 dokubatch run t --sandbox --io in:out -- sh -c 'grep -q 12 in && echo 24 >out'
    expect 0 dokubatch stress -p ndoku --rounds 5 --sandbox -- contestant ndoku
}

test_without_a_sandbox_nothing_runs() {
    put t/1.in "$ONE"
    PATH=$BUILD expect 2 dokubatch run t --sandbox -- /usr/bin/touch "$PWD/started"
    holds "$ERR" 'install the package bubblewrap'
    put bin/bwrap '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2; exit 1\n'
    chmod +x bin/bwrap
    put a.c 'int main(void) {}'
    PATH=$PWD/bin:$PATH expect 2 dokubatch judge t --solutions a.c --sandbox
    holds "$ERR" 'cannot set up the sandbox: bwrap: No permissions'
    [[ ! -e started && ! -s $OUT ]]
}

# shellcheck shell=bash

# The one-file programs get more runs, since most of theirs end early on a faulty input.
test_a_short_seeded_run_of_each_fuzzer_finds_nothing() {
    local target runs
    for target in $(basename -s _fuzzer.c "$ROOT"/tests/fuzz/*_fuzzer.c); do
        runs=5000
        [[ $target != *_programs ]] || runs=10000
        CFLAGS=-O0 expect 0 setarch -R "$ROOT/tests/fuzz/run.sh" "$target" -seed=1 -runs="$runs"
        holds "$ERR" "Done $runs runs"
    done
}

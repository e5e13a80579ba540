# shellcheck shell=bash

test_a_right_program_passes_and_leaves_the_output_alone() {
    put out earlier
    expect 0 dokubatch stress -p meta-sudoku --rounds 20 -o out -- contestant
    holds "$ERR" 'No failure in 20 inputs' && same "$(<out)" earlier
    expect 0 dokubatch stress -p ndoku --seconds 0.2 -- contestant ndoku
}

test_a_wrong_answer_for_conflicts_shrinks_to_two_clues() {
    local seed
    for seed in 1 2 3; do
        expect 1 dokubatch stress -p meta-sudoku --seed "$seed" -o small.in -- contestant clash
        same "$(head -n 2 small.in | xargs) $(tail -n 4 small.in | tr -d '.\n' | wc -c)" '1 1 2'
        holds "$ERR" 'wrong-answer: case 1: expected 144, found 0'
    done
    same "$(tail -n 1 "$ERR" | sed 's/ --no-sandbox//')" 'Repeat with: dokubatch stress -p meta-sudoku --seed 3 -o small.in -- contestant clash'
    expect 0 dokubatch validate small.in
}

test_stale_state_shrinks_to_two_cases() {
    expect 1 dokubatch stress -p meta-sudoku -- contestant stale
    same "$(head -n 1 "$OUT")" 2
}

test_a_small_array_shrinks_to_the_least_t() {
    expect 1 dokubatch stress -p meta-sudoku --keep kept -- contestant small-array
    same "$(head -n 1 "$OUT") $(tail -n +2 "$OUT" | sort -u | xargs)" '1235 .... 0'
    holds "$ERR" 'runtime-error: killed by signal 11 (SIGSEGV)'
    cmp "$OUT" kept/stress.in
}

test_an_ndoku_shrinks_to_the_least_n_and_the_plainest_alphabet() {
    expect 1 dokubatch stress -p ndoku -- contestant ndoku-bands
    same "$(xargs <"$OUT")" '4 1234 5678 9ABC DEFG'
    holds "$ERR" "expected '123456789ABCDEFG 56789" && holds "$ERR" "found    '123456789ABCDEFG 56789"
}

test_starts_from_a_known_failure() {
    random_input 6000 | gzip >big.in.gz
    expect 1 dokubatch stress --from big.in.gz -- contestant clash
    same "$(head -n 2 "$OUT" | xargs) $(tail -n 4 "$OUT" | tr -d '.\n' | wc -c)" '1 1 2'
    expect 0 dokubatch stress --from big.in.gz -- contestant
    expect 2 dokubatch stress -p ndoku -- ./missing
}

test_shrinking_keeps_the_verdict() {
    put a.in '3 0 ................ 0 ................ 0 ................'
    # shellcheck disable=SC2016 # the program's own shell expands it
    expect 1 dokubatch stress --from a.in -- sh -c 'read -r count; [ "$count" -lt 2 ]'
    same "$(head -n 1 "$OUT")" 2
    holds "$ERR" runtime-error
}

test_finds_the_same_input_on_any_number_of_workers() {
    local jobs
    for jobs in 1 2 7; do
        expect 1 dokubatch stress -p ndoku -j "$jobs" --seed 5 -o "$jobs.in" -- contestant ndoku-bands
        grep -v '^Repeat' "$ERR" >"$jobs.log"
        cmp 1.in "$jobs.in"
        cmp 1.log "$jobs.log"
    done
}

test_uses_all_its_workers() {
    mkdir started
    # Each start waits until three have begun. With fewer workers, it would pass the time limit.
    # shellcheck disable=SC2016 # the program's own shell expands these
    expect 0 dokubatch stress -p ndoku -j 3 --rounds 3 --time-limit 9 -- sh -c \
        'touch started/$$; until [ "$(ls started | wc -l)" = 3 ]; do sleep 0.05; done; exec contestant ndoku'
}

test_shows_the_place_that_differs_and_the_last_lines() {
    random_input 30 >a.in
    expect 1 dokubatch stress --from a.in -- sh -c 'contestant | sed "1,20!s/.*/999/"'
    holds "$ERR" "found    ... '999'"
    put b.in "$BOX"
    expect 1 dokubatch stress --from b.in -- sh -c 'echo IndexError >&2; exit 1'
    holds "$ERR" '  stderr   IndexError'
}

test_finds_a_nearly_full_board_whose_forced_blanks_clash() {
    local seed
    for seed in 1 2 3; do
        expect 1 dokubatch stress -p meta-sudoku --seed "$seed" -- contestant forced
        holds "$ERR" 'expected 0, found 1'
        (($(tail -n 4 "$OUT" | tr -d '.\n' | wc -c) >= 11))
    done
}

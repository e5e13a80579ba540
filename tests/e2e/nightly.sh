# shellcheck shell=bash

nightly() {
    DOKUBATCH=dokubatch "$ROOT/scripts/nightly.sh" "$@"
}

expect_silence() {
    expect 0 nightly "$@"
    same "$(cat "$OUT" "$ERR")" ''
}

test_is_silent_until_a_result_changes_and_then_until_that_is_accepted() {
    put_pair t/1.in t/1.ans && put t/faulty.in x
    expect_silence state check t
    expect_silence state check t
    put_pair t/2.in t/2.ans
    expect_silence state check t
    put t/2.ans 25
    expect 1 nightly state check t && holds "$OUT" changed,t/2.in,,verdict,ok,wrong-answer
    expect 1 nightly state check t
    expect_silence --accept state
    expect_silence state check t
}

test_cases_added_to_a_known_file_are_a_change() {
    put t/1.in "$ONE"
    expect_silence state solve t
    put t/2.in "$ONE$ONE"
    expect_silence state solve t
    put t/1.in "$ONE$ONE"
    expect 1 nightly state solve t && holds "$OUT" added,t/1.in,2
}

test_a_failed_job_is_loud_and_keeps_the_baseline() {
    put t/1.in "$ONE"
    expect_silence state solve t
    cp state/baseline.csv.gz kept
    expect 2 nightly state solve missing && holds "$ERR" 'missing: No such file'
    expect 2 nightly state validate t && holds "$ERR" 'different kinds'
    expect 2 nightly state check t --failures
    cmp kept state/baseline.csv.gz
}

test_two_runs_never_overlap() {
    put t/1.in "$ONE"
    nightly state run t --time-limit 20 -- sh -c 'touch started; until [ -e go ]; do sleep 0.05; done; echo 24' &
    wait_until test -e started
    expect 2 nightly state solve t && holds "$ERR" 'another run'
    touch go
    wait $!
}

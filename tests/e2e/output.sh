# shellcheck shell=bash
# An output file appears whole or not at all.

test_a_full_disk_leaves_the_earlier_file() {
    random_input 20000 >a.in && put out.csv earlier
    (ulimit -f 100 && expect 2 dokubatch solve a.in -o out.csv)
    holds "$ERR" 'cannot write out.csv: File too large'
    same "$(cat out.csv && echo && ls -A)" earlier a.in out.csv
    expect 2 dokubatch solve a.in -o /dev/full
    holds "$ERR" 'No space left'
}

test_a_signal_leaves_the_earlier_file_and_no_litter() {
    local signal status
    put out.csv earlier && mkfifo ../input
    for signal in KILL TERM INT; do
        dokubatch solve -o out.csv <../input &
        exec 3>../input
        random_input 100000 >&3
        kill -s "$signal" $!
        status=0 && wait $! || status=$?
        exec 3>&-
        same "$(kill -l "$status")" "$signal"
        same "$(cat out.csv && echo && ls -A)" earlier out.csv
    done
}

test_one_output_that_fails_leaves_them_all() {
    put a.in "$ONE" && put out.csv earlier
    expect 2 dokubatch solve a.in -o out.csv --stats /dev/full
    expect 2 dokubatch solve a.in missing.in -o out.csv
    holds "$ERR" 'missing.in: No such file'
    expect 2 dokubatch solve a.in -o out.csv --stats out.csv
    same "$(<out.csv)" earlier
}

test_an_output_that_is_an_input_is_refused() {
    put t/a.in "$ONE" && ln -s t/a.in link
    expect 2 dokubatch solve t/a.in -o link
    expect 2 dokubatch solve t -o t/a.in
    # shellcheck disable=SC2094 # that is the mistake being made
    expect 2 dokubatch solve --stats t/a.in <t/a.in
    holds "$ERR" 'both an input and an output'
    cmp t/a.in <(printf '%b' "$ONE")
}

test_replacing_keeps_the_link_and_the_permissions() {
    put a.in "$ONE" && put real/out earlier && chmod 600 real/out && ln -s real/out link
    expect 0 dokubatch solve a.in --format judge -o link
    same "$(<real/out) $(stat -c %a real/out) $(readlink link)" '24 600 real/out'
}

test_a_closed_pipe_ends_the_run_quietly() {
    random_input 100000 >a.in
    { dokubatch solve a.in 2>"$ERR" || true; } | head -n 1 >"$OUT"
    [[ ! -s $ERR ]]
}

test_a_closed_standard_output_is_a_failed_write() {
    put a.in "$ONE"
    expect 2 bash -c 'dokubatch solve a.in >&-'
    holds "$ERR" 'cannot write standard output'
}

test_warns_of_a_name_that_promises_another_format() {
    put a.in "$ONE"
    expect 0 dokubatch pack -q a.in -o tests.7z
    holds "$ERR" 'tests.7z: warning: written as a folder'
    cmp tests.7z/a.in a.in
    expect 0 dokubatch solve -q a.in --format judge -o answers.zst
    holds "$ERR" 'answers.zst: warning: written as plain text'
    same "$(<answers.zst)" 24
    expect 0 dokubatch pack -q a.in -o tests.tar.gz --stats stats.json.gz
    same "$(<"$ERR")" ''
}

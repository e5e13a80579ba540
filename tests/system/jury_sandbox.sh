# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# A package may come from anyone. Each thing that the sandbox must stop is first shown to work without it.

# put_package VALIDATION CHECKER SOLUTION
put_package() {
    put p/problem.yaml "validation: $1\nlimits: {time_limit: 5}\n"
    put p/data/secret/1.in '1\n' && put p/data/secret/1.ans 'the-secret\n'
    mkdir -p p/output_validators p/submissions/accepted tmp
    printf '%s\n' "$2" >p/output_validators/v.sh
    printf '%s\n' "$3" >p/submissions/accepted/a.sh
    export TMPDIR=$PWD/tmp
}

readonly COMPARE='read -r found; read -r answer <"$2"; [ "$found" = "$answer" ] && exit 42; exit 43'

test_a_solution_reaches_neither_the_answer_nor_the_jury() {
    local thief
    for thief in "cat $PWD/p/data/secret/1.ans" "cat $PWD/tmp/*/*/answer" 'cat /proc/[0-9]*/cwd/answer' \
        "cat $PWD/tmp/*/*/feedback/note"; do
        put_package 'custom interactive' "cp \"\$2\" \"\$3/note\"; echo go; $COMPARE" \
            "read -r go; $thief 2>/dev/null | grep -m 1 the-secret; true"
        expect 0 dokubatch judge p --no-sandbox
        expect 1 dokubatch judge p --sandbox
        same "$(cells 5)" wrong-answer
    done
    put_package 'custom interactive' "$COMPARE" 'echo the-secret'
    expect 0 dokubatch judge p --sandbox
}

test_a_checker_writes_only_to_its_own_folders() {
    put_package custom "touch $PWD/p/left; echo changed >\"\$2\"; echo said >\"\$3/judgemessage.txt\"; exit 43" true
    expect 1 dokubatch judge p --sandbox
    same "$(cells 5,8)" wrong-answer,said
    [[ ! -e p/left ]]
    expect 1 dokubatch judge p --no-sandbox
    [[ -e p/left ]]
    same "$(<p/data/secret/1.ans)" the-secret
}

test_a_link_of_the_checker_is_never_followed() {
    put private/judgemessage.txt 'private'
    local link
    for link in "ln -s $PWD/private/judgemessage.txt \"\$3\"" "rmdir \"\$3\"; ln -s $PWD/private feedback"; do
        put_package custom "$link; exit 43" true
        expect 1 dokubatch judge p --sandbox
        same "$(cells 8)" 'the checker rejects the output'
    done
}

test_a_link_that_leaves_the_named_paths_is_a_fault() {
    put_package custom "$COMPARE" cat
    put private 'the-secret\n' && ln -sf ../../../private p/data/secret/1.in
    expect 0 dokubatch judge p
    expect 1 dokubatch judge p --sandbox && holds "$ERR" 1.in
    lacks "$OUT" ,ok,
    mv private p/ && ln -sf ../../private p/data/secret/1.in
    expect 0 dokubatch judge p --sandbox
}

test_the_sandbox_stands_in_for_landlock() {
    put_package custom "touch $PWD/by-checker; $COMPARE" "touch $PWD/by-solution; echo the-secret"
    expect 0 old_kernel landlock dokubatch judge p
    expect 0 old_kernel landlock dokubatch run p -- sh -c "touch $PWD/by-own; echo the-secret"
    same "$(echo by-*)" by-own
}

both_wait() {
    (($(pgrep -cfx "sleep $1") == 2))
}

none_waits() {
    [[ -z $(pgrep -fx "sleep $1" || true) && -z $(ls tmp) ]]
}

test_a_signal_ends_both_sides_of_a_conversation() {
    local seconds=50.$$ signal sandbox
    put_package 'custom interactive' "exec sleep $seconds" "exec sleep $seconds"
    for sandbox in '' --sandbox; do
        for signal in INT KILL; do
            dokubatch judge p ${sandbox:+"$sandbox"} -o report.csv &
            wait_until both_wait "$seconds"
            kill -s "$signal" $!
            wait $! || true
            wait_until none_waits "$seconds"
            [[ ! -e report.csv ]]
        done
    done
}

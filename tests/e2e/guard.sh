# shellcheck shell=bash
# Nothing that we read is written, no two outputs are one file, and a file that changes is a fault.

# Each command's own arguments, with t/1.in among what it reads.
declare -A JOBS_OF=(
    [solve]='t' [check]='t' [validate]='t' [pack]='t -o packed' [audit]='t' [run]='t'
    [gen]='-p ndoku' [stress]='--from t/1.in' [diff]='t/1.in t/1.in'
    [judge]='t --solutions a.c --rounds 1' [verify]='t'
)

# try COMMAND OPTION...: prints the exit status.
try() {
    local status=0 program=()
    [[ $1 != run && $1 != stress ]] || program=(-- contestant quit)
    # shellcheck disable=SC2086 # a list of arguments
    dokubatch "$1" ${JOBS_OF[$1]} "${@:2}" "${program[@]}" >"$OUT" 2>"$ERR" || status=$?
    rm -rf packed
    echo "$status"
}

path_options() {
    dokubatch "$1" --help | grep -oP '^  (-., |    )\K--[a-z-]+(?= (FILE|DEST|DIR|PATH)\b)'
}

# An option counts as one that writes if a new name appears for it, so none can be overlooked.
test_every_option_that_writes_is_guarded() {
    local command option other writers all=0
    put a.c 'int main(void) {}'
    for command in $(dokubatch --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p'); do
        [[ $command != nightly ]] || continue # its options are those of the command that it runs
        rm -rf t && put_pair t/1.in t/1.ans
        [[ $command != diff ]] || dokubatch solve -q "$SAMPLES/01.in.gz" -o t/1.in
        cp t/1.in original && ln -sf t/1.in link && ln -f t/1.in hard
        writers=()
        for option in $(path_options "$command"); do
            try "$command" "$option" new >/dev/null
            [[ ! -e new ]] || writers+=("$option")
            rm -rf new
        done
        ((all += ${#writers[@]}))
        for option in "${writers[@]}"; do
            for other in "$PWD/t/../t/1.in" link hard; do
                [[ $command == gen ]] || same "$command $option $(try "$command" "$option" "$other")" "$command $option 2"
                cmp t/1.in original
            done
            for other in "${writers[@]}"; do
                [[ $option < $other ]] || continue
                same "$command $option $other $(try "$command" "$option" new "$other" ./t/../new)" "$command $option $other 2"
                holds "$ERR" 'named for two outputs'
            done
        done
    done
    ((all >= 26)) || fail "only $all options that write"
}

test_keep_never_replaces_a_test_or_its_answers() {
    put_pair t/1.in t/1.out && mkdir k && ln -s ../t/1.out k/1.out
    expect 2 dokubatch run t --keep t/. -- echo 5
    expect 2 dokubatch run t --keep k -- echo 5
    gzip t/1.in
    expect 2 dokubatch run t/1.in.gz --keep t -- echo 5 && holds "$ERR" 't/1.out holds the answers'
    same "$(<t/1.out)" 24
    put_pair u/1.in u/1.ans
    expect 1 dokubatch run u --keep u/kept -- echo 5
    expect 2 dokubatch run u --keep u/kept -- echo 5
    expect 1 dokubatch run u --keep u/kept --exclude kept -- echo 5
    expect 2 dokubatch stress --from u/kept/1.in --keep u/kept -o u/kept/stress.out -- echo 5
}

test_the_program_the_other_shards_and_a_package_are_inputs_too() {
    put_pair p/data/secret/1.in p/data/secret/1.ans && put p/problem.yaml 'name: x' && put script 'echo 24'
    expect 2 dokubatch run p -o script -- sh script
    expect 2 dokubatch solve p --shard 1/1000 -o p/data/secret/1.in
    expect 2 dokubatch validate p -o p/data/secret/1.ans
    expect 2 dokubatch pack p --layout icpc -o new --stats p/problem.yaml
    mkdir empty
    expect 2 dokubatch pack p/data/secret -o empty --stats empty/1.in
    expect 2 bash -c 'dokubatch solve p --stats r >r'
    same "$(cat script p/problem.yaml p/data/secret/1.ans && ls empty)" 'echo 24name: x24'
    expect 0 dokubatch pack p -o empty --stats empty/stats.json
    expect 0 dokubatch solve p --format judge -o p/data/secret/1.ans
}

has_draft() {
    compgen -G 'd/.dokubatch-*/*' >/dev/null
}

test_what_a_killed_run_leaves_does_not_block_the_next() {
    mkdir d
    dokubatch gen -q -p ndoku --files 3000000 -o d &
    wait_until has_draft
    expect 2 dokubatch gen -p ndoku --files 1 -o d && holds "$ERR" 'another run is writing d'
    kill -KILL $!
    wait $! || true
    expect 0 dokubatch gen -p ndoku --files 1 -o d
    same "$(ls -A d)" 01.ans 01.in

    # This is how it stands if the kill comes while the files move into place.
    mkdir d/.dokubatch-1-1~ && mv d/01.ans d/.dokubatch-1-1~/ && put d/.dokubatch-1-1~/.dokubatch-moved~ '01.in\x0001.ans\0'
    expect 0 dokubatch gen -p ndoku --files 1 -o d
    same "$(ls -A d)" 01.ans 01.in
}

# while_read CHANGE ARGUMENT...: the full pipe holds dokubatch up while CHANGE runs.
while_read() {
    dokubatch solve -j 1 "${@:2}" | { read -r && read -r && eval "$1" && cat >/dev/null; }
}

test_a_file_that_changes_while_it_is_read_is_a_fault() {
    { echo puzzle && seq 200000 | sed 's/.*/0310200404001043/'; } >whole.csv
    local name change
    for name in t.csv t.tar t.zip; do
        for change in "truncate -s $((7 + 17 * 150000))" 'printf "\0" >>' 'touch -d 2001-01-01'; do
            cp whole.csv t.csv && tar -cf t.tar t.csv && bsdtar --format zip --options zip:compression=store -cf t.zip t.csv
            expect 1 while_read "$change $name" "$name"
            holds "$ERR" 'the file changed while it was read'
        done
    done
}

test_a_file_that_has_become_a_pipe_is_a_fault() {
    mkdir t && random_input 100000 >t/1.in && put t/2.in "$ONE"
    expect 1 while_read 'rm t/2.in && mkfifo t/2.in' t
    holds "$ERR" 't/2.in: found a pipe or a device'
}

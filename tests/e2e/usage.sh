# shellcheck shell=bash

COMMANDS=(solve check validate pack gen audit run stress judge verify diff nightly)

test_help_fits_a_terminal_and_ends_with_examples() {
    local command
    for command in "${COMMANDS[@]}"; do
        expect 0 dokubatch "$command" --help
        [[ $(tail -n 1 "$OUT") == "  dokubatch $command "* ]]
        same "$(awk 'length > 80' "$OUT")" ''
    done
    expect 0 dokubatch --version && holds "$OUT" kernel && holds "$OUT" inflate
    expect 2 dokubatch && holds "$ERR" Usage
}

test_a_mistyped_word_gets_the_nearest_match() {
    expect 2 dokubatch sovle && holds "$ERR" "did you mean 'solve'"
    expect 2 dokubatch solve --fromat csv && holds "$ERR" 'did you mean --format'
    expect 2 dokubatch solve -output x && holds "$ERR" 'did you mean --output'
    expect 2 dokubatch solve -p n-doku && holds "$ERR" "did you mean 'ndoku'"
}

test_bad_usage_is_exit_2() {
    put a.in "$ONE"
    local line
    while read -r line; do
        # shellcheck disable=SC2086 # a list of arguments
        expect 2 dokubatch $line
        [[ -s $ERR && ! -s $OUT ]]
    done <<'EOF'
solve a.in -j 0
solve a.in -j
solve a.in --quiet=1
solve a.in --details --format judge
solve a.in --shard 0/2
solve a.in --shard 3/2
solve a.in --shard 1
solve - -
check
pack a.in
gen
gen -p ndoku --files 2
run a.in
run a.in --time-limit nan -- true
stress -- true
diff a.in
nightly state
nightly state gen -p ndoku
nightly --accept state
nightly --accept state check a.in
EOF
}

test_options_stand_anywhere_and_in_any_spelling() {
    put a.in "$ONE"
    expect 0 dokubatch solve -qj2 a.in --format=judge -p meta-sudoku
    same "$(cat "$OUT" "$ERR")" 24
}

test_the_man_page_and_the_completions_have_every_option() {
    dokubatch --man-page | sed 's/\\-/-/g' >page
    # shellcheck source=/dev/null
    source <(dokubatch --bash-completion)
    local command option
    for command in "${COMMANDS[@]}"; do
        COMP_WORDS=(dokubatch "$command" --) COMP_CWORD=2
        _dokubatch
        same "$(dokubatch "$command" --help | grep -oP '^  (-., |    )\K--[a-z-]+')" "${COMPREPLY[@]}"
        for option in "${COMPREPLY[@]}"; do
            holds page "$option"
            holds "$ROOT/docs/reference.md" "$option"
        done
    done
    COMP_WORDS=(dokubatch gen --profile m) COMP_CWORD=3
    _dokubatch || true
    same "${COMPREPLY[*]}" 'mixed minimal'
}

test_a_terminal_gets_a_progress_bar_and_no_escapes_of_the_user() {
    command -v script >/dev/null || skip 'no script command'
    put $'a\e[31m.in' "$ONE"
    SHELL=$BASH script -qec 'dokubatch solve a*.in <(sleep 1.5; echo 0)' /dev/null >screen </dev/null
    holds screen '] 1 file, 1 case, 1 s'
    holds screen 'a\x1B[31m.in,1,'
    expect 0 dokubatch solve <(sleep 1.2 && echo 0)
    lacks "$ERR" '['
}

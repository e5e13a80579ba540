# shellcheck shell=bash
# shellcheck disable=SC2016,SC2034 # the programs' own shells expand what stands in single quotes
# Healthy packages for the tests of verify. Their programs are shell scripts, so that they build at once.

readonly SUM='read -r a b; echo $((a + b))'
readonly VALIDATE='[[ $(tr "\0" x; echo .) =~ ^[0-9]\ [0-9]$'"'\\n'"'\.$ ]] && exit 42; echo "not two digits" >&2; exit 43'
readonly CHECK='read -r a b <"$1"; found=$(tr -d "\0"); [ "${found# }" = $((a + b)) ] && exit 42; echo "not the sum" >"$3/judgemessage.txt"; exit 43'

# healthy FOLDER [LIMITS]: replaces what is there.
healthy() {
    rm -rf "$1"
    put "$1/problem.yaml" "problem_format_version: 2025-09\nname: Sum\nuuid: 0f0e0d0c-0000-4000-8000-000000000001\nlimits: {${2:-time_limit: 5}}\n"
    put "$1/statement/problem.en.tex" 'Add.\n'
    put "$1/data/sample/s.in" '2 2\n' && put "$1/data/sample/s.ans" '4\n'
    put "$1/data/secret/1.in" '1 2\n' && put "$1/data/secret/1.ans" '3\n'
    put "$1/data/secret/2.in" '9 8\n' && put "$1/data/secret/2.ans" '17\n'
    put_script "$1/input_validators/v.sh" "$VALIDATE"
    put_script "$1/submissions/accepted/sum.sh" "$SUM"
}

with_checker() {
    healthy p
    put_script p/output_validator/c.sh "${1:-$CHECK}"
}

# output_test FOLDER OUTPUT
output_test() {
    put "p/data/$1/t.in" '1 1\n' && put "p/data/$1/t.ans" '2\n' && put "p/data/$1/t.out" "$2"
}

# finds STATUS ROW...: these are the check, subject and verdict of every row of p that is not ok.
finds() {
    expect "$1" dokubatch verify p
    same "$(cells 2-4 | sed '/,ok$/d')" "${@:2}"
    same "$(cells 1-3 | sort | uniq -d)" ''
}

healthy_legacy() {
    healthy "$1" && mv "$1/statement" "$1/problem_statement"
    put "$1/problem.yaml" 'name: Sum\n' && put "$1/.timelimit" '5\n'
    put "$1/problem_statement/problem.en.tex" '\\problemname{Sum}\n'
}

# each_finds PREPARE: each line of the input is the rows that are not ok, "|", and a change to make in p.
each_finds() {
    local rows change
    while IFS='|' read -r rows change; do
        "$@" && (cd p && eval "$change")
        echo "after: $change"
        read -ra rows <<<"$rows"
        finds "$([[ ${rows[*]} == *,failed* ]] && echo 1 || echo 0)" "${rows[@]:-}" </dev/null
    done
}

# shellcheck shell=bash
# What every shell test can use. A test fails at its first command that does.
set -Eeuo pipefail
trap 'echo "line $LINENO: $BASH_COMMAND" >&2' ERR
PATH=$BUILD:$BUILD/tests:$PATH
export SAMPLES=$ROOT/data/samples
export OUT=../stdout ERR=../stderr

fail() {
    echo "$*"
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# expect STATUS COMMAND...: runs it, and keeps what it prints in $OUT and $ERR.
expect() {
    local status=0
    "${@:2}" >"$OUT" 2>"$ERR" || status=$?
    ((status == $1)) || fail "exit $status, expected $1: ${*:2}"$'\n'"$(head -n 9 "$OUT" "$ERR")"
}

# same FOUND EXPECTED...: each of EXPECTED is a line.
same() {
    diff <(printf '%s\n' "${@:2}") <(printf '%s\n' "$1") || fail "line ${BASH_LINENO[0]}: < expected, > found"
}

# holds FILE TEXT
holds() {
    grep -qaF -- "$2" "$1" || fail "line ${BASH_LINENO[0]}: no '$2' in: $(head -n 9 "$1")"
}

lacks() {
    ! grep -qaF -- "$2" "$1" || fail "line ${BASH_LINENO[0]}: '$2' is in: $(head -n 9 "$1")"
}

# The chosen columns of the last output, without its header.
cells() {
    tail -n +2 "$OUT" | cut -d, -f"$1"
}

# The value of a key in a JSON file of ours, which has one on each line.
json_value() {
    sed -n "/^ *\"$2\": /{s/^[^:]*: //; s/,\$//; p; q}" "$1"
}

# put FILE TEXT, with escapes as in printf.
put() {
    mkdir -p "$(dirname -- "$1")"
    printf '%b' "$2" >"$1"
}

# An input of one case, and the answer to it.
export ONE='1\n0\n12..\n....\n....\n....\n' ONE_ANSWER='24\n'
export BOX='2\nZ1\n3F\n' BOX_ANSWER='Z13F\n3FZ1\n13FZ\nFZ13\n'

put_pair() {
    put "$1" "$ONE"
    put "$2" "$ONE_ANSWER"
}

random_input() {
    dokubatch gen -q -p meta-sudoku --profile random --cases "$1" --seed "${2:-1}"
}

# flip FILE OFFSET: inverts a byte.
flip() {
    local byte
    byte=$(od -An -tu1 -j"$2" -N1 "$1")
    printf '%b' "\\$(printf %03o $((255 - byte)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

wait_until() {
    local tries
    for ((tries = 0; tries < 1000; tries++)); do
        "$@" && return
        sleep 0.02
    done
    fail "never true: $*"
}

is_sanitized() {
    grep -q fsanitize "$BUILD/flags"
}

# Sets DATASETS, or skips the test.
need_datasets() {
    [[ -d ${DOKUBATCH_DATASETS:-} ]] || skip "DOKUBATCH_DATASETS is not set"
    export DATASETS=$DOKUBATCH_DATASETS
}

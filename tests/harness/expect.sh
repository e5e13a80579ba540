# shellcheck shell=bash
# What every shell test can use. A test fails at its first command that does.
#
# Bash ignores a failure before && or after !. The checks and `put` below end the test
# themselves, so they may stand anywhere; tests/system/harness.sh looks for others that stand there.
set -Eeuo pipefail
trap 'note_failure "$LINENO: $BASH_COMMAND" "${PIPESTATUS[@]}"' ERR
trap 'exit 1' USR1
PATH=$BUILD:$BUILD/tests:$PATH
if old_kernel 2>/dev/null; then PATH=$ROOT/tests/harness/unconfined:$PATH; fi
export SAMPLES=$ROOT/data/samples
export OUT=../stdout ERR=../stderr

# The signal ends the test also from inside $(...) or a pipeline, where `exit` alone would not.
fail() {
    echo "$*" >&2
    kill -USR1 $$
    exit 1
}

# Bash also ignores a failure inside "$(...)" or <(...). There, let only these statuses pass: 1, with
# which grep and dokubatch give an answer, and those of SIGKILL, SIGPIPE and SIGTERM, which tests send.
note_failure() {
    local status
    echo "line $1" >&2
    for status in "${@:2}"; do
        [[ $status =~ ^(0|1|137|141|143)$ ]] || fail "exit $status"
    done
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

# holds FILE TEXT. TEXT is a part of one line: grep would take an empty one, or any of several, as found.
holds() {
    [[ -n $2 && $2 != *$'\n'* ]] || fail "line ${BASH_LINENO[0]}: holds takes a part of one line, not '$2'"
    grep -qaF -- "$2" "$1" || fail "line ${BASH_LINENO[0]}: no '$2' in: $(head -n 9 "$1")"
}

lacks() {
    local status=0
    grep -qaF -- "$2" "$1" || status=$?
    ((status != 0)) || fail "line ${BASH_LINENO[0]}: '$2' is in: $(head -n 9 "$1")"
    ((status == 1)) || fail "line ${BASH_LINENO[0]}: cannot read $1"
}

# The chosen columns of the last output, without its header.
cells() {
    [[ -s $OUT ]] || fail "line ${BASH_LINENO[0]}: the last output has no header"
    tail -n +2 "$OUT" | cut -d, -f"$1"
}

# Blanks the times and the memory in a report, where its header says that it has them, and in JUnit XML.
without_measured_cells() {
    sed -E '/^package,check,/,$ s/,[0-9]+$/,MEASURED/
        /^(solution,)?file,.*,cpu_ms,wall_ms,memory_kib(,digest)?$/,$ s/(,[0-9]+){3}(,[0-9a-f]{16})?$/,MEASURED\2/
            /^file,problem,cases,digest,cpu_ms,error$/,$ s/(,[0-9a-f]{16}),[0-9]+,/\1,MEASURED,/
            /^ *<test(suites?|case) / s/ time="[0-9.]*"//'
}

# The value of a key in a JSON file of ours, which has one on each line.
json_value() {
    holds "$1" "\"$2\": "
    sed -n "/^ *\"$2\": /{s/^[^:]*: //; s/,\$//; p; q}" "$1"
}

# put FILE TEXT, with escapes as in printf.
put() {
    mkdir -p -- "$(dirname -- "$1")"
    printf '%b' "$2" >"$1" || fail "line ${BASH_LINENO[0]}: cannot write $1"
}

# put_script FILE COMMANDS, with no escapes.
put_script() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

# on_terminal COMMAND_LINE: prints what a terminal would be sent, without its carriage returns.
on_terminal() {
    command -v script >/dev/null || skip 'no script command'
    TERM=xterm SHELL=$BASH script -qc "$1" /dev/null </dev/null | stdbuf -o0 tr -d '\r'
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

need_landlock() {
    if old_kernel; then skip 'the kernel has no Landlock'; fi
}

is_sanitized() {
    grep -q fsanitize "$BUILD/flags"
}

# Sets DATASETS, or skips the test.
need_datasets() {
    [[ -d ${DOKUBATCH_DATASETS:-} ]] || skip "DOKUBATCH_DATASETS is not set"
    export DATASETS=$DOKUBATCH_DATASETS
}

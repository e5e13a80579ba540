#!/usr/bin/env bash
# Runs the unit tests and every test_* function of the given files, and ends with the totals.
#
# usage: tests/run.sh [unit] FILE...    BUILD=DIR  what to test (default build/)
#                                       ONLY=REGEX only the tests whose name matches
#                                       JOBS=N     how many at a time (default: one for each CPU)
#                                       CI=true    a skip fails, unless harness/allowed_skips.txt has it
set -uo pipefail
ROOT=$(cd "$(dirname "$0")/.." && pwd)
export ROOT BUILD=${BUILD:-$ROOT/build} LC_ALL=C
readonly SKIPPED=77 SECONDS_ALLOWED=600 AT_A_TIME=${JOBS:-$(nproc)}

# report_skip NAME REASON
report_skip() {
    if [[ ${CI:-} != true ]] || grep -qxF -- "$1 ($2)" "$ROOT/tests/harness/allowed_skips.txt"; then
        echo "skipped $1 ($2)"
    else
        printf 'FAILED  %s\n        CI may not skip it: %s\n' "$1" "$2"
    fi
}

# run_one NAME COMMAND...: runs a test in a fresh folder, and prints its result.
run_one() {
    local work status=0
    work=$(mktemp -d)
    mkdir "$work/test"
    export XDG_CACHE_HOME=$work/cache # so that no test sees the builds of the user, or of another test
    NOTES=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d) # where even a confined program can leave word
    export NOTES
    (cd "$work/test" && exec timeout --verbose "$SECONDS_ALLOWED" "${@:2}") >"$work/log" 2>&1 </dev/null || status=$?
    case $status in
    0) echo "ok      $1" ;;
    "$SKIPPED") report_skip "$1" "$(tail -n 1 "$work/log")" ;;
    *) printf 'FAILED  %s\n%s\n' "$1" "$(tail -n 40 "$work/log" | cut -c1-400 | sed 's/^/        /')" ;;
    esac
    chmod -R u+rwx "$work"
    rm -rf "$work" "$NOTES"
}

start() {
    (($(jobs -rp | wc -l) < AT_A_TIME)) || wait -n
    run_one "$@" &
}

# Each has a process of its own, in which it is the first to need the tables that are built lazily.
start_unit_tests() {
    local program list name
    program=$(realpath "$BUILD/tests/unit")
    list=$("$program" --gtest_list_tests) || echo "FAILED  unit: the tests cannot be listed"
    while read -r name; do
        start "unit: $name" "$program" --gtest_brief=1 --gtest_filter="$name"
    done < <(awk '/^[^ ]/ { suite = $1 } /^ / { print suite $1 }' <<<"$list" | grep -E "${ONLY:-}")
}

start_shell_tests() {
    local file function
    file=$(realpath -e "$1") || echo "FAILED  $1"
    while read -r function; do
        # shellcheck disable=SC2016 # the inner shell expands these
        start "$(basename "$file" .sh): ${function#test_}" \
            bash -c 'source "$ROOT/tests/harness/expect.sh"; source "$1"; "$2"' test "$file" "$function"
    done < <(sed -n 's/^\(test_[a-z0-9_]*\)() .*/\1/p' "$1" | grep -E "${ONLY:-}")
}

run_all() {
    local file
    for file; do
        if [[ $file == unit ]]; then start_unit_tests; else start_shell_tests "$file"; fi
    done
    wait
}

run_all "$@" | awk '
    { print; fflush() }
    /^ok  / { passed++ }
    /^FAILED  / { failed++ }
    /^skipped / { skipped++ }
    END {
        printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
        exit failed > 0 || passed + skipped == 0
    }'

#!/usr/bin/env bash
# Runs the unit tests and every test_* function of the given files, and ends with the totals.
#
# usage: tests/run.sh [unit] FILE...    BUILD=DIR  what to test (default build/)
#                                       ONLY=REGEX only the functions whose name matches
set -uo pipefail
ROOT=$(cd "$(dirname "$0")/.." && pwd)
export ROOT BUILD=${BUILD:-$ROOT/build} LC_ALL=C
readonly SKIPPED=77 SECONDS_ALLOWED=600

# Runs one function in a fresh folder, and prints its result.
run_one() {
    local work status=0 name
    work=$(mktemp -d)
    name="$(basename "$1" .sh): ${2#test_}"
    mkdir "$work/test"
    # shellcheck disable=SC2016 # the inner shell expands these
    timeout "$SECONDS_ALLOWED" bash -c 'source "$ROOT/tests/harness/expect.sh"; source "$1"; cd "$3"; "$2"' \
        test "$1" "$2" "$work/test" >"$work/log" 2>&1 </dev/null || status=$?
    case $status in
    0) echo "ok      $name" ;;
    "$SKIPPED") echo "skipped $name ($(tail -n 1 "$work/log"))" ;;
    *) printf 'FAILED  %s\n%s\n' "$name" "$(tail -n 40 "$work/log" | cut -c1-400 | sed 's/^/        /')" ;;
    esac
    chmod -R u+rwx "$work"
    rm -rf "$work"
}

run_all() {
    local file function
    for file; do
        if [[ $file == unit ]]; then
            "$BUILD/tests/unit" --gtest_brief=1 2>&1 || echo "FAILED  unit"
            continue
        fi
        while read -r function; do
            (($(jobs -rp | wc -l) < ${JOBS:-$(nproc)})) || wait -n
            run_one "$(realpath "$file")" "$function" &
        done < <(sed -n 's/^\(test_[a-z0-9_]*\)() .*/\1/p' "$file" | grep -E "${ONLY:-}")
    done
    wait
}

run_all "$@" | awk '
    { print; fflush() }
    /^ok  / { passed++ }
    /^FAILED  / { failed++ }
    /^skipped / { skipped++ }
    /^unit: / { passed += $2; failed += $4 - ($4 > 0) }
    END {
        printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
        exit failed > 0 || passed + skipped == 0
    }'

# shellcheck shell=bash
# A test that cannot fail proves nothing. These check the harness, and the tests for what it cannot catch.

test_the_harness_fails_a_test_wherever_it_goes_wrong() {
    local body
    while IFS= read -r body; do
        printf 'test_it() {\n%s\ntrue\n}\n' "$body" >sample.sh
        expect 1 env ONLY= "$ROOT/tests/run.sh" sample.sh
        holds "$OUT" '0 passed, 1 failed'
    done <<'LIST'
lacks missing text
put file text && lacks file text
put file text && holds file ''
put file text && holds file $'text\nmore'
same "$(grep text missing)" ''
same "$(grep text missing | sort)" ''
same "$(dokubatch solve missing)" ''
same "$(sh -c 'kill -SEGV $$')" ''
cmp /dev/null <(dokubatch solve missing)
expect 0 true && same "$(cells 1)" ''
put file '{}' && same "$(json_value file key)" ''
same "$(expect 1 true)" ''
mkdir folder && put folder text && true
LIST
}

test_the_harness_passes_an_answer_of_no() {
    put file text
    lacks file other
    same "$(grep other file)" ''
    same "$(yes | head -n 1)" y
}

test_no_check_stands_where_bash_ignores_its_failure() {
    local start='(^|&&|;|\{) *' check='(\[\[ [^]]* \]\]|\(\([^)]*\)\)|(cmp|diff|grep|test|dokubatch|jq|xmllint) [^&;'\''"]*)'
    local is_handled='\|\||&& (skip|return|continue|break)\b|^[^ ]* *(#|'\''|if |elif |while |until )'
    cd "$ROOT/tests" || exit
    same "$(grep -nE "$start$check *&&|^ *! " e2e/*.sh system/*.sh | grep -vE "$is_handled")" ''
}

test_every_test_is_run() {
    local file
    for file in "$ROOT"/tests/{e2e,system}/*.sh; do
        same "$(grep -oE '^ *(function )?test_[^ ]* ?\(\)' "$file" | sort)" \
            "$(sed -n 's/^\(test_[a-z0-9_]*()\) .*/\1/p' "$file" | sort -u)"
    done
}

# ends_in_ci STATUS TOTALS ARGUMENT...: with CI=true, run.sh ends so.
ends_in_ci() {
    expect "$1" env ONLY= CI=true "$ROOT/tests/run.sh" "${@:3}"
    same "$(tail -n 1 "$OUT")" "$2"
}

test_in_ci_a_skip_fails_unless_it_is_listed_with_its_reason() {
    put processors.sh "test_the_binary_runs_on_the_first_x86_64() { skip 'not on x86-64'; }\n"
    ends_in_ci 0 '0 passed, 0 failed, 1 skipped' processors.sh
    cp processors.sh other.sh
    ends_in_ci 1 '0 passed, 1 failed' other.sh
    sed -i 's/not on x86-64/no qemu/' processors.sh
    ends_in_ci 1 '0 passed, 1 failed' processors.sh
    holds "$OUT" 'no qemu'
    expect 0 env ONLY= CI= "$ROOT/tests/run.sh" processors.sh
    holds "$OUT" '1 skipped'
}

test_a_unit_test_that_skips_fails_or_crashes_does_not_pass() {
    cat >sample.c <<'SAMPLE'
#include "harness/test.h"
TEST(sample, passes) { EXPECT(true); }
TEST(sample, skips) { test_skip("no such processor"); }
TEST(sample, fails_and_skips) { EXPECT(false); test_skip("too late"); }
TEST(sample, crashes) { __builtin_trap(); }
TEST(sample, DISABLED_passes) { EXPECT(true); }
SAMPLE
    mkdir tests && cc -I"$ROOT/tests" -c sample.c
    c++ -o tests/unit sample.o "$BUILD/tests/harness/shim.o" -lgtest -pthread
    BUILD=$PWD ends_in_ci 1 '1 passed, 4 failed' unit
    expect 1 env ONLY= CI= BUILD="$PWD" "$ROOT/tests/run.sh" unit
    holds "$OUT" '1 passed, 3 failed, 1 skipped'
    holds "$OUT" 'skipped unit: sample.skips (no such processor)'
    rm tests/unit
    BUILD=$PWD ends_in_ci 1 '0 passed, 1 failed' unit
}

test_each_allowed_skip_is_still_in_its_test() {
    local file name reason
    grep -E '^[a-z]' "$ROOT/tests/harness/allowed_skips.txt" >allowed
    while read -r file name reason; do
        if [[ $file == unit: ]]; then
            grep -rh -A 9 "^TEST(${name/./, })" "$ROOT/tests" >body
        else
            find "$ROOT/tests" -name "${file%:}.sh" -exec sed -n "/^test_$name() /,/^}/p" {} + >body
        fi
        holds body "${reason:1:-1}"
    done <allowed
}

# A copy of the project, with what CI has built of it, in which a plain flag guards a table.
test_thread_sanitizer_finds_a_race_on_a_lazily_built_table() {
    local tsan=(env -u BUILD ONLY=library.counts_from_many_threads make -s -j"$(nproc)" test-tsan) run
    cp -a "$ROOT"/{Makefile,src,include,scripts,data,tests} .
    mkdir build && find "$BUILD" -maxdepth 1 -name tsan -exec cp -a {} build \;
    expect 0 "${tsan[@]}"
    sed -i 's/pthread_once(&once, build);/if (!once) { build(); once = 1; }/' src/bulk/problems/meta_sudoku/band_table.c
    for run in {1..10}; do
        expect 2 "${tsan[@]}"
        grep -q 'ThreadSanitizer: data race' "$OUT" || fail "run $run: $(cat "$OUT" "$ERR")"
    done
}

# shellcheck shell=bash
# shellcheck disable=SC2016 # the programs' own shells expand what stands in single quotes
# Searching for failures in problems that are not ours. Most use the contest's problem "stretch".

# A copy of that package as p, and narrow.c, which passes its tests but overflows.
stretch() {
    cp -r "$ROOT/data/contest/stretch" p
    sed 's/long long/int/' p/submissions/accepted/scan.c >narrow.c
}

# compile NAME: takes the body of main() on standard input.
compile() {
    { printf '#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {\n' && cat && echo '}'; } >"$1.c"
}

# The problem is to add two numbers. wrong.c fails once the first is above 40.
sums() {
    compile generator <<<'printf("%d %d\n", atoi(v[1]) * 7 % 100, atoi(v[1]) % 10);'
    compile right <<<'int a, b; scanf("%d%d", &a, &b); printf("%d\n", a + b);'
    compile wrong <<<'int a, b; scanf("%d%d", &a, &b); printf("%d\n", a + b + (a > 40));'
    compile validator <<<'int a, b; return scanf("%d %d", &a, &b) != 2 || a < 0 || b < 0 || getchar() != 10 || getchar() != EOF;'
}

test_a_generator_finds_the_same_input_for_any_number_of_workers() {
    sums
    local jobs
    for jobs in 1 3; do
        expect 1 dokubatch stress -j "$jobs" --generator generator.c --reference right.c --validator validator.c -- wrong.c
        same "$(<"$OUT")" '41 0'
        holds "$ERR" "on the generator's seed 6"
    done
    expect 0 dokubatch stress --generator generator.c --reference right.c --rounds 30 -- right.c
    holds "$ERR" 'No failure in 30 legal inputs, which proves nothing.'
}

test_without_a_validator_nothing_is_edited() {
    sums
    expect 1 dokubatch stress --generator generator.c --reference right.c --rounds 20 -- wrong.c
    same "$(<"$OUT")" '42 6'
    holds "$ERR" 'No input was edited, since there is no validator'
}

test_a_broken_generator_or_reference_is_named_and_never_the_solutions_fault() {
    sums
    local body
    for body in 'abort();' 'for (;;) puts("1 2");'; do
        compile broken <<<"$body"
        expect 1 dokubatch stress --generator broken.c --reference right.c --output-limit 1 -- right.c
        holds "$ERR" 'the generator broken.c' && lacks "$ERR" wrong-answer && [[ ! -s $OUT ]]
        expect 1 dokubatch stress --generator generator.c --reference broken.c --output-limit 1 -- right.c
        holds "$ERR" 'the reference broken.c' && lacks "$ERR" wrong-answer && [[ ! -s $OUT ]]
    done
    compile illegal <<<'puts("-1 2");'
    expect 1 dokubatch stress --generator illegal.c --reference right.c --validator validator.c -- right.c
    holds "$ERR" 'the generator illegal.c printed an illegal input'
}

test_a_generator_that_ignores_its_seed_gets_a_warning() {
    sums
    compile fixed <<<'puts("1 2");'
    expect 0 dokubatch stress --generator fixed.c --reference right.c --rounds 5 -- right.c
    holds "$ERR" 'prints the same input for every seed'
}

test_edits_of_the_tests_break_a_solution_and_shrink_to_the_least_overflow() {
    stretch
    expect 1 dokubatch stress p -j 1 -- narrow.c
    cp "$OUT" found.in
    same "$(awk 'NR == 2 { for (i = 1; i <= NF; i++) sum += $i; printf "%d %.0f\n", NF, sum }' found.in)" "3 $((1 << 31))"
    expect 1 dokubatch stress p -j 3 -- narrow.c
    cmp "$OUT" found.in
}

test_append_adds_a_test_that_is_legal_and_rejects_the_solution() {
    stretch && mv narrow.c p/submissions/wrong_answer
    expect 1 dokubatch verify p
    expect 1 dokubatch judge p --strengthen p --append --rounds 50
    holds "$ERR" '1 new test written to p'
    same "$(<p/data/secret/breaks-narrow-c.ans)" $((1 << 31))
    expect 0 dokubatch verify p --strict
    expect 0 dokubatch judge p --strengthen p --append --rounds 20
    holds "$ERR" '0 new tests written to p'
}

test_append_replaces_no_file_and_repeats_no_input() {
    stretch
    put extra/breaks-narrow-c.in 'mine\n'
    expect 2 dokubatch judge p --solutions narrow.c --strengthen extra
    expect 1 dokubatch judge p --solutions narrow.c --strengthen extra --append
    expect 1 dokubatch judge p --solutions narrow.c --strengthen extra --append
    same "$(<extra/breaks-narrow-c.in)" mine
    same "$(echo extra/*)" 'extra/breaks-narrow-c.in extra/breaks-narrow-c_2.ans extra/breaks-narrow-c_2.in'
    expect 2 dokubatch judge p --append
}

test_audit_appends_to_the_tests_that_it_reads() {
    put t/1.in "$BOX"
    expect 1 dokubatch audit t --strict
    expect 0 dokubatch audit t --strengthen t --append
    expect 0 dokubatch audit t --strict
}

test_accepted_solutions_that_disagree_give_a_test_only_by_a_majority() {
    stretch && mv narrow.c p/submissions/accepted
    expect 1 dokubatch judge p --strengthen tie --rounds 50
    holds "$ERR" 'Either a solution is wrong, or the validators allow too much' && holds "$ERR" narrow.c
    holds "$ERR" '0 new tests written'
    { cat p/submissions/accepted/scan.c && echo; } >p/submissions/accepted/second.c
    expect 1 dokubatch judge p --strengthen most --rounds 50
    same "$(cat most/*.ans)" $((1 << 31))
}

test_an_interactive_problem_needs_no_reference() {
    put p/problem.yaml 'name: Echo\nvalidation: custom interactive\nlimits: {time_limit: 5}\n'
    put p/data/secret/1.in '3\n' && put p/data/secret/1.ans ''
    put_script p/input_validators/v.sh 'read -r n && ! read -r more && case $n in [0-9] | [1-9][0-9]) exit 42 ;; esac; exit 43'
    put_script p/output_validators/i.sh 'read -r n <"$1"; echo "$n"; read -r found; [ "$found" = "$n" ] && exit 42; exit 43'
    compile digit <<<'int a; scanf("%d", &a); printf("%d\n", a % 10);'
    expect 1 dokubatch stress p -- digit.c
    same "$(<"$OUT")" 10
}

test_minimize_keeps_the_tests_that_reject_and_can_make_a_package() {
    stretch
    expect 0 dokubatch judge p --minimize few --layout icpc-2025
    same "$(cd few/data && echo */*.in)" secret/negative.in
    cmp {few,p}/data/secret/negative.ans
    expect 0 dokubatch judge few
}
